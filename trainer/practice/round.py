"""A round of sums chosen for this child: ten for five spare minutes, the day's warm-up, or a new child's first."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random
from typing import Annotated, Self

from pydantic import Field

from content.errors import Refusal
from content.ranges import BEYOND_TWENTY, PRACTISABLE, Range
from content.settings import AUTO
from content.stations import Station, stations
from lessons import placement, recall
from lessons.answers import Activity
from lessons.curriculum import PlacedBy, Standing
from lessons.help import Asking, Lead
from lessons.questions import PLUS, TEN, Blank, Question, SavedQuestion, Sum, read_sum
from lessons.skills import least_max, questions_of, size_of, station_of, sums_of, traits_of
from trainer.practice.assignments import STATION, objection_to_rounds
from trainer.practice.settings import Source
from trainer.practice.sitting import Services, Sitting, SittingState
from trainer.store.events import Placed, RoundFinished

# A round's topic is one of these, a range, a fact such as "8 + 5", or empty for a mixed round.
PLACEMENT, WARM_UP, RECALL = "placement", "warm-up", "recall"
QUESTIONS, ABOUT_A_FACT = 10, 4
# Taken off a fact's worth each time it is asked, so that even a run of misses leaves room for other facts.
REPEAT = 2.1
# And off the worth of a family's station, so that a round has room for review.
REPEAT_A_STATION, REPEAT_BESIDE = 0.08, 0.25
# Weighing every sum would delay each turn. It weighs so many of each family, and so many facts of other stations.
DRAWN, FROM_ELSEWHERE = 6, 70
# Up to this much is added by chance, so that no two rounds are alike.
LUCK = 0.4


class RoundState(SittingState):
    length: Annotated[int, Field(ge=1, le=45)] = QUESTIONS
    asked: list[SavedQuestion] = Field(default_factory=list)
    results: list[bool] = Field(default_factory=list)
    worked_out: int = 0  # misses that the child put right without being shown the answer


@cache
def round_sums() -> tuple[Sum, ...]:
    """Every sum of the first year, both ways round, and the pairs of five and ten with a part missing."""
    facts = [each for station in stations().values() if not station.families for each in sums_of(station)]
    turned = [Sum(each.right, PLUS, each.left) for each in facts if each.sign == PLUS]
    wanted = [Sum(left, PLUS, whole - left, Blank.RIGHT) for whole in (5, TEN) for left in range(1, whole)]
    return tuple(dict.fromkeys([*facts, *turned, *wanted]))


def _station_in(topic: str) -> Station | None:
    return stations().get(topic.removeprefix(STATION)) if topic.startswith(STATION) else None


def _drawn(station: Station, largest: int, luck: Random) -> list[Question]:
    allowed = [each for each in questions_of(station) if each.largest <= largest]
    return luck.sample(allowed, min(len(allowed), DRAWN * len(station.families)))


def _facts_to_weigh(standing: Standing, luck: Random) -> list[Sum]:
    """In all their forms: those of the day's station, those last missed, and a draw of the others."""
    forms, histories = _forms_up_to(standing.limit), standing.model.cases
    cases = {traits_of(each).case for each in sums_of(standing.at_work)}
    cases.update(luck.sample(list(forms), min(len(forms), FROM_ELSEWHERE)))
    wanted = (case for case in forms if case in cases or (case in histories and histories[case].missed))
    return [each for case in wanted for each in forms[case]]


@lru_cache
def _forms_up_to(largest: int) -> dict[str, list[Sum]]:
    forms = defaultdict(list)
    for each in round_sums():
        if each.largest <= largest:
            forms[traits_of(each).case].append(each)
    return forms


class Round(Sitting[RoundState]):
    """A question is open from the start until the round is finished."""

    activity = Activity.ROUND
    state_type = RoundState

    @classmethod
    def open(cls, services: Services, learner_id: str, topic: str | None = None, length: int | None = None) -> Self:
        """The child's unfinished round on this topic, or a new one. With no topic, the `focus` setting decides."""
        topic = str(topic or "")
        with services.store.writing():
            profile = services.learner(learner_id).profile
            if topic in tuple(Range) and (objection := objection_to_rounds(services.store, profile, Range(topic))):
                raise Refusal(objection)
            if under_way := cls.resumed(services, [learner_id], topic):
                return under_way
            usual = placement.MOST_SUMS if topic == PLACEMENT else ABOUT_A_FACT if read_sum(topic) else QUESTIONS
            state = RoundState(seed=services.new_seed(), length=length or usual)
            started = cls._started(services, state, {0: learner_id}, topic)
            with started.step():
                started._ask_next()
            return started

    @property
    def number_range(self) -> Range | None:
        return Range(self.saved.topic) if self.saved.topic in PRACTISABLE else None

    @property
    def results(self) -> list[bool]:
        """For each closed question, whether it was right at the first try."""
        return self.state.results

    @property
    def likely_length(self) -> int:
        """The first sums may end at any time, so they show only the one that is open."""
        return min(len(self.results) + 1, self.state.length) if self.saved.topic == PLACEMENT else self.state.length

    @property
    def finished(self) -> bool:
        return len(self.results) >= self.state.length

    def _question_closed(self, asked: Asking) -> None:
        self.state.results.append(not asked.tries)
        self.state.worked_out += asked.worked_out
        if not self.finished:
            self._ask_next()
        if self.finished and self.saved.topic == PLACEMENT:
            start = placement.start_after(self._tried)
            self.note(0, Placed(station=start.id, by=PlacedBy.FIRST_SUMS))
        if self.finished:
            self.note(0, RoundFinished(range=self.number_range, topic="" if self.number_range else self.saved.topic))

    @property
    def _tried(self) -> list[tuple[Question, bool]]:
        return list(zip(self.state.asked, self.results, strict=False))

    def _ask_next(self) -> None:
        topic = self.saved.topic
        if topic == PLACEMENT:
            self._ask_to_place()
        elif topic == RECALL and (facts := self._to_recall()):
            turn, place = divmod(len(self.results), len(facts))
            self._pose(facts[place], dots=False, lead=recall.LEADS[turn % len(recall.LEADS)])
        else:
            self._pose(self._most_needed())

    def _pose(self, question: Question, dots: bool | None = None, lead: Lead = Lead.NONE) -> None:
        self.state.asked.append(question)
        self.ask(question.retold(self.chance("telling", len(self.results))), dots=dots, lead=lead)

    def _ask_to_place(self) -> None:
        way = self.host.standing(self.services.now()).way
        question = placement.next_to_ask(self._tried, way, self.chance("question", len(self.results)))
        settings, sources = self.host.in_force()
        if question is None:
            self.state.length = len(self.results)
        elif not any(self.results) or (settings.dots == "always" and sources["dots"] is not Source.AUTO):
            self._pose(question, dots=True)
        else:
            # Auto's pictures and help would hide what the child can do alone.
            self._pose(question, dots=False, lead=Lead.ALONE)

    def _to_recall(self) -> list[Question]:
        """The same few all through the round, though an answer may take one off the list."""
        count = max(self.state.length // len(recall.LEADS), 1)
        if len(self.state.asked) >= count:
            return self.state.asked[:count]
        more = recall.facts_to_recall(self.host.standing(self.services.now()))
        return list(dict.fromkeys([*self.state.asked, *more]))[:count] if more else []

    def _most_needed(self) -> Question:
        luck, needs = self.chance("question", len(self.results)), self.host.needs(self.services.now())
        standing = self.host.standing(self.services.now())
        choices, asked = self._choices(standing, luck), [traits_of(each) for each in self.state.asked]
        times, at_station = Counter(each.case for each in asked), Counter(each.station for each in asked)
        # One form of each fact, or the facts that have more forms would come more often.
        luck.shuffle(choices)
        forms = {traits_of(each).case: each for each in choices}

        def worth(case: str) -> float:
            station, found = stations().get(traits_of(forms[case]).station or ""), needs.worth(forms[case])
            if station and station.families:
                is_a_change = station.beside and not standing.comes_first(station)
                found -= (REPEAT_BESIDE if is_a_change else REPEAT_A_STATION) * at_station[station.id]
            return found + luck.uniform(0, LUCK) - REPEAT * times[case]

        return forms[max(forms, key=worth)]

    def _choices(self, standing: Standing, luck: Random) -> list[Question]:
        """A grown-up may have lowered `max` since the round began, and then it goes on as a mixed one."""
        if near := [each for each in self._on_the_topic(luck) if each.largest <= standing.largest]:
            return near
        reached = [each for each in standing.way if each.families and standing.reached(each)]
        drawn = (each for station in reached if standing.is_placed for each in _drawn(station, standing.limit, luck))
        # Those asked before are there for a second chance.
        return [
            each
            for each in (*_facts_to_weigh(standing, luck), *drawn, *self.state.asked)
            if each.largest <= standing.limit
        ]

    def _on_the_topic(self, luck: Random) -> Sequence[Question]:
        if fact := read_sum(self.saved.topic):
            # The fact comes first and last, with its neighbours between.
            its_turn, station = len(self.results) in (0, self.state.length - 1), station_of(fact)
            return [each for each in round_sums() if station_of(each) is station and (each.fact == fact) == its_turn]
        if station := _station_in(self.saved.topic):
            if not station.families:
                return [each for each in round_sums() if station_of(each) is station]
            limit = self.host.standing(self.services.now()).limit
            return _drawn(station, max(limit, size_of(least_max(station))), luck)
        if (focus := self.number_range or self.host.settings().focus) == AUTO:
            return []
        beyond = [each for each in stations().values() if each.families and focus in BEYOND_TWENTY]
        sums = (*round_sums(), *(each for station in beyond for each in sums_of(station)[::5]))
        return [each for each in sums if each.range == focus]

    def _state_is_sound(self) -> bool:
        topic, asks_until_finished = self.saved.topic, self.finished == (self.asking is None)
        is_topic = (
            topic in ("", PLACEMENT, WARM_UP, RECALL, *PRACTISABLE)
            or topic.startswith(STATION)
            or read_sum(topic) is not None
        )
        return self._is_sound_alone and is_topic and asks_until_finished
