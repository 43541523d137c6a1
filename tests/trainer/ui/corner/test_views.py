"""What a browser's corner does with the messages that it gets."""

import json

import pytest

from tests.support.corner_views import SITE, Visitor
from tests.support.players import OPENERS, answer
from trainer.store.codes import class_ids_by_code
from trainer.store.pin import set_pin
from trainer.ui.browser.messages import BadMessage
from trainer.ui.names import told_apart

MAIN, OWN = "2468", "1357"


@pytest.fixture
def at_link(services, store, school):
    set_pin(store, MAIN, MAIN)
    set_pin(store, OWN, OWN, "1A")
    return lambda pin=MAIN: Visitor(services, served_class_id=store.classes.find("1A").id).come_in(pin)


def test_a_link_offers_no_page_and_no_child_of_the_rest_of_the_computer(at_link):
    teacher = at_link()
    assert not any(word in teacher.words for word in ("Backup", "Shortcut", "Share", "Homework"))
    teacher.tap("Report")
    assert not any(word in teacher.words for word in ("Zoe", "7Q", "Everyone"))


def test_a_download_has_the_numbers_of_its_moment_and_a_name_that_any_system_takes(at_link, services, school, papers):
    services.store.learners.rename(ben := school["Ben"], "Novak, Ben", services.now())
    teacher, counts = at_link().tap("Report", "Novak"), []
    for _time in range(2):
        answer(OPENERS["round"](services, ben.id), 3)
        name, content = teacher.tap("Download", "JSON").download()
        counts.append(sum(each["answers"] for each in json.loads(content)["learners"][0]["ranges"].values()))
    assert (name, counts[1] > counts[0] > 0) == ("Report Novak Ben 1A 2026-09-14.json", True)
    assert not list(papers.iterdir())


def test_a_name_in_the_report_leads_to_that_childs_own_and_to_nobody_elses(at_link, services, school):
    for name in ("Ben", "Zoe"):
        answer(OPENERS["round"](services, school[name].id), 3)
    teacher = at_link().tap("Report", "Class 1A")
    anchors = {name: f"child-{school[name].id.encode().hex()}" for name in school}
    assert teacher.send("follow", anchor=anchors["Zoe"]).view["title"] == "Report · Class 1A"
    assert teacher.send("follow", anchor=anchors["Ben"]).view["title"] == "Report · Ben (1A)"
    assert "<h1>Class 1A</h1>" in teacher.send("back").sheet


def test_the_main_pin_makes_a_class_and_shows_its_link_and_a_classs_pin_cannot(at_link, store):
    teacher = at_link().tap("Classes", "New class").fill_in("2 <B>")
    (link,) = teacher.parts("link")
    assert class_ids_by_code(store)[link["url"].removeprefix(SITE)] == store.classes.find("2 <B>").id
    assert "2 <B>" not in teacher.send("back").words
    assert teacher.tap("New class").fill_in("2 <b>").parts("link") == [link]
    own = at_link(OWN).tap("Classes")
    assert "New class" not in own.words
    (link,) = own.tap("1A", "Its link").parts("link")
    assert class_ids_by_code(store)[link["url"].removeprefix(SITE)] == store.classes.find("1A").id


def test_moving_up_asks_first_and_stays_on_the_page(at_link, store):
    teacher = at_link(OWN).tap("Classes", "1A", "Move up to 2A", "Cancel")
    assert store.classes.get("2A") is None
    teacher.tap("1A", "Move up to 2A", "Move up")
    assert (teacher.view["title"], "1A is now 2A" in teacher.words) == ("Classes", True)
    assert "Ben (2A)" in teacher.send("back").tap("Children").words


def test_namesakes_have_one_number_for_the_child_and_the_teacher(at_link, services, store, clock):
    added = []
    for name in ("Mia Novak", "Mia Roth", "Mia Novak"):
        clock.advance(seconds=1)
        added.append(store.learners.add(name, clock(), class_name="1A").id)
    children = store.learners.in_class("1A")
    assert [told_apart(children)[each] for each in added] == ["Mia N. 1", "Mia R.", "Mia N. 2"]
    assert at_link().tap("Difficulty", "Mia Novak 2").view["title"] == "Difficulty · Mia Novak 2 (1A)"
    for way in (["Who is here"], ["Place in the course", "Class 1A"]):
        assert "Mia Novak 2" in at_link().tap(*way).words


def test_back_is_named_after_the_page_that_it_leads_to(at_link):
    teacher = at_link().tap("Report")
    assert teacher.view["back"] == teacher.send("back").view["title"] == "Grown-ups' corner"
    teacher.tap("Report", "Ben", "Someone else")
    assert teacher.view["back"] == teacher.send("back").view["title"] == "Report · Ben (1A)"


def test_a_press_does_what_its_view_showed_though_the_list_has_moved(at_link, store, clock):
    teacher = at_link().tap("Children")
    before, job = teacher.view["view"], dict(teacher.buttons)["Ben (1A)"]
    store.learners.add("Aaron", clock(), class_name="1A")
    assert "Aaron" in teacher.send("look").words
    assert teacher.send("press", view=before, job=job).view["title"] == "Ben (1A)"
    # The second half of a double click was meant for the list, which is no longer on top.
    assert teacher.send("press", view=before, job=0).view["title"] == "Ben (1A)"


def test_a_list_comes_from_the_browsers_own_file(at_link, store):
    teacher = at_link().tap("Class list", "Open a file").upload("1а.csv", "Фамилия;Имя\nИванова;Алёна".encode("cp1251"))
    teacher.tap("Add them")
    assert any("Алёна" in child.name for child in store.learners.in_class("1A"))


def test_typed_text_is_cleaned_and_a_malformed_message_is_refused(at_link, store):
    teacher = at_link().tap("Children", "Add a child").fill_in("Li\x1b\ud83d\nNa")
    assert "Li Na" in [child.name for child in store.learners.all()]
    assert teacher.send("press", job=999).view["title"] == "Children"
    for message in ({"do": "erase"}, {"do": "press", "job": -1}, {"do": "files", "files": [{"name": "a"}]}):
        with pytest.raises(BadMessage):
            teacher.corner.receive(message)
