"""How a child learns. Nothing here knows a screen, a database or a clock."""
