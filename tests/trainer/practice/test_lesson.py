from random import Random

import pytest

from content.stations import all_lessons, stations
from content.tales import tales
from lessons.course import Listen, Phase, Puzzle, Read, Solve, Topic
from lessons.help import Help
from lessons.skills import all_facts, station_of
from tests.support.players import led_over_ten, take_step
from tests.support.results import Diary
from trainer.practice.assignments import Task, give
from trainer.practice.lesson import Lesson, album_of
from trainer.practice.plan import lately, next_lesson, next_tale, teaching
from trainer.practice.settings import change
from trainer.practice.sitting import Reply
from trainer.store.events import LessonFinished

RED, HANSEL, SNOW, *_ = tales().values()
STATIONS = [name for name in stations() if name != "pairs-of-ten"]


def one_step(lesson, misses=0):
    if asked := lesson.asking:
        lesson.answer(Reply(asked.question.expected + (asked.tries < misses)))
    elif isinstance(task := lesson.task, Puzzle):
        lesson.try_card(task, next(card for card in task.hand if card not in task.tried))
    else:
        take_step(lesson)


def play(lesson, until=None, misses=0):
    while not lesson.finished and lesson.place.part is not until:
        one_step(lesson, misses)
    return lesson


@pytest.mark.parametrize("misses", [0, 2])
@pytest.mark.parametrize("tale", tales().values(), ids=tales())
def test_the_cards_go_to_a_child_who_got_some_of_it_right(services, mia, tale, misses):
    lesson = play(Lesson.open(services, mia.id, tale.id), misses=misses)
    assert album_of(lesson.host, services.now()).finished == [tale] * (not misses)
    assert {(answer.activity, answer.right) for answer in services.store.answers.of(mia.id)} == {("lesson", not misses)}


def test_a_lesson_goes_on_from_any_step_after_a_restart(services, mia):
    lesson = Lesson.open(services, mia.id, "frog-king")
    while not lesson.finished:
        reopened = Lesson.open(services, mia.id, lesson.subject.id)
        assert reopened.state == lesson.state
        one_step(lesson := reopened, misses=1)


def test_answers_with_a_picture_count_as_helped(services, mia):
    led_over_ten(services, mia)
    play(Lesson.open(services, mia.id, SNOW.id), until=Phase.BRIDGE)
    assert [answer.helped for answer in services.store.answers.of(mia.id)] == [True] * 4 + [False] * 3


def test_the_check_has_no_hints_until_a_miss(services, mia):
    change(services.store, mia, {"dots": "always"}, services.now())
    lesson = play(Lesson.open(services, mia.id, SNOW.id), until=Phase.CHECK)
    lesson.go_on()
    assert not lesson.gives_hints
    assert not lesson.asking.helped
    lesson.answer(Reply(None))
    assert lesson.asking.help is Help.TIP


def test_with_max_ten_no_larger_sum_is_asked(services, mia):
    change(services.store, mia, {"max": "10"}, services.now())
    for tale in tales().values():
        play(Lesson.open(services, mia.id, tale.id))
    assert max(answer.expected for answer in services.store.answers.of(mia.id)) == 10


def test_a_wrong_card_keeps_the_puzzle_open(services, mia):
    led_over_ten(services, mia)
    lesson = play(Lesson.open(services, mia.id, SNOW.id), until=Phase.PUZZLES)
    wrong = next(card for card in lesson.task.hand if card != 3)
    lesson.try_card(lesson.task, wrong)
    assert lesson.answer(Reply(7 + wrong))
    assert (lesson.task.stack, lesson.task.tried) == (7, (wrong,))


def test_a_lesson_returns_as_a_review_after_some_days(services, mia, clock):
    learner = play(Lesson.open(services, mia.id, RED.id)).host
    assert (next_tale(learner, clock()), album_of(learner, clock()).due) == (HANSEL, [])
    clock.advance(days=3)
    assert (next_tale(learner, clock()), album_of(learner, clock()).due) == (RED, [RED])
    review = Lesson.open(services, mia.id, RED.id)
    assert review.task == Listen(Topic.REMEMBER)
    play(review)
    assert not album_of(learner, clock()).due
    assert Lesson.open(services, mia.id, RED.id).task == Read(0)


def test_an_assignment_comes_before_a_lesson_left_half_done(services, mia):
    learner = play(Lesson.open(services, mia.id, SNOW.id), until=Phase.FORMS).host
    assert next_tale(learner, services.now()) == SNOW
    give(services.store, [mia], Task(lesson=HANSEL.id), services.now())
    assert next_tale(learner, services.now()) == HANSEL
    play(Lesson.open(services, mia.id, HANSEL.id))
    assert next_tale(learner, services.now()) == SNOW


def planned_lesson(learner, now):
    standing = learner.standing(now)
    return teaching(learner, standing, lately(learner, standing), now)


def test_a_lesson_opened_by_mistake_changes_no_plan(services, mia, clock):
    play(Lesson.open(services, mia.id, RED.id))
    learner = play(Lesson.open(services, mia.id, RED.id), until=Phase.CHECK).host
    before = planned_lesson(learner, clock()), next_lesson(learner, clock())
    assert RED.id not in (before[0].lesson, before[1])
    Lesson.open(services, mia.id, HANSEL.id)
    assert next_lesson(learner, clock()) == before[1]
    play(snow_white := Lesson.open(services, mia.id, SNOW.id), until=Phase.ACTING)
    assert planned_lesson(learner, clock()) == before[0]
    play(snow_white, until=Phase.FORMS)
    assert planned_lesson(services.learner(mia.id), clock()).lesson == SNOW.id


def test_a_glance_at_a_finished_tale_does_not_cost_its_short_review(services, mia, clock):
    play(Lesson.open(services, mia.id, RED.id))
    assert Lesson.open(services, mia.id, RED.id).task == Read(0)
    clock.advance(days=3)
    assert Lesson.open(services, mia.id, RED.id).task == Listen(Topic.REMEMBER)
    assert len(services.store.sittings.unfinished(mia.id)) == 1


def answers_of(services, child):
    return list(services.store.answers.of(child.id))


@pytest.mark.parametrize("station", STATIONS)
def test_a_station_lesson_has_every_part_and_goes_on_from_any_step(services, mia, station):
    lesson, parts = Lesson.open(services, mia.id, station), []
    while not lesson.finished:
        reopened = Lesson.open(services, mia.id, station)
        assert reopened.state == lesson.state
        assert reopened.is_sound()
        parts.append(reopened.place.part)
        take_step(lesson := reopened)
    puzzles = [] if stations()[station].beside else [Phase.PUZZLES]
    assert list(dict.fromkeys(parts)) == [Phase.STORY, Phase.ACTING, Phase.FORMS, *puzzles, Phase.CHECK, Phase.ENDING]
    answers = answers_of(services, mia)
    assert 12 <= len(answers) <= 16
    assert sum(bool(each.sum) and 0 in (each.sum.right, each.sum.result) for each in answers) <= 4
    assert not any(each.helped for each in answers[-3 if station == "counting" else -4 :])
    assert album_of(lesson.host, services.now()).has_finished(station)


def test_a_stations_check_mixes_in_earlier_facts(services, mia):
    play(Lesson.open(services, mia.id, "whats-left"))
    assert [station_of(each.sum).id == "whats-left" for each in answers_of(services, mia)[-4:]] == [False, True] * 2


@pytest.mark.parametrize("largest", [5, 10])
@pytest.mark.slow
def test_no_lesson_asks_beyond_max(services, mia, largest):
    change(services.store, mia, {"max": str(largest)}, services.now())
    for name in all_lessons():
        play(Lesson.open(services, mia.id, name))
    assert max(each.sum.largest if each.sum else each.expected for each in answers_of(services, mia)) == largest


def test_the_easy_sums_of_a_second_year_child_are_not_the_very_first(services):
    diary = Diary(services.store, time=services.now()).wait(-2).know(all_facts()).wait(1).place("big-plus")
    fit = Lesson.open(services, diary.learner.id, "big-plus").state.fit
    assert min(each.largest for each in (*fit.easier, *fit.earlier)) > 10


def test_a_tale_leads_nobody_over_ten_too_soon(services, mia):
    play(Lesson.open(services, mia.id, SNOW.id))
    assert max(each.sum.largest for each in answers_of(services, mia)) == 10


@pytest.mark.parametrize("name", ["snow-white", "doubles"])
def test_a_lesson_with_nothing_right_does_not_count_and_comes_again_with_more_pictures(services, mia, name):
    lesson = play(Lesson.open(services, mia.id, name), misses=1)
    assert [event.details.passed for event in services.store.events.of(mia.id, LessonFinished)] == [False]
    assert not album_of(lesson.host, services.now()).has_finished(name)
    again, aids = Lesson.open(services, mia.id, name), set()
    while not again.finished:
        if again.place.part is Phase.FORMS and not again.task.earlier:
            aids.add(again.task.picture.value)
        take_step(again)
    assert aids
    assert "none" not in aids
    assert album_of(lesson.host, services.now()).has_finished(name)


def test_a_stations_review_is_short_and_leaves_out_the_story(services, mia, clock):
    play(Lesson.open(services, mia.id, "teens"))
    first = len(answers_of(services, mia))
    clock.advance(days=3)
    review = Lesson.open(services, mia.id, "teens")
    while not review.finished:
        assert not isinstance(review.task, Read)
        take_step(review)
    assert len(answers_of(services, mia)) - first <= 11 < first


def test_the_station_of_the_tales_opens_the_next_one(services, mia):
    play(Lesson.open(services, mia.id, "pairs-of-ten"))
    assert Lesson.open(services, mia.id, "pairs-of-ten").subject == HANSEL


def test_a_finish_dated_by_a_wrong_clock_keeps_its_cards_and_its_review(services, mia, clock):
    clock.advance(days=9000)
    learner = play(Lesson.open(services, mia.id, RED.id)).host
    clock.advance(days=-9000)
    assert album_of(learner, clock()).due == [RED]


@pytest.mark.parametrize("name", [*tales(), *STATIONS])
def test_a_child_who_misses_a_lot_is_not_kept_long_and_gets_easier_sums_between(services, mia, name):
    led_over_ten(services, mia)
    lesson, random, easier = Lesson.open(services, mia.id, name), Random(name), 0
    while not lesson.finished:
        task = lesson.task
        if not lesson.asking:
            one_step(lesson)
            continue
        earlier = isinstance(task, Solve) and task.earlier
        easier += earlier and lesson.place.part is not Phase.CHECK
        take_step(lesson, miss=not (earlier or lesson.asking.tries) and random.random() < 0.7)
    assert len(answers_of(services, mia)) <= (20 if name in tales() else 16)
    assert easier
