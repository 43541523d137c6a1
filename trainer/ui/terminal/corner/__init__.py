"""Paints the corner with Textual's widgets."""

from trainer.ui.terminal.corner.screens import open_corner

__all__ = ["open_corner"]
