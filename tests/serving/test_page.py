"""The page of --serve, in a real browser."""

import json
import re

import pytest
from playwright.sync_api import expect

import solvers
from tests.formats.picture.drawing import saved, screen
from tests.running import PATIENCE, ROOT
from tests.serving.helpers import ENDLESS, serving

expect.set_options(timeout=PATIENCE * 1000)
SEARCH = "title: Winter\n\nS N O W\nE L F X\nT O Y S\n\nWords: SNOW, ELK, TOYS\n"


@pytest.fixture
def visit(browser, server):
    """Opens the page, which must ask no other server for anything, and log no error."""
    tabs, errors, requests = [], [], []

    def open_page(address=server.address, **options):
        tabs.append(tab := browser.new_page(**options))
        tab.on("request", lambda request: requests.append(request.url))
        tab.on("console", lambda message: "status of 400" in message.text or errors.append(message.text))
        tab.on("pageerror", lambda error: errors.append(error))
        tab.goto(address)
        return tab

    yield open_page
    for tab in tabs:
        tab.close()
    assert errors == [] and all(url.startswith(("http://127.0.0.1:", "blob:")) for url in requests)


def typed(tab, text):
    tab.fill("#text", text)
    tab.press("#text", "Control+Enter")
    return tab


def answers(tab, headline):
    expect(tab.locator("#answer .answer")).to_contain_text(headline)


def cell(tab, row, column):
    return tab.get_by_label(f"Row {row}, column {column}", exact=True)


def test_a_photograph_is_corrected_over_its_picture_without_being_sent_again(visit):
    tab = visit()
    tab.set_input_files("#files", ROOT / "docs/photo.jpg")
    answers(tab, "9 of 9 words found")
    picture = tab.get_attribute("#answer image", "href")
    assert len(picture) > 10_000 and tab.locator("#answer .doubt").count() == 1
    tab.check("[name=as-read]")
    with tab.expect_request("**/correct?*") as sent:
        tab.get_by_label("Row 7, column 8 is P").click()
    expect(tab.locator("#answer .doubt")).to_have_count(0)
    assert len(sent.value.post_data) < 5_000 and tab.get_attribute("#answer image", "href") == picture
    assert tab.is_checked("[name=as-read]") and cell(tab, 7, 8).input_value() == "P"

    box = tab.locator("#answer .as-read text").first.bounding_box()
    tab.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    tab.keyboard.type("x")
    answers(tab, "8 of 9 words found")
    with tab.expect_download() as download:
        tab.click("#download")
    kept = solvers.solve(download.value.path())
    assert download.value.suggested_filename == "photo.jpg.puzzle.txt"
    assert (kept.record["title"], kept.record["problems"][0]["text"]) == ("Nature Trail", "not found: SPRUCE")


def test_all_of_it_works_by_keyboard(visit):
    tab = typed(visit(), SEARCH)
    answers(tab, "2 of 3")
    while tab.evaluate("document.activeElement.closest('#cells') === null"):
        tab.keyboard.press("Tab")
    for key in "ArrowLeft", "ArrowUp", "ArrowDown", "ArrowRight", "ArrowRight", "k":
        tab.keyboard.press(key)
    answers(tab, "3 of 3")
    assert (tab.get_attribute(".chosen", "cx"), tab.get_attribute(".chosen", "cy")) == ("2", "1")
    for key in "Tab", "Control+End", "Enter":
        tab.keyboard.press(key)
    tab.keyboard.type("set")
    answers(tab, "4 of 4")
    assert tab.inner_text("#said") == "4 of 4 words found"


def test_the_kind_and_its_settings_can_be_chosen(visit):
    tab = typed(visit(), "pers/latg/sine/ters")
    answers(tab, "2540 points")
    tab.select_option("[data-kind=boggle] [name=rules]", "squaredle")
    answers(tab, f"{solvers.solve('pers/latg/sine/ters', rules='squaredle').answer['score']} points")
    tab.select_option("#kind", "wordsearch")
    tab.fill("#words", "plastering")
    answers(tab, "0 of 1")
    tab.select_option("[name=diagonals]", "yes")
    answers(tab, "1 of 1")
    tab.fill("[data-kind=wordsearch] [name=directions]", "up")
    tab.keyboard.press("Enter")
    expect(tab.locator("#answer .problem")).to_contain_text("directions cannot be 'up'")
    assert tab.is_visible("#editor")


def test_each_example_is_one_click_away(visit):
    tab = visit()
    for example, headline in zip(
        tab.locator(".example").all(), ["8 of 8", "2540", "00 points", "part 1", "/"], strict=True
    ):
        example.click()
        answers(tab, headline)
        assert tab.locator("#answer :is(.problem, .warning)").count() == 0


def test_a_refusal_stands_beside_its_line(visit):
    tab = typed(visit(), "XMAS\nXMAS\nXMA\nXMAS\n")
    expect(tab.locator(".lines li:has(.problem)")).to_contain_text("XMAline 3: row 3 of the grid has 3 cells")
    tab.get_by_text("Mend this line").click()
    tab.keyboard.type("SAMX")
    tab.keyboard.press("Control+Enter")
    answers(tab, "part 1: 4")


@pytest.mark.parametrize("event", ["paste", "drop"])
def test_files_and_text_may_be_pasted_or_dropped(visit, event):
    send = """([type, files, text]) => {
        const data = new DataTransfer();
        for (const [name, content] of files) data.items.add(new File([content], name));
        if (text) data.setData("text/plain", text);
        const options = {bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data};
        document.body.dispatchEvent(new (type === "paste" ? ClipboardEvent : DragEvent)(type, options));
    }"""
    tab = visit()
    tab.evaluate(send, [event, [], "XMAS\nSAMX"])
    answers(tab, "part 1: 2")
    tab.evaluate(send, [event, [["a.txt", SEARCH], ["b.txt", ""], ["c.txt", "XMAS"]], ""])
    expect(tab.locator("#puzzles option")).to_have_text(["⚠ a.txt, Winter", "⚠ b.txt", "c.txt"])
    tab.select_option("#puzzles", "c.txt")
    answers(tab, "part 1: 1")


def test_a_long_search_shows_its_progress_and_can_be_stopped(visit):
    tab = typed(visit(), ENDLESS.decode())
    expect(tab.locator("#progress")).to_contain_text("points")
    tab.click("#stop")
    answers(tab, "points")
    assert "interrupted" in tab.inner_text("#answer .warning") and tab.is_hidden("#busy")


def test_the_key_is_printed_alone(visit):
    tab = typed(visit(), SEARCH)
    answers(tab, "2 of 3")
    tab.click("#print")
    key = tab.frame_locator("#key")
    expect(key.locator("h2")).to_have_text("Winter")
    assert key.locator(".numbers").evaluate("numbers => getComputedStyle(numbers).display") == "none"


def test_hostile_text_stays_text(visit):
    markup = "\"'><img src=x onerror=alert(1)>{{7}}"
    puzzle = json.dumps({"title": markup, "grid": ["<I>", "A&B"], "words": ["<I>", markup]})
    files = [(markup + ".json", puzzle), (markup, f"XMAS\nXMAS\nXMA\nXMAS\n{markup}")]
    tab = visit()
    tab.set_input_files(
        "#files", [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in files]
    )
    expect(tab.locator("#puzzles option")).to_have_count(2)
    assert tab.text_content(".title") == markup and tab.locator("img, i").count() == 0
    tab.select_option("#puzzles", index=1)
    expect(tab.locator(".lines li").last).to_have_text(markup)
    assert tab.locator("img, i").count() == 0


def test_a_phone_with_the_token_has_a_camera_and_no_sideways_scrolling(visit, tmp_path):
    with serving("--host", "127.0.0.1", cwd=tmp_path) as server:
        tab = visit(server.address, viewport={"width": 360, "height": 700}, has_touch=True, is_mobile=True)
        with tab.expect_file_chooser() as chooser:
            tab.tap("#snap")
        chooser.value.set_files(ROOT / "docs/photo.jpg")
        answers(tab, "9 of 9")
        assert tab.evaluate("document.documentElement.scrollWidth") == 360


def test_a_pictured_hole_can_be_filled_and_the_picture_is_dropped_for_another_shape(visit):
    tab, picture = visit(), saved(screen(["PERS", "LA G", "SINE", "TERS"]))
    tab.set_input_files("#files", {"name": "a.png", "mimeType": "image/png", "buffer": picture})
    cell(tab, 2, 3).press("t")
    answers(tab, "2540 points")
    assert tab.locator("#answer image").count() == 1
    tab.select_option("#kind", "boards")
    answers(tab, "4 boards")
    assert tab.locator("#answer image").count() == 0


@pytest.mark.parametrize(
    ("puzzle", "keys", "tile"),
    [(SEARCH, "abc", "C"), ("pers/latg/sine/ters", "th", "th"), ("pers/latg/sine/ters", "abc", "c")],
)
def test_a_cell_takes_only_a_tile(visit, puzzle, keys, tile):
    tab = typed(visit(), puzzle)
    cell(tab, 2, 2).click()
    tab.keyboard.type(keys)
    assert cell(tab, 2, 2).input_value() == tile


def test_a_change_costs_no_other_puzzle_its_answer(visit):
    files = {
        "d.txt": b"dice: classic\ntime: 2",
        "s.txt": SEARCH.encode(),
        "p.jpg": (ROOT / "docs/photo.jpg").read_bytes(),
    }
    tab = visit()
    tab.set_input_files(
        "#files", [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )
    tab.select_option("[name=dice]", "big")
    tab.select_option("#puzzles", index=1)
    cell(tab, 2, 3).press("k")
    tab.click("#retype")
    expect(tab.locator("#text")).to_have_value(re.compile("E L K X"))
    expect(tab.locator("#puzzles option")).to_have_count(3)
    tab.select_option("#puzzles", index=0)
    expect(tab.locator("#answer .grid")).to_have_attribute("aria-label", "A grid of 5 rows and 5 columns")


def test_a_file_of_no_known_kind_can_be_given_one(visit):
    tab = typed(visit(), "..#.a\nb....\n...A.\n.b...\n")
    expect(tab.locator("#answer .problem")).to_contain_text("give its kind")
    tab.select_option("#kind", "xmas")
    answers(tab, "part 1: 0")
    assert cell(tab, 1, 5).input_value() == "a"
