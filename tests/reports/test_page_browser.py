import json
import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from solvers.reports.page import render_page
from tests.reports.test_page import SEARCH, solve

QUIET = (
    "--disable-gpu --disable-quic --no-first-run"
    " --disable-background-networking --disable-component-update --disable-sync"
)
BOARD = "T E S N\nQu I A R\nL D E P\nO M Y H\n"
# The letters whose centres, as laid out, lie under the light.
LIT_LETTERS = """grid => {
    const light = grid.querySelector(".lit-cells"), toCells = light.getScreenCTM().inverse();
    return [...grid.querySelectorAll("text")].flatMap(text => [...text.textContent].filter((_, i) => {
        const box = text.getExtentOfChar(i);
        const centre = new DOMPoint(box.x + box.width / 2, box.y + box.height / 2);
        return light.isPointInStroke(centre.matrixTransform(text.getScreenCTM()).matrixTransform(toCells));
    })).join("");
}"""


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET.split())


@pytest.fixture
def show(browser, tmp_path):
    """Opens the page of a run, which must ask for nothing else and log no error."""
    report, tabs, requests, errors = tmp_path / "report.html", [], [], []

    def open_page(files, **options):
        report.write_bytes(render_page(*solve(tmp_path, files)))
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
    assert tab.locator(".words bdi").all_text_contents() == puzzle["words"]
    assert tab.locator("text").all_text_contents() == puzzle["grid"]
