"""A browser's page with no browser: it speaks to a tab by messages."""

import json

from tests.support.driver import open_question
from trainer.ui.browser.tab import Tab


class Page:
    """Keeps what a painter would, and sends what it would."""

    def __init__(self, services, still=True, touch=True, place=None, **tab):
        self.tab, self.view, self.sprites, self.said = Tab(services, **tab), {}, {}, []
        self.step, self.after, self.until, self.frames = 0, 0, None, []
        self.place, self.corner = None, {}
        self.take(self.tab.receive({"type": "hello", "still": still, "touch": touch, **(place or {})}))

    def take(self, messages):
        for message in json.loads(json.dumps(messages)):
            if message["type"] == "frame":
                self.frames.append(message)
                self.sprites = ({} if message["afresh"] else self.sprites) | message["sprites"]
                for changes in message["views"]:
                    self.view |= changes
                    looks = (look for _kind, look, *_place in self.view["marks"])
                    assert all(str(look) in self.sprites for look in looks if isinstance(look, int))
                self.after = self.after if message["step"] == self.step else 0
                self.step = message["step"]
            elif message["type"] == "place":
                self.place = {key: message[key] for key in ("child", "sitting")}
            elif message["type"] == "corner":
                self.corner = message
            elif message["type"] == "wait":
                self.until = message["until"]
        for message in messages:
            if message["type"] == "say" and message["words"]:
                self.said.append(message["words"])
                self.send("spoken", 0, number=message["number"])

    def send(self, kind, seconds=0.5, **details):
        self.after += seconds
        self.take(self.tab.receive({"type": kind, "step": self.step, "after": self.after, **details}))

    def wait(self):
        self.send("tick", self.until - self.after + 0.002)

    def key_of(self, name):
        return next(each["key"] for each in self.view["buttons"] if each.get("name") == name)

    def tap(self, *names, **how):
        for name in names:
            self.send("tap", key=self.key_of(name), **{"touch": True, **how})

    @property
    def names(self):
        return [each["name"] for each in self.view["buttons"] if "name" in each]

    @property
    def text(self):
        lines = [each["words"] for each in self.view["sentences"]] + [each["text"] for each in self.view["labels"]]
        return "\n".join(lines)

    @property
    def answer(self):
        return str(open_question(self.text)[1])

    def reach_sum(self):
        self.tap("Mia", "Ten sums")
        while not open_question(self.text):
            self.tap(self.names[0])
        return self
