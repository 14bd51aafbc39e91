import pytest

import solvers


def test_the_public_names():
    public = {"Dictionary", "PuzzleError", "Result", "count_xmas", "score_boards", "solve", "solve_files"}
    assert set(solvers.__all__) == public | {"Kind", "Question", "Record", "Setting", "__version__"}


def test_solve_takes_settings_as_keywords():
    result = solvers.solve(b"CXX\nXAT", word=["cat"], moves="path", diagonals=True, time=None)
    assert (result.kind, result.status) == ("wordsearch", "solved")
    assert result.answer == {"words": [{"word": "cat", "traceable": True, "path": [[0, 0], [1, 1], [1, 2]]}]}
    assert repr(result) == "<Result wordsearch, solved: 1 of 1 word found>"


@pytest.mark.parametrize(
    ("text", "settings"), [("", {}), ("\ud800", {}), ("XMAS", {"diagonls": True}), ("XMAS", {"word": "-"})]
)
def test_solve_raises_puzzle_errors(text, settings):
    with pytest.raises(solvers.PuzzleError):
        solvers.solve(text, **settings)


def test_solve_files_keeps_the_order_of_its_paths_and_raises_for_none(tmp_path):
    texts = {"slow.txt": "dice: super\ntime: 0.5", "quick.txt": "XMAS", "bad.txt": "XMAS\nX\nXMAS"}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    paths = [tmp_path / name for name in [*texts, "missing.txt"]]
    results = list(solvers.solve_files(paths, out=tmp_path / "out", jobs=2))
    assert [result.input for result in results] == list(map(str, paths))
    assert [result.status for result in results] == ["solved", "solved", "invalid", "failed"]
    assert results[1].answer == {"part1": 1, "part2": 0}
