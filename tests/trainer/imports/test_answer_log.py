import time
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from content.errors import Refusal
from tests.support.tables import workbook
from trainer.imports.answer_import import import_log
from trainer.imports.answer_log import read_log
from trainer.imports.table import TableFile
from trainer.imports.times import DateOrder

HEADER = "learner;time;question;answer;seconds\n"


def rows(source, dates=None):
    log = read_log(TableFile.pasted(source) if isinstance(source, str) else source, dates)
    staged = (row for child in log.children.values() for batch in log.rows.of(child) for row in batch)
    return [SimpleNamespace(**row._replace(at=0).answer("", 0)._asdict() | row._asdict()) for row in staged]


def as_written(row):
    return datetime.fromtimestamp(row.at + 60 * row.utc_offset, UTC).replace(tzinfo=None).isoformat()


def one(time="", question="8 + 5", answer="13", seconds=""):
    return rows(f"{HEADER}Mia;{time};{question};{answer};{seconds}")[0]


@pytest.mark.parametrize(
    "written",
    [
        *("2026-09-14 15:02", "2026-09-14T15:02:00.000", "2026/9/14 15:02", "14.09.2026 15:02", "14.9.26, 15:02:00"),
        *("14/09/2026 15:02", "9/14/2026 3:02 PM", "14-Sep-2026 15:02", "Mon, September 14th, 2026 3:02 p.m."),
        *("14 сентября 2026 г., 15:02", "46279.62638889", "20260914150200"),
    ],
)
def test_a_local_time_in_any_spelling(written):
    assert as_written(one(written)) == "2026-09-14T15:02:00"


@pytest.mark.parametrize(
    "written",
    [
        "2026-09-14T10:02:11+02:00",
        "2026-09-14 08:02:11 UTC",
        "14.09.2026 13:32:11 GMT+0530",
        "1789372931",
        "1789372931000",
    ],
)
def test_a_moment_in_any_zone(written):
    assert one(written).at == 1789372931


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs to change the time zone")
@pytest.mark.parametrize(
    ("written", "day"),
    [("2026-09-14T23:30-07:00", "2026-09-14"), ("2026-09-14 23:30", "2026-09-14"), ("2026-09-14T23:30Z", "2026-09-15")],
)
def test_the_day_is_as_written_except_in_utc(written, day, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EAST-10")
        time.tzset()
        found = one(written).day
    time.tzset()
    assert found == day


def test_an_ambiguous_date_is_settled_by_the_file_or_an_option_and_never_guessed():
    log = f"{HEADER}Mia;01/02/2026;1+1;2\n"
    with pytest.raises(Refusal, match=r"Line 2: 01/02/2026 can be read in two ways\. Add --dates"):
        rows(log)
    assert rows(log, DateOrder.MONTH_FIRST)[0].day == "2026-01-02"
    assert rows(log + "Mia;13/02/2026;1+1;2")[0].day == "2026-02-01"
    assert rows(log + "Mia;02/13/2026;1+1;2")[0].day == "2026-01-02"
    with pytest.raises(Refusal, match="Line 4"):
        rows(log + "Mia;13/02/2026;1+1;2\nMia;02/13/2026;1+1;2")


@pytest.mark.parametrize(
    ("written", "question"),
    [
        *((each, "8 + 5") for each in ("8+5", "8 + 5 =", "8 + 5 = ?", "８＋５", "8 plus 5", "? = 8 + 5")),
        *((each, "9 − 4") for each in ("9-4", "9 − 4", "9 – 4", "9 минус 4")),
        *((each, "7 + ? = 10") for each in ("7+?=10", "7 + __ = 10", "7 + □ = 10")),
        ("10 = 7 + x", "10 = 7 + ?"),
        ("4 -> ?", "4 → ?"),
    ],
)
def test_questions_in_any_spelling(written, question):
    assert one(question=written).question == question


@pytest.mark.parametrize("written", ["7.5", "7,5", "7.5 s", "7500 ms", "0:07.5", "00:00:07.500000", "7.5E+00"])
def test_seconds_in_any_spelling(written):
    assert one(seconds=written).seconds == 7.5


def test_answers_are_judged_and_a_break_is_not_timed():
    row = one(answer="12.0")
    assert (row.question, row.expected, row.given, row.number_range, row.mistake) == (
        "8 + 5",
        13,
        12,
        "cross-10",
        "one-less",
    )
    assert one(answer="").mistake == "no-answer"
    assert one(seconds="600").seconds is None


def test_other_headings_with_the_date_apart_and_a_total():
    [row] = rows("Ответ,Дата,Время,Пример,Ученик,Time (ms)\n13,14.09.2026,9:05,8+5,Алёна,2500\nИтого,,,,,2500")
    assert (as_written(row), row.seconds) == ("2026-09-14T09:05:00", 2.5)


def test_a_workbook_gives_the_same_rows_as_text():
    cells = [["Week 1"], HEADER.strip().split(";"), ["Mia", datetime.fromisoformat("2026-09-14 10:02"), "8+5", 13, 7]]
    [row] = rows(TableFile.of_bytes(workbook({"Log": cells})))
    assert vars(row) | {"line": 2} == vars(one("2026-09-14 10:02", seconds="7"))


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (";;8 + 5;13", "name cannot be empty"),
        ("Mia;;8 × 5;40", "not a question"),
        ("Mia;;3 - 5;0", "not a question"),
        ("Mia;;8 + 5 = 13;13", "not a question"),
        ("Mia;;;13", "not a question"),
        ("Mia;;doors = ?;3", "expected"),
        ("Mia;;8 + 5;12.5", "not a whole number"),
        ("Mia;;8 + 5;99999999999999999999", "not a whole number"),
        ("Mia;;8 + 5;13;-2", "not a number of seconds"),
        ("Mia;2026-02-30;8 + 5;13", "not a date"),
        ("Mia;10:02;8 + 5;13", "not a date"),
        ("Mia;7.4;8 + 5;13", "not a date"),
    ],
)
def test_a_bad_row_is_named_by_its_line(row, cause):
    with pytest.raises(Refusal, match=f"Line 5: .*{cause}"):
        rows(f"A title\n{HEADER}Tom;;1 + 1;2\n\n{row}")


def test_missing_columns_are_named():
    with pytest.raises(Refusal, match=r"Not found: answer\.$"):
        rows("learner,question\nMia,8 + 5")


def test_one_id_is_one_answer():
    log = "id,learner,question,answer\na,Mia,1+1,2\na,Mia,1+1,2\n"
    assert len(rows(log)) == 1
    with pytest.raises(Refusal, match=r"Line 4: .* on line 2"):
        rows(log + "a,Mia,1+2,3")


def test_a_made_id_never_changes_or_an_old_log_would_be_added_twice():
    twice = HEADER + "Mia;2026-09-14T10:02+02:00;8 + 5;12;7.4\n" * 2
    assert [row.id for row in rows(twice)] == ["c9ac74e5f7c775b1342f9cec", "60f67bf1a9e3add1aebe883f"]


def test_a_row_that_two_sheets_share_is_one_answer():
    week = [HEADER.strip().split(";"), *[["Mia", "2026-09-14 10:02", "8+5", 13, 7]] * 2]
    assert len(rows(TableFile.of_bytes(workbook({"Week": week, "Month": [*week, week[1]]})))) == 3


def test_a_long_log_is_stored_oldest_first_and_only_its_growth_is_added_later(either_store, clock):
    times = [1_789_000_000 - 60 * number for number in range(2000)]
    log = HEADER + "Mia;;2 + 2;4\n" + "".join(f"Mia;{time};1 + 1;2\nTom;;1 + 1;2\n" for time in times)
    assert import_log(either_store, read_log(TableFile.pasted(log)), clock()).added == 4001
    again = import_log(either_store, read_log(TableFile.pasted(log + "Tom;;1 + 1;2")), clock())
    assert (again.added, again.already_here) == (1, 4001)
    mia, tom = (list(either_store.answers.of(child.id)) for child in either_store.learners.all())
    assert [answer.at for answer in mia] == sorted([times[0], *times])
    assert len({answer.position for answer in tom}) == 2001


def test_look_alike_classes_in_a_log_are_one(store, clock):
    import_log(store, read_log(TableFile.pasted("learner,class,question,answer\nMia,1A,1+1,2\nMia,1-А,1+2,3")), clock())
    assert [child.described for child in store.learners.all()] == ["Mia (1A)"]
