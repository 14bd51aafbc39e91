"""The command: arguments in, exit status out."""

TYPE_CHECKING = False  # nothing is imported before `main` can catch Ctrl-C, not even `typing`
if TYPE_CHECKING:
    from collections.abc import Sequence


def main(arguments: "Sequence[str] | None" = None) -> int:
    try:
        import gc

        gc.disable()  # the modules live for ever, so no collection need visit them, now or at the exit
        try:
            from solvers.cli.running import run_command
        finally:
            gc.freeze()
            gc.set_threshold(20_000)  # a batch makes many records, and few cycles
            gc.enable()
        return run_command(arguments)
    except KeyboardInterrupt:
        return 130
