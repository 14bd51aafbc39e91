"""One puzzle, in many of the ways that people and programs write it."""

import json

import pytest

from tests.reading.helpers import FRUIT, read, spaced

ROWS, SPACED = FRUIT.split(), spaced(FRUIT)
WORDS = ["PLUM", "PEAR", "FIG", "MANGO", "QUINCE"]  # the last is not in the grid
LIST, COMMAS = "\n".join([*WORDS, ""]), ", ".join(WORDS)


def side(form, words=WORDS):
    """Each row in some form, which is given the row, the word beside it and its number."""
    return "".join(form(row, [*words, *[""] * 8][n], n) + "\n" for n, row in enumerate(ROWS))


FILES = [
    # Sizes, headings and dividers
    "Rows: 8\nColumns: 9\n" + SPACED + "Number of words: 5\n" + LIST,
    "rows=8\ncols=9\n" + FRUIT + "words=" + ",".join(WORDS),
    "9 8\n" + FRUIT + LIST,
    "8 9 5\n" + FRUIT + LIST,
    "1\n\n8 9\n" + FRUIT + "5\n" + LIST + "0 0\n",
    "8,9\n" + spaced(FRUIT, ",") + ",".join(WORDS),
    "8 rows, 9 columns\n" + FRUIT + "\n" + LIST,
    "Grid (8x9):\n" + SPACED + "\nWords (5):\n" + LIST,
    "GRID\n" + FRUIT + "WORDS\n" + LIST,
    "GRID\n" + FRUIT + "\nWORDS\n" + LIST,
    "WORDS\n" + LIST + "GRID\n" + FRUIT,
    "PUZZLE\n" + SPACED + "WORDS\n" + LIST,
    "Puzzle\n" + FRUIT + "\nWords\n" + LIST.title(),
    "<grid>\n" + FRUIT + "</grid>\n<words>\n" + LIST + "</words>\n",
    "#grid\n" + FRUIT + "#words\n" + LIST,
    "BEGIN\n" + FRUIT + "END\n" + LIST,
    FRUIT + "#\n" + LIST,
    FRUIT + "---------\n" + LIST,
    FRUIT + "*\n" + LIST + "*\n",
    FRUIT + "#########\n" + LIST,
    FRUIT + ".\n" + LIST + ".\n",
    FRUIT + "0\n" + LIST + "0\n",
    FRUIT + "%%\n" + LIST,
    FRUIT + "\n" + LIST + "END\n",
    # Numbers, frames and marks
    "    A B C D E F G H I\n" + side(lambda row, word, n: f"{n + 1:2}  " + " ".join(row)) + "\n" + LIST,
    "  A B C D E F G H I\n" + side(lambda row, word, n: "ABCDEFGH"[n] + " " + " ".join(row)) + "\n" + LIST,
    "  1 2 3 4 5 6 7 8 9\n" + side(lambda row, word, n: "ABCDEFGH"[n] + " " + " ".join(row)) + "\n" + LIST,
    "   | 0 1 2 3 4 5 6 7 8\n---+------------------\n"
    + side(lambda row, word, n: f" {n} | " + " ".join(row))
    + "\n"
    + LIST,
    "   01 02 03 04 05 06 07 08 09\n"
    + side(lambda row, word, n: f"{n + 1:02}  " + "  ".join(row))
    + "\n"
    + LIST,
    "  123456789\n" + side(lambda row, word, n: f"{n + 1} " + row) + "\n" + LIST,
    "123456789\n" + FRUIT + "\n" + LIST,
    side(lambda row, word, n: f"{n + 1}. " + row) + "\n" + LIST,
    side(lambda row, word, n: f"Row {n + 1}: " + " ".join(row)) + "\n" + LIST,
    side(lambda row, word, n: " ".join(row) + f"  {n + 1}") + "\n" + LIST,
    side(lambda row, word, n: row + f" {n + 1}") + "\n" + LIST,
    ",1,2,3,4,5,6,7,8,9\n" + side(lambda row, word, n: f"{n + 1}," + ",".join(row)) + "\n" + LIST,
    "c1,c2,c3,c4,c5,c6,c7,c8,c9\n" + spaced(FRUIT, ",") + "\n" + LIST,
    "col0,col1,col2,col3,col4,col5,col6,col7,col8,word\n"
    + side(lambda row, word, n: ",".join(row) + "," + word),
    "┌"
    + "─" * 19
    + "┐\n"
    + side(lambda row, word, n: "│ " + " ".join(row) + " │")
    + "└"
    + "─" * 19
    + "┘\n"
    + LIST,
    "*" * 21 + "\n" + side(lambda row, word, n: "* " + " ".join(row) + " *") + "*" * 21 + "\n\n" + LIST,
    "#" * 11 + "\n" + side(lambda row, word, n: "|" + row + "|") + "-" * 11 + "\n\n" + LIST,
    side(lambda row, word, n: "".join(f"[{tile}]" for tile in row)) + "\n" + LIST,
    side(lambda row, word, n: " ".join(f"[{tile}]" for tile in row)) + "\n" + LIST,
    side(lambda row, word, n: "-".join(row)) + "\n" + LIST,
    side(lambda row, word, n: "|".join(row) + "|") + "\n" + LIST,
    side(lambda row, word, n: row + ";") + "\n" + LIST,
    side(lambda row, word, n: row + "/") + "\n" + LIST,
    side(lambda row, word, n: row + "\\") + "\n" + LIST,
    side(lambda row, word, n: '"' + row + '",') + "\n" + LIST,
    side(lambda row, word, n: str(list(row))) + "\n" + str(WORDS),
    side(lambda row, word, n: "{" + ",".join(f"'{tile}'" for tile in row) + "},") + "\n" + LIST,
    side(lambda row, word, n: "- " + row) + "\n" + LIST,
    spaced(FRUIT, ",").replace("V,S", "\nV,S") + LIST,
    SPACED.replace("P", "\x1b[1;32mP\x1b[0m") + LIST,
    # Words at the side
    side(lambda row, word, n: " ".join(row) + "   " + (f"{n + 1}. {word}" if word else "")),
    side(lambda row, word, n: " ".join(row) + "  |  " + word),
    side(lambda row, word, n: " ".join(row) + " " + word),
    side(lambda row, word, n: " ".join(row) + "    " + (f"[ ] {word}" if word else "")),
    side(lambda row, word, n: " ".join(row) + "    " + word, ["Words:", *WORDS]),
    side(lambda row, word, n: " ".join(row) + "    " + word, ["WORD BANK", "---------", *WORDS]),
    side(lambda row, word, n: " ".join(row) + "    " + word, ["PLUM    PEAR", "FIG     MANGO", "QUINCE"]),
    side(
        lambda row, word, n: f"{word:9}" + " ".join(row) + "    " + ["MANGO", "QUINCE", *[""] * 9][n],
        WORDS[:3],
    ),
    side(lambda row, word, n: row + "\t" + word),
    side(lambda row, word, n: row + "," + word),
    side(lambda row, word, n: (f"☐ {word}" if word else "").ljust(12) + " ".join(row)),
    side(lambda row, word, n: word + "," + ",".join(row)),
    "Puzzle               Words\n" + side(lambda row, word, n: " ".join(row) + "    " + word),
    # Lists
    SPACED + "\n" + " • ".join(WORDS),
    SPACED + "\n" + " | ".join(WORDS),
    SPACED + "\n" + " - ".join(WORDS),
    SPACED + "\n" + " / ".join(WORDS),
    SPACED + "\n" + " ".join(f'"{word}"' for word in WORDS),
    SPACED + "\n" + " ".join((f"{n + 1}) {word}" for n, word in enumerate(WORDS))),
    SPACED + "\n" + "".join((f"{n + 1} {word}\n" for n, word in enumerate(WORDS))),
    SPACED + "\n" + "".join((f"{'abcde'[n]}. {word}\n" for n, word in enumerate(WORDS))),
    SPACED + "\n" + "".join(f"x {word}\n" for word in WORDS),
    SPACED + "\n" + "".join(f"{word} ____\n" for word in WORDS),
    SPACED + "\n" + "".join(f"____ {word}\n" for word in WORDS),
    SPACED + "\n" + "".join(f"{word}: a nice fruit\n" for word in WORDS),
    SPACED + "\n" + "".join(f"{word}\ta nice fruit\n" for word in WORDS),
    SPACED + "\nword,clue\n" + "".join(f"{word},a nice fruit\n" for word in WORDS),
    SPACED + "\n" + "".join(f"{word} 3 4 E\n" for word in WORDS),
    SPACED + "\n" + "".join(f"{word},3,4,down\n" for word in WORDS),
    SPACED + "\n" + "".join(f"{word} {len(word)}\n" for word in WORDS),
    SPACED + "\n" + "".join(f"{word}.\n" for word in WORDS),
    SPACED + "\n" + "".join(f"- [ ] {word}\n" for word in WORDS),
    SPACED + "\n" + "".join(f"* **{word}**\n" for word in WORDS),
    SPACED + "\n" + "".join(f"{word} = Obst\n" for word in WORDS),
    SPACED + "\n" + "".join(f"{' '.join(word)}\n" for word in WORDS),
    SPACED + "\n" + "\n\n".join(WORDS),
    SPACED + "\n5 " + " ".join(WORDS),
    SPACED + "\n" + "".join((f"Word {n + 1}: {word}\n" for n, word in enumerate(WORDS))),
    # Sentences and notes
    SPACED + "\nCan you find plum, pear, fig, mango and quince?",
    SPACED + "\nFind the words " + COMMAS + ".",
    SPACED + "\nThe hidden words are: " + COMMAS,
    SPACED + "\nMots à trouver : plum, pear, fig, mango et quince.",
    SPACED + "\nFinde diese Wörter\n" + LIST,
    SPACED + "\nEtsi nämä\n\n" + LIST,
    SPACED + "\nFIND THE FOLLOWING WORDS IN THE PUZZLE\n" + LIST,
    SPACED + "\nEasy:\nPLUM\nPEAR\n\nHard:\nFIG\nMANGO\nQUINCE\n",
    SPACED + "\nAcross\nPLUM\nPEAR\n\nDown\nFIG\nMANGO\nQUINCE\n",
    SPACED + "\n" + LIST + "\nHave fun\n",
    SPACED + "\n" + LIST + "Have fun!\n",
    SPACED + "\n" + LIST + "\nCreated by Jane Smith\n",
    SPACED + "\n" + LIST + "\nGOOD LUCK!\n",
    SPACED + "\n" + LIST.lower() + "\ngenerated with puzzlemaker\n",
    SPACED + "\n" + LIST + "\n5 words\n",
    SPACED + "\n" + LIST + "Total: 5\n",
    # Titles
    "FRUIT\n=====\n\n" + SPACED + "\nWORDS\n-----\n" + LIST,
    "FRUIT BASKET\nby Jane Smith\n\n" + SPACED + "\n" + LIST,
    "FRUIT\n" + FRUIT + LIST,
    "Fruit\n" + LIST + "\n" + FRUIT,
    "Mrs Smith's class, room 4\nWord search no. 3\n\n" + FRUIT + "\n" + LIST,
    "** WORD SEARCH **\n\n"
    + SPACED
    + "\nFind these words: "
    + COMMAS
    + "\n* Words can go NE, E, SE, and S.\n\nAnswer Key: PLUM S @ (1,2), FIG E @ (3,4)\n",
    "Time: 10 minutes\nPoints: ____\nDate: 3/4/20\nRules: words go any way\nDirections: Across, Down\n"
    + SPACED
    + LIST,
    # Answer keys
    SPACED
    + "\n"
    + LIST
    + "\nSolution\n"
    + spaced("\n".join("".join(tile if tile in "PLUM" else "." for tile in row) for row in ROWS)),
    SPACED
    + "\n"
    + LIST
    + "\n"
    + spaced("\n".join("".join(tile if tile in "PLUM" else "-" for tile in row) for row in ROWS)),
    FRUIT
    + "\n"
    + LIST
    + "\n"
    + "\n".join("".join(tile if tile in "PLUM" else "." for tile in row) for row in ROWS),
    SPACED + "\n" + LIST + "\nPLUM found at (3,6) going down\nPEAR found at (3,4) going left\n",
    # One line
    "8 9\n" + "".join(ROWS) + "\n" + LIST,
    "8x9 " + "".join(ROWS) + "\n" + LIST,
    "8 9\n" + " ".join("".join(ROWS)) + "\n" + LIST,
    ",".join(ROWS) + "\n" + COMMAS,
    ";".join(ROWS) + "\n" + COMMAS,
    "|".join(ROWS) + "\n" + COMMAS,
    "grid: " + " ".join(ROWS) + "\nwords: " + " ".join(WORDS),
    "8\n9\n" + "\n".join("".join(ROWS)) + "\n" + LIST,
    "grid:\n"
    + "".join(f"  - {row}\n" for row in ROWS)
    + "words:\n"
    + "".join(f"  - {word}\n" for word in WORDS),
    f"Rows: 8\nColumns: 9\nLetters: {''.join(ROWS)}\nWords: {COMMAS}",
    # Tags
    f"BEGIN GRID\n{FRUIT}END GRID\nBEGIN WORDS\n{LIST}END WORDS",
    f"dic\n{LIST}/dic\ntab\n{FRUIT}/tab",
    f"Mots mêlés : la mare\n\n{SPACED}\n" + "".join(f"o {word.lower()}\n" for word in WORDS),
    "<html><title>A</title><table>"
    + side(lambda row, word, n: "<tr><td>" + "</td>\n<td>".join(row))
    + f"</table><ul><li>{'<li>'.join(WORDS)}</ul>",
    # Code
    f'GRID="{" ".join(ROWS)}"\nWORDS="{" ".join(WORDS)}"',
    f"const letters = {ROWS};\nconst hidden = {WORDS};\nmodule.exports = {{ letters, hidden }};",
    f"puzzle = {ROWS}\nto_find = {WORDS}\nprint(solve(puzzle, to_find))",
    f'''GRID = """\n{FRUIT}"""\nWORDS = "{" ".join(WORDS)}".split()\n''',
    f"const letters = {[list(row) for row in ROWS]};\nconst targets = {WORDS};",
    "char[][] g = {\n"
    + "".join("{" + ",".join(f"'{tile}'" for tile in row) + "},\n" for row in ROWS)
    + "};\nString[] dict = {"
    + ",".join(f'"{word}"' for word in WORDS)
    + "};",
    str({"grid": ROWS, "words": WORDS}),
    "{grid: " + json.dumps(ROWS) + ", words: " + json.dumps(WORDS) + "}",
    json.dumps(ROWS) + "\n" + json.dumps(WORDS),
    json.dumps([ROWS, WORDS]),
    # JSON
    "// saved today\n" + json.dumps({"grid": ROWS, "words": WORDS}),
    json.dumps({"rows": ROWS, "list": WORDS}),
    json.dumps({"rows": 8, "cols": 9, "letters": "".join(ROWS), "words": WORDS}),
    json.dumps({"width": 9, "height": 8, "grid": list("".join(ROWS)), "words": WORDS}),
    json.dumps({"size": [8, 9], "cells": "".join(ROWS), "words": WORDS}),
    json.dumps(
        {
            "grid": [[{"letter": tile, "found": False} for tile in row] for row in ROWS],
            "words": [{"text": word, "start": [1, 2]} for word in WORDS],
        }
    ),
    json.dumps({"puzzle": {"grid": ROWS, "solution": ROWS, "answers": WORDS}}),
    json.dumps(
        {
            "puzzle": ROWS,
            "key": {word: {"start": 1} for word in WORDS},
            "words": WORDS,
            "directions": 8,
            "time": 0,
            "kind": "easy",
        }
    ),
    json.dumps({"grid": {str(n): row for n, row in enumerate(ROWS)}, "words": WORDS}),
    json.dumps(
        {
            "cells": [
                {"row": n, "col": j, "letter": tile}
                for n, row in enumerate(ROWS)
                for j, tile in enumerate(row)
            ],
            "words": WORDS,
        }
    ),
    json.dumps({"wordGrid": ROWS, "wordsToFind": WORDS}),
    json.dumps({"grid": [{"row": list(row)} for row in ROWS], "keywords": COMMAS}),
    json.dumps({"sopa": [",".join(row) for row in ROWS], "palabras": WORDS}),
    json.dumps({"grid": ROWS, "words": {"easy": WORDS[:2], "hard": WORDS[2:]}}),
]


@pytest.mark.parametrize("text", FILES, ids=range(len(FILES)))
def test_it_reads_the_same(text):
    puzzle = read(text)
    assert puzzle.grid.text == FRUIT
    assert sorted(word.upper().replace(" ", "") for word in puzzle.words) == sorted(WORDS)
