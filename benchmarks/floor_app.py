"""The least that a Textual app can do: show a line, change it on a key, and open a screen."""

from textual.app import App
from textual.screen import Screen
from textual.widgets import Static


class Empty(Screen):
    BINDINGS = [("escape", "app.pop_screen")]

    def compose(self):
        yield Static("opened")


class Floor(App):
    BINDINGS = [("left,right", "count"), ("s", "open")]
    presses = 0

    def compose(self):
        yield Static("ready")

    def action_count(self):
        self.presses += 1
        self.query_one(Static).update(str(self.presses))

    def action_open(self):
        self.push_screen(Empty())


if __name__ == "__main__":
    Floor().run()
