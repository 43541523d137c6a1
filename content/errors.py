"""The one kind of error that a user is meant to see."""


class Refusal(Exception):
    """Something cannot be done as asked. The message is translated and names the cause; nothing was changed."""
