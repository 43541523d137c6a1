import csv
import io
import json
import re
import shutil
import subprocess
import sys
import zipfile
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook
from rich.cells import cell_len

from content.errors import Refusal
from content.i18n import in_language, languages
from content.stations import stations
from lessons.questions import Count
from lessons.skills import facts_of
from tests.support.results import MONDAY, ODD_NAMES, Diary, everyone, fullest_page
from trainer.reports.formats import FORMATS, render, render_pages
from trainer.reports.goals import GOALS
from trainer.reports.wording import percent
from trainer.reports.worksheet import Order, worksheets


def sheets(content):
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return {name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names}


def pdf_pages(content):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext: install Poppler")
    text = subprocess.run(["pdftotext", "-", "-"], input=content, capture_output=True, check=True).stdout.decode()
    return text.split("\f")[:-1]


def words_of(report, format_name):
    content = render(report, format_name)
    if format_name == "xlsx":
        return " ".join(str(cell) for rows in sheets(content).values() for row in rows for cell in row)
    if format_name == "pdf":
        return " ".join(pdf_pages(content))
    return re.sub(r"(?s)<style>.*</style>", "", content.decode())


@pytest.fixture
def odd_class(store):
    for name in ODD_NAMES:
        Diary(store, name, "=1B/[x]").struggle()
    return everyone(store)


def test_json_has_the_promised_keys_in_any_language(either_store):
    diary = Diary(either_store, "Mia", "1B").struggle().answer("7 + 3", helped=True)
    with in_language("ru"):
        (child,) = json.loads(render(diary.report(), "json"))["learners"]
    assert (child["id"], child["name"], child["class"]) == (diary.learner.id, "Mia", "1B")
    assert child["ranges"] == {
        "make-10": {"answers": 1, "wrong": 0, "helped": 1},
        "cross-10": {"answers": 20, "wrong": 12, "helped": 0},
    }
    assert child["mistakes"] == {"one-less": 12}
    assert child["weeks"] == [{"monday": "2025-09-15", "answers": 21, "wrong": 12, "helped": 1, "pace": 3.0}]
    assert child["facts"]["8 + 5"] == {
        "state": "often-missed",
        "inferred": False,
        "answers": 8,
        "wrong": 8,
        "helped": 0,
    }


@pytest.mark.parametrize("format_name", [name for name in FORMATS if name != "json"])
def test_too_few_answers_are_never_a_share(store, format_name):
    words = words_of(Diary(store).answer("2 + 3", times=3).answer("8 + 5", 12, times=2).report(), format_name)
    assert "not enough yet" in words
    assert not re.search(r"\d%", words)


@given(st.integers(2, 100_000).flatmap(lambda answers: st.integers(1, answers - 1).map(lambda some: some / answers)))
def test_some_is_never_rounded_to_none_or_all(share):
    assert percent(share) not in ("0%", "100%")


@pytest.mark.parametrize("format_name", FORMATS)
def test_a_store_with_no_children_or_no_answers_still_has_a_report(store, format_name):
    assert render(everyone(store), format_name)
    Diary(store, "Mia")
    assert "Mia" in words_of(everyone(store), format_name)


@pytest.mark.parametrize("language", languages())
def test_text_fits_eighty_columns_and_cuts_no_number(store, language):
    diary = fullest_page(store, "Wolfeschlegelsteinhausenbergerdorff" * 5)
    Diary(store, "李明", "1B")
    with in_language(language):
        child, group = (render(each, "text").decode() for each in (diary.report(), everyone(store, diary.time)))
    assert max(map(cell_len, (child + group).splitlines())) <= 80
    assert "18 + 1 → 181" in child
    assert "! 100%" in group


def test_russian_pages_hold_no_english(store):
    diary = fullest_page(store, "Алёна")
    boris = Diary(store, "Боря").struggle().answer(Count("doors", 3), 2).answer(Count("roofs", 4), 3)
    with in_language("ru"):
        text = "".join(render(each, "text").decode() for each in (diary.report(), boris.report(), everyone(store)))
    assert set(re.findall("[A-Za-z]{3,}", text)) == {"Common", "Core"}


@pytest.mark.parametrize("format_name", ["text", "xlsx", "pdf"])
def test_odd_names_stay_text(odd_class, format_name):
    words = words_of(odd_class, format_name)
    # A PDF shows Chinese only if the computer has a font for it.
    assert [name for name in ODD_NAMES if name not in words] in ([], ["李明"] * (format_name == "pdf"))


def test_the_workbook_has_real_numbers_and_no_formulas(odd_class):
    content = render(odd_class, "xlsx")
    with zipfile.ZipFile(io.BytesIO(content)) as parts:
        assert not any(b"<f>" in parts.read(name) for name in parts.namelist())
    head, *rows = sheets(content)["Children"]
    row = dict(zip(head, next(row for row in rows if row[0] == "=1+1"), strict=True))
    assert (row["Crossing 10: wrong"], row["Crossing 10: share wrong"]) == (12, 0.6)
    assert row["Last practised"] == date(2025, 9, 15)


@pytest.mark.parametrize("name", ["Children", "history", "[?]", "'Mia'", "x" * 200])
def test_any_name_gives_a_valid_sheet_name(store, name):
    first_sheet = next(iter(sheets(render(Diary(store, name).report(), "xlsx")).values()))
    assert first_sheet[0][0] == name


@pytest.mark.parametrize(("language", "separator", "pace"), [("en", ",", "3.0"), ("ru", ";", "3,0")])
def test_csv_suits_the_excel_of_its_language(odd_class, language, separator, pace):
    with in_language(language):
        content = render(odd_class, "csv")
    assert content.startswith(b"\xef\xbb\xbf")
    _head, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator)
    assert {row[0] for row in rows} == {*ODD_NAMES, "'=1+1"} - {"=1+1"}
    assert rows[0][1] == "'=1B/[x]"
    assert {"60%", pace} <= set(rows[0])


def test_the_fullest_child_is_one_pdf_page(store):
    with in_language("ru"):
        (page,) = pdf_pages(render(fullest_page(store, "Щ" * 200).report(), "pdf"))
    assert page.count("Щ") == 200 + 40  # the heading, and the opening sentence
    assert all(heading in page for heading in ("по станциям", "Проверка", "Дома", "Цели"))
    assert "нормально" in page


def test_a_pdf_that_is_typeset_in_pieces_has_every_child_once_in_each_table_and_a_sheet_for_each(store, monkeypatch):
    monkeypatch.setattr("trainer.reports.writers.pdf.ROWS_AT_ONCE", 2)
    monkeypatch.setattr("trainer.reports.writers.pdf.CELLS_AT_ONCE", 40)
    names = ["Ann", "Ben", "Cem", "Dan", "Eve"]
    for name in names:
        Diary(store, name, "1B").struggle()
    *overview, ann, ben, cem, dan, eve = pdf_pages(render(everyone(store), "pdf"))
    assert [page.split()[0] for page in (ann, ben, cem, dan, eve)] == names
    text = render(everyone(store), "text").decode()
    assert [" ".join(overview).count(name) for name in names] == [text.count(name) for name in names]


@pytest.mark.parametrize("command", [("report",), ("worksheet", "--class", "1B")])
def test_a_name_that_no_font_can_draw_is_reported(store, tenpigs, tmp_path, command):
    in_no_font = "Li \U0003134a"  # a Chinese character so rare that the usual fonts for Chinese lack it
    for name in (in_no_font, "Алёна", "Zoë"):
        Diary(store, name, "1B").answer("1 + 1")
    code, _out, err = tenpigs(*command, "-o", tmp_path / "sheets.pdf")
    assert (code, f"boxes in them: {in_no_font}. Install" in err) == (0, True)
    assert "boxes" not in tenpigs(*command, "-o", tmp_path / "sheets.html").err


def test_right_to_left_names_keep_their_places_in_a_list(store):
    for name in ("אבי", "דוד", "תמר"):
        Diary(store, name, "1B")
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext: install Poppler")
    content = render(everyone(store), "pdf")
    boxes = subprocess.run(["pdftotext", "-bbox", "-", "-"], input=content, capture_output=True, check=True).stdout
    words = re.findall(r'xMin="([\d.]+)"[^>]*>([^<]*)<', boxes.decode())
    lefts = [next(float(left) for left, word in words if letter in word) for letter in "אדת"]
    assert lefts == sorted(lefts)


def test_a_pdf_worksheet_has_a_page_for_each_child_and_then_the_key(store):
    learners = [Diary(store, name).struggle().learner for name in ("Ann", "Ben")]
    ann, ben, key = pdf_pages(render_pages(worksheets(store, learners, MONDAY, Order()).pages, "pdf"))
    assert ("Ann" in ann, "Ann" in ben, "8 + 5 = 13" in ann, "8 + 5 = 13" in key) == (True, False, False, True)


def test_the_sheets_hold_growth_stations_check_ups_and_goals_by_name(store):
    diary = Diary(store).know(facts_of(stations()["parts-of-five"])).check("a", "6-").wait(31)
    book = sheets(render(diary.know(GOALS[2].facts).check("b", "11-").report(), "xlsx"))
    mia, *_others = (dict(zip(book["Children"][0], row, strict=True)) for row in book["Children"][1:])
    assert (mia["Facts known then"], mia["First check-up"], mia["Latest check-up"]) == (8, 5, 10)
    assert (mia["Knows the pairs that make 10"], mia["Station"] != "") == ("reached", True)
    assert [row[2:4] for row in book["Months"][1:]] == [["2025-09", 8], ["2025-10", mia["Facts known now"]]]
    assert [row[3:7] for row in book["Check-ups"][1:]] == [["A", 10, 5, "6-10"], ["B", 15, 10, "11-15"]]
    assert ["Parts of five", 8, 8, 8] in [row[2:6] for row in book["Stations"]]


def test_without_typst_the_message_says_how_to_get_it(store, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(Refusal, match=r"print it from the browser.*pip install .*\[pdf\]"):
        render(everyone(store), "pdf")
