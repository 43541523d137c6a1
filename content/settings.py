"""The settings that a grown-up can change, and the levels that bundle them."""

from functools import cache
from typing import Annotated, Literal

from pydantic import Field

from content.files import FolderItem, Schema, read_folder

AUTO = "auto"
MOST_MINUTES, MOST_FLUENT_SECONDS = 1440, 60
SettingValue = str | int | bool | None


class Difficulty(Schema):
    """The values that a level sets."""

    max: Literal[5, 10, 20, 100]
    ask: Literal["own", "all"]
    dots: Literal["always", "on-request"]
    stack: Literal["shown", "hidden"]
    rivals: Literal["easy", "medium", "hard"]
    length: Literal["full", "short"]


class Level(FolderItem):
    title: str
    text: str
    sample: str
    values: Difficulty


class Settings(Difficulty):
    """Every value in force for one child."""

    level: str = AUTO
    deal: Literal["practice", "fair"] = "practice"
    focus: str = AUTO
    up_to: str | None = None  # the last station that the plan may go to
    reward: Literal["earned", "always", "off"] = "earned"
    minutes: Annotated[int, Field(ge=1, le=MOST_MINUTES)] | None = None
    fluent_seconds: Annotated[int, Field(ge=1, le=MOST_FLUENT_SECONDS)] = 6
    friends: bool = True
    speech: bool = True
    language: str = AUTO
    mermaid_to_zero: bool = False
    rolls: Literal[3, 4] = 4
    expert: bool = False


@cache
def levels() -> dict[str, Level]:
    """Every file in `levels`, easiest first."""
    return read_folder("levels", Level)
