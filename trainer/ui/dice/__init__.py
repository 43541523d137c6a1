"""The table of The Three Little Pigs, and the village that its houses move into."""
