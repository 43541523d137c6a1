"""`tenpigs place`."""

import click

from content.errors import Refusal
from content.i18n import N_, _
from content.stations import find_station
from trainer.cli.context import Options, classes_option, learners_option, require_one, single_option, tell
from trainer.store.stamps import local_now


@click.command(help=N_("Start children at a station, or have the trainer find their place again."))
@learners_option
@classes_option
@single_option("--station", metavar="ID", help=N_("Without it, their next day begins with the sums that place them."))
@click.pass_obj
def place(options: Options, learners: tuple[str, ...], classes: tuple[str, ...], station: str | None) -> None:
    from trainer.practice import standing
    from trainer.reports.wording import placed

    require_one(learners, classes)
    chosen = None if station is None else find_station(station.strip().lower()).id
    if not (children := options.children(learners, classes)):
        raise Refusal(_("There are no children yet."))
    standing.place(options.store, children, chosen, local_now())
    tell(placed([child.label for child in children], chosen))
