"""A browser's tab by its messages alone: timing, guards, and what a page is sent."""

import json

import pytest

from lessons.help import Asking
from lessons.questions import Count
from tests.support.page import Page
from trainer.practice.settings import change
from trainer.store.departures import remove_learners
from trainer.ui.browser import sprites
from trainer.ui.browser.drawing import Drawing
from trainer.ui.browser.tab import BadMessage
from trainer.ui.stage.canvas import Box
from trainer.ui.stage.pauses import HOPS, SILENCE
from trainer.ui.stage.question import Ask
from trainer.ui.stage.scene import Scene
from trainer.ui.stage.steps import Choice, Choose


def test_an_answer_is_timed_by_the_page(services, mia):
    page = Page(services).reach_sum()
    page.tap(*page.answer, seconds=0)
    page.tap("OK", seconds=1.5)
    assert [each.seconds for each in services.store.answers.of(mia.id)] == [1.5]


def test_a_tap_that_was_aimed_at_the_screen_before_does_nothing(services, mia):
    page = Page(services)
    first = page.step
    page.tap("Mia")
    page.send("tap", key="choice-0", step=first)
    assert page.text == "What shall we do?"


def test_a_double_tap_types_eleven_and_does_not_fall_through(services, mia):
    page = Page(services)
    page.tap("Mia")
    page.tap("Today", seconds=0.2, repeated=True)
    assert page.text == "What shall we do?"
    page = Page(services).reach_sum()
    page.tap("1")
    page.tap("1", seconds=0.2, repeated=True)
    assert "11" in page.text


def test_no_choice_is_framed_for_a_finger_or_spoken_with_its_question(services, mia):
    page = Page(services)
    page.tap("Mia")
    assert not any(each["highlighted"] for each in page.view["buttons"])
    assert page.said == ["Who is playing?", "What shall we do?"]
    page.send("key", key="right")
    assert [each["name"] for each in page.view["buttons"] if each["highlighted"]] == ["10 Pigs"] == page.said[2:]


def test_the_first_screen_keeps_up_with_the_children(services, store, mia):
    page = Page(services)
    page.wait()
    assert (len(page.frames), len(page.said)) == (1, 1)
    store.learners.add("Leo", services.now())
    remove_learners(store, [mia])
    page.wait()
    assert page.names == ["Leo", "I'm new", "Grown-ups"]


def test_a_classs_first_screen_keeps_up_with_its_language_and_another_tab_keeps_its_own(services, store):
    store.learners.add("Leo", services.now(), class_name="1A")
    page, other = Page(services, served_class_id=store.classes.find("1A").id), Page(services)
    change(store, "1A", {"language": "ru"}, services.now())
    page.take(page.tab.wake())
    other.wait()
    other.tap("Leo")
    other.send("key", key="escape")
    assert (page.text, page.view["language"], other.text) == ("Кто играет?", "ru", "Who is playing?")


def test_a_motion_is_sent_once_and_ends_by_a_single_tick(services, mia):
    page = Page(services, still=False)
    page.tap("Mia", "10 Pigs", "Go on")
    dealing = page.frames[-1]
    assert (dealing["seconds"], page.until) == (1.8, 1.8)
    assert len({json.dumps(each.get("marks")) for each in dealing["views"]}) > 5
    page.wait()
    assert page.step == dealing["step"] + 1


def test_sprites_are_sent_once_and_afresh_when_there_are_too_many(services, mia, monkeypatch):
    page = Page(services)
    page.tap("Mia")
    page.send("key", key="escape")
    assert page.frames[-1]["sprites"] == {}
    monkeypatch.setattr(sprites, "MOST_KNOWN", 3)
    page.reach_sum()
    assert page.frames[-1]["afresh"]


def test_after_a_long_silence_a_pig_points_at_each_choice_in_turn_and_then_goes(services, mia):
    page = Page(services, still=False)
    page.tap("Mia")
    assert (page.view["pointer"], page.until) == (None, SILENCE)
    pointed = []
    for _hop in range(HOPS):
        page.wait()
        pointed.append(page.view["pointer"]["key"])
    assert set(pointed) == {each["key"] for each in page.view["buttons"]}
    assert page.said[1:] == ["What shall we do?"] * 2
    page.wait()
    assert page.view["pointer"] is None


@pytest.mark.parametrize(
    ("others", "pause", "asks"),
    [
        ([], {"hours": 22}, True),
        ([], {"hours": 2}, False),
        (["Leo"], {"minutes": 20}, True),
        (["Leo"], {"minutes": 5}, False),
    ],
)
@pytest.mark.parametrize("touched", [True, False])
def test_after_a_night_or_a_long_pause_it_asks_who_plays(services, store, clock, mia, others, pause, asks, touched):
    for name in others:
        store.learners.add(name, clock())
    page = Page(services).reach_sum()
    page.tap(*page.answer)
    clock.advance(**pause)
    page.tap("OK") if touched else page.wait()
    assert (page.text == "Who is playing?") == asks
    assert len(list(store.answers.of(mia.id))) == (touched and not asks)


@pytest.mark.parametrize(
    "message",
    [
        None,
        [],
        {},
        {"type": "hello"},
        {"type": "tap", "step": 1, "after": float("nan"), "key": "choice-0"},
        {"type": "key"},
    ],
)
def test_a_message_that_no_page_sends_is_refused_and_play_goes_on(services, mia, message):
    page = Page(services)
    with pytest.raises(BadMessage):
        page.tab.receive(message)
    for kind in ("tap", "focus"):
        page.send(kind, key="choice-99")
    page.tap("Mia")
    assert page.text == "What shall we do?"


def test_a_screen_reader_is_given_things_to_count():
    drawing = Drawing()
    Ask(Scene(lambda _canvas: None, "How many?"), Asking(Count("pigs", 3)), None).draw(drawing)
    assert drawing.view(sprites.SentSprites())["description"] == "oink, oink, oink"


def test_the_pigs_reminder_does_not_make_a_slow_answer_quick(services, mia, monkeypatch):
    monkeypatch.setattr("trainer.ui.stage.stopwatch.DRIFT", 600)
    page = Page(services, still=False).reach_sum()
    page.wait()
    assert page.said[-1].endswith("Type your number, then the tick.")
    page.tap(*page.answer, "OK")
    assert next(iter(services.store.answers.of(mia.id))).seconds > SILENCE


@pytest.mark.parametrize(
    ("label", "speech", "name"),
    [("30 + 4", "Tens and ones.", "Tens and ones. 30 + 4"), ("Roll ●●", "Roll", "Roll"), ("◆◇", " ", "◆◇")],
)
def test_a_buttons_name_holds_the_words_on_it(label, speech, name):
    drawing = Drawing()
    Choose(lambda _canvas: None, [Choice(None, Box(1, 14, 18, 9), label=label, speech=speech)]).draw(drawing)
    assert [each["name"] for each in drawing.view(sprites.SentSprites())["buttons"]] == [name]


def test_a_class_with_no_children_yet_is_told_what_to_do(services, store):
    only_child = store.learners.add("Ann", services.now(), class_name="1B")
    remove_learners(store, [only_child])
    page = Page(services, served_class_id=only_child.class_id)
    assert (page.said, page.names) == (["Nobody is here yet. Ask a grown-up to add you!"], ["Grown-ups"])
    assert page.view["marks"]
