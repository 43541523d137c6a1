"""`tenpigs site`, and `tenpigs homework` for the families who play there."""

import click

from content.i18n import N_, _
from trainer.cli.context import Options, WaitingNote, classes_option, learners_option, require_one, tell
from trainer.store.stamps import local_now
from trainer.system.atomic import user_path


@click.command(help=N_("Write the app as static files that run in a browser with no server. Needs npm."))
@click.argument("folder", metavar="DIR")
def site(folder: str) -> None:
    from trainer.web.site.build import make_site

    with WaitingNote(_("Making the site…")):
        make_site(user_path(folder))
    click.echo(_("The site is in {path}. Put that folder on any web host that has HTTPS.").format(path=folder))


@click.command(help=N_("Write a file for each child to open on the site, and letters for the families."))
@click.argument("folder", metavar="DIR")
@learners_option
@classes_option
@click.option("--link", metavar="URL", help=N_("The site's link, for the letters; by default the last one given."))
@click.pass_obj
def homework(
    options: Options, folder: str, learners: tuple[str, ...], classes: tuple[str, ...], link: str | None
) -> None:
    from trainer.backups.homework import enrolled_elsewhere, last_link, make_homework

    require_one(learners, classes)
    children, link = options.children(learners, classes), last_link(options.store) if link is None else link
    with WaitingNote(_("Backing up…")):
        letters = make_homework(options.store, user_path(folder), children, link, local_now())
    click.echo(_("The files are in {path}. Send each family its own file, and no other.").format(path=letters.parent))
    click.echo(_("Print the letters from {path}.").format(path=letters))
    if warning := enrolled_elsewhere(options.store, children):
        tell(warning)
    if not link:
        tell(_("The letters have an empty line for the site's link. To fill it in, add --link."))
