"""Entering the marks of a check-up that was done on paper, one child after another."""

from collections.abc import Iterable
from functools import partial
from itertools import dropwhile

from content.checks import forms
from content.i18n import N_, _
from trainer.practice.check import enter_paper, read_marks, refuse_future, score_in_words, wrong_numbers
from trainer.practice.check_results import CheckResult, checks_of
from trainer.reports import wording
from trainer.reports.build import distinct_names
from trainer.store.learners import Learner
from trainer.ui.corner.dialogs import AskDay, AskText
from trainer.ui.corner.page import CornerPage, Dialog
from trainer.ui.corner.parts import Action, Emphasis, PagePart, Row, Rows, Words
from trainer.ui.corner.who import Who, members
from trainer.ui.stage.context import AppContext


class _SaveScore(Dialog[bool]):
    def actions(self) -> list[Action]:
        return [Action(_("Save"), lambda: self.close(True), main=True), Action(_("Correct the numbers"), self.close)]


class MarksPage(CornerPage):
    heading = N_("Marks from paper")

    def __init__(self, context: AppContext, who: Who, form: str) -> None:
        super().__init__(context)
        self._who, self._form, self._day = who, form, self.now().date()

    def parts(self) -> Iterable[PagePart]:
        words = _("Check-up {form}, done on {day}. Pick a child to start with.")
        yield Words(words.format(form=self._form.upper(), day=wording.day(self._day)), Emphasis.STRONG)
        children = members(self.context, self._who)
        names = distinct_names(children)
        rows = [Row(child, (names[child.id], *self._cells(self._entered(child))), pig=child.pig) for child in children]
        yield Rows(rows, self._enter_from, (_("Name"), _("Right"), _("Wrong or blank")))
        waiting = next((child for child in children if not self._entered(child)), children[0])
        yield Action(_("Enter marks"), partial(self._enter_from, waiting))
        yield Action(_("Another day"), self._ask_day)

    def _cells(self, result: CheckResult | None) -> tuple[str, str]:
        if result is None:
            return wording.NOTHING, ""
        return wording.part_of(result.right, result.questions), wrong_numbers(result)

    def _entered(self, child: Learner) -> CheckResult | None:
        papers = (each for each in checks_of(self.store, child.id) if each.on_paper)
        return next((each for each in papers if (each.form, each.day) == (self._form, self._day)), None)

    async def _enter_from(self, first: Learner) -> None:
        """Goes on down the list by itself, past the children who have their marks."""
        everyone = members(self.context, self._who)
        children = list(dropwhile(lambda child: child.id != first.id, everyone))
        for child in children:
            before = self._entered(child)
            if before and child is not children[0]:
                continue
            name, offered = distinct_names(everyone)[child.id], wrong_numbers(before) if before else ""
            if (marks := await self._ask_marks(name, offered)) is None:
                return
            if marks != (before.marks if before else ""):
                enter_paper(self.store, child.id, self._form, marks, self._day, self.now())
            self.show()

    async def _ask_marks(self, name: str, typed: str) -> str | None:
        """The score is shown before it is saved, and can be corrected. Empty for a child who was away."""
        text = _(
            "Type the numbers of the questions that are wrong or blank: 4 9 12-14. For 22 to the end, type 22-."
            " Type 0 if all {count} are right, and nothing if the child was away."
        ).format(count=len(forms()[self._form]))
        while marks := await (asking := AskText(name, self._read, typed, text)):
            score = score_in_words(self._form, marks)
            if await _SaveScore(name, score[:1].upper() + score[1:]):
                break
            typed = asking.field.text
        return marks

    def _read(self, typed: str) -> str:
        return read_marks(self._form, typed) if typed.strip() else ""

    async def _ask_day(self) -> None:
        day = await AskDay(_("The day it was done"), lambda day: refuse_future(day, self.now()), self._day)
        self._day = day or self._day
