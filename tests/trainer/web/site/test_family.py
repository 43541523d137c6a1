"""What a family does on the site, in real browsers."""

import json
import zipfile
from collections import Counter

import pytest

from content.ranges import Range
from tests.support.child import UPRIGHT_PHONE
from tests.support.dice import give_stars
from tests.support.driver import open_question
from tests.support.engines import other_engine  # noqa: F401
from tests.support.players import EVERY_OPENER, OPENERS, answer, finish, until_asked
from tests.support.site import SUB_PATH, Family, tablet_with
from trainer.practice import shop
from trainer.practice.assignments import Task, assignments_of, give
from trainer.practice.learner import LearnerState
from trainer.practice.settings import change, in_force
from trainer.store.pin import has_pin
from trainer.web.site.alone import PLACE, UNSAVED_SINCE

# A share sheet that ends as `sharing` says, and a browser that promises to keep the data once it is asked to.
HELPFUL_DEVICE = """
    navigator.canShare = () => true;
    navigator.share = async ({ files: [file] }) => {
        if (window.sharing) throw new DOMException("", sharing);
        window.shared = [file.name, Array.from(new Uint8Array(await file.arrayBuffer()))];
    };
    navigator.storage.persist = async () => true;
"""


def answers_in(store):
    return [each for child in store.learners.all() for each in store.answers.of(child.id)]


async def test_a_day_upright_on_a_phone_outlives_a_killed_browser_and_the_host(profile, host, seeded, tmp_path):
    async with tablet_with(profile, size=UPRIGHT_PHONE) as family:
        await family.page.goto(host.url)
        await family.join("Zoe")
        for _ in range(3):
            await family.play_until(open_question)
            await family.answer((await family.wait_for(open_question))[1])
        await family.play_until(open_question)
        question = await family.wait_for(open_question)
        assert await family.page.evaluate("said.length") > 3
    assert {url for url in family.requests if not url.startswith((host.url, "blob:"))} == set()
    assert {(method, path.replace("%20", " ").startswith(SUB_PATH), "?" in path) for method, path in host.asked} == {
        ("GET", True, False)
    }
    host.stop()

    async with tablet_with(profile, size=UPRIGHT_PHONE) as family:
        await family.page.goto(host.url)
        assert await family.wait_for(open_question) == question
        with await family.stored(tmp_path / "before") as store:
            assert sum(each.given == each.expected for each in answers_in(store)) == 3
        await family.play_until(lambda text: "All done for today" in text)
        with await family.stored(tmp_path / "after") as store:
            assert len(answers_in(store)) >= 10


@pytest.mark.parametrize("activity", ["ten-pigs", "three-pigs", "lesson", "memory", "check"])
async def test_every_other_activity_takes_an_answer_by_touch(family, host, services, mia, activity, tmp_path):
    sitting = until_asked(EVERY_OPENER[activity](services, mia.id))
    services.store.metadata.put(PLACE, json.dumps({"child": mia.id, "sitting": sitting.saved.id}))
    await family.bring(host, services.store.home)
    await family.page.goto(host.url)
    await family.play_until(lambda text: "I don't know" in text)
    await family.answer(right := sitting.asking.question.expected)
    with await family.stored(tmp_path / "device") as store:
        assert [(each.activity, each.given) for each in answers_in(store)] == [(activity, right)]


async def test_what_the_stars_buy_is_in_the_browsers_storage(family, host, services, mia, tmp_path):
    give_stars(services, mia, 8)
    await family.bring(host, services.store.home)
    await family.page.goto(host.url)
    await family.tap("Mia", "My village", "Shop")
    await family.tap("Tulips")
    await family.tap("Buy it")
    await family.play_until(lambda text: "Where shall it go?" in text)
    await family.play_until(lambda text: "Where shall it go?" not in text)
    with await family.stored(tmp_path / "device") as store:
        assert list(shop.spots(LearnerState(store, mia.id))) == ["tulips"]


async def test_homework_goes_home_and_every_answer_comes_back_once(family, host, seeded, services, tenpigs, tmp_path):
    school = services.store
    mia, otto = (school.learners.add(name, services.now(), class_name="1B") for name in ("Mia", "Otto"))
    finish(OPENERS["round"](services, mia.id))
    change(school, "1B", {"max": "10"}, services.now())
    give(school, [mia, otto], Task(range=Range.MAKE_10), services.now())
    assert tenpigs("homework", tmp_path / "out", "--class", "1B", "--link", host.url).code == 0

    await family.page.goto(host.url)
    await family.page.get_by_text("may clear the children's work").wait_for()
    await family.come_in()
    assert await family.page.locator("#reminder").is_hidden()
    await family.tap("Homework", "Open homework")
    await family.choose(tmp_path / "out" / "Letters.html")
    await family.see("not a 10 Pigs backup")
    await family.tap("OK", "Open homework")
    await family.choose(*tmp_path.glob("out/Mia*"))
    await family.see("Mia: 1 round of “Making 10”")
    await family.page.reload()
    assert "Otto" not in await family.text()
    await family.tap("Mia")
    await family.play_until(open_question)
    await family.play_until(lambda text: "The End" in text)

    await family.page.evaluate("sessionStorage.clear()")
    await family.page.reload()
    await family.come_in()
    await family.tap("Homework", "Send it back")
    sent = await family.download(tmp_path)
    with await family.stored(tmp_path / "device") as at_home:
        assert in_force(at_home, mia).settings.max == 10
        done = Counter(each.id for each in answers_in(at_home))
    for _twice in range(2):
        assert tenpigs("restore", sent).code == 0
        assert Counter(each.id for each in answers_in(school)) == done
    assert len(done) >= 20
    assert set(done.values()) == {1}
    assert [assignments_of(school, child.id)[0].finished for child in (mia, otto)] == [True, False]


async def test_the_parents_corner(family, host, services, mia, tenpigs, tmp_path):
    answer(OPENERS["round"](services, mia.id), 4)
    await family.bring(host, services.store.home)
    await family.page.goto(host.url)
    await family.come_in()
    menu = await family.text()
    assert [each for each in ("Share with", "Shortcut", "Class list", "Who is here") if each in menu] == []

    async def back_to_the_menu():
        await family.tap("Grown-ups' corner")
        await family.see("Between school and home")

    await family.tap("Difficulty", "Brick")
    await back_to_the_menu()
    await family.tap("How it is going", "Download")
    await family.see("(HTML)")
    assert "(PDF)" not in await family.text()
    await family.tap("Print from the browser")
    assert "Mia" in (await family.download(tmp_path)).read_text(encoding="utf-8")
    await family.tap("Download", "A workbook")
    assert zipfile.is_zipfile(await family.download(tmp_path))
    await family.tap("Download", "Plain text")
    assert "Mia" in (await family.download(tmp_path)).read_text(encoding="utf-8")
    await family.tap("Worksheets", "Make them as HTML")
    assert "Mia" in (await family.download(tmp_path)).read_text(encoding="utf-8")
    await back_to_the_menu()

    await family.tap("Backup")
    await family.see("has not promised")
    await family.tap("Make a backup")
    restored = tenpigs("--home", tmp_path / "elsewhere", "restore", await family.download(tmp_path))
    assert "New answers: 4" in restored.out
    await back_to_the_menu()

    await family.tap("PIN", "Set a new PIN")
    for heading in ("New PIN", "The same PIN again"):
        await family.see(heading)
        await family.type_in(2468)
    await family.see("The PIN is set.")
    await family.page.reload()
    await family.tap("Grown-ups")
    await family.type_in(2468)
    await family.see("Between school and home")
    await family.tap("Back to the game", "Grown-ups")
    await family.type_in(1357)
    await family.see("That is not the PIN.")
    await family.type_product()
    await family.see("The PIN has been removed")
    await family.tap("OK")
    await family.see("Between school and home")
    with await family.stored(tmp_path / "device") as store:
        assert not has_pin(store)
        assert in_force(store, mia).settings.level == "brick"


async def test_a_backup_is_restored_and_leaves_by_the_share_sheet(family, host, services, mia, tenpigs, tmp_path):
    answer(OPENERS["round"](services, mia.id), 4)
    tenpigs("backup", brought := tmp_path / "brought.tenpigs")
    await family.page.add_init_script(HELPFUL_DEVICE)
    await family.page.goto(host.url)
    await family.come_in()
    await family.tap("Backup")
    await family.see("The browser has promised")
    await family.tap("Restore a backup")
    await family.choose(brought)
    await family.see("New answers: 4")
    await family.tap("OK", "Make a backup")

    await family.page.evaluate("window.sharing = 'AbortError'")  # closed by the parent, who can then choose again
    await family.page.get_by_role("button", name="Share or save").tap()
    await family.page.evaluate("window.sharing = null")
    await family.tap("Share or save")
    await family.see("1 child, 4 answers")
    name, content = await family.page.evaluate("shared")
    assert name.endswith(".tenpigs.txt")  # Chrome shares only the endings that it knows
    (tmp_path / name).write_bytes(bytes(content))
    assert "New answers: 4" in tenpigs("--home", tmp_path / "elsewhere", "restore", tmp_path / name).out
    await family.tap("Restore a backup")
    await family.choose(tmp_path / name)
    await family.see("Nothing new")


async def test_an_ipads_home_screen_only_shares_and_a_download_there_is_no_backup(family, host, store, mia, tmp_path):
    store.metadata.put(UNSAVED_SINCE, "1")
    await family.page.add_init_script("navigator.standalone = true")
    await family.bring(host, store.home)
    await family.page.goto(host.url)
    await family.come_in()

    async def is_backed_up():
        with await family.stored(tmp_path / "device") as at_home:
            return not at_home.metadata.get(UNSAVED_SINCE)

    await family.tap("Backup", "Make a backup")
    await family.download(tmp_path)  # the last resort, where nothing can be shared
    await family.see("1 child")
    assert not await is_backed_up()
    await family.page.evaluate(f"() => {{ {HELPFUL_DEVICE} }}")
    await family.tap("Make a backup")
    await family.see("Share or save")
    assert "Download" not in await family.names()
    await family.tap("Share or save")
    await family.see("1 child")
    assert await is_backed_up()


async def test_it_starts_and_keeps_an_answer_in_other_browsers(other_engine, host, seeded):  # noqa: F811
    child = Family(other_engine)
    await other_engine.goto(host.url)
    await child.join("Zoe")
    await child.play_until(open_question)
    await child.answer((await child.wait_for(open_question))[1])
    await child.play_until(open_question)
    second = await child.wait_for(open_question)
    await other_engine.goto(f"{host.url}index.html")
    assert await child.wait_for(open_question) == second
