"""Collects every message of the project. `python -m content.locales.catalogue ru` lists what Russian lacks."""

import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import read_po

from content.i18n import LOCALES

ROOT = LOCALES.parents[1]
PACKAGES = ("content", "lessons", "trainer")
# In data files, these keys hold words for people, as do keys that end in `_text`. One that ends in `_forms` holds a
# singular and its plural.
WORDED_KEYS = ("title", "text", "sample")


def source_messages() -> Catalog:
    catalogue = Catalog()
    for path in sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*")):
        place = path.relative_to(ROOT).as_posix()
        if path.suffix == ".toml":
            for message in _words_in(tomllib.loads(path.read_text(encoding="utf-8"))):
                catalogue.add(message, locations=[(place, 0)])
        elif method := {".py": "python", ".jinja": "jinja2.ext:babel_extract"}.get(path.suffix):
            for _line, words, notes, context in extract_from_file(method, path, DEFAULT_KEYWORDS, ["Translators:"]):
                catalogue.add(words, locations=[(place, 0)], auto_comments=notes, context=context)
    return catalogue


def _words_in(data: object, key: str = "") -> Iterator[str | tuple[str, ...]]:
    if isinstance(data, dict):
        for inner_key, value in data.items():
            yield from _words_in(value, inner_key)
    elif isinstance(data, list) and key.endswith("_forms"):
        yield tuple(data)
    elif isinstance(data, list):
        for value in data:
            yield from _words_in(value, key)
    elif isinstance(data, str) and (key in WORDED_KEYS or key.endswith("_text")):
        yield data


def translations(language: str) -> Catalog:
    merged = Catalog(language)
    for path in sorted(Path(LOCALES, language).glob("*.po")):
        with path.open("rb") as file:
            for message in read_po(file):
                merged[message.id] = message
    return merged


def untranslated(language: str) -> list[Message]:
    done = translations(language)
    return [
        message
        for message in source_messages()
        if message.id and not ((found := done.get(message.id, message.context)) and found.string)
    ]


if __name__ == "__main__":
    for lacking in untranslated(sys.argv[1]):
        print(f"{lacking.locations[0][0]}: {lacking.id!r}")
