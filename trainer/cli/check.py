"""`tenpigs check`."""

import click

from content.checks import find_form
from content.errors import Refusal
from content.i18n import N_, _
from lessons.answers import Activity
from trainer.cli.context import Options, learner_option, single_option, tell
from trainer.cli.play import go_to
from trainer.store.stamps import local_now


@click.command(help=N_("Open a check-up, or enter the marks of one that was done on paper."))
@learner_option(required=True)
@single_option("--form", metavar="FORM", help=N_("a, b or c to 20; d, e or f to 100. By default the child's next."))
@single_option("--wrong", metavar="NUMBERS", help=N_("Paper: the questions wrong or blank, as 4,9,22- or 0 for none."))
@click.option("--day", metavar="DAY", help=N_("Paper: the day it was done; by default today."))
@click.option("--erase", is_flag=True, help=N_("Paper: take back the marks of that form and day."))
@click.option("--dry-run", is_flag=True, help=N_("Paper: show the score, and save nothing."))
@click.pass_obj
def check(
    options: Options, learner: str, form: str | None, wrong: str | None, day: str | None, erase: bool, dry_run: bool
) -> None:
    form = "" if form is None else find_form(form)
    if wrong is None and not erase:
        if day is not None or dry_run:
            raise Refusal(_("--day and --dry-run are for marks from paper. Give --wrong too."))
        go_to(options, [learner], Activity.CHECK, form)
    elif wrong is not None and erase:
        raise Refusal(_("Give --wrong or --erase, not both."))
    elif not form:
        raise Refusal(_("Say with --form which form is on the paper."))
    else:
        _enter(options, learner, form, wrong, day, dry_run)


def _enter(options: Options, learner: str, form: str, wrong: str | None, typed_day: str | None, dry_run: bool) -> None:
    from trainer.practice.check import enter_paper, read_marks, refuse_future, score_in_words
    from trainer.practice.check_results import checks_of
    from trainer.reports.period import read_day

    now, marks = local_now(), "" if wrong is None else read_marks(form, wrong)
    day = now.date() if typed_day is None else read_day(typed_day)
    child = options.store.learners.find(learner)
    papers = [(each.form, each.day) for each in checks_of(options.store, child.id) if each.on_paper]
    if not marks and (form, day) not in papers:
        message = _("{name} has no marks from paper for check-up {form} on {day}.")
        raise Refusal(message.format(name=child.name, form=form.upper(), day=day))
    refuse_future(day, now)
    if not dry_run:
        enter_paper(options.store, child.id, form, marks, day, now)
    outcome = score_in_words(form, marks) if marks else _("the marks are taken back.")
    tell(
        _("{name}, check-up {form} on {day}: {outcome}").format(
            name=child.name, form=form.upper(), day=day, outcome=outcome
        )
    )
    if dry_run:
        tell(_("This was a preview. Nothing was changed."))
