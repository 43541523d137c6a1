"""The pieces that a child's houses are built of, and how each looks and is spoken of."""

from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from content.i18n import N_, _
from content.limits import LARGEST_SUM
from content.sprites import Colour, Sprite, palette
from content.stations import Station, stations
from lessons.model import Mastery
from lessons.questions import BLANK, PLUS, TEN, Question, Sum
from lessons.skills import facts_of, families_of, least_max, questions_of, traits_of
from trainer.practice.assignments import STATION
from trainer.practice.learner import LearnerState
from trainer.practice.pieces import pieces_of
from trainer.ui import colours
from trainer.ui.stage.pictures import numerals, plaque, side_by_side

# The palette's letters for a piece and for its grain.
MATERIALS = {Mastery.NEW: "aa", Mastery.LEARNING: "hY", Mastery.KNOWN: "mM", Mastery.FLUENT: "uR"}
OF_A_FACT = {
    Mastery.NEW: N_("This one is still to come."),
    Mastery.LEARNING: N_("Straw: you are learning it."),
    Mastery.KNOWN: N_("Wood: you know it."),
    Mastery.FLUENT: N_("Brick: you know it by heart!"),
}
OF_A_FAMILY = {
    Mastery.NEW: N_("Sums like this are still to come."),
    Mastery.LEARNING: N_("Straw: you are learning sums like this."),
    Mastery.KNOWN: N_("Wood: you know how to do sums like this!"),
}


class SkillPiece(NamedTuple):
    question: Question  # a fact, or one example of a family of sums
    mastery: Mastery  # the most that it has ever been, so that nothing crumbles
    fading: bool
    topic: str  # of the round that practises it

    @property
    def label(self) -> str:
        return self.question.exported[0]

    @property
    def words(self) -> str:
        if self.fading:
            return _("It would like a visit!")
        return _((OF_A_FAMILY if self.topic.startswith(STATION) else OF_A_FACT)[self.mastery])

    @property
    def spoken(self) -> str:
        """Without its result, which the child is about to be asked."""
        if not isinstance(fact := self.question, Sum):
            return f"{self.label}. {self.words}"
        words = _("{left} plus {right}.") if fact.sign == PLUS else _("{left} minus {right}.")
        return f"{words.format(left=fact.left, right=fact.right)} {self.words}"

    def written(self, colour: Colour, small: bool = False) -> Sprite:
        blank = plaque(*(4, 5) if small else (6, 7), colours.PALE)
        words = (blank if word == BLANK.text else numerals(word, colour, small) for word in self.label.split())
        return side_by_side(*words, gap=3 - small)


class SkillHouse(NamedTuple):
    station: Station
    pieces: list[SkillPiece]
    is_here: bool  # the child is at its station
    is_passed: bool


def houses_for(learner: LearnerState, now: datetime) -> list[SkillHouse]:
    """Of all the facts that the child may be asked. A house of families appears when the child comes to its station."""
    model, largest, standing, earned = learner.model, learner.chosen_max, learner.standing(now), pieces_of(learner)
    houses = []
    for station in stations().values():
        pieces = [
            SkillPiece(fact, earned[fact], model.is_fading(fact, now.timestamp()), str(fact))
            for fact in facts_of(station)
            if fact.largest <= largest
        ]
        families = families_of(station) if least_max(station) <= largest else ()
        if standing.reached(station) or any(earned[name] is not Mastery.NEW for name in families):
            for name in families:
                is_lost = earned[name] is Mastery.KNOWN and not model.knows_family(name)
                pieces.append(SkillPiece(_example(station, name, largest), earned[name], is_lost, STATION + station.id))
        if pieces:
            houses.append(SkillHouse(station, pieces, station is standing.station, standing.passed(station)))
    return houses


@lru_cache
def _example(station: Station, family: str, largest: int) -> Question:
    """One from the middle. The stations beside the way have numbers of every size, and are shown with small ones."""
    cases = [each for each in questions_of(station) if traits_of(each).family == family]
    small = [each for each in cases if each.largest <= min(largest, TEN if station.beside else LARGEST_SUM)] or cases
    return small[len(small) // 2]


@lru_cache(maxsize=256)
def block(mastery: Mastery, width: int, height: int) -> Sprite:
    """Each material has a grain of its own, so that it is not told by colour alone."""
    plain, grain = (palette()[letter] for letter in MATERIALS[mastery])

    def is_grain(x: int, y: int) -> bool:
        if mastery is Mastery.FLUENT:
            return y == height - 1 or x == width - 1
        return (x + 2 * y) % 4 == 0 if mastery is Mastery.LEARNING else y % 2 == 1 and (x + 2 * y) % 7 > 0

    rough = min(width, height) > 1
    return Sprite(
        tuple(tuple(grain if rough and is_grain(x, y) else plain for x in range(width)) for y in range(height))
    )
