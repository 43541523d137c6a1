"""`tenpigs classes`."""

import click

from content.errors import Refusal
from content.i18n import N_, _, ngettext, pgettext
from trainer.cli.context import Options, agrees, json_option, print_columns, print_json, tell, yes_option
from trainer.cli.translated import TranslatedGroup
from trainer.practice.assignments import catch_up
from trainer.store.classes import ClassExists
from trainer.store.learners import Learner
from trainer.store.stamps import local_now

class_argument = click.argument("name", metavar="CLASS")


@click.group(cls=TranslatedGroup, help=N_("List, rename, archive and remove classes."))
def classes() -> None:
    pass


@classes.command("list", help=N_("List the classes, archived ones too."))
@json_option
@click.pass_obj
def list_(options: Options, as_json: bool) -> None:
    found = options.store.classes.all()
    if as_json:
        print_json([{"name": each.name, "children": each.children, "archived": each.archived} for each in found])
    elif found:
        rows = [(each.name, str(each.children), _("archived") if each.archived else "") for each in found]
        print_columns([(pgettext("column", "class"), pgettext("column", "children"), ""), *rows])
    else:
        tell(_("There are no classes yet. Put a child in one with: tenpigs learners move NAME CLASS"))


@classes.command(help=N_("Rename a class, as when it moves up. It keeps its settings, code, PIN and tasks."))
@click.argument("old")
@click.argument("new")
@yes_option
@click.pass_obj
def rename(options: Options, old: str, new: str, yes: bool) -> None:
    store = options.store
    old, message = store.learners.find_class(old), _("The class {old} is now called {new}.")
    try:
        store.classes.rename(old, new, local_now())
    except ClassExists as exists:
        joins = bool(store.learners.in_class(store.learners.find_class(new)))
        if not (yes or agrees(f"{exists} " + (_("Join the two? [yes/no]") if joins else _("Go on? [yes/no]")))):
            raise Refusal(_("Nothing was changed.")) from None
        with store.writing():
            children = store.learners.in_class(old)
            store.classes.rename(old, new, local_now(), pour=True)
            catch_up(store, children, local_now())
        message = _("The children of {old} are now in {new}.") if joins else message
    tell(message.format(old=old, new=store.learners.find_class(new)))


@classes.command(help=N_("Take a class out of the pickers and lists, and keep all its work."))
@class_argument
@click.pass_obj
def archive(options: Options, name: str) -> None:
    name = options.store.learners.find_class(name)
    options.store.classes.archive(name, local_now())
    tell(_("The class {name} is archived.").format(name=name))


@classes.command(help=N_("Bring an archived class back."))
@class_argument
@click.pass_obj
def unarchive(options: Options, name: str) -> None:
    name = options.store.learners.find_class(name)
    options.store.classes.unarchive(name, local_now())
    tell(_("The class {name} is back.").format(name=name))


@classes.command(help=N_("Erase a class with its children, their work, its settings, code and PIN. Asks first."))
@class_argument
@yes_option
@click.pass_obj
def remove(options: Options, name: str, yes: bool) -> None:
    erase(options, (), (name,), yes)


def erase(options: Options, names: tuple[str, ...], class_names: tuple[str, ...], yes: bool) -> None:
    """Children by name, or whole classes."""
    from trainer.store.departures import remove_learners

    children = options.children(names, class_names)
    whole = list(dict.fromkeys(map(options.store.learners.find_class, class_names)))
    who = ", ".join([*(_("Class {name}").format(name=name) for name in whole), *(each.described for each in children)])
    for child in [] if yes else children[: len(names)]:
        _tell_apart(options, child)
    if not (yes or agrees(_("Erase for ever, with all answers and games: {children}? [yes/no]").format(children=who))):
        raise Refusal(_("Nobody was removed."))
    remove_learners(options.store, children, whole)
    tell(_("Removed: {children}.").format(children=who))


def _tell_apart(options: Options, child: Learner) -> None:
    if len(namesakes := options.store.learners.named(child.name)) > 1:
        for each in namesakes:
            count = options.store.answers.extent(each.id)[0]
            work = ngettext("{count} answer", "{count} answers", count).format(count=count)
            tell(f"{'→' if each == child else ' '} {each.id}  {each.described}: {work}")
