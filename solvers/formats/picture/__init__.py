"""Pictures of puzzles: find the lattice, name each letter on it, and read the text around it.

`reading.py` is the way in. The package needs the `pictures` extra.
"""
