"""Work towards recall, for a child who counts: a few facts at a time, each tied to one that the child has."""

from lessons.curriculum import Standing
from lessons.help import Lead
from lessons.questions import MINUS, PLUS, TEN, Sum
from lessons.skills import all_facts, traits_of

AT_A_TIME = 3
# Each is asked alone, then after the sum that helps, and then after a glance at its picture.
LEADS = (Lead.NONE, Lead.HELPER, Lead.GLANCE)
# A day with a lesson has room for two facts only.
IN_A_RECALL, SHORTEST_RECALL = AT_A_TIME * len(LEADS), 2 * len(LEADS)
# The few that are worked at change each week, among this many of the easiest.
IN_TURN = 4 * AT_A_TIME


def facts_to_recall(standing: Standing) -> list[Sum]:
    """Known ones that the child still counts. None unless the child's times show counting."""
    model = standing.model
    if not model.pace.counts_on:
        return []
    counted = [each for each in all_facts() if each.largest <= standing.limit and model.is_counted(each)]
    easiest = sorted((each for each in counted if min(each.parts) > 1), key=lambda each: each.largest)[:IN_TURN]
    first = standing.today.toordinal() // 7 * AT_A_TIME % IN_TURN
    return (easiest[first:] + easiest[:first])[:AT_A_TIME] if len(easiest) >= AT_A_TIME else []


def helper_of(fact: Sum) -> Sum:
    """The sum that leads to this one in a single step: its addition, a double, a ten, or the one before."""
    left, right = fact.left, fact.right
    if fact.sign == MINUS:
        return Sum(right, PLUS, fact.result)
    if left - right == 1:
        return Sum(right, PLUS, right)
    if left < TEN < fact.result and left != right:
        return Sum(left, PLUS, TEN - left)
    return Sum(left - (left == right), PLUS, right - 1)


def no_help_for(fact: Sum) -> list[Sum]:
    """Two easy sums that share no number with it, to choose among."""
    numbers = {fact.left, fact.right, fact.result}
    plain = (
        each for each in all_facts() if each.sign == PLUS and each.right and each.largest <= max(TEN, fact.largest)
    )
    apart = [each for each in plain if not numbers & {each.left, each.right, each.result} and each != helper_of(fact)]
    return sorted(apart, key=lambda each: (traits_of(each).family is not None, abs(each.result - fact.largest)))[:2]
