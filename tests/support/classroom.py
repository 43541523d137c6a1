"""A class at its tablets, on one host, with no network: each tab is woken in turn after a ring."""

from dataclasses import replace

from content.i18n import _, language
from tests.support.driver import open_question
from tests.support.page import Page
from trainer.practice.together.room import Room
from trainer.store.pin import set_pin

NAMES = ("Ann", "Ben", "Cleo", "Dan", "Eva", "Finn", "Gus", "Hana", "Ivo")
PIN = "2580"


class Desk(Page):
    def __init__(self, classroom, place=None, still=True):
        self._classroom, self.is_rung = classroom, False
        super().__init__(
            classroom.services, still, place=place, language=language(), served_class_id=classroom.id, ring=self._ring
        )
        classroom.desks.append(self)
        classroom.settle()

    def _ring(self):
        self.is_rung = True

    def tap(self, *names):
        for name in names:
            super().tap(name)
            self._classroom.settle()

    def press(self, key):
        self.send("tap", key=key, touch=True)
        self._classroom.settle()

    def rest(self, seconds):
        """Lets every tick come that is due in this time."""
        while seconds > 0 and self.until is not None:
            passing = min(seconds, max(0, self.until - self.after) + 0.002)
            self.send("tick", passing)
            self._classroom.settle()
            seconds -= passing

    @property
    def is_asked(self):
        return _("I don't know") in self.names

    @property
    def is_picking(self):
        return _("Pick a card.") in self.text

    @property
    def has_ended(self):
        return self.view["bar"].get("title") == _("The End")

    def say(self, off_by=0):
        """The right answer, or one beside it."""
        self.tap(*str(open_question(self.text)[1] + off_by), _("OK"))

    def pass_notes(self):
        """Taps through whatever only wants to be read."""
        while self.names and not (self.is_asked or self.is_picking or self.has_ended or self.place["sitting"] is None):
            self.tap(self.names[0])

    def pick_card(self):
        self.tap(self.names[0])
        self.pass_notes()

    def in_corner(self, *labels, typed=()):
        for label in labels:
            listed = (
                each for part in self.corner["parts"] for each in (part, *part.get("tiles", ()), *part.get("rows", ()))
            )
            job = next(
                each["job"]
                for each in listed
                if each.get("job") is not None and label in str(each.get("label") or each["cells"])
            )
            self.send("corner", do="press", view=self.corner["view"], job=job, typed=list(typed))
            while self.corner.get("kind") == "busy":
                self.send("corner", do="work", view=self.corner["view"])
            if self.corner.get("closed"):
                self.send("resume")
            self._classroom.settle()

    def close(self):
        self._classroom.desks.remove(self)
        self.tab.close()
        self._classroom.settle()

    def reloaded(self):
        place = self.place
        self.close()
        return Desk(self._classroom, place)


class Classroom:
    def __init__(self, services):
        self.services, self.store, self.desks = services, services.store, []
        self.children = {name: self.store.learners.add(name, services.now(), class_name="1B") for name in NAMES}
        self.id = self.children[NAMES[0]].class_id

    def desk(self, name, **options):
        """At the child's menu."""
        return Desk(self, {"child": self.children[name].id}, **options)

    def teacher(self):
        """In the corner."""
        set_pin(self.store, PIN, PIN)
        desk = Desk(self)
        desk.tap(_("Grown-ups"))
        desk.in_corner(_("OK"), typed=[PIN])
        return desk

    def table_of(self, *names):
        desks = [self.desk(name) for name in names]
        for desk in desks:
            desk.tap(_("With friends"))
        desks[0].tap(_("Start"))
        for desk in desks:
            desk.pass_notes()
        return desks

    def settle(self):
        while desk := next((each for each in self.desks if each.is_rung), None):
            desk.is_rung = False
            desk.take(desk.tab.wake())

    def kill_host(self):
        """No tab is closed, and nothing stays but the store."""
        self.services, self.desks = replace(self.services, room=Room()), []

    def answers(self, name):
        return list(self.store.answers.of(self.children[name].id))


def play_on(desks, until, most_steps=1000):
    """Every child picks their first card and answers rightly."""
    for step in range(most_steps):
        desk = desks[step % len(desks)]
        desk.pass_notes()
        if until():
            return
        if desk.is_asked:
            desk.say()
        elif desk.is_picking:
            desk.pick_card()
        else:
            desk.rest(1.1)
    raise AssertionError("\n\n".join(desk.text for desk in desks))


def big_screen(classroom, *choices):
    screen = classroom.teacher()
    screen.in_corner(_("The class against the wolf"), *(choices or [_("Start")]))
    return screen


def next_question(screen):
    """False once the game is over."""
    for _tap in range(30):
        if screen.is_asked or _("Reveal") in screen.names or _("Again") in screen.names:
            return _("Again") not in screen.names
        screen.tap(screen.names[0])
    raise AssertionError(screen.text)
