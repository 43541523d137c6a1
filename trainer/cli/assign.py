"""`tenpigs assign`."""

from collections.abc import Sequence
from datetime import date

import click

from content.errors import Refusal
from content.i18n import N_, _, ngettext
from content.ranges import PRACTISABLE, Range
from content.stations import find_station
from trainer.cli.context import (
    Options,
    classes_option,
    json_option,
    learners_option,
    print_json,
    require_one,
    single_option,
    tell,
)
from trainer.practice.assignments import MOST_ROUNDS, Assignment, Task, assignments_of, checked, give, withdraw
from trainer.practice.check_results import checks_of
from trainer.reports.period import read_day
from trainer.store import Store
from trainer.store.learners import Learner
from trainer.store.stamps import local_now

RANGES = click.Choice([each.value for each in PRACTISABLE], case_sensitive=False)


@click.command(help=N_("Add a lesson, rounds or a check-up to children's tasks; list them, or take them back."))
@learners_option
@classes_option
@single_option("--lesson", metavar="ID", help=N_("A tale or a station, such as snow-white."))
@single_option("--station", metavar="ID", help=N_("The station's lesson or, with --rounds, rounds of its sums."))
@single_option("--range", "range_name", type=RANGES, help=N_("The range to practise."))
@click.option("--rounds", type=click.IntRange(1, MOST_ROUNDS), metavar="N", help=N_("How many rounds; by default one."))
@single_option("--check", metavar="FORM", help=N_("A check-up: a to c for sums to 20, d to f to 100."))
@click.option("--due", metavar="DAY", help=N_("The last day for it, such as 2026-09-14."))
@click.option("--list", "listing", is_flag=True, help=N_("Show the tasks, and who has done them."))
@json_option
@click.option("--withdraw", "withdrawn", is_flag=True, help=N_("Take back every open task, or only the one named."))
@click.pass_obj
def assign(
    options: Options,
    learners: tuple[str, ...],
    classes: tuple[str, ...],
    lesson: str | None,
    station: str | None,
    range_name: str | None,
    rounds: int | None,
    check: str | None,
    due: str | None,
    listing: bool,
    as_json: bool,
    withdrawn: bool,
) -> None:
    now, named = local_now(), sum(each is not None for each in (lesson, station, range_name, check))
    if named + listing > 1 or (listing and withdrawn) or not (named or listing or withdrawn):
        raise Refusal(_("Give one of --lesson, --station, --range, --check, --list and --withdraw."))
    if rounds and range_name is None and station is None:
        raise Refusal(_("--rounds goes with --range or --station."))
    if due is not None and (listing or withdrawn):
        raise Refusal(_("--due goes with a new task."))
    if as_json and not listing:
        raise Refusal(_("--json goes with --list."))
    if listing:
        _list(options.store, options.children(learners, classes), as_json, now.date())
        return
    require_one(learners, classes)
    lesson, station, check = (each and each.strip().lower() for each in (lesson, station, check))
    if station is not None and not rounds:
        lesson, station = find_station(station).id, None
    last_day = None if due is None else read_day(due)
    task = checked(Task(lesson, Range(range_name) if range_name else None, station, check, rounds or 1, last_day))
    children = options.children(learners, classes)
    if withdrawn:
        count = len(withdraw(options.store, children, now, lambda each: not named or _theme(each.task) == _theme(task)))
        tell(ngettext("Withdrawn for {count} child.", "Withdrawn for {count} children.", count).format(count=count))
        return
    given = give(options.store, children, task, now, whole_classes=bool(classes))
    skipped = [
        _("Skipped: {names}. {reason}").format(names=", ".join(child.described for child in those), reason=reason)
        for reason, those in given.skipped.items()
    ]
    if skipped and not given.to:
        raise Refusal(" ".join(skipped))
    if last_day and last_day < now.date():
        tell(_("{day} has already passed.").format(day=last_day))
    tell("\n".join([given.news, *skipped]))


def _theme(task: Task) -> tuple[str | None, ...]:
    """The same for a station's lesson and its rounds."""
    return task.lesson or task.station, task.range, task.check


def _list(store: Store, children: Sequence[Learner], as_json: bool, today: date) -> None:
    from trainer.reports.wording import progress

    with store.reading():
        listed = [(child, each) for child in children for each in assignments_of(store, child.id)]
        checks = {child: checks_of(store, child.id) for child in children}
    if as_json:
        print_json([_as_json(child, each) for child, each in listed])
    elif listed:
        for child, each in listed:
            due = [_("due {day}").format(day=each.due)] if each.due else []
            state = ", ".join([progress(each, checks[child]), *due, *[_("late")] * each.overdue(today)])
            click.echo(f"{child.described}: {each.title}: {state}")
    else:
        tell(_("Nothing is assigned."))


def _as_json(child: Learner, each: Assignment) -> dict[str, object]:
    whose = {"learner_id": child.id, "learner": child.name, "class": child.class_name}
    return {**whose, **each.as_json(), "title": each.title, "done": each.finished, "times_done": each.done}
