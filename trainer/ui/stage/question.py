"""The one question panel and help ladder, for the card game, the lessons and the dice game."""

from collections.abc import Sequence
from functools import partial
from math import inf, pi, sin
from typing import Any, Literal, NamedTuple

from content.i18n import N_, _
from lessons.help import Asking, Help
from lessons.key_steps import KeyStep
from lessons.mistakes import Mistake
from lessons.strategies.explanation import said, verdict_on
from trainer.practice.key_steps import record
from trainer.practice.sitting import Reply, Sitting
from trainer.ui import colours
from trainer.ui.stage.canvas import Box, Canvas
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.figures import MovingFigure
from trainer.ui.stage.interruptions import check_time, retrying
from trainer.ui.stage.introductions import POINTING_SECONDS, Pointer, meet_signs, next_pointer
from trainer.ui.stage.keypad import HIGHLIGHTS, draw_keypad, key_name
from trainer.ui.stage.leads import lead_in
from trainer.ui.stage.pictures import icon, progress_marks
from trainer.ui.stage.scene import Scene, answer_box, draw_board
from trainer.ui.stage.steps import DIRECTIONS, Beat, Done, Script, Step
from trainer.ui.stage.stopwatch import Stopwatch
from trainer.ui.stage.walk import EMPTY_BOX, MOTION, chalked

MOST_DIGITS = 3
PRAISE = (N_("Yes!"), N_("That's right!"), N_("Well done!"), N_("Oink, oink, hooray!"))
# Seconds for which a worked step stays, unless its speech takes longer.
STEP_SECONDS = 3.0


class KeyNumber(NamedTuple):
    """What the child gave when a worked step asked for its key number."""

    at: int  # which step
    step: KeyStep
    given: int | None


Response = Reply | KeyNumber | Literal["help"]


class Ask(Step[Response]):
    """The worked steps pass while the question stays open, so a child who sees the answer need not wait.

    They stop at a key number, which the child types.
    """

    def __init__(
        self,
        scene: Scene,
        asked: Asking,
        stopwatch: Stopwatch,
        typed: str = "",
        missed: bool = False,
        after: KeyNumber | None = None,
    ) -> None:
        """`missed` is for when the last thing that happened was a wrong answer. The steps go on from `after`."""
        self._scene, self._asked, self._stopwatch = scene, asked, stopwatch
        self.typed, self._highlighted, self._overflowed, self._key_lost = typed, "ok", False, False
        self._hidden = scene.hidden is not None and asked.help is Help.NONE
        self._highlights = [
            each for each in HIGHLIGHTS if each != "help" or (scene.hints and asked.offers_help) or asked.tries
        ]
        question = asked.question
        # Most questions are answered with no help, and a whole class may be waiting for this one.
        self._explanation = question.explanation(asked.strategy) if asked.shows_dots or asked.help else None
        self._steps = self._explanation.steps if self._explanation and asked.help >= Help.WORKED else ()
        self._at = len(self._steps) - 1 if asked.copied or question.has_own_picture else 0
        self._tip = scene.tip or (question.tip(asked.strategy) if asked.help else "")
        self._nudges = 0
        self._pointer: Pointer | None = None
        if after:
            self._at = after.at + 1
            self._show(verdict_on(after.given, after.step.expected))
            self._shaking = False
        else:
            self._show(_("Not yet.") if missed and asked.mistake is not Mistake.NO_ANSWER else "")

    def introduce(self, pointer: Pointer) -> None:
        self._pointer = pointer
        self.renew(said(self.speech, _(pointer.words)), POINTING_SECONDS)
        self.keyframes = len(pointer.keys) / POINTING_SECONDS

    @property
    def _key_step(self) -> KeyStep | None:
        """The present worked step's, if it waits for a number."""
        step = self._steps[self._at] if self._steps else None
        return KeyStep(step.key, step.line.expected, ()) if step and step.key and step.line else None

    @property
    def _steps_to_come(self) -> bool:
        return self._at < len(self._steps) - 1

    def _show(self, not_yet: str = "") -> None:
        asked, question, more = self._asked, self._asked.question, ""
        if asked.copied:
            # Two wordings, so that one more miss never leaves the screen as it was.
            words = (
                _("It is {answer}. Type {answer}.") if asked.tries % 2 else _("Copy the pale number. Type {answer}.")
            )
            sentence = words.format(answer=question.expected)
        elif self._steps:
            sentence = self._steps[self._at].words
        elif asked.help is Help.TIP and self._tip_has_panel:
            sentence = (not_yet and question.remark(asked.mistake)) or ("" if not_yet else self._scene.prompt)
            more = f"{self._tip} {question.spoken()}"
        else:
            sentence, more = self._tip if asked.help else self._scene.prompt, question.spoken(self._hidden)
        self._sentence, self._shaking, self._moving = said(not_yet, sentence), bool(not_yet), bool(asked.help)
        seconds = STEP_SECONDS if self._steps_to_come and not self._key_step else inf
        setting = "" if self._steps or asked.copied else self._scene.setting
        speech = said(not_yet, sentence, setting, more) if not_yet else said(setting, sentence, more)
        self.renew(speech, MOTION if asked.help else 0, seconds)

    @property
    def _tip_has_panel(self) -> bool:
        return self._scene.has_board(self._asked) or not (self._scene.own_dots and self._scene.tip)

    def _nudge(self, sentence: str, with_question: bool = True) -> None:
        """A key could not be acted on. The box shakes, and the child is told why."""
        self._sentence, self._shaking, self._moving, self._nudges = sentence, True, False, self._nudges + 1
        question = self._asked.question.spoken(self._hidden) if with_question else ""
        self.renew(said(sentence, question), 0.5, self.seconds)

    def draw(self, canvas: Canvas) -> None:
        scene, asked = self._scene, self._asked
        paper = (colours.FIRST, colours.GOLD)[self._nudges % 2] if self._nudges and not self.typed else colours.CREAM
        typed = "" if self._key_step else self.typed
        box = answer_box(typed, colours.BUTTON if self._key_step else paper)
        if asked.copied and not self.typed:
            box = answer_box(str(asked.question.expected), paper, colours.PALE)
        shift = round(sin(min(1, self.progress * self.motion * 2) * 4 * pi)) if self._shaking else 0
        line = asked.question.line(typed or "?", self._hidden)
        scene.draw(canvas, asked, box, line, self._hidden, shift)
        if self._explanation and scene.has_board(asked):
            step, progress = self._at if self._steps else None, self.progress if self._moving else 1
            draw_board(canvas, MovingFigure(self._explanation, step, progress, scene.things))
        if asked.question.has_own_picture:
            # Translators: a screen reader says this once for each thing that is to be counted.
            canvas.describe(", ".join([_("oink")] * asked.question.expected))
        self._draw_panel(canvas, Box(scene.area.x + 1, scene.area.y + 6, scene.area.width - 2, 5))
        scene.narrate(canvas, asked, self._sentence, colours.GOLD if asked.help or self._nudges else colours.CREAM)
        going_on = self._steps_to_come and not (self.typed or self._key_step)
        draw_keypad(canvas, self._highlighted, "help" in self._highlights, going_on)
        if self._pointer:
            (self._pointer._replace(keys=("ok",)) if self.typed else self._pointer).draw(canvas, self.progress)

    def _draw_panel(self, canvas: Canvas, panel: Box) -> None:
        if self._explanation and self._steps:
            canvas.panel(panel, colours.BAR)
            if line := self._steps[self._at].line:
                is_open, typed = self._explanation.is_open(self._at), self.typed if self._key_step else ""
                canvas.sprite(panel.rows(0, 4), chalked(line, panel.width - 2, is_open, typed))
            else:
                canvas.sprite(panel.rows(0, 4), icon("help") if self._steps_to_come else EMPTY_BOX)
            canvas.text(panel.rows(4), progress_marks(self._at + 1, len(self._steps)), colours.GOLD)
        elif self._asked.help and self._tip_has_panel:
            canvas.sentence(panel, self._tip, paper=colours.BAR)

    def press(self, key: str) -> Done[Response] | None:
        key = self._highlighted if key == "enter" else key
        if key.startswith("number-"):  # a number in the picture
            key, self.typed, self._key_lost = "ok", key.removeprefix("number-"), False
        if (step := self._key_step) and key in ("ok", "help", "dont-know"):
            return self._give_key_number(step, self.typed if key == "ok" else "", insists=key != "ok")
        return self._take(key)

    def _give_key_number(self, step: KeyStep, typed: str, insists: bool) -> Done[Response] | None:
        """The question's own answer is taken as that. Enter alone is asked to think once, and then passes."""
        if typed and step.expected != int(typed) == self._asked.question.expected:
            return self._enter()
        if typed or insists or self._nudges:
            return Done(KeyNumber(self._at, step, int(typed) if typed else None))
        self._nudge(said(_("Your turn!"), self._sentence), with_question=False)
        return None

    def _take(self, key: str) -> Done[Response] | None:
        if key.isdigit():
            self._overflowed |= len(self.typed) == MOST_DIGITS
            self.typed, self._highlighted = (self.typed + key)[:MOST_DIGITS], "ok"
        elif key == "backspace":
            self.typed, self._overflowed = self.typed[:-1], False
            self._key_lost &= bool(self.typed)
        elif key in DIRECTIONS:
            place = self._highlights.index(self._highlighted) + sum(DIRECTIONS[key])
            self._highlighted = self._highlights[place % len(self._highlights)]
        elif key == "help":
            return self._help()
        elif key == "dont-know":
            return Done(Reply(None, self._stopwatch.seconds()))
        elif key == "ok":
            return self._enter()
        elif key == "letter":
            self.key_dropped()
        return None

    def _help(self) -> Done[Literal["help"]] | None:
        asked = self._asked
        if "help" not in self._highlights:
            self._nudge(_("Try this one by yourself first."))
        elif asked.after_asking_for_help() != asked:
            return Done("help")
        elif self._steps and asked.question.is_arithmetic and not asked.copied:
            # The next step, or the first one again.
            self._at = self._at if self._steps_to_come else -1
            self.time_is_up()
        else:
            self._show()
            self._nudge(self._sentence)
        return None

    def _enter(self) -> Done[Reply] | None:
        is_right = self._scene.marks and bool(self.typed) and int(self.typed) == self._asked.question.expected
        if self.typed and self._key_lost and not is_right:
            # What the child meant to type may have been right, so this is no try.
            self.typed, self._key_lost, self._overflowed = "", False, False
            self._nudge(_("One key did not count. Type your number again."))
        elif self.typed:
            watch = self._stopwatch
            return Done(Reply(int(self.typed), watch.seconds(), watch.on_screen(), self._overflowed))
        elif self._steps_to_come:
            self.time_is_up()
        else:
            self._nudge(_("The box is empty. Type a number, then ✓."))
        return None

    def time_is_up(self) -> None:
        self._at, self._nudges = self._at + 1, 0
        self._show()

    def what_to_do(self) -> tuple[str, Sequence[str]]:
        if self.typed:
            return _("When your number is ready, press ✓."), ["ok"]
        return said(self.speech, _("Type your number, then ✓.")), "1234567890"

    def point_at(self, key: str) -> None:
        self._highlighted = key if key in self._highlights else "ok"

    def key_dropped(self) -> None:
        self._key_lost = True

    def highlight_speech(self) -> str:
        return key_name(self._highlighted)


def answer(context: AppContext, sitting: Sitting[Any], scene: Scene) -> Script[Asking]:
    """Ask the sitting's open question until it is answered. Returns it as it stood before the right answer."""
    check_time(sitting)
    first: Asking = sitting.state.asking
    context.turn_to(sitting.learners[first.seat])
    yield from meet_signs(sitting, first.question.line() if first.question.is_arithmetic else "")
    yield from lead_in(scene, first)
    pointer = None if first.help else (yield from next_pointer(sitting, scene.hints and first.offers_help))
    stopwatch = Stopwatch(context.platform, context.interrupted)
    context.interrupted, typed, missed = False, "", sitting.state.asking.tries > 0
    after: KeyNumber | None = None
    keys_given: set[int] = set()
    while True:
        asked: Asking = sitting.state.asking
        context.turn_to(sitting.learners[asked.seat])
        step = Ask(scene, asked, stopwatch, typed, missed, after)
        if pointer:
            step.introduce(pointer)
        response = yield from step
        if pointer:
            yield from retrying(partial(sitting.rule_shown, pointer.rule))
        pointer = None
        typed, missed, after = "", isinstance(response, Reply), None
        if isinstance(response, KeyNumber):
            # The steps can be played again, but the child has been told the number by then.
            if response.at not in keys_given:
                yield from retrying(partial(record, sitting, asked, response.step, response.given))
            keys_given.add((after := response).at)
        elif response == "help":
            typed = step.typed
            yield from retrying(sitting.give_help)
        elif (yield from retrying(partial(sitting.answer, response))):
            return asked


def reveal(scene: Scene, asked: Asking, then: str = "") -> Script[None]:
    """The solved question, with praise that is true. A turn without a sum passes with neither."""
    question = asked.question
    if not question.has_steps:
        return
    if asked.copied:
        praise = _("That is the one. We will try it again soon.")
    elif asked.worked_out:
        praise = _("You worked it out!")
    else:
        praise = _(PRAISE[(question.expected + len(str(question))) % len(PRAISE)])
    sentence, solved = said(praise, then), str(question.expected)
    explanation = question.explanation(asked.strategy) if scene.has_board(asked) else None

    def draw(canvas: Canvas) -> None:
        scene.draw(canvas, asked, answer_box(solved, colours.RIGHT), "✓ " + question.solved)
        if explanation:
            draw_board(canvas, MovingFigure(explanation, -1, things=scene.things, solved=True))
        scene.narrate(canvas, asked, sentence, colours.CREAM if asked.copied else colours.RIGHT)
        canvas.upright(Box(20, 14, 40, 8))
        canvas.sprite(Box(22, 14, 18, 8), icon("guide" if asked.copied else "cheer"))
        canvas.sprite(Box(40, 14, 18, 8), icon("again" if asked.copied else "yes"))

    yield from Beat(draw, 1.1, f"{question.spoken(solved=True)} {sentence}", matters=True)


def answer_and_reveal(context: AppContext, sitting: Sitting[Any], scene: Scene) -> Script[None]:
    asked = yield from answer(context, sitting, scene)
    yield from reveal(scene, asked)
