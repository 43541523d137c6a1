"""`tenpigs answers`."""

import sys
from pathlib import Path

import click

from content.words import N_
from trainer.cli.context import Options, class_option, learner_option
from trainer.cli.translated import TranslatedGroup
from trainer.spreadsheet import write_csv


@click.group(cls=TranslatedGroup, help=N_("Export or import the answer log."))
def answers() -> None:
    pass


@answers.command(help=N_("Write every first try as CSV."))
@learner_option()
@class_option
@click.option("-o", "--output", metavar="FILE", help=N_("Write a file that Excel can open."))
@click.option("--semicolons", is_flag=True, help=N_("For an Excel that expects semicolons and decimal commas."))
@click.pass_obj
def export(options: Options, learner: str | None, class_name: str | None, output: str | None, semicolons: bool) -> None:
    from trainer.imports.export import log_rows

    with options.store.reading():
        rows = log_rows(options.store, options.children(learner, class_name))
        if output in (None, "-"):
            write_csv(sys.stdout, rows, for_excel=False, semicolons=semicolons)
            return
        with Path(output).open("w", encoding="utf-8", newline="") as file:
            write_csv(file, rows, for_excel=True, semicolons=semicolons)
