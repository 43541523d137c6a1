"""The one kind of error that a user is meant to see."""


class Refusal(Exception):
    """Something cannot be done as asked. The message is translated and names the cause; nothing was changed."""


def printable(text: str) -> str:
    """A message may quote what a user gave, and a terminal would obey the control codes in it."""
    return "".join(letter if letter.isprintable() or letter.isspace() else "�" for letter in text)
