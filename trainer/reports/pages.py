"""Which pages a report has."""

from trainer.reports.build import Report
from trainer.reports.child_page import child_page
from trainer.reports.class_page import class_page, empty_page, school_page
from trainer.reports.document import Page


def overview(report: Report) -> list[Page]:
    """The child's page if there is one child; otherwise a page for each class, after one on all of them."""
    if len(report.children) == 1:
        return [child_page(report.children[0], report)]
    pages = [class_page(group, report) for group in report.classes]
    return [school_page(report), *pages] if len(pages) > 1 else pages or [empty_page(report)]


def all_pages(report: Report) -> list[Page]:
    """The overview, and then a page to hand to the parents of each child who has practised."""
    if len(report.children) == 1:
        return overview(report)
    practised = (child for group in report.classes for child in group.children if child.ranges)
    return [*overview(report), *(child_page(child, report) for child in practised)]
