"""`tenpigs serve`."""

import time
from contextlib import suppress

import click

from content.i18n import N_, _, language
from trainer.cli.context import Options, tell
from trainer.store.codes import NO_CLASS, change_code, class_codes, class_label, spaced
from trainer.system.gc_tuning import settle_in
from trainer.web.addresses import EVERY_NETWORK, LOOPBACK, PORT, Address, read_public_url
from trainer.web.options import HostOptions

USUAL = HostOptions()


@click.command(help=N_("Serve the app to browsers and tablets."))
@click.option("--host", default=LOOPBACK, metavar="H", help=N_("Where to listen; 0.0.0.0 is the whole local network."))
@click.option("--port", type=click.IntRange(0, 65535), default=PORT, metavar="P", help=N_("By default 8010."))
@click.option("--public-url", metavar="URL", help=N_("The address that children open, when a proxy stands in front."))
@click.option(
    "--connections",
    type=click.IntRange(1, 1000),
    default=USUAL.connections,
    metavar="N",
    help=N_("The most browsers at once; by default 300."),
)
@click.option(
    "--idle",
    type=click.IntRange(1, 1440),
    default=USUAL.idle_minutes,
    metavar="MINUTES",
    help=N_("Close a page that is left untouched for this long; by default 15."),
)
@click.option("--codes", "only_codes", is_flag=True, help=N_("List each class's code and link, without serving."))
@click.option("--new-code", metavar="CLASS", help=N_('Change a class\'s code, without serving; "" is for no class.'))
@click.pass_obj
def serve(
    options: Options,
    host: str,
    port: int,
    public_url: str | None,
    connections: int,
    idle: int,
    only_codes: bool,
    new_code: str | None,
) -> None:
    address = Address(host.strip() or LOOPBACK, port, None if public_url is None else read_public_url(public_url))
    store = options.store
    if new_code is not None:
        name = store.learners.find_class(new_code) if new_code.strip() else NO_CLASS
        _print_links({name: change_code(store, name)}, address)
        tell(_("The old code and its link no longer work."))
    elif only_codes:
        _print_links(class_codes(store), address)
    else:
        hosted = HostOptions(language(), bool(options.language), options.seed, connections, idle)
        _serve_until_stopped(options, address, hosted)


def _serve_until_stopped(options: Options, address: Address, hosted: HostOptions) -> None:
    from trainer.web.hosting import Hosting

    codes = class_codes(options.store)
    with Hosting(options.store, address, hosted) as hosting, suppress(KeyboardInterrupt):
        settle_in(as_host=True)
        tell(_("Serving at {address}. Ctrl+C stops it.").format(address=", ".join(hosting.address.urls())))
        if not address.public_url:
            tell(_reach(address))
        if not options.store.learners.all():
            tell(_("There are no children yet, and they cannot add themselves in a browser. See: tenpigs learners -h"))
        _print_links(codes, hosting.address)
        while True:
            time.sleep(60)


def _reach(address: Address) -> str:
    if address.is_loopback:
        return _("Only this computer can open it. For the class, add --host {host}.").format(host=EVERY_NETWORK)
    return _("Anyone on this network who has a class's code can open it. Plain HTTP is not encrypted.")


def _print_links(codes: dict[str, str], address: Address) -> None:
    url = address.urls()[0]
    for name, code in codes.items():
        click.echo(f"{spaced(code)}  {url}/{code}  {class_label(name)}")
