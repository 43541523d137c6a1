"""`tenpigs report`, `tenpigs worksheet` and `tenpigs certificate`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from content.errors import Refusal
from content.i18n import N_, _
from trainer.cli.context import Options, WaitingNote, classes_option, learners_option, require_one, single_option, tell
from trainer.reports.formats import (
    BINARY_FORMATS,
    FORMATS,
    PAGE_FORMATS,
    format_of,
    missing_fonts,
    render,
    render_pages,
)
from trainer.reports.period import Period, read_day
from trainer.store.stamps import local_now
from trainer.system.atomic import FOR_ANYONE, atomic_write, user_path


@click.command(help=N_("Report on a child, a class or everyone."))
@learners_option
@classes_option
@click.option("--since", metavar="DAY", help=N_("The first day, such as 2026-09-14."))
@click.option("--until", metavar="DAY", help=N_("The last day."))
@click.option(
    "--format",
    "format_name",
    type=click.Choice(FORMATS, case_sensitive=False),
    help=N_("By default the file's ending decides; with no file, text."),
)
@click.option("-o", "--output", metavar="FILE", help=N_("The file to write."))
@click.pass_obj
def report(
    options: Options,
    learners: tuple[str, ...],
    classes: tuple[str, ...],
    since: str | None,
    until: str | None,
    format_name: str | None,
    output: str | None,
) -> None:
    from trainer.reports.build import build_report

    period = Period(None if since is None else read_day(since), None if until is None else read_day(until))
    file = None if output in (None, "-") else user_path(output)
    format_name = format_name or (format_of(file) if file else "text")
    if file is None and format_name in BINARY_FORMATS and sys.stdout.isatty():
        raise Refusal(_("A terminal cannot show {format}. Name a file with -o.").format(format=format_name))
    children = options.children(learners, classes)
    with WaitingNote() as waiting:
        built = build_report(options.store, children, period, local_now(), _counting(waiting))
        waiting.message = _("Laying out the pages…")
        content = render(built, format_name)
    if file:
        _save(content, file)
    else:
        click.echo(content.decode() if format_name == "text" else content, nl=False)
    if warning := missing_fonts(children, format_name):
        tell(warning)


@click.command(help=N_("Make a practice sheet for each child, or print a check-up, with an answer key."))
@learners_option
@classes_option
@single_option("--station", metavar="ID", help=N_("This station's sums, in place of each child's own."))
@click.option("--questions", type=int, metavar="N", help=N_("How many questions; by default 12."))
@click.option("--dots", type=click.Choice(["on", "off"]), help=N_("Ten-frames under each sum; by default on."))
@click.option("--large", is_flag=True, help=N_("Large print."))
@click.option("--variant", type=click.IntRange(0), metavar="N", help=N_("Another number gives another sheet."))
@single_option("--check", metavar="FORM", help=N_("A check-up in place of practice: a to f."))
@click.option("-o", "--output", metavar="FILE", required=True, help=N_("The file to write: .html or .pdf."))
@click.pass_obj
def worksheet(
    options: Options,
    /,
    learners: tuple[str, ...],
    classes: tuple[str, ...],
    output: str,
    dots: str | None,
    **asked: Any,
) -> None:
    from trainer.reports.worksheet import Order, worksheets

    asked = {name: value for name, value in asked.items() if value is not None}
    if "check" not in asked:
        require_one(learners, classes)
    elif dots == "on" or asked.keys() & {"station", "questions", "variant"}:
        raise Refusal(_("A check-up is the same for everyone: leave out --station, --questions, --dots and --variant."))
    order, file = Order(dots=dots != "off", **asked), user_path(output)
    format_name = format_of(file, PAGE_FORMATS)
    children = options.children(learners, classes) if learners or classes else []
    with WaitingNote() as waiting:
        pages, skipped = worksheets(options.store, children, local_now(), order, _counting(waiting))
        waiting.message = _("Laying out the pages…")
        content = render_pages(pages, format_name)
    _save(content, file)
    for warning in filter(None, (skipped, missing_fonts(children, format_name))):
        tell(warning)


@click.command(help=N_("Make a certificate for each child who has finished the first year."))
@learners_option
@classes_option
@click.option("-o", "--output", metavar="FILE", required=True, help=N_("The file to write: .html or .pdf."))
@click.pass_obj
def certificate(options: Options, /, learners: tuple[str, ...], classes: tuple[str, ...], output: str) -> None:
    from trainer.reports.certificate import certificates

    require_one(learners, classes)
    file, children = user_path(output), options.children(learners, classes)
    format_name = format_of(file, PAGE_FORMATS)
    _save(render_pages(certificates(options.store, children, local_now()), format_name), file)
    if warning := missing_fonts(children, format_name):
        tell(warning)


def _counting(waiting: WaitingNote) -> Callable[[int, int], None]:
    def show(done: int, total: int) -> None:
        waiting.message = _("Reading the children's answers: {done} of {total}…").format(done=done, total=total)

    waiting.message = _("Reading the children's answers…")
    return show


def _save(content: bytes, file: Path) -> None:
    with atomic_write(file, FOR_ANYONE) as written:
        written.write(content)
    if file.is_file():
        tell(_("Wrote {path}.").format(path=file))
