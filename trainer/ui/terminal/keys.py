"""Textual's key events, as the keys that a script knows."""

from textual import events

from trainer.ui.stage.keys import meaning


def key_of(event: events.Key, takes_text: bool) -> str:
    return meaning(event.key, event.character if event.is_printable else None, takes_text)
