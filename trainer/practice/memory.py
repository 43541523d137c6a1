"""The memory game: turn up two cards that make ten. Before looking for the second, the child says which it is."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from content.tales import tale_of, tales
from lessons.answers import Activity
from lessons.help import Asking
from lessons.questions import PLUS, TEN, Blank, Sum
from trainer.practice.sitting import Services, Sitting, SittingState
from trainer.store.events import MemoryFinished


@dataclass(frozen=True)
class Spread:
    """Cards lying face down. All but `cards` hold places among them."""

    cards: tuple[int, ...]
    found: tuple[int, ...] = ()
    turned: int | None = None  # the first card of a try
    missed: tuple[tuple[int, int], ...] = ()

    @classmethod
    def shuffled(cls, random: Random) -> "Spread":
        """Both cards of every pair that has a tale, which gives the mermaid her twin."""
        cards = [card for pair in dict.fromkeys(tale.cards for tale in tales().values()) for card in pair]
        return cls(tuple(random.sample(cards, len(cards))))

    @property
    def face_down(self) -> list[int]:
        return [place for place in range(len(self.cards)) if place not in self.found and place != self.turned]

    @property
    def cleared(self) -> bool:
        return len(self.found) == len(self.cards)

    @property
    def suggested(self) -> int:
        """A card not yet tried with the turned one. It gives nothing away, and always taking it ends the game."""
        return next(place for place in self.face_down if (self.turned, place) not in self.missed)

    def after_turning(self, place: int) -> "Spread":
        if place not in self.face_down:
            raise ValueError(f"no card lies face down at place {place}")
        if self.turned is None:
            return replace(self, turned=place)
        pair = (self.turned, place)
        if self.cards[self.turned] + self.cards[place] == TEN:
            return replace(self, turned=None, found=(*self.found, *pair))
        return replace(self, turned=None, missed=tuple({*self.missed, pair}))


class MemoryState(SittingState):
    spread: Spread
    reviewed: tuple[str, ...] = ()  # tales whose pair has been asked about


class Memory(Sitting[MemoryState]):
    activity = Activity.MEMORY
    state_type = MemoryState

    @classmethod
    def open(cls, services: Services, learner_id: str) -> Self:
        """The child's unfinished game, or a new one."""
        with services.store.writing():
            if under_way := cls.resumed(services, [learner_id]):
                return under_way
            return cls._started(
                services,
                MemoryState(seed=services.new_seed(), spread=Spread.shuffled(services.random)),
                {0: learner_id},
            )

    @property
    def spread(self) -> Spread:
        return self.state.spread

    @property
    def finished(self) -> bool:
        return self.spread.cleared

    def turn(self, place: int) -> None:
        with self.step():
            self.state.spread = self.spread.after_turning(place)
            card = self.spread.cards[place]
            if self.finished:
                self.note(0, MemoryFinished())
            if self.spread.turned is not None and tale_of(card).id not in self.state.reviewed:
                self.ask(Sum(card, PLUS, TEN - card, Blank.RIGHT))

    def _question_closed(self, asked: Asking) -> None:
        self.state.reviewed += (tale_of(asked.question.expected).id,)

    def _state_is_sound(self) -> bool:
        spread = self.spread
        places = [*spread.found, *([] if spread.turned is None else [spread.turned])]
        found = [spread.cards[place] for place in spread.found]
        return (
            self._is_sound_alone
            and sorted(spread.cards) == sorted(TEN - card for card in spread.cards)
            and all(0 <= card <= TEN for card in spread.cards)
            and len(set(places) & set(range(len(spread.cards)))) == len(places)
            and len(found) % 2 == 0
            and sorted(found) == sorted(TEN - card for card in found)
            and all(spread.cards[first] + spread.cards[second] != TEN for first, second in spread.missed)
            and (self.asking is None or (spread.turned is not None and self.asking.question.expected <= TEN))
        )
