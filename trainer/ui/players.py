"""The children and rivals round a table, for both games."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Literal, NamedTuple

from content.i18n import _
from content.pigs import pig
from content.rivals import Character
from content.sprites import Sprite, sprite
from trainer.practice.learner import LearnerState
from trainer.practice.shop import outfit
from trainer.ui.names import LONGEST_CALLING, told_apart
from trainer.ui.stage.canvas import Canvas, Seat, seat_width

Mood = Literal["", "-happy", "-sad"]


class Player(NamedTuple):
    name: str
    pig: int | None = None  # a child's own
    character: Character | None = None  # a rival's
    outfit: tuple[str, ...] = ()

    @property
    def is_child(self) -> bool:
        return self.pig is not None

    def face(self, mood: Mood = "") -> Sprite:
        return sprite(f"rivals/{self.character.id}{mood}") if self.character else pig(self.pig or 0, outfit=self.outfit)

    @property
    def small_face(self) -> Sprite:
        return sprite(f"rivals/{self.character.id}-small") if self.character else pig(self.pig or 0, small=True)


def own_pig(learner: LearnerState) -> Sprite:
    return pig(learner.profile.pig, outfit=outfit(learner))


def players_at(learners: Mapping[int, LearnerState], seats: int, character: Character) -> list[Player]:
    called = told_apart((each.profile for each in learners.values()), min(LONGEST_CALLING, seat_width(seats) - 4))
    alone = seats - len(learners) == 1
    theirs = _(character.names_text).split()
    names = cycle([_(character.title)] if alone else [name for name in theirs if name not in called.values()] or theirs)
    return [
        Player(called[child.profile.id], child.profile.pig, outfit=outfit(child))
        if (child := learners.get(seat))
        else Player(next(names), character=character)
        for seat in range(seats)
    ]


def draw_seats(canvas: Canvas, players: Sequence[Player], scores: Sequence[int], current: int | None) -> None:
    """The top bar: every name and score, with a pointer at whose turn it is."""
    canvas.seats([Seat(player.name, scores[seat], seat == current) for seat, player in enumerate(players)])
