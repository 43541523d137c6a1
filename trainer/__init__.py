"""The games, the store, the screens and the commands."""

# Nearly all that is made at the start lives to the end, so Python's collection after every 700 only costs time.
OBJECTS_BETWEEN_COLLECTIONS = 50_000
