"""`tenpigs settings`."""

import click

from content.errors import Refusal
from content.i18n import N_, _
from trainer.cli.context import Options, classes_option, json_option, learners_option, print_json, require_one, tell
from trainer.practice.assignments import tasks_ruled_out
from trainer.practice.computer import change_computer, computer_settings
from trainer.practice.learner import LearnerState
from trainer.practice.settings import (
    WAIT_FOR_NEXT_GAME,
    InForce,
    change_each,
    in_force,
    in_force_for_class,
    own_choices,
    written,
)
from trainer.store import Store
from trainer.store.learners import Learner
from trainer.store.stamps import local_now


@click.command(help=N_("Show or change settings. KEY=default takes a choice back."))
@learners_option
@classes_option
@click.option("--computer", is_flag=True, help=N_("For everyone here together: minutes and newcomers."))
@json_option
@click.argument("changes", nargs=-1, metavar="[KEY=VALUE]...")
@click.pass_obj
def settings(
    options: Options,
    learners: tuple[str, ...],
    classes: tuple[str, ...],
    computer: bool,
    as_json: bool,
    changes: tuple[str, ...],
) -> None:
    typed = dict(map(_key_and_value, changes))
    if computer:
        if learners or classes:
            raise Refusal(_("--computer goes without --learner and --class."))
        _of_the_computer(options.store, typed, as_json)
        return
    require_one(learners, classes)
    store = options.store
    named: list[Learner | str] = [*map(store.learners.find, learners), *map(store.learners.find_class, classes)]
    owners = list(dict.fromkeys(named))
    clashes = change_each(store, owners, typed, local_now()) if typed else []
    if len(clashes) == len(owners):
        raise Refusal(" ".join(map(str, clashes)))
    for clash in clashes:
        tell(_("Skipped: {names}. {reason}").format(names=clash.name, reason=clash))
    if typed:
        _tell_of_exceptions(store, owners, typed)
    if waiting := [key for key in typed if key in WAIT_FOR_NEXT_GAME]:
        tell(_("From the next game on: {keys}.").format(keys=", ".join(waiting)))
    _show({who: _in_force(store, who) for who in owners}, len(learners + classes) > 1, as_json)


def _tell_of_exceptions(store: Store, owners: list[Learner | str], typed: dict[str, str]) -> None:
    for who in owners:
        children = store.learners.in_class(who) if isinstance(who, str) else [who]
        own = ((child, own_choices(in_force(store, child), typed)) for child in children if isinstance(who, str))
        if names := [f"{child.name} ({', '.join(keys)})" for child, keys in own if keys]:
            message = _("In {name}, these children's own values win: {names}. To undo one, set it to default.")
            tell(message.format(name=who, names=", ".join(names)))
        for line in tasks_ruled_out(store, children, local_now()):
            tell(line)


def _show(forces: dict[Learner | str, InForce], several: bool, as_json: bool) -> None:
    if as_json:
        listed = [{**_whose(who), "settings": force.settings.model_dump()} for who, force in forces.items()]
        print_json(listed if several else listed[0]["settings"])
        return
    for who, (values, sources) in forces.items():
        if several:
            click.echo(_("Class {name}").format(name=who) if isinstance(who, str) else who.described)
        for key, value in values:
            click.echo(f"{'  ' * several}{f'{key}={written(value)}':<24}{sources[key].label}")
    if any(force.settings.deal == "practice" for force in forces.values()):
        tell(_("With deal=practice, unseen cards are ordered to bring up the sums that the child needs."))


def _in_force(store: Store, who: Learner | str) -> InForce:
    return in_force_for_class(store, who) if isinstance(who, str) else LearnerState(store, who.id).in_force()


def _whose(who: Learner | str) -> dict[str, object]:
    return {"class": who} if isinstance(who, str) else {"learner_id": who.id, "learner": who.name}


def _of_the_computer(store: Store, typed: dict[str, str], as_json: bool) -> None:
    if typed:
        change_computer(store, typed)
    values = computer_settings(store)._asdict()
    if as_json:
        print_json(values)
    else:
        click.echo("\n".join(f"{key}={written(value)}" for key, value in values.items()))


def _key_and_value(pair: str) -> tuple[str, str]:
    key, equals, value = pair.partition("=")
    if not equals:
        raise Refusal(_("Write a setting as KEY=VALUE, not as “{text}”.").format(text=pair))
    return key.strip().lower(), value
