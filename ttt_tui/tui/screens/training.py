"""Watch the learners improve."""

import asyncio
from functools import partial
from random import Random
from time import monotonic
from typing import TYPE_CHECKING

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import AwaitMount

from ttt_tui.learning.matchbox import LEARNERS
from ttt_tui.match import Match
from ttt_tui.opponents.registry import LEARNERS_GAME
from ttt_tui.summary import describe_grades
from ttt_tui.text import say
from ttt_tui.tui.board.widget import Board
from ttt_tui.tui.host import host
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.widgets.choice import Choice, Controls
from ttt_tui.tui.widgets.status import Status
from ttt_tui.tui.widgets.text import Text
from ttt_tui.tui.work import Stop, preload

if TYPE_CHECKING:
    from ttt_tui.tui.lessons import Pupil
    from ttt_tui.tui.widgets.chart import Chart

SPEEDS = {
    "watch": (1, 0.4),
    "slow": (2, 0.2),
    "brisk": (20, 0.1),
    "fast": (200, 0.1),
    "flat": (25_000, 0),
}
"""Games in a round, and the seconds to pause after it or, when watching, after each move."""
CHARTS = {"easy": ("wins", "losses"), "worst": ("worst_case",)}
SAVE_SECONDS = 3
FLAT_ROUND_SECONDS = 0.25


class TrainingScreen(Page):
    """Runs rounds of self-play on the archive's thread, and charts each."""

    AUTO_FOCUS = "#speed"
    BINDINGS = [
        key("space", "start", "start"),
        key("space", "pause", "pause"),
        key("w", "next_pupil", "pupil"),
        key("up,down,k,j", "app.focus_next"),
        key("b", "bags", "bags"),
        key("d,delete", "reset", "reset"),
    ]
    DEFAULT_CSS = """
    TrainingScreen {
        #class { width: 30%; min-width: 29; padding: 0 1; }
        Board { margin-bottom: 1; }
        #marks { height: 4; max-height: 100%; }
        #charts { padding-right: 1; }
        .title { text-align: center; text-wrap: nowrap; text-style: bold; }
        &.-narrow #class { width: 1fr; layout: horizontal; }
        &.-narrow #marks { width: 1fr; }
        &.-narrow Board { margin: 0; }
        &.-narrow #charts, &.-short #charts .easy, &.-short.-usual Board { display: none; }
    }
    """

    def __init__(self) -> None:
        super().__init__(say("training.title"))
        pupils = {name: name for name in LEARNERS} | {"both": say("training.both")}
        speeds = {name: say(f"training.{name}") for name in SPEEDS}
        self.who = Choice(
            say("training.who"), pupils, "learner", lambda _: self._run(), id="pupils"
        )
        self.speed = Choice(
            say("training.speed"), speeds, "fast", lambda _: self._run(), id="speed"
        )
        self.board, self.marks = Board(Match.blank(LEARNERS_GAME)), Text(id="marks")
        self.status = Status()
        self.training = False
        self._pupils: dict[str, Pupil] = {}
        self._charts: dict[str, Chart] = {}

    def content(self) -> ComposeResult:
        yield Controls(self.who, self.speed)
        yield Horizontal(Vertical(self.board, self.marks, id="class"), Vertical(id="charts"))
        yield self.status

    def on_mount(self) -> None:
        self._archive = host(self).archive
        self._prepare()

    @work
    async def _prepare(self) -> None:
        await preload(
            "ttt_tui.tui.lessons", "ttt_tui.tui.widgets.curves", "ttt_tui.tui.widgets.chart"
        )
        from ttt_tui.tui.lessons import Pupil
        from ttt_tui.tui.widgets.chart import Chart

        for name in CHARTS:
            self._charts[name] = Chart().add_class(name)
            title = Text(say(f"training.chart_{name}"), classes=f"title {name}")
            self.query_one("#charts").mount(title, self._charts[name])
        self._pupils = {name: Pupil(name, Random(host(self).rng.random())) for name in LEARNERS}
        self._run()
        self.set_interval(SAVE_SECONDS, lambda: self._save() if self.training else None)

    def on_unmount(self) -> None:
        self._save()

    def action_start(self) -> None:
        self.training = True
        self._run()

    def action_pause(self) -> None:
        self.training = False
        self._run()

    def action_next_pupil(self) -> None:
        self.who.action_step(1)

    def action_bags(self) -> AwaitMount:
        self.action_pause()
        return host(self).go.open("bags", LEARNERS_GAME, self._chosen[0].memory)

    def action_reset(self) -> AwaitMount:
        def reset() -> None:
            for pupil in self._chosen:
                self._archive.attempt(partial(pupil.sync, reset=True))
            self._run()

        self.action_pause()
        names = ", ".join(pupil.memory.name for pupil in self._chosen)
        return host(self).go.open("confirm", say("training.confirm", name=names), reset)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in {"start", "pause"}:
            return self.training == (action == "pause")
        return action not in {"bags", "reset"} or bool(self._pupils)

    @property
    def _chosen(self) -> list["Pupil"]:
        return [each for name, each in self._pupils.items() if self.who.value in {name, "both"}]

    def _save(self) -> None:
        for pupil in self._pupils.values():
            self._archive.attempt(pupil.sync, insist=True)

    @work(exclusive=True, group="training")
    async def _run(self) -> None:
        self.refresh_bindings()
        self.status.report(
            say("training.running" if self.training else "training.paused"), busy=self.training
        )
        if not self._pupils:
            return
        self._save()
        games, pause = SPEEDS[self.speed.value]
        await self._play(0)  # Waits for the save, which also loads.
        await self._draw()
        while self.training:
            game = await self._play(games)
            await self._draw()
            first = game.start_ply if self.speed.value == "watch" else len(game.moves)
            for ply in range(first, len(game.moves) + 1):
                self.board.show(game.at(ply))
                await asyncio.sleep(pause)

    async def _play(self, games: int) -> Match:
        """Play a round, and return its last game."""
        pupils, stop, flat_out = self._chosen, Stop(), self.speed.value == "flat"

        def play() -> Match:
            # Flat out, a round is as long as it takes for drawing it not to slow the keys.
            until = monotonic() + (FLAT_ROUND_SECONDS if flat_out else 0)
            while games and not stop.is_set():
                for pupil in pupils:
                    pupil.train(games, stop)
                if monotonic() >= until:
                    return pupils[0].trainer.last_game()
            return self.board.match

        try:
            return await self._archive.in_turn(play)
        finally:
            stop.set()

    async def _draw(self) -> None:
        from ttt_tui.tui.widgets.curves import legend, plot_curves

        curves = {pupil.memory.name: pupil.curve for pupil in self._chosen}
        lines = []
        for name, curve in curves.items():
            played, grades = curve[-1]
            title = say("training.pupil", name=name, games=f"{played:,}")
            lines += [
                legend(name, host(self).palette, title),
                Content(describe_grades(grades)),
            ]
        self.marks.update(Content("\n").join(lines))
        self.marks.styles.height = 4 * len(curves)
        for name, chart in self._charts.items():
            await chart.show(partial(plot_curves, curves, CHARTS[name]))
