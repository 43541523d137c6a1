"""Paints the corner with Textual's widgets."""

from trainer.ui.corner.terminal.screens import open_corner

__all__ = ["open_corner"]
