import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from content.stations import stations
from lessons.evidence import DAY
from lessons.model import CASES_KEPT, LearnerModel, Mastery
from lessons.questions import Count, Rule, RuleTurn, read_sum
from lessons.skills import all_facts, sums_of
from tests.support.simulated import answer_to

FACT = read_sum("8 + 5")


def taught(results, question=FACT, model=None, gap=10, **differences):
    model = model or LearnerModel()
    for result in results:
        model.learn(answer_to(question, result == "+", model.last_at + gap, **differences))
    return model


def chance(model, text="8 + 5", later=0):
    return model.chance(read_sum(text), model.last_at + later)


def mastery(model, later=0, fluent_seconds=6):
    return model.mastery(FACT, model.last_at + later, fluent_seconds)


def on_days(results, question=FACT, model=None, **differences):
    return taught(results, question, model, gap=DAY, **differences)


def recalls():
    """A child whose time is the same however far there is to count."""
    model = LearnerModel()
    for text in ("3 + 1", "9 + 8", "4 + 1", "8 + 7", "6 + 1", "9 + 7"):
        taught("+-"[text == "8 + 7"], read_sum(text), model)
    return model


@pytest.mark.parametrize(
    ("results", "known"),
    [("+", False), ("++", True), ("+-+", False), ("--++", True), ("++++-", True), ("++++--", False), ("---++-", False)],
)
def test_a_fact_is_known_after_first_sights_on_two_days_and_one_slip_does_not_undo_it(results, known):
    model = on_days(results)
    assert model.knows(FACT, model.last_at) is known


def test_repeats_on_one_day_make_nothing_known():
    assert mastery(taught("+" * 10)) is Mastery.LEARNING
    model = LearnerModel()
    for _day in range(5):
        taught("++++", model=on_days("-", model=model))
    assert mastery(model) is Mastery.LEARNING


def test_once_is_enough_where_the_model_expected_it_and_that_is_not_learning():
    model = LearnerModel()
    for fact in all_facts()[-60:]:
        taught("+", fact, model)
    unasked = read_sum("4 + 3")
    assert taught("+", unasked, model).knows(unasked, model.last_at)
    assert not any(model.learnt_on(fact, model.last_at) for fact in all_facts())


def test_a_fact_is_learnt_when_it_was_seen_not_to_be_known():
    learnt, brought = on_days("--++"), on_days("++")
    assert learnt.learnt_on(FACT, learnt.last_at) == "1970-01-05"
    assert brought.learnt_on(FACT, brought.last_at) is None


def test_a_slow_or_untimed_fact_is_known_but_not_by_heart():
    assert mastery(on_days("++", model=recalls())) is Mastery.FLUENT
    assert mastery(on_days("++", model=recalls()), fluent_seconds=3) is Mastery.KNOWN
    assert mastery(on_days("++", model=recalls(), seconds=None)) is Mastery.KNOWN


def test_a_child_who_counts_has_by_heart_only_what_is_too_quick_to_be_counted():
    model, double = LearnerModel(), read_sum("4 + 4")
    facts = [fact for fact in all_facts() if fact.sign == "+" and fact.largest <= 10]
    for _day in range(2):
        model.last_at += DAY
        for fact in facts:
            taught("+", fact, model, seconds=2.2 if fact == double else 2 + 0.9 * fact.right)
    by_heart = [fact for fact in facts if model.mastery(fact, model.last_at, 6) is Mastery.FLUENT]
    assert [fact for fact in by_heart if fact.right > 1] == [double]
    assert model.pace.counts_on.seconds_a_step == pytest.approx(0.8, abs=0.1)


def test_a_fact_is_never_known_from_helped_answers_alone():
    assert mastery(on_days("+" * 10, helped=True)) is Mastery.LEARNING


def test_a_fact_fades_without_practice():
    model = on_days("+++", model=recalls())
    assert chance(model, later=90 * DAY) < chance(model, later=DAY)
    assert (mastery(model, later=7 * DAY), mastery(model, later=90 * DAY)) == (Mastery.FLUENT, Mastery.KNOWN)


def test_every_form_of_a_fact_counts_for_it():
    model = on_days("+", read_sum("8 + ? = 13"), on_days("+", read_sum("5 + 8")))
    assert model.knows(FACT, model.last_at)


def test_for_a_new_child_a_subtraction_is_harder_than_its_addition():
    additions = [fact for fact in all_facts() if fact.sign == "+"]
    assert all(
        chance(LearnerModel(), f"{fact.result} − {fact.right}") < chance(LearnerModel(), str(fact))
        for fact in additions
    )


def test_for_a_new_child_larger_sums_are_harder():
    chances = [chance(LearnerModel(), text) for text in ("3 + 1", "4 + 2", "5 + 4", "8 + 7")]
    assert chances == sorted(set(chances), reverse=True)


def test_a_miss_tells_most_about_its_own_fact_and_then_about_related_ones():
    def after_missing(missed, known):
        model = LearnerModel()
        for _ in range(4):
            taught("+", read_sum(known), taught("-", read_sum(missed), model))
        return model

    missed, known = after_missing("8 + 5", "12 + 4"), after_missing("12 + 4", "8 + 5")
    own, related, other = (chance(known, each) - chance(missed, each) for each in ("8 + 5", "7 + 6", "4 + 3"))
    assert own > related > 2 * abs(other)


def test_a_fact_answered_slowly_is_less_sure():
    quick, slow = (taught("+", model=taught("+++", read_sum("2 + 1")), seconds=seconds) for seconds in (2, 12))
    assert chance(slow) < chance(quick)


def test_helped_and_mashed_answers_say_less():
    assert chance(LearnerModel()) < chance(taught("++", helped=True)) < chance(taught("++"))
    mashed = taught("-" * 50, mashed=True)
    assert chance(taught("---")) < chance(mashed) < chance(LearnerModel())
    assert (chance(mashed, later=DAY), mastery(mashed)) == (chance(LearnerModel()), Mastery.NEW)


def test_game_rules_and_counting_teach_it_nothing():
    model = taught("+-", RuleTurn(Rule.FROG, 0, 7), taught("+-", Count("doors", 3)))
    assert model == LearnerModel()


def test_a_child_who_was_weak_for_long_is_seen_to_improve():
    model = taught("+--" * 300)
    assert chance(model) < 0.45
    assert chance(taught("+" * 30, model=model)) > 0.8


def test_reviews_grow_further_apart_and_a_miss_starts_them_again():
    model, rests = taught("-+"), []
    for _ in range(4):
        rests.append(round((model.history(FACT).due_at - model.last_at) / DAY))
        taught("+", model=model, gap=rests[-1] * DAY)
    assert rests == [1, 3, 7, 14]
    assert taught("-", model=model).history(FACT).due_at < model.last_at + DAY


sums = st.builds("{} + {}".format, st.integers(0, 999), st.integers(0, 12)).map(read_sum)
times = st.floats(0, 4e9)


@given(st.lists(st.tuples(sums, st.booleans(), times, st.none() | st.floats(0, 60), st.booleans())), sums, times)
@example([(read_sum("2 + 1"), True, 0, seconds, False) for seconds in (1e-313, 1, 1)], read_sum("2 + 1"), 0)
def test_the_chance_is_never_certain_whatever_the_answers_and_the_clock(answers, question, now):
    model = LearnerModel()
    for asked, right, at, seconds, helped in answers:
        model.learn(answer_to(asked, right, at, seconds=seconds, helped=helped))
    assert 0 < model.chance(question, now) < 1


def test_misses_at_the_easiest_sums_place_a_beginner_low():
    model = LearnerModel()
    for number, result in enumerate("+------", 1):
        taught(result, read_sum(f"{number} + 1"), model)
    assert chance(model, "8 + 1") < 0.2


def test_a_rule_is_inferred_from_four_cases_over_two_days_and_is_never_by_heart_unseen():
    model, unasked = LearnerModel(), read_sum("7 + 1")
    for case in ("2 + 1", "1 + 4", "5 + 1", "6 + 1"):
        taught("+", read_sum(case), model)
    assert not model.knows(unasked, model.last_at)
    now = on_days("+", read_sum("3 + 1"), model).last_at
    assert (model.mastery(unasked, now, 6), model.is_inferred(unasked, now)) == (Mastery.KNOWN, True)
    assert not any(model.knows(read_sum(text), now) for text in ("7 − 1", "9 + 1"))
    assert not taught("-", unasked, model).knows(unasked, now)


@pytest.mark.parametrize(
    ("results", "days", "known"), [("-+++-+++++", 2, True), ("-++-+++-++", 2, False), ("+" * 10, 1, False)]
)
def test_a_family_needs_eight_of_its_last_ten_sums_over_two_days(results, days, known):
    model, sums = LearnerModel(), sums_of(stations()["to-twenty"])
    for number, (result, question) in enumerate(zip(results, sums, strict=False)):
        taught(result, question, model, gap=DAY if days > 1 and number == 5 else 10)
    assert model.knows_family("to-twenty") is known


def test_the_model_keeps_only_the_latest_sums_of_a_family():
    model = LearnerModel()
    for question in sums_of(stations()["to-twenty"]):
        taught("+", question, model)
    assert len(model.cases) == CASES_KEPT


def test_what_a_child_is_shown_never_falls_back():
    model = on_days("+++---", model=recalls())
    assert (mastery(model), model.best_mastery(FACT, 6)) == (Mastery.LEARNING, Mastery.FLUENT)
