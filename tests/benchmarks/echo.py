"""The baseline for `screens`: an empty Textual app that echoes a key."""

from textual.app import App
from textual.widgets import Static


class Echo(App):
    def compose(self):
        yield Static("Esc", markup=False)

    def on_key(self, event):
        self.query_one(Static).update(event.key)


if __name__ == "__main__":
    Echo().run()
