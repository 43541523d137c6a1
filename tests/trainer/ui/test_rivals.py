import json

import pytest

from content.i18n import _, in_language, languages
from content.rivals import rivals
from tests.support.players import finish
from trainer.practice.cards.sitting import CardGame
from trainer.practice.settings import change
from trainer.ui.closing import who_won
from trainer.ui.names import LONGEST_CALLING
from trainer.ui.players import Player


def test_the_characters_come_in_turn_whatever_their_strength(services, mia):
    change(services.store, mia, {"rivals": "easy"}, services.now())
    games = [finish(CardGame.open(services, [mia.id], table="five", short=True)) for _game in range(len(rivals()) + 1)]
    assert [game.character.id for game in games] == [*rivals(), "lamb"]
    assert {game.rival for game in games} == {"easy"}


def test_a_game_saved_before_that_keeps_its_face(services, mia):
    game = CardGame.open(services, [mia.id])
    state = {**json.loads(game.saved.state), "rival": "hard"}
    del state["character"]
    assert CardGame(services, game.saved._replace(state=json.dumps(state))).character.title == "Wolf"


@pytest.mark.parametrize("language", languages())
def test_each_has_its_own_faces_and_words_which_fit(language):
    with in_language(language):
        players = [Player(_(each.title), character=each) for each in rivals().values()]
        lines = [
            _(line) for each in rivals().values() for line in (*each.hello_text, *each.glad_text, *each.sorry_text)
        ]
        assert len(set(lines)) == len(lines)
        for player in players:
            assert max(map(len, _(player.character.names_text).split())) <= 7
            for winner in (0, 1):
                assert len(who_won([Player("M" * LONGEST_CALLING, pig=0), player], [winner])) <= 78
    faces = [player.face(mood).rows for player in players for mood in ("", "-happy", "-sad")]
    assert {(len(rows[0]), len(rows)) for rows in faces} == {(16, 14)}
    assert len({*faces, *(player.small_face.rows for player in players)}) == 4 * len(players)
