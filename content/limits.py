"""How large numbers may be."""

# The first year's sums, which are to be known by heart, fit in two ten-frames.
LARGEST_FACT = 20
# The course and the card tables end here.
LARGEST_SUM = 100
# A question from another program's log, or from a backup, may go further.
LARGEST_NUMBER = 200
