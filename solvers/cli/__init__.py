"""The command: arguments in, exit status out."""

TYPE_CHECKING = False  # nothing is imported before `main` can catch Ctrl-C, not even `typing`
if TYPE_CHECKING:
    from collections.abc import Sequence

INTERRUPTED = 130


def main(arguments: "Sequence[str] | None" = None) -> int:
    try:
        from solvers.cli.running import run_command

        return run_command(arguments)
    except KeyboardInterrupt:
        return INTERRUPTED
