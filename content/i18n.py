"""Translations. The language belongs to the context, since a host serves many people in one process."""

import gettext
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

LOCALES = Path(__file__).parent / "locales"
SOURCE_LANGUAGE = "en"


@dataclass
class _Choice:
    """Changed in place, so that the tasks and threads of one person, which each copy the context, all see a change."""

    code: str


_choice = ContextVar("language", default=_Choice(SOURCE_LANGUAGE))  # noqa: B039


@cache
def languages() -> tuple[str, ...]:
    return (SOURCE_LANGUAGE, *sorted({path.parent.name for path in LOCALES.glob("*/*.po")}))


def language() -> str:
    return _choice.get().code


def set_language(code: str) -> None:
    """Until the enclosing `in_language` ends. Outside any, it is for the whole process."""
    _choice.get().code = code


@contextmanager
def in_language(code: str) -> Iterator[None]:
    """A context that is copied inside keeps a language of its own."""
    before = _choice.set(_Choice(code))
    try:
        yield
    finally:
        _choice.reset(before)


def _(message: str) -> str:
    return _catalogue(language()).gettext(message)


def gettext_in(code: str) -> Callable[[str], str]:
    """For the server, whose thread answers many people at once."""
    return _catalogue(code).gettext


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(language()).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _catalogue(language()).pgettext(context, message)


def N_(message: str) -> str:  # noqa: N802
    """Mark a message for the catalogues; `_` translates it when it is shown."""
    return message


def compile_catalogue(source: Path) -> bytes:
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with source.open("rb") as file:
        write_mo(compiled, read_po(file))
    return compiled.getvalue()


@lru_cache
def _catalogue(code: str) -> gettext.NullTranslations:
    catalogue = gettext.NullTranslations()
    for source in sorted(LOCALES.glob(f"{code}/*.po")):
        # A wheel carries compiled catalogues. A checkout compiles on the spot, so a translator sees edits at once.
        built = source.with_suffix(".mo")
        compiled = built.read_bytes() if built.exists() else compile_catalogue(source)
        catalogue.add_fallback(gettext.GNUTranslations(io.BytesIO(compiled)))
    return catalogue
