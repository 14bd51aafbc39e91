"""Every word on one board, and the verdict on a player's claims."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from solvers.kinds.boggle import TOP, BoggleAnswer, Claim, ScoredWord
from solvers.kinds.boggle.rules import Rules, board_of, doubts_about
from solvers.kinds.common import about_dictionary
from solvers.kinds.kind import Question, Solution
from solvers.model.grid import Grid
from solvers.model.letters import fold, graphemes, is_letters, unbroken
from solvers.model.settings import Settings
from solvers.model.timing import Deadline
from solvers.search.dictionary import Dictionary, lexicon_for, lines_of
from solvers.search.lexicon import Lexicon
from solvers.search.paths import find_paths

_LEAST_READING_SECONDS = 1.0


def solve(question: Question) -> Solution[BoggleAnswer]:
    board, rules = board_of(question.puzzle)
    solution = solve_board(board, rules, question.dictionary, question.deadline)
    if question.words:
        claims = solution.answer["claims"] = list(_judged(question.words, solution, rules, question.deadline))
        solution.answer["claimed"] = sum(claim["points"] for claim in claims)
        solution.decided &= all(claim["refused"] != "undecided" for claim in claims)
    solution.settings = {**solution.settings, **question.settings.given(TOP)}
    solution.warnings = [
        *doubts_about(question.puzzle),
        *dictionary_cautions(board, rules, question.dictionary, question.settings, question.deadline),
    ]
    return solution


def lines_in_time(question: Question, rules: Rules) -> bytes:
    """The dictionary's words, unless reading a huge list leaves no time for a search. Raises PuzzleError."""
    grace = Deadline(max(question.deadline.left(), _LEAST_READING_SECONDS))
    lines = lines_of(question.dictionary, rules.list_rules)
    grace.check()
    return lines


def dictionary_cautions(
    board: Grid, rules: Rules, dictionary: Dictionary, settings: Settings, deadline: Deadline
) -> Iterator[str]:
    def count_words(drops_accents: bool) -> int:
        changed = rules._replace(list_rules=rules.list_rules._replace(drops_accents=drops_accents))
        return len(solve_board(board, changed, dictionary, deadline).answer["words"])

    def words_gained() -> int:
        return 0 if deadline.expired() else count_words(True) - count_words(False)

    lines_of(dictionary, rules.list_rules)  # which counts what it skips
    return about_dictionary(dictionary, settings, board.tiles().values(), words_gained)


def solve_board(
    board: Grid, rules: Rules, dictionary: Dictionary, deadline: Deadline
) -> Solution[BoggleAnswer]:
    """The words that score, the longest first."""
    paths = find_paths(lexicon_for(board, dictionary, rules.list_rules), board, True, deadline)
    letters = {word: len(graphemes(word)) for word in paths.found}
    words: list[ScoredWord] = [
        {"word": word, "points": points, "path": list(map(board.cell, paths.found[word]))}
        for word in sorted(letters, key=lambda word: (-letters[word], word))
        if (points := rules.points(letters[word]))
    ]
    answer: BoggleAnswer = {"score": sum(entry["points"] for entry in words), "words": words}
    return Solution(
        answer, board, {**rules.as_settings(), "dictionary": dictionary.name}, decided=not paths.undecided
    )


def _judged(
    claims: Sequence[str], solution: Solution[BoggleAnswer], rules: Rules, deadline: Deadline
) -> Iterator[Claim]:
    points = {entry["word"]: entry["points"] for entry in solution.answer["words"]}
    words = [rules.spelling(unbroken(fold(claim))) for claim in claims]
    doubtful = [word for word in words if word not in points and is_letters(word)]
    paths = find_paths(Lexicon(doubtful), solution.grid, True, deadline)
    scored: set[str] = set()

    def refusal(word: str) -> str | None:
        if word in points:
            return "repeated" if word in scored else None
        if len(graphemes(word)) < rules.shortest:
            return "too short"
        if word in paths.found and solution.decided:
            return "not in the dictionary"
        return "undecided" if word in paths.found or word in paths.undecided else "not on the board"

    for claim, word in zip(claims, words, strict=True):
        refused = refusal(word)
        scored.add(word)
        yield {"word": claim, "points": 0 if refused else points[word], "refused": refused}
