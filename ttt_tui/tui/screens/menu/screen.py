"""The first screen."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from textual import events, on, work
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.reactive import reactive, var

from ttt_tui.config.settings import Settings
from ttt_tui.match import Match
from ttt_tui.opponents.names import describe_opponent, name_opponent
from ttt_tui.progress.ratings import Standing
from ttt_tui.storage.archive import deferred
from ttt_tui.text import say
from ttt_tui.tui.board.widget import SampleBoard
from ttt_tui.tui.input_rules import ContentAppeared
from ttt_tui.tui.keys import EARLY, forward, key
from ttt_tui.tui.screens.menu import entries
from ttt_tui.tui.screens.menu.entries import ACTIONS, BEATEN, GROUPS, KEYS
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.showcase import showcase
from ttt_tui.tui.unfinished import last_unfinished
from ttt_tui.tui.widgets.choice import Choice, GameTabs
from ttt_tui.tui.widgets.key_bar import key_hint
from ttt_tui.tui.widgets.logo import Logo
from ttt_tui.tui.widgets.menu import Menu, MenuEntry
from ttt_tui.tui.widgets.text import PlainText, clickable
from ttt_tui.tui.window import TALL_HEIGHT
from ttt_tui.tui.wording import NO_MATCH, describe_lineup, describe_placement

if TYPE_CHECKING:
    from ttt_tui.online.client.seats import Seat

ROWS_FOR_TODAY = 24
"""In a shorter window, the suggestion for today would make the list scroll."""


class GameMenu(Menu):
    """A menu under `GameTabs`. Left and Right change the game, and Up at the top leaves it."""

    BINDINGS = [
        key("left,h", f"screen.{forward(GameTabs.action_switch, -1)}", "game", "←→"),
        key("right,l", f"screen.{forward(GameTabs.action_switch, 1)}"),
    ]

    def action_cursor_up(self) -> None:
        if self.highlighted:
            super().action_cursor_up()
        else:
            self.screen.focus_previous()


class LevelChoice(Choice):
    """The chosen level. Its signs step along the ladder, and its name opens the whole list."""

    BINDINGS = [key("enter,space", "screen.enter('levels')", "levels", "⏎")]
    FOCUS_ON_CLICK = False

    beaten: reactive[Collection[str]] = reactive(())

    def action_climb(self, step: int) -> None:
        self.action_step(step)

    def render(self) -> Content:
        # Without the focus, the arrows change the game.
        left, right = "◀▶" if self.has_focus else "−+"
        name = Content.assemble(
            (self.options.get(self.value, self.value), "bold"),
            (f" {BEATEN}" * (self.value in self.beaten), "bold $text-success"),
        )
        room = max(self.size.width - 6, 1)
        name = name.pad_left(max(room - name.cell_length, 0) // 2).truncate(room, pad=True)
        return Content.assemble(
            clickable(Content.styled(f" {left} ", "bold $text-primary"), "step(-1)"),
            clickable(name, "screen.enter('levels')"),
            clickable(Content.styled(f" {right} ", "bold $text-primary"), "step(1)"),
        )


class MenuScreen(Page):
    """The game, the level and a list of things to do, beside a picture of the game."""

    AUTO_FOCUS = "GameMenu"
    BINDINGS = [
        *(key(KEYS[name], ACTIONS[name]) for name in KEYS if name not in {"even", "help", "quit"}),
        key(KEYS["even"], ACTIONS["even"], "even", rank=EARLY),
        key("enter", "app.play"),  # From the row of games, which has no use for Enter itself.
        key("v", "enter('levels')", "levels", rank=EARLY),
        key("minus", forward(LevelChoice.action_climb, -1)),
        key("plus,equals_sign", forward(LevelChoice.action_climb, 1)),
        key("up,k", "app.focus_previous", "move", "↑↓"),
        key("down,j", "app.focus_next"),
    ]
    DEFAULT_CSS = """
    MenuScreen {
        #heading { display: none; }
        Logo { height: 3; margin-top: 1; content-align: center middle; }
        #about, #standing { text-align: center; color: $text-muted; }
        #about { min-height: 3; padding: 0 2; content-align: center middle; }
        Horizontal { align: center middle; margin: 1 1 0 1; }
        #choices { width: 36; max-height: 21; }
        Choice, #group, #today { padding: 0; text-align: center; background: $surface; }
        #today { display: none; height: 1; margin-top: 1; }
        LevelChoice, #group { margin: 1 0; }
        #group { display: none; text-style: bold; }
        #picture { max-width: 42; margin-left: 2; }
        &.-wide Horizontal { padding: 0 2; }
        &.-tall Logo { height: 1fr; max-height: 9; min-height: 3; }
        &.-tall Horizontal { height: 3fr; min-height: 21; }
        &.-tall #choices { max-height: 30; align-vertical: middle; }
        &.-tall GameMenu { max-height: 15; }
        &.-tall #picture { max-width: 72; max-height: 30; margin-left: 4; }
        &.-narrow #picture { display: none; }
        &.-short Logo { height: 1; margin: 0; }
        &.-short Horizontal { margin: 0 2; }
        &.-short LevelChoice, &.-short #group { margin: 0; }
        &.-short #choices { max-height: 100%; align-vertical: middle; }
        &.-short GameMenu { max-height: 12; }
        &.-short #about, &.-narrow #about { min-height: 1; padding: 0; }
    }
    """

    group = var("top", init=False, bindings=True)
    """The name of the list that is open."""
    highlighted_row = var(0, init=False)
    standing = var(Standing(), init=False)
    unfinished: "var[Match | Seat | None]" = var(None, init=False)
    """What Continue would return to."""

    # These are computed from the above and from the settings.
    menu_entries: var[Sequence[MenuEntry]] = var(())
    level_options: var[Mapping[str, str]] = var(dict)
    level = var("")
    picture = var(NO_MATCH)
    standing_text = var("")
    about = var("")
    has_room_for_today = var(False)

    def __init__(self) -> None:
        super().__init__("")
        self.games = GameTabs(self.settings.game)
        self.level_choice = LevelChoice("", {}, "", id="level")
        self.group_title = PlainText(id="group")
        self.menu, self.today = GameMenu(self.menu_entries), PlainText(id="today")
        self._suggest("daily", say("menu.today_daily"))  # This stands until the history is read.

    def compose_body(self) -> ComposeResult:
        yield Logo(say("menu.title"))
        with Horizontal():
            with Vertical(id="choices"):
                yield self.games
                yield self.level_choice.data_bind(
                    options=MenuScreen.level_options, value=MenuScreen.level
                )
                yield self.group_title
                yield self.menu.data_bind(entries=MenuScreen.menu_entries)
                yield self.today
            with Vertical(id="picture"):
                yield SampleBoard(self.picture).data_bind(Page.palette, match=MenuScreen.picture)
                yield PlainText(id="standing").data_bind(text=MenuScreen.standing_text)
        yield PlainText(id="about").data_bind(text=MenuScreen.about)

    def on_option_list_option_highlighted(self) -> None:
        self.highlighted_row = self.menu.highlighted or 0

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Let Enter start the game after a click on a game or a level."""
        if isinstance(self.get_widget_at(*event.screen_offset)[0], Choice) and self.group == "top":
            self.menu.highlighted = 0
            self.menu.focus()

    def on_choice_changed(self, message: Choice.Changed) -> None:
        if message.choice is self.games:
            self.app.change_settings(game=message.value)
        elif message.value in {"pvp", "cvc"}:
            self.app.change_settings(mode=message.value)
        else:
            self.app.change_settings(mode="pvc", levels={self.settings.game: message.value})

    def watch_settings(self, before: Settings, settings: Settings) -> None:
        if before.game != settings.game:
            self.games.value, self.standing = settings.game, Standing()
            self._read_history()

    def watch_standing(self, standing: Standing) -> None:
        self.level_choice.beaten = standing.beaten

    def watch_has_room_for_today(self, has_room: bool) -> None:
        self.today.display = has_room

    def watch_group(self, before: str, group: str) -> None:
        """Name the open list, and highlight the entry that led to the last one, or the level."""
        has_title = group not in {"top", "levels"}  # A level over Lessons would seem to be theirs.
        self.group_title.update(say(f"menu.{group}") if has_title else "")
        self.group_title.display, self.level_choice.display = has_title, not has_title
        wanted = {f"enter({before!r})", f"choose({self.level!r})"}
        actions = [entry.action for entry in self.menu_entries]
        self.menu.highlighted = next((n for n, each in enumerate(actions) if each in wanted), 0)
        self.menu.focus()
        self.post_message(ContentAppeared())

    def compute_menu_entries(self) -> Sequence[MenuEntry]:
        settings, game = self.settings, self.settings.chosen_game
        if self.group == "top":
            top = {name: entries.entry(name, settings) for name in GROUPS["top"]}
            return list((top | {"continue": self._describe_continue(top["continue"])}).values())
        if self.group == "levels":
            levels = entries.opponents(game, self.standing.beaten)
            listed = [entries.entry("even", settings), *levels]
        else:
            listed = [entries.entry(name, settings) for name in GROUPS[self.group]]
        return [*listed, MenuEntry(say("keys.back"), "back", hint="esc")]

    def compute_level_options(self) -> Mapping[str, str]:
        settings, game = self.settings, self.settings.chosen_game
        names = [*(level.opponent for level in game.ladder), settings.opponent]
        saved_mode = {} if settings.mode == "pvc" else {settings.mode: say(f"mode.{settings.mode}")}
        return {name: name_opponent(game, name) for name in names} | saved_mode

    def compute_level(self) -> str:
        return self.settings.opponent if self.settings.mode == "pvc" else self.settings.mode

    def compute_picture(self) -> Match:
        is_on_continue = self._highlighted_entry.action == ACTIONS["continue"]
        if is_on_continue and self.focused is self.menu and isinstance(self.unfinished, Match):
            return self.unfinished
        return showcase(self.settings.chosen_game)

    def compute_standing_text(self) -> str:
        rating, beaten = self.standing.rating, len(self.standing.beaten)
        levels = len(self.settings.chosen_game.ladder)
        if rating is None:
            return describe_placement(self.standing) if self.standing.games else ""
        return say("menu.standing", rating=rating, beaten=beaten, levels=levels)

    def compute_has_room_for_today(self) -> bool:
        return self.window.height >= (TALL_HEIGHT if self.group == "levels" else ROWS_FOR_TODAY)

    def compute_about(self) -> str:
        """Describe whatever has the focus."""
        if self.focused is self.games:
            return say(f"rules.{self.settings.game}")
        # The game and the level stand just above Play, so it need not name them again.
        is_on_play = self._highlighted_entry.action == ACTIONS["play"] and not self.window.is_short
        if (self.focused is self.level_choice or is_on_play) and self.settings.mode == "pvc":
            game, opponent = self.settings.chosen_game, self.settings.opponent
            name = name_opponent(game, opponent, short=True)
            return say("menu.opponent_about", name=name, about=describe_opponent(game, opponent))
        return self._highlighted_entry.about

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "back":
            return self.group != "top"
        return super().check_action(action, parameters)

    def action_enter(self, group: str) -> None:
        self.group = group

    def action_choose(self, level: str) -> None:
        self.level_choice.action_pick(level)
        self.group = "top"

    def action_back(self) -> None:
        self.group = next((name for name in GROUPS if self.group in GROUPS[name]), "top")

    @property
    def _highlighted_entry(self) -> MenuEntry:
        listed = self.compute_menu_entries()
        return listed[min(self.highlighted_row, len(listed) - 1)]

    def _describe_continue(self, entry: MenuEntry) -> MenuEntry:
        if isinstance(self.unfinished, Match):
            return entry._replace(about=describe_lineup(self.unfinished))
        if self.unfinished:
            return entry._replace(about=say("menu.continue_online"))
        return entry._replace(about=say("menu.nothing_to_continue"), is_dim=True)

    def _suggest(self, entry: str, words: str) -> None:
        """Show what to do today. A click on it presses the key of that entry."""
        self.today.update(key_hint(self.app, key(KEYS[entry], ""), words))

    @on(events.ScreenResume)
    @work(exclusive=True)
    async def _read_history(self) -> None:
        await self.app.wait_for_paint(self)
        if self.is_active:
            self.unfinished = await last_unfinished(self.app)
            self.standing = await self.app.standing(self.settings.chosen_game)
            query = deferred("practice.today:suggestion", self.settings.chosen_game)
            if suggestion := await self.app.look_up(query, None):
                self._suggest(*suggestion)
