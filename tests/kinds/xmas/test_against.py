import shlex
import sys

import psutil
import pytest

import solvers
from solvers.kinds.xmas.against import counts_in
from solvers.kinds.xmas.shrinking import Shrinker
from tests.running import SAMPLES, is_alive, run, wait_until

EXAMPLE = (SAMPLES / "example.txt").read_text()
DAY_4 = tuple(map(tuple, (SAMPLES / "day04.txt").read_text().split()))
STEPS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


def python(code):
    return shlex.join([sys.executable, "-S", "-c", code])


def count(rows, steps=STEPS, width=None):
    """Part 1, with room for the usual mistakes."""
    width = width or len(rows[0])

    def at(r, c):
        return rows[r][c : c + 1] if 0 <= r < len(rows) and 0 <= c < width else ()

    starts = [(r, c) for r, row in enumerate(rows) for c, tile in enumerate(row) if tile == "X"]
    return sum(
        [at(r + i * down, c + i * right) for i in (1, 2, 3)] == [("M",), ("A",), ("S",)]
        for r, c in starts
        for down, right in steps
    )


def shrunk(wrong):
    tries = []

    def differ(rows):
        tries.append(rows)
        answers = count(rows), wrong(rows)
        return answers if answers[0] != answers[1] else None

    shrinker = Shrinker(DAY_4, differ(DAY_4), differ)
    shrinker.shrink()
    return ["".join(row) for row in shrinker.rows], len(tries)


def test_a_missing_direction_is_shown_by_one_word():
    rows, tries = shrunk(lambda rows: count(rows, [step for step in STEPS if step != (-1, 1)]))
    assert rows == ["...S", "..A.", ".M..", "X..."] and tries < 150


def test_a_solver_that_needs_a_square_is_not_blamed_for_that():
    def forgets_west(rows):
        return count(rows, [step for step in STEPS if step != (0, -1)], width=len(rows))

    assert shrunk(forgets_west)[0] == ["SAMX"]


def test_wrapping_round_comes_down_to_four_cells(tmp_path):
    code = """import sys
rows = sys.stdin.read().split()
def at(r, c):
    try: return rows[r][c]
    except IndexError: return ""
cells = [(r, c) for r in range(len(rows)) for c in range(len(rows[0])) if rows[r][c] == "X"]
ways = [(d, a) for d in (-1, 0, 1) for a in (-1, 0, 1)]
print(sum("".join(at(r + i * d, c + i * a) for i in range(4)) == "XMAS" for r, c in cells for d, a in ways))
"""
    done = run(SAMPLES / "day04.txt", "--against", python(code), "--json", "--time", 100, cwd=tmp_path)
    [record] = done.records
    smallest = record["against"]["smallest"]
    assert done.code == 1 and record["mismatches"][0]["got"] == record["against"]["got"]["part1"] > 599
    assert sorted(tile for row in smallest["grid"] for tile in row) == sorted("XMAS")
    assert (smallest["expected"], smallest["got"]) == ({"part1": 0}, {"part1": 1})


def test_a_right_solver_is_run_every_time_on_the_file_that_is_named(tmp_path):
    (tmp_path / "inputs").mkdir()
    (tmp_path / "inputs/a.txt").write_text(EXAMPLE.replace("\n", "\r\n"))
    command = python(f"import sys; assert open(sys.argv[1], newline='').read() == {EXAMPLE!r}; print(18, 9)")
    for _ in range(2):
        done = run("--against", command + " {}", "--json", cwd=tmp_path)
        [record] = done.records
        assert (done.code, record["cached"], record["against"]["smallest"]) == (0, False, None)
        assert record["against"]["got"] == {"part1": 18, "part2": 9} and record["against"]["seconds"] > 0


def test_one_number_may_be_part_2():
    assert "--against-part 2" in solvers.solve(EXAMPLE, against=python("print(9)")).warnings[0]
    assert not solvers.solve(EXAMPLE, against=python("print(9)"), against_part=2).mismatches


def test_a_solver_that_reads_its_own_file_is_told_so():
    result = solvers.solve(EXAMPLE, against=python("print(20)"))
    assert "a file of its own" in result.warnings[0] and result.record["against"]["smallest"] is None


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("no-such-solver", "was not found: there is no program 'no-such-solver'"),
        (python("1 / 0"), "crashed: it exited with 1, saying 'ZeroDivisionError"),
        (python("import os; os.abort()"), "crashed: it was killed by signal 6"),
        (python("print('Part 1: none')"), "printed no number, only 'Part 1: none"),
        (python("while True: print('x' * 9999)"), "was stopped, as it printed more than 1 MB"),
    ],
)
def test_a_solver_that_gives_no_answer_is_described(command, cause, monkeypatch):
    monkeypatch.setattr("solvers.kinds.xmas.against._MOST_MEGABYTES", 1)
    result = solvers.solve(EXAMPLE, against=command)
    assert result.status == "failed" and result.error.startswith(f"your solver {cause}")
    assert result.answer == {"part1": 18, "part2": 9}


def test_a_solver_that_hangs_is_stopped_with_its_children(tmp_path):
    noted = tmp_path / "pid"
    result = solvers.solve(EXAMPLE, against=f"sh -c 'sleep 99 & echo $! > {noted}; wait'", time=1)
    assert "hangs" in result.error
    children = [each for each in psutil.process_iter() if each.pid == int(noted.read_text())]
    wait_until(lambda: not any(map(is_alive, children)))


def test_neither_a_file_nor_a_cluster_runs_a_command(tmp_path):
    (tmp_path / "a.txt").write_text(f"against: touch ran\n{EXAMPLE}")
    (tmp_path / "b.json").write_text('{"against": "touch ran", "grid": ["XMAS", "SAMX"]}')
    run("a.txt", "b.json", cwd=tmp_path)
    done = run("a.txt", "--against", "touch ran", "--scheduler", "tcp://127.0.0.1:1", cwd=tmp_path)
    assert done.code == 2 and "only on this machine" in done.stderr and not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "printed",
    [
        "2454\n1858\n",
        "2454 1858",
        "(2454, 1858)",
        "2454,1858",
        "p1=2454 p2=1858",
        "Part 1: 2,454\r\nPart 2: 1,858\r\n",
        "--- Day 04 ---\nPart One\n2454\nPart Two\n1858",
        "Advent of Code 2024, day 4\n[part_1] 2454 (1.5ms)\n[part_2] 1858 (20 µs)\nTotal: 3 s",
        "\x1b[1;32m2454\x1b[0m\n\x1b[1m1858\x1b[0m",
        "reading /tmp/x4/input2.txt\n1: 2454\n2: 1858",
        "Solution 1: 2454.\nAnswer 2 is 1858.",
        "{'part1': 2454, 'part2': 1858}",
        "Part 1 | Part 2\n2454 | 1858",
        "parsed in 0.0004\n2454.0\n1858.0",
    ],
)
def test_answers_are_told_from_labels_and_times(printed):
    assert list(counts_in(printed).values()) == [2454, 1858]


def test_small_answers_are_not_taken_for_labels():
    counts = [list(counts_in(text).values()) for text in ("1\n2\n", "Answer 1", "Part 1: 1", "1 2")]
    assert counts == [[1, 2], [1], [1], [1, 2]]


@pytest.mark.parametrize(
    "printed",
    [
        "grid is 140 x 140\nPart 1: 18\nPart 2: 9",
        "Part 2: 9\nPart 1: 18\n140 rows",
        "Read 140 lines\n--- Part One ---\n18\n--- Part Two ---\n9",
        "140 rows\nRunning part 1 on 140 rows\nPart 1: 18\nPart 1 steps: 5000\npart2 = 9",
        "140 rows\nPart 1: 18, Part 2: 9",
        "140 rows\n18 (part 1)\n9 (part 2)",
        "Part 1 (example): 4\nPart 1: 18\nThe answer to part 2 is 9.",
    ],
)
def test_labelled_lines_win(printed):
    assert counts_in(printed) == {"part1": 18, "part2": 9}


def test_a_label_says_which_part_a_lone_number_is():
    result = solvers.solve(EXAMPLE, against=python("print('10 rows'); print('Part 2: 9')"))
    assert (result.record["against"]["got"], result.mismatches) == ({"part2": 9}, [])
