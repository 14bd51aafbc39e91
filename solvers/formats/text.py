"""The text of a file, rid of what editors and web pages add.

No line is ever removed, only emptied, so that each keeps its number.
"""

from __future__ import annotations

import re

from solvers.model.textfiles import decode

_LOOK_ALIKES = {
    **dict.fromkeys("\x1a\u00ad\u200b\u200e\u200f\u202a\u202b\u202c\u2060\ufeff", ""),
    **dict.fromkeys("\u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u3000", " "),
    **dict.fromkeys("\r\v\f\x1c\x1d\x1e\x85\u2028\u2029", "\n"),
    **dict.fromkeys("“”„", '"'),
    **dict.fromkeys("，、،", ","),
    **dict.fromkeys("│┃║", "|"),
    "：": ":",
}
_STYLING = re.compile(r"\x1b\[[\d;]{0,20}m|(?<=\n)<br ?/?>|<br ?/?>(?= *\n)")  # a terminal's, Markdown's
_NOT_CONTENT = re.compile(r'^ *(?:(?:```|~~~)[\w+-]*|"?sep=."?)[ \t]*$', re.MULTILINE)  # Markdown's, Excel's


def text_of(data: bytes) -> str:
    """Raises PuzzleError."""
    text = without_look_alikes(decode(data))
    if "\x1b" in text or "<" in text:
        text = _STYLING.sub("", text)
    return _NOT_CONTENT.sub("", text) if "`" in text or "~" in text or "sep=" in text[:99] else text


def without_look_alikes(text: str) -> str:
    if "\r" in text:
        text = re.sub("\r\r?\n", "\n", text)
    for odd, usual in _LOOK_ALIKES.items():
        if odd in text:
            text = text.replace(odd, usual)
    return text
