"""The best board, for people."""

from __future__ import annotations

from collections.abc import Iterator

from solvers.kernels.forms import PROOF_CELLS
from solvers.kinds.boggle import show as boggle
from solvers.kinds.dice import DiceAnswer, Proof
from solvers.kinds.kind import Solution
from solvers.model.display import MarkedGrid, Remark, counted
from solvers.model.grid import Grid
from solvers.model.puzzle import Puzzle

_UNITS = (("year", 365.25 * 86400), ("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))


def headline(answer: DiceAnswer) -> str:
    mean = f"; mean {answer['mean']:.1f}" if "mean" in answer else ""
    proof = answer.get("proof")
    ending = "" if not proof else "; proven best" if proof["proven"] else f"; proof {share_done(proof)} done"
    return f"{boggle.on_one_line(answer['board'])}: {boggle.headline(answer)}{mean}{ending}"


def share_done(proof: Proof) -> str:
    """
    >>> [share_done({"share": share}) for share in (1e-9, 0.0000123, 0.372, 0.9999)]
    ['0%', '0.0012%', '37.2%', '99.9%']
    """
    return f"{min(round(100 * proof['share'], 4), 99.9):.3g}%"


def roughly(seconds: float, of: str = "") -> str:
    """
    >>> roughly(0.2), roughly(100), roughly(7e5, "processor "), roughly(1e30)
    ('1 second', '100 seconds', '8 processor days', '3e+22 years')
    """
    unit, length = next((each for each in _UNITS if seconds >= 2 * each[1]), _UNITS[-1])
    count = max(round(seconds / length), 1)
    return counted(count, of + unit) if count < 10**6 else f"{count:.0e} {of}{unit}s"


def _ending(answer: DiceAnswer) -> str:
    ending = "Converged" if answer["converged"] else "Stopped without converging"
    return f"{ending} after {counted(answer['boards_scored'], 'board')}"


def _certainty(answer: DiceAnswer) -> str:
    if not (proof := answer.get("proof")):
        agreed = f"{answer['climbs_agreed']:,} of {counted(answer['climbs'], 'climb')} reached this score"
        can_prove = sum(map(len, answer["board"])) <= PROOF_CELLS
        return f"{agreed}, which is no proof" + "; `prove: yes` seeks one" * can_prove
    if proof["proven"]:
        if len(answer.get("top", ())) > 1:
            return "Proven best: no other board scores more than the last one listed"
        return "Proven best: no board scores more"
    left = proof["seconds_left"]
    rest = f", and the rest would take about {roughly(left, 'processor ')}" if left else ""
    return f"Not proven: the proof is {share_done(proof)} done{rest}. A run with the same --out goes on."


def describe(solution: Solution[DiceAnswer]) -> Iterator[str]:
    answer = solution.answer
    yield headline(answer)
    yield f"{_ending(answer)}, with seed {solution.settings['seed']}"
    yield _certainty(answer)
    if "runs" in answer:
        yield f"Runs: {', '.join(map(str, answer['runs']))}"
    if "dice" in answer:
        rows = [" ".join(str(die + 1) for die in row) for row in answer["dice"]]
        yield f"Dice, counted from 1: {' / '.join(rows)}"
    yield boggle.rules_line(solution.settings)
    if "top" in answer:
        yield ""
        yield "The best boards, not counting turned and mirrored ones:"
        yield from boggle.ranking(answer["top"])
    yield from boggle.board_and_words(solution.grid, answer)
    yield ""
    yield boggle.in_points(answer["score"])


def draw(puzzle: Puzzle, answer: DiceAnswer) -> MarkedGrid:
    remarks: list[Remark] = [("The search", f"{_ending(answer)}. {_certainty(answer)}")]
    if "runs" in answer:
        remarks.append(("Runs", list(map(str, answer["runs"]))))
    if "top" in answer:
        remarks.append(boggle.ranked(answer["top"]))
    return boggle.draw_board(Grid.from_rows(answer["board"]), answer)._replace(remarks=remarks)
