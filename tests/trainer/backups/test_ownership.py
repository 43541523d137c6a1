"""Work travels both ways. Names, classes, levels and tasks come only from the store that enrolled the child."""

import re
from datetime import date

import pytest

from tests.support.players import EVERY_OPENER, OPENERS, answer, answer_ids, contents, finish
from trainer.backups.homework import enrolled_elsewhere, make_homework
from trainer.backups.making import back_up
from trainer.backups.restoring import restore
from trainer.backups.summary import task_lines
from trainer.practice.assignments import Task, give, open_assignments, withdraw
from trainer.practice.check import Check
from trainer.practice.check_results import checks_of
from trainer.practice.round import Round
from trainer.practice.set_aside import set_aside
from trainer.practice.settings import change, in_force
from trainer.practice.sitting import Services
from trainer.practice.standing import place, placements_of
from trainer.store import Store
from trainer.store.departures import merge_learners, remove_learners
from trainer.store.ownership import Trust

CHECK = Task(check="a", due=date(2026, 9, 21))


@pytest.fixture
def pupils(school, clock):
    """Mia and Leo are twins."""
    found = [school.store.learners.add(name, clock(), class_name="1B") for name in ("Mia", "Leo", "Ada")]
    change(school.store, "1B", {"level": "wood", "minutes": "20"}, clock())
    give(school.store, found, CHECK, clock())
    clock.advance(hours=1)
    return found


@pytest.fixture(params=["homework", "backup", "the whole store"])
def send_home(request, school, family, clock, tmp_path):
    """However the file was made."""

    def send(*children):
        clock.advance(minutes=1)
        (folder := tmp_path / f"{clock():%d%H%M}").mkdir()
        if request.param == "homework":
            make_homework(school.store, folder, children, "", clock())
        else:
            back_up(school.store, folder / "file.tenpigs", clock(), children if request.param == "backup" else None)
        return restore(family.store, sorted(folder.glob("*.tenpigs")), now=clock())

    return send


def settings_of(services, child):
    return in_force(services.store, services.store.learners.get(child.id)).settings


def tasks_of(services, child):
    return [each.task for each in open_assignments(services.store, child.id)]


def roster(services):
    held = contents(services.store)
    return held["learners"], held["settings"], services.store.classes.rows()


@pytest.mark.parametrize("whole", [False, True])
def test_a_file_from_home_brings_work_and_nothing_else(school, family, pupils, send_home, carry, clock, whole):
    mia = pupils[0]
    send_home(mia)
    answer(Round.open(family, mia.id), 3)
    family.store.learners.rename(mia, "Mimi", clock())
    change(family.store, mia, {"minutes": "5"}, clock())
    change(family.store, "1B", {"max": "5"}, clock())
    family.store.classes.rename("1B", "Home", clock())
    family.store.classes.archive("Home", clock())
    withdraw(family.store, [mia], clock())
    give(family.store, [mia], Task(check="b"), clock())
    before = roster(school)

    restored = carry(family, school, None if whole else [mia])

    assert (restored.added.answers, restored.changes) == (3, [])
    assert (roster(school), tasks_of(school, mia)) == (before, [CHECK])


def test_the_schools_next_file_leaves_the_familys_choices(school, family, pupils, send_home, clock):
    mia = pupils[0]
    send_home(mia)
    change(family.store, mia, {"minutes": "5"}, clock())
    change(family.store, "1B", {"speech": "off"}, clock())
    family.store.learners.rename(mia, "Mimi", clock())
    withdraw(family.store, [mia], clock())
    clock.advance(days=1)
    change(school.store, mia, {"minutes": "default"}, clock())
    change(school.store, "1B", {"minutes": "30", "speech": "on", "level": "brick"}, clock())

    send_home(mia)

    settings = settings_of(family, mia)
    assert (settings.minutes, settings.speech, settings.level) == (5, False, "brick")
    assert (family.store.learners.get(mia.id).name, tasks_of(family, mia)) == ("Mimi", [])
    change(family.store, mia, {"minutes": "default"}, clock())
    assert settings_of(family, mia).minutes == 30


def test_a_limit_for_the_class_at_home_outranks_the_schools_for_the_child(school, family, pupils, carry, clock):
    mia = pupils[0]
    carry(school, family, [mia])
    change(family.store, "1B", {"minutes": "5", "max": "10"}, clock())
    change(school.store, mia, {"minutes": "30", "level": "brick"}, clock())
    assert "Mia (1B): minutes=30 (but what you chose here stays)" in carry(school, family, [mia]).changes
    assert (settings_of(family, mia).minutes, settings_of(family, mia).max) == (5, 10)


def test_twins_on_one_tablet_get_the_classs_new_level_and_name(school, family, pupils, send_home, clock):
    mia, leo, _ada = pupils
    send_home(mia, leo)
    change(school.store, "1B", {"level": "brick"}, clock())
    school.store.classes.rename("1B", "2B", clock())
    school.store.learners.rename(mia, "Mia K", clock())

    told = send_home(mia).changes

    assert told == ["The class 1B is now called 2B.", "Mia (1B) is now called Mia K.", "Class 2B: level=brick"]
    assert [settings_of(family, twin).level for twin in (mia, leo)] == ["brick", "brick"]


def test_two_emmas_whom_a_family_merged_stay_two_at_school(school, family, carry, clock):
    emmas = [school.store.learners.add("Emma", clock(), class_name=name, learner_id=name) for name in ("1A", "2B")]
    for emma in emmas:
        answer(Round.open(school, emma.id), 2)
    carry(school, family, emmas)
    merge_learners(family.store, *emmas, clock())
    answer(Round.open(family, emmas[1].id), 1)

    restored = carry(family, school)

    assert (restored.unmerged, restored.lookalikes) == ([tuple(emmas)], [])
    assert (school.store.learners.all(), [len(answer_ids(school.store, each)) for each in emmas]) == (emmas, [2, 3])


def test_two_emmas_of_one_school_are_not_offered_as_one_child(school, family, clock, send_home):
    emmas = [school.store.learners.add("Emma", clock(), class_name=name) for name in ("1A", "2B")]
    give(school.store, emmas, CHECK, clock())
    assert send_home(*emmas).lookalikes == []
    assert [line.partition(":")[0] for line in task_lines(family.store, emmas)] == ["Emma (1A)", "Emma (2B)"]


def test_a_familys_merge_does_not_swallow_a_pupil_who_comes_later(school, family, pupils, carry, clock, tmp_path):
    mia, leo, _ada = pupils
    carry(school, family, [mia, leo])
    merge_learners(family.store, leo, mia, clock())
    with Store(tmp_path / "laptop") as store:
        carry(family, laptop := Services(store, clock), [mia])
        carry(school, laptop, pupils)
        assert [child.name for child in store.learners.all()] == ["Ada", "Leo", "Mia"]


def test_not_even_the_schools_own_merge_joins_two_children_at_home_unasked(school, family, pupils, send_home, clock):
    mia, leo, _ada = pupils
    send_home(mia, leo)
    merge_learners(school.store, leo, mia, clock())
    assert [pair.gone.id for pair in send_home(mia).unmerged] == [leo.id]
    assert family.store.learners.get(leo.id).name == "Leo"


def test_a_family_cannot_add_a_child_to_the_schools_class(school, family, pupils, carry, clock):
    carry(school, family, pupils[:1])
    family.store.learners.add("Baby", clock(), class_name="1B")
    assert [child.described for child in carry(family, school).new] == ["Baby"]


def test_a_sibling_in_next_years_class_of_the_same_name_is_kept_apart(school, family, pupils, carry, clock):
    mia = pupils[0]
    carry(school, family, [mia])
    school.store.classes.rename("1B", "2B", clock())
    bo = school.store.learners.add("Bo", clock(), class_name="1B", pig=mia.pig)
    change(school.store, "1B", {"level": "straw"}, clock())

    assert "so this one is called 1B (2)" in carry(school, family, [bo]).changes[0]
    assert [settings_of(family, child).level for child in (mia, bo)] == ["wood", "straw"]
    for child in (mia, bo):
        carry(school, family, [child])
    assert [child.described for child in family.store.learners.all()] == ["Bo (1B)", "Mia (2B)"]
    assert len({child.pig for child in family.store.learners.all()}) == 2


def test_last_years_file_undoes_nothing(school, family, pupils, carry, clock, tmp_path):
    mia = pupils[0]
    back_up(school.store, tmp_path / "old", clock(), [mia])
    school.store.classes.rename("1B", "2B", clock())
    change(school.store, "2B", {"level": "brick"}, clock())
    carry(school, family, [mia])
    for services in (school, family):
        assert restore(services.store, tmp_path / "old").changes == []
        assert (services.store.learners.get(mia.id).class_name, settings_of(services, mia).level) == ("2B", "brick")


def test_a_child_of_an_archived_class_does_not_vanish_at_home(school, family, pupils, carry, clock):
    family.store.learners.add("Sam", clock())
    carry(school, family, pupils[:1])
    school.store.classes.archive("1B", clock())
    carry(school, family)
    assert family.store.learners.classes() == ["1B"]


def test_a_pupil_who_was_removed_comes_back_from_home_as_the_schools_own(school, family, pupils, carry, clock):
    mia = pupils[0]
    change(school.store, mia, {"speech": "off"}, clock())
    carry(school, family, [mia])
    change(family.store, mia, {"minutes": "5"}, clock())
    remove_learners(school.store, [mia])
    carry(family, school, bring_back=["Mia"])
    assert (school.store.learners.get(mia.id), enrolled_elsewhere(school.store, [mia])) == (mia, "")
    assert (settings_of(school, mia).speech, settings_of(school, mia).minutes) == (False, 20)


def test_a_dry_run_tells_the_same_and_changes_nothing(school, family, pupils, carry, clock):
    mia = pupils[0]
    carry(school, family, [mia])
    school.store.learners.move(mia, "1C", clock())
    change(school.store, mia, {"speech": "off"}, clock())
    before = roster(family)
    told = carry(school, family, [mia], dry_run=True).summary()
    assert (roster(family), told) == (before, ["Mia is now in class 1C.", "Mia (1C): speech=off"])
    assert carry(school, family, [mia]).summary() == told


@pytest.fixture
def sam(family, clock):
    """Played at home before any homework came."""
    child = family.store.learners.add("Sam", clock(), pig=7)
    change(family.store, child, {"minutes": "5"}, clock())
    give(family.store, [child], Task(check="b"), clock())
    answer(Round.open(family, child.id), 2)
    return child


@pytest.fixture
def sam_green(school, clock):
    child = school.store.learners.add("Sam Green", clock(), class_name="1B")
    give(school.store, [child], CHECK, clock())
    return child


@pytest.mark.parametrize("at_a_terminal", [True, False])
def test_homework_is_asked_to_be_sams_and_comes_back_as_the_pupils(
    school, family, sam, sam_green, tenpigs, carry, clock, tmp_path, monkeypatch, at_a_terminal
):
    make_homework(school.store, tmp_path / "out", [sam_green], "", clock())
    monkeypatch.setattr("trainer.cli.backup._can_ask", lambda: at_a_terminal)
    monkeypatch.setattr("click.termui.visible_prompt_func", lambda _prompt: "1")
    opened = tenpigs("--home", family.store.home, "restore", *tmp_path.glob("out/*.tenpigs"))
    assert "Whose homework is it? The school calls the child Sam Green (1B)." in opened.err
    assert "Check-up A, by 2026-09-21 — not done yet" in opened.out
    if not at_a_terminal:
        assert tenpigs("--home", family.store.home, *re.search("tenpigs (.*)", opened.err)[1].split()).code == 0

    (child,) = family.store.learners.all()
    assert (CHECK in tasks_of(family, child), settings_of(family, child).minutes) == (True, 5)
    assert (child.name, child.pig) == ("Sam", 7)
    finish(EVERY_OPENER["check"](family, child.id))
    restored = carry(family, school)
    assert (restored.new, school.store.learners.all(), tasks_of(school, sam_green)) == ([], [sam_green], [])
    assert answer_ids(school.store, sam_green) == answer_ids(family.store, child)
    assert task_lines(school.store, restored.pupils) == ["Sam Green: Check-up A, by 2026-09-21 — done"]


@pytest.mark.parametrize("stays", ["Sam Green", "Sam"])
def test_a_stray_whom_the_school_merges_brings_no_limit_or_task(school, family, sam, sam_green, carry, clock, stays):
    (pair,) = carry(family, school).lookalikes
    merge_learners(school.store, *(pair if stays == "Sam Green" else pair[::-1]), clock())
    carry(family, school)
    assert school.store.learners.get(sam_green.id).described == f"{stays} (1B)"
    assert (settings_of(school, sam_green).minutes, tasks_of(school, sam_green)) == (None, [CHECK])

    carry(school, family, [sam_green])
    (child,) = family.store.learners.all()
    assert (CHECK in tasks_of(family, child), settings_of(family, child).minutes) == (True, 5)


def test_a_stray_who_is_put_in_a_class_becomes_a_pupil(school, family, sam, pupils, carry, clock, tmp_path):
    carry(family, school)
    school.store.learners.move(sam, "1B", clock())
    clock.advance(days=1)
    family.store.learners.rename(sam, "Sammy", clock())
    carry(family, school)
    assert (school.store.learners.get(sam.id).described, settings_of(school, sam).minutes) == ("Sam (1B)", 20)

    make_homework(school.store, tmp_path / "out", [school.store.learners.get(sam.id)], "", clock())
    restore(family.store, tmp_path.glob("out/*.tenpigs"))
    assert (settings_of(family, sam).level, settings_of(family, sam).minutes) == ("wood", 5)


def test_a_school_that_has_moved_is_still_the_school(school, family, pupils, carry, clock, tmp_path):
    mia = pupils[0]
    carry(school, family, [mia])
    with Store(tmp_path / "new") as store:
        new = Services(store, clock)
        assert "Set the PINs and the limits again" in carry(school, new).summary()[-1]
        assert contents(store) == contents(school.store)
        change(store, "1B", {"level": "brick"}, clock())
        assert carry(new, family, [mia]).changes == ["Class 1B: level=brick"]
        change(family.store, "1B", {"level": "straw"}, clock())
        assert (carry(family, new).changes, settings_of(new, mia).level) == ([], "brick")

        assert (carry(new, school).withheld, settings_of(school, mia).level) == ({"Class 1B"}, "wood")
        assert carry(new, school, trust=Trust.MOVED).changes == ["Class 1B: level=brick"]


def test_a_school_that_began_with_a_familys_whole_file_still_owns_its_later_pupils(school, family, sam, carry, clock):
    carry(family, school)
    mia = school.store.learners.add("Mia", clock(), class_name="1B")
    give(school.store, [mia], CHECK, clock())
    carry(school, family, [mia])
    withdraw(family.store, [mia], clock())
    change(family.store, mia, {"minutes": "5"}, clock())
    carry(family, school)
    assert (tasks_of(school, mia), settings_of(school, mia).minutes) == ([CHECK], None)


def test_a_move_into_a_store_that_is_not_empty_is_offered(school, family, pupils, tenpigs, clock, tmp_path):
    mia = pupils[0]
    back_up(school.store, tmp_path / "all", clock())
    tenpigs("--home", new := tmp_path / "new", "learners", "add", "Trial")
    assert "add: --moved" in tenpigs("--home", new, "restore", tmp_path / "all").err
    assert "enrolled on another computer" in tenpigs("--home", new, "homework", tmp_path / "a", "--learner=Mia").err

    assert "Set the PINs" in tenpigs("--home", new, "restore", tmp_path / "all", "--moved").out
    assert "another computer" not in tenpigs("--home", new, "homework", tmp_path / "a", "--learner=Mia").err
    restore(family.store, tmp_path.glob("a/*.tenpigs"))
    assert settings_of(family, mia).level == "wood"


@pytest.mark.parametrize("whole", [True, False])
def test_a_familys_new_tablet_keeps_its_limits_and_its_school(school, family, pupils, carry, clock, tmp_path, whole):
    mia = pupils[0]
    carry(school, family, [mia])
    change(family.store, mia, {"minutes": "5"}, clock())
    with Store(tmp_path / "new") as store:
        new = Services(store, clock)
        assert carry(family, new, None if whole else [mia]).may_be_a_move != whole
        if not whole:
            carry(family, new, [mia], trust=Trust.MOVED)
        change(school.store, "1B", {"level": "brick", "minutes": "30"}, clock())
        carry(school, new, [mia])
        assert (settings_of(new, mia).level, settings_of(new, mia).minutes) == ("brick", 5)


def test_a_report_after_homework_need_not_read_the_old_answers_again(school, family, pupils, carry, clock):
    mia = pupils[0]
    carry(school, family, [mia])
    answer(OPENERS["round"](family, mia.id), 3)
    carry(family, school)
    assert school.store.answers.digest(mia.id)[0] == school.store.answers.last_position(mia.id)


@pytest.mark.parametrize("at_home", [True, False])
def test_a_day_set_aside_in_one_place_hides_none_of_that_days_work_in_the_other(
    school, family, pupils, carry, clock, at_home
):
    mia, day = pupils[0], clock().date()
    carry(school, family, [mia], trust=Trust.SCHOOL)
    for services, form in ((school, "a"), (family, "b")):
        clock.advance(hours=1)
        finish(Check.open(services, mia.id, form))
    wrong, right = (family, school) if at_home else (school, family)
    kept = right.store.results.tries(mia.id, "0", "9")
    clock.advance(days=1)
    set_aside(wrong.store, mia, day, clock())

    carry(family, school, [mia])
    carry(school, family, [mia])

    for store in (school.store, family.store):
        assert store.results.tries(mia.id, "0", "9") == kept
        assert [each.form for each in checks_of(store, mia.id)] == ["a" if at_home else "b"]
    assert tasks_of(school, mia) == ([] if at_home else [CHECK])


def test_a_grown_ups_placement_comes_only_from_the_school(school, family, pupils, send_home, carry, clock):
    def placed(services):
        return [each.station for _position, each in placements_of(services.store, mia.id)]

    place(school.store, [mia := pupils[0]], "doubles", clock())
    send_home(mia)
    place(family.store, [mia], "one-more", clock())
    carry(family, school)
    assert (placed(school), placed(family)) == (["doubles"], ["doubles", "one-more"])
