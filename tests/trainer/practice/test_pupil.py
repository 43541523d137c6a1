import pytest

from content.errors import Refusal
from lessons.answers import Activity
from lessons.questions import Count, Rule, RuleTurn, read_sum
from tests.simulated import answer_to
from trainer.practice.pupil import DIGEST_LAG, Pupil
from trainer.practice.round import Round, card_sums
from trainer.practice.settings import change
from trainer.practice.sitting import Reply
from trainer.store.errors import Overtaken

SUM = read_sum("4 + 3")


@pytest.fixture
def pupil(either_store, clock):
    return Pupil(either_store, either_store.learners.add("Mia", clock()).id)


def give(pupil, count, question=SUM, right=True, **differences):
    with pupil.store.writing():
        for _ in range(count):
            pupil.record(answer_to(question, right, 1e9, learner_id=pupil.id, **differences))
            pupil.settings()


def afresh(pupil):
    return Pupil(pupil.store, pupil.id)


def test_four_sums_tried_give_a_star_right_or_wrong(pupil):
    give(pupil, 5)
    give(pupil, 4, right=False)
    assert (pupil.stars, pupil.sums_towards_next_star) == (2, 1)


def test_only_honest_tries_at_real_sums_earn_stars(pupil):
    give(pupil, 1, right=False, given=None)
    give(pupil, 1, right=False, mashed=True)
    give(pupil, 1, activity=Activity.IMPORT)
    give(pupil, 1, RuleTurn(Rule.FIRST_CARD, 4))
    give(pupil, 1, Count("doors", 2))
    assert (pupil.stars, pupil.sums_towards_next_star) == (0, 0)


def test_five_stars_buy_one_game(pupil, clock):
    give(pupil, 19)
    assert not pupil.can_play_dice()
    give(pupil, 5)
    assert pupil.can_play_dice()
    other_window = afresh(pupil)
    assert other_window.stars == 6
    pupil.spend_stars(clock())
    with pytest.raises(Refusal, match="Not enough stars"):
        other_window.spend_stars(clock())
    assert (pupil.stars, other_window.stars) == (1, 1)


def test_stars_come_back_when_the_game_they_bought_does_not_start(pupil, clock):
    def fail_to_start():
        with pupil.store.writing():
            pupil.spend_stars(clock())
            raise Overtaken

    give(pupil, 20)
    with pytest.raises(Overtaken):
        fail_to_start()
    assert pupil.stars == 5


def test_the_reward_can_be_free_or_off(pupil, clock):
    change(pupil.store, pupil.learner, {"reward": "always"}, clock())
    assert pupil.can_play_dice()
    give(pupil, 20)
    pupil.spend_stars(clock())
    change(pupil.store, pupil.learner, {"reward": "off"}, clock())
    assert (pupil.stars, pupil.can_play_dice()) == (5, False)
    with pytest.raises(Refusal, match="switched off"):
        pupil.spend_stars(clock())


def test_the_digest_is_kept_in_play_and_changes_nothing(pupil):
    for number, question in enumerate(card_sums()):
        give(pupil, 1, question, number % 3 > 0, seconds=number % 7)
    position, _text = pupil.store.answers.digest(pupil.id)
    assert 0 < len(list(pupil.store.answers.of(pupil.id, after=position))) < DIGEST_LAG
    from_digest = afresh(pupil).progress
    pupil.store.answers.drop_digest(pupil.id)
    assert from_digest == afresh(pupil).progress == pupil.progress


def test_answers_before_the_digest_are_not_read_again(pupil):
    give(pupil, 8)
    pupil.remember()
    pupil.store.database.run("DELETE FROM answers")
    assert afresh(pupil).stars == 2


@pytest.mark.parametrize("spoil", [lambda _text: "{", lambda text: text.replace('"version":', '"version":9')])
def test_a_bad_or_old_digest_is_thrown_away(pupil, spoil):
    give(pupil, 8)
    pupil.remember()
    position, text = pupil.store.answers.digest(pupil.id)
    pupil.store.answers.keep_digest(pupil.id, position, spoil(text.replace('"sums_tried":8', '"sums_tried":80')))
    assert afresh(pupil).stars == 2


def test_older_answers_merged_in_during_play_reach_the_digest(pupil):
    give(pupil, 4)
    pupil.store.answers.merge(pupil.id, [answer_to(SUM, at=at, learner_id=pupil.id) for at in range(4)])
    pupil.remember()
    assert afresh(pupil).stars == 2


def test_asking_about_a_pupil_writes_nothing(store, mia):
    store.answers.merge(mia.id, [answer_to(SUM, at=at, learner_id=mia.id) for at in range(2 * DIGEST_LAG)])
    store.database.run("PRAGMA query_only = ON")
    pupil = Pupil(store, mia.id)
    assert (pupil.stars, pupil.settings().ask, pupil.rival_slips) == (50, "all", 0)


def test_an_answer_that_was_not_saved_is_forgotten(room, mia):
    sitting = Round.open(room, mia.id)

    def answer_and_fail():
        with sitting.step():
            sitting.answer(Reply(sitting.asking.question.expected))
            assert sitting.host.model.turns == 1
            raise Overtaken

    with pytest.raises(Overtaken):
        answer_and_fail()
    assert (sitting.host.model.turns, sitting.host.sums_towards_next_star) == (0, 0)


def test_a_grown_ups_choice_beats_auto_and_a_change_of_level_loses_nothing(pupil, clock):
    give(pupil, 10, right=False)
    chance = pupil.model.chance(SUM, 1e9)
    assert (pupil.settings().max, pupil.settings().length) == (10, "full")
    change(pupil.store, pupil.learner, {"level": "brick"}, clock())
    assert (pupil.settings().max, afresh(pupil).model.chance(SUM, 1e9)) == (20, chance)
    change(pupil.store, pupil.learner, {"level": "auto", "dots": "on-request"}, clock())
    assert (pupil.settings().max, pupil.settings().dots) == (10, "on-request")
    assert pupil.auto_reason().endswith("with dots for the hard ones. The values that you have set come first.")


def test_only_a_rival_picked_by_auto_slips_and_changes(pupil, clock):
    pupil.finished_cards(0.4, clock())
    assert (pupil.settings().rivals, pupil.rival_slips) == ("medium", 0.4)
    change(pupil.store, pupil.learner, {"rivals": "medium"}, clock())
    pupil.finished_cards(0.4, clock())
    assert pupil.rival_slips == 0
    change(pupil.store, pupil.learner, {"rivals": "default"}, clock())
    assert pupil.rival_slips == 0.4


def test_autos_dots_fade_from_the_sums_that_go_well_and_a_grown_ups_stay(pupil, clock):
    easy, hard = read_sum("2 + 1"), read_sum("8 + 7")
    for _ in range(10):
        give(pupil, 1, easy, helped=True)
        give(pupil, 1, hard, right=False)
    assert pupil.settings().dots == "always"
    assert (pupil.gets_dots(easy, clock()), pupil.gets_dots(hard, clock())) == (False, True)
    give(pupil, 1, easy, right=False)
    assert pupil.gets_dots(easy, clock())
    give(pupil, 2, easy)
    change(pupil.store, pupil.learner, {"dots": "always"}, clock())
    assert pupil.gets_dots(easy, clock())
