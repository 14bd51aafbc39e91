"""Trains the classifier that names the letters of a pictured grid. `make weights` runs it."""
