"""`tenpigs games` and `tenpigs replay`."""

import json
from typing import Any

import click

from content.errors import Refusal
from content.i18n import N_, _
from lessons.answers import Activity
from trainer.cli.context import Options, json_option, learner_option, print_json, tell
from trainer.games import replays
from trainer.games.replays import read_record
from trainer.store.sittings import SavedSitting
from trainer.store.stamps import SECOND, in_local_zone, time_of
from trainer.system.atomic import user_path


@click.command(help=N_("List a child's games, oldest first."))
@learner_option(required=True)
@json_option
@click.pass_obj
def games(options: Options, learner: str, as_json: bool) -> None:
    child = options.store.learners.find(learner)
    kinds = (*replays.GAMES, Activity.FRIENDS)
    played = [saved for saved in options.store.sittings.of(child.id) if saved.activity in kinds]
    records = list(map(_record, played))
    if as_json:
        print_json(records)
        return
    for saved, record in zip(played, records, strict=True):
        own = min(seat for seat, each in saved.seats.items() if each == child.id)
        seat = _("{name} is seat {seat}.").format(name=child.name, seat=own)
        started = record["started"][:16].replace("T", " ")
        click.echo(f"{started}  {record['game']:<10}  {seat} {_outcome(record)}")
    if not records:
        tell(_("{name} has not played a game yet.").format(name=child.name))


@click.command(help=N_("Check a game record and tell it move by move."))
@click.argument("file")
@json_option
def replay(file: str, as_json: bool) -> None:
    telling = replays.tell(read_record(user_path(file)))
    if as_json:
        print_json(telling.result)
    else:
        click.echo("\n".join([*telling.lines, _standing(telling.result)]))


def _record(saved: SavedSitting) -> dict[str, Any]:
    game = Activity.TEN_PIGS.value if saved.activity == Activity.FRIENDS else saved.activity
    record = {"game": game, **json.loads(saved.state)["record"]}
    started = in_local_zone(time_of(saved.started / SECOND)).isoformat(timespec="seconds")
    learner_ids = [saved.seats.get(seat) for seat in range(record["players"])]
    return {**record, "id": saved.id, "started": started, "learner_ids": learner_ids}


def _outcome(record: dict[str, Any]) -> str:
    """A restore does not replay finished games, so one from an edited backup may break the rules."""
    try:
        return _standing(replays.tell(record).result)
    except Refusal as fault:
        return _("The record is damaged. {cause}").format(cause=fault)


def _standing(result: dict[str, Any]) -> str:
    line = _("Scores: {scores}. Winning seat: {winners}.") if result["finished"] else _("Unfinished. Scores: {scores}.")
    return line.format(scores=", ".join(map(str, result["scores"])), winners=", ".join(map(str, result["winners"])))
