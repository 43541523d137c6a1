"""One child as the trainer knows them just now."""

from datetime import datetime

from content.errors import Refusal
from content.reward import reward
from content.settings import Settings
from content.words import _
from lessons.answers import Answer
from lessons.auto_rival import FIRST_STRENGTH, rival_at, strength_after
from lessons.model import LearnerModel
from lessons.questions import Question, Sum
from trainer.practice.progress import Progress
from trainer.practice.settings import InForce, Source, auto_start, in_force
from trainer.store import Store
from trainer.store.errors import Overtaken
from trainer.store.events import Happened
from trainer.store.learners import Learner

# The digest is brought up to date when it is this many answers behind.
DIGEST_LAG = 100


class Pupil:
    """Asking about a pupil never writes to the store."""

    def __init__(self, store: Store, learner_id: str) -> None:
        self.store, self.id = store, learner_id
        self.learner = self._read_learner()
        self._progress: Progress | None = None
        self._undigested = 0

    @property
    def progress(self) -> Progress:
        """Up to date with every stored answer, those from other windows too."""
        progress, self._progress = self._progress, None  # half a catch-up must not be kept
        if progress is None:
            progress, self._undigested = Progress.kept(self.store, self.id), 0
        self._undigested += progress.catch_up(self.store, self.id)
        self._progress = progress
        return progress

    @property
    def model(self) -> LearnerModel:
        return self.progress.model

    def record(self, answer: Answer) -> None:
        """Log an answer given just now."""
        self.store.answers.append(answer)
        if self._undigested >= DIGEST_LAG:
            self.remember()

    def remember(self) -> None:
        """Keep the digest, so that the next start need not read every answer. Call it after an import or a restore."""
        # From the store, not from memory: older answers may have been merged in meanwhile.
        self.forget()
        with self.store.writing():
            self.progress.keep(self.store, self.id)
        self._undigested = 0

    def forget(self) -> None:
        """Drop whatever was learnt inside a step that was not saved."""
        self._progress = None

    def in_force(self) -> InForce:
        """Read afresh each time, so that a grown-up's change applies from the next question."""
        self.learner = self._read_learner()
        auto = {**self.progress.level.rung._asdict(), "rivals": rival_at(self._rival_strength).name}
        return in_force(self.store, self.learner, auto_start().model_copy(update=auto))

    def settings(self) -> Settings:
        return self.in_force().settings

    def gets_dots(self, question: Question, now: datetime) -> bool:
        """Auto's ten-frames fade sum by sum. An answer beside them counts as helped, so could never become known."""
        settings, sources = self.in_force()
        if settings.dots == "always" and sources["dots"] is Source.AUTO:
            return isinstance(question, Sum) and not self.model.can_try_alone(question, now.timestamp())
        return settings.dots == "always"

    def auto_reason(self) -> str:
        """Why the automatic level stands where it does, for a parent."""
        level, settings = self.progress.level, self.settings()
        reasons = [level.reason()]
        if level.rung != (settings.max, settings.dots, settings.ask):
            reasons.append(_("The values that you have set come first."))
        if self._rival_strength != FIRST_STRENGTH and self._auto_picks_rival:
            reasons.append(_("The rival is matched to how the latest games ended."))
        return " ".join(reasons)

    @property
    def rival_slips(self) -> float:
        """How often a rival makes a careless move."""
        slips = rival_at(self._rival_strength).slips
        return slips if slips and self._auto_picks_rival else 0.0

    def finished_cards(self, lead: float, now: datetime) -> None:
        """After a game alone against rivals. `lead` is over the best of them, as a share of the deck."""
        strength = self._rival_strength
        if self._auto_picks_rival:
            strength = strength_after(strength, lead)
        self.store.events.add(self.id, Happened.CARDS_FINISHED, {"lead": round(lead, 3), "strength": strength}, now)

    def would_be_third(self, question: Question) -> bool:
        """No question comes three times running."""
        return self.progress.last_asked == (str(question),) * 2

    @property
    def stars(self) -> int:
        spendings = self.store.events.tally(self.id, Happened.STARS_SPENT)
        spent = sum(int(details["stars"]) * times for details, times in spendings)
        # The same stars may have been spent both at home and at school before the two were merged.
        return max(0, self.progress.sums_tried // reward().sums_per_star - spent)

    @property
    def sums_towards_next_star(self) -> int:
        return self.progress.sums_tried % reward().sums_per_star

    def can_play_dice(self) -> bool:
        rule = self.settings().reward
        return rule == "always" or (rule == "earned" and self.stars >= reward().stars_per_game)

    def spend_stars(self, now: datetime) -> None:
        """Pay for a game of dice, inside the transaction that starts it. Under `reward=always` it is free."""
        with self.store.writing():
            rule, price = self.settings().reward, reward().stars_per_game
            if rule == "off":
                raise Refusal(_("The dice game is switched off."))
            if rule == "earned":
                if self.stars < price:
                    raise Refusal(_("Not enough stars yet."))
                self.store.events.add(self.id, Happened.STARS_SPENT, {"stars": price}, now)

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

    @property
    def _rival_strength(self) -> float:
        game = self.store.events.latest(self.id, Happened.CARDS_FINISHED)
        return float(game["strength"]) if game else FIRST_STRENGTH

    @property
    def _auto_picks_rival(self) -> bool:
        return self.in_force().sources["rivals"] is Source.AUTO

    def _read_learner(self) -> Learner:
        learner = self.store.learners.get(self.id)
        if learner is None:
            raise Overtaken
        return learner
