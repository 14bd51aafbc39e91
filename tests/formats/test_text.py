import pytest

from tests.reading.helpers import ROWS, SOLID, SPACED, read, refusal, rows


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_lines_are_counted_with_any_line_end(end):
    assert refusal("\nABC\nDE\nFGH\n".replace("\n", end)).startswith("line 3:")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff\n\n" + SOLID + "\x1a",
        SPACED.replace(" ", "\u00a0"),
        SOLID.replace("F", "\u200bF"),
        "```text\n" + SOLID + "```",
        "sep=;\n" + SPACED.replace(" ", ";"),
        ",,,,\n,A,B,C,D,\n,E,F,G,H,\n,I,J,K,L,",
        '"ABCD",""\n"EFGH",""\n"IJKL",""\n"",""',
        "“A”,“B”,“C”,“D”\n‘E’,‘F’,‘G’,‘H’\nI,J,K,L",
        "| A | B | C | D |\n|---|---|:-:|---|\n| E | F | G | H |\n| I | J | K | L |",
        "=========\n" + SOLID + "----",
        "[\n[A, B, C, D],\n[E, F, G, H],\n[I, J, K, L]\n]",
    ],
)
def test_what_programs_add_is_left_out(text):
    puzzle = read(text)
    assert (rows(puzzle), puzzle.words, puzzle.title) == (ROWS, [], "")


def test_a_row_of_filler_is_not_a_ruled_line():
    assert rows(read("X-MAS\n-----\nSAM-X")) == "X-MAS/-----/SAM-X"
