"""What the benchmarks time. Each workload checks its answer, and uses only the public interface, so that
it can time any revision. WORDLIST names a sorted, lower-case list to use in place of the bundled one."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median
from string import ascii_lowercase, ascii_uppercase
from time import perf_counter
from typing import NamedTuple

import solvers
from tests.formats import making
from tests.formats.picture import drawing
from tests.serving.helpers import serving

HERE = Path(__file__).parent
PRODUCT = Path(solvers.__file__).parents[1]
DAY_4 = HERE.parent / "samples/day04.txt"
WORDLIST = Path(os.environ.get("WORDLIST", PRODUCT / "solvers/data/english.txt")).resolve()
DICE = [
    die.lower().replace("qu", "q").split()
    for die in (HERE.parent / "samples/dice.txt").read_text().splitlines()
]


class Workload(NamedTuple):
    """Each function does the work once, and gives the seconds that count."""

    ours: Callable[[], float]
    baseline: Callable[[], float] | None = None


def timed(work, is_right):
    def measure():
        started = perf_counter()
        result = work()
        seconds = perf_counter() - started
        assert is_right(result), "wrong answer"
        return seconds

    return measure


def output(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def gridsolve(*arguments):
    return output(sys.executable, PRODUCT / "run.py", *arguments)


def c_baseline(name, folder, *arguments):
    """Its answer, and a function for the time that it reports of itself."""
    output(
        os.environ.get("CC", "cc"), "-O3", "-march=native", HERE / f"baselines/{name}.c", "-o", folder / name
    )
    *answer, _ = output(folder / name, *arguments).split()
    return tuple(map(int, answer)), lambda: float(output(folder / name, *arguments).split()[-1])


def written(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines))
    return path


def xmas(folder):
    """Both parts of a 140×140 grid: the best of 2,000 calls, as the baseline reports."""
    answer, baseline = c_baseline("day04_scan", folder, DAY_4)
    grid = DAY_4.read_bytes()
    once = timed(lambda: solvers.count_xmas(grid), lambda counts: counts == answer)
    return Workload(lambda: min(once() for _ in range(2000)), baseline)


def startup(folder):
    """Day 4 as a whole command."""
    plain = sys.executable, HERE / "baselines/day04_plain.py", DAY_4
    parts = output(*plain).split()
    return Workload(
        timed(lambda: gridsolve(DAY_4, "--out", folder), lambda text: text.split()[2:6:3] == parts),
        timed(lambda: output(*plain), lambda text: text.split() == parts),
    )


def scoring(folder, boards):
    (total,), baseline = c_baseline("boggle_dfs", folder, WORDLIST, written(folder / "boards", boards))
    words = solvers.Dictionary.load(WORDLIST)
    return Workload(
        timed(lambda: solvers.score_boards(boards, words), lambda scores: sum(scores) == total), baseline
    )


def rolled_boards(folder):
    """20,000 rolls of the dice."""
    rng = Random(1)
    return scoring(folder, ["".join(map(rng.choice, rng.sample(DICE, 16))) for _ in range(20_000)])


def rich_boards(folder):
    """5,000 boards that differ from the best one in two cells."""
    rng, boards = Random(1), [list("perslatgsineters") for _ in range(5000)]
    for board in boards:
        for cell in rng.sample(range(16), 2):
            board[cell] = rng.choice(ascii_lowercase)
    return scoring(folder, list(map("".join, boards)))


def board_command(folder):
    """One board as a whole command, with the bundled list; the baseline is the day-4 command."""
    board = written(folder / "board.txt", ["PERS", "LATG", "SINE", "TERS"])
    [score] = solvers.score_boards(["perslatgsineters"])
    return Workload(
        timed(lambda: gridsolve(board, "--out", folder), lambda text: text.startswith(f"{score} points")),
        timed(lambda: gridsolve(DAY_4, "--out", folder), lambda text: "Solved as xmas" in text),
    )


def board_file(folder):
    """Two million rolled boards as a whole command on two cores; the baseline is `score_boards` on one."""
    rng, words = Random(1), solvers.Dictionary.load(WORDLIST)
    faces = zip(*(rng.choices(die, k=2_000_000) for die in DICE), strict=True)
    boards = list(map("".join, faces))
    right = solvers.score_boards(boards, words)
    arguments = written(folder / "boards.txt", boards), "--dictionary", WORDLIST, "-j", "2", "--json"
    return Workload(
        timed(
            lambda: gridsolve(*arguments, "--out", folder / "out"),
            lambda text: json.loads(text)["answer"]["scores"] == right,
        ),
        timed(lambda: solvers.score_boards(boards, words), lambda scores: scores == right),
    )


def best_letters(folder):
    """The three best 3×4 boards of any letters, on one core, until the search converges."""
    words = solvers.Dictionary.load(WORDLIST)

    def is_right(answer):
        squares = ["".join(face[0] for row in top["board"] for face in row) + "####" for top in answer["top"]]
        scores = [top["score"] for top in answer["top"]]
        return answer["converged"] and len(scores) == 3 and solvers.score_boards(squares, words) == scores

    puzzle = "dice: any\nsize: 3x4\ntop: 3"
    return Workload(timed(lambda: solvers.solve(puzzle, dictionary=words, seed=1).answer, is_right))


def proof(folder):
    """Proving the best 3×3 board of any letters, on one core."""
    words, puzzle = solvers.Dictionary.load(WORDLIST), "dice: any\nsize: 3x3"
    best = solvers.solve(puzzle, dictionary=words, seed=1).answer["score"]
    return Workload(
        timed(
            lambda: solvers.solve(puzzle, dictionary=words, seed=1, prove=True).answer,
            lambda answer: answer["proof"]["proven"] and answer["score"] >= best,
        )
    )


def dictionary(folder):
    """Loading the word list and building its trie."""
    count = len(WORDLIST.read_text().split())
    return Workload(timed(lambda: solvers.Dictionary.load(WORDLIST), lambda words: len(words) == count))


def best_board(folder):
    """Nine dice, on one core, until the search converges."""
    puzzle, words = "\n".join(map(" ".join, DICE[:9])), solvers.Dictionary.load(WORDLIST)

    def is_right(answer):
        board = "".join(face[0] for row in answer["board"] for face in row)
        return answer["converged"] and solvers.score_boards([board], words) == [answer["score"]]

    return Workload(timed(lambda: solvers.solve(puzzle, dictionary=words, seed=1).answer, is_right))


def planted(side, count, lengths, seed=0):
    """A grid of random letters, and words that run down it."""
    rng = Random(side + seed)
    rows = ["".join(rng.choices(ascii_uppercase, k=side)) for _ in range(side)]
    places = [
        (rng.randrange(side - max(lengths)), rng.randrange(side), rng.choice(lengths)) for _ in range(count)
    ]
    return rows, ["".join(row[column] for row in rows[top : top + length]) for top, column, length in places]


def large_grid(folder):
    """10,000 words on the lines of a 1,000×1,000 grid, as a whole command."""
    rows, words = planted(1000, 10_000, range(5, 13))
    path = written(folder / "large.txt", ["moves: line", *rows, "", *words])
    return Workload(
        timed(
            lambda: gridsolve(path, "--out", folder / "out"), lambda text: text.startswith("10,000 of 10,000")
        )
    )


def many_paths(folder):
    """30,000 words, a third of them present, along the bending paths of a 12×12 grid."""
    rows, words = planted(12, 10_000, range(3, 11))
    words += [word + end for word in words for end in ("0", "1")]
    puzzle = json.dumps({"board": rows, "words": words, "moves": "path"})
    right = [word.isalpha() for word in words]
    return Workload(
        timed(
            lambda: solvers.solve(puzzle).answer, lambda got: [e["traceable"] for e in got["words"]] == right
        )
    )


def hard_paths(folder):
    """All the grids of tests/search/paths/hard, on which plain backtracking takes hours."""
    paths = sorted((HERE.parent / "search/paths/hard").glob("*.txt"))
    right = [path.name.startswith(("full", "long", "snake")) for path in paths]

    def verdicts():
        return [solvers.solve(path.read_text()).answer["words"][0]["traceable"] for path in paths]

    return Workload(timed(verdicts, lambda got: got == right))


def reader(folder):
    """A 1,000×1,000 spreadsheet as Windows saves it, with a title; solving it takes next to no time."""
    text = "\ufeffDay 4\r\n" + (";".join("XMAS" * 250) + "\r\n") * 1000
    counts = 250 * 1000 + 2 * 250 * 997, 250 * 998
    return Workload(timed(lambda: solvers.count_xmas(text), lambda got: got == counts))


def batch(folder):
    """3,000 day-4 files, as a whole command; the baseline only reads them and writes two files for each."""
    rows, inputs, out = DAY_4.read_text().split(), folder / "batch", folder / "out"
    inputs.mkdir()
    for number in range(3000):
        written(inputs / f"{number}.txt", Random(number).sample(rows, len(rows)))

    def wrote_everything(_):
        count = sum(1 for _ in out.rglob("*.json"))
        shutil.rmtree(out)
        return count == 3000

    last = dict(zip(("part1", "part2"), solvers.count_xmas((inputs / "999.txt").read_text()), strict=True))
    return Workload(
        timed(
            lambda: gridsolve(inputs, "--json", "--out", out),
            lambda text: wrote_everything(text) and json.dumps(last) in text,
        ),
        timed(lambda: output(sys.executable, HERE / "baselines/io_floor.py", inputs, out), wrote_everything),
    )


def book(folder):
    """A PDF of 100 pages, each a 15×15 word search with 20 words, as a whole command. The target is 10 s."""
    pages = []
    for number in range(100):
        rows, words = planted(15, 20, range(5, 10), number)
        pages.append([(60, 60, f"Puzzle {number}"), *making.lettered(rows), *making.listed(words, top=450)])
    (path := folder / "book.pdf").write_bytes(making.pdf(*pages))
    command = path, "--json", "--out", folder / "out"
    return Workload(
        timed(lambda: gridsolve(*command), lambda text: text.count("20 of 20 words found") == 100)
    )


def answer_key(folder):
    """A PDF of 40 such puzzles with its key, as a whole command; the baseline has no key."""
    pages = (planted(15, 20, range(5, 10), number) for number in range(40))
    data = making.pdf(*(making.lettered(rows) + making.listed(words, top=450) for rows, words in pages))
    (path := folder / "book.pdf").write_bytes(data)

    def solving(*flags):
        return timed(
            lambda: gridsolve(path, "--out", folder / "out", *flags), lambda text: "40 solved" in text
        )

    return Workload(solving("--key", "4"), solving())


def correction(folder):
    """The server's reply to a changed letter in one such puzzle: the median of 21. The target is 0.1 s."""
    rows, words = planted(15, 20, range(5, 10), 1)
    carried = {"is_typed": True, "doubts": [], "picture": None}
    body = json.dumps({"puzzle": {"grid": rows, "words": words}, "carried": carried})

    def measure():
        with serving(cwd=folder, env={"PYTHONPATH": str(PRODUCT)}, prelude="pass") as server:
            once = timed(
                lambda: server.post("/correct", body)[1],
                lambda reply: "20 of 20" in reply["puzzles"][0]["card"],
            )
            return median(once() for _ in range(21))

    return Workload(measure)


def collection(folder):
    """Reading and solving 500 such puzzles in one text, on one core."""
    puzzles = (planted(15, 20, range(5, 10), number) for number in range(500))
    text = "\n".join(
        "\n".join(["Puzzle", "", *map(" ".join, rows), "", *words, ""]) for rows, words in puzzles
    )
    return Workload(
        timed(lambda: solvers.solve(text).record["headline"], lambda got: got.endswith("500 solved"))
    )


def pictured(folder, name, picture):
    path = folder / name
    picture.save(path)
    return timed(
        lambda: gridsolve(path, "--out", folder / "out"), lambda text: text.startswith("6 of 6 words")
    )


def worksheet(folder):
    """A 15×15 word search and its list in a PNG, as a whole command. The target is 1 s."""
    sheet = drawing.worksheet(drawing.letters(15), drawing.WORDS, "Nature")
    return Workload(pictured(folder, "sheet.png", sheet))


def photograph(folder):
    """The same sheet in a tilted photograph of 12 megapixels. The target is 1.5 s."""
    sheet = drawing.worksheet(drawing.letters(15), drawing.WORDS, "Nature")
    return Workload(pictured(folder, "photo.jpg", drawing.photograph(sheet, (3000, 4000))))


def picture_folder(folder):
    """Six worksheets on every core; the baseline is one worker."""
    (inputs := folder / "pictures").mkdir()
    for side in range(10, 16):
        drawing.worksheet(drawing.letters(side), drawing.WORDS).save(inputs / f"{side}.png")

    def solving(*flags):
        command = inputs, "--force", "--json", "--out", folder / "out", *flags
        return timed(lambda: gridsolve(*command), lambda text: text.count("6 of 6 words") == 6)

    return Workload(solving(), solving("-j", "1"))


WORKLOADS = {
    make.__name__: make
    for make in (
        xmas,
        startup,
        rolled_boards,
        rich_boards,
        board_command,
        board_file,
        dictionary,
        best_board,
        best_letters,
        proof,
        large_grid,
        many_paths,
        hard_paths,
        reader,
        batch,
        collection,
        book,
        answer_key,
        correction,
        worksheet,
        photograph,
        picture_folder,
    )
}
