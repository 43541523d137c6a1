"""The commands that open the app."""

import sys
from collections.abc import Callable, Sequence
from pkgutil import resolve_name
from random import Random
from typing import TYPE_CHECKING

import click

from content.errors import Refusal
from content.i18n import N_, _
from lessons.answers import Activity
from trainer.cli.context import Options, learner_option, tell
from trainer.store import Store
from trainer.store.learners import Learner
from trainer.store.names import clean_name
from trainer.store.stamps import local_now
from trainer.system.gc_tuning import settle_in

if TYPE_CHECKING:
    from trainer.ui.home.script import StartingPoint
    from trainer.ui.stage.context import AppContext
    from trainer.ui.stage.steps import Script

VOICE_NOTE = "told-about-voice"


@click.command(help=N_("Go straight to the table. Adds a new name, and resumes an unfinished game."))
@click.option("--learner", "names", multiple=True, required=True, metavar="NAME...", help=N_("Who plays."))
@click.argument("more_names", nargs=-1, metavar="")
@click.option("--rivals", type=click.IntRange(0, 7), metavar="N", help=N_("How many computer rivals."))
@click.option("--game", type=click.Choice(["ten-pigs", "three-pigs"]), default="ten-pigs", help=N_("Which game."))
@click.option(
    "--table",
    metavar="TABLE",
    help=N_("Which table of 10 Pigs, such as five, down-twenty or hundred. Left out, the printed game."),
)
@click.pass_obj
def play(
    options: Options,
    names: tuple[str, ...],
    more_names: tuple[str, ...],
    rivals: int | None,
    game: str,
    table: str | None,
) -> None:
    from content.tables import find_table
    from trainer.practice.activities import SITTINGS
    from trainer.practice.game_sitting import count_players

    names += more_names
    count_players(len(names), rivals, resolve_name(SITTINGS[Activity(game)]).most_players)
    if table is not None and game != Activity.TEN_PIGS:
        raise Refusal(_("Only 10 Pigs has tables, so --table cannot go with --game {game}.").format(game=game))
    go_to(options, names, Activity(game), "" if table is None else find_table(table.strip().lower()).id, rivals)


def find_or_add(options: Options, names: Sequence[str]) -> list[Learner]:
    """The children who are about to sit down at this terminal."""
    names = [clean_name(name) for name in names]
    _require_terminal()
    store = options.store
    with store.writing():
        children = [store.learners.lookup(name) or store.learners.add(name, local_now()) for name in names]
        for child in children:
            if children.count(child) > 1:
                raise Refusal(_("{name} is named twice, and can take only one seat.").format(name=child.name))
    return children


def open_app(
    options: Options,
    opening: "StartingPoint | None" = None,
    script: "Callable[[AppContext], Script[None]] | None" = None,
) -> None:
    """`script` runs in place of the children's screens."""
    from trainer.practice.sitting import Services
    from trainer.system.terminal import tied_to_terminal
    from trainer.ui.app import TenPigsApp
    from trainer.ui.home.script import home
    from trainer.ui.stage.context import SCREENS_TIMEOUT, AppContext, Platform, Sharing
    from trainer.ui.stage.voice import SystemVoice, Voice, has_system_voice, how_to_get_a_voice
    from trainer.ui.terminal.direction import ordering_agreed

    def share(context: AppContext) -> Sharing:
        from trainer.web import hosting  # only now, so that the first screen comes quickly

        sharing = hosting.share(context)
        settle_in(as_host=True)
        return sharing

    # Opened first with a command's long timeout, so that a migration or a refusal happens before the screen does.
    metadata = options.store.metadata
    _require_terminal()
    with Store(options.home, options.database, SCREENS_TIMEOUT) as store:
        platform = Platform(SystemVoice() if has_system_voice() else Voice(), share)
        context = AppContext(Services(store, random=Random(options.seed)), platform, bool(options.language))
        app = TenPigsApp(context, script(context) if script else home(context, opening))
        settle_in()
        with tied_to_terminal(app.exit, platform.voice.hush), ordering_agreed():
            app.run()
        platform.close()
    if app.failure:
        raise app.failure
    if not has_system_voice() and not metadata.get(VOICE_NOTE):
        tell(how_to_get_a_voice())
        metadata.put(VOICE_NOTE, "yes")


def _require_terminal() -> None:
    if not sys.stdin.isatty():
        raise Refusal(_("The game needs a terminal. For the other commands, see --help."))


@click.command(help=N_("Open the lesson of a tale or a station, or the child's next one. Adds a new name."))
@click.argument("lesson_id", required=False, metavar="[ID]")
@learner_option(required=True)
@click.pass_obj
def lesson(options: Options, lesson_id: str | None, learner: str) -> None:
    from content.stations import find_lesson

    go_to(options, [learner], Activity.LESSON, "" if lesson_id is None else find_lesson(lesson_id.strip().lower()).id)


@click.command(help=N_("Ten questions chosen for this child. Adds a new name."))
@learner_option(required=True)
@click.pass_obj
def round(options: Options, learner: str) -> None:
    go_to(options, [learner], Activity.ROUND)


@click.command(help=N_("Open today's plan. Adds a new name."))
@learner_option(required=True)
@click.pass_obj
def today(options: Options, learner: str) -> None:
    from trainer.ui.home.today import play_today

    [child] = find_or_add(options, [learner])
    open_app(options, (child, lambda context: play_today(context, context.services.learner(child.id))))


def go_to(
    options: Options, names: Sequence[str], activity: Activity, topic: str = "", rivals: int | None = None
) -> None:
    from trainer.practice.sitting import Request
    from trainer.ui.activities import start

    children = find_or_add(options, names)
    request = Request(activity, tuple(child.id for child in children), topic, rivals, free=True)
    open_app(options, (children[0], lambda context: start(context, request)))
