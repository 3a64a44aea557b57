"""Statistics: one page about the player."""

from contextlib import aclosing
from functools import partial

from textual import events, on, work
from textual.app import ComposeResult
from textual.containers import Grid
from textual.content import Content
from textual.reactive import var

from ttt_tui.config.settings import Settings
from ttt_tui.errors import TttError
from ttt_tui.games import GAMES
from ttt_tui.practice.course import lesson_on
from ttt_tui.progress import standing as progress
from ttt_tui.progress.recent_play import RecentPlay
from ttt_tui.progress.reviewing import recent_play
from ttt_tui.progress.standing import Profile
from ttt_tui.rules import Game
from ttt_tui.text import explain, say
from ttt_tui.tui.keys import EARLY, key
from ttt_tui.tui.screens.games import cards
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.widgets.choice import SWITCH_GAME_KEYS, GameTabs
from ttt_tui.tui.widgets.key_bar import showing_wait
from ttt_tui.tui.widgets.text import PlainText, ScrollArea
from ttt_tui.tui.wording import refusal_content


class StatsScreen(Page):
    """The rating, the ladder, recent results and accuracy, in one game at a time."""

    AUTO_FOCUS = "ScrollArea"
    BINDINGS = [
        key("p", "play", "play", rank=EARLY),
        key("z", "practise", "practise"),
        key("x", "learn", "learn"),
        *SWITCH_GAME_KEYS,
    ]
    DEFAULT_CSS = """
    StatsScreen {
        GameTabs { margin-top: 1; padding: 0; text-align: center; }
        ScrollArea { padding: 0 1; align-horizontal: center; }
        ScrollArea > * { max-width: 128; }
        Grid {
            grid-size: 2 2; grid-rows: 11 1fr; grid-gutter: 0 1;
            height: 1fr; min-height: 18; max-height: 42;
        }
        RecordCard, RecentCard { height: 100%; content-align-vertical: middle; }
        #left-out { padding: 0 2; color: $text-muted; }
        &.-tall GameTabs { margin: 1 0; }
        &.-tall Grid { grid-rows: 3fr 2fr; min-height: 19; }
        &.-tall AccuracyCard Trend { margin-bottom: 1; }
        &.-short GameTabs { margin: 0; }
        &.-narrow ScrollArea { padding: 0; }
        &.-narrow Grid { grid-size: 1 4; grid-rows: 10 auto 7 7; height: auto; max-height: 99; }
        &.-narrow Grid RecordCard { height: auto; }
    }
    """

    profile = var(Profile(), init=False, always_update=True)
    recent_play = var(RecentPlay(), init=False, always_update=True, bindings=True)

    def __init__(self) -> None:
        super().__init__(say("stats.title"))
        self.games = GameTabs(self.settings.game)
        self.games.can_focus = False
        self.rating, self.accuracy = cards.RatingCard(say("stats.rating")), cards.AccuracyCard()
        self.recent = cards.RecentCard(say("stats.recent"))
        self.ladder = cards.RecordCard(say("stats.ladder"))
        self.grid = Grid(self.rating, self.ladder, self.recent, self.accuracy)
        self.left_out = PlainText(id="left-out")
        self.grid.display = False  # Empty cards would show as a flicker.

    def compose_body(self) -> ComposeResult:
        yield self.games
        self.accuracy.data_bind(StatsScreen.recent_play)
        with ScrollArea():
            yield from (self.grid, self.left_out)

    @property
    def game(self) -> Game:
        return GAMES[self.games.value]

    def watch_settings(self, before: Settings, settings: Settings) -> None:
        if before.game != settings.game != self.game.key:
            self.games.action_pick(settings.game)

    def watch_profile(self, profile: Profile) -> None:
        self.rating.standing, self.recent.profile = profile.standing, profile
        self.ladder.rows = cards.ladder_rows(self.game, profile)
        counts = {"beaten": len(profile.standing.beaten), "levels": len(self.game.ladder)}
        self.ladder.border_subtitle = Content(say("stats.beaten", **counts))
        self.grid.display = True
        kinds = (say(f"stats.unrated_{why}", count=f"{n:,}") for why, n in profile.unrated.items())
        games = ", ".join(kinds)
        self.left_out.update(games and say("stats.unrated", games=games))

    def on_screen_suspend(self) -> None:
        self.workers.cancel_node(self)  # Reviews would compete with whatever has been opened.

    def on_choice_changed(self) -> None:
        self.recent_play = RecentPlay()
        self._load()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in {"practise", "learn"} or bool(self.recent_play.costliest)

    async def action_play(self) -> None:
        self.app.change_settings(game=self.game.key)
        await self.app.action_play()

    def action_practise(self, rank: int = 0) -> None:
        """Open puzzles on the idea that has cost most games, or on one further down the list."""
        idea, _ = self.recent_play.costliest[rank]
        self.app.change_settings(game=self.game.key)
        self.app.open("puzzle", None, idea)

    def action_learn(self) -> None:
        """Open the lesson on the idea that has cost most games."""
        if lesson := lesson_on(self.game, self.recent_play.costliest[0][0]):
            self.app.open("lesson", lesson)

    @on(events.ScreenResume)
    @work(exclusive=True)
    async def _load(self) -> None:
        try:
            with showing_wait(self):
                query = partial(progress.profile, game=self.game)
                self.profile = await self.app.archive.read(query)
        except TttError as error:
            self.grid.display = False
            self.left_out.update(refusal_content(explain(error)))
            return
        await self.app.wait_for_paint(self)
        try:
            async with aclosing(recent_play(self.app.archive, self.game)) as updates:
                async for update in updates:
                    self.recent_play = update
                    self.accuracy.border_subtitle = Content(say("stats.reviewing"))
        except TttError as error:
            self.accuracy.verdict.update(refusal_content(explain(error)))
        finally:
            self.accuracy.border_subtitle = None
