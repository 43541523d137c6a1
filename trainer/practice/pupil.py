"""One child as the trainer knows them just now."""

from datetime import datetime

from content.settings import Settings
from trainer.practice.settings import InForce, in_force
from trainer.store import Store
from trainer.store.errors import Overtaken
from trainer.store.events import Happened
from trainer.store.learners import Learner


class Pupil:
    def __init__(self, store: Store, learner_id: str) -> None:
        self.store, self.id = store, learner_id
        self.learner = self._read_learner()

    def in_force(self) -> InForce:
        """Read afresh each time, so that a grown-up's change applies from the next question."""
        self.learner = self._read_learner()
        return in_force(self.store, self.learner)

    def settings(self) -> Settings:
        return self.in_force().settings

    def forget(self) -> None:
        """Drop whatever was learnt inside a step that was not saved."""

    def has_seen(self, rule: str) -> bool:
        return any(event.details["rule"] == rule for event in self.store.events.of(self.id, Happened.RULE_SHOWN))

    def saw(self, rule: str, now: datetime) -> None:
        self.store.events.add(self.id, Happened.RULE_SHOWN, {"rule": rule}, now)

    def out_of_time(self, now: datetime) -> bool:
        """Whether today's `minutes` are used up."""
        limit, today = self.settings().minutes, now.date().isoformat()
        if limit is None:
            return False
        spent = self.store.events.of(self.id, Happened.TIME_SPENT, today, today)
        return sum(int(event.details["seconds"]) for event in spent) >= limit * 60

    def _read_learner(self) -> Learner:
        learner = self.store.learners.get(self.id)
        if learner is None:
            raise Overtaken
        return learner
