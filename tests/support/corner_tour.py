"""A way through all of the corner's windows that a browser shows. None is listed here: new ones are found."""

from collections import Counter
from datetime import timedelta
from inspect import iscoroutine
from random import Random

from content.i18n import _
from content.stations import stations
from lessons.skills import facts_of
from tests.support.corner_views import Visitor
from tests.support.results import Diary
from trainer.backups.making import back_up
from trainer.store.pin import set_pin
from trainer.ui.corner.page import CornerPage
from trainer.ui.stage.context import Platform
from trainer.web.site.alone import ThisDevice

PIN, PRESSES, ROWS_TRIED = "2468", 500, 5
CLASS = ("Mia Novak", "Mia Novak", "Leo", "Александра Преображенская", "Omar", "Zoë", "Christopher Featherstonehaugh")
LISTS = ("Name;Class\nRuby;1B\nLeo;1B", "Name;Class;Arm\nRia Sen;1;A\nOm Jain;1;B")
TYPED = {
    "line": ["Leo", "12-14", "2C", ""],
    "lines": LISTS,
    "day": ["2026-09-14", "2026-09-01"],
    "number": ["25", "0"],
    "pin": [PIN],
}
MISFITS = """() => [
    ...[...document.querySelectorAll("#corner button, #corner a, #corner label, #corner .field")]
        .filter((each) => each.getClientRects().length && Math.min(each.offsetWidth, each.offsetHeight) < 44)
        .map((each) => `too small: ${each.outerHTML}`),
    ...(document.documentElement.scrollWidth > innerWidth ? ["wider than the screen"] : []),
]"""


def with_work(services, children):
    now = services.now()
    for days_ago, station in ((70, "parts-of-five"), (35, "pairs-of-ten"), (2, "doubles")):
        Diary(services.store, children[0], time=now - timedelta(days_ago)).learn(facts_of(stations()[station]))
    Diary(services.store, children[1], time=now - timedelta(1)).struggle().check("a", "4 20-")


def at_school(services):
    """A teacher with the main PIN, at a class's link."""
    store = services.store
    with_work(services, [store.learners.add(name, services.now(), class_name="1B") for name in CLASS])
    set_pin(store, PIN, PIN)
    class_id = store.classes.find("1B").id
    return _tour(lambda: Visitor(services, served_class_id=class_id), "list.csv", LISTS[0].encode(), PIN)


def at_home(services):
    """A parent, on the site."""
    store, platform = services.store, Platform(device=ThisDevice(services))
    empty = Visitor(services, platform=platform).come_in()
    with_work(services, [store.learners.add(name, services.now()) for name in ("Mia", "Leo")])
    back_up(store, path := store.home / "earlier.tenpigs", services.now())
    return {("empty",): empty.whole_view} | _tour(
        lambda: Visitor(services, platform=platform), path.name, path.read_bytes()
    )


def _tour(knock, file_name, content, pin=None):
    """Each window's first view, and its first with a refusal. It presses what it has pressed least."""
    visitor, random, pressed = knock(), Random(1), Counter()
    found = {("gate",): visitor.whole_view}
    visitor.come_in(pin)
    avoided = {_("Erase for ever"), _("Archive"), _("Merge"), _("Move them"), _("Another class")}
    for _press in range(PRESSES):
        if visitor.corner.closed:  # the class's game has begun
            visitor = knock().come_in(pin)
        view, place = visitor.view, _place(visitor)
        found.setdefault((*place, bool(view["trouble"])), visitor.whole_view)
        if visitor.parts("upload"):
            visitor.upload(file_name, content)
            continue
        ways = dict(_ways(visitor, avoided))
        if len(view["windows"]) > 1:
            ways["back"] = None
        way = min(ways, key=lambda way: (pressed[place, way], way == "back", random.random()))
        pressed[place, way] += 1
        if ways[way] is None:
            visitor.send("back")
        else:
            visitor.send(
                "press", job=ways[way], typed=[random.choice(TYPED[f["kind"]]) for f in visitor.parts("field")]
            )
    return found


def _place(visitor):
    """The window's class, the line that opened it, and the kinds of its parts."""
    window, job = visitor.corner._corner._stack[-1]
    while iscoroutine(job.cr_await):
        job = job.cr_await
    opener = "" if isinstance(window, CornerPage) else f"{job.cr_code.co_name}:{job.cr_frame.f_lineno}"
    kinds = [
        f"{part['is']}{len(part['rows'][0]['cells']) if part.get('rows') else ''}" for part in visitor.view["parts"]
    ]
    return type(window).__name__, opener, " ".join(kinds)


def _ways(visitor, avoided):
    for part in visitor.view["parts"]:
        for place, each in enumerate([part, *part.get("tiles", ()), *part.get("rows", ())[:ROWS_TRIED]]):
            label = each.get("label") or each.get("cells", [""])[0]
            if each.get("job") is not None and label not in {*avoided, _("Cancel")}:
                yield each.get("label") or place, each["job"]
