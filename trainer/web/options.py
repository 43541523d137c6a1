"""A host's options, in a module of their own so that `tenpigs serve --help` need not load the server."""

from typing import NamedTuple

from content.i18n import SOURCE_LANGUAGE


class HostOptions(NamedTuple):
    language: str = SOURCE_LANGUAGE
    language_given: bool = False  # --lang wins over the browser's, the class's and the child's
    seed: int | None = None
    connections: int = 300
    idle_minutes: float = 15
