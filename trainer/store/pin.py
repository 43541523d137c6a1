"""The optional PINs that keep children out of the grown-ups' corner: the main one, and each class's own."""

import hashlib
import math
import re
import secrets
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import cache
from hmac import compare_digest
from typing import NamedTuple

from content.errors import Refusal
from content.i18n import _, ngettext
from trainer.store import Store
from trainer.store.metadata import GUESSES, PIN, of_class

SHORTEST, LONGEST = 4, 12
FREE_GUESSES = 3
FIRST_WAIT = 5
# Any longer, and a child who plays with the keypad would lock the teacher out for a whole lesson.
LONGEST_WAIT = 300
COST = 2**15
LOST_PIN = "locked:0::"  # in place of a PIN that was lost: no digits match it


class PinKey(NamedTuple):
    """What a right PIN gives. An open corner holds it, and asks `still_opens` before each thing that it does."""

    class_id: str | None  # None for the main PIN, which opens all
    hashed: str


NO_PIN = PinKey(None, "")  # held by a corner that opened because no PIN was set


def has_pin(store: Store, class_name: str | None = None) -> bool:
    """The main PIN, or that class's own."""
    if class_name is None:
        return store.metadata.get(PIN) is not None
    found = store.classes.get(class_name)
    return bool(found and store.metadata.get(of_class(PIN, found.id)))


def valid_pin(typed: str) -> str:
    if not re.fullmatch(f"[0-9]{{{SHORTEST},{LONGEST}}}", typed):
        raise Refusal(_("A PIN has {shortest} to {longest} digits.").format(shortest=SHORTEST, longest=LONGEST))
    return typed


def set_pin(store: Store, typed: str, again: str, class_name: str | None = None, now: datetime | None = None) -> PinKey:
    """Refuses a PIN that is in use. That reveals the other PIN, so with `now` each try counts as a guess."""
    if valid_pin(typed) != again:
        raise Refusal(_("The two PINs differ."))
    class_id, digest = _id_of(store, class_name), cache(lambda recipe: _digest(typed, recipe))
    if now:
        _wait_out(store, of_class(f"{GUESSES}-new", class_id), now)
    # The classes share a salt, so that a PIN typed at the host is hashed once for all of them.
    shared = [key.hashed for key in _keys(store) if key.class_id and class_id]
    salt = shared[0].split(":")[2] if shared else secrets.token_hex(16)
    recipe = f"{'scrypt' if hasattr(hashlib, 'scrypt') else 'sha256'}:{COST}:{salt}"
    key = PinKey(class_id, f"{recipe}:{digest(recipe)}")
    _matching(_keys(store), digest)  # hashing is slow, so it is done before the store is locked
    with store.writing():
        if any(other.class_id != class_id for other in _matching(_keys(store), digest)):
            raise Refusal(_("That PIN is in use already. Choose another."))
        store.metadata.put(of_class(PIN, _id_of(store, class_name)), key.hashed)
        store.metadata.drop(of_class(GUESSES, class_id))
    return key


def remove_pin(store: Store, class_name: str | None = None) -> None:
    with store.writing():
        for kind in (PIN, GUESSES):
            store.metadata.drop(of_class(kind, _id_of(store, class_name)))


def unlock(store: Store, typed: str, now: datetime, door: str | None = None) -> PinKey:
    """`door` is the id of the class whose link was opened, or None at the host.

    Each door counts its own wrong guesses, and refuses any PIN while they are being waited out.
    """
    _wait_out(store, of_class(GUESSES, door), now)
    fitting = (key for key in _keys(store) if door is None or key.class_id in (None, door))
    keys = [key for key in _matching(fitting, cache(lambda recipe: _digest(typed, recipe))) if still_opens(store, key)]
    if not keys:
        raise Refusal(_("That is not the PIN."))
    if keys[0].class_id and len(keys) > 1:  # an earlier release allowed it
        raise Refusal(_("Two classes have this PIN. Open the corner by your class's link, and set a new one."))
    store.metadata.drop(of_class(GUESSES, door))
    return keys[0]


def still_opens(store: Store, key: PinKey) -> bool:
    """False once the PIN has been set, changed or removed, or its class archived."""
    is_open = key.class_id is None or bool((row := store.classes.row(key.class_id)) and not row.archived)
    return is_open and (store.metadata.get(of_class(PIN, key.class_id)) or "") == key.hashed


def _id_of(store: Store, class_name: str | None) -> str | None:
    return None if class_name is None else store.classes.find(class_name).id


def _keys(store: Store) -> list[PinKey]:
    """Every PIN's key, starting with the main one."""
    kept, ids = store.metadata.all(), [None, *(row.id for row in store.classes.rows())]
    return [PinKey(class_id, hashed) for class_id in ids if (hashed := kept.get(of_class(PIN, class_id)))]


def _matching(keys: Iterable[PinKey], digest: Callable[[str], str]) -> list[PinKey]:
    parts = ((key, *key.hashed.rpartition(":")[::2]) for key in keys)
    return [key for key, recipe, expected in parts if recipe and expected and compare_digest(digest(recipe), expected)]


def _wait_out(store: Store, counter: str, now: datetime) -> None:
    if wait := _count_guess(store, counter, now.timestamp()):
        message = ngettext(
            "Too many wrong PINs. Try again in {count} second.",
            "Too many wrong PINs. Try again in {count} seconds.",
            wait,
        )
        raise Refusal(message.format(count=wait))


def _count_guess(store: Store, key: str, now: float) -> int:
    """The seconds still to wait. A guess counts before it is checked, so a second window or a kill gains nothing."""
    with store.writing():
        count, when = (store.metadata.get(key) or "0 0").split()
        # A clock that was put back must not stretch the wait.
        guesses, last = int(count), min(float(when), now)
        wait = max(0, math.ceil(last + _wait_after(guesses) - now))
        store.metadata.put(key, f"{guesses} {last}" if wait else f"{guesses + 1} {now}")
    return wait


def _wait_after(guesses: int) -> int:
    return 0 if guesses < FREE_GUESSES else min(FIRST_WAIT << (guesses - FREE_GUESSES), LONGEST_WAIT)


def _digest(pin: str, recipe: str) -> str:
    method, rounds, salt = recipe.split(":")
    cost, digest = int(rounds), bytes.fromhex(salt)
    if method == "scrypt":
        return hashlib.scrypt(pin.encode(), salt=digest, n=cost, r=8, p=1, maxmem=2048 * cost).hex()
    # Python in a browser has neither scrypt nor PBKDF2.
    for _round in range(cost):
        digest = hashlib.sha256(digest + pin.encode()).digest()
    return digest.hex()
