"""Everything on every child's screen is reached by taps alone. No screen is listed here: new ones are found."""

import importlib
import inspect
import pkgutil
import re
from functools import cache
from random import Random

import pytest

import trainer.ui
from tests.support.finger import Finger, unasked_advice
from tests.support.tour import tour
from trainer.ui.colours import FIRST, SECOND
from trainer.ui.stage.canvas import Box
from trainer.ui.stage.steps import Choice, Choose, Step

# The plain note that the day's limit brings.
ONLY_IN_TROUBLE = {"goodbye"}
# Games of many tablets need more than one finger, and have their own tests in `together`.
ELSEWHERE, ONLY_TOGETHER = r"corner|browser|terminal|ui\.together", {"until"}


@cache
def childrens_code():
    found = pkgutil.walk_packages(trainer.ui.__path__, "trainer.ui.")
    modules = [importlib.import_module(each.name) for each in found if not re.search(ELSEWHERE, each.name)]
    return [
        each
        for module in modules
        for each in vars(module).values()
        if getattr(each, "__module__", "") == module.__name__
    ]


def unreached(finger):
    """The scripts that never ran, and the kinds of step that were never shown."""
    generators = filter(inspect.isgeneratorfunction, childrens_code())
    scripts = [each for each in generators if "Step[" in str(each.__annotations__["return"])]
    kinds = [each for each in childrens_code() if inspect.isclass(each) and issubclass(each, Step)]
    missed = [each for each in scripts if each.__code__ not in finger.called]
    missed += [kind for kind in kinds if not any(issubclass(met, kind) for met in finger.kinds)]
    return {each.__name__ for each in missed} - ONLY_IN_TROUBLE - ONLY_TOGETHER


@pytest.mark.slow
def test_a_finger_reaches_all_that_keys_do_and_is_given_no_advice(services, mia):
    finger = Finger(Random(1))
    tour(finger, services, mia, until=lambda: not unreached(finger))
    assert finger.faults == {}
    assert unreached(finger) == set()


def test_the_finger_finds_a_page_that_only_keys_can_turn():
    def album():
        def page(canvas):
            canvas.fill(Box(0, 2, 80, 10), (FIRST, SECOND)[leafing.highlighted])

        leafing = Choose(page, [Choice(number, Box(10 + 20 * number, 16, 10, 4)) for number in range(2)])
        yield from leafing

    finger = Finger(Random(1))
    finger.play(album())
    assert ["only keys can show" in fault for fault in finger.faults.values()] == [True]


def test_the_finger_finds_a_choice_that_is_framed_or_spoken_before_it_is_touched():
    def shop(words):
        choices = [Choice(label, Box(20 * at, 16, 12, 4), label=label) for at, label in enumerate(("Not now", "Yes"))]
        return Choose(lambda _canvas: None, choices, words)

    assert unasked_advice(shop("Shall we buy it?")) is None
    assert unasked_advice(shop("Shall we buy it? Not now")) == "says “Not now” with its question"
    framing = shop("Shall we buy it?")
    framing.backdrop = lambda canvas: canvas.frame(framing.choices[framing.highlighted].box.grown(1), FIRST)
    assert unasked_advice(framing) == "frames a choice that has not been touched"
