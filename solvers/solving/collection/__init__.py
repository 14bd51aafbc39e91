"""A file of several puzzles. Each is solved as if it were alone, and one record holds them all."""

from solvers.solving.collection.search import CollectionSearch
from solvers.solving.collection.summary import conclude

__all__ = ["CollectionSearch", "conclude"]
