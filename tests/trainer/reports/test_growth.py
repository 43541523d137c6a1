import json
from datetime import date, timedelta
from random import Random

import pytest

from content.stations import stations
from lessons.model import LearnerModel
from lessons.skills import all_facts, facts_of
from tests.support.results import MONDAY, Diary
from trainer.practice.learner import LearnerState
from trainer.practice.settings import change
from trainer.reports.formats import render
from trainer.reports.growth import Past
from trainer.reports.opening import opening

FACTS = all_facts()[40:90]
PARTS, TWO_MORE, DOUBLES = (facts_of(stations()[name]) for name in ("parts-of-five", "two-more", "doubles"))


def digested(diary):
    LearnerState(diary.store, diary.learner.id).save_digest()
    return diary


def three_months(store):
    """Eight facts were known in September. Eight slow ones are learnt in October, and six in December."""
    diary = Diary(store).check("a", "10-").know(PARTS).wait(27).learn(PARTS, 1).come_to_know(TWO_MORE, seconds=9)
    return diary.wait(57).learn((*PARTS, *TWO_MORE), 1, seconds=9).come_to_know(DOUBLES).check("b", "3 20-")


def some_practice(diary, days):
    random = Random(1)
    with diary.store.writing():
        for _ in range(days):
            for fact in random.sample(FACTS, 12):
                diary.answer(fact, fact.result + (random.random() < 0.2), seconds=random.uniform(2, 9))
            diary.wait(3)
    return diary


@pytest.mark.parametrize("keep", [digested, lambda diary: diary])
def test_json_has_growth_stations_and_check_ups(either_store, keep):
    (child,) = json.loads(render(keep(three_months(either_store)).report(), "json"))["learners"]
    months = [(each["month"], each["known"], each["learnt"]) for each in child["growth"]]
    assert (months, child["learnt"]) == ([("2025-09", 8, 0), ("2025-10", 16, 8), ("2025-12", 22, 14)], 14)
    assert list(child["stations"]) == list(stations())
    assert sum(each["facts"] for each in child["stations"].values()) == 187
    doubles = {"facts": 6, "known": 6, "learnt": 6, "checked": 6, "answers": 24, "wrong": 12, "known_then": 0}
    assert doubles.items() <= child["stations"]["doubles"].items()
    assert child["station"] == LearnerState(either_store, child["id"]).standing(MONDAY + timedelta(91)).station.id
    assert child["checks"] == [
        {"day": "2025-09-15", "form": "a", "asked": 14, "right": 9, "questions": 30, "paper": True},
        {"day": "2025-12-15", "form": "b", "asked": 24, "right": 18, "questions": 30, "paper": True},
    ]


def test_growth_is_what_was_learnt_in_the_period_and_not_what_was_found_to_be_known(store):
    diary = digested(three_months(store).place("one-more").wait(1).learn(PARTS, 4))
    assert "knows at least 22 of the 187 number facts (14 newly learnt)." in opening(diary.child())[0]
    assert "(6 newly learnt)" in opening(diary.child(since=date(2025, 10, 20)))[0]
    assert opening(diary.child(until=date(2025, 9, 1)))[0] == "Mia has not practised here yet."
    assert " ".join(opening(diary.child())) in " ".join(render(diary.report(), "text").decode().split())


def test_a_past_period_has_no_later_months_or_check_ups(store):
    child = digested(three_months(store)).child(until=date(2025, 10, 12))
    assert [(each.month, each.known) for each in child.growth.months] == [("2025-09", 8)]
    assert (child.growth.now.known, len(child.checks)) == (8, 1)


def test_a_later_change_of_what_counts_as_fluent_holds_for_earlier_months_too(store):
    diary = digested(Diary(store).know(["4 + 1", "9 + 1"], seconds=9).wait(30).answer("1 + 1"))
    assert diary.child().growth.months[0].fluent == 0
    change(store, diary.learner, {"fluent_seconds": "9"}, diary.time)
    assert diary.child().growth.months[0].fluent == 2


def test_the_model_of_any_day_is_the_one_that_all_answers_up_to_it_give(either_store):
    diary = digested(some_practice(Diary(either_store), 25))
    past = Past(LearnerState(either_store, diary.learner.id))
    for day in (MONDAY.date() + timedelta(days) for days in (-1, 0, 15, 16, 30, 46, 47, 60, 200)):
        model = LearnerModel()
        for answer in list(either_store.answers.of(diary.learner.id)):
            if answer.day <= day.isoformat():
                model.learn(answer)
        kept, now = past.model_on(day), model.last_at
        assert [kept.mastery(fact, now, 6) for fact in FACTS] == [model.mastery(fact, now, 6) for fact in FACTS], day
        chances = [model.chance(fact, now) for fact in FACTS]
        assert [kept.chance(fact, now) for fact in FACTS] == pytest.approx(chances, abs=0.001)
        assert kept.turns == model.turns


def test_a_past_period_reads_at_most_a_week_of_answers_again(store, monkeypatch):
    diary, learnt, learn = digested(some_practice(Diary(store), 60)), [], LearnerModel.learn
    monkeypatch.setattr(LearnerModel, "learn", lambda model, answer: learnt.append(answer.day) or learn(model, answer))
    assert len(diary.child(until=date(2026, 1, 20)).growth.months) == 5
    assert set(learnt) == {"2026-01-19"}


def test_then_is_what_a_report_up_to_the_day_that_it_names_would_say(store):
    diary = digested(some_practice(Diary(store), 25))
    for since in (date(2025, 10, day) for day in (1, 9, 14, 23)):
        then = diary.child(since=since).growth.then
        assert 1 <= (since - then.day).days <= 9
        assert then == diary.child(until=then.day).growth.now


def test_snapshots_can_be_spoilt_or_overtaken_by_older_answers(store):
    diary = digested(three_months(store))
    whole = diary.child(until=date(2025, 10, 20)).growth
    store.database.run("UPDATE snapshots SET known = '{', model = 'AAAA'")
    assert diary.child(until=date(2025, 10, 20)).growth == whole
    digested(diary).wait(-88).know(DOUBLES).wait(87)
    assert digested(diary).child().growth.months[0].known == 14


def weeks_of(diary, weeks, new_facts):
    """The same known facts over and over, and some new ones each week."""
    coming = iter(facts_of(stations()["down-through-ten"]))
    for _ in range(weeks):
        diary.wait(7).learn(PARTS, times=5).learn(next(coming) for _ in range(new_facts))
    return diary


def test_a_child_who_practises_and_learns_nothing_new_has_stalled(store):
    stalled, growing = (weeks_of(Diary(store, name).learn(PARTS), 6, new) for name, new in (("Ann", 0), ("Ben", 2)))
    assert stalled.child().stalled == (date(2025, 9, 30), 0, 160)
    assert opening(stalled.child())[1] == "Little growth since 30 Sep, after 160 sums."
    assert growing.child().stalled is None
    assert stalled.child(until=date(2025, 10, 14)).stalled is None
    assert stalled.wait(30).child().stalled is None


def test_a_child_who_knows_all_that_the_settings_allow_has_not_stalled(store):
    diary = Diary(store).learn(fact for fact in all_facts() if fact.largest <= 10)
    assert weeks_of(diary, 6, 0).child().stalled
    change(store, diary.learner, {"max": "10"}, diary.time)
    assert diary.child().stalled is None
