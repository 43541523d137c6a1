"""Wanders through the children's screens by taps alone, and compares what a finger can reach with what keys can.

It follows the scripts without Textual, so that thousands of taps take seconds.
"""

import re
import sys
import unicodedata
from collections import Counter
from copy import copy

from tests.support.driver import open_question
from trainer.ui.stage.interruptions import sit
from trainer.ui.stage.speech import speakable
from trainer.ui.stage.steps import Beat, Escaped, GrownUps
from trainer.ui.terminal.grid import Grid

KEYS = ("enter", "left", "right", "up", "down", "backspace", "help", *"0123456789")
KEYBOARD_WORDS = re.compile(r"\b(Esc|Enter|Tab|arrow keys|the arrows|click)\b|♪ Space")
# How many states of one step are tried. A step with more, such as one that takes typing, is not compared.
MOST_STATES = 25
# Cells that a pointer or a preview may change as the highlight moves. More is a picture of its own, such as a page.
MARKER = 150


def picture_of(step, by_touch=True):
    canvas = Grid(80, 24)
    canvas.shows_highlight, step.progress = not by_touch, 1
    step.draw(canvas)
    return canvas


def text_of(canvas):
    rows = (dict(line.letters) for line in canvas.lines())
    return "\n".join("".join(row[x].text if x in row else " " for x in range(canvas.columns)) for row in rows)


def taps_on(canvas):
    """The buttons that no other covers, and the way back that a page adds to them."""
    uncovered = (
        key for columns, rows, key in canvas.buttons if any(canvas.key_at(x, y) == key for x in columns for y in rows)
    )
    return [*dict.fromkeys(uncovered), "escape"]


def outside_buttons(canvas):
    """The picture's colours, with None on its buttons and their frames, and so on the highlight."""
    rows = [list(line.upper) for line in canvas.lines()]
    for columns, covered, _key in canvas.buttons:
        left, right = max(0, columns.start - 2), min(canvas.columns, columns.stop + 2)
        for row in rows[max(0, covered.start - 1) : covered.stop + 1]:
            row[left:right] = [None] * (right - left)
    return tuple(colour for row in rows for colour in row)


def difference(one, other):
    return sum(this != that for this, that in zip(one, other, strict=True))


def state_of(step):
    return {name: copy(value) if isinstance(value, list | set | dict) else value for name, value in vars(step).items()}


def reachable(step, by_touch):
    """The results that a step can end with, the pictures that it can show, and whether that is all of them."""

    def go_to(state):
        vars(step).clear()
        vars(step).update(state)
        vars(step).update(state_of(step))

    def look(canvas):
        return tuple(canvas.lines()), step.highlight_speech()

    start, results, pictures = state_of(step), set(), set()
    waiting, seen = [start], {look(picture_of(step, by_touch))}
    for state in waiting:
        go_to(state)
        pictures.add(outside_buttons(canvas := picture_of(step, by_touch)))
        for key in taps_on(canvas) if by_touch else KEYS:
            go_to(state)
            if key in ("escape", "say-again"):
                continue
            if done := step.press(key):
                # A reply also holds the time that it took.
                results.add(repr(getattr(done.result, "given", done.result)))
            elif (
                vars(step) != state
                and len(waiting) < MOST_STATES
                and (now := look(picture_of(step, by_touch))) not in seen
            ):
                seen.add(now)
                waiting.append(state_of(step))
    go_to(start)
    return results, pictures, len(waiting) < MOST_STATES


def unasked_advice(step):
    """How a screen gives away its highlighted choice to a child who has touched nothing, if it does."""
    if isinstance(step, Beat):
        return None
    drawn, words, choice = picture_of(step).lines(), step.speech.strip(), step.highlight_speech().strip()
    step.press("right")
    is_framed = picture_of(step).lines() != drawn and not getattr(step, "previews", False)
    is_another = step.highlight_speech().strip() != choice
    step.press("left")
    if is_framed:
        return "frames a choice that has not been touched"
    is_named = is_another and "?" in words and choice and words.rpartition("?")[2].strip(" .") == choice.strip(".")
    return f"says “{choice}” with its question" if is_named else None


def place_in(script):
    """The lines at which the script, and those that it has called, are waiting."""
    lines = []
    while script is not None:
        if frame := getattr(script, "gi_frame", None):
            lines.append((frame.f_code, frame.f_lineno))
        script = getattr(script, "gi_yieldfrom", None)
    return tuple(lines)


class Finger:
    def __init__(self, random):
        self._random, self._tapped = random, Counter()
        self._leads_to = {}  # for each screen met, where each of its buttons led; None until it is tapped
        self.chapter = ""  # tells apart screens that one script draws in different ways
        self.faults, self.kinds, self.called = {}, set(), set()

    def play(self, script, most_taps=3000):
        """To the end of a script, never going back. False if taps did not get there."""
        return self._follow(script, most_taps, exploring=False)

    def explore(self, script, taps):
        """Makes for buttons that it has not tapped, until it comes to a sitting, which it pauses."""
        self._follow(script, taps, exploring=True)

    def _follow(self, script, taps, exploring):
        tracing = sys.gettrace()
        sys.settrace(lambda frame, _event, _argument: self.called.add(frame.f_code))
        try:
            return self._tap_through(script, taps, exploring)
        finally:
            sys.settrace(tracing)

    def _tap_through(self, script, taps, exploring):
        step, paused, last = next(script), False, None
        for _tap in range(taps):
            place = place_in(script)
            screen = (type(step), place[-3:])
            self._arrive(step, screen, last)
            if isinstance(step, GrownUps):
                return True  # the grown-ups' corner is no child's screen
            if exploring and any(code is sit.__code__ for code, _line in place):
                if paused:
                    return True
                keys, paused, last = ["escape"], True, None
            elif exploring:
                keys = [self._towards_the_new(screen, taps_on(picture_of(step)))]
                last = screen, keys[0]
            else:
                keys = ["enter"] if isinstance(step, Beat) else self._onwards(screen, picture_of(step))
            try:
                if done := next(filter(None, map(step.press, keys)), None):
                    step = script.send(done.result)
                elif keys == ["escape"]:
                    step = script.throw(Escaped())
            except StopIteration:
                return True
        return False

    def _arrive(self, step, screen, last):
        self.kinds.add(type(step))
        if last:
            self._leads_to[last[0]][last[1]] = screen
        if screen not in self._leads_to and not isinstance(step, GrownUps):
            self._leads_to[screen] = {}
            self._inspect(step, screen[1])

    def _towards_the_new(self, screen, taps):
        taps = [key for key in taps if key != "say-again"]
        self._random.shuffle(taps)
        for key in taps:
            self._leads_to[screen].setdefault(key, None)
        ways, passed = [(key, self._leads_to[screen][key]) for key in taps], {screen}
        for key, reached in ways:
            if reached is None:
                self._leads_to[screen][key] = self._leads_to[screen][key] or screen
                return key
            if reached not in passed:
                passed.add(reached)
                ways += [(key, further) for further in self._leads_to.get(reached, {}).values()]
        return taps[0]

    def _onwards(self, screen, canvas):
        taps = [key for key in taps_on(canvas) if key not in ("say-again", "escape")]
        if "dont-know" in taps:
            text = text_of(canvas)
            if shown := re.search(r"(?:Type|Набери|number:|окошка:) (\d+)\.", text):
                return [*shown[1], "ok"]
            question = open_question(text)
            return [*str(question[1]), "ok"] if question and self._random.random() < 0.9 else ["dont-know"]
        # The least tapped, with a little chance, or two screens might send it to and fro for ever.
        key = min(taps, key=lambda key: self._tapped[screen, key] + self._random.uniform(0, 1.2))
        self._tapped[screen, key] += 1
        return [key]

    def _inspect(self, step, place):
        canvas = picture_of(step)
        where = f"{type(step).__name__} in " + " > ".join(f"{code.co_qualname}:{line}" for code, line in place[:-1])
        if words := KEYBOARD_WORDS.search(f"{text_of(canvas)} {step.speech}"):
            self.faults[where] = f"speaks of “{words[0]}”"
        said = speakable(" ".join([step.speech, *(each.speech or each.label for each in getattr(step, "choices", ()))]))
        if signs := [letter for letter in said if unicodedata.category(letter).startswith("S")]:
            self.faults[where] = f"gives the voice {signs}"
        if covered := set(canvas.keys()) - set(taps := taps_on(canvas)):
            self.faults[where] = f"has buttons that others cover: {sorted(covered)}"
        if advice := unasked_advice(step):
            self.faults[where] = advice
        if isinstance(step, Beat):
            if "enter" not in taps:
                self.faults[where] = "cannot be tapped away"
            return
        (by_keys, seen_by_keys, _all), (by_taps, seen_by_taps, is_all) = (
            reachable(step, touch) for touch in (False, True)
        )
        if is_all and by_keys - by_taps:
            self.faults[where] = f"only keys can give {sorted(by_keys - by_taps)}"
        hidden = max(min(difference(picture, other) for other in seen_by_taps) for picture in seen_by_keys)
        if is_all and hidden > MARKER:
            self.faults[where] = f"only keys can show one of its pictures, of {hidden} cells"
