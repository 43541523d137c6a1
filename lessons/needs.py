"""Which sums a child needs next. The practice deal, the rounds and the worksheets all choose by this."""

from functools import cached_property
from math import inf, sqrt
from random import Random

from content.settings import AUTO
from content.stations import Station, stations
from lessons.curriculum import Standing
from lessons.evidence import ALONE, DAY, IN_A_FAMILY, History
from lessons.model import LearnerModel
from lessons.placement import main_way, size_at
from lessons.questions import TEN, Question, Sum
from lessons.skills import SIZES, all_facts, facts_of, families_of, plain_sum, size_of, sums_of, traits_of

AIM = 0.84  # the share of right answers
# Under these shares a child needs easier sums: over a long stretch of answers, and over a short one.
STRUGGLING, BAD_RUN = 0.77, 0.6
# A sum that the course has not come to is too hard below this chance.
TOO_HARD = 0.72
# A fact rests for this many other sums, so that its answer is recalled rather than echoed.
PAUSE = 2
# For this many sums after a miss, nothing matters more than giving that fact a second chance.
FRESH = 12
# The worth of a sum that is resting, of one too easy to teach anything, and of a miss. `DUE` is added for a review.
JUST_ASKED, PADDING, FRESH_MISS, OLD_MISS, DUE = -1.0, -0.5, 4.0, 1.5, 0.6
# Within a chosen range every sum counts, and the child's history only tips the balance.
WITHIN_FOCUS = 0.1
# A station is learnt so many facts at a time, and by a child who is stuck so many. Each comes so often in a day.
AT_A_TIME, WHEN_STUCK, TRIES_A_DAY = 6, 3, 3
ZEROS_A_DAY = 2
# So many families are learnt at a time, and a known one comes back after this rest.
FAMILIES_AT_A_TIME, FAMILY_REST = 2, 4.6 * DAY
# What a sum is worth in the course:
BEING_LEARNT = 1.9  # one of the few facts at a time
TELLING = 2.1  # one more right answer would make it known
NEVER_ASKED = 1.7  # from a station behind the child
NOT_YET = 0.2  # the course has not come to it
# Each new sum of a family that is being learnt is a first sight too, and comes before the review of earlier facts.
NEW_IN_A_FAMILY = 2.3


class Needs:
    """One child's needs at one moment. `focus` is a range, or `auto`. With no `standing`, the course plays no part."""

    def __init__(self, model: LearnerModel, now: float, focus: str = AUTO, standing: Standing | None = None) -> None:
        self._model, self._now, self._focus, self._standing = model, now, focus, standing
        # After misses come easier sums, and after a good run harder ones.
        self.struggling = model.recent_success < STRUGGLING
        if standing:
            # New facts bring misses, which a day's easy sums make up for. Only a bad run cuts them short at once.
            self.struggling = model.steady_success < STRUGGLING or model.recent_success < BAD_RUN
        self._wanted_chance = min(max(AIM + 3 * (AIM - model.recent_success), 0.5), 0.97)

    def worth(self, question: Question) -> float:
        """Near 1 for a sum that suits the child, more for one that must come back, and at most 0 if unwanted."""
        if self._focus != AUTO and question.range != self._focus:
            return 0
        history = self._model.history(question)
        urgency = self._urgency(question, history) if history else 0
        if self._focus != AUTO:
            return 1 + WITHIN_FOCUS * urgency
        if self.is_too_far(question):
            return min(urgency, 0)
        if urgency < 0 or (urgency == FRESH_MISS and self._is_reached(question)):
            return urgency
        if self._is_padding(question):
            return PADDING
        if not self._is_reached(question):
            return self._suits(question) * NOT_YET
        if self.struggling:
            # One miss after another discourages, so troubles and new facts wait until a few sums have gone well.
            return self._suits(question) * sqrt(max(urgency, 1))
        if self._standing and (wanted := self._in_the_course(self._standing, question, history)):
            return wanted
        return urgency or self._suits(question) / (2 if self._model.knows(question, self._now) else 1)

    def is_too_far(self, question: Question) -> bool:
        """The course has not come to it, and the child is unlikely to manage it."""
        if self._standing is None:
            return False
        if question.largest > self._standing.limit:
            return True
        if not isinstance(question, Sum):
            return not self._is_reached(question) or question.largest > self._size_known
        return not self._is_reached(question) and self._model.chance(question, self._now) < TOO_HARD

    def _suits(self, question: Question) -> float:
        return max(0.2, 1 - 1.5 * abs(self._model.chance(question, self._now) - self._wanted_chance))

    def _in_the_course(self, standing: Standing, question: Question, history: History | None) -> float:
        """For a sum whose station has been reached. 0 leaves it to its review."""
        traits = traits_of(question)
        station = stations().get(traits.station or "")
        seen = history is not None and self._model.was_seen_today(history, self._now)
        if station and station.families:
            return 0 if seen else self._in_a_family(standing, station, question)
        if plain_sum(question).fact in self._being_learnt:
            return BEING_LEARNT if not (history and seen) or history.tries_that_day < TRIES_A_DAY else NOT_YET
        if station is None or seen:
            return 0
        here, passed = station is standing.at_work, standing.passed(station)
        if self._model.knows(question, self._now):
            return BEING_LEARNT if here and not passed and self._lacks_a_good_run else 0
        if history and history.sights.endswith(ALONE):
            return TELLING
        if here and not passed:
            return NOT_YET
        return NEVER_ASKED if history is None and (traits.is_fact or not passed) else 0

    def _in_a_family(self, standing: Standing, station: Station, question: Question) -> float:
        """Any of its sums will do, so a new one is as good as one that was asked before."""
        name, unknown = traits_of(question).family or "", self._unknown_families(station)
        if station.beside and size_of(question.largest) < self._size_known:
            return NOT_YET
        if name in unknown[:FAMILIES_AT_A_TIME] or not (unknown or standing.passed(station)):
            return NEW_IN_A_FAMILY if standing.comes_first(station) else NEVER_ASKED
        if name in unknown:
            return NOT_YET
        return 1 + DUE / 2 if abs(self._now - self._model.families[name].last_at) > FAMILY_REST else 0

    def _unknown_families(self, station: Station) -> list[str]:
        return [name for name in families_of(station) if not self._model.knows_family(name)]

    @cached_property
    def _size_known(self) -> int:
        """Stories and the like use the largest numbers whose stations are all behind the child, or the smallest."""
        behind = self._standing.behind if self._standing else set()
        ahead = [size_at(each) for each in main_way() if each not in behind]
        return max((size for size in SIZES if size < min(ahead, default=inf)), default=SIZES[0])

    @cached_property
    def _lacks_a_good_run(self) -> bool:
        """Enough is known at the day's station, and only its earlier misses keep it from being passed."""
        return self._standing is not None and self._standing.knows_enough(self._standing.at_work)

    def _is_padding(self, question: Question) -> bool:
        """A rule is shown by a few cases a day, and a sum with a zero never makes up for misses."""
        standing, model, traits, plain = self._standing, self._model, traits_of(question), plain_sum(question)
        has_zero, rule = 0 in (plain.left, plain.right), traits.family if traits.is_fact else None
        if standing is None or (has_zero and self.struggling):
            return has_zero
        if rule and standing.limit > TEN and question.largest <= TEN // 2:
            return True  # a child who has gone beyond ten is not sent back to 1 + 1
        if not (has_zero and rule):
            return has_zero and model.knows(question, self._now)
        return model.knows_family(rule) or self._zeros_today >= ZEROS_A_DAY

    @cached_property
    def _zeros_today(self) -> int:
        tried = filter(None, (self._model.history(each) for each in all_facts() if each.right == 0))
        return sum(each.tries_that_day for each in tried if self._model.was_seen_today(each, self._now))

    def _is_reached(self, question: Question) -> bool:
        return self._standing is None or traits_of(question).station in self._reached

    @cached_property
    def _reached(self) -> set[str]:
        """The ids of stations. The sums of an open station wait for its lesson."""
        if (standing := self._standing) is None:
            return set()
        reached = filter(standing.reached, standing.way)
        begun = standing.behind | {
            each for each in standing.open if each.id in standing.notes or standing.attempts(each)
        }
        return {each.id for each in reached if each in begun}

    @cached_property
    def _being_learnt(self) -> set[Sum]:
        """The next few sums at the day's station: those begun and still shaky, and then new ones."""
        standing, model = self._standing, self._model
        if standing is None or (station := standing.at_work).id not in self._reached or station.families:
            return set()
        sums = [each for each in _to_learn(station) if each.largest <= standing.limit]
        tries = {each: model.history(each) for each in sums if not model.knows(each, self._now)}
        wanting = [each for each, history in tries.items() if not (history and history.sights.endswith(ALONE))]
        at_a_time = WHEN_STUCK if station in standing.stuck_at else AT_A_TIME
        return set(sorted(wanting, key=lambda each: (not each.right, tries[each] is None))[:at_a_time])

    def _urgency(self, question: Question, history: History) -> float:
        since, due = self._model.turns - history.last_turn, history.is_due(self._now)
        if since < PAUSE and not due:
            return JUST_ASKED
        if history.missed:
            return FRESH_MISS if since <= FRESH and not history.missed_twice else OLD_MISS
        if due and not (traits_of(question).family and self._model.knows(question, self._now)):
            return OLD_MISS if history.reviews == 0 else 1 + DUE / (1 + history.reviews)
        return 0


def _to_learn(station: Station) -> list[Sum]:
    """Its facts in their order, or a spread of a family's sums."""
    if station.facts:
        return list(facts_of(station))
    sums = sums_of(station)
    return Random(station.id).sample(sums, min(len(sums), IN_A_FAMILY + 2))
