"""A folder of every kind of puzzle in every format, and some files that are none."""

import json
import random

from tests.formats import making
from tests.formats.picture import drawing
from tests.pipeline.helpers import QUICK_DICE

WORDS = ["TEA", "REST", "SNAIL"]
_ONE_SLOW_FILE_IN = 500


def mixed(count):
    rng = random.Random(count)

    def rows(alphabet, side):
        return ["".join(rng.choices(alphabet, k=side)) for _ in range(side)]

    def text(alphabet, side):
        return "\n".join([*rows(alphabet, side), ""])

    def search():
        return [*rows("AEILNRST", 8)[1:], "TEASNAIL"]

    makers = {
        lambda: text("XMAS", rng.randint(5, 40)): 30,
        lambda: "kind: boggle\n\n" + text("AEEILNRST", 4): 25,
        lambda: "kind: wordsearch\n\n" + text("AEILNRST", 8) + "\nWords: tea, rest, snail\n": 25,
        lambda: text("XMAS", 6) + "XM\n" + text("XMAS", 6): 8,
        lambda: "".join("/".join(rows("AEEILNRST", 4)) + "\n" for _ in range(20)): 4,
        lambda: json.dumps([{"grid": search(), "words": WORDS} for _ in range(3)]): 4,
        lambda: making.xlsx(Sheet=making.cells(search()) | making.cells([WORDS], top=10)): 2,
        lambda: making.pdf(making.lettered(search()) + making.listed(WORDS)): 2,
    }
    slow_makers = [
        lambda: QUICK_DICE.replace("seed: 7", f"seed: {rng.randrange(1000)}"),
        lambda: drawing.saved(drawing.worksheet(search(), WORDS)),
        lambda: making.document(search(), *WORDS),
    ]
    chosen = rng.choices(list(makers), list(makers.values()), k=count)
    for start in range(0, count - len(slow_makers), _ONE_SLOW_FILE_IN):
        chosen[start : start + len(slow_makers)] = slow_makers
    return {f"{number % 7}/{number}.txt": make() for number, make in enumerate(chosen)}
