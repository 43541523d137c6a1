"""The grown-ups' corner. Each page is written once, as `parts`, and `ui.terminal` or `ui.browser` paints it."""
