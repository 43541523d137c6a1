"""Other tabs, storage that fails, updates and damage."""

import asyncio
import gzip
import json
import sqlite3
from contextlib import closing

from tests.support.driver import open_question
from tests.support.formats import FOLDER
from tests.support.players import OPENERS, answer
from tests.support.site import Family, another_release, portable, tablet_with
from trainer.store import STORE_FILE
from trainer.store.migrate import MIGRATIONS
from trainer.web.site.alone import ThisDevice
from trainer.web.site.build import SERVICE_WORKER

# Until it is let go, it holds the lock that every save needs.
HOLD_STORAGE = """async () => {
    const opening = indexedDB.open(`tenpigs ${new URL(".", location).pathname}`);
    await new Promise((done) => (opening.onsuccess = done));
    const store = opening.result.transaction("blocks", "readwrite").objectStore("blocks");
    const hold = () => window.letGo || (store.get("head").onsuccess = hold);
    await new Promise((held) => (store.get("head").onsuccess = () => held(hold())));
}"""
UPDATE = """async () => {
    const found = await navigator.serviceWorker.getRegistration();
    await found.update();
    const worker = found.installing ?? found.waiting;
    while (worker?.state === "installing") await new Promise((next) => (worker.onstatechange = next));
    return worker?.state ?? "redundant";
}"""
AS_IT_WAS_LEFT = """async ([{ database, version, rows }, serviceWorker]) => {
    const opening = indexedDB.open(database, version);
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("blocks");
        for (const [key, row] of rows) store.put(row.bytes ? { ...row, bytes: Uint8Array.from(atob(row.bytes), (letter) => letter.charCodeAt(0)) } : row, key);
    };
    await new Promise((done) => (opening.onsuccess = done));
    opening.result.close();
    await navigator.serviceWorker.register(serviceWorker);
    await navigator.serviceWorker.ready;
}"""  # noqa: E501
# What the last release's page does at a start that is not in mid-game.
TAKE_IT_UP = """async () => {
    const { waiting } = await navigator.serviceWorker.getRegistration();
    waiting.postMessage("now");
    while (waiting.state !== "activated") await new Promise((next) => (waiting.onstatechange = next));
}"""
# In place of the app: it says what the folder holds, changes that at random, and says so again.
SCRIBBLER = b"""
import hashlib, json, os, pathlib, random
class PageChannel:
    def __init__(self, home, language): os.chdir(home); self.steps = self.scribble()
    def receive(self, message): return json.dumps(next(self.steps, []))
    def scribble(self):
        seen = lambda: hashlib.sha256(repr(sorted((p.name, p.read_bytes()) for p in pathlib.Path().iterdir())).encode()).hexdigest()
        luck = random.Random(before := seen())
        for _ in range(200):
            path, size = pathlib.Path(luck.choice("abc")), luck.choice([0, 16384, luck.randrange(70000)])
            path.touch()
            with path.open("r+b") as file:
                file.seek(size)
                luck.choice([file.truncate, lambda: file.write(luck.randbytes(luck.randrange(30000)))])()
            luck.choice([path.unlink, lambda: path.replace(luck.choice("abc")), *[lambda: None] * 12])()
            if luck.random() < 0.5:
                yield [{"type": "ready"}]  # which the page answers, after a save
        yield [{"type": "reminder", "words": f"{before} {seen()}"}]
"""  # noqa: E501


async def given(family, mia, folder):
    with await family.stored(folder) as store:
        store.database.check()
        return [each.given for each in store.answers.of(mia.id)]


async def test_feedback_waits_for_the_storage(family, at_a_question, mia, tmp_path):
    await family.tap(*str(at_a_question[1]))
    typed = await family.text()
    await family.page.evaluate(HOLD_STORAGE)
    await family.page.get_by_role("button", name="OK").tap()
    await asyncio.sleep(2)
    assert await family.text() == typed
    await family.page.evaluate("window.letGo = true")
    await family.see("✓")
    assert await given(family, mia, tmp_path / "first") == [at_a_question[1]]


async def test_a_full_device_gets_the_calm_note_and_then_goes_on(profile, host, in_a_round, mia, tmp_path):
    async with tablet_with(profile) as family:
        await family.bring(host, in_a_round)
        await family.page.goto(host.url)
        _line, right = await family.wait_for(open_question)
    # In a new browser, since Chromium remembers for a while that there was room.
    async with tablet_with(profile) as family:
        tools, origin = await family.page.context.new_cdp_session(family.page), host.url.partition("/our")[0]
        await tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
        await family.page.goto(host.url)
        await family.answer(right)
        await family.page.get_by_text("this device is full").wait_for()
        assert await given(family, mia, tmp_path / "full") == []
        await tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
        await family.see("✓")
        assert await given(family, mia, tmp_path / "freed") == [right]


async def test_refused_storage_gets_the_calm_note(family, host):
    worker = next(host.folder.glob("app-*/worker.js"))
    refusal = 'indexedDB.open = () => { throw new DOMException("", "SecurityError"); };'
    worker.write_text(refusal + worker.read_text())
    await family.page.goto(host.url)
    await family.page.get_by_text("will not let 10 Pigs save").wait_for()


async def test_a_lost_connection_to_the_storage_offers_a_reload(family, at_a_question, mia, tmp_path):
    lose = '() => { IDBDatabase.prototype.transaction = () => { throw new DOMException("", "UnknownError"); }; }'
    await family.page.workers[0].evaluate(lose)
    await family.answer(at_a_question[1])
    await family.see("lost touch with its storage")
    await family.tap("Try again")
    assert await family.wait_for(open_question) == at_a_question
    await family.answer(at_a_question[1])
    assert await given(family, mia, tmp_path / "device") == [at_a_question[1]]


async def test_the_newest_tab_plays_and_a_late_one_cannot_spoil_the_store(family, at_a_question, host, mia, tmp_path):
    second = Family(await family.page.context.new_page())
    await second.page.goto(host.url)
    assert await second.wait_for(open_question) == at_a_question
    await family.page.bring_to_front()
    # This time the other tab does not get the news, as when it is frozen.
    await family.page.add_init_script("BroadcastChannel.prototype.postMessage = () => {}")
    await family.page.get_by_text("Play here").tap()
    await family.answer(at_a_question[1])
    await family.see("✓")
    await second.page.bring_to_front()
    await second.answer(at_a_question[1] + 1)
    await second.page.get_by_text("gone to another tab").wait_for()
    assert await given(second, mia, tmp_path / "device") == [at_a_question[1]]


async def test_an_update_comes_whole_between_games_and_migrates(family, at_a_question, built, host, mia, tmp_path):
    await family.answer(at_a_question[1])
    await family.see("✓")
    await family.play_until(open_question)
    question, old = await family.wait_for(open_question), await family.page.get_attribute("#site", "src")
    another_release(built, host.folder, {"trainer/store/migrations/999_more.sql": b"CREATE TABLE more (a TEXT)"})
    whole = (pack := next(host.folder.glob("app-*/tenpigs.pack"))).read_bytes()
    pack.write_bytes(whole[:1000])
    assert await family.page.evaluate(UPDATE) == "redundant"
    pack.write_bytes(whole)
    host.asked.clear()
    assert await family.page.evaluate(UPDATE) == "installed"
    assert not [path for _method, path in host.asked if "python-" in path]

    await family.page.reload()
    assert await family.wait_for(open_question) == question
    assert await family.page.get_attribute("#site", "src") == old
    await family.tap("Go back", "Home")
    await family.see("What shall we do?")
    host.stop()
    await family.page.reload(wait_until="commit")
    await family.page.wait_for_selector(f"#site:not([src='{old}'])", state="attached")
    await family.see("Mia")
    (copy := tmp_path / STORE_FILE).write_bytes(await family.stored_file())
    assert formats_and_answers(copy) == (len(MIGRATIONS) + 1, 1)
    assert len(await family.page.evaluate("caches.keys()")) == 1


async def test_work_that_the_last_release_stored_goes_on_after_an_update(family, built, host, tmp_path):
    """The kept file has the service worker of commit 9443980, and its site's storage after three answers."""
    kept = json.loads(gzip.decompress((FOLDER / "site-002.json.gz").read_bytes()))
    (host.folder / SERVICE_WORKER).write_text(kept["service_worker"])
    (host.folder / "index.html").write_text("The last release")
    await family.page.goto(host.url)
    await family.page.evaluate(AS_IT_WAS_LEFT, [kept, SERVICE_WORKER])

    another_release(built, host.folder, {})
    assert await family.page.evaluate(UPDATE) == "installed"
    host.stop()
    await family.page.evaluate(TAKE_IT_UP)
    await family.page.reload()
    await family.play_until(open_question)  # that release did not explain the signs, so this one does
    assert list(await family.wait_for(open_question)) == kept["question"]
    await family.answer(kept["question"][1])
    await family.see("✓")
    with await family.stored(tmp_path / "device") as store:
        (zoe,) = store.learners.all()
        assert (zoe.name, [each.right for each in store.answers.of(zoe.id)]) == ("Zoe", [True] * 4)


def formats_and_answers(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT (SELECT MAX(version) FROM formats), COUNT(*) FROM answers").fetchone()


async def test_a_damaged_store_is_rescued(family, host, services, mia, tmp_path):
    answer(OPENERS["round"](services, mia.id), 4)
    root = services.store.database.value("SELECT rootpage FROM sqlite_master WHERE name = 'settings'")
    content = portable(services.store.home)
    content[(root - 1) * 4096 : root * 4096] = bytes(4096)
    content[:16] = bytes(16)
    await family.bring_file(host, content)
    await family.page.goto(host.url)
    await family.page.get_by_text("all that could be read was rescued").wait_for()
    assert len(await given(family, mia, tmp_path / "device")) == 4


async def test_whatever_is_done_to_the_files_outlives_the_browser(built, host, profile):
    another_release(built, host.folder, {"trainer/web/site/alone.py": SCRIBBLER})
    states = []
    for _run in range(3):
        async with tablet_with(profile) as family:
            await family.page.goto(host.url)
            states.append((await family.told()).split())
    assert [before for before, _after in states[1:]] == [after for _before, after in states[:-1]]
    assert len({after for _before, after in states}) == 3


def test_parents_are_reminded_after_a_week_of_work_that_is_in_no_backup(services, clock):
    device = ThisDevice(services)
    assert not device.reminder()
    device.is_kept = False
    assert "home screen" in device.reminder()
    services.store.learners.add("Mia", clock())
    for _day in range(7):
        assert not device.reminder()
        device.played()
        clock.advance(days=1)
    assert "time to save a backup" in device.reminder()
    device.backed_up()
    clock.advance(days=30)
    assert not device.reminder()
