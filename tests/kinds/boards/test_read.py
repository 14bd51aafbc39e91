import pytest

import solvers
from solvers import PuzzleError
from solvers.reading import lines

BOARDS = ["perslatgsineters", "alojvutslchegkrx", "qitsearn#edtslop"]
RIGHT = solvers.score_boards(BOARDS)


def rows(board):
    return [board[start : start + 4] for start in range(0, 16, 4)]


FORMS = {
    "run": lambda board: board,
    "with qu": lambda board: board.replace("q", "qu"),
    "spaced": lambda board: " ".join(board.upper()).replace("Q", "Qu"),
    "commas": lambda board: ",".join(board),
    "slashes": lambda board: "/".join(rows(board.upper())).replace("Q", "Qu"),
    "spaced slashes": lambda board: " / ".join(map(" ".join, rows(board))),
    "spaced rows": lambda board: " ".join(rows(board)),
    "scored": lambda board: f"{board}: 1,625",
    "two columns": lambda board: f'"{board}",25',
    "indented": lambda board: f"\t{board}  ",
}


@pytest.fixture(params=[False, True], ids=["line by line", "abridged"], autouse=True)
def abridging(request, monkeypatch):
    if request.param:
        for name, least in {"_LONG_RUN": 2, "_KEPT_AT_EACH_END": 1, "_LEAST_PIECE": 4}.items():
            monkeypatch.setattr(lines, name, least)


def solved(text, **settings):
    return solvers.solve(text, kind="boards", **settings)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\n\n"])
@pytest.mark.parametrize("form", FORMS)
def test_each_way_to_write_a_board(form, end):
    result = solved("\ufeff" + end.join(map(FORMS[form], BOARDS)))
    assert (result.answer["scores"], result.warnings) == (RIGHT, [])


def test_settings_comments_and_a_heading():
    result = solved(
        "board,score\n# rolled today\npoints: 1\n" + "\n".join(BOARDS) + "\ntop: 2\nexpect: count=3"
    )
    assert result.answer["scores"] == solvers.score_boards(BOARDS, points=1)
    assert (len(result.answer["top"]), result.record["ignored"], result.mismatches) == (2, [1], [])
    assert result.warnings == ["line 1 is no board, and is passed over: 'board,score'"]


def test_other_alphabets_and_tiles_of_two_letters():
    words = solvers.Dictionary.from_words(["été", "thé"])
    assert solved(
        "étéxxxxxx\nTh É X X X X X X X\ne\u0301te\u0301xxxxxx", dictionary=words, min_length=3
    ).answer["scores"] == [1, 1, 1]


def test_unspaced_tiles_of_two_letters():
    right = solvers.solve("Th E R\nA N In\nS T Qu").answer["score"]
    assert solved("ThER/ANIn/STQu\nThERANInSTQu").answer["scores"] == [right, right]


def test_rectangles_by_their_slashes_or_their_size():
    right = [solvers.solve("PERS\nLATE\nSIND").answer["score"]] * 2
    assert solved("pers/late/sind\n" * 2).answer["scores"] == right
    assert solved("perslatesind\n" * 2, size="3x4").answer["scores"] == right
    with pytest.raises(PuzzleError, match="line 1: 12 tiles do not make a square"):
        solved("perslatesind\n" * 2)


@pytest.mark.parametrize("place", [0, 2, 3])
@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("perslatgsineter", "15 tiles, but the others have 16"),
        ("perslatg4ineters", "'4' is not a Boggle tile"),
        ("perslatg!ineters", "'!' is not a Boggle tile"),
        ("pers/lat/gsine/ters", "do not each have 4 tiles"),
        ("ligdrmanesietildsracsepes", "25 tiles"),
    ],
)
def test_a_bad_board_is_refused_with_its_line(bad, cause, place):
    with pytest.raises(PuzzleError, match=f"line {place + 1}: .*{cause}"):
        solved("\n".join([*BOARDS[:place], bad, *BOARDS[place:]]))


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("my-boards.txt", "\n".join(BOARDS[:2]), "boards"),
        ("boggle_boards.txt", "\n".join(BOARDS[:2]), "boards"),
        ("boards.json", f'["{BOARDS[0]}", "{BOARDS[1]}"]', "boards"),
        ("any.txt", "\n".join(map(FORMS["slashes"], BOARDS[:2])), "boards"),
        ("any.txt", "kind: boards\n" + "\n".join(BOARDS), "boards"),
        ("boards.txt", "\n".join(rows(BOARDS[0])), "boggle"),
        ("boards/one.txt", BOARDS[0], "boggle"),
    ],
)
def test_how_the_kind_is_known(tmp_path, name, text, kind):
    (tmp_path / "boards").mkdir()
    (tmp_path / name).write_text(text)
    assert solvers.solve(tmp_path / name).kind == kind


def test_a_file_of_boards_is_explained():
    text = f"kind: boards\n# best\n{BOARDS[0]}\n"
    explanation = solvers.solve(text, explain=True).record["explanation"]
    assert [each["role"] for each in explanation] == ["setting", "comment", "grid"]
