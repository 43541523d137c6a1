"""The optional PINs that keep children out of the grown-ups' corner: the main one, and each class's own."""

import hashlib
import hmac
import math
import re
import secrets
from datetime import datetime
from functools import cache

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
NOBODYS = "locked:0::"  # in place of a PIN that was lost: no digits match it


def has_pin(store: Store, class_name: str | None = None) -> bool:
    """The main PIN, or that class's own."""
    return store.metadata.get(of_class(PIN, class_name)) is not None


def valid_pin(typed: str) -> str:
    if not re.fullmatch(f"[0-9]{{{SHORTEST},{LONGEST}}}", typed):
        raise Refusal(_("A PIN has {shortest} to {longest} digits.").format(shortest=SHORTEST, longest=LONGEST))
    return typed


def set_pin(store: Store, typed: str, again: str, class_name: str | None = None) -> None:
    if valid_pin(typed) != again:
        raise Refusal(_("The two PINs differ."))
    # The classes share a salt, so that a PIN typed at the host is hashed once for all of them.
    others = _class_pins(store) if class_name is not None else {}
    salt = next(iter(others.values())).split(":")[2] if others else secrets.token_hex(16)
    recipe = f"{'scrypt' if hasattr(hashlib, 'scrypt') else 'sha256'}:{COST}:{salt}"
    hashed = f"{recipe}:{_digest(typed, recipe)}"
    with store.writing():
        if class_name is not None:
            store.classes.find(class_name)
        store.metadata.put(of_class(PIN, class_name), hashed)
        store.metadata.drop(of_class(GUESSES, class_name))


def remove_pin(store: Store, class_name: str | None = None) -> None:
    with store.writing():
        store.metadata.drop(of_class(PIN, class_name))
        store.metadata.drop(of_class(GUESSES, class_name))


def check_pin(store: Store, typed: str, now: datetime, door: str | None = None) -> str | None:
    """Returns the one class that this PIN opens, or None for the main PIN, which opens all.

    `door` is the class whose link was opened, or None at the host. Each door counts its own wrong guesses, and refuses
    any PIN while they are being waited out.
    """
    if wait := _count_guess(store, of_class(GUESSES, door), now.timestamp()):
        message = ngettext(
            "Too many wrong PINs. Try again in {count} second.",
            "Too many wrong PINs. Try again in {count} seconds.",
            wait,
        )
        raise Refusal(message.format(count=wait))
    digest = cache(lambda recipe: _digest(typed, recipe))
    for opened, hashed in [(None, store.metadata.get(PIN)), *_class_pins(store, door).items()]:
        recipe, _colon, expected = (hashed or NOBODYS).rpartition(":")
        if expected and hmac.compare_digest(digest(recipe), expected):
            store.metadata.drop(of_class(GUESSES, door))
            return opened
    raise Refusal(_("That is not the PIN."))


def _class_pins(store: Store, door: str | None = None) -> dict[str, str]:
    classes = store.classes.all() if door is None else filter(None, [store.classes.get(door)])
    hashes = {each.name: store.metadata.get(of_class(PIN, each.name)) for each in classes if not each.archived}
    return {name: hashed for name, hashed in hashes.items() if hashed}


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
