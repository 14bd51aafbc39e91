"""The lines of a file, rid of what editors, spreadsheets and web pages add.

No line is ever removed, only emptied, so that its place in the list gives its number.
"""

from __future__ import annotations

import re

from solvers.model.textfiles import decode

MARGIN = " \t,;|\x1a"  # indents, empty cells, a table's sides, and the end-of-file mark of DOS
TABLE_RULE = "|"  # stands for a line such as |---|---|, which does not part the rows around it

_LOOK_ALIKES = {
    **dict.fromkeys("\u00ad\u200b\u200e\u200f\u202a\u202b\u202c\u2060\ufeff", ""),
    **dict.fromkeys("\u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u3000", " "),
    **dict.fromkeys("“”„", '"'),
    **dict.fromkeys("，、،", ","),
    **dict.fromkeys("│┃║", "|"),
    "：": ":",
}
_LOOK_ALIKE = re.compile(f"[{''.join(_LOOK_ALIKES)}]")
_NOT_CONTENT = re.compile(r'\s*(?:(?:```|~~~)[\w+-]*|"?sep=."?)\s*')  # Markdown's fence, Excel's hint
_TABLE_RULE = re.compile(r"[-=:+| \u2500-\u257f]{3,}")
_RULE = re.compile(r"[-=_*~—─═]{3,}")
_PHRASE_WITH_COMMA = re.compile(r'[^",:]{3,99}, [^":]{1,99}')
_WRAPPERS = frozenset("\"'‘[]-=:+_*~—─═┌├└╔╠╟╚")


def split_lines(data: bytes) -> list[str]:
    text = decode(data)
    if not text.isascii():
        text = _LOOK_ALIKE.sub(lambda match: _LOOK_ALIKES[match[0]], text)
    if "`" in text or "~" in text or "=" in text:
        return ["" if _NOT_CONTENT.fullmatch(line) else line for line in text.splitlines()]
    return text.splitlines()


def tidy(lines: list[str]) -> list[str]:
    """The lines without their margins, the quotes or brackets around them, and ruled lines."""
    lines = [line.strip(MARGIN) for line in lines]
    for index in [index for index, line in enumerate(lines) if line and line[0] in _WRAPPERS]:
        lines[index] = _unwrapped(lines[index], neighbours(lines, index))
    return lines


def neighbours(lines: list[str], index: int) -> list[str]:
    return lines[max(index - 1, 0) : index] + lines[index + 1 : index + 2]


def _unwrapped(line: str, around: list[str]) -> str:
    if _RULE.fullmatch(line):
        is_row = any(len(other) == len(line) and line[0] in other for other in around)
        return line if is_row else ""  # dashes may be a grid's filler
    if _TABLE_RULE.fullmatch(line) and line.count(" ") < len(line) // 2:
        return TABLE_RULE
    if line.startswith(("[", "]")) and not line.startswith(("[ ] ", "[x] ")):
        line = line.strip("[]" + MARGIN)
    cell = unquoted(line)
    is_quoted_phrase = line.startswith('"') and _PHRASE_WITH_COMMA.fullmatch(cell)
    return f'"{cell}"' if is_quoted_phrase else cell  # only its quotes tell the title "Snow, ice" from a list


def unquoted(line: str) -> str:
    """A line without its empty quoted cells, and without its quotes if one cell is all that is left.

    >>> unquoted('"Winter","",""'), unquoted('"A","B",""')
    ('Winter', '"A","B"')
    """
    if line.startswith("‘"):
        line = line.replace("‘", "'").replace("’", "'")
    quote = line[:1]
    if quote not in ("'", '"'):
        return line
    line = line.replace(2 * quote, "").strip(MARGIN)
    return line[1:-1].strip(MARGIN) if line.count(quote) == 2 and line[0] == line[-1] == quote else line
