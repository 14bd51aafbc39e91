import json
import re
from random import Random

import pypdfium2
import pytest

from solvers.reports import figures
from solvers.reports.page import render_key
from tests.formats.making import lettered, listed, pdf
from tests.formats.picture.drawing import letters
from tests.reading.helpers import FRUIT
from tests.reports.test_page import SEARCH, solve
from tests.running import run


def week(number, side, count, length=9):
    words = ["".join(Random(f"{number} {at}").choices("BCDFGHKLM", k=length)) for at in range(count)]
    return {"title": f"Week {number}", "grid": letters(side, words), "words": words}


def key_of(folder, files, to_a_sheet=1):
    return render_key(*solve(folder, files), to_a_sheet)[0].decode()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("to_a_sheet", [1, 2, 4])
def test_each_puzzle_is_whole_on_its_sheet_and_grey(browser, tmp_path, to_a_sheet, paper):
    book = [week(1, 10, 8), week(2, 30, 24), week(3, 40, 40, 38), week(4, 12, 12), week(5, 20, 20)]
    book[3]["grid"] = [row[:10] for row in letters(45, book[3]["words"])]
    book[4]["grid"] = letters(45, book[4]["words"])[:20]
    book.append({"title": "Week 6", "grid": ["PERS", "LATG", "SINE", "TERS"]})
    with browser.new_page() as tab:
        tab.set_content(key_of(tmp_path, {"book.json": json.dumps(book)}, to_a_sheet))
        sheets = pypdfium2.PdfDocument(tab.pdf(format=paper))
        tab.emulate_media(media="print")
        assert tab.locator(".puzzle").evaluate_all(
            "all => all.every(p => p.scrollHeight <= p.clientHeight && p.scrollWidth <= p.clientWidth)"
        )
    assert len(sheets) == -(-len(book) // to_a_sheet)
    for number, puzzle in enumerate(book):
        text = sheets[number // to_a_sheet].get_textpage().get_text_range()
        assert puzzle["title"] in text and puzzle["grid"][-1] in "".join(text.split())
    assert re.search(
        rf"{book[0]['words'][0]}\s+{book[0]['words'][1]}\s", sheets[0].get_textpage().get_text_range()
    )
    red, green, blue = sheets[0].render(0.5).to_pil().convert("RGB").split()
    assert red.tobytes() == green.tobytes() == blue.tobytes()


def test_the_key_has_the_answers_and_nothing_else(tmp_path):
    (tmp_path / "rude.txt").write_text("toys")
    (tmp_path / "a.txt").write_text("title: <b>Winter</b>\nqu: no\n" + SEARCH)
    done = run("--key", "a.txt", "--forbid", "rude.txt", cwd=tmp_path)
    body = (tmp_path / "outputs/key.html").read_text().partition("<body>")[2]
    assert re.findall("<bdi>(.*?)</bdi>", body) == ["&lt;b&gt;Winter&lt;/b&gt;", "NOPE", "SNOW", "ELF"]
    assert (
        body.count('class="edge"') == 2 and "(not found)" in body and not re.search("a.txt|qu|Leftover", body)
    )
    assert done.stderr.endswith("The key is outputs/key.html\n")


def test_puzzles_are_numbered_unless_their_titles_differ(tmp_path):
    files = {
        "1.txt": "title: Fun\n" + SEARCH,
        "2.txt": SEARCH,
        "9.txt": "",
        "10.txt": "title: Fun\n" + SEARCH,
    }
    titles = re.findall("<h2>(.*?)</h2>", re.sub("</?bdi>", "", key_of(tmp_path, files)))
    assert titles == ["1. Fun", "Puzzle 2", "4. Fun"]


def test_a_key_has_more_files_than_a_page_and_says_what_it_lacks(tmp_path):
    (inputs := tmp_path / "inputs").mkdir()
    for number in range(120):
        (inputs / f"{number}.txt").write_text(SEARCH * (number != 7))
    assert "too large: puzzle 8 (inputs/7.txt)\n" in run("--key", "4", cwd=tmp_path).stderr
    assert (tmp_path / "outputs/key.html").read_text().count("<article") == 119
    assert run("--key", "3", cwd=tmp_path).code == 2


def test_a_document_is_not_read_again(tmp_path, monkeypatch):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.pdf").write_bytes(pdf(lettered(FRUIT.split()) + listed(["PLUM", "PEAR"])))
    monkeypatch.delattr(figures, "read_contents")
    assert key_of(tmp_path, {}).count('class="edge"') == 2


def test_a_board_has_the_best_of_its_words(tmp_path):
    key = key_of(tmp_path, {"a.txt": "pers/latg/sine/ters"})
    shown, more = re.findall("<li><bdi>(.*?)<", key), int(re.search(r"and (\d+) more", key)[1])
    assert shown[0] == "ARGENTITES" and len(shown) + more == 783
