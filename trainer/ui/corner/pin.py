"""Setting and removing PINs."""

from collections.abc import Iterable
from functools import partial

from content.i18n import N_, _
from trainer.store.codes import NO_CLASS
from trainer.store.pin import LONGEST, NO_PIN, SHORTEST, has_pin, remove_pin, set_pin, valid_pin
from trainer.ui.corner.dialogs import AskDigits
from trainer.ui.corner.page import Confirm, CornerPage
from trainer.ui.corner.parts import Action, Emphasis, PagePart, Words


class PinPage(CornerPage):
    """The main PIN at the host. Under a class's link or PIN, only that class's own."""

    heading = N_("PIN")
    summary = N_("Keep children out of here")
    live = True

    def parts(self) -> Iterable[PagePart]:
        only = self.context.only_class
        guarded = has_pin(self.store, only or None)
        if only:
            words = _("Class {name} has a PIN of its own.") if guarded else _("Class {name} has no PIN of its own.")
            yield Words(words.format(name=only), Emphasis.STRONG)
        else:
            yield Words(_("The PIN is set.") if guarded else _("No PIN is set."), Emphasis.STRONG)
        yield Words(_("A PIN keeps children from changing settings and from seeing each other's results."))
        if only == NO_CLASS:
            yield Words(_("The PIN is changed on the host computer."))
        elif only:
            yield Words(_("A class's PIN opens that class only. The main PIN is changed on the host computer."))
        elif self.context.platform.device:
            yield Words(_("If you forget it, type a wrong one. You are then given a long sum that removes it."))
        else:
            yield Words(_("In a browser, the corner opens only with a PIN."))
            if self.has_classes:
                yield Words(_("This is the main PIN, which opens all. A class can have its own, under “Classes”."))
            yield Words(_("If you forget it, run this command on the computer: tenpigs pin reset"))
        if only != NO_CLASS:
            yield Action(_("Set a new PIN"), partial(ask_for_new_pin, self, self.context.only_class_id), main=True)
            if guarded:
                yield Action(_("Remove the PIN"), partial(ask_to_remove_pin, self, self.context.only_class_id))


async def ask_for_new_pin(page: CornerPage, class_id: str | None) -> None:
    rule = _("A PIN has {shortest} to {longest} digits.").format(shortest=SHORTEST, longest=LONGEST)
    typed = await AskDigits(_("New PIN"), valid_pin, rule, secret=True)
    if typed and (again := await AskDigits(_("The same PIN again"), str, rule, secret=True)):
        held, name = page.context.key or NO_PIN, class_id and page.store.classes.name_of(class_id)
        new = set_pin(page.store, typed, again, name, page.now() if held.class_id else None)
        if new.class_id == held.class_id:
            page.context.key = new
        unguarded = _("Set the main PIN too: without it, the corner on the host computer opens to a sum.")
        page.news = _("Saved.") + ("" if has_pin(page.store) else f" {unguarded}")


async def ask_to_remove_pin(page: CornerPage, class_id: str | None) -> None:
    text = _("Anybody who can multiply will get into the corner on this device.")
    if class_id is not None:
        text = _("In a browser, only the main PIN will then open this class.")
    if await Confirm(_("Remove the PIN?"), text, _("Remove the PIN")):
        remove_pin(page.store, class_id and page.store.classes.name_of(class_id))
        if class_id is None:
            page.context.key = NO_PIN
