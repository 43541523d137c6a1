"""The answer log as it is written out. `answer_log` reads all of it back."""

from collections.abc import Iterable, Iterator
from datetime import timedelta, timezone

from content.ranges import Range
from content.stations import COUNTING
from lessons.answers import Answer
from lessons.model import LearnerModel
from lessons.skills import station_of
from trainer.store import Store
from trainer.store.learners import Learner
from trainer.store.stamps import time_of
from trainer.system.spreadsheet import CellValue

HEADER = (
    *("learner", "time", "question", "answer", "seconds"),
    *("id", "learner_id", "class", "activity", "expected", "range", "mistake", "helped", "predicted"),
    *("mashed", "day", "order", "station", "story"),
)


def log_rows(store: Store, children: Iterable[Learner]) -> Iterator[tuple[CellValue, ...]]:
    """The header, then each child's answers in the order they were given."""
    yield HEADER
    for child in children:
        model = LearnerModel()
        for order, answer in enumerate(store.answers.of(child.id), 1):
            asked = answer.asked
            predicted = round(model.chance(asked, answer.at), 4) if asked and answer.is_sum else None
            model.learn(answer)
            question, story = asked.exported if asked else (answer.question, None)
            yield (
                *(child.name, _time(answer), question, answer.given, answer.seconds),
                *(answer.id, child.id, child.class_name, answer.activity, answer.expected, answer.number_range),
                *(answer.mistake, int(answer.helped), predicted, int(answer.mashed), answer.day, order),
                *(_station(answer), story),
            )


def _station(answer: Answer) -> str | None:
    if answer.number_range == Range.COUNTING:
        return COUNTING
    station = station_of(asked) if (asked := answer.asked) else None
    return station.id if station else None


def _time(answer: Answer) -> str:
    time = time_of(answer.at).astimezone(timezone(timedelta(minutes=answer.utc_offset)))
    return time.isoformat(timespec="milliseconds" if time.microsecond else "seconds")
