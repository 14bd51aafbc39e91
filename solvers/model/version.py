"""The version. It is part of every record's key, so raise it whenever an answer may change."""

VERSION = "1.2.0"
