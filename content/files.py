"""Reading the data files of this package."""

import tomllib
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from content.errors import Refusal
from content.i18n import _

FOLDER = Path(__file__).parent


class Schema(BaseModel):
    """The shape of a data file. Validators are built on first use, which keeps the start quick."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def read_toml(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


class FolderItem(Schema):
    """One of a folder's files, to which a teacher may add."""

    id: str  # the file's name
    order: int


Item = TypeVar("Item", bound=FolderItem)


def read_folder(folder: str, shape: type[Item]) -> dict[str, Item]:
    """By id, in their `order`. A fault is refused with its file and key."""
    found = []
    for path in sorted((FOLDER / folder).glob("*.toml")):
        try:
            found.append(shape.model_validate({**read_toml(f"{folder}/{path.stem}"), "id": path.stem}))
        except ValueError as fault:
            raise Refusal(_("The file {file} cannot be used: {cause}").format(file=path, cause=_cause(fault))) from None
    return {item.id: item for item in sorted(found, key=lambda item: item.order)}


def _cause(fault: ValueError) -> str:
    if not isinstance(fault, ValidationError):
        return str(fault)
    first = fault.errors()[0]
    key, words = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")
    return f"{key}: {words}" if key else words
