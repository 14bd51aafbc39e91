"""Has Tesseract read the phrases around a grid, all in one run."""

import os
import subprocess
from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple
from unicodedata import normalize
from xml.etree import ElementTree

import cv2
import numpy as np

from solvers import formats
from solvers.formats.picture.classifier import ALPHABETS, LATIN, Alphabet
from solvers.formats.picture.decode import Pixels
from solvers.formats.picture.text import Phrase
from solvers.model.errors import OutOfTimeError
from solvers.model.letters import fold
from solvers.model.page import Piece
from solvers.model.timing import Deadline

# Tesseract's confidences run to 100. A clear word gets 96 if it is English and else 91. Those of letters
# are seldom under 90, even in a drawing.
KNOWN_WORD, _GUESSED_WORD, _SURE_LETTER = 93, 35, 98.5

# What Tesseract's English takes one thing for, however sure it is. It knows hardly any accent either.
_ALWAYS_ALIKE = {"l": "I", "I": "L", "1": "IL", "|": "IL", "!": "IL", "0": "O", "5": "S", "B": "ß"}
# And those that only its dictionary tells apart.
_ALIKE = {"C": "G", "G": "C", "O": "Q", "Q": "O", "T": "I", "c": "E", "e": "C", "i": "L", "t": "F", "f": "T"}

# The hOCR is asked for by its setting, as the config file that has its name may be missing.
_SETTINGS = ("tessedit_create_hocr=1", "hocr_char_boxes=1", "tessedit_do_invert=0")
_OPTIONS = ["--psm", "6", "--dpi", "300", *(part for setting in _SETTINGS for part in ("-c", setting))]
_LETTER_HEIGHT, _LINE_HEIGHT, _WIDEST, _MARGIN = 26, 56, 4000, 10  # in pixels
_TRIES = 4
_LONGEST_RUN = 86_400  # seconds, as a much longer timeout overflows

# Tesseract's model for each language that --language names, under the usual model of its alphabet
# fmt: off
_MODELS = {
    "eng": {
        "ca": "cat", "cs": "ces", "da": "dan", "de": "deu", "es": "spa", "fi": "fin", "fil": "fil",
        "fr": "fra", "hu": "hun", "id": "ind", "is": "isl", "it": "ita", "lt": "lit", "lv": "lav",
        "ms": "msa", "nb": "nor", "nl": "nld", "pl": "pol", "pt": "por", "ro": "ron", "sh": "hrv",
        "sk": "slk", "sl": "slv", "sv": "swe", "tr": "tur", "vi": "vie",
    },
    "rus": {"bg": "bul", "mk": "mkd", "sh": "srp", "uk": "ukr"},
}
# fmt: on


class TesseractError(Exception):
    """Says what is wrong with it, and how to mend that."""


class Sought(NamedTuple):
    """One letter of a word."""

    tile: str
    look_alikes: Collection[str] = ()
    is_doubtful: bool = False  # so it may be any letter or none, or have swallowed a narrow neighbour


class Letter(NamedTuple):
    text: str
    confidence: float


class Word(NamedTuple):
    piece: Piece
    confidence: float
    letters: Sequence[Letter]

    def sought(self) -> list[Sought]:
        """One for each character of its text."""
        is_guess, is_known = self.confidence < _GUESSED_WORD, self.confidence >= KNOWN_WORD
        return [
            Sought(fold(text), _look_alikes(text, is_known), is_guess or confidence < _SURE_LETTER)
            for text, confidence in self.letters
        ]


@cache
def _look_alikes(letter: str, is_known: bool) -> frozenset[str]:
    plain = {normalize("NFD", fold(letter))[0], *_ALWAYS_ALIKE.get(letter, "")}
    plain.update("" if is_known else _ALIKE.get(letter, ""))
    tiles = "".join(alphabet.letters + alphabet.accented for alphabet in ALPHABETS)
    return frozenset(tile for tile in tiles if normalize("NFD", tile)[0] in plain)


def model_for(alphabet: Alphabet, language: str) -> str:
    """The language's own, if it is installed and is of the grid's alphabet."""
    model = _MODELS.get(alphabet.language, {}).get(language)
    return model if model and model in _installed_models() else alphabet.language


def _installed_models() -> list[str]:
    try:
        listing = subprocess.run([formats.TESSERACT, "--list-langs"], capture_output=True, check=False)
    except OSError:  # which `_hocr` reports
        return []
    return listing.stdout.decode(errors="replace").split()


def read_words(phrases: Sequence[Phrase], model: str, deadline: Deadline) -> list[list[Word]]:
    """The words of each phrase. Raises TesseractError."""
    words: list[list[Word]] = [[] for _ in phrases]
    if not phrases:
        return words
    page = ElementTree.fromstring(_hocr(_one_under_another(phrases), model, deadline))
    spans = page.findall(".//*[@class='ocrx_word']")
    if spans and page.find(".//*[@class='ocrx_cinfo']") is None:  # it knows nothing of single letters
        raise TesseractError("Tesseract is too old; install version 4.1 or later")
    for span in filter(len, spans):
        _, top, _, bottom = _box(span)
        line = min((top + bottom) // 2 // _LINE_HEIGHT, len(phrases) - 1)
        words[line].append(_word(span, phrases[line]))
    return words


def _zoom(phrase: Phrase) -> float:
    return min(_LETTER_HEIGHT / phrase.box.height, _WIDEST / phrase.ink.shape[1])


def _one_under_another(phrases: Sequence[Phrase]) -> Pixels:
    """Tesseract reads a plain column of even lines far better than a page of columns and drawings."""
    lines = []
    for phrase in phrases:
        zoom = _zoom(phrase)
        method = cv2.INTER_CUBIC if zoom > 1 else cv2.INTER_AREA
        lines.append(cv2.resize(phrase.ink, None, fx=zoom, fy=zoom, interpolation=method))
    width = max(line.shape[1] for line in lines) + 2 * _MARGIN
    column = np.full((len(lines), _LINE_HEIGHT, width), 255, np.uint8)
    for place, line in zip(column, lines, strict=True):
        top = (_LINE_HEIGHT - len(line)) // 2
        place[top : top + len(line), _MARGIN : _MARGIN + line.shape[1]] = line
    return column.reshape(-1, width)


def _hocr(column: Pixels, model: str, deadline: Deadline, tries: int = _TRIES) -> bytes:
    try:
        return subprocess.run(
            [formats.TESSERACT, "stdin", "stdout", "-l", model, *_OPTIONS],
            input=cv2.imencode(".pgm", column)[1].tobytes(),
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},
            timeout=min(deadline.left(), _LONGEST_RUN),
            capture_output=True,
            check=True,
        ).stdout
    except subprocess.TimeoutExpired:
        raise OutOfTimeError from None
    except (OSError, subprocess.CalledProcessError) as error:
        if getattr(error, "returncode", 0) < 0 and tries > 1:  # it was killed, as a worker may be
            return _hocr(column, model, deadline, tries - 1)
        if model == LATIN.language:
            cause = "Tesseract 4.1 or later is missing or does not work; run `sudo apt install tesseract-ocr`"
        else:
            cause = (
                f"Tesseract is missing, or lacks the language {model}; "
                f"run `sudo apt install tesseract-ocr-{model}` and solve it with --force"
            )
        raise TesseractError(cause) from None


def _word(span: ElementTree.Element, phrase: Phrase) -> Word:
    left, right = (phrase.left + (x - _MARGIN) / _zoom(phrase) for x in _box(span)[::2])
    letters = [Letter(character, _confidence(letter)) for letter in span for character in letter.text or ""]
    piece = Piece("".join(letter.text for letter in letters), left, phrase.box.top, right, phrase.box.bottom)
    return Word(piece, 0 if phrase.is_struck else _confidence(span), letters)


def _box(span: ElementTree.Element) -> list[int]:
    """A word's title is `bbox LEFT TOP RIGHT BOTTOM; x_wconf CONFIDENCE`. A letter's ends the same way."""
    return list(map(int, span.attrib["title"].split(";")[0].split()[1:]))


def _confidence(span: ElementTree.Element) -> float:
    return float(span.attrib["title"].split()[-1])
