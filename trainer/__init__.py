"""The games, the store, the screens and the commands."""
