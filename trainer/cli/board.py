"""`tenpigs board`."""

from contextlib import suppress
from functools import partial

import click

from content.errors import Refusal
from content.i18n import N_
from trainer.cli.context import Options, single_option
from trainer.cli.play import open_app
from trainer.store.errors import WriteConflict


@click.command(help=N_("The class against the wolf, on one big screen. Tablets join through `tenpigs serve`."))
@single_option("--class", "class_name", required=True, metavar="C", help=N_("Which class."))
@click.option("--table", metavar="TABLE", help=N_("Which table of 10 Pigs. Left out, the one that suits the class."))
@click.pass_obj
def board(options: Options, class_name: str, table: str | None) -> None:
    from content.tables import find_table
    from trainer.practice.sitting import Services
    from trainer.practice.together.board import BoardGame
    from trainer.ui.home.script import grown_ups_scripts
    from trainer.ui.stage.context import AppContext
    from trainer.ui.stage.steps import Script
    from trainer.ui.together.board import run_board

    store, chosen = options.store, None if table is None else find_table(table.strip().lower())
    class_id = store.classes.find(store.learners.find_class(class_name)).id

    def script(context: AppContext) -> Script[None]:
        context.next_script = partial(run_board, context, class_id, chosen)
        return grown_ups_scripts(context)

    open_app(options, script=script)
    # After Ctrl+C too, the tablets are let go.
    with suppress(Refusal, WriteConflict):
        if (game := BoardGame.latest(Services(store), class_id)) and not (game.finished or game.state.paused):
            game.pause()
