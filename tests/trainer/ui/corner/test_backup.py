from types import SimpleNamespace

from tests.support.corner import in_corner
from tests.support.players import contents
from trainer.backups.making import back_up
from trainer.backups.restoring import restore
from trainer.practice.settings import change, in_force
from trainer.store import Store
from trainer.store.departures import merge_learners
from trainer.ui.corner import files
from trainer.ui.corner.setting_words import title_of


async def test_restoring_names_each_change_and_asks_before_it_merges_two_children(services, mia, clock, papers):
    store, stick = services.store, papers / "from home.tenpigs"
    leo = store.learners.add("Leo", clock())
    many = [store.learners.add(f"Child {number}", clock()) for number in range(10, 30)]
    back_up(store, stick, clock())
    clock.advance(days=1)
    with Store(papers / "family") as family:
        restore(family, stick)
        merge_learners(family, leo, mia, clock())
        for child in many:
            change(family, child, {"minutes": "5"}, clock())
        back_up(family, stick, clock())
    before = contents(store)
    async with in_corner(services) as parent:
        await parent.tap("Backup", "Restore a backup", "from home", "From the device that")
        assert "Leo was merged into Mia" in parent.words
        await parent.tap("One: merge them")
        assert (f"Child 10: {title_of('minutes')} → 5 minutes" in parent.words, "Child 29" in parent.words) == (
            True,
            False,
        )
        await parent.press("down", "down", "down")
        assert f"Child 29: {title_of('minutes')} → 5 minutes" in parent.words
        await parent.tap("Cancel")
        assert contents(store) == before

        await parent.tap("Restore a backup", "from home", "From the device that", "Two children")
        await parent.press("right", "enter")
        assert "The backup is merged in" in parent.words
    assert (store.learners.get(leo.id), in_force(store, many[0]).settings.minutes) == (leo, 5)


async def test_a_backup_of_other_children_is_replaced_only_after_naming_them(services, mia, clock, papers):
    with Store(papers.parent / "other") as other:
        other.learners.add("Otto", clock())
        back_up(other, stick := papers / "stick.tenpigs", clock())
    before = stick.read_bytes()
    async with in_corner(services) as parent:
        await parent.tap("Backup")
        for reply in ("Cancel", "Replace"):
            assert stick.read_bytes() == before
            await parent.tap("Make a backup", "Everyone")
            await parent.fill_in(str(stick))
            await parent.press("right", "enter")
            assert "would not hold: Otto." in parent.words
            await parent.tap(reply)
    assert stick.read_bytes() != before


async def test_windows_is_given_a_saved_files_own_path_to_open(services, mia, papers, monkeypatch):
    opened = []
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("os.startfile", opened.append, raising=False)
    async with in_corner(services) as parent:
        await parent.tap("Report", "Save or print", "HTML")
        await parent.fill_in("Отчёт")
        await parent.tap("Open it", "Esc", "Between school and home", "Make homework files", "Mia", "OK")
        await parent.tap("Open the letters")
    assert opened == [papers / "Отчёт.html", papers / "Homework Mia 2026-09-14" / "Letters.html"]
