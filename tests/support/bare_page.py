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
