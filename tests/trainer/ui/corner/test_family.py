"""A family's corner. What it does in a browser alone is also tested on the site itself."""

import re
from collections import Counter
from random import Random

import pytest

from content.i18n import _, set_language
from tests.support.corner_views import Visitor
from tests.support.players import OPENERS, answer
from trainer.store.pin import has_pin, set_pin
from trainer.ui.stage.context import Platform
from trainer.web.site.alone import ThisDevice

PRESSES = 400


@pytest.fixture
def device(services):
    return Platform(device=ThisDevice(services))


def first_tiles(parent):
    return [(tile["label"], tile["detail"]) for tile in parent.parts("tiles")[0]["tiles"]]


def test_the_first_page_offers_a_child_and_then_the_three_things_that_parents_come_for(services, device):
    parent = Visitor(services, platform=device).come_in()
    assert [label for label, _detail in first_tiles(parent)] == ["Add a child"]
    parent.tap("Add a child").fill_in("Mia")
    assert [label for label, _detail in first_tiles(parent)] == ["Difficulty", "Time a day", "How it is going"]
    parent.tap("Time a day", "10 minutes").send("back").tap("Difficulty", "Straw").send("back")
    assert [detail for _label, detail in first_tiles(parent)[:2]] == ["Now: Straw", "Now: 10 minutes"]
    (mia,) = services.store.learners.all()
    answer(OPENERS["round"](services, mia.id), 2)
    services.store.learners.add("Leo", services.now())
    parent.tap("How it is going", "Mia")
    assert "<h1>Mia</h1>" in parent.sheet
    parent.send("back")
    assert "Leo has not played yet. Mia last played on 14 Sep." in parent.words
    parent.tap("Place in the course", "Mia", "Start at", "Doubles").send("back")
    assert "Mia is at “Doubles”, and last played on 14 Sep." in parent.words
    assert "Leo: No limit · Mia: 10 minutes" in parent.words


def test_a_time_that_is_not_on_the_list_is_typed_and_shown(services, mia):
    parent = Visitor(services).come_in().tap("Time a day", "Another number").fill_in(25)
    assert "Another number… · 25 minutes" in parent.words
    assert services.learner(mia.id).settings().minutes == 25


def wander(services, platform, random, avoided):
    """All the words that are met by pressing, at random, what has been pressed least."""
    parent, seen, pressed = Visitor(services, platform=platform).come_in(), set(), Counter()
    for _press in range(PRESSES):
        seen.add(parent.words)
        jobs = {words: job for words, job in parent.buttons if job is not None and not any(map(words.count, avoided))}
        if len(parent.view["windows"]) > 1 and (not jobs or random.random() < 0.25):
            parent.send("back")
        else:
            words = min(jobs, key=lambda words: (pressed[words], random.random()))
            pressed[words] += 1
            parent.send("press", job=jobs[words], typed=[random.choice(["", "7", "Ася", "2026-09-14"])])
    return " ".join(seen)


@pytest.mark.parametrize("on_device", [True, False])
def test_nothing_speaks_of_classes_or_shows_the_stores_path(services, mia, device, on_device, papers):
    services.store.learners.add("Leo", services.now())
    avoided = ["For teachers", "Erase for ever", "Make the shortcut", "The folder above", "Open it", "PDF"]
    seen = wander(services, device if on_device else Platform(), Random(1), avoided)
    assert all(words in seen for words in ("Largest sum", "Rename", "Restore a backup", "Set a new PIN", "Give a task"))
    assert re.findall(r".{0,30}\b[Cc]lass.{0,30}", seen) == []
    assert str(services.store.home) not in seen
    if on_device:
        assert re.findall("[Cc]omputer| tenpigs |Share with", seen) == []


def test_in_russian_no_page_or_dialog_shows_an_english_word(services, device):
    services.store.learners.add("Алёна", services.now())
    set_language("ru")
    seen = wander(services, device, Random(2), [_("Erase for ever"), "PDF"])
    meant = "English Excel HTML PDF CSV JSON html xlsx csv txt json tenpigs Pigs"
    assert {word for word in re.findall("[A-Za-z]{2,}", seen) if word not in meant} == set()


def test_a_file_that_is_no_backup_is_named_without_a_path(services, device):
    parent = (
        Visitor(services, platform=device).come_in().tap("Backup", "Restore a backup").upload("../a b.txt", b"oink")
    )
    assert "That did not work a b.txt is not a 10 Pigs backup." in parent.words


def test_a_backup_counts_only_when_it_is_sure_to_be_saved_and_comes_back_as_a_text_file(services, mia, device, clock):
    device.device.played()
    clock.advance(days=8)
    parent = Visitor(services, platform=device).come_in().tap("Backup", "Make a backup")
    parent.download(sure=False)
    assert "time to save a backup" in device.device.reminder()
    name, content = parent.tap("Make a backup").download()
    assert not device.device.reminder()
    assert "The backup is merged in" in parent.tap("Restore a backup").upload(f"{name}.txt", content).words


def test_the_long_sum_says_that_it_has_removed_the_pin(services, device):
    set_pin(services.store, "2468", "2468")
    parent = Visitor(services, platform=device).come_in("1111")
    assert "To remove the PIN, type the answer to" in parent.words
    assert "The PIN has been removed" in parent.come_in().words
    assert "Add a child" in parent.tap("OK").words
    assert not has_pin(services.store)


def test_a_daily_copy_is_restored_by_its_day(services, mia, clock):
    answer(OPENERS["round"](services, mia.id), 2)
    services.store.copies.make_daily(services.store.database, clock().date())
    parent = Visitor(services).come_in().tap("Backup", "Restore a daily copy", "14 Sep 2026")
    assert "The backup is merged in" in parent.words
