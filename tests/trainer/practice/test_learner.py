import pytest

from content.errors import Refusal
from lessons.answers import Activity
from lessons.questions import Count, Rule, RuleTurn, read_sum
from tests.support.simulated import answer_to
from trainer.practice import auto, rewards
from trainer.practice.learner import DIGEST_LAG, LearnerState
from trainer.practice.round import Round, round_sums
from trainer.practice.settings import change
from trainer.practice.sitting import Reply
from trainer.store.errors import WriteConflict
from trainer.store.events import DayPlanned

SUM = read_sum("4 + 3")


@pytest.fixture
def learner(either_store, clock):
    return LearnerState(either_store, either_store.learners.add("Mia", clock()).id)


def give(learner, count, question=SUM, right=True, **differences):
    with learner.store.writing(), learner.in_step():
        for _ in range(count):
            learner.store.answers.append(answer_to(question, right, 1e9, learner_id=learner.id, **differences))
            learner.settings()


def afresh(learner):
    return LearnerState(learner.store, learner.id)


def test_four_sums_tried_give_a_star_right_or_wrong(learner):
    give(learner, 5)
    give(learner, 4, right=False)
    assert (rewards.stars(learner), rewards.sums_towards_next_star(learner)) == (2, 1)


def test_only_honest_tries_at_real_sums_earn_stars(learner):
    give(learner, 1, right=False, given=None)
    give(learner, 1, right=False, mashed=True)
    give(learner, 1, activity=Activity.IMPORT)
    give(learner, 1, RuleTurn(Rule.FIRST_CARD, 4))
    give(learner, 1, Count("doors", 2))
    assert (rewards.stars(learner), rewards.sums_towards_next_star(learner)) == (0, 0)


def test_five_stars_buy_one_game(learner, clock):
    give(learner, 19)
    assert not rewards.can_play_dice(learner)
    give(learner, 5)
    assert rewards.can_play_dice(learner)
    other_window = afresh(learner)
    assert rewards.stars(other_window) == 6
    rewards.spend_stars(learner, clock())
    with pytest.raises(Refusal, match="Not enough stars"):
        rewards.spend_stars(other_window, clock())
    assert (rewards.stars(learner), rewards.stars(other_window)) == (1, 1)


def test_stars_come_back_when_the_game_they_bought_does_not_start(learner, clock):
    def fail_to_start():
        with learner.store.writing():
            rewards.spend_stars(learner, clock())
            raise WriteConflict

    give(learner, 20)
    with pytest.raises(WriteConflict):
        fail_to_start()
    assert rewards.stars(learner) == 5


def test_the_reward_can_be_free_or_off(learner, clock):
    change(learner.store, learner.profile, {"reward": "always"}, clock())
    assert rewards.can_play_dice(learner)
    give(learner, 20)
    rewards.spend_stars(learner, clock())
    change(learner.store, learner.profile, {"reward": "off"}, clock())
    assert (rewards.stars(learner), rewards.can_play_dice(learner)) == (5, False)
    with pytest.raises(Refusal, match="switched off"):
        rewards.spend_stars(learner, clock())


def test_the_digest_is_kept_in_play_and_changes_nothing(learner):
    for number, question in enumerate(round_sums()):
        give(learner, 1, question, number % 3 > 0, seconds=number % 7)
    position, _text = learner.store.answers.digest(learner.id)
    assert 0 < len(list(learner.store.answers.of(learner.id, after=position))) < DIGEST_LAG
    from_digest = afresh(learner).digest
    learner.store.answers.drop_caches(learner.id)
    assert from_digest == afresh(learner).digest == learner.digest


def test_answers_before_the_digest_are_not_read_again(learner):
    give(learner, 8)
    learner.save_digest()
    learner.store.database.run("DELETE FROM answers")
    assert rewards.stars(afresh(learner)) == 2


@pytest.mark.parametrize("spoil", [lambda _text: "{", lambda text: text.replace('"version":', '"version":9')])
def test_a_bad_or_old_digest_is_thrown_away(learner, spoil):
    give(learner, 8)
    learner.save_digest()
    position, text = learner.store.answers.digest(learner.id)
    learner.store.answers.keep_digest(learner.id, position, spoil(text.replace('"sums_tried":8', '"sums_tried":80')))
    assert rewards.stars(afresh(learner)) == 2


def test_older_answers_merged_in_during_play_reach_the_digest(learner):
    give(learner, 4)
    learner.store.answers.merge(learner.id, [answer_to(SUM, at=at, learner_id=learner.id) for at in range(4)])
    learner.save_digest()
    assert rewards.stars(afresh(learner)) == 2


def test_asking_about_a_pupil_writes_nothing(store, mia):
    store.answers.merge(mia.id, [answer_to(SUM, at=at, learner_id=mia.id) for at in range(2 * DIGEST_LAG)])
    store.database.run("PRAGMA query_only = ON")
    learner = LearnerState(store, mia.id)
    assert (rewards.stars(learner), learner.settings().ask, auto.rival_slips(learner)) == (50, "all", 0)


def test_an_answer_that_was_not_saved_is_forgotten(services, mia):
    sitting = Round.open(services, mia.id)

    def answer_and_fail():
        with sitting.step():
            sitting.answer(Reply(sitting.asking.question.expected))
            assert sitting.host.model.turns == 1
            raise WriteConflict

    with pytest.raises(WriteConflict):
        answer_and_fail()
    assert (sitting.host.model.turns, rewards.sums_towards_next_star(sitting.host)) == (0, 0)


def test_a_grown_ups_choice_beats_auto_and_a_change_of_level_loses_nothing(learner, clock):
    give(learner, 10, right=False)
    chance = learner.model.chance(SUM, 1e9)
    assert (learner.settings().max, learner.settings().length) == (10, "full")
    change(learner.store, learner.profile, {"level": "brick"}, clock())
    assert (learner.settings().max, afresh(learner).model.chance(SUM, 1e9)) == (20, chance)
    change(learner.store, learner.profile, {"level": "auto", "dots": "on-request"}, clock())
    assert (learner.settings().max, learner.settings().dots) == (10, "on-request")
    assert auto.auto_reason(learner).endswith("with dots for the hard ones. The values that you have set come first.")


def test_the_course_is_named_when_it_and_no_grown_up_has_raised_the_largest_sum(learner, clock):
    learner.store.events.add(learner.id, DayPlanned(station="big-minus"), clock())
    assert auto.auto_reason(learner).endswith("What is being learnt needs sums up to 100 too.")


def test_only_a_rival_picked_by_auto_slips_and_changes(learner, clock):
    auto.finished_cards(learner, 0.4, clock())
    assert (learner.settings().rivals, auto.rival_slips(learner)) == ("medium", 0.4)
    change(learner.store, learner.profile, {"rivals": "medium"}, clock())
    auto.finished_cards(learner, 0.4, clock())
    assert auto.rival_slips(learner) == 0
    change(learner.store, learner.profile, {"rivals": "default"}, clock())
    assert auto.rival_slips(learner) == 0.4


def test_autos_dots_fade_from_the_sums_that_go_well_and_a_grown_ups_stay(learner, clock):
    easy, hard = read_sum("2 + 1"), read_sum("8 + 7")
    for _ in range(10):
        give(learner, 1, easy, helped=True)
        give(learner, 1, hard, right=False)
    assert learner.settings().dots == "always"
    assert (auto.way_to_ask(learner, easy, clock())[0], auto.way_to_ask(learner, hard, clock())[0]) == (False, True)
    give(learner, 1, easy, right=False)
    assert auto.way_to_ask(learner, easy, clock())[0]
    give(learner, 2, easy)
    change(learner.store, learner.profile, {"dots": "always"}, clock())
    assert auto.way_to_ask(learner, easy, clock())[0]
