"""The three sentences that open a child's page: where the child is, what is hard, and what to do at home."""

from content.i18n import _
from lessons.families import Family
from lessons.skills import all_facts
from trainer.reports import wording
from trainer.reports.advice import concerns
from trainer.reports.child import ChildReport
from trainer.reports.document import in_line

LONGEST_CALLING_NAME = 40


def opening(child: ChildReport) -> list[str]:
    seen, tip, _habit = concerns(child)[0]
    return [_where(child), seen, _("At home: {tip}").format(tip=wording.uncapped(tip))]


def _where(child: ChildReport) -> str:
    name, placement, checked = child.learner.label, child.placement, child.checked
    if len(name) > LONGEST_CALLING_NAME:
        name = name.split()[0][:LONGEST_CALLING_NAME]
    if child.last_day is None and child.is_placed:
        sentence = _("{name} {where}, and has not practised here yet.")
    elif child.last_day is None:
        sentence = _("{name} has not practised here yet.")
    elif not child.is_located:
        sentence = _("{name} has not been placed yet; {checked} of the {facts} number facts have been checked so far.")
    elif child.is_past_twenty and child.known_to_100:
        sentence = _("{name} {doing}, and has been seen to know {kinds} of the {families} kinds of sum up to 100.")
    elif child.is_new or child.is_mostly_unchecked or not child.growth.now.known:
        sentence = _("{name} {where}; {checked} of the {facts} number facts have been checked so far.")
    elif child.has_unchecked:
        sentence = _("{name} {doing}, and knows at least {known} of the {facts} number facts{details}.")
    else:
        sentence = _("{name} {doing}, and knows {known} of the {facts} number facts{details}.")
    where = doing = _doing(child)
    if placement and placement.station in child.stations:
        is_there = placement.station == child.station.id and not child.is_through
        where = _("was placed at “{start}” on {day}") if is_there else _("was placed at “{start}” on {day} and {doing}")
        day = wording.day(placement.day, with_year=False)
        where = where.format(start=wording.station(placement.station or ""), day=day, doing=doing)
    return sentence.format(
        name=in_line(name),
        where=where,
        doing=doing,
        known=child.growth.now.known,
        checked=checked,
        kinds=child.known_to_100,
        families=len(Family),
        facts=len(all_facts()),
        details=wording.among_known(child.inferred, len(child.learnt)),
    )


def _doing(child: ChildReport) -> str:
    if child.is_held_back:
        doing = _("has come as far as the settings allow")
    elif child.is_through:
        doing = _("has come to the end of the course")
    elif child.is_placed:
        doing = _("is working on “{station}”")
    else:
        doing = _("seems ready for “{station}”")
    return doing.format(station=wording.station(child.station.id))
