"""The static site in Chromium on loopback: `python -m tests.benchmarks.site [--quick] [--tables]`. It needs npm."""

import argparse
import asyncio
import gzip
import json
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median
from urllib.parse import unquote

from content.tables import tables
from tests.benchmarks.screens import p95, reply_to, with_history
from tests.support.child import ASIDE
from tests.support.site import SUB_PATH, Host, another_release, tablet_with
from trainer.practice.cards.sitting import CardGame
from trainer.practice.round import Round
from trainer.practice.sitting import Services
from trainer.store import Store
from trainer.web.site.build import own_files, write_site
from trainer.web.site.runtime import HERE, Runtime, read_files

# Pyodide as npm ships it, in a worker, with nothing loaded into it.
ALONE = {
    "index.html": '<script>new Worker("alone.js", { type: "module" }).onmessage = () => (window.up = performance.now())</script>',  # noqa: E501
    "alone.js": 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage("");',
}
NOTE_FIRST_SCREEN = """new MutationObserver(() => {
    if (document.querySelector("#loading")?.hidden) window.up ??= performance.now();
}).observe(document, { attributes: true, subtree: true });"""
EMPTY_APP = b"""
from trainer.ui.browser import tab
from trainer.ui.stage.canvas import NARRATION, Box
from trainer.ui.stage.steps import Step
class Echo(Step):
    key = "Echo"
    def press(self, key): self.key = f"Echo {key}"
    def draw(self, canvas):
        canvas.sentence(NARRATION, self.key)
        for place in range(2): canvas.button(Box(10 * place, 10, 8, 4), str(place), str(place))
def echo(context, opening): yield Echo()
tab.home = echo
"""
# The message after a frame follows at once, and so tells that the page has laid that frame out.
NOTE_FRAMES = """window.Worker = class extends Worker {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", ({ data }) => {
            if (this.afterFrame) window.onFrame?.();
            this.afterFrame = data.type === "frame";
        });
    }
};"""
KEYS = """() => Object.fromEntries(
    [...document.querySelectorAll("button[data-key]")].map((each) => [each.ariaLabel, each.dataset.key]),
)"""
# In milliseconds.
TIMED_PRESS = """(key) => new Promise((done) => {
    const button = document.querySelector(`[data-key="${key}"]`), began = performance.now();
    window.onFrame = () => done(performance.now() - began);
    setTimeout(done, 10000, null);
    button.click();
})"""


async def start_time(family, url):
    await family.page.goto("about:blank")
    await family.page.goto(url)
    return await (await family.page.wait_for_function("window.up", polling=250)).json_value()


async def starts(folder, runtime, count):
    """The first visit's bytes, and the medians of return visits, taken in turns so that both meet the same load."""
    for name, text in ALONE.items():
        (runtime.stock / name).write_text(text)
    with Host(folder / "site") as site, Host(runtime.stock) as alone:
        async with tablet_with(folder / "visitor") as family:
            await family.page.add_init_script(NOTE_FIRST_SCREEN)
            await start_time(family, site.url)
            names = [unquote(path).removeprefix(SUB_PATH) or "index.html" for _method, path in site.asked]
            files = (site.folder / name for name in names)
            download = sum(len(gzip.compress(path.read_bytes(), 6)) for path in files if path.is_file())
            await start_time(family, alone.url)
            times = [[await start_time(family, each.url) for each in (site, alone)] for _ in range(count)]
    return download, *map(median, zip(*times, strict=True))


def at_play(home, table=None):
    """The site will open in a round, or in a game at this table."""
    with Store(home) as store:
        (child,), services = store.learners.all(), Services(store)
        sitting = CardGame.open(services, [child.id], table=table) if table else Round.open(services, child.id)
        store.metadata.put("place", json.dumps({"child": child.id, "sitting": sitting.saved.id}))
    return home


async def timed_press(family, key):
    took = await family.page.evaluate(TIMED_PRESS, key)
    assert took is not None, f"No reply to {key!r} on:\n{await family.text()}"
    return took


async def take_an_answer(family):
    """The times of its digits, and of its feedback."""
    while "OK" not in (keys := await family.page.evaluate(KEYS)):
        # "Again", since today's plan would lead to a goodbye.
        await timed_press(family, keys.get("Again") or next(key for name, key in keys.items() if name not in ASIDE))
    digits = [await timed_press(family, digit) for digit in str(reply_to(await family.text()) or 0)]
    return digits, await timed_press(family, "ok")


@asynccontextmanager
async def playing(folder, site, home=None):
    """A family that has the site open, with this store."""
    async with tablet_with(tempfile.mkdtemp(dir=folder)) as family:
        await family.page.add_init_script(NOTE_FRAMES + NOTE_FIRST_SCREEN)
        if home:
            await family.bring(site, home)
        await start_time(family, site.url)
        yield family


async def key_times(echo, players, count):
    """The 95th percentiles of the empty app's key, a digit, and each player's feedback. All take turns."""
    echoes, digits, feedback = [], [], [[] for _ in players]
    for _answer in range(count):
        echoes.append(await timed_press(echo, "1" if "Echo 0" in await echo.text() else "0"))
        for family, own in zip(players, feedback, strict=True):
            typed, judged = await take_an_answer(family)
            digits += typed if family is players[0] else []
            own.append(judged)
    return [p95(times) for times in (echoes, digits, *feedback)]


def show(where, first_screen, alone, echo, digit, feedback):
    print(where)
    print(f"  first screen: {first_screen:.0f} ms, {first_screen / alone:.2f}× Pyodide alone (at most 1.8×)")
    print(f"  a digit: {digit:.1f} ms, {digit / echo:.2f}× an empty app (at most 4×)")
    print(f"  feedback: {feedback:.1f} ms, {feedback / digit:.2f}× a digit (at most 8×)", flush=True)


async def main(folder, quick, at_tables):
    visits, answers = (3, 40) if quick else (11, 200)
    runtime = Runtime(folder / "runtime")
    runtime.fetch()
    write_site(folder / "site", read_files(runtime.published), runtime.compiled(own_files()))
    download, first_screen, alone = await starts(folder, runtime, visits)
    print(f"First visit: {download / 1e6:.2f} MB compressed (at most 10). Pyodide alone starts in {alone:.0f} ms")
    another_release(
        folder / "site", folder / "empty", {"trainer/web/site/alone.py": (HERE / "alone.py").read_bytes() + EMPTY_APP}
    )
    with Host(folder / "site") as site, Host(folder / "empty") as empty:
        async with playing(folder, empty) as echo:
            few, many = (at_play(with_history(folder / f"home {count}", count)) for count in (10_000, 100_000))
            async with playing(folder, site, few) as first, playing(folder, site, many) as second:
                *times, feedback, later = await key_times(echo, [first, second], answers)
            show("At the names, and in a round after 10,000 answers", first_screen, alone, *times, feedback)
            print(f"  feedback after 100,000 answers: {later:.1f} ms, {later / feedback:.2f}× that (at most 2×)")
            for table in tables() if at_tables else ():
                async with playing(folder, site, at_play(with_history(folder / table, 10_000), table)) as family:
                    first_screen = median([await start_time(family, site.url) for _ in range(visits)])
                    show(f"At the table {table}", first_screen, alone, *await key_times(echo, [family], answers))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer starts and answers")
    parser.add_argument("--tables", action="store_true", help="also a game at each table of 10 Pigs")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        asyncio.run(main(Path(scratch), arguments.quick, arguments.tables))
