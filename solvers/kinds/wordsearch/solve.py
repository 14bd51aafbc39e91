"""From a word search's grid and words to its answer."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, pairwise

from solvers.kinds.common import (
    ACCENTS,
    COMMON,
    LINE_DIRECTIONS,
    MIN_LENGTH,
    NAMES,
    about_dictionary,
    list_rules,
)
from solvers.kinds.kind import Question, Solution
from solvers.kinds.wordsearch import DIAGONALS, MATCH_CASE, MOVES, ONCE, WRAP, Entry, WordSearchAnswer
from solvers.kinds.wordsearch.cautions import cautions
from solvers.kinds.wordsearch.spelling import as_typed, other_spellings
from solvers.kinds.wordsearch.vet import vet
from solvers.model.display import MOST_CELLS_SHOWN
from solvers.model.errors import PuzzleError
from solvers.model.grid import Grid
from solvers.model.letters import GAP, unaccented
from solvers.model.puzzle import Puzzle
from solvers.model.settings import Settings
from solvers.model.timing import Deadline
from solvers.search.dictionary import ListRules, lexicon_of
from solvers.search.lexicon import Lexicon
from solvers.search.lines import GridLine, cells_of, find_lines, placed
from solvers.search.paths import Paths, find_paths

_SHORTEST_DICTIONARY_WORD = 4
# A listed word takes this long to prepare and write out, found or not. A short list is always taken whole.
_SECONDS_A_WORD, _WORDS_ALWAYS_TAKEN = 8e-6, 20_000
_SECONDS_A_LETTER = 5e-9

Lines = Mapping[str, Sequence[GridLine]]  # of each spelling that has any


def grid_of(puzzle: Puzzle) -> Grid:
    """The grid as it is searched."""
    grid = puzzle.required_grid()
    if puzzle.words:
        return grid if puzzle.settings[MATCH_CASE] else grid.folded()
    return (
        grid.folded().with_tiles(unaccented) if list_rules(puzzle.settings).drops_accents else grid.folded()
    )


def solve(question: Question) -> Solution[WordSearchAnswer]:
    grid, settings = grid_of(question.puzzle), question.settings
    solution = (_listed_words if question.words else _dictionary_words)(question, grid)
    in_force = settings.in_force(MOVES, DIAGONALS, WRAP, MATCH_CASE) | settings.given(LINE_DIRECTIONS, ONCE)
    solution.settings = {**in_force, **solution.settings}
    vet(question, solution)
    solution.warnings = [*solution.warnings, *cautions(question, solution)]
    return solution


def _listed_words(question: Question, grid: Grid) -> Solution[WordSearchAnswer]:
    settings, seconds = question.settings, question.deadline.left()
    words = question.words[
        : int(min(max(seconds / _SECONDS_A_WORD, _WORDS_ALWAYS_TAKEN), len(question.words)))
    ]
    deadline = question.deadline.after(seconds - len(words) * _SECONDS_A_WORD / 2)
    typed = as_typed(words, settings[MATCH_CASE])
    others = {} if settings[MATCH_CASE] else other_spellings(words, set("".join(grid.tiles().values())))
    times_listed = Counter(chain(typed, *(others[word] for word in words if word in others)))
    lexicon = Lexicon(list(times_listed), letters_of=str)

    lines: Lines | None = None
    finished = True
    if settings[MOVES] != "path":
        directions = settings[LINE_DIRECTIONS]
        lines, finished = find_lines(lexicon, grid, settings[WRAP], 1, deadline, directions, times_listed)
    paths = _paths(lexicon, grid, settings, deadline)
    entries = [
        _entry(word, (spelling, *others[word]) if word in others else (spelling,), grid, lines, paths)
        for word, spelling in zip(words, typed, strict=True)
    ]
    solution = _solution(entries, grid, lines, finished, deadline)
    if len(words) < len(question.words):
        solution.decided = False
        solution.warnings = [
            f"there was time for only the first {len(words):,} of {len(question.words):,} words"
        ]
    return solution


def _dictionary_words(question: Question, grid: Grid) -> Solution[WordSearchAnswer]:
    settings, dictionary, deadline = question.settings, question.dictionary, question.deadline
    if settings[MOVES] == "path":
        raise PuzzleError(
            "there are no words to trace; list some, or use kind: boggle for every dictionary word"
        )
    rules, shortest = list_rules(settings), settings[MIN_LENGTH] or _SHORTEST_DICTIONARY_WORD

    def lines_under(rules: ListRules) -> tuple[Lines, bool]:
        lexicon = lexicon_of(dictionary, rules)
        return find_lines(lexicon, grid, settings[WRAP], shortest, deadline, settings[LINE_DIRECTIONS])

    def words_gained() -> int:
        return len(lines_under(rules._replace(drops_accents=True))[0]) - len(lines)

    lines, finished = lines_under(rules)
    paths = _paths(Lexicon(sorted(lines)), grid, settings, deadline)
    solution = _solution(
        [_entry(word, [word], grid, lines, paths) for word in sorted(lines)], grid, lines, finished, deadline
    )
    solution.settings = {
        MATCH_CASE.name: False,
        MIN_LENGTH.name: shortest,
        **settings.given(ACCENTS, NAMES, COMMON),
        "dictionary": dictionary.name,
    }
    solution.warnings = list(about_dictionary(dictionary, settings, grid.tiles().values(), words_gained))
    return solution


def _paths(lexicon: Lexicon, grid: Grid, settings: Settings, deadline: Deadline) -> Paths | None:
    return None if settings[MOVES] == "line" else find_paths(lexicon, grid, settings[DIAGONALS], deadline)


def _entry(
    word: str, spellings: Sequence[str], grid: Grid, lines: Lines | None, paths: Paths | None
) -> Entry:
    """Of a word's spellings, the first that is on a line counts, or else the first that has a path."""
    entry: Entry = {"word": word}
    spelling = spellings[0]
    if len(spellings) > 1:
        traced = paths.found if paths else {}
        spelling = min(spellings, key=lambda each: (each not in (lines or {}), each not in traced))
        if spelling != spellings[0]:
            entry["as"] = spelling
    if lines is not None:
        entry["lines"] = [placed(grid, line) for line in lines.get(spelling, ())]
    if paths is not None:
        path = paths.found.get(spelling)
        entry["traceable"] = True if path else False if paths.undecided.isdisjoint(spellings) else None
        entry["path"] = None if path is None else list(map(grid.cell, path))
    return entry


def _solution(
    entries: list[Entry], grid: Grid, lines: Lines | None, finished: bool, deadline: Deadline
) -> Solution[WordSearchAnswer]:
    answer: WordSearchAnswer = {"words": entries}
    if lines is not None:
        covered: set[int] = set()
        covered.update(*(cells for entry in entries if entry["lines"] for cells in strokes(grid, entry)))
        # The leftover letters of a huge grid take long to write out, so they need time that is left.
        has_time = len(grid.text) < MOST_CELLS_SHOWN or len(grid.text) * _SECONDS_A_LETTER < deadline.left()
        answer["covered"], answer["leftover"] = len(covered), _leftover(grid, covered) if has_time else ""
        finished &= has_time
    if not finished:
        answer["lines_cut_short"] = True
    decided = finished and all(entry.get("traceable", False) is not None for entry in entries)
    return Solution(answer, grid, {}, decided=decided)


def strokes(grid: Grid, entry: Entry) -> list[Sequence[int]]:
    """The cells of each of a word's lines, or else of its path."""
    if lines := entry.get("lines"):
        return [cells_of(grid, line) for line in lines]
    return [list(map(grid.number, path))] if (path := entry.get("path")) else []


def _leftover(grid: Grid, covered: Iterable[int]) -> str:
    places = [-1, *sorted(cell + cell // grid.width for cell in covered), len(grid.text)]
    symbols = "".join(grid.text[before + 1 : after].replace("\n", "") for before, after in pairwise(places))
    letters = symbols.replace(GAP, "")
    return letters.translate(str.maketrans(dict(grid.stand_ins))) if grid.stand_ins else letters
