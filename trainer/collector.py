"""When Python looks for garbage. Nearly all that is made at the start lives to the end, so searching it wastes time."""

import gc


def collect_seldom() -> None:
    gc.set_threshold(250_000)


def settle_in() -> None:
    """For a process that stays: what it has loaded is never searched again, and old pictures are soon let go."""
    gc.freeze()
    gc.set_threshold(1_000, 3, 3)
