"""The screens of a game that many tablets play at once."""
