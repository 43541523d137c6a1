"""Which pages a report has, and the one that compares classes."""

from content.i18n import _
from content.pigs import portrait
from trainer.reports import wording
from trainer.reports.build import Report, average
from trainer.reports.child_page import child_page
from trainer.reports.class_page import ClassPage, class_page, footer, heat_map, link_to
from trainer.reports.document import Cell, Page, ReportTable, Section, notes_or
from trainer.reports.flags import FLAGS


def overview(report: Report) -> list[Page]:
    """The child's page if there is one child; otherwise a page for each class, after one on all of them."""
    if len(report.children) == 1:
        return [child_page(report.children[0], report)]
    pages = [class_page(group, report) for group in report.classes]
    if not pages:
        nobody = Section("", [notes_or(_("There are no children yet."))])
        return [Page(_("Everyone"), wording.period(report), [[nobody]])]
    return [school_page(report), *pages] if len(pages) > 1 else pages


def all_pages(report: Report) -> list[Page]:
    """The overview, and then a page to hand to the parents of each child who has practised."""
    if len(report.children) == 1:
        return overview(report)
    practised = (child for child in report.everyone.children if child.has_results)
    return [*overview(report), *(child_page(child, report) for child in practised)]


def school_page(report: Report) -> Page:
    """Several classes at a glance, and then where every child stands."""
    page = ClassPage(report.everyone, report, with_classes=True)
    rows = [[page.opening()], [page.figures()], [_classes(report)]]
    if report.everyone.ranges:
        named = [(link_to(group, report), group.ranges, group.latest) for group in report.classes]
        rows += [[page.stations(), page.months()], [heat_map(named)], [page.whereabouts()], [page.goals()]]
    return Page(_("Everyone"), wording.period(report), rows, footer(), portrait(0))


def _classes(report: Report) -> Section:
    rows = []
    for group in report.classes:
        learnt = str(average(len(child.learnt) for child in group.begun)) if group.begun else wording.NOTHING
        flagged = (group.needing_help, *(flag.among(group.children) for flag in FLAGS), group.idle)
        counts = (str(len(group.children)), learnt, *(str(len(children)) for children in flagged))
        rows.append([link_to(group, report), *map(Cell, counts)])
    flags = [_("Need help"), *(_(flag.title) for flag in FLAGS), _("Not practising")]
    return Section(
        _("Classes"),
        [ReportTable(["", _("Children"), _("Learnt"), *flags], rows)],
        _("“Learnt” is the average child's facts."),
    )
