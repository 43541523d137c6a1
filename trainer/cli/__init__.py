"""Thin commands. Each module is imported only when its command runs, which keeps the start quick."""

import gc
import os


def main() -> None:
    """Run the `tenpigs` command line, and exit with its code."""
    # Nearly all that is made at the start lives to the end, so collecting every 700 objects only costs time.
    gc.set_threshold(50_000)
    # Looking for plugins reads every installed package, and no plugin should see children's data.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")

    from trainer.cli.root import run_and_exit

    run_and_exit()
