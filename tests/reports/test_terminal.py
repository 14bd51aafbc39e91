import os
import pty
import re
from contextlib import suppress

from tests.running import SAMPLES, running

COLOUR = re.compile(r"\x1b\[(\d+;)*3[1-6](;\d+)*m")


def on_a_terminal(*arguments, cwd, **env):
    ours, theirs = pty.openpty()
    env = {"TERM": "xterm", "COLUMNS": "80", "NO_COLOR": "", **env}
    shown = b""
    with running(*arguments, cwd=cwd, env=env, stdout=theirs, stderr=theirs), open(ours, "rb", 0) as screen:
        os.close(theirs)
        with suppress(OSError):  # how Linux says that the other end has closed
            while more := screen.read(65536):
                shown += more
    assert b"Traceback" not in shown
    return shown.decode()


def test_an_answer_is_in_colour_unless_no_color_is_set(tmp_path):
    winter = SAMPLES / "winter.txt"
    assert COLOUR.search(on_a_terminal(winter, cwd=tmp_path))
    plain = on_a_terminal(winter, cwd=tmp_path, NO_COLOR="1")
    assert "14 of 14 words found" in plain and not COLOUR.search(plain)


def test_a_batch_shows_progress_then_tables_with_names_as_text(tmp_path):
    (inputs := tmp_path / "inputs").mkdir()
    (inputs / "[red]:smile:.txt").write_text("XMAS\n")
    (inputs / "bad.txt").write_text("XMAS\nX\nXMAS\n")
    (inputs / "dice.txt").write_text("dice: big\ntime: 2\n")
    shown = on_a_terminal(cwd=tmp_path)
    for part in (
        "inputs/[red]:smile:.txt",
        "best so far",
        "of 3 files",
        "Slowest",
        "Problem",
        "2 solved, 1 invalid",
    ):
        assert part in shown


def test_the_progress_display_erases_no_answer(tmp_path):
    (inputs := tmp_path / "inputs").mkdir()
    (inputs / "a.txt").write_text("dice: big\ntime: 2\n")
    (inputs / "b.txt").write_text("XMAS\n")
    lines = [""]
    for piece in re.split(r"(\n|\x1b\[1A)", on_a_terminal(cwd=tmp_path)):
        if piece == "\x1b[1A":  # up a line, to erase it
            lines[-2:] = [""]
        elif piece == "\n":
            lines.append("")
        else:
            lines[-1] += piece
    assert any("part 1: 1" in line for line in lines)
