"""`tenpigs lesson` and `tenpigs round`."""

import click

from content.words import N_
from trainer.cli.context import Options, learner_option
from trainer.cli.play import find_or_add, open_app


@click.command(help=N_("Open a fairy-tale lesson, or the child's next one. Adds a new name."))
@click.argument("tale", required=False)
@learner_option(required=True)
@click.pass_obj
def lesson(options: Options, tale: str | None, learner: str) -> None:
    from content.tales import find_tale
    from trainer.ui.lessons.lesson import play_lesson

    chosen = None if tale is None else find_tale(tale.strip().lower())
    [child] = find_or_add(options, [learner])
    open_app(options, (child, lambda visit: play_lesson(visit, child.id, chosen)))


@click.command(help=N_("Ten questions chosen for this child. Adds a new name."))
@learner_option(required=True)
@click.pass_obj
def round(options: Options, learner: str) -> None:
    from trainer.ui.lessons.round import play_round

    [child] = find_or_add(options, [learner])
    open_app(options, (child, lambda visit: play_round(visit, child.id)))
