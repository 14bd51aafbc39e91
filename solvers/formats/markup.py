"""The text of a web page, with a line for each paragraph and each row of a table."""

from __future__ import annotations

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

_HIDDEN = "script, style, template, noscript, select, [hidden]"
_LINES = ["div", "li", "br", "tr", "dt", "dd", "caption", "section", "button"]
_PARAGRAPHS = ["p", "table", "ul", "ol", "pre", "textarea", "hr", "h1", "h2", "h3", "h4", "h5"]
_BREAK = "\0"  # for a line end that the markup asks for; the text of a file has none
_ENDS = dict.fromkeys(_LINES, _BREAK) | dict.fromkeys(_PARAGRAPHS, 2 * _BREAK)


def text_of_html(html: str) -> str:
    page = LexborHTMLParser(html)
    for hidden in reversed(page.css(_HIDDEN)):
        hidden.decompose()
    parts = []
    ahead: list[tuple[LexborNode | str, bool]] = [(page.body, False)] if page.body else []
    while ahead:  # with no recursion, as a page may be nested to any depth
        node, keeps_spaces = ahead.pop()
        if isinstance(node, str):
            parts.append(node)
        elif node.is_text_node:
            parts.append(node.text() if keeps_spaces else re.sub(r"[ \t\n]+", " ", node.text()))
        elif node.tag == "input" and node.attrs.get("type", "text") == "text":
            parts += [_BREAK, node.attrs.get("value") or "", _BREAK]
        elif node.tag == "tr" and (cells := _cells(node)):
            parts += [_BREAK, "\t".join(cells), _BREAK]
        else:
            end = _ENDS.get(node.tag or "", "")
            inner = keeps_spaces or node.tag in ("pre", "textarea")
            children = [(child, inner) for child in node.iter(include_text=True)]
            ahead += [(end, False), *reversed(children), ("" if node.tag == "br" else end, False)]
    return re.sub(r" *\0[ \0]*", lambda ends: "\n\n" if ends[0].count(_BREAK) > 2 else "\n", "".join(parts))


def _cells(row: LexborNode) -> list[str]:
    """Empty if the table only lays out the page, as it does if a cell holds several lines."""
    if row.css_first("table, pre, li"):
        return []
    cells = [" ".join(cell.text(separator=" ").split()) for cell in row.iter() if cell.tag in ("td", "th")]
    return [] if len(row.css("br")) > len(cells) else cells
