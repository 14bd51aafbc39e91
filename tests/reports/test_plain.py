from tests.reading.helpers import FRUIT
from tests.running import run


def test_a_large_answer_is_summarised_with_the_path_of_the_full_one(tmp_path):
    (tmp_path / "large.txt").write_text("moves: line\n" + ("AB" * 200 + "\n") * 20 + "\nWords: ABAB")
    lines = run("large.txt", cwd=tmp_path).stdout.splitlines()
    assert lines[0] == "1 of 1 word found"
    assert len(lines) < 60 and max(map(len, lines)) < 200
    full = (tmp_path / lines[-1].removeprefix("The full answer is in ")).read_text(encoding="utf-8")
    assert full.count(", E\n") == 20 * 199


def test_names_titles_and_words_cannot_command_the_terminal(tmp_path):
    name = "\x1b[2J.txt"
    (tmp_path / name).write_text("title: \x1b]0;x\x07\nAB\nCD\nWords: \x9b31m, a\x1bb", encoding="utf-8")
    for done in run(name, cwd=tmp_path), run(name, "missing", cwd=tmp_path):
        assert r"\x1b" in done.stdout
        assert (done.stdout + done.stderr).replace("\n", "").isprintable()


def test_a_warning_that_many_files_have_is_said_once(tmp_path):
    (inputs := tmp_path / "inputs").mkdir()
    for number in range(12):
        note = "\n" * number + f"Made on day {number} at https://example.org/{'abc'[number % 3]}"
        (inputs / f"{number:02}.txt").write_text(
            "qu: no\n" * (number == 5) + f"{FRUIT}\nPLUM, PEAR\n\n{note}"
        )
    (inputs / "z.txt").write_text(f"{FRUIT}\nPLUM, PEAR, MELON")
    many, one, summary = run(cwd=tmp_path).stderr.splitlines()
    assert many.startswith("warning: 12 files, such as inputs/00.txt: passed over as a note: 'Made on day 0")
    assert one.startswith("warning: inputs/05.txt: line 1: qu is ignored")
    assert summary.startswith("13 files: 13 solved") and "; 1 with a word not found." in summary
