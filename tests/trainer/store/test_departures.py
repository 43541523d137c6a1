from datetime import date

import pytest

from content.errors import Refusal
from tests.support.players import answer, answer_ids, contents, finish, take_step, until_asked
from trainer.practice.cards.sitting import CardGame
from trainer.practice.dice.sitting import DiceGame
from trainer.practice.round import Round
from trainer.practice.settings import change, in_force
from trainer.store.departures import merge_learners, remove_learners
from trainer.store.errors import WriteConflict
from trainer.store.events import RuleShown


@pytest.fixture
def children(services):
    found = [services.store.learners.add(name, services.now()) for name in ("Wilhelmina", "Leo")]
    for child in found:
        answer(Round.open(services, child.id), 3)
    return found


def files_with(text, home):
    return [path.name for path in home.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]


def test_a_removed_child_leaves_only_an_id(services, children):
    mia, leo = children
    change(services.store, mia, {"minutes": "5"}, services.now())
    services.learner(mia.id).save_digest()
    remove_learners(services.store, [mia])
    left = contents(services.store)
    assert left.pop("departed") == [(mia.id, None)]
    assert mia.id not in repr(left)
    assert services.store.answers.digest(mia.id) is None
    assert (len(answer_ids(services.store, leo)), len(left["sittings"])) == (3, 1)


def test_no_file_holds_a_removed_childs_name_or_answers(services, children, home):
    mia, leo = children
    store, twin = services.store, services.store.learners.add("Minna", services.now())
    store.copies.make_daily(store.database, date(2026, 9, 14))
    merge_learners(store, twin, mia, services.now())
    store.learners.rename(mia, "Willa", services.now())
    store.copies.make_before_upgrade(store.database, date(2026, 9, 15))
    (store.copies.folder / "left-by-a-crash.part").write_text("Wilhelmina")
    traces = ["Wilhelmina", "wilhelmina", "Minna", "Willa", *answer_ids(store, mia)]
    assert all(files_with(trace, home) for trace in traces)

    remove_learners(store, [mia])

    assert [name for trace in traces for name in files_with(trace, home)] == []
    assert {copy.path.name for copy in store.copies.all()} <= set(files_with(answer_ids(store, leo)[0], home))
    assert len(store.copies.all()) == 2


@pytest.mark.parametrize("game", [CardGame, DiceGame])
def test_a_rival_takes_a_removed_childs_seat_even_in_mid_question(services, children, game):
    mia, leo = children
    shared = game.open(services, [mia.id, leo.id])
    mias_seat = next(seat for seat, learner in shared.learners.items() if learner.id == mia.id)
    while not (shared.asking and shared.asking.seat == mias_seat):
        take_step(shared)
    remove_learners(services.store, [mia])

    with pytest.raises(WriteConflict):
        take_step(shared)
    assert answer_ids(services.store, mia) == []
    assert finish(game.open(services, [leo.id])).saved.id == shared.saved.id


def test_a_game_ends_when_all_that_was_left_was_a_removed_childs_counting_up(services, children):
    shared = DiceGame.open(services, [child.id for child in children])
    last_seat = max(shared.learners)
    while not (shared.reckoning and shared.reckoning.seat == last_seat):
        take_step(shared)
    remove_learners(services.store, [until_asked(shared).learners[last_seat].profile])
    assert DiceGame.open(services, [shared.host.id]).saved.id != shared.saved.id
    assert services.store.sittings.get(shared.saved.id).finished


def test_an_open_window_writes_nothing_for_a_removed_child(services, children):
    learner = services.learner(children[0].id)
    remove_learners(services.store, [children[0]])
    with pytest.raises(WriteConflict):
        services.store.events.add(learner.id, RuleShown(rule="frog"), services.now())
    with pytest.raises(WriteConflict):
        services.store.sittings.start("round", "", "{}", {0: learner.id}, services.now())


def test_a_merge_joins_the_work_and_leaves_an_alias(services, children, clock):
    gone, kept = children
    store, both = services.store, {each for child in children for each in answer_ids(services.store, child)}
    store.learners.move(gone, "1B", clock())
    change(store, gone, {"minutes": "5", "speech": "off"}, clock())
    clock.advance(hours=1)
    change(store, kept, {"minutes": "9"}, clock())
    services.learner(kept.id).save_digest()

    merge_learners(store, gone, kept, clock())

    joined = kept._replace(class_name="1B", class_id=store.classes.find("1B").id)
    assert (store.learners.all(), store.learners.find(gone.id)) == ([joined], joined)
    assert set(answer_ids(store, kept)) == both
    settings = in_force(store, joined).settings
    assert (settings.minutes, settings.speech, services.learner(kept.id).digest.sums_tried) == (9, False, 6)
    with pytest.raises(Refusal, match="same child"):
        merge_learners(store, gone, kept, clock())


def test_an_alias_follows_a_second_merge_and_a_removal(services, children):
    first, second = children
    store, third = services.store, services.store.learners.add("Ada", services.now())
    merge_learners(store, first, second, services.now())
    merge_learners(store, second, third, services.now())
    assert store.learners.get(first.id) == third
    remove_learners(store, [third])
    assert contents(store)["departed"] == sorted([(child.id, None) for child in (first, second, third)], key=repr)


def test_a_merged_child_keeps_one_seat_in_a_game_where_both_sat(services, children):
    gone, kept = children
    shared = answer(CardGame.open(services, [gone.id, kept.id]), 3)
    merge_learners(services.store, gone, kept, services.now())
    resumed = finish(CardGame.open(services, [kept.id]))
    assert (resumed.saved.id, list(resumed.saved.seats.values())) == (shared.saved.id, [kept.id])
