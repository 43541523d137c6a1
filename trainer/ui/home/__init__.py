"""The home screen: who is playing, and what."""
