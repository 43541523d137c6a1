"""The pieces of a child's houses: the most that each skill has ever been, so that nothing crumbles."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import median_high

from content.stations import stations
from lessons.answers import Answer
from lessons.evidence import ALONE, WRONG, mark_of
from lessons.model import LearnerModel, Mastery
from lessons.questions import Sum
from lessons.skills import all_facts, families_of, traits_of
from trainer.practice.learner import LearnerState
from trainer.store.events import EarlierRules

RANKS = list(Mastery)


def pieces_of(learner: LearnerState) -> dict[Sum | str, Mastery]:
    """By fact, and by the name of each family of sums. A family is never by heart, since its sums are worked out.

    Those earned on a day that is now set aside stay, as do those earned by the rule of earlier releases.
    """
    store, quick = learner.store, learner.settings().fluent_seconds
    models = [learner.model]
    if learner.digest.set_aside:
        models.append(LearnerModel())
        for answer in store.answers.of(learner.id):
            models[-1].learn(answer)
    earned: dict[str, Mastery] = {}
    if until := max(store.events.days(learner.id, EarlierRules, "0", "9"), default=""):
        earned = _by_earlier_rule((each for each in store.answers.of(learner.id) if each.day <= until), quick)

    def best(fact: Sum) -> Mastery:
        traits = traits_of(fact)
        reached = [earned[name] for name in (traits.case, traits.family) if name in earned]
        return max([*reached, *(model.best_mastery(fact, quick) for model in models)], key=RANKS.index)

    def best_of_family(name: str) -> Mastery:
        if any(name in model.families and model.families[name].first_known for model in models):
            return Mastery.KNOWN
        return Mastery.LEARNING if any(name in model.met for model in models) else Mastery.NEW

    pieces: dict[Sum | str, Mastery] = {fact: best(fact) for fact in all_facts()}
    return pieces | {name: best_of_family(name) for station in stations().values() for name in families_of(station)}


def _by_earlier_rule(answers: Iterable[Answer], fluent_seconds: float) -> dict[str, Mastery]:
    """Up to store format 2, a fact or a whole rule was known after three of four tries alone, or two with no miss."""
    marks: dict[str, str] = defaultdict(str)
    times: dict[str, list[float]] = defaultdict(list)
    cases: dict[str, set[str]] = defaultdict(set)
    earned: dict[str, Mastery] = {}
    for answer in answers:
        if answer.mashed or answer.sum is None or not (traits := traits_of(answer.sum)).is_fact:
            continue
        for name in filter(None, (traits.case, traits.family)):
            marks[name] = latest = marks[name][-3:] + mark_of(answer)
            if not latest.endswith(ALONE):
                continue
            cases[name].add(traits.case)
            times[name] = [*times[name], answer.seconds][-3:] if answer.seconds is not None else times[name]
            if name in earned or latest.count(ALONE) >= 3 or (latest.endswith(ALONE * 2) and WRONG not in latest):
                by_heart = bool(times[name]) and median_high(times[name]) <= fluent_seconds
                earned[name] = Mastery.FLUENT if by_heart else earned.get(name, Mastery.KNOWN)
    # A rule needed three different cases.
    return {name: best for name, best in earned.items() if name in cases[name] or len(cases[name]) >= 3}
