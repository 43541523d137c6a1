"""The two small pages about this computer or tablet."""

from collections.abc import Iterable

from content.i18n import N_, _, language
from trainer.practice.computer import change_computer, computer_settings, played_together
from trainer.practice.settings import written
from trainer.system.shortcut import Launch, make_shortcut
from trainer.ui.corner.dialogs import Pick
from trainer.ui.corner.page import CornerPage
from trainer.ui.corner.parts import Action, PagePart, Row, Rows, Words
from trainer.ui.corner.setting_words import ON_OFF, value_words
from trainer.ui.corner.settings import ask_value


class ShortcutPage(CornerPage):
    heading = N_("Shortcut")
    summary = N_("Start the game without typing")
    local_only, on_device = True, False

    def parts(self) -> Iterable[PagePart]:
        yield Words(_("A shortcut on the desktop or in the applications menu lets a child start the game alone."))
        yield Words(_("If you move the game's folder later, make the shortcut again."))
        yield Action(_("Make the shortcut"), self._make, main=True)

    def _make(self) -> None:
        launch = Launch.of(self.store.home, self.store.url, language() if self.context.language_given else None)
        make_shortcut(launch, self.store.home)
        self.news = _("The shortcut is ready. Look for “10 Pigs” on the desktop or among the applications.")


class ComputerPage(CornerPage):
    heading = N_("This device")  # on the site it is a tablet or a phone
    summary = N_("“I'm new”, and time for everyone")
    local_only = live = True

    def parts(self) -> Iterable[PagePart]:
        minutes, newcomers = computer_settings(self.store)
        yield Words(_("A child's own time a day can be beaten with a second name. Either of these prevents that."))
        rows = [
            Row("minutes", (_("Time a day, for all children together"), value_words("minutes", minutes))),
            Row("newcomers", (_("“I'm new” on the first screen"), _(ON_OFF[newcomers]))),
        ]
        yield Rows(rows, self._edit)
        played = value_words("minutes", played_together(self.store, self.now().date()) // 60)
        yield Words(_("Played here today: {minutes}.").format(minutes=played))

    async def _edit(self, key: str) -> None:
        minutes, newcomers = computer_settings(self.store)
        if key == "minutes":
            text = _("All play here counts, under any name.")
            if not self.context.platform.device:
                text += " " + _("So does play on any tablets that this computer shares the game with.")
            typed = await ask_value(key, {minutes}, text=text)
        else:
            text = _("When it is off, only a grown-up can add a child, under “Children”.")
            rows = [Row(written(value), _(words), chosen=value == newcomers) for value, words in ON_OFF.items()]
            typed = await Pick(_("“I'm new” on the first screen"), rows, text, written(newcomers))
        if typed:
            change_computer(self.store, {key: typed})
            self.news = _("Saved.")
