"""Whole files: random puzzles in random layouts, random bytes, and the manual's examples."""

import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solvers.kinds import known_settings
from solvers.model.errors import PuzzleError
from solvers.model.puzzle import Guide
from solvers.reading import read_file, read_words
from solvers.reading.files import read_any_file
from tests.reading.helpers import GUIDE, read, rows
from tests.reading.rendering import make_puzzle, render, render_json

ROOT = Path(__file__).parents[2]
EXAMPLES = re.findall(r"```\w+\n(.*?)```", (ROOT / "docs/input-files.md").read_text("utf-8"), re.DOTALL)
ROW_FORMS = [
    "".join,
    " ".join,
    "\t".join,
    ";".join,
    lambda row: ",".join(row) + ",,",
    lambda row: f"[{', '.join(row)}]",
    lambda row: ",".join(f'"{tile}"' for tile in row),
]
WORD_FORMS = [
    lambda words: words,
    lambda words: [", ".join(words)],
    lambda words: ["\t".join(words[:2]), "   ".join(words[2:])],
    lambda words: [f"{number}. {word}" for number, word in enumerate(words, 1)],
    lambda words: [f"- {word}" for word in words],
]
SCRAPS = [
    *"AQuxé\u0301#.12 \t,;|/[]()\"'{}:=-\n\n\n\r",
    *[
        "ABC\n",
        "A B C\n",
        "Words:",
        "Grid:",
        "3x3\n",
        "board = [",
        "word = ",
        "Output:",
        "Solution:",
        "dice: new",
    ],
]


@st.composite
def grids(draw):
    width = draw(st.integers(3, 7))
    tiles = st.sampled_from([*"ABCDEFGHÉЖ#", "Qu"])
    row = st.tuples(st.sampled_from("ABC"), st.lists(tiles, min_size=width - 1, max_size=width - 1))
    return [[first, *rest] for first, rest in draw(st.lists(row, min_size=2, max_size=6))]


@settings(max_examples=300)
@given(
    grid=grids(),
    words=st.lists(st.from_regex(r"[k-p]{3,6}( [k-p]{3})?", fullmatch=True), max_size=5),
    rng=st.randoms(use_true_random=False),
)
def test_a_puzzle_reads_back_from_any_layout(grid, words, rng):
    title, moves = rng.choice(["", "Winter fun"]), rng.choice([{}, {"moves": "line"}])
    above = [title, rng.choice(["", f"{len(grid)}x{len(grid[0])}"]), "moves: line" * len(moves)]
    rng.shuffle(above)
    row_lines = list(map(rng.choice(ROW_FORMS), grid))
    word_lines = rng.choice(WORD_FORMS)(words)
    if words and rng.choice([True, False]):
        body = ["Words to find:", *word_lines, "", *row_lines]
    else:
        body = [*rng.choice([[], [""]]), *row_lines, rng.choice(["", "Words:"]), *word_lines]
    indent, end = rng.choice(["", "  "]), rng.choice(["\n", "\r\n", "\r", " \n"])
    puzzle = read(rng.choice(["", "\ufeff"]) + end.join(indent + line for line in [*above, *body]))
    assert (puzzle.grid.rows(), puzzle.words) == (grid, words)
    assert (puzzle.title, puzzle.settings.by_name) == (title, moves)


def read_back(text):
    puzzles = read_file(text.encode(), GUIDE).puzzles
    return [(puzzle.grid.rows(), [word.upper() for word in puzzle.words]) for puzzle in puzzles]


def test_a_word_search_reads_back_from_any_mix_of_layouts():
    for rng in map(random.Random, range(400)):
        made = make_puzzle(rng)
        text = "\n".join(render(rng, made, rng.choice(["", "Winter fun"])))
        assert read_back(text) == [made], text


def test_a_row_of_another_length_is_refused_in_any_mix_of_layouts():
    for rng in map(random.Random, range(200)):
        made = make_puzzle(rng)
        made.rows[rng.choice([0, 1, 4, -2, -1])].pop()
        with pytest.raises(PuzzleError, match=r"row|size"):
            read_back("\n".join(render(rng, made)))


def test_a_word_search_reads_back_from_any_json():
    for rng in map(random.Random, range(100)):
        text = render_json(rng, made := make_puzzle(rng))
        assert read_back(text) == [made], text


def test_several_read_back_from_one_file():
    for seed, rng in enumerate(map(random.Random, range(100))):
        made, title = [make_puzzle(rng) for _ in range(3)], rng.choice(["", "Winter fun"])
        text = "\n\n".join("\n".join(render(random.Random(seed), each, title)) for each in made)
        assert read_back(text) == made, text


def mangled_files(count):
    rng = random.Random(4)
    for _ in range(count):
        pieces = list(rng.choice([*EXAMPLES, "", "", ""]))
        for _ in range(rng.randint(1, 9)):
            start = rng.randint(0, len(pieces))
            pieces[start : start + rng.choice([0, 0, 1, 9])] = [rng.choice(SCRAPS)]
        yield "".join(pieces).encode() + rng.randbytes(rng.choice([0] * 9 + [2]))


def test_any_bytes_give_a_rectangle_or_a_refusal():
    for data in mangled_files(4000):
        try:
            for grid in filter(
                None, (getattr(each, "grid", None) for each in read_file(data, GUIDE).puzzles)
            ):
                assert {len(row) for row in grid.rows()} == {grid.width} != {0}, data
            assert all(read_words(data, GUIDE)), data
        except PuzzleError as error:
            assert len(str(error)) < 400, data


@pytest.mark.parametrize("example", EXAMPLES)
def test_the_examples_in_the_manual(example):
    puzzle = read(example)
    assert (rows(puzzle), puzzle.words) == ("SNOW/ELFX/TOYS", ["SNOW", "ELF"])


def test_ascii_files_need_no_installed_package():
    data = b"Day 4\r\nmoves: line\r\nX M\r\nA Qu\r\n\r\nICE CREAM, elf"
    code = f"import solvers; print(solvers.solve({data!r}, kind='wordsearch').record['headline'])"
    run = subprocess.run([sys.executable, "-S", "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert run.stdout == "0 of 2 words found\n", run.stderr


@pytest.mark.parametrize("side", [3, 4, 5, 6])
@pytest.mark.parametrize(("between", "after"), [("", "\n"), (" ", "\r\n"), ("", "/")])
def test_a_bare_board_is_read_as_the_general_reader_reads_it(side, between, after):
    letters = "PERSLATGSINEQUITWORDSEARCHABCDEFGHIJ"
    data = after.join(between.join(letters[at * side :][:side]) for at in range(side)).encode()
    [quick], [general] = (read(data, Guide(known_settings)).puzzles for read in (read_file, read_any_file))
    assert (quick.grid, list(quick.row_lines)) == (general.grid, list(general.row_lines))
    assert not (general.words or general.title or general.warnings)
