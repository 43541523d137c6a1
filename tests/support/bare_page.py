"""The stage's or the corner's painter in Chromium with nothing around it: no server, and no shell but a few lines."""

from pathlib import Path

import trainer.web

STATIC = Path(trainer.web.__file__).parent / "static"
SHELL = """<!doctype html><html lang="en"><title>10 Pigs</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="stylesheet" href="stage/stage.css">
<div id="stage"></div>
<script type="module">
import { mount } from "./stage/stage.js";
let line = Promise.resolve();
const send = (message) => (line = line.then(() => toApp(message)).then((replies) => replies.forEach(stage.receive)));
window.stage = mount(document.querySelector("#stage"), send, { say: async (words) => words && said.push(words) });
window.said = [];
stage.hello({});
</script>"""
# What is too small, cut off or covered. A long list of buttons may scroll.
MISFITS = """() => [...document.querySelectorAll(".stage *")].flatMap((element) => {
    const box = element.getBoundingClientRect(), faults = [];
    const words = [...element.childNodes].find((each) => each.nodeType === Node.TEXT_NODE);
    if (!box.width || element.matches(".unseen")) return [];
    if (element.matches("button, input")) {
        if (element.matches(".long .digit")) faults.push("is on a keypad that scrolls");
        element.scrollIntoView({ block: "nearest" });
        const { x, y, width, height } = element.getBoundingClientRect();
        if (Math.min(width, height) < 43.9) faults.push(`is ${width}×${height}`);
        if (!element.contains(document.elementFromPoint(x + width / 2, y + height / 2))) faults.push("is covered");
    }
    if (words) {
        const holder = (element.closest("button") ?? document.documentElement).getBoundingClientRect();
        const range = document.createRange();
        range.selectNode(words);
        const { left, right } = range.getBoundingClientRect();
        if (parseFloat(getComputedStyle(element).fontSize) < 16) faults.push("has small words");
        const isCut = getComputedStyle(element).textOverflow === "ellipsis";
        if (!isCut && (left < holder.left - 1 || right > holder.right + 1)) faults.push("has words that stick out");
    }
    return faults.map((fault) => `${element.ariaLabel ?? element.textContent} ${fault}`);
})"""
CORNER = """<!doctype html><html lang="en"><title>10 Pigs</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="stylesheet" href="corner/corner.css">
<body style="margin: 0"><div id="corner"></div>
<script type="module">
import { mount } from "./corner/corner.js";
window.corner = mount(document.querySelector("#corner"), toApp, () => {});
</script>"""


async def open_bare_page(page, receive, shell=SHELL):
    """`receive` takes the page's messages, as a tab does."""

    async def serve(route):
        name = route.request.url.removeprefix("http://localhost/")
        await (route.fulfill(path=STATIC / name) if name else route.fulfill(body=shell, content_type="text/html"))

    await page.route("**/*", serve)
    await page.expose_function("toApp", receive)
    await page.goto("http://localhost/")
    await page.evaluate(
        """() => Promise.all(["400", "700"].map((weight) => document.fonts.load(`${weight} 1em Andika`, "aя")))"""
    )
