"""The way into the corner: by the PIN, or else by a sum too hard for the players."""

from collections.abc import Callable
from functools import partial
from random import Random

from content.errors import Refusal
from content.i18n import _
from trainer.store.pin import NO_PIN, has_pin, remove_pin, unlock
from trainer.ui.corner.dialogs import AskDigits
from trainer.ui.corner.page import Dialog, Notice
from trainer.ui.stage.context import AppContext

FACTORS, LONG_FACTORS = range(6, 10), range(311, 990, 2)


async def visit(context: AppContext) -> None:
    store = context.services.store
    try:
        had_pin = has_pin(store)
        if await _gate(context):
            if had_pin and not has_pin(store):
                await Notice(_("The PIN has been removed"), _("To keep children out again, set a new one under “PIN”."))
            from trainer.ui.corner.menu import Menu  # only now, so that the gate comes quickly

            context.key = context.key or NO_PIN
            await (context.corner_page or partial(Menu, context))()
    finally:
        context.key = context.corner_page = None


def _gate(context: AppContext) -> Dialog[bool] | Notice:
    store = context.services.store
    if has_pin(store) or (context.only_class and has_pin(store, context.only_class)):
        accept = _pin_or_long_sum(context) if context.platform.device else partial(_accept_pin, context)
        return AskDigits(_("Grown-ups' corner"), accept, _("Type the PIN."), secret=True)
    if context.served:
        text = _(
            "In a browser the corner stays shut until it has a PIN. Set one in the grown-ups' corner"
            " on the host computer, or there with the command: tenpigs pin set"
        )
        return Notice(_("Grown-ups' corner"), text)
    return _hurdle(context.services.random)


def _accept_pin(context: AppContext, typed: str) -> bool:
    context.key = unlock(context.services.store, typed, context.services.now(), context.served_class_id)
    return True


def _pin_or_long_sum(context: AppContext) -> Callable[[str], bool]:
    """A family's browser has no command line, and a forgotten PIN must not shut the parents out of their backups."""
    first, second = context.services.random.sample(LONG_FACTORS, 2)
    way_out = _("Forgotten it? To remove the PIN, type the answer to {first} × {second}.").format(
        first=first, second=second
    )

    def accept(typed: str) -> bool:
        if typed == str(first * second):
            remove_pin(context.services.store)
            return True
        try:
            return _accept_pin(context, typed)
        except Refusal as refusal:
            raise Refusal(f"{refusal} {way_out}") from None

    return accept


def _hurdle(random: Random) -> AskDigits[bool]:
    first, second = random.sample(FACTORS, 2)

    def accept(typed: str) -> bool:
        if int(typed) != first * second:
            raise Refusal(_("No. Please fetch a grown-up."))
        return True

    text = _("For grown-ups only. What is {first} × {second}?").format(first=first, second=second)
    return AskDigits(_("Grown-ups' corner"), accept, text)
