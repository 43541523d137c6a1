import re
from datetime import date, datetime, timedelta, timezone

import pytest

from content.ranges import Range
from content.stations import all_lessons, stations
from lessons.habits import COUNTS_THE_START
from lessons.mistakes import Mistake
from lessons.model import Mastery
from lessons.questions import Count, Rule, RuleTurn, read_sum
from lessons.skills import facts_of
from tests.support.players import OPENERS, take_step
from tests.support.results import MONDAY, Diary
from trainer.practice import plan
from trainer.practice.assignments import Task, give
from trainer.practice.check import Check
from trainer.practice.learner import LearnerState
from trainer.practice.settings import change
from trainer.practice.sitting import Reply
from trainer.reports.advice import next_steps
from trainer.reports.build import build_report
from trainer.reports.facts import FactState, often_missed
from trainer.reports.findings import Tally
from trainer.reports.formats import render
from trainer.reports.goals import GOALS, TO_TEN, TO_TWENTY, GoalStatus
from trainer.reports.opening import opening
from trainer.reports.period import Period
from trainer.reports.remedies import FOR_RANGES, FOR_STATIONS, REMEDIES
from trainer.store.events import LessonFinished, StationNoted, TimeSpent, WinningCardHeld


@pytest.fixture
def diary(store):
    return Diary(store)


def test_right_alone_helped_and_wrong_are_kept_apart(either_store):
    diary = Diary(either_store).answer("8 + 5", times=6).answer("8 + 5", times=2, helped=True)
    diary.answer("8 + 5", 12, times=3, helped=True).answer("9 + 4", 3).answer("7 + ? = 10")
    child = diary.child()
    assert child.ranges == {Range.MAKE_10: Tally(1, 0, 0), Range.CROSS_10: Tally(12, 4, 2)}
    assert child.mistakes == {"one-less": 3, "dropped-ten": 1}


def test_game_rules_and_counting_never_raise_the_arithmetic(diary):
    diary.answer("8 + 5", 12, times=10).answer(RuleTurn(Rule.FROG, 0, 7), times=30).answer(Count("doors", 2), times=5)
    child = diary.child()
    assert (child.ranges[Range.NO_SUM], child.ranges[Range.COUNTING]) == (Tally(30), Tally(5))
    assert child.sums == child.weeks[0].sums == Tally(10, 10)
    assert child.pace is None


def test_a_played_game_is_reported_as_it_was_played(services, mia, clock):
    game, asked, missed = OPENERS["ten-pigs"](services, mia.id), 0, 0
    while not game.finished:
        first_try = bool(game.asking and not game.asking.tries)
        miss = first_try and asked % 4 == 0
        asked, missed = asked + first_try, missed + miss
        clock.advance(seconds=6)
        take_step(game, miss)
    child = build_report(services.store, [mia], Period(), clock()).children[0]
    assert sum(child.ranges.values(), Tally()).answers == asked >= 40
    assert sum(child.mistakes.values()) == missed
    assert child.minutes == pytest.approx(
        (clock() - datetime(2026, 9, 14, 10, tzinfo=clock().tzinfo)).seconds / 60, abs=1
    )


def test_both_ends_of_a_period_are_included(either_store):
    diary = Diary(either_store)
    for times, tale in ((1, "snow-white"), (2, "frog-king"), (4, "frog-king"), (8, "little-mermaid")):
        diary.answer("2 + 3", times=times).note(TimeSpent(seconds=60 * times))
        diary.note(LessonFinished(tale=tale)).wait(1)
    child = diary.child(date(2025, 9, 16), date(2025, 9, 17))
    assert (child.sums.answers, child.minutes, child.days, child.last_day) == (6, 6, 2, date(2025, 9, 17))
    assert [tale.id for tale in child.lessons] == ["frog-king"]


def test_weeks_and_days_are_the_childs_own(store):
    # Monday morning in Auckland is still Sunday in Greenwich.
    diary = Diary(store, time=datetime(2025, 9, 15, 8, tzinfo=timezone(timedelta(hours=12)))).answer("2 + 3")
    child = diary.wait(6).answer("2 + 3").wait(1).answer("2 + 3").child(since=date(2025, 9, 15))
    assert [(week.monday.day, week.sums.answers) for week in child.weeks] == [(15, 2), (22, 1)]


def test_pace_is_the_median_of_timed_answers_that_were_right_alone(diary):
    for seconds in (2, 3, 4, 5):
        diary.answer("2 + 3", seconds=seconds)
    diary.answer("2 + 3", seconds=None).answer("2 + 3", seconds=30, helped=True).answer("2 + 3", 4, seconds=30)
    assert diary.child().pace is None
    assert diary.answer("2 + 3", seconds=50).child().pace == 4


def test_minutes_are_unknown_for_answers_without_any_time_spent(diary):
    assert diary.child().minutes == 0
    assert diary.answer("2 + 3").child().minutes is None


def test_a_need_takes_enough_answers_and_passes_when_the_child_has_learnt(diary):
    assert diary.answer("8 + 5", 12, times=9).child().needs == []
    assert diary.answer("8 + 5").child().needs == [(Range.CROSS_10, Tally(10, 9))]
    assert diary.answer("8 + 5", times=16).child().needs == [(Range.CROSS_10, Tally(26, 9))]
    assert diary.answer("8 + 5").child().needs == []
    assert diary.answer("4 + 3", times=6).answer("4 + 3", 6, times=4).child().needs == []
    assert diary.answer("8 + 5", 12, times=100).answer("8 + 5", times=40).child().needs == []


def test_a_habit_comes_with_its_latest_real_examples(diary):
    (habit,) = diary.struggle().answer("9 + 4", 3).child().habits
    assert habit == (Mistake.ONE_LESS, 12, 13, [("8 + 6", 13), ("8 + 5", 12)])


@pytest.mark.parametrize(
    "slips",
    [
        [("8 + 5", 12, 1), ("8 + 6", 13, 1)],
        [("8 + 5", 12, 9)],
        [("8 + 5", 19, 5), ("8 + 6", 19, 5)],
        [("8 + 5", 12, 2), ("8 + 6", 13, 2), ("8 + 6", 14, 290)],
    ],
    ids=["twice", "one question", "no kind", "rare"],
)
def test_what_is_not_a_habit(diary, slips):
    for question, given, times in slips:
        diary.answer(question, given, times)
    assert diary.child().habits == []


def test_there_is_advice_for_every_finding():
    assert set(REMEDIES) == {*Mistake, COUNTS_THE_START} - {Mistake.OTHER}
    assert set(FOR_RANGES) == set(Range) - {Range.COUNTING, Range.NO_SUM}
    assert set(FOR_STATIONS) >= set(stations())


def test_guesses_are_reported_as_guessing_and_not_as_a_need(diary):
    diary.answer("8 + 5", times=12).answer("8 + 5", 77, times=3, mashed=True).answer("8 + 6", 1, times=4, mashed=True)
    child = diary.child()
    assert (child.guessing, child.needs, child.habits) == ((7, 19), [], [])
    assert child.ranges[Range.CROSS_10].wrong == 7
    assert "together" in next_steps(child, MONDAY.date())[0].text


def test_quick_right_answers_and_a_quick_i_dont_know_are_not_guesses(diary):
    assert diary.answer("2 + 3", times=9, seconds=0.5).answer("8 + 5", None, 9, seconds=0.5).child().guessing is None


def test_facts_stand_as_the_learner_model_has_them(either_store):
    diary = Diary(either_store).know(["1 + 9"]).know(["4 + 3"], seconds=9).answer("9 + ? = 10", times=2)
    diary.answer("8 + 5", 12, times=3).answer("6 + 2", times=4, helped=True).answer("12 + 4", 15)
    facts, model = diary.child().facts, LearnerState(either_store, diary.learner.id).model
    assert {
        str(fact): (state, model.mastery(fact, diary.time.timestamp(), 6)) for fact, (state, _) in facts.items()
    } == {
        "9 + 1": (FactState.FLUENT, Mastery.FLUENT),
        "4 + 3": (FactState.KNOWN, Mastery.KNOWN),
        "8 + 5": (FactState.OFTEN_MISSED, Mastery.LEARNING),
        "6 + 2": (FactState.LEARNING, Mastery.LEARNING),
        "12 + 4": (FactState.NOT_ENOUGH, Mastery.LEARNING),
    }
    assert facts[read_sum("9 + 1")].tally == Tally(4)


def test_a_fact_that_was_never_asked_is_shown_as_inferred_and_never_as_by_heart(diary):
    child = diary.know(f"{number} − 0" for number in range(1, 6)).child()
    assert (child.facts[read_sum("9 − 0")].state, child.checked) == (FactState.INFERRED, 5)
    assert child.inferred == child.growth.now.known - 5 > 0
    assert re.search(r"\n0 +≈( +★){5}( +≈){4}", render(diary.report(), "text").decode())


def test_a_goal_is_not_reached_beside_trouble_in_its_range(diary):
    make_10 = GOALS[2]
    assert diary.know(make_10.facts).child().goals[make_10].status is GoalStatus.MET
    for _each in range(9):
        diary.answer("5 + 5", 9).answer("5 + 5")
    assert diary.child().needs
    assert diary.child().goals[make_10] == (GoalStatus.ON_THE_WAY, 5, 5)


def test_misses_at_sums_that_were_not_taught_are_no_trouble_and_no_habit(diary):
    child = diary.place("doubles").struggle().child()
    assert (child.needs_help, child.habits, often_missed(child.facts)) == (False, [], [])
    assert "!" not in render(diary.report(), "text").decode().replace("! often missed", "")
    child = diary.place("down-through-ten").child()
    assert (child.needs_help, len(child.habits)) == (True, 1)


def test_misses_after_a_wrong_placement_are_no_trouble_once_it_is_undone(diary):
    diary.place("big-minus").note(LessonFinished(tale="two-jumps", passed=False)).answer("52 + 12", 60, times=10)
    assert [gap.station.id for gap in diary.child().gaps] == ["two-jumps"]
    assert not diary.wait(1).place("doubles").child().needs_help


def test_turns_without_a_sum_make_no_habit_and_no_need(diary):
    for card in range(1, 10):
        diary.answer(RuleTurn(Rule.MATCH, card, card), 2 * card + 1, times=3)
    assert (diary.child().habits, diary.child().needs_help) == ([], False)


def test_a_weak_check_up_needs_help_until_a_better_one_or_later_practice(diary):
    assert diary.check("a", "4-").child().needs_help
    assert opening(diary.child())[1] == "The latest check-up was weak (A: 3 of 30)."
    assert diary.wait(60).child().needs_help
    assert not diary.answer("2 + 3").child().needs_help
    assert not diary.check("b", "4-").wait(1).check("c", "20-").child().needs_help


def test_a_strong_check_up_places_the_child_and_claims_no_count_of_known_facts(diary):
    child = diary.check("a", "7 19 28").child()
    assert (child.station.order >= stations()["down-through-ten"].order, child.needs_help) == (True, False)
    assert opening(child)[0] == f"Mia was placed at “{child.station.title}” on 15 Sep, and has not practised here yet."


def test_fluency_goes_by_the_childs_setting(store, diary):
    change(store, diary.learner, {"fluent_seconds": "10"}, MONDAY)
    assert diary.know(["4 + 1"], seconds=9).child().facts[read_sum("4 + 1")].state is FactState.FLUENT


def test_a_report_on_a_past_period_knows_nothing_of_later_days(either_store):
    diary, fact = Diary(either_store).answer("8 + 5", 12, times=4), read_sum("8 + 5")
    diary.wait(30).know([fact])
    LearnerState(either_store, diary.learner.id).save_digest()
    then = diary.child(until=date(2025, 9, 16))
    assert (then.facts[fact].state, then.idle) == (FactState.OFTEN_MISSED, False)
    assert diary.child().facts[fact].state is FactState.KNOWN


def test_goals_need_enough_facts_and_some_need_fluency(diary):
    within_5, _take_away_5, make_10 = GOALS[:3]
    assert diary.know(["9 + 1"]).child().goals[make_10] == (GoalStatus.NOT_ENOUGH, 1, 5)
    goals = diary.know((*within_5.facts, *make_10.facts), seconds=9).child().goals
    assert (goals[make_10], goals[within_5]) == ((GoalStatus.MET, 5, 5), (GoalStatus.ON_THE_WAY, 0, 6))


def test_a_goal_is_not_reached_before_one_that_it_includes(diary):
    goals = {goal.id: goal for goal in GOALS}
    facts = [fact for fact in goals["within-10"].facts if str(fact) != "2 + 2"]
    diary.know(facts).wait(1).learn(facts, 1)
    results = diary.child().goals
    assert results[goals["within-5"]] == (GoalStatus.ON_THE_WAY, 5, 6)
    assert results[goals["within-10"]] == (GoalStatus.ON_THE_WAY, 24, 25)
    assert diary.know(["2 + 2"]).child().goals[goals["within-10"]].status is GoalStatus.MET
    assert diary.know(goals["take-away-20"].facts).child().goals[goals["take-away-20"]] == (
        GoalStatus.ON_THE_WAY,
        55,
        55,
    )


def test_goals_keep_to_their_standards():
    for goal in (*TO_TEN, *TO_TWENTY):
        largest = max(fact.largest for fact in goal.facts)
        assert largest <= {"K.OA.5": 5, "K.OA.4": 10, "1.OA.6": 20}[goal.sources]
        assert goal.needs_fluency == ("fluently" in goal.title) == (largest <= 10 and goal.sources != "K.OA.4")


def steps_of(diary):
    return [f"{step.lead} {step.text}" for step in next_steps(diary.child(), diary.time.date())]


def test_advice_starts_from_the_earliest_gap_though_a_later_one_is_worse(diary):
    diary.place("down-through-ten").answer("8 + 5", 15, times=10).answer("5 − 2", times=6).answer("5 − 3", 4, times=5)
    assert [gap.station.id for gap in diary.child().gaps] == ["parts-of-five", "up-through-ten"]
    assert opening(diary.child()) == [
        "Mia was placed at “Down through ten” on 15 Sep; 3 of the 187 number facts have been checked so far.",
        "An earlier station, “Parts of five”, needs more work: 5 of the last 11 answers were wrong.",
        "At home: hide some of five buttons in your hand, and ask how many are hidden.",
    ]
    _practise, ask, plan_step = steps_of(diary)
    assert ask.startswith("Often missed: 5 − 3, 8 + 5.")
    assert "Down through ten" not in plan_step


def test_a_child_who_is_stuck_needs_help_and_is_advised_for_that_station(diary):
    diary.place("doubles").learn(facts_of(stations()["doubles"])[:2]).note(StationNoted(station="doubles", why="stuck"))
    assert diary.child().needs_help
    assert opening(diary.child())[1:] == [
        "Progress at “Doubles” has been stuck since 15 Sep.",
        "At home: show the same number on both hands, then raise one more finger.",
    ]


def test_advice_does_not_send_a_child_ahead_of_the_course(diary):
    diary.place("doubles").note(LessonFinished(tale="up-through-ten")).answer("8 + 5", 15, times=10)
    _where, hard, at_home = opening(diary.child())
    assert hard.startswith("“Up through ten”, which the course comes to later, is still hard")
    assert at_home.startswith("At home: make sure of “Doubles” first. Show the same number on both hands")


def test_a_fact_that_follows_a_rule_keeps_no_quick_child_from_a_goal(diary):
    within_5 = GOALS[0]
    diary.know(["1 + 1", "5 + 1", "6 + 1", "7 + 1", "8 + 1", "5 + 4", "6 + 6", "2 + 2", "3 + 2"], seconds=2)
    assert diary.child().facts[read_sum("3 + 1")].state is FactState.INFERRED
    assert diary.child().goals[within_5] == (GoalStatus.MET, 6, 6)


def test_the_last_step_is_what_the_trainer_brings_next(store, diary):
    diary.place("doubles").answer("8 + 5", 77, times=9, mashed=True)
    coming = plan.next_lesson(LearnerState(store, diary.learner.id), diary.time)
    assert steps_of(diary)[-1] == f"Next lesson: {all_lessons()[coming].title}"
    give(store, [diary.learner], Task(lesson="little-mermaid", due=date(2025, 9, 19)), diary.time)
    assert diary.child().next_lesson == "little-mermaid"
    assert steps_of(diary)[-1] == "Finish the assignment. The lesson “The Little Mermaid”, due 19 Sep."
    assert not any("Next lesson" in step for step in steps_of(diary))


def test_old_trouble_is_not_flagged_but_stays_in_the_counts(diary):
    diary.struggle().answer("8 + 5", 77, times=9, mashed=True)
    assert diary.wait(27).child().needs_help
    child = diary.wait(1).answer("2 + 3", times=12).child()
    assert (child.needs_help, child.habits, child.guessing, often_missed(child.facts)) == (False, [], None, [])
    assert (child.ranges[Range.CROSS_10].wrong, child.lately) == (21, {Range.TO_5: Tally(12)})
    assert diary.child(until=date(2025, 9, 20)).needs_help


def test_trouble_dated_by_a_clock_that_was_ahead_is_not_flagged_for_years(diary):
    assert not diary.wait(900).struggle().wait(-900).child().needs_help


def test_only_the_latest_answers_have_a_share_and_a_colour(diary):
    diary.answer("8 + 5", 12, times=16).answer("8 + 5", times=44).wait(60).answer("8 + 5", 12, 2)
    text = render(diary.answer("8 + 5", times=38).report(), "text").decode()
    assert re.search(r"Crossing 10.* 100 +82 +0 +18 +✓ 0%", text)


@pytest.mark.parametrize(("seconds", "wrong", "slow"), [(19, 1, True), (8, 1, False), (19, 12, False)])
def test_a_child_who_is_right_but_slow_is_flagged(diary, seconds, wrong, slow):
    diary.answer("4 + 3", times=32, seconds=seconds).answer("4 + 3", 6, times=wrong)
    assert bool(diary.child().slow) == slow
    assert ("The answers are 97% right, but slow, at 19 s a sum." in " ".join(steps_of(diary))) == slow


def test_where_dots_are_always_shown_the_page_says_so(store, diary):
    diary.answer("4 + 3", times=30, helped=True)
    assert "always" not in render(diary.report(), "text").decode()
    change(store, diary.learner, {"level": "straw"}, MONDAY)
    text = " ".join(render(diary.report(), "text").decode().split())
    assert "* The dots are always shown at this level" in text
    assert "30 0 * 30 0" in text


def test_i_dont_know_in_a_check_up_is_no_habit(services, mia, clock):
    check = Check.open(services, mia.id)
    while not check.finished:
        check.answer(Reply(None, 3))
    child = build_report(services.store, [mia], Period(), clock()).children[0]
    assert (child.mistakes, child.habits) == ({"no-answer": 5}, [])


def test_the_page_says_how_often_the_winning_card_was_spotted(diary):
    for played, helped in ((True, False), (True, False), (True, True), (False, False)):
        diary.note(WinningCardHeld(played=played, helped=helped))
    assert "winning cards spotted: 2 of 4" in render(diary.answer("2 + 3").report(), "text").decode()
