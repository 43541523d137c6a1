"""`tenpigs` itself: the shared options, and one plain message for whatever goes wrong."""

import importlib
import io
import os
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import platformdirs

from content.errors import Refusal, printable
from content.i18n import N_, _, languages, set_language
from trainer.cli.context import Options, tell
from trainer.cli.translated import TranslatedGroup, system_language, usage_message
from trainer.store.errors import StoreDamaged
from trainer.system.atomic import user_path

# Each command, and the module of this package that holds it under the same name.
COMMANDS = {
    "today": "play",
    "play": "play",
    "lesson": "play",
    "round": "play",
    "check": "check",
    "board": "board",
    "games": "games",
    "replay": "games",
    "learners": "learners",
    "classes": "classes",
    "settings": "settings",
    "place": "place",
    "assign": "assign",
    "report": "report",
    "worksheet": "report",
    "certificate": "report",
    "answers": "answers",
    "backup": "backup",
    "restore": "backup",
    "recover": "backup",
    "serve": "serve",
    "site": "site",
    "homework": "site",
    "shortcut": "computer",
    "pin": "computer",
}


class Recovered(Exception):
    """A damaged store was put right, so the command starts again."""


class Commands(TranslatedGroup):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except StoreDamaged as damage:
            from trainer.cli.backup import offer_recovery

            ctx.close()  # the damaged file cannot be moved while it is open
            offer_recovery(ctx.obj, damage)
            raise Recovered from None

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"trainer.cli.{COMMANDS[cmd_name]}"), cmd_name)
        return command


def _use_language(_context: click.Context, _option: click.Parameter, code: str | None) -> str | None:
    if code:
        set_language(code)
    return code


@click.group(
    "tenpigs",
    cls=Commands,
    invoke_without_command=True,
    help=N_("An arithmetic trainer for children of 6 to 8. With no command, opens the app."),
)
@click.option("--home", envvar="TENPIGS_HOME", metavar="DIR", help=N_("The folder that holds the children's work."))
@click.option("--database", envvar="TENPIGS_DATABASE", metavar="URL", help=N_("A shared postgresql:// store."))
@click.option(
    "--lang",
    type=click.Choice(languages(), case_sensitive=False),
    is_eager=True,
    callback=_use_language,
    help=N_("The language; by default the system's."),
)
@click.option("--seed", type=int, metavar="N", help=N_("Makes shuffles and dice repeatable."))
@click.version_option(package_name="tenpigs", message="tenpigs %(version)s", help=N_("Show the version."))
@click.pass_context
def tenpigs(context: click.Context, home: str | None, database: str | None, lang: str | None, seed: int | None) -> None:
    folder = user_path(home) if home else platformdirs.user_data_path("tenpigs", appauthor=False)
    context.obj = Options(folder, database, lang, seed)
    context.with_resource(crashes_logged(folder))
    if context.invoked_subcommand is None:
        from trainer.cli.play import open_app

        open_app(context.obj)


@contextmanager
def crashes_logged(home: Path) -> Iterator[None]:
    try:
        yield
    except (Refusal, OSError, click.ClickException, click.Abort, click.exceptions.Exit, EOFError):
        raise
    except Exception as error:
        from trainer.system.crash import report_crash

        raise Refusal(report_crash(error, home)) from error


def run(arguments: list[str] | None = None) -> int:
    """Run a command and return its exit code."""
    set_language(system_language())
    try:
        return int(tenpigs.main(arguments, "tenpigs", standalone_mode=False) or 0)
    except Recovered:
        return run(arguments)
    except Refusal as refusal:
        tell(_printable(str(refusal)))
        return 1
    except click.UsageError as error:
        tell(_printable(usage_message(error)))
        return 2
    except click.Abort:
        tell(_("Stopped."))
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        tell(_printable(f"{error.filename}: {error.strerror}" if error.filename else str(error)))
        return 1


def run_and_exit() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by whoever started us, so it is read as empty
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    # A service manager's or a logout's request to stop is taken like Ctrl+C, so that nothing is left half done.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        # Otherwise Windows writes to a pipe in a code page that has no room for most names.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    sys.exit(run())


def _printable(message: str) -> str:
    """Messages quote what the user gave, which must not reach the terminal as control codes."""
    # Nor must a database's password, when its address was typed in the wrong place.
    message = re.sub(r"(?i)(://[^\s:/]*:)\S+(?=@)|([?&]password=)[^\s&]+", r"\1\2…", message)
    return printable(message)
