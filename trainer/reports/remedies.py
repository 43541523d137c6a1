"""What a grown-up can do at home about a habit, a range, a station or a type of story, with household things."""

from typing import NamedTuple

from content.i18n import N_, _
from content.limits import LARGEST_FACT
from content.ranges import Range
from content.stations import stations
from content.stories import StoryType
from lessons.habits import COUNTS_THE_START, Habit
from lessons.mistakes import Mistake
from lessons.questions import read_logged


class Remedy(NamedTuple):
    name: str
    tip: str


REMEDIES: dict[str, Remedy] = {
    COUNTS_THE_START: Remedy(
        N_("Counts the starting number"),
        N_("Play a board game with a die. The square you stand on is not counted: the first hop is “one”."),
    ),
    Mistake.NO_ANSWER: Remedy(
        N_("Gives no answer"),
        N_("Lay the sum out with buttons and find the answer together. Praise the try, right or wrong."),
    ),
    Mistake.FORGOT_RULE: Remedy(
        N_("Adds on a frog or a match"),
        N_("This is the game's rule, not arithmetic. Play a few turns together and say the rule aloud."),
    ),
    Mistake.REVERSED_DIGITS: Remedy(
        N_("Swaps the two digits"),
        N_("Build 14 from a bundle of ten straws and four loose ones. The bundle is written first."),
    ),
    Mistake.JOINED_DIGITS: Remedy(
        N_("Writes the numbers side by side"),
        N_("Push two piles of beans together and count them. Write 10, then cover its 0 with a 3 to show 13."),
    ),
    Mistake.DROPPED_TEN: Remedy(
        N_("Loses the ten"),
        N_("Fill a box for ten eggs, put the rest beside it, and say “ten and three make thirteen”."),
    ),
    Mistake.STOPPED_AT_TEN: Remedy(
        N_("Stops at ten"),
        N_("Use a box for ten eggs. Once the sum has reached ten, ask: “How many are still to add, or to take?”"),
    ),
    Mistake.SMALLER_FROM_LARGER: Remedy(
        N_("Takes the smaller digit from the larger"),
        N_("Lay out 13 as a ten and 3, and take 5 away: first the 3, then 2 from the ten."),
    ),
    Mistake.KEPT_THE_TEN: Remedy(
        N_("Opens a ten, and still counts it"),
        N_("Lay out 43 in bundles of ten straws, and take 6. Untie a bundle, then count the bundles that are left."),
    ),
    Mistake.WRONG_PLACE: Remedy(
        N_("Mixes up tens and ones"),
        N_("Build 34 from bundles of ten and loose straws. Before adding 5 or 20, ask: “Bundles, or loose ones?”"),
    ),
    Mistake.STOPPED_AT_EQUALS: Remedy(
        N_("Reads = as “the answer is”"),
        N_("Put 8 and 4 buttons on one plate and 5 on another. Ask: “How many more make the plates the same?”"),
    ),
    Mistake.ADDED_ALL: Remedy(
        N_("Adds every number, across the ="),
        N_("Read = aloud as “is the same as”, and lay each side out on a plate of its own."),
    ),
    Mistake.WRONG_OPERATION: Remedy(
        N_("Mixes up adding and taking away"),
        N_("Act sums out with toys. Before counting, ask: “Will there be more now, or fewer?”"),
    ),
    Mistake.ONE_LESS: Remedy(
        N_("One too few"),
        N_("Count slowly, moving one button for each word, and check that no button is left out."),
    ),
    Mistake.ONE_MORE: Remedy(
        N_("One too many"),
        N_("Count slowly, moving one button for each word, and stop with the last button."),
    ),
    Mistake.REPEATED_NUMBER: Remedy(
        N_("Repeats a number from the question"),
        N_("Show a few coins in each hand, put them together, and ask: “How many now?”"),
    ),
    Mistake.NEXT_NUMBER: Remedy(
        N_("Says the next number"),
        N_("Tell the sum as a story, such as “three pigs, and four more come”, and show it on fingers."),
    ),
}

# For the same habits in sums beyond twenty.
PAST_TWENTY: dict[str, str] = {
    Mistake.SMALLER_FROM_LARGER: N_(
        "Keep the first number whole, and jump back along a line: 71 − 38 is 71, 41, 40, 33."
    ),
    Mistake.DROPPED_TEN: N_("Lay out 38 and 26 in bundles of ten straws, and tie a new bundle from the loose ones."),
    Mistake.JOINED_DIGITS: N_("Write 40 on a card, and lay a card with 7 over its 0 to show 47."),
    Mistake.STOPPED_AT_TEN: N_(
        "Draw the jumps on a line, and at the ten ask: “How many are still to add, or to take?”"
    ),
}

FOR_RANGES = {
    Range.TO_5: N_("Show small sums on the fingers of one hand."),
    Range.TO_9: N_("Start at the larger number and count on."),
    Range.MAKE_10: N_("Hold up some fingers and ask how many are down."),
    Range.CROSS_10: N_("Fill the ten first: 8 + 5 is 8 + 2, then 3 more."),
    Range.TEENS: N_("Build the numbers from a bundle of ten and loose ones."),
    Range.OVER_20: N_("Add up to the next ten first, then the rest."),
    Range.TAKE_AWAY: N_("Lay out buttons, cover some, and count what is left."),
    Range.TAKE_FROM_100: N_("Keep the first number whole. Take the tens away, and then the ones."),
}

FOR_STATIONS = {
    "counting": N_("Show a few fingers or buttons for a moment, and ask how many."),
    "one-more": N_("Say a number and ask for the one after it, or the one before."),
    "parts-of-five": N_("Hide some of five buttons in your hand, and ask how many are hidden."),
    "pairs-of-ten": FOR_RANGES[Range.MAKE_10],
    "two-more": N_("Start at the larger number and make two hops, on or back."),
    "doubles": N_("Show the same number on both hands, then raise one more finger."),
    "whats-left": N_("Turn it round: for 8 − 5, ask “5 and how many make 8?”"),
    "teens": FOR_RANGES[Range.TEENS],
    "big-doubles": N_("Start from the double: 7 + 6 is 6 + 6 and one more."),
    "up-through-ten": FOR_RANGES[Range.CROSS_10],
    "down-through-ten": N_("Go down to ten first: 13 − 5 is 13 − 3, then 2 more."),
    "to-twenty": N_("Put the ten aside: 3 + 4 is 7, so 13 + 4 is 17."),
    "same-as": N_("Put buttons on two plates, and ask how many more would make the plates the same."),
    "three-cards": N_("Roll three dice, and look for a ten or a double before adding."),
    "what-happened": N_("Act a story out with toys, and let the child tell it back before working anything out."),
    "more-and-fewer": N_("Lay two rows of buttons side by side, and ask how many more one row has."),
    "tens-and-ones": N_("Tie straws into bundles of ten, and build numbers from bundles and loose ones."),
    "whole-tens": N_("Count in bundles of ten: 3 tens and 4 tens are 7 tens, so 30 + 40 is 70."),
    "ten-more": N_("Count on and back in tens from any number: 17, 27, 37."),
    "next-ten": N_("Name a number such as 46, and ask how far it is to the next ten."),
    "up-past-a-ten": N_("Go to the next ten first: 47 + 6 is 47 + 3, then 3 more."),
    "down-past-a-ten": N_("Go back to the ten first: 52 − 7 is 52 − 2, then 5 more."),
    "two-jumps": N_("Keep the first number whole, and jump the tens and then the ones: 34 + 25 is 34, 54, 59."),
    "big-plus": N_("Draw a line, and jump the tens, then to the next ten, then the rest: 38 + 25 is 38, 58, 60, 63."),
    "big-minus": N_("Draw a line, and jump back the tens, then to the ten, then the rest: 52 − 27 is 52, 32, 30, 25."),
}


_RESULT = N_("Act the story out with toys, and count at the end.")
_CHANGE = N_("Lay out what there was at first, then add or take buttons until the story's end is right.")
_START = N_("Hide what there was at first under a cup, act the story out, and then play it backwards.")
_ROWS = N_("Ask “Who has more?” first, and then lay the two rows of buttons side by side.")
FOR_STORIES = {
    StoryType.JOIN_RESULT: Remedy(N_("Some come: how many now?"), _RESULT),
    StoryType.JOIN_CHANGE: Remedy(N_("Some come: how many came?"), _CHANGE),
    StoryType.JOIN_START: Remedy(N_("Some come: how many at first?"), _START),
    StoryType.SEPARATE_RESULT: Remedy(N_("Some go: how many are left?"), _RESULT),
    StoryType.SEPARATE_CHANGE: Remedy(N_("Some go: how many went?"), _CHANGE),
    StoryType.SEPARATE_START: Remedy(N_("Some go: how many at first?"), _START),
    StoryType.PARTS_WHOLE: Remedy(N_("Two parts: how many in all?"), _RESULT),
    StoryType.PARTS_PART: Remedy(
        N_("Two parts: how many in one?"), N_("Lay out the whole, move the known part aside, and count the rest.")
    ),
    StoryType.COMPARE_DIFFERENCE: Remedy(N_("Comparing: by how many?"), _ROWS),
    StoryType.COMPARE_QUANTITY: Remedy(N_("Comparing: how many has the other?"), _ROWS),
    StoryType.COMPARE_REFERENT: Remedy(N_("Comparing, told backwards"), _ROWS),
}


def name_of(finding: str) -> str:
    """Of a range, a kind of mistake or a habit."""
    if isinstance(finding, Range):
        return finding.label
    return _(REMEDIES[finding].name) if finding in REMEDIES else _("Other mistakes")


def tip_for(habit: Habit) -> str:
    """With numbers of the size of its latest example."""
    latest = read_logged(habit.examples[0].question, 0)
    is_large = latest is not None and latest.largest > LARGEST_FACT and habit.kind in PAST_TWENTY
    return _(PAST_TWENTY[habit.kind] if is_large else REMEDIES[habit.kind].tip)


def tip_at(station: str) -> str:
    if station in FOR_STATIONS:
        return _(FOR_STATIONS[station])
    words = _("Do the lesson “{station}” together, and act a few of its sums out with buttons.")
    return words.format(station=_(stations()[station].title))
