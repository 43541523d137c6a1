"""The first year ends with a party, and with a certificate that a grown-up prints."""

from pypdf import PdfReader

from content.stations import stations
from lessons.curriculum import Why
from tests.support.corner import in_corner
from tests.support.driver import running
from tests.support.results import Diary
from trainer.practice.first_year import celebrated_on, finished_on, note_celebration
from trainer.store.events import DayPlanned, StationNoted


def finisher(services, name="Mia", class_name=None):
    """Was placed at the last station of the first year, and has passed it."""
    diary = Diary(services.store, name, class_name, services.now()).wait(-1).place("to-twenty")
    return diary.note(StationNoted(station="to-twenty", why=Why.PASSED)).wait(1)


def test_being_placed_in_the_second_year_does_not_finish_the_first(services):
    placed = Diary(services.store, "Ben", time=services.now()).place("tens-and-ones").learner
    assert finished_on(services.learner(placed.id), services.now()) is None
    assert finished_on(services.learner(finisher(services).learner.id), services.now()) == services.now().date()


async def test_the_party_comes_once_at_the_days_end(services):
    diary = finisher(services).note(DayPlanned(station="to-twenty"))
    for fact in stations()["doubles"].facts:
        diary.answer(fact, times=7)
    async with running(services) as app:
        await app.reach("your party, Mia")
        await app.reach("Here is your certificate!")
        await app.reach("All done for today")
        await app.press("escape", "enter")
        assert "All done for today" in app.text
    assert celebrated_on(services.store, diary.learner.id) == services.now().date()


async def test_a_parent_finds_the_certificate_on_the_corners_first_page(services, papers):
    child = finisher(services, "<b>Mia").learner
    async with in_corner(services) as parent:
        assert "Certificate" not in parent.words
    note_celebration(services.learner(child.id), services.now())
    async with in_corner(services) as parent:
        await parent.tap("Certificate", "HTML")
        await parent.fill_in("mia")
    assert "&lt;b&gt;Mia" in (papers / "mia.html").read_text(encoding="utf-8")


def test_a_class_gets_one_sheet_for_each_child_who_has_earned_it(services, tenpigs, tmp_path):
    Diary(services.store, "Ben", "1B")
    file = tmp_path / "1B.pdf"
    refused = tenpigs("certificate", "--class", "1B", "-o", file)
    assert (refused.code, "up to 20" in refused.err, file.exists()) == (1, True, False)
    for name in ("Mia", "Алёна"):
        note_celebration(services.learner(finisher(services, name, "1B").learner.id), services.now())
    assert tenpigs("certificate", "--class", "1B", "-o", file).code == 0
    assert [page.extract_text().split()[0] for page in PdfReader(file).pages] == ["Mia", "Алёна"]
