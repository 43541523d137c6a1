"""Thin commands. Each module is imported only when its command runs, which keeps the start quick."""

import gc
import os

from trainer import OBJECTS_BETWEEN_COLLECTIONS


def main() -> None:
    """Run the `tenpigs` command line, and exit with its code."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    # Looking for plugins reads every installed package, and no plugin should see children's data.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")

    from trainer.cli.root import run_and_exit

    run_and_exit()
