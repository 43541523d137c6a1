"""Each kind of fault that help could have, over every sum of the course in every form."""

import re
from itertools import pairwise

import pytest

from content.i18n import in_language, languages
from content.stations import stations
from lessons.help import Asking, Help
from lessons.mistakes import Mistake, mistake_in
from lessons.questions import MINUS, PLUS, TEN, Blank, Count, Rule, RuleTurn, Sum, read_sum
from lessons.skills import all_facts, station_of, sums_of
from lessons.strategies import STRATEGIES, explain, strategy_for
from lessons.strategies.explanation import Counters, Counting, Dot, Ground, Track


def forms_of(fact):
    orders = {(fact.left, fact.right), (fact.right, fact.left)} if fact.sign == PLUS else {(fact.left, fact.right)}
    return [Sum(left, fact.sign, right, blank) for left, right in sorted(orders) for blank in Blank]


FIRST_YEAR = [each for each in stations().values() if sums_of(each) and not each.families]
COURSE = [form for station in FIRST_YEAR for fact in sums_of(station) for form in forms_of(fact)]
# What the card tables and the dice can ask as well. Sums beyond twenty are in test_hundred.py.
ANY = [
    Sum(*numbers, blank)
    for whole in range(21)
    for part in range(whole + 1)
    for numbers in ((part, PLUS, whole - part), (whole, MINUS, part))
    for blank in Blank
]
EXPLAINED = [(each, explain(each)) for each in ANY] + [
    (each, explain(each, name)) for each in COURSE for name in ("count", "hops")
]


def has_zero(question):
    return 0 in (question.left, question.right, question.result)


def count(figure, *dots):
    return sum(each.dot in dots for each in figure.counters)


def worded(explanation):
    return [(explanation.tip, explanation.figure), *((step.words, step.figure) for step in explanation.steps)]


def test_the_course_is_all_here():
    assert len(all_facts()) == 187
    assert {each.fact for each in COURSE} > set(all_facts())
    assert set(COURSE) < set(ANY)


@pytest.mark.parametrize("station", FIRST_YEAR, ids=lambda each: each.id)
def test_a_stations_strategy_suits_all_its_sums(station):
    counted = [each for each in COURSE if station_of(each) == station and explain(each) == explain(each, "count")]
    assert [each for each in counted if not has_zero(each)] == []


PICTURED = {
    r"mirror|[Dd]ouble": lambda figure: isinstance(figure, Counters) and figure.ground is Ground.MIRROR,
    r"frog|[Hh]op|[Ll]eap": lambda figure: isinstance(figure, Track),
    r"frame|the ten|full ten|to ten": lambda figure: figure.ground is not Ground.MIRROR and figure.cells >= TEN,
    r"\brings": lambda figure: count(figure, Dot.WANTED),
    r"hid(es|ing)": lambda figure: any(each.hidden for each in figure.counters),
    r"Take \w+ away|Take away": lambda figure: count(figure, Dot.TAKEN),
}


@pytest.mark.parametrize("words", PICTURED)
def test_the_picture_holds_what_the_words_point_at(words):
    met = [
        (q, figure) for q, explanation in EXPLAINED for said, figure in worded(explanation) if re.search(words, said)
    ]
    assert met
    assert [question for question, figure in met if not PICTURED[words](figure)] == []


def test_the_tip_and_every_step_share_one_kind_of_picture():
    for question, explanation in EXPLAINED:
        grounds = {getattr(figure, "ground", Track) for _words, figure in worded(explanation)}
        assert len(grounds) == 1, question


def test_the_counters_are_the_questions_numbers():
    for question, explanation in EXPLAINED:
        if isinstance(figure := explanation.figure, Track):
            assert question.expected in (figure.goal, abs(figure.goal - figure.start)), question
            continue
        assert len({each.place for each in figure.counters}) == len(figure.counters) == question.largest, question
        if question.sign == MINUS and question.blank is Blank.RESULT:
            assert count(figure, Dot.TAKEN) == question.right, question


def test_rings_are_as_many_as_are_missing_and_have_no_empty_cell_beside_them():
    for question, explanation in EXPLAINED:
        for words, figure in worded(explanation):
            if re.search(r"\brings", words):
                assert count(figure, Dot.WANTED) == question.expected, question
                assert figure.ground is Ground.MIRROR or figure.cells == len(figure.counters), question


def test_a_subtraction_is_never_two_piles():
    for question, explanation in EXPLAINED:
        if question.sign == MINUS and question.blank is Blank.RESULT:
            for _words, figure in worded(explanation):
                if isinstance(figure, Counters):
                    assert sorted(each.place for each in figure.counters) == list(range(question.left)), question
                    assert not count(figure, Dot.SECOND), question


def test_what_is_taken_away_stays_where_it_lay_from_the_tip_to_the_last_step():
    def taken(figure):
        return {each.place for each in figure.counters if each.dot is Dot.TAKEN}

    for question, explanation in EXPLAINED:
        if question.sign == MINUS and question.blank is Blank.RESULT and isinstance(explanation.figure, Counters):
            shown = [taken(step.figure) for step in explanation.steps]
            assert all(before <= after for before, after in pairwise(shown)), question
            assert shown[-1] == taken(explanation.figure), question


def test_the_steps_stop_one_short():
    for question, explanation in EXPLAINED:
        *told, last = explanation.steps
        assert told, question
        assert last.line is None or last.line.expected == question.expected, question
        assert not re.search(rf"(make|leaves|it is on) {question.expected}\.", last.words), question
        assert question.fact not in [step.line.fact for step in told if isinstance(step.line, Sum)], question
        if isinstance(last.line, Counting):
            assert f"{question.expected}…" not in last.words, question
        if isinstance(last.figure, Track) and question.blank is Blank.RESULT and not has_zero(question):
            assert question.expected in last.figure.unnamed, question


def test_a_key_number_is_asked_before_it_is_told_and_never_in_the_first_or_last_step():
    asking = {station_of(q).id for q in COURSE for step in explain(q).steps if step.key}
    # At these the answer is itself the key number: the one hop, or the part that is missing.
    others = {each.id for each in FIRST_YEAR} - asking
    assert others <= {"one-more", "pairs-of-ten", "whats-left"}
    for question, explanation in EXPLAINED:
        first, *_others, last = explanation.steps
        assert (first.key, last.key) == (None, None), question
        for step, told in pairwise(explanation.steps):
            if step.key:
                assert step.words.endswith("?"), question
                assert re.search(rf"\b{step.line.expected}\b", told.words), question


def test_a_count_starts_at_one_of_the_sums_own_numbers_and_the_start_is_no_hop():
    hopping = [(q, each) for q, each in EXPLAINED if "no hop" in each.tip and "Zero" not in each.tip]
    assert {read_sum("5 − 1"), read_sum("7 − 2"), read_sum("3 + 1")} <= {q for q, _each in hopping}
    for question, explanation in hopping:
        start = explanation.figure.start
        assert start in question.shown, question
        assert start in (explanation.figure.pads[0], explanation.figure.pads[-1]), question
        assert all(step.line.numbers[0] == start for step in explanation.steps if step.line), question
        assert any("no hop" in step.words for step in explanation.steps), question
    for question, explanation in EXPLAINED:
        for step in explanation.steps:
            if (
                isinstance(step.line, Counting)
                and not step.key
                and not re.search("Count (in twos|the|what|its|with)", step.words)
            ):
                assert step.line.numbers[0] in question.shown, question


def test_where_a_part_is_asked_for_every_empty_cell_belongs_to_it():
    for question, explanation in EXPLAINED:
        for words, figure in worded(explanation):
            if isinstance(figure, Counters) and figure.ground is not Ground.MIRROR and "how many more" in words.lower():
                empty = figure.cells - len(figure.counters)
                assert empty in (0, question.expected) or not question.expected, question


def test_no_fact_is_worked_by_repeating_it():
    assert [each for each in COURSE if explain(each).steps[-1].line == each] == []


@pytest.mark.parametrize(
    ("written", "lines"),
    [
        ("5 + 8", ["8 + 2 = 10", "5 − 2 = 3", "10 + 3 = ?"]),
        ("7 + 6", ["6 + 6 = 12", "12 + 1 = ?"]),
        ("13 − 5", ["13 − 3 = 10", "3 + 2 = 5", "10 − 2 = ?"]),
        ("8 − 7", ["7 + ? = 8"]),
        ("8 + ? = 13", ["8 + 2 = 10", "10 + 3 = 13", "2 + 3 = ?"]),
        ("17 − 4", ["10 + 7 = 17", "7 − 4 = 3", "10 + 3 = ?"]),
    ],
)
def test_worked_steps(written, lines):
    *told, last = [step.line for step in explain(read_sum(written)).steps if step.line and not step.key]
    assert [*(line.solved for line in told), last.line()] == lines


@pytest.mark.parametrize("code", languages())
def test_every_sentence_fits_its_line(code):
    with in_language(code):
        for question in [*COURSE, *(Count("doors", number) for number in range(11))]:
            for explanation in (question.explanation(), question.explanation("count")):
                assert len(explanation.tip) <= 150, explanation.tip
                assert len(explanation.steps[0].words) <= 78 - len("Пока нет. "), explanation.steps[0].words
                assert [step.words for step in explanation.steps if len(step.words) > 78] == []
                for step, told in pairwise(explanation.steps):
                    assert not step.key or max(len(step.words), len(told.words)) <= 78 - len("Твой черёд! "), step


def test_a_child_gets_only_a_strategy_that_they_have_met():
    for here in FIRST_YEAR:
        met = [each for each in stations().values() if each.order <= here.order]
        for question in COURSE:
            chosen = strategy_for(question, met.__contains__)
            own = station_of(question)
            assert (
                chosen == own.strategy if own in met else chosen in {"count", "hops"} & {each.strategy for each in met}
            )
    at_two_more = lambda station: station.order <= stations()["two-more"].order  # noqa: E731
    assert [strategy_for(read_sum(each), at_two_more) for each in ("9 + 2", "8 + 5")] == ["hops", "count"]


def test_any_strategy_may_be_named_for_any_sum():
    for name in STRATEGIES:
        for question in COURSE:
            line = explain(question, name).steps[-1].line
            assert line is None or line.expected == question.expected


def test_a_bridge_fills_up_its_first_number_even_if_that_is_the_smaller():
    def lines(strategy):
        return [step.line.solved for step in explain(read_sum("5 + 7"), strategy).steps[2:]]

    assert lines("bridge") == ["5 + 5 = 10", "7 − 5 = 2", "10 + 2 = 12"]
    assert lines("up-to-ten")[0] == "7 + 3 = 10"


def test_each_kind_of_mistake_gets_words_of_its_own():
    for question in COURSE:
        kinds = {mistake_in(question, given) for given in range(120)} - {None, Mistake.OTHER}
        remarks = {question.remark(kind) for kind in kinds}
        assert len(remarks - {""}) == len(kinds), question


def test_the_two_slips_in_going_down_through_ten():
    across = sums_of(stations()["down-through-ten"])
    for fact in across:
        assert mistake_in(fact, 10) == "stopped-at-ten"
        assert mistake_in(fact, 10 + fact.right - fact.left % 10) == "smaller-from-larger"
    others = [each for each in COURSE if each not in across]
    assert Mistake.SMALLER_FROM_LARGER not in {mistake_in(each, given) for each in others for given in range(21)}


def test_the_answer_is_shown_only_after_a_miss_at_the_worked_steps():
    asked, levels = Asking(read_sum("8 − 7")), []
    for _miss in range(4):
        asked = asked.after_miss(Mistake.OTHER)
        levels.append((asked.help, asked.worked_out))
    assert levels == [(Help.TIP, True), (Help.WORKED, True), (Help.SHOWN, False), (Help.SHOWN, False)]
    asked = Asking(read_sum("8 − 7"))
    for _asking in range(4):
        asked = asked.after_asking_for_help()
    assert (asked.help, asked.copied) == (Help.WORKED, False)


def test_a_frog_is_never_worked_as_a_sum():
    asked = Asking(RuleTurn(Rule.FROG, 0, value_before=7))
    assert asked.after_asking_for_help().after_asking_for_help().help is Help.TIP
    assert asked.after_miss(Mistake.OTHER).after_miss(Mistake.OTHER).help is Help.SHOWN
