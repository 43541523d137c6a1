"""The static site: a plain web host for it, and a tablet whose browser can be killed."""

import asyncio
import base64
import gzip
import json
import re
import sqlite3
import threading
import time
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import psutil
from playwright.async_api import async_playwright

from tests.support.browser import find_chromium
from tests.support.child import Child, touch_screen
from tests.support.tablet import PATIENCE
from trainer.store import STORE_FILE, Store
from trainer.web.site.build import write_site
from trainer.web.site.runtime import read_files

SUB_PATH = "/our school/pigs/"
SLOWEST_START = 230  # seconds, on a machine that is busy with other tests
READ_STORE = """async (name) => {
    const { Mirror } = await import(new URL("storage.js", document.querySelector("#site").src));
    const bytes = (await new Mirror(`tenpigs ${new URL(".", location).pathname}`).read())[name];
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}"""
WRITE_STORE = """async ([site, app, name]) => {
    const { BLOCK } = await import(`${site}${app}/storage.js`);
    const bytes = new Uint8Array(await (await fetch(`${site}brought`, { cache: "no-store" })).arrayBuffer());
    const opening = indexedDB.open(`tenpigs ${new URL(site).pathname}`);
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("blocks");
        for (let start = 0; start < bytes.length; start += BLOCK)
            store.put({ start, bytes: bytes.slice(start, start + BLOCK) }, [name, start / BLOCK]);
        store.put({ saves: 1, sizes: { [name]: bytes.length } }, "head");
    };
    await new Promise((done) => (opening.onsuccess = done));
}"""


class Host(ThreadingHTTPServer):
    """Serves `folder` under a sub-path of loopback, with no special headers, and notes what is asked for."""

    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Files, directory=folder))
        self.folder, self.asked = folder, []
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}".replace(" ", "%20")
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()

    def __exit__(self, *_error):
        self.stop()

    def handle_error(self, *_request):
        """A killed browser breaks its connections."""


class _Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path(path.replace("%20", " ").replace(SUB_PATH, "/", 1))

    def send_head(self):
        del self.headers["If-Modified-Since"]  # two releases may be written within one second
        return super().send_head()

    def log_request(self, *_result):
        self.server.asked.append((self.command, self.path))

    def log_message(self, *_message):
        pass


def another_release(built, folder, changes):
    """The same site with some files of the package added or replaced. A source file wins over its bytecode."""
    index, _, contents = gzip.decompress(next(built.glob("app-*/tenpigs.pack")).read_bytes()).partition(b"\n")
    files, start = {}, 0
    for name, size in json.loads(index):
        files[name], start = contents[start : start + size], start + size
    write_site(folder, read_files(next(built.glob("python-*"))), files | changes)


@asynccontextmanager
async def tablet_with(profile, **options):
    """A `Family` at Chromium, with a profile on the disk that outlives it. The browser always ends by being killed."""
    async with async_playwright() as playwright:
        launch = partial(playwright.chromium.launch_persistent_context, profile, executable_path=find_chromium())
        try:
            child = await touch_screen(launch, **options)
            child.page.context.set_default_timeout(SLOWEST_START * 1000)
            family = Family(child.page)
            child.page.context.on("request", lambda request: family.requests.append(request.url))
            yield family
            assert not child.errors
        finally:
            _kill_browser(profile)


def _kill_browser(profile):
    """As a flat battery does: none of its processes gets to write anything more."""
    doomed = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if f"--user-data-dir={profile} " in " ".join([*process.cmdline(), ""]):
                doomed += [process, *process.children(recursive=True)]
    for end in (psutil.Process.suspend, psutil.Process.kill):
        for process in doomed:
            with suppress(psutil.NoSuchProcess):
                end(process)
    deadline = time.monotonic() + PATIENCE
    while any(map(_is_alive, doomed)):  # or the next browser would find the profile locked
        assert time.monotonic() < deadline
        time.sleep(0.05)


def _is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


def portable(home):
    """A store's file, with no write-ahead log, as on the site."""
    with closing(sqlite3.connect(home / STORE_FILE)) as source:
        content = bytearray(source.serialize())
    content[18:20] = b"\1\1"
    return content


class Family(Child):
    async def look(self):
        """Once the site has started, which takes longer than anything after it."""
        deadline = time.monotonic() + SLOWEST_START
        while await self._is_starting():
            assert time.monotonic() < deadline, "The site did not start"
            await asyncio.sleep(0.1)
        return await super().look()

    async def _is_starting(self):
        with suppress(Exception):  # as when the page is between two addresses
            return not await self.page.evaluate("() => document.querySelector('#loading').hidden")
        return True

    async def told(self):
        """What a stand-in for `alone.py` has said, as a reminder."""
        return await self.page.locator("#reminder span:not(:empty)").text_content()

    async def bring(self, host, home):
        """Puts a copy of this store into the browser, as if the family had played there before."""
        await self.bring_file(host, portable(home))

    async def bring_file(self, host, content):
        (served := host.folder / "brought").write_bytes(content)
        await self.page.goto(f"{host.url}{next(host.folder.glob('python-*')).name}/licences.txt")
        await self.page.evaluate(WRITE_STORE, [host.url, next(host.folder.glob("app-*")).name, STORE_FILE])
        served.unlink()

    async def stored_file(self):
        return base64.b64decode(await self.page.evaluate(READ_STORE, STORE_FILE))

    async def stored(self, folder):
        """A copy of the store as the browser's storage has it now."""
        folder.mkdir(exist_ok=True)
        (folder / STORE_FILE).write_bytes(await self.stored_file())
        return Store(folder)

    async def come_in(self):
        await self.tap("Grown-ups")
        await self.type_product()
        await self.see("Homework")

    async def type_product(self):
        first, second = (await self.wait_for(re.compile(r"(\d+)\s+×\s+(\d+)").search)).groups()
        await self.type_in(int(first) * int(second))

    async def type_in(self, digits):
        await self.tap(*str(digits), "OK")

    async def choose(self, *paths):
        async with self.page.expect_file_chooser() as chooser:
            await self.page.locator("label:has(input[type=file])").tap()
        await (await chooser.value).set_files(paths)

    async def download(self, folder):
        link = self.page.get_by_role("link", name="Download")
        async with self.page.expect_download() as started:
            await link.tap()
        await link.wait_for(state="hidden")  # or the next tap on "Download" could hit this link again
        download = await started.value
        await download.save_as(path := folder / download.suggested_filename)
        return path
