"""From the bytes of a picture to its answer."""

import re
import shutil
from base64 import b64decode
from io import BytesIO
from pathlib import Path
from subprocess import check_output

import pytest
from PIL import ExifTags, Image, ImageDraw

import solvers
from solvers.formats.picture import ocr
from tests.formats.picture.drawing import (
    MARGIN,
    STEP,
    WORDS,
    dice,
    font,
    letters,
    middle,
    photograph,
    saved,
    screen,
    worksheet,
)
from tests.running import ROOT, run

ROWS = letters()


def found(result):
    return sorted(entry["word"] for entry in result.answer["words"] if entry["lines"])


@pytest.mark.parametrize("beside", [False, True])
def test_a_photographed_worksheet(beside):
    result = solvers.solve(saved(photograph(worksheet(ROWS, WORDS, "Nature Trail", beside=beside)), "JPEG"))
    assert (result.record["title"], found(result), result.warnings) == ("Nature Trail", sorted(WORDS), [])


def test_a_word_that_is_struck_out():
    picture = worksheet(ROWS, WORDS)
    y = MARGIN + STEP * len(ROWS) + 54
    ImageDraw.Draw(picture).line((MARGIN - 3, y, MARGIN + 92, y), "black", 2)
    assert found(solvers.solve(saved(picture))) == sorted(WORDS)


def test_dice_are_a_boggle_board():
    result = solvers.solve(saved(dice(["PERS", "LATG", "SIDE", "TERS"])))
    assert (result.kind, result.answer) == (
        "boggle",
        solvers.solve("PERS/LATG/SIDE/TERS", kind="boggle").answer,
    )


def test_words_on_buttons_and_askew():
    picture = worksheet(ROWS, WORDS[:3], ink="white", ground="navy")
    for at, word in enumerate(WORDS[3:]):
        button = Image.new("RGB", (150, 44), "navy")
        ImageDraw.Draw(button).rounded_rectangle((0, 0, 149, 43), 14, "gold")
        ImageDraw.Draw(button).text((75, 22), word, "black", font(22), "mm")
        picture.paste(
            button.rotate(15 * at - 15, Image.Resampling.BICUBIC, True, fillcolor="navy"),
            (90 + 165 * at, 640),
        )
    assert found(solvers.solve(saved(picture))) == sorted(WORDS)


def test_the_text_around_a_board_is_no_word_list():
    picture = worksheet(["PERS", "LATG", "SIDE", "TERS"], ["Pause", "Rotate"])
    assert solvers.solve(saved(picture)).kind == "boggle"


def test_a_word_settles_a_letter_that_glare_hides():
    picture, (x, y) = worksheet(ROWS, WORDS), middle(1, 4)
    ImageDraw.Draw(picture).ellipse((x - 15, y - 15, x + 15, y + 15), "white")
    result = solvers.solve(saved(picture))
    assert found(result) == sorted(WORDS)
    assert result.warnings[0].startswith("the word list settled unclear cells: (2,5) is O")


def test_a_sparse_grid_is_one_puzzle():
    rows = letters(12, [], "XMAS    ")
    assert solvers.solve(saved(worksheet(rows))).record["size"] == [12, 12]


def test_without_tesseract_the_grid_is_still_read(monkeypatch):
    monkeypatch.setattr("solvers.formats.TESSERACT", "no-such-program")
    result = solvers.solve(saved(worksheet(ROWS, WORDS)), words=["FALCON"])
    assert found(result) == ["FALCON"]
    assert re.search("apt install tesseract-ocr.*--word-file", result.warnings[0])


def with_tesseract_as(script, folder, monkeypatch):
    (folder / "tesseract").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "tesseract").chmod(0o755)
    monkeypatch.setattr("solvers.formats.TESSERACT", str(folder / "tesseract"))
    return solvers.solve(saved(worksheet(ROWS, WORDS)))


def test_tesseract_needs_no_config_file(tmp_path, monkeypatch):
    folder = re.search('"(.*)"', check_output(["tesseract", "--list-langs"], text=True))[1]
    (tmp_path / "eng.traineddata").symlink_to(Path(folder, "eng.traineddata"))
    result = with_tesseract_as(f'TESSDATA_PREFIX={tmp_path} exec tesseract "$@"', tmp_path, monkeypatch)
    assert found(result) == sorted(WORDS)


def test_a_tesseract_that_tells_nothing_of_single_letters_is_too_old(tmp_path, monkeypatch):
    result = with_tesseract_as('exec tesseract "$@" -c hocr_char_boxes=0', tmp_path, monkeypatch)
    assert "install version 4.1 or later" in result.warnings[0]


def test_a_huge_time_limit():
    assert found(solvers.solve(saved(worksheet(ROWS, WORDS)), time=1e8)) == sorted(WORDS)


def test_the_first_word_beside_a_grid_is_no_title():
    picture = worksheet(ROWS, WORDS[1:], beside=True)
    ImageDraw.Draw(picture).text((MARGIN + STEP * len(ROWS) + 14, MARGIN - 32), WORDS[0], "black", font(22))
    assert found(solvers.solve(saved(picture))) == sorted(WORDS)


def test_each_page_of_a_tiff_is_a_puzzle():
    data = saved(worksheet(ROWS, WORDS), "TIFF", save_all=True, append_images=[worksheet(letters(8), WORDS)])
    assert [puzzle["size"] for puzzle in solvers.solve(data).answer["puzzles"]] == [[10, 10], [8, 8]]


def test_the_transcript_of_a_board_keeps_its_holes_and_its_tiles_of_two_letters(tmp_path):
    rows = [[" ", "E", "R", "S"], ["L", "At", "T", "G"], ["S", "I", " ", "E"], ["T", "E", "R", "O"]]
    (tmp_path / "dice.png").write_bytes(saved(screen(rows)))  # which is no list of dice, whatever its name
    [record] = run("dice.png", "--json", cwd=tmp_path).records
    [again] = run(record["transcript"], "--json", "--out", "again", cwd=tmp_path).records
    assert record["transcription"]["grid"][1][1] == "At"
    assert (record["kind"], record["answer"]) == ("boggle", again["answer"])


def test_a_word_that_sticks_out_of_the_grid():
    rows = [row + ("S" if at == 1 else " ") for at, row in enumerate(letters(6))]
    assert found(solvers.solve(saved(worksheet(rows, ["FALCONS", "BADGER"])))) == ["BADGER", "FALCONS"]


def test_a_second_grid_is_reported():
    one, both = worksheet(ROWS), Image.new("RGB", (1300, 780), "white")
    both.paste(one)
    both.paste(worksheet(letters(8)), (660, 0))
    assert "more than one grid" in solvers.solve(saved(both), words=WORDS).warnings[0]


def test_the_page_has_the_picture_without_its_metadata_and_rings_the_doubt(tmp_path):
    picture, (x, y), exif = worksheet(ROWS, WORDS), middle(8, 5), Image.Exif()
    ImageDraw.Draw(picture).rectangle((x - 15, y - 15, x + 15, y + 15), "white")
    exif[ExifTags.Base.Artist] = "private"
    (tmp_path / "photo.jpg").write_bytes(saved(picture.resize((1980, 2340)), "JPEG", exif=exif))
    assert "(9,6) is read as" in run("photo.jpg", "--html", cwd=tmp_path).stderr
    html = (tmp_path / "outputs/report.html").read_text(encoding="utf-8")
    [jpeg] = map(b64decode, re.findall(r'href="data:image/jpeg;base64,([^"]*)"', html))
    assert max(Image.open(BytesIO(jpeg)).size) <= 900 and b"private" not in jpeg
    [ring] = re.findall(r'class="doubt" cx="([^"]*)" cy="([^"]*)"', html)
    assert list(map(float, ring)) == pytest.approx([5 + 1.2, 8 + 1.2], abs=0.15)


def test_the_manual_shows_the_real_warnings():
    warnings = solvers.solve(ROOT / "docs/photo.jpg").warnings
    manual = (ROOT / "docs/pictures.md").read_text(encoding="utf-8")
    assert [warning.partition(": (")[0] in manual for warning in warnings] == [True, True]
    assert warnings[1] in manual


def test_a_picture_is_read_again_once_tesseract_is_there_even_if_that_is_killed_once(tmp_path):
    (tmp_path / "inputs").mkdir()
    (tmp_path / "inputs/a.png").write_bytes(saved(worksheet(letters(), WORDS)))
    [without] = run("--json", cwd=tmp_path, env={"PATH": str(tmp_path)}).records
    dies_once = f'[ -e died ] || {{ : > died; kill -9 $$; }}; exec {shutil.which("tesseract")} "$@"'
    (tmp_path / "tesseract").write_text(f"#!/bin/sh\n{dies_once}\n")
    (tmp_path / "tesseract").chmod(0o755)
    [again] = run("--json", cwd=tmp_path, env={"PATH": str(tmp_path)}).records
    assert (without["transcription"]["words"], again["transcription"]["words"]) == ([], list(WORDS))
    assert (tmp_path / "died").exists()


@pytest.mark.parametrize(
    ("language", "installed", "model"),
    [("es", "eng spa", "spa"), ("es", "eng", "eng"), ("uk", "eng ukr", "eng")],
)
def test_tesseract_uses_the_languages_model_if_it_is_installed(monkeypatch, language, installed, model):
    asked, read = [], ocr._hocr
    monkeypatch.setattr(ocr, "_installed_models", installed.split)
    monkeypatch.setattr(
        ocr, "_hocr", lambda column, model, deadline: asked.append(model) or read(column, "eng", deadline)
    )
    assert found(solvers.solve(saved(worksheet(ROWS, WORDS)), language=language)) == sorted(WORDS)
    assert set(asked) == {model}
