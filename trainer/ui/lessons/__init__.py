"""The lessons with their map and album, and the short activities: the memory game, table puzzles and the round."""
