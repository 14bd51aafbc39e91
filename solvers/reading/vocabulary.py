"""The names that files give to the parts of a puzzle. Any other name is judged by what stands under it."""

import re

_WORDS = (
    "words|word[ _-]?(?:list|bank|box)|palabras|palavras|mots|wörter|woerter|wortliste|parole|woorden|słowa"
    "|slova|слова|sanat|kelimeler|cuvinte|szavak|λέξεις|単語"
)
_GRIDS = (
    "grid|board|matrix|puzzle|letters|chars|input|grille|gitter|griglia|tablero|tabuleiro|matriz|rooster"
    "|plansza|сетка"
)
_KEYS = (
    "answers?|solutions?|soluci[oó]n|soluciones|respuestas|solução|soluções|gabarito|lösung|lösungen"
    "|soluzione|réponses|oplossing|ответы|rozwiązanie"
)

ONE_WORD = re.compile(f"{_WORDS}|{_GRIDS}|{_KEYS}|claims", re.IGNORECASE)
GRID = re.compile(rf"(?:the |letter |game |puzzle |boggle |word ?search )?(?:{_GRIDS})")
KEY = re.compile(rf"(?:(?:the |puzzle |word ?search )?(?:{_KEYS})\b.*|key|explanation|solved\b.*)")
BARE_KEY = re.compile(rf"(?:the |puzzle |word ?search )?(?:{_KEYS})(?: key| grid| sheet)?(?: #?\d+)?")
WORDS = re.compile(rf"word(?: ?\d+)?|str|targets?|(?:.* )?(?:{_WORDS}|find|claims|search for)\b.*")
# A heading that can hardly be an instruction or a title above the grid.
PLAIN_WORDS = re.compile(
    rf"(?:the |hidden |search |target |list of |list[ae] des? )?(?:{_WORDS}|word|str|claims)"
    r"(?: to (?:find|search(?: for)?|look for)| \(?\d+\)?)?"
    r"|find (?:all )?(?:these|the following)(?: hidden)? words"
)
TITLE = re.compile(r".*(?:[ #]\d|search|puzzle|boggle|advent).*")  # the start of one, as in `Day 4: Ceres`
NUMBERED_TITLE = re.compile(
    r"(?:board|grid|puzzle|game|example|(?:test )?case|test|word ?search) ?#?\d+(?::.*)?"
)
OUTPUT = re.compile(r"(?:expected )?output")
SIZE = re.compile(r"(?:grid |board |puzzle )?(?:size|dimensions?)|grid|board")
SIDE = re.compile(r"(?:number of )?(?:rows|columns|cols)|width|height")
END = re.compile(r"end|eof|fin|fim")
KEY_PAGE = re.compile(rf"\b(?:{_KEYS})\b")
FORM_FIELDS = re.compile(r"(?:(?:name|date|class|score|period|nombre|nom|fecha|datum)[\W_]*)+")
