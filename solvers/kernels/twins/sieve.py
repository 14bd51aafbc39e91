"""Cuts a word list down to the few words that one board could hold, before any trie is built."""

from itertools import pairwise


def keep_possible_words(lines: bytes, may_follow: bytes) -> bytes:
    """The lines in which each byte may follow the one before.

    `may_follow` has a 0 or 1 at `first << 8 | second`. A newline stands before each line, and must end it.
    """
    return b"".join(
        line + b"\n"
        for line in lines.split(b"\n")[:-1]
        if all(may_follow[first << 8 | second] & 1 for first, second in pairwise(b"\n" + line + b"\n"))
    )
