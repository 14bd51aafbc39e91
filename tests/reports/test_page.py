import json
import os
import re
import shutil
import sys
from html import unescape

import pytest

from solvers.kinds import xmas
from solvers.pipeline import Plan, assemble, jobs
from solvers.pipeline.batch import Finished
from solvers.reports import figures, page
from solvers.reports.run_table import RunTable
from solvers.solving import PendingSearch
from solvers.solving.request import make_request
from tests.running import ROOT, run

SEARCH = "S N O W\nE L F X\nT O Y S\n\nWords: NOPE, SNOW, ELF\n"
XMAS = "XMAS\nSAMX\n"


def solve(folder, files, **settings):
    """The arguments of `render_page`, after a real run on these files."""
    (inputs := folder / "in").mkdir(exist_ok=True)
    for name, text in files.items():
        (inputs / name).write_text(text, encoding="utf-8")
    plan = Plan(
        [str(inputs)],
        make_request(settings)._replace(keeps_pictures=True),
        str(folder / "out"),
        [],
        1,
        False,
        None,
    )
    found, batch = assemble(plan, longest_hold=0)
    run_table, finished = RunTable(), []
    for number, source in enumerate(found.sources()):
        [stage], _ = jobs.work_through([source], batch.context)  # quicker than starting a pool
        if isinstance(stage, PendingSearch):  # as a collection is, on a slow machine
            stage = jobs.publish(source, stage.solved_here(batch.context.request.dictionary), batch.context)
        record, text, _ = stage
        run_table.add(record, number)
        if record["answer"] is not None:
            finished.append(Finished(number, source, record, text, "", None))
    return run_table, finished, batch.context


def body(*solved):
    return page.render_page(*solved).decode().partition("<body>")[2]


def words_in(html):
    return re.findall(r"<bdi>([^<]*)</bdi> <small>", html)


def test_problems_come_first_with_their_causes(tmp_path):
    html = body(*solve(tmp_path, {"a.txt": XMAS, "b.txt": "", "c.txt": "expect: part1=9\n" + XMAS}))
    table = html.partition("</table>")[0]
    assert re.findall(r"\b\w\.txt", table) == ["b.txt", "c.txt", "a.txt"]
    assert re.findall(r"<td><span[^>]*>(.*?)<", table) == ["✕ invalid", "✕ missed", "✓ solved"]
    assert "expected part1=9, got 2" in table


def test_every_input_is_listed_and_the_undrawn_are_counted(tmp_path):
    run_table, finished, context = solve(tmp_path, {"a.txt": XMAS})
    names = [f"copy{number}.txt" for number in range(1100)]
    for number, name in enumerate(names, 1):
        run_table.add(finished[0].record | {"input": name}, number)
    html = body(run_table, finished, context)
    assert re.findall(r"<tr><td>(copy\d+\.txt)<td><span", html) == names
    assert "1,100 more grids" in html


def test_a_run_of_no_files_has_a_page(tmp_path):
    assert "No puzzle files" in body(*solve(tmp_path, {}))


def test_files_that_are_up_to_date_are_drawn_with_their_stored_times(tmp_path):
    [first] = solve(tmp_path, {"a.txt": SEARCH})[0].rows.values()
    html = body(*solve(tmp_path, {}))
    assert words_in(html) == ["NOPE", "SNOW", "ELF"]
    assert f"<td>{first.time} (stored)" in html and "a.txt (stored)<td>" in html


def test_the_chart_stacks_the_steps_of_each_kind(tmp_path):
    run_table, finished, context = solve(tmp_path, {"a.txt": XMAS, "b.txt": XMAS})
    for each in finished:
        run_table.add(each.record | {"seconds": {"read": 1, "parse": 3, "solve": 6}}, each.number)
    bar = body(run_table, finished, context).partition("xmas (2)")[2].partition("</table>")[0]
    assert re.findall(r'x="(\d+)\.00%" width="(\d+)', bar) == [("0", "10"), ("10", "30"), ("40", "60")]
    assert "<td>2.00 s<td>6.00 s<td>12.00 s" in bar


def test_warnings_are_shown(tmp_path):
    assert "Warning: line 1: qu is ignored" in body(*solve(tmp_path, {"a.txt": "qu: no\n" + XMAS}))


@pytest.mark.parametrize(
    ("spoil", "why"),
    [(os.remove, "can no longer be read"), (lambda path: path.write_text(XMAS), "has changed since")],
)
def test_an_answer_is_never_drawn_on_another_grid(tmp_path, spoil, why):
    solved = solve(tmp_path, {"a.txt": SEARCH})
    spoil(tmp_path / "in/a.txt")
    html = body(*solved)
    assert why in html and "a.txt.answer.txt" in html and "<text" not in html


def test_a_stream_is_drawn_from_what_was_kept_of_it(tmp_path):
    run_table, [finished], context = solve(tmp_path, {"a.txt": SEARCH})
    kept = finished._replace(job=jobs.read(finished.source, context))
    os.remove(finished.source.path)
    assert "SNOW" in words_in(body(run_table, [kept], context))


def test_a_crash_costs_only_its_own_picture(tmp_path, monkeypatch):
    monkeypatch.setattr(xmas.XMAS, "draw", lambda *_: 1 / 0)
    html = body(*solve(tmp_path, {"a.txt": XMAS, "b.txt": SEARCH}))
    assert "ZeroDivisionError" in html and "SNOW" in words_in(html)


def test_a_day_4_grid_is_drawn_in_full(tmp_path):
    html = body(*solve(tmp_path, {"a.txt": ("XMAS" * 35 + "\n") * 140}))
    assert re.findall(r">([A-Z]+)</text>", html) == ["XMAS" * 35] * 140
    assert words_in(html) == ["XMAS", "MAS"]


def test_a_huge_grid_is_not_even_read_again(tmp_path, monkeypatch):
    solved = solve(tmp_path, {"a.txt": ("XMAS" * 51 + "\n") * 200})
    monkeypatch.delattr(jobs, "read")
    assert "more than 40,000 cells" in body(*solved)


def test_small_grids_get_the_room_first(tmp_path, monkeypatch):
    monkeypatch.setattr(page, "_PAGE_ROOM", figures.Room(cells=19))
    html = body(*solve(tmp_path, {"a.txt": SEARCH.replace("NOPE, ", ""), "b.txt": XMAS}))
    assert words_in(html) == ["MAS", "XMAS"]
    assert "a.txt</bdi></b>: the page is full" in html


@pytest.mark.parametrize(
    ("module", "limit", "room"),
    [
        (figures, "_GRID_MARKS", 2),
        (page, "_PAGE_ROOM", figures.Room(marks=2)),
        (page, "_PAGE_ROOM", figures.Room(points=6)),
    ],
)
def test_words_that_do_not_fit_are_counted(tmp_path, monkeypatch, module, limit, room):
    monkeypatch.setattr(module, limit, room)
    html = body(*solve(tmp_path, {"a.txt": SEARCH}))
    assert words_in(html) == ["NOPE", "SNOW"]
    assert re.search(r"small: 1 word\. The full answer is in <code>[^<]*a\.txt\.answer\.txt", html)


def test_surrogates_and_controls_are_written_as_escapes(tmp_path):
    run_table, [finished], context = solve(tmp_path, {"a.txt": XMAS})
    odd = "<b>\udcff\x1b\u202e"
    record = finished.record | {"input": odd, "title": odd, "warnings": [odd]}
    run_table.add(record, 0)
    html = body(run_table, [finished._replace(record=record)], context)
    assert not set(html) & {"\x1b", "\u202e"}
    assert html.count(r"&lt;b&gt;\udcff\x1b\u202e") == unescape(html).count(r"\udcff") >= 4


def test_a_search_has_its_ranking_and_says_whether_it_converged(tmp_path):
    (tmp_path / "d.txt").write_text("dice: any\nsize: 2x2\ntop: 5")
    (tmp_path / "boards.txt").write_text(
        "top: 200\n"
        + "".join(f"pers{a}{b}tgsineters\n" for a in "abcdefghijklmno" for b in "abcdefghijklmno")
    )
    run("d.txt", "boards.txt", "--html", cwd=tmp_path)
    html = (tmp_path / "outputs/report.html").read_text()
    rankings = [re.findall(r"<li><bdi>[\w/]+ \(\d+\)<", each) for each in re.findall(r"<ol.*?</ol>", html)]
    assert list(map(len, rankings)) == [5, 200] and "Converged after" in html


def test_a_difference_is_the_other_solvers(tmp_path):
    (solver := tmp_path / "mine.py").write_text("print(2 * open(0).read().count('A'))")
    html = body(*solve(tmp_path, {"a.txt": XMAS}, against=f"{sys.executable} {solver}"))
    assert "your solver differs. For part 1 it says 4, not 2." in html and "It also differs on this" in html
    assert "expected part1" not in html


def test_a_collection_lists_its_puzzles_and_leads_to_those_with_problems(tmp_path):
    book = [
        {"title": f"Week {n}", "grid": ["FIGX", f"PEA{chr(65 + n)}"], "words": ["FIG"]} for n in range(1, 21)
    ]
    book[6]["words"], book[8]["grid"] = ["FIG", "KIWI"], ["ABCD", "EF", "GHIJ"]
    html = body(*solve(tmp_path, {"book.json": json.dumps(book)}))
    shown, folded = html.partition('id="book-1"')[2].partition("</section>")[0].split("<details>")
    assert (
        re.findall(r"\d+\. Week \d+", shown) == ["7. Week 7", "9. Week 9"] and folded.count("<tr><td>") == 20
    )
    assert '<a href="#grid-1-7">' in shown and "not found: KIWI" in shown and "row 2" in shown


def test_a_large_batch_draws_the_files_with_problems_first(tmp_path):
    (inputs := tmp_path / "inputs").mkdir()
    for number in range(105):
        (inputs / f"{number:03}.txt").write_text(
            {103: "expect: part1=9\n" + XMAS, 104: SEARCH}.get(number, XMAS)
        )
    run("--html", cwd=tmp_path)
    drawn = re.findall(r"<h2><bdi>inputs/(\d+)", (tmp_path / "outputs/report.html").read_text())
    assert list(map(int, drawn)) == [*range(98), 103, 104]


def test_a_lone_answer_comes_first(tmp_path):
    assert re.findall(r'class="card[^>]*id="(\w+)', body(*solve(tmp_path, {"a.txt": XMAS}))) == [
        "grid",
        "inputs",
        "time",
    ]


def test_a_picture_is_read_once_for_the_page_and_kept_only_for_that(tmp_path):
    (tmp_path / "inputs").mkdir()
    shutil.copy(ROOT / "docs/photo.jpg", tmp_path / "inputs")
    assert run("--json", cwd=tmp_path).records[0]["picture"] is None
    assert not run("--json", "--html", cwd=tmp_path).records[0]["cached"]
    done = run("--json", "--html", cwd=tmp_path, prelude="import sys; sys.modules['cv2'] = None")
    assert done.records[0]["cached"] and "data:image/jpeg" in (tmp_path / "outputs/report.html").read_text()
