"""What every command shares: the options given before it, its store, and ways to speak to the user."""

import json
import os
import sys
import threading
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

import click

from content.errors import Refusal
from content.i18n import N_, _
from trainer.store import Store
from trainer.store.departures import finish_erasing
from trainer.store.learners import Learner
from trainer.store.stamps import local_now
from trainer.system.atomic import user_path

if TYPE_CHECKING:
    from trainer.imports.table import TableFile

FIRST_COPY, LATER_COPIES = 5.0, 600.0  # seconds between checks whether the daily copy is due
PATIENCE, TICK = 1.0, 0.2  # seconds until `Waiting` speaks, and between its changes on a terminal

AGREEMENT = ("y", "yes", "д", "да")

Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass
class Options:
    home: Path
    database: str | None
    language: str | None  # only when --lang was given
    seed: int | None
    only_reads: bool = False  # set by a command that should work on a full disk too

    @cached_property
    def store(self) -> Store:
        """Opened on first use, so that a command that is refused early creates nothing."""
        root = click.get_current_context().find_root()
        store = root.with_resource(Store(self.home, self.database, only_reads=self.only_reads))
        return root.with_resource(copied_daily(store))

    def children(self, learners: Sequence[str], classes: Sequence[str], archived: bool = False) -> list[Learner]:
        """These children or these classes, each child once. With neither, everyone; `archived` classes if asked for."""
        _refuse_both(learners, classes)
        known = self.store.learners
        if not (learners or classes):
            return known.all(archived)
        in_classes = (child for name in classes for child in known.in_class(known.find_class(name)))
        return list(dict.fromkeys([*map(known.find, learners), *in_classes]))


def _refuse_both(learners: Sequence[str], classes: Sequence[str]) -> None:
    """Together they could mean a child of that class, or a child and the whole class."""
    if learners and classes:
        raise Refusal(_("Give --learner or --class, not both."))


def require_one(learners: Sequence[str], classes: Sequence[str]) -> None:
    _refuse_both(learners, classes)
    if not (learners or classes):
        raise Refusal(_("Give --learner or --class."))


def single_option(*names: str, **details: Any) -> Callable[[Function], Function]:
    """An option that refuses a repeat, where click would silently keep the last."""

    def only_one(_context: click.Context, option: click.Parameter, values: Sequence[str]) -> str | None:
        if len(values) > 1:
            raise click.UsageError(_("This command takes {name} only once.").format(name=option.opts[0]))
        return next(iter(values), None)

    return click.option(*names, multiple=True, callback=only_one, **details)


def learner_option(required: bool = False) -> Callable[[Function], Function]:
    return single_option("--learner", metavar="NAME", required=required, help=N_("A child's name or id."))


class_option = single_option("--class", "class_name", metavar="CLASS", help=N_("A class's name."))
learners_option = click.option(
    "--learner", "learners", multiple=True, metavar="NAME", help=N_("A child's name or id. May be repeated.")
)
classes_option = click.option(
    "--class", "classes", multiple=True, metavar="CLASS", help=N_("A class's name. May be repeated.")
)
yes_option = click.option("-y", "--yes", is_flag=True, help=N_("Do not ask."))
json_option = click.option("--json", "as_json", is_flag=True, help=N_("Print JSON, for scripts."))
sheet_option = single_option("--sheet", metavar="NAME", help=N_("Read only this sheet of a workbook."))
encoding_option = click.option("--encoding", metavar="NAME", help=N_("If names come out garbled: cp1250, for example."))


def tell(message: str) -> None:
    """Messages go to standard error, so that standard output holds results alone."""
    click.echo(message, err=True)


def print_json(result: object) -> None:
    click.echo(json.dumps(result, ensure_ascii=False, indent=2))


def agrees(question: str, flag: str = "--yes") -> bool:
    """`flag` is the command's way to agree without being asked."""
    click.echo(f"{question} ", nl=False, err=True)
    reply = sys.stdin.readline()
    if not (reply and sys.stdin.isatty()):
        tell("")
    if not reply:
        message = _("No reply came, so nothing was changed. To go on without being asked, add {flag}.")
        raise Refusal(message.format(flag=flag))
    return reply.strip().lower() in AGREEMENT


def print_columns(rows: Sequence[Sequence[str]]) -> None:
    """Two spaces separate the columns. No name contains two, so the table can be imported again."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        padded = (cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
        click.echo("  ".join(padded).rstrip())


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in text if not unicodedata.combining(each))


@contextmanager
def copied_daily(store: Store) -> Iterator[Store]:
    """A short command copies when it has done its work; the app and the server, in the background once they are up."""
    done = threading.Event()
    copier = threading.Thread(target=_keep_copying, args=(store.home, store.url, done), daemon=True)
    copier.start()
    try:
        yield store
    finally:
        done.set()
        copier.join()
    # A failed copy is not reported here: a full disk shows at the next write, and damage at the next start.
    with suppress(Refusal, OSError):
        _tidy(store)


def _keep_copying(home: Path, url: str | None, done: threading.Event) -> None:
    wait = FIRST_COPY
    while not done.wait(wait):
        wait = LATER_COPIES
        with suppress(Refusal, OSError), Store(home, url) as store:
            _tidy(store)


def _tidy(store: Store) -> None:
    store.copies.make_daily(store.database, local_now().date())
    finish_erasing(store)


class WaitingNote:
    """Silent for the first second. Then a terminal gets one changing line, and a log gets a line every second."""

    def __init__(self, message: str = "") -> None:
        self.message = message
        self._over = threading.Event()
        self._thread = threading.Thread(target=self._show, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self._over.set()
        self._thread.join()

    def _show(self) -> None:
        live, shown, pause = sys.stderr.isatty(), "", PATIENCE
        while not self._over.wait(pause):
            if (message := self.message) != shown:
                click.echo(f"\r{message:<{len(shown)}}" if live else message, err=True, nl=not live)
            shown, pause = message, TICK if live else PATIENCE
        if live and shown:
            click.echo(f"\r{' ' * len(shown)}\r", err=True, nl=False)


def source_of(file: str, sheet: str | None, encoding: str | None) -> "TableFile":
    """`-` is standard input."""
    from trainer.imports.table import TableFile

    if file == "-":
        if sys.stdin.isatty():
            tell(_("Paste the text, then press {keys}.").format(keys="Ctrl+Z, Enter" if os.name == "nt" else "Ctrl+D"))
        source = TableFile.of_bytes(sys.stdin.buffer, encoding)
    else:
        source = TableFile.file(user_path(file), encoding)
    return source.only(sheet) if sheet else source
