"""The grown-ups' corner. Each page is written once, as `parts`, and `terminal` or `browser` paints it."""
