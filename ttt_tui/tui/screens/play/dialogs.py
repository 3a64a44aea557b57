"""The two lists that open over a game: the coach's tools, and the computers to watch."""

from textual import events, on
from textual.app import ComposeResult
from textual.containers import VerticalGroup

from ttt_tui.match import MARKS, Match
from ttt_tui.opponents.names import name_choices
from ttt_tui.text import say
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.widgets.choice import Choice
from ttt_tui.tui.widgets.dialog import Dialog
from ttt_tui.tui.widgets.menu import Menu, MenuEntry
from ttt_tui.tui.widgets.text import PlainText

COACH_MENU_KEY = key("c", "coach_menu", "coach")
SETTINGS_KEY = key("s", "app.open('settings')", "settings")
COACH_TOOLS = {"a": "values", "w": "threats", "o": "line", "e": "explorer", "b": "thoughts"}
"""The key of each tool, and its key in `[coach_menu]` of the messages."""


class CoachMenu(Menu):
    """A menu in a dialog, whose entries can also be chosen by the keys beside them."""

    def on_key(self, event: events.Key) -> None:
        if any(entry.hint == event.key for entry in self.entries):
            event.stop()
            self.post_message(Dialog.Answered(event.key))


def open_coach_menu(page: Page, *, would_end_rating: bool = False) -> None:
    """List the tools that work on a page just now, and press the key of the one that is chosen."""
    tools = {"m": "uncoached" if page.settings.coach else "coached"} | COACH_TOOLS
    entries = [
        MenuEntry(say(f"coach_menu.{tool}"), f"choose({tool_key!r})", hint=tool_key)
        for tool_key, tool in tools.items()
        if tool_key in page.active_bindings
    ]
    warning = [PlainText(say("coach_menu.unrated"), classes="muted")] * would_end_rating
    page.ask(Dialog(say("keys.coach"), CoachMenu(entries), *warning), page.app.simulate_key)


class ComputerPicker(VerticalGroup):
    """Chooses who plays X and who plays O, and answers its dialog with those two opponents."""

    BINDINGS = [
        key("up,k", "app.focus_previous"),
        key("down,j", "app.focus_next"),
        key("enter", "watch", priority=True),
    ]
    DEFAULT_CSS = "#start { margin-top: 1; color: $text-primary; text-style: bold; }"

    def __init__(self, match: Match) -> None:
        super().__init__()
        self._match = match

    def compose(self) -> ComposeResult:
        match = self._match
        opponents = [match.players[match.side_of(mark)].opponent or "" for mark in MARKS]
        options = name_choices(match.game, *opponents)
        for mark, opponent in zip(MARKS, opponents, strict=True):
            yield Choice(say("watch.plays", mark=mark), options, opponent, id=mark)
        yield PlainText(f"⏎ {say('watch.start')}", id="start")

    @on(events.Click, "#start")
    def action_watch(self) -> None:
        self.post_message(Dialog.Answered([choice.value for choice in self.query(Choice)]))
