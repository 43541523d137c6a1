"""The way into the corner, by the PIN or else by a sum too hard for the players, and the page that sets the PIN."""

from collections.abc import Callable
from functools import partial
from random import Random

from textual.app import ComposeResult

from content.errors import Refusal
from content.i18n import N_, _
from trainer.store.codes import NO_CLASS
from trainer.store.pin import LONGEST, SHORTEST, check_pin, has_pin, remove_pin, set_pin, valid_pin
from trainer.ui.corner.dialogs import Confirm, Dialog, Keypad, Notice
from trainer.ui.corner.page import CornerPage
from trainer.ui.corner.widgets import Action, Words
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.steps import PushScreen, Script

FACTORS, LONG_FACTORS = range(6, 10), range(311, 990, 2)


def grown_ups_corner(context: AppContext) -> Script[None]:
    try:
        if (yield from PushScreen(_gate(context))):
            from trainer.ui.corner.menu import Menu

            yield from PushScreen(Menu(context))
    finally:
        context.pin_class = None


def _gate(context: AppContext) -> Dialog[bool] | Notice:
    store = context.services.store
    if has_pin(store) or (context.served_class and has_pin(store, context.served_class)):
        accept = _pin_or_long_sum(context) if context.platform.device else partial(_accept_pin, context)
        return Keypad(_("Grown-ups' corner"), accept, _("Type the PIN."), secret=True)
    if context.served:
        text = _(
            "In a browser the corner stays shut until it has a PIN. Set one in the grown-ups' corner"
            " on the host computer, or there with the command: tenpigs pin set"
        )
        return Notice(_("Grown-ups' corner"), text)
    return _hurdle(context.services.random)


def _accept_pin(context: AppContext, typed: str) -> bool:
    context.pin_class = check_pin(context.services.store, typed, context.services.now(), context.served_class)
    return True


def _pin_or_long_sum(context: AppContext) -> Callable[[str], bool]:
    """A family's browser has no command line, and a forgotten PIN must not shut the parents out of their backups."""
    first, second = context.services.random.sample(LONG_FACTORS, 2)
    way_out = _("Forgotten it? Type the answer to {first} × {second}.").format(first=first, second=second)

    def accept(typed: str) -> bool:
        if typed == str(first * second):
            remove_pin(context.services.store)
            return True
        try:
            return _accept_pin(context, typed)
        except Refusal as refusal:
            raise Refusal(f"{refusal} {way_out}") from None

    return accept


def _hurdle(random: Random) -> Keypad[bool]:
    first, second = random.sample(FACTORS, 2)

    def accept(typed: str) -> bool:
        if int(typed) != first * second:
            raise Refusal(_("No. Please fetch a grown-up."))
        return True

    text = _("For grown-ups only. What is {first} × {second}?").format(first=first, second=second)
    return Keypad(_("Grown-ups' corner"), accept, text)


class PinPage(CornerPage):
    """The main PIN at the host. Under a class's link or PIN, only that class's own."""

    heading = N_("PIN")
    summary = N_("Keep children out of here")
    live = True

    def body(self) -> ComposeResult:
        self._state = Words(classes="lead")
        yield self._state
        yield Words(_("A PIN keeps children from changing settings and from seeing each other's results."), "para")
        if self.context.only_class is not None:
            yield Words(_("A class's PIN opens that class only. The main PIN is changed on the host computer."), "para")
        elif self.context.platform.device:
            yield Words(_("If you forget it, type a wrong one. You are then given a long sum that removes it."), "para")
        else:
            yield Words(_("In a browser, the corner opens only with a PIN."), "para")
            yield Words(_("This is the main PIN, which opens all. A class can have its own, under “Classes”."), "para")
            yield Words(_("If you forget it, run this command on the computer: tenpigs pin reset"), "para")

    def actions(self) -> list[Action]:
        if (only := self.context.only_class) == NO_CLASS:
            return []
        return [
            Action(_("Set a new PIN"), partial(ask_for_new_pin, self, only)),
            Action(_("Remove the PIN"), partial(ask_to_remove_pin, self, only), "removal"),
        ]

    def show(self) -> None:
        only = self.context.only_class or None
        guarded = has_pin(self.store, only)
        if only:
            words = _("Class {name} has a PIN of its own.") if guarded else _("Class {name} has no PIN of its own.")
            self._state.say(words.format(name=only))
        else:
            self._state.say(_("The PIN is set.") if guarded else _("No PIN is set."))
        self.query(".removal").set(display=guarded)


async def ask_for_new_pin(page: CornerPage, class_name: str | None) -> None:
    rule = _("A PIN has {shortest} to {longest} digits.").format(shortest=SHORTEST, longest=LONGEST)
    typed = await page.ask(Keypad(_("New PIN"), valid_pin, rule, secret=True))
    if typed and (again := await page.ask(Keypad(_("The same PIN again"), str, rule, secret=True))):
        set_pin(page.store, typed, again, class_name)
        unguarded = _("Set the main PIN too: without it, the corner on the host computer opens to a sum.")
        page.news.say(_("Saved.") + ("" if has_pin(page.store) else f" {unguarded}"))


async def ask_to_remove_pin(page: CornerPage, class_name: str | None) -> None:
    text = _("Anybody who can multiply will get into the corner on this device.")
    if class_name is not None:
        text = _("In a browser, only the main PIN will then open this class.")
    if await page.ask(Confirm(_("Remove the PIN?"), text, _("Remove the PIN"))):
        remove_pin(page.store, class_name)
