import pytest

from content.errors import Refusal
from tests.support.tables import ods, workbook, zipped
from trainer.imports import decoding
from trainer.imports.class_list import read_class_list
from trainer.imports.sheets import CHUNK, LARGEST_FILE, FileBytes
from trainer.imports.table import TableFile
from trainer.imports.workbooks import unpacked

CLEAN = "name,class\nMia Novak,1B\nZoë Martin,1A\n"
CHILDREN = [("Mia Novak", "1B"), ("Zoë Martin", "1A")]


def decoded(data, encoding=None):
    return "".join(decoding.decoded(FileBytes(data), encoding)())


def read(data):
    return [(child.name, child.class_name) for child in read_class_list(TableFile.of_bytes(data)).children]


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", " ; ", "   "])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("title", ["", "Register, autumn; 2026\n\n", "Name:,Mrs Park,Class:,1B\n", "Pupils\n"])
def test_any_separator_line_end_and_title(separator, line_end, title):
    assert read((title + CLEAN.replace(",", separator)).replace("\n", line_end).encode()) == CHILDREN


@pytest.mark.parametrize(
    "text",
    [
        "sep=^\n" + CLEAN.replace(",", "^"),
        'CLASS, "Pupil Name:"\n1B, "Mia Novak"\n,\n\n1A,Zoe\u0308   Martin,,\n',
        "name,class\nMia Novak,1B\nname,class\nZoë Martin,1A\nTotal,2",
        "```\n| name | class |\n|---|---|\n| Mia Novak | 1B |\n| \x1b[32mZoë Martin\x1b[0m | 1A |\n```",
    ],
)
def test_untidy_text_reads_as_the_clean_one(text):
    assert read(text.encode()) == CHILDREN


NAMES = {
    "Jürgen Weiß,Käthe Schröder,Paul Vogel": ("cp1252", "mac_roman"),
    "Éloïse Lefèvre,François Noël,Hugo Petit": ("cp1252", "mac_roman"),
    "José Muñoz,Lucía Pérez,Pablo Ruiz": ("cp1252", "mac_roman"),
    "Zoë Martin,Tom O’Neil,Mia Novak": ("cp1252",),
    "Łukasz Wałęsa,Małgorzata Żak,Jan Nowak": ("cp1250",),
    "Соколова Алёна,Орлов Пётр,Котов Ян": ("cp1251", "mac_cyrillic", "cp866", "koi8_r"),
    "Алёна Котова,Zoë Martin": ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
}


@pytest.mark.parametrize(("names", "encoding"), [(names, each) for names in NAMES for each in NAMES[names]])
def test_a_few_names_show_the_encoding(names, encoding):
    text = "name;class\n" + "".join(f"{name};1A\n" for name in names.split(","))
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize("shift", range(2))
def test_the_first_accent_may_come_late_and_the_sample_may_end_inside_a_letter(shift):
    text = "x" * shift + "Mia,8 + 5,13\n" * 40_000 + "Алёна" * decoding.SAMPLE
    assert decoded(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1251"])
@pytest.mark.parametrize("shift", range(3))
def test_letters_and_line_ends_survive_the_seams_of_a_long_file(encoding, shift):
    names = ["Я" * (shift + 1), *["Алёна Ильина"] * (CHUNK // 5)]
    assert read("\r\n".join(["name", *names]).encode(encoding)) == [(name, None) for name in names]


@pytest.mark.parametrize(
    ("name", "saved_in", "read_as"),
    [
        ("Ana Muñoz", "cp1252", "cp1250"),
        ("Анна Котова", "cp1251", "cp1252"),
        ("Tom O’Neil", "mac_roman", "cp1252"),
        ("Zoë Lee", "cp1252", "mac_roman"),
        ("Michał Kamiński", "cp1250", "cp1252"),
    ],
)
def test_a_name_in_the_wrong_encoding_is_refused(name, saved_in, read_as):
    data = f"name\n{name}".encode(saved_in)
    assert read_class_list(TableFile.of_bytes(data, saved_in)).children[0].name == name
    with pytest.raises(Refusal, match="looks garbled"):
        read_class_list(TableFile.of_bytes(data, read_as))


def test_an_encoding_can_be_given():
    assert decoded("Dvořák".encode("cp1250"), "cp1250") == "Dvořák"
    with pytest.raises(Refusal, match="Line 2 is not utf-8"):
        decoded(b"name\nJos\xe9\n", "utf-8")
    with pytest.raises(Refusal, match="no encoding called klingon"):
        decoded(b"Mia", "klingon")


def test_a_workbook_is_read_past_covers_and_hidden_sheets():
    rows = [["Register"], [], ["", "Pupil", "Class"], ["", "Mia", 2]]
    sheets = {"Cover": [["Autumn"]], "Old": [["name"], ["Gone"]], "List": rows}
    assert read(workbook(sheets, hidden=["Old"])) == [("Mia", "2")]


@pytest.mark.parametrize("merged", ["A1:B1", "1:1", "$A$1:$B$1", "#REF!"])
def test_a_merged_title_is_read_past_however_its_range_is_written(merged):
    parts = unpacked(workbook({"List": [["Register"], ["name", "class"], *CHILDREN]}))
    sheet = "xl/worksheets/sheet1.xml"
    before, after = parts[sheet].decode().split("</sheetData>")
    parts[sheet] = f'{before}</sheetData><mergeCells><mergeCell ref="{merged}"/></mergeCells>{after}'
    assert read(zipped(parts)) == CHILDREN


def ods_row(text, repeats=1):
    cell = f'<table:table-cell office:value-type="string" office:string-value="{text}"/>' if text else ""
    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    return f'<table:table-row table:number-rows-repeated="{repeats}">{cell}{padding}</table:table-row>'


def test_the_empty_expanse_of_an_ods_sheet_costs_nothing():
    assert read(ods(ods_row("name") + ods_row("Mia") + ods_row("", 1_048_000))) == [("Mia", None)]


REFUSED = {
    "open quote": (lambda: b'name,class\nMia,1B\n"Tom,1B\nAnna,1A\n', "Line 3: a quotation mark"),
    "loose comma": (lambda: b"name,class\nNovak, Mia,1B\n", "Line 2: there are more cells"),
    "two name columns": (lambda: b"name,Name\nMia,Eva\n", "Line 1: two columns are headed"),
    "stray byte": (lambda: "name\nАлёна\n".encode() + b"Jos\xe9\n", "Line 3 is not utf-8"),
    "two encodings": (lambda: "name\nZoë Weiß\n".encode() + b"Jos\xe9 Ruiz\n", "Line 2: .* looks garbled|is not utf-8"),
    "garbled earlier": (lambda: "name\nMia\nJosÃ© Ruiz\n".encode(), "Line 3: “JosÃ© Ruiz” looks garbled"),
    "pdf": (lambda: b"%PDF-1.7\nname\n", "not a table"),
    "web page": (lambda: b"<html><table><tr><td>Mia", "not a table"),
    "picture": (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a table|not .* text"),
    "cut workbook": (lambda: workbook({"List": [["name"]]})[:-40], "damaged"),
    "other zip": (lambda: zipped({"word/document.xml": "<w/>"}), "not a table"),
    "large": (lambda: b"a" * (LARGEST_FILE + 1), "more than 50 MB"),
    "large unpacked": (lambda: zipped({"xl/sharedStrings.xml": b" " * (LARGEST_FILE + 1)}), "more than 50 MB"),
    "far cell": (lambda: workbook({"List": {(0, 0): "name", (1_000_000, 90): "x"}}), "spreads over"),
    "repeated ods rows": (lambda: ods(ods_row("Mia", 90_000_000)), "spreads over"),
    "endless line": (lambda: b"name\n" + b"," * 200_000, "Line 2 is too long"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_cannot_be_read_is_refused_with_its_cause(case):
    make, message = REFUSED[case]
    with pytest.raises(Refusal, match=message):
        read(make())


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    with pytest.raises(Refusal, match="no file"):
        TableFile.file(tmp_path / "none.csv")
    with pytest.raises(Refusal, match="Cannot read"):
        TableFile.file(tmp_path)
