"""The stations of the course, each with its facts, its card tables and its lesson."""

from functools import cache
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from content.errors import Refusal
from content.files import FolderItem, Schema, read_folder
from content.i18n import _
from content.limits import LARGEST_SUM
from content.sprites import PictureName
from content.stories import StoryType
from content.tables import TableName
from content.tales import Scenery, StoryPage, Tale, tales

COUNTING, ONE_MORE, PAIRS_OF_TEN = "counting", "one-more", "pairs-of-ten"
StrategyName = Literal[
    "count", "hops", "parts", "fill-the-frame", "mirror", "ten-and-more",
    "up-to-ten", "bridge", "down-to-ten", "ones-first",
]  # fmt: skip
# What the child does with the picture. A station of the kind `tales` is taught by them, and has no story of its own.
LessonKind = Literal[
    "trays", "fill", "share", "hide", "hop", "trail", "mirror", "reflect", "bundle", "chest", "seats", "scoop", "tales",
    "tens-and-ones", "whole-tens", "last-frame", "leaps",
]  # fmt: skip


def _checked_sum(written: str) -> str:
    """A hyphen may stand for the minus sign, which few keyboards have. The lesson itself checks an equation."""
    if "=" in written:
        return written.replace("-", "−")
    terms = [int(term) for term in written.replace("−", "-").replace(" + ", " ").replace("- ", "-").split()]
    largest = LARGEST_SUM if len(terms) > 1 else 10  # a number by itself is a count
    if not (0 <= terms[0] <= largest and 0 <= sum(terms) <= largest):
        raise ValueError(_("a sum stays between 0 and 100, and a count within 10"))
    return written.replace("-", "−")


WrittenSum = Annotated[str, Field(pattern=r"^[0-9]{1,3} [+−-] [0-9]{1,2}$"), AfterValidator(_checked_sum)]
SumOrCount = Annotated[str, Field(pattern=r"^[0-9]{1,3}( [+−-] [0-9]{1,2})*$|="), AfterValidator(_checked_sum)]


class Episode(Schema):
    """A sum, or a number to count, that the child acts out."""

    sum: SumOrCount  # as the answer log writes it, such as "8 + 5" or "10 = 7 + ?"
    story: StoryType | None = None  # makes it a story problem, which is told after `text`
    text: str  # sets the scene, and leaves the key step to the child
    ask_text: str = ""  # the question, once it is done; by default its own words


class LessonStory(Schema):
    """A station's lesson. With nothing filled in, it is a plain one with golden balls in trays."""

    kind: LessonKind = "trays"
    emblem: PictureName = "icons/star-small"  # on the map
    hero: PictureName = "icons/guide"  # keeps the child company beside a sum
    # For a sum's first and second number.
    things: tuple[PictureName, PictureName] = ("tales/things/ball", "tales/things/plate")
    tray: PictureName = "stations/props/tray"  # what the things lie in
    token: PictureName = ""  # the one who hops or dives, or the kind's own prop
    aside: tuple[int, int] = (23, 3)  # where things wait, and where they are taken
    things_text: str = ""  # their name, where they are counted
    cast: str = ""  # of `stories.toml`, for the story problems that are acted out
    move_text: str = ""  # said at each move
    idea_text: str = ""  # the lesson in one sentence
    idea_play: Annotated[int, Field(ge=1)] = 1  # which of the plays is its picture
    stage: Scenery = Field(default_factory=lambda: Scenery(backdrop="stations/backdrops/yard"))  # behind the things
    pages: tuple[StoryPage, ...] = ()
    plays: tuple[Episode, ...] = ()
    ending: StoryPage | None = None


class Station(FolderItem):
    title: str
    needs: tuple[str, ...] = ()  # the stations that must be behind a child before this one opens
    beside: bool = False  # it stands beside the way: its questions are mixed in, and it holds no child back
    mends: tuple[str, ...] = ()  # the habits of mistake for which its lesson comes again
    strategy: StrategyName = "count"  # how its sums are explained
    tables: Annotated[tuple[TableName, ...], Field(min_length=1)]  # where its sums come up
    facts: tuple[WrittenSum, ...] = ()  # to be known by heart, such as "7 + 3"; easiest first
    sums: tuple[WrittenSum, ...] = ()  # practised here too, but not among the facts
    families: tuple[str, ...] = ()  # of questions that are too many to list; easiest first
    lesson: LessonStory = Field(default_factory=LessonStory)

    # The plan hashes and compares stations thousands of times for each sum, and whole stories would be slow.
    def __hash__(self) -> int:
        return hash(self.id)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Station) and other.id == self.id


@cache
def stations() -> dict[str, Station]:
    """Every file in `stations`, in the order of the course."""
    return read_folder("stations", Station)


def find_station(name: str) -> Station:
    if name not in stations():
        message = _("There is no station “{name}”. The stations are: {known}.")
        raise Refusal(message.format(name=name, known=", ".join(stations())))
    return stations()[name]


def all_lessons() -> dict[str, Tale | Station]:
    """Every lesson that can be opened, in the order of the course. The tales follow their station."""
    found: dict[str, Tale | Station] = {}
    for station in stations().values():
        found |= {station.id: station, **(tales() if station.lesson.kind == "tales" else {})}
    return found


def find_lesson(name: str) -> Tale | Station:
    if name not in (known := all_lessons()):
        message = _("There is no lesson “{name}”. The lessons are: {known}.")
        raise Refusal(message.format(name=name, known=", ".join(known)))
    return known[name]
