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
