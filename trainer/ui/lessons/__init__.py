"""The fairy-tale lessons with their map, album and memory game, and the round."""
