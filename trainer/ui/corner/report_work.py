"""The slow part of the report's page. A host runs it in another process, so only what the page needs comes back."""

from datetime import datetime
from typing import NamedTuple

from trainer.practice.assignments import Task
from trainer.reports import wording
from trainer.reports.advice import groups_in
from trainer.reports.build import OnProgress, Report, build_report
from trainer.reports.child_page import anchor_of
from trainer.reports.class_page import link_to
from trainer.reports.document import Page
from trainer.reports.formats import render, render_pages
from trainer.reports.pages import overview
from trainer.reports.period import Period
from trainer.reports.worksheet import Order, worksheets
from trainer.store import Store
from trainer.store.learners import Learner
from trainer.ui.corner.who import Group, Who


class NeedyGroup(NamedTuple):
    """Children who can be given the same thing."""

    children: Group
    names: str
    task: Task | None
    station: str | None


class Overview(NamedTuple):
    page: Page  # of a whole school, only the first: it lists the classes, and each has a report of its own
    groups: list[NeedyGroup]
    links: dict[str, Who]  # by anchor
    file: bytes


def work_out(
    store: Store,
    children: list[Learner],
    period: Period,
    now: datetime,
    format_name: str | None,
    progress: OnProgress | None = None,
) -> Overview:
    report = build_report(store, children, period, now, progress)
    file = render(report, format_name) if format_name else b""
    return Overview(overview(report)[0], _groups(report), _links(report), file)


def _groups(report: Report) -> list[NeedyGroup]:
    groups = []
    for each in groups_in(report):
        children = [child.learner for child in each.children]
        names = wording.listed(report.names[child.id] for child in children)
        groups.append(NeedyGroup(Group.of(children, each.title), names, each.task, each.station))
    return groups


def _links(report: Report) -> dict[str, Who]:
    links: dict[str, Who] = {anchor_of(child): child.learner for child in report.children}
    for group in report.classes:
        links[link_to(group, report).link] = group.name or Group.of([each.learner for each in group.children])
    return links


def make_worksheets(
    store: Store,
    children: list[Learner],
    now: datetime,
    order: Order,
    format_name: str,
    progress: OnProgress | None = None,
) -> tuple[bytes, str]:
    """The file, and who gets no sheet and why."""
    pages, skipped = worksheets(store, children, now, order, progress)
    return render_pages(pages, format_name), skipped
