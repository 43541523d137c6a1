import json
from datetime import date, timedelta

import pytest

from content.checks import forms
from content.errors import Refusal
from content.stations import stations
from lessons.families import Family
from lessons.skills import station_of, traits_of
from tests.support.driver import opening_at, running
from trainer.practice.activities import is_playable
from trainer.practice.check import Check, enter_paper, next_form, read_marks, wrong_numbers
from trainer.practice.check_results import checks_of, questions_of
from trainer.practice.settings import change
from trainer.practice.sitting import Reply
from trainer.store import Store
from trainer.store.events import Retry


def sit(check, marks):
    for mark in marks:
        assert check.answer(Reply({"+": check.asking.question.expected, "-": 77, "?": None}[mark], 3))
    return check


FIRST_YEAR = [station.id for station in stations().values() if station.facts for _ in range(3)]
SECOND_YEAR = ["up-through-ten", "down-through-ten", "to-twenty", *(family for family in Family for _ in range(3))]


@pytest.mark.parametrize(("names", "wanted"), [("abc", FIRST_YEAR), ("def", SECOND_YEAR)])
def test_a_years_forms_are_parallel_and_go_through_its_stations_in_order(names, wanted):
    for form in names:
        questions = questions_of(form)
        assert [station_of(each).id for each in questions] == wanted
        assert len({each.fact for each in questions}) == 30
        assert [(each.sign, each.blank) for each in questions] == [
            (each.sign, each.blank) for each in questions_of(names[0])
        ]
    hardness = [sum(traits_of(each).hardness for each in questions_of(form)) / 30 for form in names]
    assert max(hardness) - min(hardness) < 0.05


@pytest.mark.parametrize("on_paper", [True, False])
@pytest.mark.parametrize(
    ("wrong", "station"), [("0", "big-minus"), ("5 16-", "up-past-a-ten"), ("4-", "tens-and-ones"), ("1-", None)]
)
def test_a_second_year_form_places_the_child_unless_all_of_it_was_too_hard(
    services, store, mia, clock, wrong, station, on_paper
):
    marks = read_marks("e", wrong)
    if on_paper:
        enter_paper(store, mia.id, "e", marks, clock().date(), clock())
    else:
        assert sit(Check.open(services, mia.id, "e"), marks).finished
    standing = services.learner(mia.id).standing(clock())
    assert (standing.station.id if standing.is_placed else None) == station
    assert next_form(store, mia.id, clock()) == ("d" if station else "a")


def test_every_child_gets_the_same_questions_with_no_help_and_no_second_try(services, store, mia, clock):
    change(store, mia, {"max": "10", "dots": "always", "focus": "to-5"}, clock())
    check = Check.open(services, mia.id)
    check.give_help()
    assert sit(check, "+-?" * 10).finished
    answers = list(store.answers.of(mia.id))
    assert [each.question for each in answers] == list(forms()["a"])
    assert {(each.activity, each.helped) for each in answers} == {("check", False)}
    assert store.events.of(mia.id, Retry) == []
    assert [(each.form, each.asked, each.right) for each in checks_of(store, mia.id)] == [("a", 30, 10)]


def test_it_stops_after_five_misses_running_and_the_forms_take_turns(services, store, mia):
    assert not (check := sit(Check.open(services, mia.id), "----+-?--")).finished
    assert sit(check, "?").finished
    assert check.asking is None
    assert [sit(Check.open(services, mia.id), "-----").form for _ in range(3)] == ["b", "c", "a"]
    assert checks_of(store, mia.id)[0][2:4] == ("----+-----", False)


def test_it_goes_on_where_it_was_left_unless_that_was_long_ago(services, store, mia, clock):
    saved = sit(Check.open(services, mia.id, "b"), "++-").saved
    assert checks_of(store, mia.id) == []
    assert is_playable(services, saved)
    assert not is_playable(services, saved._replace(state=json.dumps({**json.loads(saved.state), "marks": "+"})))
    assert not is_playable(services, saved._replace(topic="z"))
    clock.advance(days=20)
    assert Check.open(services, mia.id).asking.question == questions_of("b")[3]
    clock.advance(days=20)
    assert Check.open(services, mia.id).asking.question == questions_of("b")[0]


@pytest.mark.parametrize(
    ("typed", "asked", "right", "again"),
    [
        *((run, 30, 27, "12-14") for run in ("12 - 14", "12- 14", "12 — 14")),
        ("29- , 4", 30, 27, "4 29-30"),
        ("0", 30, 30, "0"),
        ("4, 9;12 –14", 30, 25, "4 9 12-14"),
        ("2 18-", 22, 16, "2 18-22"),
        ("1-5", 5, 0, "1-5"),
    ],
)
def test_paper_is_marked_by_the_same_rule(store, mia, clock, typed, asked, right, again):
    enter_paper(store, mia.id, "a", read_marks("a", typed), clock().date(), clock())
    (result,) = checks_of(store, mia.id)
    assert (result.asked, result.right, wrong_numbers(result)) == (asked, right, again)


def test_the_score_can_be_seen_before_it_is_saved_and_says_when_it_is_cut_short(tenpigs, store, mia):
    command = ("check", "--learner", "Mia", "--form", "a", "--wrong")
    assert "right.\nThis was a preview" in tenpigs(*command, "12 - 14", "--dry-run").err
    assert checks_of(store, mia.id) == []
    told = tenpigs(*command, "12-16").err
    assert "11 of 30 right. Five misses running end a check-up, so nothing after question 16 counts." in told


@pytest.mark.parametrize("typed", ["", "31", "0 4", "9-4", "four", "-4", "4-5-6", "٤", "9" * 5000])
def test_marks_that_make_no_sense_are_refused(typed):
    with pytest.raises(Refusal):
        read_marks("a", typed)


def test_paper_marks_can_be_put_right_and_stand_at_their_own_day(either_store, clock):
    mia, today = either_store.learners.add("Mia", clock()), clock().date()
    for form, marks, day in (("b", "+" * 30, today), ("a", "-----", date(2026, 9, 1)), ("b", "+-----", today)):
        enter_paper(either_store, mia.id, form, marks, day, clock())
    assert [(each.form, each.right) for each in checks_of(either_store, mia.id)] == [("a", 0), ("b", 1)]
    assert len(checks_of(either_store, mia.id, date(2026, 9, 1))) == 1
    enter_paper(either_store, mia.id, "b", "", today, clock())
    assert next_form(either_store, mia.id, clock()) == "b"
    with pytest.raises(Refusal, match="has not come"):
        enter_paper(either_store, mia.id, "c", "-----", today + timedelta(days=1), clock())


def test_paper_marks_from_the_command_line(tenpigs, store, mia):
    paper = ("check", "--learner", "Mia", "--form", "B", "--day", "2026-09-14")
    assert "Mia, check-up B on 2026-09-14: 19 of 30 right" in tenpigs(*paper, "--wrong", "4,9,22-").err
    assert [(each.day.day, each.form, each.asked) for each in checks_of(store, mia.id)] == [(14, "b", 26)]
    assert "--form" in tenpigs("check", "--learner", "Mia", "--wrong", "4").err
    assert "a, b, c" in tenpigs("check", "--learner", "Mia", "--form", "z").err
    assert (tenpigs(*paper, "--erase").code, checks_of(store, mia.id)) == (0, [])
    assert "no marks" in tenpigs(*paper, "--erase").err


def test_an_export_brings_its_check_ups_and_stations_to_another_store(tenpigs, services, store, mia, tmp_path):
    sit(Check.open(services, mia.id, "c"), "++")
    sit(Check.open(services, mia.id, "b"), "+" * 12 + "-----")
    log, other = tmp_path / "log.csv", tmp_path / "other"
    log.write_text(tenpigs("answers", "export").out, encoding="utf-8")
    head, *_, last = (line.split(",") for line in log.read_text(encoding="utf-8").splitlines())
    assert (last[head.index("activity")], last[head.index("station")]) == ("check", "whats-left")
    for _ in range(2):
        assert tenpigs("--home", other, "answers", "import", log).code == 0
    with Store(other) as copy:
        assert [each[:4] for each in checks_of(copy, mia.id)] == [each[:4] for each in checks_of(store, mia.id)] != []
        assert {each.activity for each in copy.answers.of(mia.id)} == {"check"}


async def test_the_screen_looks_the_same_after_a_right_answer_and_a_wrong_one(services, store, clock):
    screens = []
    for name, slip in (("Ann", 0), ("Ben", 1)):
        async with running(services, opening_at("check", [store.learners.add(name, clock(), pig=0)])) as child:
            _line, right = await child.reach_sum()
            await child.press("f1", "h", "question_mark")
            assert "Help" not in child.text
            await child.answer(right + slip)
            assert "Type your number again" in child.text  # a stray letter must not tell right from wrong
            await child.answer(right + slip)
            assert child.question[0] == "7 − 1 = ?"
            screens.append(child.text.replace(name, ""))
            for _ in range(5 - slip):
                await child.answer(77)
            assert "The End" in child.text
            screens.append(child.text.replace(name, ""))
    assert screens[:2] == screens[2:]
