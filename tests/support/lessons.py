"""Goes through a lesson's screens by their own buttons, with no terminal."""

from lessons.answers import Activity
from trainer.practice.sitting import Request
from trainer.ui.activities import start
from trainer.ui.lessons.deciding import Deciding
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.question import Ask
from trainer.ui.terminal.grid import Grid


def drawn(step):
    canvas = Grid(80, 24)
    step.draw(canvas)
    return canvas, " ".join("".join(letter.text for _column, letter in line.letters) for line in canvas.lines())


def tapped_through(services, child, name, misses=0, slips=0, again=False, look=True, activity=Activity.LESSON):
    """Every screen, with its text. Each question gets so many `misses`, and each key step so many `slips`."""
    script = start(AppContext(services), Request(activity, (child.id,), name, again=again))
    step, slipped = next(script), 0
    while True:
        canvas, text = drawn(step) if look else (None, "")
        yield step, text
        if isinstance(step, Ask):
            asked = step._asked
            keys = [*str(asked.question.expected + (asked.tries < misses)), "ok"]
        elif isinstance(step, Deciding):
            options, expected = step.key_step.options, step.key_step.expected
            wrong, slipped = (True, slipped + 1) if slipped < slips else (False, 0)
            keys = [f"choice-{options.index(max(set(options) - {expected}) if wrong else expected)}"]
        else:
            keys = [f"choice-{step.highlighted}" if hasattr(step, "choices") else "enter"]
        assert not look or set(keys) <= {key for _columns, _rows, key, *_name in canvas.buttons}, text
        if done := [step.press(key) for key in keys][-1]:
            try:
                step = script.send(done.result)
            except StopIteration:
                return
