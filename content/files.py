"""Reading the data files of this package."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

FOLDER = Path(__file__).parent


class Schema(BaseModel):
    """The shape of a data file. Validators are built on first use, which keeps the start quick."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def read_toml(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
