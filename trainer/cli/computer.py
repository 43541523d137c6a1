"""Setting up this computer: `tenpigs pin` and `tenpigs shortcut`."""

import sys

import click

from content.i18n import N_, _
from trainer.cli.context import Options, single_option, tell
from trainer.cli.translated import TranslatedGroup
from trainer.store.pin import has_pin, remove_pin, set_pin, valid_pin

own_class_option = single_option(
    "--class", "class_name", metavar="CLASS", help=N_("This class's own PIN, in place of the main one.")
)


@click.group(cls=TranslatedGroup, help=N_("Set or remove the PIN of the grown-ups' corner."))
def pin() -> None:
    pass


@pin.command("set", help=N_("Ask for a new PIN, or read it from standard input. The old one is not needed."))
@own_class_option
@click.pass_obj
def set_(options: Options, class_name: str | None) -> None:
    if class_name is not None:
        class_name = options.store.learners.find_class(class_name)
    # Never an argument, which the shell's history would keep.
    if sys.stdin.isatty():
        typed = valid_pin(_hidden(_("New PIN")))
        again = _hidden(_("The same PIN again"))
    else:
        typed = again = valid_pin(sys.stdin.readline().strip())
    set_pin(options.store, typed, again, class_name)
    tell(_("The PIN is set."))


@pin.command(help=N_("Remove a forgotten PIN."))
@own_class_option
@click.pass_obj
def reset(options: Options, class_name: str | None) -> None:
    if class_name is not None:
        class_name = options.store.learners.find_class(class_name)
    had_one = has_pin(options.store, class_name)
    remove_pin(options.store, class_name)
    tell(_("The PIN is removed.") if had_one else _("No PIN is set."))


def _hidden(prompt: str) -> str:
    return str(click.prompt(prompt, hide_input=True, err=True)).strip()


@click.command(help=N_("Put the game on the desktop or in the applications menu, with the options given here."))
@click.pass_obj
def shortcut(options: Options) -> None:
    from trainer.system.shortcut import Launch, make_shortcut

    files = make_shortcut(Launch.of(options.home, options.database, options.language), options.home)
    tell(_("The shortcut is ready:"))
    click.echo("\n".join(map(str, files)))
