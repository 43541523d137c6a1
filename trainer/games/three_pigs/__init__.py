"""The Three Little Pigs: roll dice, build houses, and mind the wolf."""
