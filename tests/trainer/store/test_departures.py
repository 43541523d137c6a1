from datetime import date

import pytest

from content.errors import Refusal
from tests.players import answer, answer_ids, contents, finish, take_step, until_asked
from trainer.practice.card_game import CardGame
from trainer.practice.dice_game import DiceGame
from trainer.practice.round import Round
from trainer.practice.settings import change, in_force
from trainer.store.departures import merge_learners, remove_learners
from trainer.store.errors import Overtaken


@pytest.fixture
def children(room):
    found = [room.store.learners.add(name, room.now()) for name in ("Wilhelmina", "Leo")]
    for child in found:
        answer(Round.open(room, child.id), 3)
    return found


def files_with(text, home):
    return [path.name for path in home.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]


def test_a_removed_child_leaves_only_an_id(room, children):
    mia, leo = children
    change(room.store, mia, {"minutes": "5"}, room.now())
    room.pupil(mia.id).remember()
    remove_learners(room.store, [mia])
    left = contents(room.store)
    assert left.pop("departed") == [(mia.id, None)]
    assert mia.id not in repr(left)
    assert room.store.answers.digest(mia.id) is None
    assert (len(answer_ids(room.store, leo)), len(left["sittings"])) == (3, 1)


def test_no_file_holds_a_removed_childs_name_or_answers(room, children, home):
    mia, leo = children
    store, twin = room.store, room.store.learners.add("Minna", room.now())
    store.copies.make_daily(store.database, date(2026, 9, 14))
    merge_learners(store, twin, mia, room.now())
    store.learners.rename(mia, "Willa", room.now())
    store.copies.make_before_upgrade(store.database, date(2026, 9, 15))
    (store.copies.folder / "left-by-a-crash.part").write_text("Wilhelmina")
    traces = ["Wilhelmina", "wilhelmina", "Minna", "Willa", *answer_ids(store, mia)]
    assert all(files_with(trace, home) for trace in traces)

    remove_learners(store, [mia])

    assert [name for trace in traces for name in files_with(trace, home)] == []
    assert {copy.path.name for copy in store.copies.all()} <= set(files_with(answer_ids(store, leo)[0], home))
    assert len(store.copies.all()) == 2


@pytest.mark.parametrize("game", [CardGame, DiceGame])
def test_a_rival_takes_a_removed_childs_seat_even_in_mid_question(room, children, game):
    mia, leo = children
    shared = game.open(room, [mia.id, leo.id])
    mias_seat = next(seat for seat, pupil in shared.pupils.items() if pupil.id == mia.id)
    while not (shared.asking and shared.asking.seat == mias_seat):
        take_step(shared)
    remove_learners(room.store, [mia])

    with pytest.raises(Overtaken):
        take_step(shared)
    assert answer_ids(room.store, mia) == []
    assert finish(game.open(room, [leo.id])).saved.id == shared.saved.id


def test_a_game_ends_when_all_that_was_left_was_a_removed_childs_counting_up(room, children):
    shared = DiceGame.open(room, [child.id for child in children])
    last_seat = max(shared.pupils)
    while not (shared.reckoning and shared.reckoning.seat == last_seat):
        take_step(shared)
    remove_learners(room.store, [until_asked(shared).pupils[last_seat].learner])
    assert DiceGame.open(room, [shared.host.id]).saved.id != shared.saved.id
    assert room.store.sittings.get(shared.saved.id).finished


def test_an_open_window_writes_nothing_for_a_removed_child(room, children):
    pupil = room.pupil(children[0].id)
    remove_learners(room.store, [children[0]])
    with pytest.raises(Overtaken):
        pupil.saw("frog", room.now())
    with pytest.raises(Overtaken):
        room.store.sittings.start("round", "", "{}", {0: pupil.id}, room.now())


def test_a_merge_joins_the_work_and_leaves_an_alias(room, children, clock):
    gone, kept = children
    store, both = room.store, {each for child in children for each in answer_ids(room.store, child)}
    store.learners.move(gone, "1B", clock())
    change(store, gone, {"minutes": "5", "speech": "off"}, clock())
    clock.advance(hours=1)
    change(store, kept, {"minutes": "9"}, clock())
    room.pupil(kept.id).remember()

    merge_learners(store, gone, kept, clock())

    joined = kept._replace(class_name="1B")
    assert (store.learners.all(), store.learners.find(gone.id)) == ([joined], joined)
    assert set(answer_ids(store, kept)) == both
    settings = in_force(store, joined).settings
    assert (settings.minutes, settings.speech, room.pupil(kept.id).progress.sums_tried) == (9, False, 6)
    with pytest.raises(Refusal, match="same child"):
        merge_learners(store, gone, kept, clock())


def test_an_alias_follows_a_second_merge_and_a_removal(room, children):
    first, second = children
    store, third = room.store, room.store.learners.add("Ada", room.now())
    merge_learners(store, first, second, room.now())
    merge_learners(store, second, third, room.now())
    assert store.learners.get(first.id) == third
    remove_learners(store, [third])
    assert contents(store)["departed"] == sorted([(child.id, None) for child in (first, second, third)], key=repr)


def test_a_merged_child_keeps_one_seat_in_a_game_where_both_sat(room, children):
    gone, kept = children
    shared = answer(CardGame.open(room, [gone.id, kept.id]), 3)
    merge_learners(room.store, gone, kept, room.now())
    resumed = finish(CardGame.open(room, [kept.id]))
    assert (resumed.saved.id, list(resumed.saved.seats.values())) == (shared.saved.id, [kept.id])
