"""Click in the user's language. Its own messages come from a catalogue that has no Russian, so we word them."""

import locale
import os
import subprocess
import sys
from copy import copy

import click

from content.i18n import N_, SOURCE_LANGUAGE, _, languages


def system_language() -> str:
    named = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    wishes = next(filter(None, named), None) or _desktop_locale()
    codes = (wish[:2].lower() for wish in wishes.split(":"))
    return next((code for code in codes if code in languages()), SOURCE_LANGUAGE)


def _desktop_locale() -> str:
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if sys.platform == "darwin":
        return subprocess.run(["defaults", "read", "-g", "AppleLocale"], capture_output=True, text=True).stdout
    return ""


class TranslatedGroup(click.Group):
    """Writes the help page of every command below it, so that those can be ordinary click commands."""

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        return None

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return [*self.params, _HELP]

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        command = self.get_command(ctx, args[0])
        if command is None:
            message = _("There is no command “{name}”. The commands are: {known}.")
            raise click.UsageError(message.format(name=args[0], known=", ".join(self.list_commands(ctx))))
        if not isinstance(command, TranslatedGroup):
            command = copy(command)
            command.params, command.add_help_option = [*command.params, _HELP], False
        return args[0], command, args[1:]


def _show_help(context: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if wanted:
        click.echo(help_page(context))
        context.exit()


_HELP = click.Option(
    ["--help", "-h"], is_flag=True, is_eager=True, expose_value=False, callback=_show_help, help=N_("Show this page.")
)


def help_page(context: click.Context) -> str:
    command, page = context.command, context.make_formatter()
    page.write_usage(context.command_path, " ".join(command.collect_usage_pieces(context)), prefix=_("Usage:") + " ")
    page.write_paragraph()
    page.write_text(_help_of(command))
    options = [each for each in command.get_params(context) if isinstance(each, click.Option) and not each.hidden]
    with page.section(_("Options")):
        page.write_dl([(_spelling(option, context), _help_of(option)) for option in options])
    if isinstance(command, click.Group):
        below = {name: command.get_command(context, name) for name in command.list_commands(context)}
        with page.section(_("Commands")):
            page.write_dl([(name, _help_of(each)) for name, each in below.items() if each])
    return page.getvalue().rstrip()


def _help_of(part: click.Command | click.Option) -> str:
    return _(part.help) if part.help else ""


def _spelling(option: click.Option, context: click.Context) -> str:
    names = ", ".join(option.opts)
    return names if option.is_flag else f"{names} {option.make_metavar(context)}"


def usage_message(error: click.UsageError) -> str:
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        return help_page(error.ctx)
    if isinstance(error, click.NoSuchOption):
        return _("There is no option {name}. See --help.").format(name=error.option_name)
    if isinstance(error, click.BadOptionUsage):
        return _("The option {name} is given wrongly. See --help.").format(name=error.option_name)
    if isinstance(error, click.BadParameter) and error.param:
        return _parameter_message(error, error.param)
    if error.message.startswith("Got unexpected extra"):
        return _("Too many words: {words}. See --help.").format(words=error.message.partition("(")[2][:-1])
    return error.message


def _parameter_message(error: click.BadParameter, parameter: click.Parameter) -> str:
    name = parameter.opts[-1] if isinstance(parameter, click.Option) else parameter.human_readable_name
    kind = parameter.type
    if isinstance(error, click.MissingParameter):
        return _("{name} is missing. See --help.").format(name=name)
    if isinstance(kind, click.Choice):
        return _("{name} must be one of: {choices}.").format(name=name, choices=", ".join(map(str, kind.choices)))
    if isinstance(kind, click.IntRange) and kind.max is None:
        return _("{name} must be a whole number, at least {low}.").format(name=name, low=kind.min)
    if isinstance(kind, click.IntRange):
        return _("{name} must be a whole number from {low} to {high}.").format(name=name, low=kind.min, high=kind.max)
    if kind is click.INT:
        return _("{name} must be a whole number.").format(name=name)
    return f"{name}: {error.message}"
