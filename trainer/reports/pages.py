"""Which pages a report has, and the one that compares classes."""

from content.i18n import _
from content.pigs import portrait
from trainer.reports import wording
from trainer.reports.build import Report, average
from trainer.reports.child_page import child_page
from trainer.reports.class_page import ClassPage, class_page, footer, heat_map, link_to
from trainer.reports.document import Cell, Page, Section, Table, notes_or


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
        named = [(link_to(group, report), group.ranges, group.lately) for group in report.classes]
        rows += [[page.stations(), page.months()], [heat_map(named)], [page.whereabouts()], [page.goals()]]
    return Page(_("Everyone"), wording.period(report), rows, footer(), portrait(0))


def _classes(report: Report) -> Section:
    rows = []
    for group in report.classes:
        then = [child.growth.then.known for child in group.begun if child.growth.then]
        known = (then, [child.growth.now.known for child in group.begun])
        flagged = (group.needing_help, group.slow, group.stalled, group.guessing, group.idle)
        rows.append(
            [
                link_to(group, report),
                Cell(str(len(group.children))),
                Cell(" → ".join(str(average(counts)) for counts in known if counts) or wording.NOTHING),
                *(Cell(str(len(children))) for children in flagged),
            ]
        )
    flags = [_("Need help"), _("Slow"), _("Stalled"), _("Guessing"), _("Not practising")]
    return Section(_("Classes"), [Table(["", _("Children"), _("Facts known"), *flags], rows)])
