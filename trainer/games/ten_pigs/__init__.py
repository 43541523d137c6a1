"""10 Pigs: play cards on a stack, and win it by making exactly ten."""
