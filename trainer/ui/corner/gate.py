"""The way into the corner: the PIN or, when there is none, a sum that is years ahead of the players."""

from random import Random

from content.errors import Refusal
from content.words import _
from trainer.pin import check_pin, has_pin
from trainer.ui.corner.dialogs import Dialog, Keypad, Notice
from trainer.ui.stage.steps import Elsewhere, Script
from trainer.ui.stage.visit import Visit

FACTORS = range(6, 10)


def grown_ups_corner(visit: Visit) -> Script[None]:
    if (yield from Elsewhere(_gate(visit))):
        from trainer.ui.corner.menu import Menu

        yield from Elsewhere(Menu(visit))


def _gate(visit: Visit) -> Dialog[bool] | Notice:
    if has_pin(visit.room.store):
        return _pin_gate(visit)
    if visit.served:
        text = _(
            "In a browser the corner stays shut until it has a PIN. Set one in the grown-ups' corner"
            " on the host computer, or there with the command: tenpigs pin set"
        )
        return Notice(_("Grown-ups' corner"), text)
    return _hurdle(visit.room.random)


def _pin_gate(visit: Visit) -> Keypad[bool]:
    def accept(typed: str) -> bool:
        check_pin(visit.room.store, typed, visit.room.now())
        return True

    return Keypad(_("Grown-ups' corner"), accept, _("Type the PIN."), secret=True)


def _hurdle(random: Random) -> Keypad[bool]:
    first, second = random.sample(FACTORS, 2)

    def accept(typed: str) -> bool:
        if int(typed) != first * second:
            raise Refusal(_("No. Please fetch a grown-up."))
        return True

    text = _("For grown-ups only. What is {first} × {second}?").format(first=first, second=second)
    return Keypad(_("Grown-ups' corner"), accept, text)
