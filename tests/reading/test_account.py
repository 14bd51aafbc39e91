import random
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solvers.model.errors import PuzzleError
from solvers.model.puzzle import Unreadable
from tests.reading.helpers import (
    FRUIT,
    SPACED,
    contents,
    read,
)
from tests.reading.rendering import make_puzzle, render


def test_notes_are_listed_and_quoted_but_comments_are_only_listed():
    text = f"Theme: Fruit\n// by hand\n{FRUIT}\nPLUM\nPEAR\n\nSee https://example.org"
    _, warnings, ignored = contents(text)
    assert ignored == [1, 2, 15]
    assert warnings == ["passed over as notes: 'Theme: Fruit' (line 1), 'See https://example.org' (line 15)"]


@pytest.mark.parametrize(
    "heading", ["Answer Key:", "Solution", "## Answers", "ANSWER KEY", "SOLUTION", "ANSWERS"]
)
def test_an_answer_key_is_ignored_with_a_warning(heading):
    puzzle = read(f"{SPACED}\nELF\n\n{heading}\nELF: row 1\n{SPACED}moves: line")
    assert (puzzle.words, puzzle.settings.by_name) == (["ELF"], {"moves": "line"})
    assert [warning[:22] for warning in puzzle.warnings] == ["line 7: the answer key"]


def explained(text):
    lines = []
    with suppress(PuzzleError):
        contents(text, explanation=lines)
    return lines


def test_each_line_is_explained():
    text = f"Fruit\nmoves: line\nTheme: food\n\n{FRUIT}\nWords:\n1. PLUM, PEAR\n// the end"
    lines = explained(text)
    assert [(each["line"], each["role"]) for each in lines if each["role"] != "grid"] == [
        (1, "title"),
        (2, "setting"),
        (3, "note"),
        (14, "list heading"),
        (15, "words"),
        (16, "comment"),
    ]
    assert [each["text"] for each in lines if each["role"] == "grid"] == FRUIT.split()
    assert lines[-2]["words"] == ["PLUM", "PEAR"]


@pytest.mark.parametrize("text", ["Dear Sam,\nSee you soon.", "A B C\nD E F\nG H\n"])
def test_a_refused_file_is_explained_too(text):
    assert [each["text"] for each in explained(text)] == text.splitlines()


def test_a_close_rival_is_a_warning():
    text = "ABC/DEF/GHI\nAAA\nAAA\nAAA\nAAA"
    assert "could start here" in read(text).warnings[0]
    assert explained(text)[-1]["role"] == "next best"


STRAYS = [
    "Mrs Wren's class",
    "see overleaf",
    "KIWI",
    "Bonus: 3 points",
    "12 of 40",
    "x = y + 1",
    "(hard)",
    "Qzx",
]


@settings(max_examples=300)
@given(seed=st.integers(0, 10**9), strays=st.lists(st.sampled_from(STRAYS), max_size=3, unique=True))
def test_every_token_is_used_or_reported(seed, strays):
    rng = random.Random(seed)
    made = make_puzzle(rng)
    lines = render(rng, made, rng.choice(["", "Winter fun"]))
    for stray in strays:
        lines.insert(rng.randint(0, len(lines)), stray)
    try:
        puzzles, warnings, ignored = contents("\n".join(lines), explanation=(explanation := []))
    except PuzzleError:
        assert strays  # which may stand amid the grid
        return
    shown = " ".join(each["text"] for each in explanation)
    assert set(re.findall(r"[^\W\d_]+", "\n".join(lines))) <= set(re.findall(r"[^\W\d_]+", shown))
    notes = {each["line"] for each in explanation if each["role"] in ("note", "answer key")}
    assert notes <= set(ignored) and (warnings or not notes)
    if not any(isinstance(each, Unreadable) for each in puzzles):
        used = " ".join(text for each in puzzles for text in (each.title, *each.words))
        reported = " ".join(lines[number - 1] for number in ignored)
        for token in " ".join(made.words).split():
            assert token in used.upper() or token in reported.upper()
