"""The text of a web page, with a line for each paragraph and each row of a table."""

from __future__ import annotations

import re
from html.parser import HTMLParser

_HIDDEN = ("script", "style", "head", "title")
_ENDS_LINE = ("tr", "li", "div", "br")
_ENDS_PARAGRAPH = ("p", "table", "ul", "ol", "pre", "h1", "h2", "h3", "h4")


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._open: set[str] = set()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._open = (self._open - {"td"} if tag == "tr" else self._open) | {tag}
        if tag in ("td", "th"):
            self.parts.append("\t")
        elif tag in _ENDS_PARAGRAPH or (tag in _ENDS_LINE and "td" not in self._open):
            self.parts.append("\n\n" if tag in _ENDS_PARAGRAPH else "\n")

    def handle_endtag(self, tag: str) -> None:
        self._open -= {tag, "td"} if tag in ("tr", "table") else {tag}
        if tag in _ENDS_PARAGRAPH:
            self.parts.append("\n\n")

    def handle_data(self, data: str) -> None:
        if self._open.isdisjoint(_HIDDEN):
            self.parts.append(data if "pre" in self._open else re.sub(r"\s+", " ", data))


def text_of_html(html: str) -> str:
    page = _Page()
    page.feed(html)
    return "".join(page.parts)
