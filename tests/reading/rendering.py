"""Makes a random word search, and writes it in a random mix of the layouts that people use."""

import json
import string
from typing import NamedTuple

from solvers.model.grid import DIRECTIONS
from solvers.search.dictionary import bundled_text

ENGLISH = [word for word in bundled_text().decode().upper().split() if 3 < len(word) < 9]


class Made(NamedTuple):
    rows: list
    words: list


def make_puzzle(rng, wanted=""):
    """Its words are English or foreign, perhaps all of one length. One may be a phrase, and one missing."""
    height, width = rng.randint(8, 13), rng.randint(max(8, len(wanted)), 13)
    cells, words, length = {}, [], rng.choice([0, 0, 0, 5, 8 if height > 10 else 6])
    is_english, count = rng.random() < 0.6, rng.randint(4, 9)
    while len(words) < count:
        word = rng.choice(ENGLISH) if is_english else _foreign_word(rng)
        word, is_wanted = (wanted.replace(" ", ""), True) if wanted and not words else (word, False)
        (down, right), row, column = (
            rng.choice([*DIRECTIONS.values()]),
            rng.randrange(height),
            rng.randrange(width),
        )
        placed = {(row + at * down, column + at * right): letter for at, letter in enumerate(word)}
        fits = all(
            0 <= r < height and 0 <= c < width and cells.get((r, c), x) == x for (r, c), x in placed.items()
        )
        if fits and (is_wanted or length in (0, len(word))) and word not in words:
            cells |= placed
            words.append(word)
        elif rng.random() < 0.001:
            cells, words = {}, []
    if len(words[1]) > 6 and not length and rng.random() < 0.5:
        words[1] = f"{words[1][:3]} {words[1][3:]}"
    if rng.random() < 0.3:
        words.insert(rng.randint(2, count), "QUINCE")
    if wanted:
        del words[0]
        words.insert(rng.randint(0, len(words)), wanted)
    letters = string.ascii_uppercase
    return Made(
        [[cells.get((r, c)) or rng.choice(letters) for c in range(width)] for r in range(height)], words
    )


def _foreign_word(rng):
    return "".join(rng.choice("AEIOU" if at % 2 else "BDGKLMNRSTVZ") for at in range(rng.randint(5, 8)))


ROW_FORMS = [
    "".join,
    "".join,
    " ".join,
    " ".join,
    "  ".join,
    "\t".join,
    ",".join,
    ";".join,
    ", ".join,
    lambda row: ",".join(row) + ",,",
    lambda row: f"[{', '.join(row)}]",
    lambda row: ",".join(f'"{tile}"' for tile in row),
    lambda row: f"| {' | '.join(row)} |",
    lambda row: "".join(row) + "$",
    lambda row: " ".join(row) + " -",
]


def _in_lines(words, count, gap):
    return [gap.join(words[start : start + count]) for start in range(0, len(words), count)]


LIST_FORMS = [
    lambda words: words,
    lambda words: words,
    lambda words: [", ".join(words)],
    lambda words: [";".join(words)],
    lambda words: [" ".join(words)],
    lambda words: [f"{', '.join(words[:-1])} and {words[-1]}."],
    lambda words: _in_lines(words, 3, " "),
    lambda words: _in_lines(words, 3, "\t"),
    lambda words: _in_lines([word.ljust(12) for word in words], 2, "  "),
    lambda words: [f"{number}. {word}" for number, word in enumerate(words, 1)],
    lambda words: [f"- {word}" for word in words],
    lambda words: [f"☐ {word}" for word in words],
    lambda words: [f"[ ] {word}" for word in words],
    lambda words: [f"{word} ({len(word)})" for word in words],
    lambda words: [f"{word} - a thing to look for" for word in words],
]
HEADINGS = [
    "Words:",
    "Words to find:",
    "WORD LIST",
    "Palabras:",
    "Kupata:",
    "[words]",
    "## Words",
    "-",
    "======",
]
NOTES_ABOVE = [
    "Name: __________   Date: ______",
    "Theme: Fruit",
    "Directions: circle each word that you find.",
    "The words may run in any direction, even backwards.",
    "// made by a generator",
]
NOTES_BELOW = [
    "Made at https://example.org/puzzles",
    "© 2020 Puzzle Press",
    "Good luck!",
    "% the end",
    "Page 1",
]


def _grid_lines(rng, rows):
    style = rng.random()
    if style < 0.1:
        numbers = "   " + " ".join(f"{column % 10}" for column in range(1, len(rows[0]) + 1))
        return [numbers, *(f"{number:2} {' '.join(row)}" for number, row in enumerate(rows, 1))]
    if style < 0.15:
        form = rng.choice(["".join, " ".join])
        return [f"{number}: {form(row)}" for number, row in enumerate(rows)]
    if style < 0.2:
        rule = "+---" * len(rows[0]) + "+"
        return [rule, *(line for row in rows for line in (f"| {' | '.join(row)} |", rule))]
    if style < 0.25:
        return [rng.choice([" ", "/"]).join(map("".join, rows))]
    return list(map(rng.choice(ROW_FORMS), rows))


def _side_by_side(rng, made, words):
    gap, margin = rng.choice([("", "     "), (" ", "     "), (",", ",,"), ("\t", "\t\t")])
    rows = [gap.join(row) for row in made.rows]
    blank = " " * len(rows[0]) if gap in " " else gap * (len(made.rows[0]) - 1)
    rows += [blank] * (len(words) - len(rows))
    words = words + [""] * (len(rows) - len(words))
    if rng.random() < 0.5:
        return [row + margin + word for row, word in zip(rows, words, strict=True)]
    return [word.ljust(10 * (gap in " ")) + margin + row for row, word in zip(rows, words, strict=True)]


def render(rng, made, title=""):
    """The lines of the puzzle."""
    words = list(map(rng.choice([str.upper, str.upper, str.lower, str.title]), made.words))
    height, width = len(made.rows), len(made.rows[0])
    size = rng.choice([[], [], [], [f"{height} {width}"], [f"{height}x{width}"], [f"{height}", f"{width}"]])
    if rng.random() < 0.15:
        body = [*size, *_side_by_side(rng, made, words)]
    else:
        heading = rng.choice([[], [], [f"{len(words)}"], [rng.choice(HEADINGS)]])
        parts = [[*size, *_grid_lines(rng, made.rows)], [*heading, *rng.choice(LIST_FORMS)(words)]]
        first, second = parts if rng.random() < 0.75 else parts[::-1]
        body = [*first, *[""] * (rng.random() < 0.75), *second]
    above = [*rng.sample(NOTES_ABOVE, rng.choice([0, 0, 1, 2])), ""]
    return [*[title, ""] * bool(title), *above, *body, "", *rng.sample(NOTES_BELOW, rng.choice([0, 0, 1]))]


def render_json(rng, made):
    rows = rng.choice([made.rows, list(map("".join, made.rows)), "\n".join(map(" ".join, made.rows))])
    words = rng.choice(
        [made.words, [{"id": 1, "entry": word} for word in made.words], dict.fromkeys(made.words, 1)]
    )
    grid = {rng.choice(["grid", "matrix", "sopa", "data"]): rows}
    members = [*rng.choice([grid, {"inner": grid}]).items(), ("level", "easy")]
    members.append(
        (rng.choice(["words", "wordList", "hidden"]) if isinstance(words, list) else "words", words)
    )
    rng.shuffle(members)
    return json.dumps(rng.choice([dict(members), {"result": dict(members)}]))
