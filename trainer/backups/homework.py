"""Homework: a backup for each child to take home, and a letter that tells the family what to do with it."""

import re
from collections.abc import Sequence
from datetime import datetime
from itertools import chain, count
from pathlib import Path
from urllib.parse import urlsplit

from content.errors import Refusal
from content.i18n import _, in_language, language
from content.pigs import portrait
from content.settings import AUTO
from trainer.backups.making import SUFFIX, back_up_each, file_stem
from trainer.backups.summary import listed
from trainer.practice.assignments import open_assignments
from trainer.practice.settings import in_force
from trainer.store import Store
from trainer.store.learners import Learner, classes_of
from trainer.store.ownership import HERE, Purpose
from trainer.system.atomic import atomic_write

LINK = "site-link"  # in the store's metadata
LONGEST_LINK = 300


def last_link(store: Store) -> str:
    return store.metadata.get(LINK) or ""


def read_link(typed: str) -> str:
    """The site's address. With none, the letters get a line to write it on."""
    link = typed.strip()
    try:
        url = urlsplit(link)
        is_sound = url.scheme in ("https", "http") and url.hostname and link.isprintable() and len(link) <= LONGEST_LINK
    except ValueError:
        is_sound = False
    if link and not is_sound:
        raise Refusal(_("Write the site's whole link, starting with https://."))
    return link


def make_homework(store: Store, folder: Path, children: Sequence[Learner], link: str, now: datetime) -> Path:
    """Returns the file of letters, a page for each child."""
    import jinja2
    import segno

    link = read_link(link)
    with store.writing():
        for child in children:
            store.learners.enrol(child)
    files = back_up_each(store, folder, now, children, Purpose.HOMEWORK)
    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    template = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined).get_template
    qr_code = link and segno.make_qr(link).svg_inline(omitsize=True)
    parts = template("letters.html.jinja").make_module({"_": _, "link": link, "qr_code": qr_code})
    letters = []
    for child, file in zip(children, files, strict=True):
        chosen = in_force(store, child).settings.language
        with in_language(language() if chosen == AUTO else chosen):
            tasks = open_assignments(store, child.id)
            letters.append(vars(parts)["letter"](child, portrait(child.pig), file.name, tasks, language()))
    with atomic_write(path := _letters_path(folder, children, files)) as written:
        written.write(vars(parts)["document"](letters).encode())
    if link:
        store.metadata.put(LINK, link)
    return path


def enrolled_elsewhere(store: Store, children: Sequence[Learner]) -> str:
    """A warning to show after `make_homework`. It is empty if this store owns all the children."""
    names = [each.described for each in children if (row := store.learners.row(each.id)) and row.enrolled_by != HERE]
    message = _(
        "These children were enrolled on another computer, so their families will take no new tasks or levels from"
        " this one: {names}. If this computer has replaced that one, restore its backup as a move."
    )
    return message.format(names=listed(names)) if names else ""


def _letters_path(folder: Path, children: Sequence[Learner], files: Sequence[Path]) -> Path:
    """A file of earlier letters is replaced only if every child in it gets a new letter."""
    named = file_stem(" ".join([_("Letters"), *classes_of(children)])[:100])
    stems = chain([_("Letters"), named], (f"{named} {number}" for number in count(2)))
    ours = _files_named_in(" ".join(file.name for file in files))
    paths = (folder / f"{stem}.html" for stem in stems)
    return next(path for path in paths if not path.is_file() or _files_named_in(path.read_text("latin-1")) <= ours)


def _files_named_in(text: str) -> set[str]:
    """A letter names its child's file, whose name ends in a checksum of the child's id."""
    return set(re.findall(rf"[0-9a-f]{{8}}{re.escape(SUFFIX)}", text))
