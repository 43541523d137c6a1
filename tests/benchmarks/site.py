"""The static site in Chromium on loopback: `python -m tests.benchmarks.site [--quick]`. It needs npm."""

import argparse
import asyncio
import gzip
import json
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from urllib.parse import unquote

from tests.benchmarks.screens import p95, reply_to, with_history
from tests.support.site import SUB_PATH, Host, another_release, tablet_with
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
    def press(self, key): self.key = key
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


def in_a_round(home):
    with Store(home) as store:
        (child,) = store.learners.all()
        place = {"child": child.id, "sitting": Round.open(Services(store), child.id).saved.id}
        store.metadata.put("place", json.dumps(place))
    return home


async def timed_press(family, key):
    took = await family.page.evaluate(TIMED_PRESS, key)
    assert took is not None, f"No reply to {key!r} on:\n{await family.text()}"
    return took


async def take_an_answer(family):
    """The times of its digits, and of its feedback."""
    while "OK" not in (names := await family.names()):
        # "Again", since today's plan would lead to a goodbye.
        await family.tap("Again" if "Again" in names else "Go on")
    digits = [await timed_press(family, digit) for digit in str(reply_to(await family.text()) or 0)]
    return digits, await timed_press(family, "ok")


async def keys(folder, count, histories):
    """The 95th percentiles of the empty app's key, a digit, and the feedback with each history. All take turns."""
    another_release(
        folder / "site", folder / "empty", {"trainer/web/site/alone.py": (HERE / "alone.py").read_bytes() + EMPTY_APP}
    )
    async with AsyncExitStack() as stack:
        site, empty = (stack.enter_context(Host(folder / name)) for name in ("site", "empty"))
        echo, *players = [
            await stack.enter_async_context(tablet_with(folder / f"tablet {each}")) for each in (0, *histories)
        ]
        for family in (echo, *players):
            await family.page.add_init_script(NOTE_FRAMES)
        await echo.page.goto(empty.url)
        await echo.see("Echo")
        for family, answers in zip(players, histories, strict=True):
            await family.bring(site, in_a_round(with_history(folder / f"home {answers}", answers)))
            await family.page.goto(site.url)
            await family.see("?")
        echoes, digits, feedback = [], [], [[] for _ in players]
        for number in range(count):
            echoes.append(await timed_press(echo, str(number % 2)))
            for family, own in zip(players, feedback, strict=True):
                typed, judged = await take_an_answer(family)
                digits += typed if family is players[0] else []
                own.append(judged)
    return [p95(times) for times in (echoes, digits, *feedback)]


async def main(folder, quick):
    runtime = Runtime(folder / "runtime")
    runtime.fetch()
    write_site(folder / "site", read_files(runtime.published), runtime.compiled(own_files()))
    download, first_screen, alone = await starts(folder, runtime, 3 if quick else 11)
    print(f"First visit: {download / 1e6:.2f} MB compressed (at most 10)")
    print(
        f"First screen: {first_screen:.0f} ms, {first_screen / alone:.2f}× Pyodide alone, {alone:.0f} ms (at most 1.8×)"
    )
    echo, digit, feedback, later = await keys(folder, 40 if quick else 200, (10_000, 100_000))
    print(f"A digit: {digit:.1f} ms, {digit / echo:.2f}× an empty app, {echo:.1f} ms (at most 4×)")
    print(f"Feedback after 10,000 answers: {feedback:.1f} ms, {feedback / digit:.2f}× a digit (at most 8×)")
    print(f"Feedback after 100,000 answers: {later:.1f} ms, {later / feedback:.2f}× that (at most 2×)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer starts and answers")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        asyncio.run(main(Path(scratch), parser.parse_args().quick))
