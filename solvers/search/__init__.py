"""Finds words in grids, along lines and bending paths. It knows no puzzle's rules."""
