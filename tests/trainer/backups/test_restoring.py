"""The school is on SQLite and on PostgreSQL in turn; the family is always on SQLite."""

import json
import zipfile
from random import Random

import pytest

from content.errors import Refusal
from lessons.answers import Activity
from tests.support.formats import fill
from tests.support.players import OPENERS, answer, answer_ids, contents, finish, take_step, until_asked
from trainer.backups.making import back_up
from trainer.backups.restoring import restore
from trainer.practice.cards.sitting import CardGame
from trainer.practice.dice.sitting import DiceGame
from trainer.practice.plan import way_back
from trainer.practice.round import Round
from trainer.practice.settings import change
from trainer.practice.sitting import Services
from trainer.practice.together.board import BoardGame
from trainer.store import Store
from trainer.store.departures import merge_learners, remove_learners
from trainer.store.errors import WriteConflict
from trainer.store.events import EVENT_KINDS
from trainer.store.extract import Extract
from trainer.store.work_merge import Added


def enrol(services, name, **details):
    child = services.store.learners.add(name, services.now(), **details)
    answer(Round.open(services, child.id), 2)
    return child


def test_a_child_goes_home_and_back_with_play_on_both_sides(school, family, carry, clock):
    mia, leo = enrol(school, "Mia", class_name="1B"), enrol(school, "Leo", class_name="1B")
    answer(CardGame.open(school, [mia.id]), 3)
    assert carry(school, family, [mia]).added.answers == 5
    clock.advance(hours=3)
    answer(CardGame.open(family, [mia.id]), 4)
    answer(CardGame.open(school, [mia.id]), 2)
    given = {*answer_ids(school.store, mia), *answer_ids(family.store, mia)}

    assert carry(family, school).added.forks == 1
    carry(school, family, [mia])

    assert len(given) == 11
    assert sorted(answer_ids(school.store, mia)) == sorted(given)
    assert answer_ids(family.store, mia) == answer_ids(school.store, mia)
    assert family.store.learners.all() == [mia]
    assert len(answer_ids(school.store, leo)) == 2


@pytest.mark.parametrize("kind", OPENERS)
def test_a_sitting_goes_on_from_the_same_question_and_comes_back_as_one(school, family, carry, kind):
    mia = school.store.learners.add("Mia", school.now())
    begun = until_asked(OPENERS[kind](school, mia.id))
    take_step(begun, miss=True)
    carry(school, family)
    resumed = OPENERS[kind](family, mia.id)
    assert resumed.asking == begun.asking
    finish(resumed)

    assert carry(family, school).added.forks == 0
    assert contents(school.store) == contents(family.store)
    with pytest.raises(WriteConflict):
        take_step(begun)


def with_an_illegal_move(store, saved):
    state = json.loads(saved.state)
    if "moves" in state["record"]:
        state["record"]["moves"][:1] = [{"card": 0, "way": "add"}]
    else:
        state["record"]["turns"][0]["rolls"] = []
    store.sittings.put(saved._replace(state=json.dumps(state)))


@pytest.mark.parametrize(("game", "place"), [(CardGame, "Move 1"), (DiceGame, "Turn 1")])
def test_a_finished_game_that_breaks_the_rules_is_listed_as_damaged_and_never_opened(
    school, family, carry, tenpigs, game, place
):
    mia = school.store.learners.add("Mia", school.now())
    edited = finish(game.open(school, [mia.id])).saved
    finish(game.open(school, [mia.id]))
    with_an_illegal_move(school.store, edited)

    assert carry(school, family).added.sittings == 2

    first, second = tenpigs("--home", family.store.home, "games", "--learner", "Mia").out.splitlines()
    assert f"Mia is seat 0. The record is damaged. {place}: " in first
    assert "Winning seat" in second
    assert way_back(family, mia.id, edited.id) is None
    assert game.open(family, [mia.id]).is_new
    assert carry(family, school).added.sittings == 1


@pytest.mark.parametrize("kind", ["unfinished", "begun here", "the class's"])
def test_a_game_that_breaks_the_rules_is_refused_if_a_screen_could_open_it(school, family, carry, kind):
    mia = family.store.learners.add("Mia", family.now(), class_name="1B")
    sitting = answer(CardGame.open(family, [mia.id]), 1)
    saved = sitting.saved
    if kind == "begun here":
        carry(family, school)
        saved = finish(sitting).saved
    elif kind == "the class's":
        saved = BoardGame.joined(family, BoardGame.open(family, mia.class_id).saved.id, mia.id).saved
        saved = saved._replace(finished=True)
    with_an_illegal_move(family.store, saved)
    before = contents(school.store)
    with pytest.raises(Refusal, match=f"game or lesson {saved.id}"):
        carry(family, school)
    assert contents(school.store) == before


def test_a_finished_sitting_whose_state_cannot_be_read_is_refused(school, family, carry):
    saved = finish(CardGame.open(family, [enrol(family, "Mia").id])).saved
    family.store.sittings.put(saved._replace(state='{"seed": 1}'))
    with pytest.raises(Refusal, match=f"game or lesson {saved.id}"):
        carry(family, school)


def test_a_sitting_cannot_go_on_as_another_activity(school, family, carry):
    mia = enrol(family, "Mia")
    carry(family, school)
    (begun,), cards = family.store.sittings.of(mia.id), CardGame.open(family, [mia.id]).saved
    forged = "UPDATE sittings SET started = ?, trail = ? WHERE id = ?"
    family.store.database.run(forged, begun.started, begun.trail + cards.trail, cards.id)
    with pytest.raises(Refusal, match=f"game or lesson {cards.id}"):
        carry(family, school)


def test_two_versions_of_a_sitting_in_one_file_are_merged_one_after_the_other(school, family, carry):
    mia = enrol(family, "Mia")
    (begun,) = family.store.sittings.of(mia.id)
    further, fork = begun.trail + "a" * 6, begun.trail + "b" * 6
    family.store.sittings.put(
        begun._replace(id="further", trail=further, changed=begun.changed + 1),
        begun._replace(id="fork", trail=fork, changed=begun.changed + 2),
    )
    assert carry(family, school).added.forks == 1
    assert {saved.id: saved.trail for saved in school.store.sittings.of(mia.id)} == {begun.id: further, "fork": fork}


def test_all_that_the_app_writes_today_passes_the_checks_of_a_restore(family, school, carry):
    fill(family.store)
    carry(family, school)
    held = contents(school.store)
    assert held == contents(family.store)
    assert {event[4] for event in held["events"]} == set(EVENT_KINDS)
    assert {sitting[1] for sitting in held["sittings"]} == set(Activity) - {Activity.IMPORT}


def test_a_backup_is_of_one_moment_while_play_goes_on(school, family, carry, monkeypatch):
    mia, read_answers = enrol(school, "Mia"), Extract.answers
    before = contents(school.store)

    def play_in_mid_backup(extract):
        with Store(school.store.home, school.store.url) as window:
            answer(Round.open(Services(window), mia.id), 3)
        return read_answers(extract)

    monkeypatch.setattr(Extract, "answers", play_in_mid_backup)
    carry(school, family)
    assert (contents(family.store), len(answer_ids(school.store, mia))) == (before, 5)


@pytest.mark.slow
def test_any_order_of_play_and_carrying_ends_with_both_stores_alike(school, family, carry, clock):
    chance, mia = Random(4), enrol(school, "Mia")
    carry(school, family)
    for _ in range(30):
        clock.advance(minutes=chance.randint(-5, 20))
        here, there = chance.sample([school, family], 2)
        if chance.random() < 0.6:
            answer(Round.open(here, mia.id), 1)
            change(school.store, mia, {"minutes": str(chance.randint(1, 99))}, clock())
        else:
            carry(here, there)
            assert carry(here, there).added == Added()
    carry(school, family)
    carry(family, school)

    assert contents(school.store) == contents(family.store)
    assert carry(school, family).added == Added()
    trails = [saved.trail for saved in school.store.sittings.of(mia.id)]
    assert len(trails) > 2
    assert not any(one != other and one.startswith(other) for one in trails for other in trails)


@pytest.mark.parametrize("game", [CardGame, DiceGame])
def test_a_family_gets_nothing_of_a_child_who_shared_a_game(school, family, carry, clock, tmp_path, game):
    mia, leo = enrol(school, "Mia", class_name="1B"), enrol(school, "Leopold", class_name="2C", school_id="S-77")
    gone = enrol(school, "Gone")
    remove_learners(school.store, [gone])
    school.store.metadata.put("pin", "secret-hash")
    finish(game.open(school, [mia.id, leo.id]))
    take_step(until_asked(game.open(school, [mia.id, leo.id])), miss=True)

    carry(school, family, [mia])

    with zipfile.ZipFile(tmp_path / "stick") as zipped:
        text = b"".join(map(zipped.read, zipped.namelist())).decode()
    assert not [each for each in (leo.id, "Leopold", "2C", "S-77", gone.id, "secret-hash") if each in text]
    (shared,) = [saved for saved in family.store.sittings.of(mia.id) if saved.activity == game.activity]
    assert list(shared.seats.values()) == [mia.id]
    assert not json.loads(shared.state).keys() & {"right", "mended", "asking"}
    assert answer_ids(family.store, mia) == answer_ids(school.store, mia)
    assert carry(family, school).added == Added()


def test_two_families_backups_seat_both_children_again(school, family, carry):
    mia, leo = enrol(school, "Mia"), enrol(school, "Leo")
    played = finish(CardGame.open(school, [mia.id, leo.id])).saved
    carry(school, family, [mia])
    carry(school, family, [leo])
    assert family.store.sittings.get(played.id).seats == played.seats


def test_a_removed_child_stays_out_until_asked_for(school, clock, tmp_path):
    mia, leo = enrol(school, "Mia"), enrol(school, "Leo")
    finish(CardGame.open(school, [mia.id, leo.id]))
    before = contents(school.store)
    back_up(school.store, tmp_path / "old", clock())
    remove_learners(school.store, [mia])

    restored = restore(school.store, tmp_path / "old")
    assert ([child.name for child in restored.left_out], restored.added) == (["Mia"], Added())
    with pytest.raises(Refusal, match="no child called Maya"):
        restore(school.store, tmp_path / "old", bring_back=["Maya"])
    assert restore(school.store, tmp_path / "old", bring_back=["mia"]).added.children == 1
    assert contents(school.store) == before


def test_a_removal_never_erases_a_child_in_another_store(school, family, carry):
    mia = enrol(school, "Mia")
    carry(school, family)
    remove_learners(school.store, [mia])
    carry(school, family)
    assert len(answer_ids(family.store, mia)) == 2


def test_a_move_to_a_new_store_remembers_who_was_removed(school, family, carry, clock, tmp_path):
    mia = enrol(school, "Mia")
    back_up(school.store, tmp_path / "old", clock())
    remove_learners(school.store, [mia])
    carry(school, family)
    assert restore(family.store, tmp_path / "old").left_out


def test_one_child_under_two_ids_is_pointed_out_and_a_merge_travels(school, family, carry, clock):
    at_school = enrol(school, "Mia", class_name="1B")
    clock.advance(days=1)
    at_home = enrol(family, "mia")
    assert carry(family, school).lookalikes == [(at_home, at_school)]
    merge_learners(school.store, at_home, at_school, clock())
    answer(Round.open(family, at_home.id), 3)

    again = carry(family, school)
    assert (again.added.answers, again.added.children, again.lookalikes) == (3, 0, [])
    assert carry(school, family, [at_school]).added.children == 0
    assert family.store.learners.all() == school.store.learners.all() == [at_school]
    assert answer_ids(family.store, at_school) == answer_ids(school.store, at_school)


def test_merges_made_in_opposite_directions_lose_nobody(school, family, carry, clock):
    one, other = enrol(school, "Mia"), enrol(school, "Mia")
    assert carry(school, family).lookalikes == []
    merge_learners(school.store, one, other, clock())
    merge_learners(family.store, other, one, clock())
    answer(Round.open(family, one.id), 1)
    carry(family, school)
    carry(school, family)
    assert [[child.id for child in each.store.learners.all()] for each in (school, family)] == [[other.id], [one.id]]
    assert answer_ids(school.store, other) == answer_ids(family.store, one)


def test_school_ids_decide_over_names(school, family, carry):
    enrol(school, "Mia", school_id="1")
    leo = enrol(school, "Leo", school_id="2")
    enrol(family, "Mia", school_id="3")
    leopold = enrol(family, "Leopold", school_id="2")
    (pair,) = carry(family, school).lookalikes
    assert set(pair) == {leopold, leo}


def test_older_answers_that_arrive_count_in_the_learner_model(school, family, carry, clock):
    mia = enrol(school, "Mia")
    carry(school, family)
    answer(Round.open(family, mia.id), 3)
    clock.advance(days=1)
    answer(Round.open(school, mia.id), 1)
    school.learner(mia.id).save_digest()
    carry(family, school)
    assert school.learner(mia.id).digest.sums_tried == 6
