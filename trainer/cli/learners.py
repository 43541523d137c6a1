"""`tenpigs learners`."""

import re
import sys
from typing import TYPE_CHECKING

import click

from content.errors import Refusal
from content.i18n import N_, _, pgettext
from trainer.cli.classes import erase
from trainer.cli.context import (
    Options,
    agrees,
    class_option,
    classes_option,
    encoding_option,
    json_option,
    print_columns,
    print_json,
    sheet_option,
    single_option,
    source_of,
    tell,
    yes_option,
)
from trainer.cli.translated import TranslatedGroup
from trainer.practice.assignments import catch_up
from trainer.store import Store
from trainer.store.stamps import local_now

if TYPE_CHECKING:
    from trainer.imports.class_list import ClassList
    from trainer.imports.columns import Assigning, Column
    from trainer.imports.enrolment import Decisions, EnrolmentPlan, OpenQuestion

namesake_option = click.option(
    "--namesake", is_flag=True, help=N_("Allow a second child with a name that is already here.")
)
IN_USE = N_("Already here: {child}. For a second child with this name, use --namesake.")
# The flags that say yes and no to each question about a class list.
REPLIES = {"move": ("--move", "--namesake"), "archive": ("--archive-leavers", "--keep-leavers")}


@click.group(cls=TranslatedGroup, help=N_("List, add and manage the children."))
def learners() -> None:
    pass


@learners.command("list", help=N_("List the children, with their ids and classes."))
@classes_option
@click.option("--archived", is_flag=True, help=N_("Also list the children of archived classes."))
@json_option
@click.pass_obj
def list_(options: Options, classes: tuple[str, ...], archived: bool, as_json: bool) -> None:
    children = options.children((), classes, archived)
    if as_json:
        print_json([{"id": child.id, "name": child.name, "class": child.class_name} for child in children])
    elif children:
        header = ("id", pgettext("column", "name"), pgettext("column", "class"))
        print_columns([header, *((child.id, child.name, child.class_name or "") for child in children)])
    else:
        tell(_("There are no children yet. Add one with: tenpigs learners add NAME"))


@learners.command(help=N_("Add a child, and print the child's id."))
@click.argument("name")
@class_option
@namesake_option
@click.pass_obj
def add(options: Options, name: str, class_name: str | None, namesake: bool) -> None:
    store = options.store
    with store.writing():
        same = store.learners.namesakes(name, class_name)
        if namesake or not same:
            same = [store.learners.add(name, local_now(), class_name=class_name)]
            catch_up(store, same, local_now())
            message = _("Added: {child}.")
        else:
            message = _(IN_USE)
    tell(message.format(child=", ".join(child.described for child in same)))
    click.echo("\n".join(child.id for child in same))


@learners.command(help=N_("Give a child a new name."))
@click.argument("name")
@click.argument("new_name")
@namesake_option
@click.pass_obj
def rename(options: Options, name: str, new_name: str, namesake: bool) -> None:
    store = options.store
    child = store.learners.find(name)
    with store.writing():
        if not namesake and (same := store.learners.namesakes(new_name, child.class_name, child)):
            raise Refusal(_(IN_USE).format(child=", ".join(each.described for each in same)))
        store.learners.rename(child, new_name, local_now())
    tell(_("{old} is now called {new}.").format(old=child.name, new=store.learners.find(child.id).name))
    if len(store.learners.named(new_name)) > 1:
        tell(_("Another child has this name too, so commands need the id: {id}").format(id=child.id))


@learners.command(help=N_('Move a child to another class. The class "" is no class.'))
@click.argument("name")
@click.argument("new_class", metavar="CLASS", required=False)
@class_option
@click.pass_obj
def move(options: Options, name: str, new_class: str | None, class_name: str | None) -> None:
    if (new_class is None) == (class_name is None):
        raise Refusal(_("Name one class, as in: tenpigs learners move Mia 1B"))
    store = options.store
    child = store.learners.find(name)
    with store.writing():
        store.learners.move(child, new_class or class_name, local_now())
        catch_up(store, [child], local_now())
    moved_to = store.learners.find(child.id).class_name
    message = _("{name} is now in class {class_name}.") if moved_to else _("{name} is now in no class.")
    tell(message.format(name=child.name, class_name=moved_to))


@learners.command(help=N_("Join the first child into the second. KEPT keeps the name and gets all the work of GONE."))
@click.argument("gone")
@click.argument("kept")
@click.pass_obj
def merge(options: Options, gone: str, kept: str) -> None:
    from trainer.store.departures import merge_learners

    first, second = map(options.store.learners.find, (gone, kept))
    merge_learners(options.store, first, second, local_now())
    tell(_("All the work of {gone} now belongs to {kept}.").format(gone=first.described, kept=second.described))


@learners.command(help=N_("Erase a child, or a whole class, with all their work. Asks first."))
@click.argument("names", nargs=-1, metavar="[NAME]...")
@classes_option
@yes_option
@click.pass_obj
def remove(options: Options, names: tuple[str, ...], classes: tuple[str, ...], yes: bool) -> None:
    if bool(names) == bool(classes):
        raise Refusal(_("Give either a child's name or --class."))
    erase(options, names, classes, yes)


@learners.command("import", help=N_("Add the children of a class list: CSV, a workbook, or - for pasted text."))
@click.argument("file")
@single_option("--class", "class_name", metavar="CLASS", help=N_("Put everyone on the list in this class."))
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="ROLE=HEADING",
    help=N_("Say which column is the name, first, last, class, id, role or status. A+B joins two. May be repeated."),
)
@click.option("--move", is_flag=True, help=N_("Move children who are already here in another class to the list's."))
@click.option("--namesake", is_flag=True, help=N_("Add such children as new ones, without asking."))
@click.option("--archive-leavers", is_flag=True, help=N_("With next year's list: archive those who are not on it."))
@click.option("--keep-leavers", is_flag=True, help=N_("With next year's list: keep those who are not on it."))
@click.option("--dry-run", is_flag=True, help=N_("Only show what would happen."))
@sheet_option
@encoding_option
@click.pass_obj
def import_(
    options: Options,
    file: str,
    class_name: str | None,
    columns: tuple[str, ...],
    move: bool,
    namesake: bool,
    archive_leavers: bool,
    keep_leavers: bool,
    dry_run: bool,
    sheet: str | None,
    encoding: str | None,
) -> None:
    from trainer.imports.class_list import NamesNotFound, read_class_list
    from trainer.imports.columns import Choices
    from trainer.imports.doubts import Doubt
    from trainer.imports.enrolment import Decisions, enrol

    decisions = Decisions(_flagged("move", move, namesake), _flagged("archive", archive_leavers, keep_leavers))
    choices = Choices.typed(columns)
    try:
        class_list = read_class_list(source_of(file, sheet, encoding), class_name, choices)
    except NamesNotFound as cause:
        how = _("Say which with --column name=HEADING, or with its number where there are no headings.")
        raise Refusal(f"{cause} {how}") from None
    except Doubt as doubt:
        how = _("Nothing was changed. Add one of these; the last reads the list as it stands:")
        raise Refusal("\n  ".join([f"{doubt} {how}", *map(_as_options, doubt.answers)])) from None
    decisions = _decided(options.store, class_list, decisions, can_ask=file != "-" and sys.stdin.isatty())
    _print_plan(class_list, enrol(options.store, class_list, local_now(), decisions, dry_run=dry_run))
    if dry_run:
        tell(_("This was a preview. Nothing was changed."))


def _as_options(answer: "Assigning") -> str:
    """Quoted so that it can be pasted into any shell. An unusual heading is given by its number."""

    def typed(column: "Column") -> str:
        is_plain = isinstance(column.reference, str) and re.fullmatch(r"[^\W\d][\w ./-]*", column.heading)
        return column.heading if is_plain else str(column.place + 1)

    values = (f"{role.field}={'+'.join(map(typed, columns))}" for role, columns in answer.items())
    return " ".join(f'--column "{value}"' if " " in value else f"--column {value}" for value in values)


def _decided(store: Store, class_list: "ClassList", decisions: "Decisions", can_ask: bool) -> "Decisions":
    """A terminal asks what the flags have left open. A script is refused, after the preview."""
    from trainer.imports.enrolment import plan_enrolment

    while questions := (plan := plan_enrolment(store, class_list, local_now(), decisions)).questions():
        if not can_ask:
            _print_plan(class_list, plan)
            raise Refusal("\n".join([*map(_with_flags, questions), _("Nothing was changed.")]))
        decides, facts, asking = questions[0]
        reply = agrees(f"{plan.summary()}\n{facts}\n{asking} " + _("[yes/no]"), REPLIES[decides][0])
        decisions = decisions._replace(**{decides: reply})
    return decisions


def _flagged(decides: str, yes: bool, no: bool) -> bool | None:
    if yes and no:
        raise Refusal(_("Give {yes} or {no}, not both.").format(yes=REPLIES[decides][0], no=REPLIES[decides][1]))
    return yes if yes or no else None


def _with_flags(question: "OpenQuestion") -> str:
    yes, no = REPLIES[question.decides]
    return f"{question.facts} {question.asking} " + _("If so, add {yes}; if not, add {no}.").format(yes=yes, no=no)


def _print_plan(class_list: "ClassList", plan: "EnrolmentPlan") -> None:
    for note in class_list.notes:
        click.echo(note)
    print_columns([(line.name, line.class_name, line.outcome) for line in plan.lines()])
    click.echo(plan.summary())
