import pytest

from tests.reading.helpers import FRUIT, read

TABLE = "<table>" + "".join(f"<tr><td>{'<td>'.join(row)}" for row in FRUIT.split()) + "</table>"
WORDS = "<ul><li>PLUM<li><b>P</b>E&#65;R<li>MANGO</ul>"


@pytest.mark.parametrize(
    "page",
    [
        f"<!-- saved -->\n<html><body>{TABLE}{WORDS}",
        f"<!DOCTYPE html><head><title>A hunt</title><body>{TABLE}{WORDS}",
        f"<html>{TABLE.replace('<td>', '<td><p>')}{WORDS}",
        f"<table><tr><td>{TABLE}<td>{WORDS}</table>",
        f"<html><script>words = ['KIWI']</script><pre>{FRUIT}</pre><p hidden>LIME</p>{WORDS}",
        f"<div>{FRUIT.replace(chr(10), '<br>')}</div>{WORDS}",
        f"<html><textarea>{FRUIT}</textarea><input value=PLUM><input value=PEAR><input value=MANGO>",
        f"{'<div>' * 3000}{TABLE}{WORDS}",
    ],
    ids=range(8),
)
def test_a_page_is_read_as_a_browser_shows_it(page):
    puzzle = read(page)
    assert (puzzle.grid.text, puzzle.words) == (FRUIT, ["PLUM", "PEAR", "MANGO"])
