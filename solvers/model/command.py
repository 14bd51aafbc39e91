"""A program that the caller has asked to have run."""

import os
from typing import NamedTuple


class Command(NamedTuple):
    """As a setting's value, it keeps a run on this machine, and no file counts as up to date."""

    text: str
    arguments: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> "Command":
        """
        >>> Command.parse("python 'day 4.py' {}").arguments
        ('python', 'day 4.py', '{}')
        """
        import shlex

        # On Windows a backslash parts folders, and escapes nothing.
        arguments = shlex.split(text.replace("\\", "\\\\") if os.name == "nt" else text)
        if not arguments:
            raise ValueError("write a command, such as 'python day04.py {}'")
        if operators := {"<", ">", "|", "&&", ";"}.intersection(arguments):
            raise ValueError(f"it is run without a shell, so {min(operators)} has no meaning; use sh -c '…'")
        return cls(text, tuple(arguments))
