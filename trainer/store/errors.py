"""The ways a store can fail, whichever database is behind it."""

from content.errors import Refusal


class StoreUnavailable(Refusal):
    """Locked, full, read-only or out of reach. Nothing was written, and trying again may work."""


class StoreDamaged(Refusal):
    """The file is not a sound database."""


class Overtaken(Exception):
    """Another window moved this sitting on first, or removed or merged one of its children."""
