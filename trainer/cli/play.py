"""`tenpigs play`, and opening the app for every command that does."""

import sys
from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING

import click

from content.errors import Refusal
from content.words import N_, _
from trainer.cli.context import Options, tell
from trainer.collector import settle_in
from trainer.store import Store
from trainer.store.learners import Learner
from trainer.store.names import clean_name
from trainer.store.stamps import local_now

if TYPE_CHECKING:
    from trainer.ui.home.script import Opening
    from trainer.ui.stage.steps import Script
    from trainer.ui.stage.visit import Visit
    from trainer.ui.things import Thing

    # How many seats a game has, and its script, given the children's ids and the number of rivals.
    Table = tuple[int, Callable[[Visit, Sequence[str], int | None], Script[Thing]]]

VOICE_NOTE = "told-about-voice"


@click.command(help=N_("Go straight to the table. Adds a new name, and resumes an unfinished game."))
@click.option("--learner", "names", multiple=True, required=True, metavar="NAME...", help=N_("Who plays."))
@click.argument("more_names", nargs=-1, metavar="")
@click.option("--rivals", type=click.IntRange(0, 7), metavar="N", help=N_("How many computer rivals."))
@click.option("--game", type=click.Choice(["ten-pigs", "three-pigs"]), default="ten-pigs", help=N_("Which game."))
@click.pass_obj
def play(options: Options, names: tuple[str, ...], more_names: tuple[str, ...], rivals: int | None, game: str) -> None:
    from trainer.practice.seating import count_players

    most_players, start = _dice_table() if game == "three-pigs" else _card_table()
    names += more_names
    count_players(len(names), rivals, most_players)
    children = find_or_add(options, names)
    open_app(options, (children[0], lambda visit: start(visit, [child.id for child in children], rivals)))


def _card_table() -> "Table":
    from trainer.games.ten_pigs.rules import MOST_PLAYERS
    from trainer.ui.table.script import play_cards

    return MOST_PLAYERS, play_cards


def _dice_table() -> "Table":
    from trainer.games.three_pigs.game import MOST_PLAYERS
    from trainer.ui.dice.script import play_dice

    return MOST_PLAYERS, play_dice


def find_or_add(options: Options, names: Sequence[str]) -> list[Learner]:
    """The children who are about to sit down at this terminal."""
    names = [clean_name(name) for name in names]
    _require_terminal()
    store: Store = options.store
    with store.writing():
        children = [store.learners.lookup(name) or store.learners.add(name, local_now()) for name in names]
        for child in children:
            if children.count(child) > 1:
                raise Refusal(_("{name} is named twice, and can take only one seat.").format(name=child.name))
    return children


def open_app(options: Options, opening: "Opening | None" = None) -> None:
    from trainer.practice.sitting import Room
    from trainer.ui.app import SCREENS_PATIENCE, TenPigsApp
    from trainer.ui.home.script import home
    from trainer.ui.stage.visit import Visit
    from trainer.ui.stage.voice import SystemVoice, Voice, has_system_voice, how_to_get_a_voice

    # Opened first with all a command's patience, so that a migration or a refusal happens before the screen does.
    patient = options.store
    _require_terminal()
    with Store(options.home, options.database, SCREENS_PATIENCE) as store:
        voice = SystemVoice() if has_system_voice() else Voice()
        visit = Visit(Room(store, random=Random(options.seed)), voice, language_given=bool(options.language))
        app = TenPigsApp(visit, home(visit, opening))
        settle_in()
        app.run()
        voice.hush()
    if app.failure:
        raise app.failure
    if not has_system_voice() and not patient.house.get(VOICE_NOTE):
        tell(how_to_get_a_voice())
        patient.house.put(VOICE_NOTE, "yes")


def _require_terminal() -> None:
    if not sys.stdin.isatty():
        raise Refusal(_("The game needs a terminal. For the other commands, see --help."))
