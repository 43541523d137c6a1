"""The corner as a browser gets it, with no browser: the views' words, and their buttons by name."""

import base64
import json
import re

from trainer.ui.browser.corner import BrowserCorner
from trainer.ui.stage.context import AppContext

SITE = "http://localhost:8010/"


class Visitor:
    def __init__(self, services, **context_fields):
        self.corner = BrowserCorner(AppContext(services, **context_fields))
        self.view, self.sheet = {"view": 0}, ""
        self.send("look")

    def send(self, do, **details):
        (reply,) = json.loads(
            json.dumps(self.corner.receive({"do": do, "view": self.view["view"], "site": SITE} | details))
        )
        self.view, self.sheet = self.view if reply.get("same") else reply, reply.get("sheet", self.sheet)
        if self.view.get("kind") == "busy":
            self.send("work")
        return self

    @property
    def whole_view(self):
        """The message that paints this window on a page that has shown nothing before."""
        return self.view | {"sheet": self.sheet if self.parts("sheet") else "", "lookIn": None}

    def parts(self, kind):
        return [part for part in self.view.get("parts", ()) if part["is"] == kind]

    @property
    def buttons(self):
        """Each one's words and job."""
        rows = [(" ".join(row["cells"]), row["job"]) for part in self.parts("rows") for row in part["rows"]]
        tiles = [
            (f"{each['label']} {each['detail']}", each["job"]) for part in self.parts("tiles") for each in part["tiles"]
        ]
        tiles += [(each["label"], each["job"]) for part in self.parts("pigChoice") for each in part["tiles"]]
        return [*tiles, *rows, *((part["label"], part["job"]) for part in self.parts("action"))]

    @property
    def words(self):
        """All but the report's."""
        texts = [
            self.view["title"],
            *(part["text"] for part in self.parts("words")),
            *(words for words, _job in self.buttons),
        ]
        texts += [row["note"] for part in self.parts("rows") for row in part["rows"]]
        texts += [card["text"] for part in self.parts("pigs") for card in part["cards"]]
        texts += [*(part["url"] for part in self.parts("link")), self.view["news"], self.view["trouble"]]
        return " ".join(" ".join(texts).split())

    def tap(self, *labels, typed=()):
        for label in labels:
            jobs = [job for words, job in self.buttons if label in words and job is not None]
            exact = [job for words, job in self.buttons if label == words]
            assert jobs, f"No button says {label!r}: {self.words}"
            self.send("press", job=[*exact, *jobs][0], typed=list(typed))
        return self

    def fill_in(self, text):
        (main,) = (part for part in self.parts("action") if part["main"])
        return self.send("press", job=main["job"], typed=[str(text)])

    def come_in(self, pin=None):
        return self.fill_in(pin or self.product)

    @property
    def product(self):
        first, second = re.search(r"(\d+) × (\d+)", self.words).groups()
        return int(first) * int(second)

    def download(self, sure=True):
        (file,), content = self.parts("download"), base64.b64decode(self.view["content"])
        self.send("given", sure=sure)
        return file["name"], content

    def upload(self, name, content):
        return self.send("files", files=[{"name": name, "content": base64.b64encode(content).decode()}])
