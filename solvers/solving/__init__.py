"""One file, from its bytes and the caller's flags to its record."""
