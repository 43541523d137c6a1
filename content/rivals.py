"""The characters that the computer plays as."""

from functools import lru_cache

from content.files import Schema, read_toml


class Character(Schema):
    title: str
    names_text: str
    hello_text: str
    glad_text: str
    sorry_text: str


@lru_cache
def rival(level: str) -> Character:
    return Character(**read_toml("rivals")[level])
