"""The page lays a real text field over each of the app's, so that a tablet's keyboard and paste menu work."""

import re
from typing import Any

from textual.errors import NoWidget
from textual.screen import Screen
from textual.widgets import Input, TextArea

Field = Input | TextArea

# Control codes would reach the screen as commands, and half a surrogate pair cannot be written at all.
UNSHOWABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class Fields:
    def __init__(self) -> None:
        self._shown: dict[str, Field] = {}
        self._on_page: dict[str, str] = {}  # the text that the page is known to hold

    def describe(self, screen: Screen[Any] | None) -> list[dict[str, object]]:
        """A field's text is left out unless the app has changed it, or typing would be overtaken by its echo."""
        widgets = list(screen.query("Input, TextArea")) if screen else []
        self._shown = {str(id(each)): each for each in widgets if isinstance(each, Field) and _box(each)}
        texts = {key: each.value if isinstance(each, Input) else each.text for key, each in self._shown.items()}
        changed = {key: {"text": text} for key, text in texts.items() if text != self._on_page.get(key)}
        self._on_page = texts
        return [{"key": key, **_look(each), **changed.get(key, {})} for key, each in self._shown.items()]

    def hear(self, details: object) -> None:
        """A field on the page was touched, or typed in."""
        match details:
            case {"key": str(key), "text": str(text)} if field := self._shown.get(key):
                self._on_page[key] = text
                text = UNSHOWABLE.sub("", text.replace("\x0b", "\n"))  # Word's line break
                if isinstance(field, Input):
                    field.replace(" ".join(text.splitlines()), 0, len(field.value))
                else:
                    field.load_text(text)
                field.refresh()  # even if it refused the text, so that the page is put right
            case {"key": str(key)} if (field := self._shown.get(key)) and field.is_attached:
                field.screen.set_focus(field)


def _box(field: Field) -> list[int] | None:
    """Where it can be typed in, in cells."""
    try:
        box = field.content_region.intersection(field.screen.find_widget(field).clip)
    except NoWidget:
        return None
    return list(box) if box and field.focusable else None


def _look(field: Field) -> dict[str, object]:
    return {
        "kind": "lines" if isinstance(field, TextArea) else "line",
        "box": _box(field),
        "focused": field.has_focus,
        "label": getattr(field.screen, "heading", ""),
        "hint": str(field.placeholder),
    }
