"""A child as a file names them, in a class list or an answer log."""

import re
from datetime import datetime
from typing import NamedTuple

from content.errors import Refusal
from content.i18n import _
from trainer.imports.cells import NOTHING, plain
from trainer.imports.sheets import quoted
from trainer.store import Store
from trainer.store.classes import Spellings
from trainer.store.learners import Learner
from trainer.store.names import clean_name, name_key

MOST_CHILDREN = 20_000

_OWN_ID = re.compile("[0-9a-f]{12}")
# What the wrong encoding makes of a name.
_GARBLED = re.compile(
    r"[\u2500-\u259f�√¬§¶°±¤¦¨©¯³¹£¼½¾ƒ‰†‡¸]"  # signs among the letters
    r"|[À-ÿ]{4}"  # `Àííà` for `Анна`
    r"|[a-z][À-ÞĂŠŽŸ](?![a-z])|Õ[A-Z][a-z]"  # `ZoÎ` for `Zoë`, `OÕNeil` for `O’Neil`
    r"|[ńŃ][aeouáéóúAEOU]|Íń|ăo"  # `Muńoz` for `Muñoz`, `Joăo` for `João`
)
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([ ,.'][0-9]{3})+")
_WHOLE_ID = re.compile("0*([0-9]+)(?:[.,]0+)?")


class EntryKey(NamedTuple):
    """Equal for rows that spell one child's name and class differently. A missing part is empty."""

    name: str
    class_name: str
    id: str


class RosterEntry(NamedTuple):
    name: str
    class_name: str | None = None
    id: str | None = None  # ours or the school's

    @classmethod
    def cleaned(cls, name: str, class_name: str, given_id: str) -> "RosterEntry":
        entry = cls(clean_name(name), None, _optional(given_id))
        if not entry.own_id and _GARBLED.search(name):
            message = _("“{text}” looks garbled. Save it as CSV UTF-8 or xlsx, or give --encoding, such as cp1252.")
            raise Refusal(message.format(text=quoted(name)))
        # In our own export a class called `-` or `NA` is meant as written.
        as_written = entry.own_id and name_key(class_name)
        return entry._replace(class_name=clean_name(class_name) if as_written else _optional(class_name))

    @property
    def own_id(self) -> str | None:
        """An id that 10 Pigs made. A school's id of twelve digits looks the same, and works just as well."""
        return self.id if self.id and _OWN_ID.fullmatch(self.id) else None

    @property
    def school_id(self) -> str | None:
        return None if self.own_id else self.id

    @property
    def key(self) -> EntryKey:
        return EntryKey(name_key(self.name), name_key(self.class_name or ""), self.id or "")

    def spelt(self, spellings: Spellings) -> "RosterEntry":
        """With the class's name as the store has it. In our own export, look-alike classes are different ones."""
        return self._replace(class_name=spellings.of(self.class_name)) if self.class_name and not self.own_id else self

    def add_to(self, store: Store, now: datetime, keep_id: bool, pig: int | None = None) -> Learner:
        """Call `spelt` first, or a look-alike of a class here becomes a new class."""
        store.classes.to_join(self.class_name, as_spelt=True)
        own_id = self.own_id if keep_id else None
        return store.learners.add(
            self.name, now, class_name=self.class_name, school_id=self.school_id, pig=pig, learner_id=own_id
        )


def check_count(children: int) -> None:
    if children > MOST_CHILDREN:
        raise Refusal(_("A file can hold at most {limit} children.").format(limit=MOST_CHILDREN))


def id_key(school_id: str) -> str:
    """The same for `05011`, `5011`, `5,011` and `5011.0`, as spreadsheets hand one id on."""
    key = name_key(school_id)
    digits = re.sub("[ ,.']", "", key) if _THOUSANDS.fullmatch(key) else key
    return found[1] if (found := _WHOLE_ID.fullmatch(digits)) else key


def _optional(cell: str) -> str | None:
    return clean_name(cell) if name_key(cell) and plain(cell) not in NOTHING else None
