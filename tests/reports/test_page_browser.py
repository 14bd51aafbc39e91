import json
import os
import re
import shutil
from datetime import date

import pypdfium2
import pytest

from solvers.reports.figures import Room
from solvers.reports.page import render_page
from tests.reports.test_page import SEARCH, solve
from tests.running import ROOT, SAMPLES

BOARD = "T E S N\nQu I A R\nL D E P\nO M Y H\n"
# The letters whose centres, as laid out, lie under the light.
LIT_LETTERS = """grid => {
    const light = grid.querySelector(".lit-cells"), toCells = light.getScreenCTM().inverse();
    const texts = [...grid.querySelectorAll(".letters text")];
    return texts.flatMap(text => [...text.textContent].filter((_, i) => {
        const box = text.getExtentOfChar(i);
        const centre = new DOMPoint(box.x + box.width / 2, box.y + box.height / 2);
        return light.isPointInStroke(centre.matrixTransform(text.getScreenCTM()).matrixTransform(toCells));
    })).join("");
}"""


@pytest.fixture
def show(browser, tmp_path):
    """Opens the page of a run, which must ask for nothing else and log no error."""
    report, tabs, requests, errors = tmp_path / "report.html", [], [], []

    def open_page(files, change=lambda *run: run, **options):
        report.write_bytes(render_page(*change(*solve(tmp_path, files))))
        tabs.append(tab := browser.new_page(offline=True, **options))
        tab.on("request", lambda request: requests.append(request.url))
        tab.on("console", lambda message: errors.append(message.text))
        tab.on("pageerror", lambda error: errors.append(error))
        tab.goto(report.as_uri())
        return tab

    yield open_page
    for tab in tabs:
        tab.close()
    assert (requests, errors) == ([report.as_uri()], [])


def word(tab, label):
    return tab.locator(f"button:has(bdi:text-is('{label}'))")


def lit(tab):
    tab.locator(".frame").scroll_into_view_if_needed()
    return tab.locator(".grid").evaluate(LIT_LETTERS)


def test_pointing_focusing_and_clicking_light_a_word(show):
    tab = show({"a.txt": SEARCH})
    assert lit(tab) == ""
    word(tab, "ELF").hover()
    assert lit(tab) == "ELF"
    tab.hover("h1")
    assert lit(tab) == ""
    word(tab, "SNOW").focus()
    assert lit(tab) == "SNOW"
    word(tab, "ELF").click()
    tab.click("h1")
    assert lit(tab) == "ELF"


def test_a_tap_on_a_phone_brings_a_far_word_into_view(show):
    puzzle = ("A" * 60 + "\n") * 59 + "A" * 57 + "ELF\n\nWords: ELF, NOPE\n"
    tab = show({"a.txt": puzzle}, viewport={"width": 360, "height": 700}, has_touch=True)
    word(tab, "ELF").tap()
    assert lit(tab) == "ELF"
    frame, light = (tab.locator(part).bounding_box() for part in (".frame", ".lit-line"))
    assert 0 < light["x"] - frame["x"] < frame["width"] and 0 < light["y"] - frame["y"] < frame["height"]
    assert tab.evaluate("document.documentElement.scrollWidth") == 360


def test_a_board_prints_one_path_and_all_its_words_without_a_script(show):
    tab = show({"boggle.txt": BOARD}, java_script_enabled=False)
    tab.emulate_media(media="print")
    assert sorted(lit(tab).upper()) == sorted(tab.inner_text("[aria-pressed=true] bdi"))
    assert tab.locator(".words").evaluate("list => list.scrollHeight <= list.clientHeight")


def test_hostile_text_stays_text(show):
    markup = "\"'><img src=x onerror=alert(1)>{{7}}"
    puzzle = {"title": "</title>" + markup, "grid": ["<I>", "A&B"], "words": ["<I>", markup]}
    tab = show({markup + ".json": json.dumps(puzzle), markup + ".txt": ""})
    assert tab.locator("img, i").count() == 0
    assert tab.text_content("#inputs a").endswith(markup + ".json")
    assert tab.text_content(".title") == puzzle["title"]
    assert tab.locator(".words bdi").all_text_contents() == puzzle["words"][::-1]
    assert tab.locator(".letters text").all_text_contents() == puzzle["grid"]


def centre(tab, selector):
    box = tab.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2


@pytest.mark.parametrize(("row", "found"), [("ש ל ו ם א", "שלום"), ("س ل ا م ب", "سلام")])
def test_a_script_that_runs_leftwards_is_drawn_as_an_editor_shows_it(show, row, found):
    tab = show({"a.txt": f"Grid:\n{row}\n{row[::-1]}\n\nWords: {found[:3]}, {found}\n"})
    first, last = (centre(tab, f".letters text:text-is('{letter}')") for letter in (row[0], row[-1]))
    assert first > last
    assert centre(tab, ".numbers text:text-is('1')") == pytest.approx(first, abs=2)
    word(tab, found[:3]).hover()
    assert lit(tab) == found[2::-1] + found[:3]


def test_paper_has_a_sheet_for_each_puzzle_and_then_the_tables(show):
    tab = show({"a.txt": SEARCH, "b.txt": SEARCH, "boggle.txt": BOARD})
    sheets = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(tab.pdf(format="A4"))]
    assert ["Places are" in sheet for sheet in sheets] == [True, True, False, False]
    assert re.search(r"SNOW\s+E\s+\(1,1\) to \(1,4\)", sheets[0]) and "not found" in sheets[0]
    assert "points" in sheets[2] and "Where the time went" in sheets[3]
    assert tab.locator(".numbers").first.locator("text").all_text_contents() == list("1234123")


def test_printing_after_a_click_fades_no_word(show):
    tab = show({"a.txt": SEARCH})
    word(tab, "ELF").click()
    opacity = "marks => getComputedStyle(marks).opacity"
    assert tab.locator(".marks").evaluate(opacity) != "1"
    tab.emulate_media(media="print")
    assert tab.locator(".marks").evaluate(opacity) == "1" and tab.locator(".light").is_hidden()


def test_a_word_inside_a_longer_one_is_drawn_over_it_and_narrower(show):
    tab = show({"a.txt": "S N O W Y\nX X X X X\n\nWords: NOW, SNOWY\n"})
    drawn = tab.locator(".marks .edge").evaluate_all(
        "edges => edges.map(edge => [edge.getTotalLength(), parseFloat(getComputedStyle(edge).strokeWidth)])"
    )
    (outer_length, outer_width), (inner_length, inner_width) = drawn
    assert (outer_length, inner_length) == (4, 2) and inner_width < 0.8 * outer_width


def test_words_not_found_come_first_and_claims_and_leftovers_are_shown(show):
    search = SEARCH.replace("NOPE, SNOW, ELF", "SNOW, ELF, NOPE")
    tab = show({"a.txt": search, "b.txt": f"kind: boggle\n{BOARD}\nWords: QUITE, ZEBRA\n"})
    assert tab.locator(".words").first.locator("bdi").all_text_contents() == ["NOPE", "SNOW", "ELF"]
    leftover, refused, allowed = tab.locator(".remark").all_text_contents()
    assert leftover == "Leftover letters: XTOYS"
    assert refused.startswith("Claims refused: ZEBRA (") and allowed == "Claims, worth 2 points: QUITE (2)"


def test_a_boards_words_are_a_few_keys_away(show):
    tab = show({"boggle.txt": BOARD})
    labels = tab.locator(".words bdi").all_text_contents()
    tab.focus(".filter")
    for key in "Tab", "End":
        tab.keyboard.press(key)
    assert tab.text_content(":focus bdi") == labels[-1]
    assert tab.locator(".words [tabindex='0']").count() == 1
    tab.fill(".filter", "quit")
    assert tab.locator(".words button:visible bdi").all_text_contents() == [w for w in labels if "QUIT" in w]
    assert sorted(lit(tab).upper()) == sorted("QUIT")


def test_a_resting_pointer_leaves_the_light_with_the_keyboard(show):
    tab = show({"boggle.txt": BOARD})
    tab.locator(".words button").nth(3).hover()
    tab.focus(".filter")
    for key in "Tab", "End":  # which scrolls other words under the pointer
        tab.keyboard.press(key)
    tab.wait_for_timeout(300)
    assert sorted(lit(tab).upper()) == sorted(tab.text_content(":focus bdi"))
    tab.hover("h1")
    assert sorted(lit(tab).upper()) == sorted(tab.text_content(":focus bdi"))


def test_high_contrast_leaves_the_drawing_as_it_is(show):
    tab = show({"a.txt": SEARCH})
    colours = """frame => [frame, ...frame.querySelectorAll("path, text")].map(getComputedStyle)
        .map(style => [style.backgroundColor, style.stroke, style.fill])"""
    usual = tab.locator(".frame").evaluate(colours)
    tab.emulate_media(forced_colors="active", color_scheme="dark")
    assert tab.locator(".frame").evaluate(colours) == usual


def test_the_table_shows_the_warnings_of_files_that_are_not_drawn(show):
    files = {f"{number:02}.txt": SEARCH for number in range(40)} | {"z.txt": "qu: no\n" + SEARCH}
    tab = show(files, change=lambda run_table, finished, context: (run_table, finished[:1], context))
    assert tab.locator("#inputs .warning").is_visible() and "qu is ignored" in tab.inner_text(
        "#inputs .warning"
    )


def test_grids_come_in_the_order_of_the_files_and_share_the_words_evenly(show, monkeypatch):
    monkeypatch.setattr("solvers.reports.page._PAGE_ROOM", Room(marks=63))
    files = {"a-boggle.txt": BOARD, "b.txt": SEARCH, "c-boggle.txt": BOARD}
    tab = show(files, change=lambda run_table, finished, context: (run_table, finished[::-1], context))
    assert [os.path.basename(name) for name in tab.locator(".puzzle h2").all_text_contents()] == list(files)
    assert [words.locator("bdi").count() for words in tab.locator(".words").all()] == [30, 3, 30]


def test_the_page_has_its_date(show):
    before = date.today()
    assert date.fromisoformat(show({"a.txt": SEARCH}).inner_text("header time")[:10]) in (
        before,
        date.today(),
    )


def test_the_filters_word_stays_lit_when_the_mouse_moves_and_no_match_is_said(show):
    tab = show({"boggle.txt": BOARD})
    tab.fill(".filter", "quit")
    tab.locator(".words").hover(position={"x": 1, "y": 1})
    tab.hover("h1")
    assert sorted(lit(tab).upper()) == sorted("QUIT") and tab.is_hidden(".no-match")
    tab.fill(".filter", "zzz")
    assert tab.is_visible(".no-match") and lit(tab) == ""


def test_the_first_tap_on_the_longest_word_keeps_its_path(show):
    tab = show({"boggle.txt": BOARD}, has_touch=True)
    longest, path = word(tab, tab.inner_text("[aria-pressed=true] bdi")), lit(tab)
    longest.tap()
    assert lit(tab) == path != ""
    longest.tap()
    assert lit(tab) == ""


def test_switching_the_parts_of_day_4_keeps_the_scroll_position(show):
    tab = show({"a.txt": (SAMPLES / "day04.txt").read_text()})
    tab.locator(".frame").evaluate("frame => frame.scrollTo(900, 1200)")
    for part in "part 1: 599 lines", "part 2: 80 crosses":
        tab.locator("button", has_text=part).click()
        assert tab.locator(".frame").evaluate("frame => [frame.scrollLeft, frame.scrollTop]") == [900, 1200]


def test_a_picture_has_numbers_and_can_be_enlarged(show, tmp_path):
    (tmp_path / "in").mkdir()
    shutil.copy(ROOT / "docs/photo.jpg", tmp_path / "in")
    tab = show({})
    assert tab.locator(".numbers text").all_text_contents() == [str(n) for n in range(1, 11)] * 2
    assert "photo.jpg.puzzle.txt" in tab.inner_text(".puzzle")
    before = tab.locator(".grid").bounding_box()["width"]
    tab.check("[name=enlarge]")
    assert tab.locator(".grid").bounding_box()["width"] > 2 * before and tab.is_hidden(".as-read")
