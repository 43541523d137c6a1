"""`tenpigs learners`."""

import unicodedata
from collections.abc import Sequence

import click

from content.words import N_, _, pgettext
from trainer.cli.context import Options, class_option, json_option, print_json, tell
from trainer.cli.translated import TranslatedGroup
from trainer.store.learners import Learner
from trainer.store.names import name_key
from trainer.store.stamps import local_now


@click.group(cls=TranslatedGroup, help=N_("List, add and manage the children."))
def learners() -> None:
    pass


@learners.command("list", help=N_("List the children, with their ids and classes."))
@class_option
@json_option
@click.pass_obj
def list_(options: Options, class_name: str | None, as_json: bool) -> None:
    children = options.children(None, class_name)
    if as_json:
        print_json([{"id": child.id, "name": child.name, "class": child.class_name} for child in children])
    elif children:
        header = ("id", pgettext("column", "name"), pgettext("column", "class"))
        _print_columns([header, *((child.id, child.name, child.class_name or "") for child in children)])
    else:
        tell(_("There are no children yet. Add one with: tenpigs learners add NAME"))


@learners.command(help=N_("Add a child, and print the child's id."))
@click.argument("name")
@class_option
@click.option("--namesake", is_flag=True, help=N_("Add a second child with a name that is already here."))
@click.pass_obj
def add(options: Options, name: str, class_name: str | None, namesake: bool) -> None:
    store, class_key = options.store, name_key(class_name or "")
    with store.writing():
        same = [
            child
            for child in store.learners.named(name)
            if not class_key or name_key(child.class_name or "") in (class_key, "")
        ]
        if namesake or not same:
            same = [store.learners.add(name, local_now(), class_name=class_name)]
            message = _("Added: {child}.")
        else:
            message = _("Already here: {child}. For a second child with this name, use --namesake.")
    tell(message.format(child=", ".join(map(_described, same))))
    click.echo("\n".join(child.id for child in same))


def _described(child: Learner) -> str:
    return f"{child.name} ({child.class_name})" if child.class_name else child.name


def _print_columns(rows: Sequence[Sequence[str]]) -> None:
    """Two spaces part the columns. No name holds two, so the table can be imported again."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        padded = (cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
        click.echo("  ".join(padded).rstrip())


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in text if not unicodedata.combining(each))
