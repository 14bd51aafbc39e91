"""From a day-4 grid to its answer."""

from __future__ import annotations

from contextlib import suppress

from solvers.kinds.shared_settings import LINE_DIRECTIONS
from solvers.kinds.solution import Question, Solution
from solvers.kinds.xmas.answer import XmasAnswer
from solvers.kinds.xmas.counting import Day4
from solvers.kinds.xmas.settings import AGAINST, CROSS_WORD, LINE_WORD, MATCHES, words_of
from solvers.model.errors import OutOfTimeError, PuzzleError, quoted
from solvers.model.letters import graphemes
from solvers.model.timing import setting_up


def solve(question: Question) -> Solution[XmasAnswer]:
    grid, settings = question.puzzle.required_grid(), question.settings
    line_word, cross_word = words_of(settings)
    if len(graphemes(cross_word)) % 2 == 0:
        raise PuzzleError(
            f"the cross-word {quoted(cross_word)} has no middle letter; give one of odd length",
            question.puzzle.line_of_setting(CROSS_WORD),
        )
    given = settings.in_force(*filter(settings.__contains__, (LINE_DIRECTIONS, MATCHES)))
    answer: XmasAnswer = {"part1": None, "part2": None}
    in_force = {LINE_WORD.name: line_word, CROSS_WORD.name: cross_word, **given}
    solution = Solution(answer, grid, in_force, decided=False)
    with suppress(OutOfTimeError):
        counts = answer["part1"], answer["part2"] = Day4(grid, settings, question.deadline).counts()
        if settings[MATCHES]:
            with setting_up():
                from solvers.kinds.xmas.matches import check_room, find_matches

            check_room(sum(counts), question.deadline)
            answer["matches"] = find_matches(grid, settings, question.deadline)
        solution.decided = True
    if solution.decided and (command := settings[AGAINST]):
        with setting_up():  # the user's solver is no part of our time
            from solvers.kinds.xmas.against import compare

            compare(command, question, solution)
    return solution
