"""The first screen."""

from typing import TYPE_CHECKING

from textual import on, work
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.events import DescendantFocus
from textual.reactive import var

from ttt_tui.coach.ratings import Standing
from ttt_tui.config.settings import Settings
from ttt_tui.games import GAMES
from ttt_tui.match import Match
from ttt_tui.summary import game_title
from ttt_tui.text import say
from ttt_tui.tui.board.widget import Board
from ttt_tui.tui.keys import key
from ttt_tui.tui.repeats import Appeared
from ttt_tui.tui.screens.menu import entries
from ttt_tui.tui.screens.menu.entries import ACTIONS, GROUPS, KEYS
from ttt_tui.tui.screens.menu.level import Level
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.showcase import showcase
from ttt_tui.tui.unfinished import last_unfinished
from ttt_tui.tui.widgets.choice import Choice, Tabs
from ttt_tui.tui.widgets.logo import Logo
from ttt_tui.tui.widgets.menu import Entry, Menu
from ttt_tui.tui.widgets.words import Words
from ttt_tui.tui.wording import describe_lineup, describe_opponent, name_opponent

if TYPE_CHECKING:
    from ttt_tui.online.client.seats import Seat


class Entries(Menu):
    """The arrows lead on from its ends to the game and the level, and sideways change the game."""

    BINDINGS = [
        key("left,h", "screen.step_game(-1)", "game", "←→"),
        key("right,l", "screen.step_game(1)"),
    ]

    def action_cursor_up(self) -> None:
        if self.highlighted:
            super().action_cursor_up()
        else:
            self.screen.focus_previous()


class MenuScreen(Page):
    """The game, the level and the things to do, beside a picture of the game."""

    AUTO_FOCUS = "Entries"
    BINDINGS = [
        *(key(KEYS[name], ACTIONS[name]) for name in KEYS if name not in {"help", "quit"}),
        key("v", "enter('levels')", "levels"),
        key("up,k", "app.focus_previous", "move", "↑↓"),
        key("down,j", "app.focus_next"),
    ]
    DEFAULT_CSS = """
    MenuScreen {
        #heading { display: none; }
        Logo { height: 3; margin-top: 1; content-align: center middle; }
        #tagline, #about, #standing { text-align: center; color: $text-muted; }
        #about { min-height: 2; padding: 0 2; }
        Horizontal { align: center middle; margin: 1 1 0 1; }
        #choices { width: 36; max-height: 19; }
        Tabs, Level { padding: 0; text-align: center; background: $surface; }
        Level { margin: 1 0; }
        #picture { max-width: 42; margin-left: 2; }
        &.-wide Horizontal { padding: 0 6; }
        &.-tall Logo { height: 1fr; max-height: 9; min-height: 3; }
        &.-tall Horizontal { height: 3fr; min-height: 19; }
        &.-tall #about { min-height: 3; margin-top: 1; }
        &.-tall #picture { max-width: 72; max-height: 30; margin-left: 4; }
        &.-narrow #picture, &.-short #tagline { display: none; }
        &.-short Logo { height: 1; margin: 0; }
        &.-short Horizontal { margin: 0 2; }
        &.-short Level { margin: 0; }
        &.-short #choices { max-height: 100%; align-vertical: middle; }
        &.-short Entries { max-height: 11; }
        &.-short #about, &.-narrow #about { min-height: 1; padding: 0; }
    }
    """

    group = var("top", init=False, bindings=True)
    """Which list is open."""
    standing = var(Standing(), init=False)
    unfinished: "var[Match | Seat | None]" = var(None, init=False)

    def __init__(self) -> None:
        super().__init__("")
        titles = {game: game_title(game) for game in GAMES}
        self.games = Tabs("", titles, self.settings.game, id="game")
        self.level = Level("", {}, "", id="level")
        self.menu, self.board = Entries(self._entries()), Board(showcase(self.settings.chosen_game))
        self.about, self.progress = Words(id="about"), Words(id="standing")

    def content(self) -> ComposeResult:
        yield Logo(say("menu.title"))
        yield Words(say("menu.tagline"), id="tagline")
        with Horizontal():
            yield Vertical(self.games, self.level, self.menu, id="choices")
            yield Vertical(self.board.data_bind(Page.palette), self.progress, id="picture")
        yield self.about

    def on_mount(self) -> None:
        self._show()

    def on_resize(self) -> None:
        self.call_later(self._show)  # The breakpoints have yet to change.

    def on_screen_resume(self) -> None:
        self._look_up()

    def watch_settings(self, before: Settings, settings: Settings) -> None:
        if before.game != settings.game:
            self.standing = Standing()
            self._look_up()
        self._show()

    def watch_standing(self) -> None:
        self._show()

    def watch_unfinished(self) -> None:
        self._show()

    def watch_group(self, before: str, group: str) -> None:
        self._show()
        wanted = {f"enter({before!r})", f"choose({self.level.value!r})"}
        actions = [entry.action for entry in self.menu.entries]
        self.menu.highlighted = next((n for n, each in enumerate(actions) if each in wanted), 0)
        self.menu.focus()
        self.post_message(Appeared())

    @on(Choice.Changed, "#game")
    def _change_game(self, message: Choice.Changed) -> None:
        self.app.change_settings(game=message.value)

    @on(Choice.Changed, "#level")
    def _change_level(self, message: Choice.Changed) -> None:
        if message.value in {"pvp", "cvc"}:
            self.app.change_settings(mode=message.value)
        else:
            self.app.change_settings(mode="pvc", levels={self.settings.game: message.value})

    def action_step_game(self, step: int) -> None:
        self.games.action_step(step)

    def action_enter(self, group: str) -> None:
        self.group = group

    def action_choose(self, level: str) -> None:
        self.level.action_pick(level)
        self.group = "top"

    def action_back(self) -> None:
        self.group = "levels" if self.group == "more" else "top"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back" or self.group != "top"

    @work(exclusive=True)
    async def _look_up(self) -> None:
        await self.wait_for_refresh()
        if self.is_active:
            self.unfinished = await last_unfinished(self.app)
            self.standing = await self.app.standing(self.settings.chosen_game)

    def _entries(self) -> list[Entry]:
        settings, game = self.settings, self.settings.chosen_game
        if self.group == "top":
            roomy = not self.is_cramped
            found = {name: entries.entry(name, settings, roomy) for name in GROUPS["top"]}
            return list((found | {"continue": self._continue(found["continue"])}).values())
        if self.group == "levels":
            found_here = entries.levels(game, self.standing.beaten, settings)
        elif self.group == "more":
            found_here = entries.other_opponents(game)
        else:
            found_here = [entries.entry(name, settings) for name in GROUPS[self.group]]
        return [*found_here, Entry(say("keys.back"), "back", hint="esc", dim=True)]

    def _continue(self, entry: Entry) -> Entry:
        if isinstance(self.unfinished, Match):
            return entry._replace(about=describe_lineup(self.unfinished))
        if self.unfinished:
            return entry._replace(about=say("menu.continue_online"))
        return entry._replace(about=say("menu.nothing_to_continue"), dim=True)

    def _show(self) -> None:
        settings, game, standing = self.settings, self.settings.chosen_game, self.standing
        names = [*(rung.opponent for rung in game.ladder), settings.opponent]
        modes = {mode: say(f"mode.{mode}") for mode in ("pvp", settings.mode) if mode != "pvc"}
        self.level.options = {name: name_opponent(game, name) for name in names} | modes
        self.level.value = settings.opponent if settings.mode == "pvc" else settings.mode
        self.level.beaten, self.games.value = standing.beaten, settings.game
        self.menu.entries = self._entries()
        counts = {"beaten": len(standing.beaten), "levels": len(game.ladder)}
        rating = standing.rating
        self.progress.update(say("menu.standing", rating=rating, **counts) if rating else "")
        self._describe()

    @on(Menu.Pointed)
    @on(DescendantFocus)
    def _describe(self) -> None:
        settings, game, entry = self.settings, self.settings.chosen_game, self.menu.entry
        about, picture = entry.about, showcase(game)
        if self.games.has_focus:
            about = say(f"rules.{game.key}")
        elif self.level.has_focus and settings.mode == "pvc":
            about = describe_opponent(game, settings.opponent)
        elif entry.action == ACTIONS["continue"] and isinstance(self.unfinished, Match):
            picture = self.unfinished
        self.about.update(about)
        self.board.match = picture
