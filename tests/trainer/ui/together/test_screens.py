"""Every screen of both games in Chromium: on a phone and a tablet, and the board on two projectors."""

import json

import pytest

from content.i18n import _, in_language
from tests.support.axe import serious_faults  # noqa: F401
from tests.support.bare_page import MISFITS, open_bare_page
from tests.support.browser import browser  # noqa: F401
from tests.support.child import TABLET, UPRIGHT_PHONE, touch_screen
from tests.support.classroom import NAMES, big_screen, next_question, play_on
from trainer.practice.together.friends import FAIR_MOMENT, UNTIL_ASLEEP
from trainer.store.events import PlacedByGrownUp

PROJECTOR = {"width": 1920, "height": 1080}


def frame_of(desk):
    """All that the desk shows, as one message."""
    return json.dumps(
        {
            "type": "frame",
            "step": desk.step,
            "afresh": True,
            "sprites": desk.sprites,
            "seconds": 0,
            "views": [desk.view],
        }
    )


def friends_screens(classroom):
    desks = [classroom.desk(name) for name in NAMES[:8]]
    yield "menu", desks[0]
    for count, desk in enumerate(desks, 1):
        desk.tap(_("With friends"))
        if count in (1, 3, 8):
            yield f"{count} waiting", desks[0]
    desks[0].tap(NAMES[2])
    yield "one picked", desks[0]
    desks[0].tap(NAMES[2])
    desks[0].tap(_("Start"))
    play_on(desks, lambda: any(desk.is_picking and desk.view["bar"]["seats"] for desk in desks))
    player, other, *_rest = sorted(desks, key=lambda desk: not desk.is_picking)
    other.pass_notes()
    yield "picking", player
    yield "watching", other
    player.pick_card()
    other.pass_notes()
    yield "asked", other
    other.say()
    other.pass_notes()
    yield "answered", other
    other.rest(UNTIL_ASLEEP + FAIR_MOMENT + 4)
    yield "asleep", player


def board_screens(classroom):
    """Those whose name starts with "big" are the teacher's."""
    desks = [classroom.desk(name) for name in NAMES]
    screen = big_screen(classroom, _("Another table"), _("Down from 20"))
    screen.pass_notes()
    yield "big hand", screen
    yield "looking up", desks[0]
    next_question(screen)
    for desk, off_by in zip(desks, (0, 0, 0, 0, 1, 1, -1, 2), strict=False):
        desk.say(off_by)
    yield "big count", screen
    yield "answer in", desks[0]
    desks[-1].tap(_("I don't know"))
    screen.tap(_("Reveal"))
    yield "big numbers", screen
    yield "right", desks[0]
    screen.tap(_("Show how"), _("Next step"))
    yield "big strategy", screen
    for desk in desks:
        desk.close()
    while next_question(screen):
        screen.say()
    yield "big end", screen


def all_frames(classroom):
    for child in classroom.children.values():
        classroom.store.events.add(child.id, PlacedByGrownUp(station="doubles"), classroom.services.now())
    frames = {name: frame_of(desk) for name, desk in friends_screens(classroom)}
    classroom.kill_host()
    return frames | {name: frame_of(desk) for name, desk in board_screens(classroom)}


@pytest.mark.parametrize("code", ["en", "ru"])
async def test_every_screen_fits_and_has_no_serious_fault(browser, serious_faults, classroom, code):  # noqa: F811
    with in_language(code):
        frames, faults = all_frames(classroom), {}
    for size in (UPRIGHT_PHONE, TABLET, PROJECTOR):
        child = await touch_screen(browser.new_context, size)
        await open_bare_page(child.page, lambda _message: [])
        for name, frame in frames.items():
            await child.page.evaluate("(frame) => stage.receive(JSON.parse(frame))", frame)
            found = await child.page.evaluate(MISFITS) + (await serious_faults(child.page) if size is TABLET else [])
            faults |= {(size["width"], name): found} if found else {}
        assert child.errors == []
    assert faults == {}
