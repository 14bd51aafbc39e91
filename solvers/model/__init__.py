"""The words that every other folder shares: grids, puzzles, settings, records, limits and errors."""
