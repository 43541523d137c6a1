"""The memory game: turn up two cards that make ten."""

from dataclasses import dataclass, replace
from random import Random

from content.tales import tales
from lessons.questions import TEN


@dataclass(frozen=True)
class Spread:
    """Cards lying face down. All but `cards` hold places among them."""

    cards: tuple[int, ...]
    found: tuple[int, ...] = ()
    turned: int | None = None  # the first card of a try
    missed: tuple[tuple[int, int], ...] = ()

    @classmethod
    def shuffled(cls, random: Random) -> "Spread":
        """Both cards of every tale, which gives the mermaid her twin."""
        cards = [card for tale in tales().values() for card in tale.cards]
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
