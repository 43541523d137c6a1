"""Thin commands. Each module is imported only when its command runs, which keeps the start quick."""

from trainer.cli.root import main

__all__ = ["main"]
