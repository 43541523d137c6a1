"""All that is worked out from a child's answers, and its digest, which saves reading them all again."""

from contextlib import suppress
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from lessons.answers import Activity, Answer
from lessons.auto_level import AutoLevel
from lessons.model import LearnerModel
from trainer.store import Store

# Raise this when the fold changes, so that older digests are thrown away.
VERSION = 3


class Progress(BaseModel):
    model_config = ConfigDict(defer_build=True, extra="forbid")

    version: int
    position: int | None = None  # of the latest answer taken in
    model: LearnerModel = Field(default_factory=LearnerModel)
    level: AutoLevel = Field(default_factory=AutoLevel)
    sums_tried: int = 0  # those that count towards stars
    last_asked: tuple[str, str] = ("", "")

    @classmethod
    def kept(cls, store: Store, learner_id: str) -> Self:
        """As far as the digest goes; at the very start, if there is no sound digest."""
        if digest := store.answers.digest(learner_id):
            with suppress(ValidationError):
                progress = cls.model_validate_json(digest[1])
                if (progress.version, progress.position) == (VERSION, digest[0]):
                    return progress
        return cls(version=VERSION)

    def catch_up(self, store: Store, learner_id: str) -> int:
        """Take in the answers after `position`. Returns how many there were."""
        count, tried, asked, answer = 0, 0, self.last_asked, None
        for answer in store.answers.of(learner_id, after=self.position):
            count, asked = count + 1, (asked[1], answer.question)
            if answer.sum is not None:
                self.model.learn(answer)
                self.level.learn(answer)
                tried += earns_stars(answer)
        if answer:
            self.position, self.sums_tried, self.last_asked = answer.position, self.sums_tried + tried, asked
        return count

    def keep(self, store: Store, learner_id: str) -> None:
        if self.position is not None:
            store.answers.keep_digest(learner_id, self.position, self.model_dump_json())


def earns_stars(answer: Answer) -> bool:
    """Whether a real sum was honestly tried. A miss counts, so a child who struggles earns just as fast."""
    return answer.given is not None and not answer.mashed and answer.activity != Activity.IMPORT
