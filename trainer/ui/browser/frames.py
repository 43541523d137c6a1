"""Turns the current step into a message for the page, with only what the page does not have yet."""

from math import ceil
from typing import Any

from content.i18n import _, language, ngettext
from content.reward import reward
from content.sprites import sprite
from trainer.ui.browser.drawing import Drawing, PageView
from trainer.ui.browser.sprites import SentSprites
from trainer.ui.stage.canvas import NARRATION
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.player import ScriptPlayer, Stars


class Frames:
    def __init__(self, context: AppContext, player: ScriptPlayer) -> None:
        self._context, self._player = context, player
        self._sprites, self._sent = SentSprites(), PageView()
        self.keys: set[str] = set()  # of the buttons that the page has

    def next(self) -> dict[str, Any]:
        """Its `views` are spread evenly over its `seconds`. Each holds what differs from the one before."""
        if self._sprites.is_full:
            self._sprites, self._sent = SentSprites(), PageView()
        step, afresh = self._player.step, not self._sent
        start = step.progress
        seconds, views = (1 - start) * step.motion, []
        count = ceil(seconds * step.keyframes)
        for number in range(count + 1):
            step.progress = 1 if number == count else start + (1 - start) * number / count
            view = self._view()
            views.append({name: part for name, part in view.items() if part != self._sent.get(name, ...)})
            self._sent = view
        step.progress = start
        self.keys = {button["key"] for button in (*self._sent["buttons"], *self._sent["controls"])}
        return {
            "type": "frame",
            "step": self._player.steps,
            "afresh": afresh,
            "sprites": self._sprites.take_unsent(),
            "seconds": round(seconds, 3),
            "views": views,
        }

    def _view(self) -> PageView:
        step, drawing = self._player.step, Drawing(shows_highlight=not self._context.platform.touch)
        self._player.draw(drawing)
        if not drawing.sentences:
            # Some screens show only the highlighted choice's words, and a finger has no highlight.
            drawing.sentence(NARRATION, step.speech)
        return {
            **drawing.view(self._sprites),
            "language": language(),
            "controls": self._controls(),
            "stars": self._player.stars and _described(self._player.stars),
        }

    def _controls(self) -> list[dict[str, Any]]:
        """The buttons that surround every screen."""
        controls = [("escape", "back", _("Go back"))]
        controls += [("say-again", "say-again", _("Say it again"))] * self._context.speech
        controls += [("enter", "onward", _("Go on"))] * self._player.waits_for_key
        return [
            {"key": key, "name": name, "picture": self._sprites.number(sprite(f"help/{picture}"))}
            for key, picture, name in controls
        ]


def _described(stars: Stars) -> dict[str, Any]:
    name = ngettext("{count} star", "{count} stars", stars.held).format(count=stars.held)
    return {"held": stars.held, "name": name, "done": stars.sums_towards_next, "total": reward().sums_per_star}
