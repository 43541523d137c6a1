"""The colours of the children's screens. Each signal also has a shape or a word, so none rests on colour alone."""

FELT = "#215c4a"
BAR = "#17443a"
BUTTON = "#2f7d66"
CREAM = "#fff5de"
EDGE = "#dfd0b0"
PALE = "#b9a888"  # a number to copy
INK = "#33212b"
MUTED = "#b7d8c9"
GOLD = "#ffd447"
FIRST = "#a8dcf5"  # the first number of a sum, and its dots
SECOND = "#ff9a3c"
BADGE = "#2b4fa8"
RIGHT = "#9be26e"
PIP = "#c2456b"
CONFETTI = (GOLD, SECOND, FIRST, RIGHT, "#f9aebc", CREAM)
