from random import Random

import pytest

from content.i18n import in_language, languages
from content.tables import tables
from lessons.answers import Activity
from lessons.table_puzzles import PuzzleKind, dealt
from tests.support.driver import opening_at, running
from tests.support.lessons import tapped_through
from trainer.practice.settings import change
from trainer.practice.sitting import Reply
from trainer.practice.table_puzzles import PUZZLES, TablePuzzles
from trainer.store.events import PuzzlesFinished


def answers_of(services, child):
    return list(services.store.answers.of(child.id))


@pytest.mark.parametrize("table", tables().values(), ids=tables())
def test_every_puzzle_at_every_table_has_one_way_out(table):
    truths = set()
    for seed in range(15):
        puzzles = {kind: dealt(kind, table, table.largest, lambda _move: 0, Random(seed)) for kind in PuzzleKind}
        assert all(puzzle.is_sound and puzzle.kind is kind for kind, puzzle in puzzles.items())
        assert all(puzzle.move.right and puzzle.move.largest <= table.largest for puzzle in puzzles.values())
        two, catch = puzzles[PuzzleKind.TWO_CARDS], puzzles[PuzzleKind.CATCH]
        assert [two.wins_with(*places) for places in ((0, 1), (0, 2), (1, 2))].count(True) == 1
        assert two.distance not in two.hand
        truths.add(catch.announced == catch.move.result)
    assert truths == {True, False}


@pytest.mark.parametrize("language", languages())
def test_taps_get_through_all_four_kinds_and_no_word_is_cut(services, mia, language):
    with in_language(language):
        screens = list(tapped_through(services, mia, "", misses=1, activity=Activity.PUZZLES))
    assert [text for step, text in screens if text.count("…") > step.speech.count("…")] == []
    answers = answers_of(services, mia)
    assert [each.activity for each in answers] == ["puzzles"] * PUZZLES
    assert (answers[0].question, "+ ? =" in answers[2].question) == ("dots = ?", True)
    assert [each.details for each in services.store.events.of(mia.id, PuzzlesFinished)] == [PuzzlesFinished()]


def test_they_go_on_from_any_step_and_keep_within_max(services, mia):
    change(services.store, mia, {"max": "5"}, services.now())
    sitting = TablePuzzles.open(services, mia.id)
    while not sitting.finished:
        reopened = TablePuzzles.open(services, mia.id)
        assert (reopened.state, reopened.is_sound()) == (sitting.state, True)
        sitting = reopened
        sitting.answer(Reply(sitting.asking.question.expected)) if sitting.asking else sitting.go_on()
    assert max(each.asked.largest for each in answers_of(services, mia)) <= 5


def test_a_true_announcement_is_never_logged_as_the_childs_own_answer(services, mia):
    for agrees in (True, False):
        sitting, told = TablePuzzles.open(services, mia.id, "catch"), 0
        while not sitting.finished:
            is_true = sitting.puzzle.announced == sitting.puzzle.move.result
            told += is_true
            sitting.judge(agrees)
            assert (sitting.asking is None) == (agrees and is_true)
            if asked := sitting.asking:
                assert asked.helped or not (is_true or agrees)
                sitting.answer(Reply(asked.question.expected))
        assert 0 < told < PUZZLES


async def test_the_frame_is_covered_while_it_is_asked_and_comes_back_with_help(services, mia):
    async with running(services, opening_at("puzzles", [mia], "glance")) as app:
        await app.reach("How many did you see?")
        covered = [line.upper[:36] for line in app.app.screen.picture.canvas.lines()[3:12]]
        await app.press("?")
        assert [line.upper[:36] for line in app.app.screen.picture.canvas.lines()[3:12]] != covered


async def test_two_cards_that_miss_come_back(services, mia):
    puzzle = TablePuzzles.open(services, mia.id, "two-cards").puzzle
    first, second = next(places for places in ((0, 1), (0, 2)) if not puzzle.wins_with(*places))
    async with running(services, opening_at("puzzles", [mia], "two-cards")) as app:
        await app.reach("Which two cards")
        await app.click_button(f"choice-{first}")
        await app.click_button(f"choice-{second - 1}")
        assert "Try again." in app.text
        await app.reach("Good cards!")
    assert answers_of(services, mia) == []
