"""10 Pigs from many tablets at once: with friends, and the class against the wolf."""
