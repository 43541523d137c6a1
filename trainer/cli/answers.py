"""`tenpigs answers`."""

import io
import sys

import click

from content.i18n import N_, _
from trainer.cli.context import (
    Options,
    WaitingNote,
    classes_option,
    encoding_option,
    learner_option,
    learners_option,
    sheet_option,
    single_option,
    source_of,
    tell,
)
from trainer.cli.translated import TranslatedGroup
from trainer.store.stamps import local_now
from trainer.system.atomic import FOR_ANYONE, atomic_write, user_path
from trainer.system.spreadsheet import write_csv


@click.group(cls=TranslatedGroup, help=N_("Export or import the answer log, or set a day aside."))
def answers() -> None:
    pass


@answers.command(help=N_("Write every first try as CSV."))
@learners_option
@classes_option
@click.option("-o", "--output", metavar="FILE", help=N_("Write a file that Excel can open."))
@click.option("--semicolons", is_flag=True, help=N_("For an Excel that expects semicolons and decimal commas."))
@click.pass_obj
def export(
    options: Options, learners: tuple[str, ...], classes: tuple[str, ...], output: str | None, semicolons: bool
) -> None:
    from trainer.imports.export import log_rows
    from trainer.imports.sheets import LARGEST_FILE

    options.only_reads = True
    with options.store.reading():
        rows = log_rows(options.store, options.children(learners, classes, archived=True))
        if output in (None, "-"):
            write_csv(sys.stdout, rows, for_excel=False, semicolons=semicolons)
            return
        with WaitingNote(_("Reading the children's answers…")), atomic_write(user_path(output), FOR_ANYONE) as file:
            text = io.TextIOWrapper(file, encoding="utf-8", newline="")
            write_csv(text, rows, for_excel=True, semicolons=semicolons)
            text.detach()
    if user_path(output).stat().st_size > LARGEST_FILE:
        tell(_("This file is too large to import again. To move it all, use: tenpigs backup"))


@answers.command("import", help=N_("Add the answers in a CSV file or a workbook. Unknown children are added too."))
@click.argument("file")
@click.option(
    "--dates", type=click.Choice(["day-first", "month-first"]), help=N_("How to read a date such as 01/02/2026.")
)
@sheet_option
@encoding_option
@click.option("--bring-back", is_flag=True, help=N_("Also import children who were removed here."))
@click.pass_obj
def import_(
    options: Options, file: str, dates: str | None, sheet: str | None, encoding: str | None, bring_back: bool
) -> None:
    from trainer.imports.answer_import import import_log
    from trainer.imports.answer_log import read_log
    from trainer.imports.times import DateOrder

    source = source_of(file, sheet, encoding)
    with WaitingNote(_("Reading the children's answers…")):
        log = read_log(source, DateOrder(dates) if dates else None)
        done = import_log(options.store, log, local_now(), bring_back)
    message = _("Answers added: {added}. Already here: {here}. New children: {children}.")
    click.echo(message.format(added=done.added, here=done.already_here, children=len(done.new_children)))
    if done.of_removed:
        message = _("Answers of removed children were left out: {count}. To import them too, add --bring-back.")
        tell(message.format(count=done.of_removed))
    for new, old in done.maybe_twice:
        message = _(
            "There was already a child called {name}. If it is the same one: tenpigs learners merge {new} {old}"
        )
        tell(message.format(name=new.name, new=new.id, old=old.id))


@answers.command("set-aside", help=N_("Keep a day's answers out of the plan and the reports. They stay in the log."))
@learner_option(required=True)
@single_option("--day", metavar="DAY", required=True, help=N_("The day, such as 2026-09-14."))
@click.option("--undo", is_flag=True, help=N_("Count that day again."))
@click.pass_obj
def set_day_aside(options: Options, learner: str, day: str, undo: bool) -> None:
    from trainer.practice.set_aside import count_again, set_aside
    from trainer.reports.period import read_day

    chosen, child = read_day(day), options.store.learners.find(learner)
    if undo:
        count_again(options.store, child, chosen, local_now())
        tell(_("{name}: {day} counts again.").format(name=child.name, day=chosen))
    else:
        count = set_aside(options.store, child, chosen, local_now())
        message = _("{name}: {day} is set aside. Answers that no longer count: {count}. Stars and things stay.")
        tell(message.format(name=child.name, day=chosen, count=count))
