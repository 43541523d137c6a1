"""Generated and damaged files give a result or a plain refusal, never a traceback."""

import csv
import io
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from content.errors import Refusal
from tests.support.tables import workbook, zipped
from trainer.imports.answer_import import import_log
from trainer.imports.answer_log import read_log
from trainer.imports.class_list import read_class_list
from trainer.imports.enrolment import enrol
from trainer.imports.export import log_rows
from trainer.imports.table import TableFile
from trainer.imports.workbooks import unpacked
from trainer.store import Store
from trainer.store.names import name_key
from trainer.store.stamps import local_now
from trainer.system.spreadsheet import write_csv

LOG = [
    ["learner", "time", "question", "answer", "seconds", "id", "learner_id", "class", "expected", "helped", "order"],
    ["Zoë", "2026-09-14T10:02:11+02:00", "8 + 5", "12", "7.4", "", "", "1B", "", "1", "1"],
    ["Алёна", "14/09/2026 10:03", "7 + ? = 10", "3", "0:02", "a1", "0123456789ab", "", "", "no", "2"],
    ["Zoë", "", "doors = ?", "", "", "7", "s1", "1A", "3", "", ""],
]
ROSTER = [
    ["id", "first name", "last name", "class", "role", "status"],
    ["u1", "Zoë", "Martin", "1B", "student", "active"],
    ["0123456789ab", "Алёна", "Орлова", "", "", ""],
    ["u3", "Jo", "Park", "1B", "teacher", ""],
]
BARE = [["1", "Zoë Martin", "1B"], ["2", "Novak, Mia", "1A"]]

odd_cells = (
    st.text(max_size=12)
    | st.text('0123456789 +-=?:./,;"eTZ\n', max_size=24)
    | st.sampled_from(
        [
            "Total",
            "Class 2",
            "name",
            "9999-12-31T23:59-23:59",
            "1971-01-01",
            "1e99",
            "²",
            "\u200b",
            "\x00",
            "'",
            "0123456789ab",
        ]
    )
)


def as_csv(rows, separator=","):
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


@st.composite
def odd_tables(draw):
    rows = [list(row) for row in draw(st.sampled_from([LOG, ROSTER, BARE]))]
    for _ in range(draw(st.integers(0, 3))):
        row = draw(st.sampled_from(rows))
        row[draw(st.integers(0, len(row) - 1))] = draw(odd_cells)
    return rows + draw(st.lists(st.sampled_from(rows) | st.lists(odd_cells, max_size=4), max_size=2))


@st.composite
def damaged(draw, data):
    for _ in range(draw(st.integers(0, 3))):
        start = draw(st.integers(0, len(data)))
        data = data[:start] + draw(st.binary(max_size=4)) + data[start + draw(st.sampled_from([0, 1, 9, 10**6])) :]
    return data


@st.composite
def odd_texts(draw):
    text = as_csv(draw(odd_tables()), draw(st.sampled_from(",;\t")))
    return draw(damaged(text.encode(draw(st.sampled_from(["utf-8", "utf-16", "cp1251"])), "replace")))


@st.composite
def odd_workbooks(draw):
    parts = unpacked(workbook({"List": draw(odd_tables())}))
    del parts["docProps/core.xml"]  # It holds the time of writing, which would change the lengths drawn.
    name = draw(st.sampled_from(["xl/worksheets/sheet1.xml", "xl/sharedStrings.xml", "xl/workbook.xml", None]))
    return zipped(parts | {name: draw(damaged(parts[name]))}) if name else draw(damaged(zipped(parts)))


@contextmanager
def new_store():
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder)) as store:
        yield store


def check_class_list(data):
    class_list = read_class_list(TableFile.of_bytes(data))
    with new_store() as store:
        enrol(store, class_list, local_now())
        assert len(store.learners.all()) == len(class_list.children)
        assert enrol(store, class_list, local_now()).new == []


def check_log(data):
    log = read_log(TableFile.of_bytes(data))
    with new_store() as store:
        assert import_log(store, log, local_now()).added == sum(
            len(rows) for child in log.children.values() for rows in log.rows.of(child)
        )
        assert import_log(store, log, local_now()).added == 0
        check_export_comes_back(store)


def exported(store):
    text = io.StringIO(newline="")
    write_csv(text, log_rows(store, sorted(store.learners.all())), for_excel=True)
    return text.getvalue()


def check_export_comes_back(store):
    with new_store() as other:
        try:
            import_log(other, read_log(TableFile.pasted(exported(store))), local_now())
        except Refusal as refusal:
            raise AssertionError("our own export was refused") from refusal
        assert exported(other) == exported(store)


def result_or_refusal(data):
    messages = []
    for check in (check_class_list, check_log):
        try:
            check(data)
        except Refusal as refusal:
            messages.append(str(refusal))
    assert all(0 < len(message) < 400 and "\n" not in message for message in messages)


@pytest.mark.slow
@given(st.binary(max_size=200) | st.text(max_size=200).map(str.encode))
def test_noise(data):
    result_or_refusal(data)


@given(odd_texts())
def test_damaged_text(data):
    result_or_refusal(data)


@given(odd_workbooks())
def test_damaged_workbooks(data):
    result_or_refusal(data)


names = (st.text(max_size=12) | st.text("=+-'\"#,;|`?[ Mn/a1.", max_size=6) | odd_cells).filter(name_key)


@given(st.lists(st.tuples(names, st.none() | names), min_size=1, max_size=3))
@example([("-", "-"), ("```", "NA"), ("'=1", "@")])
def test_any_name_and_class_survive_an_export(children):
    with new_store() as store:
        for number, (name, class_name) in enumerate(children):
            child = store.learners.add(name, local_now(), class_name=class_name)
            log = read_log(TableFile.pasted(f"id,learner,question,answer\na{number},{child.id},8 + 5,12"))
            import_log(store, log, local_now())
        check_export_comes_back(store)
        assert enrol(store, read_class_list(TableFile.pasted(exported(store))), local_now()).new == []
