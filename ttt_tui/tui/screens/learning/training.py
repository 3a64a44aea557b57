"""The screen on which the learners play themselves, and their progress is charted."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random

from textual import on, work
from textual.app import ComposeResult
from textual.containers import Grid, Vertical
from textual.content import Content
from textual.events import ScreenResume
from textual.reactive import var

from ttt_tui.errors import TttError
from ttt_tui.learning.learner import DamagedMemory
from ttt_tui.learning.stored import StoredLearner
from ttt_tui.learning.training import LearningStep, Training
from ttt_tui.match import Match
from ttt_tui.opponents.names import name_opponent
from ttt_tui.text import explain, say
from ttt_tui.threads import run_stoppable
from ttt_tui.tui.board.widget import Board
from ttt_tui.tui.engines import EngineWanted
from ttt_tui.tui.keys import EARLY, FIRST, LATE, key
from ttt_tui.tui.screens.learning.chart import Chart, GradeSummary, LearnerProgress
from ttt_tui.tui.screens.learning.controls import TrainingControls
from ttt_tui.tui.screens.learning.step_panel import StepPanel, describe_reward
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.widgets.choice import Choice
from ttt_tui.tui.widgets.dialog import Dialog
from ttt_tui.tui.widgets.playback import move_by_move
from ttt_tui.tui.widgets.status import Status
from ttt_tui.tui.widgets.text import clickable

SAVE_SECONDS = 3
TEST_FRAME_SECONDS = 0.15
"""How often the board is brought up to date while the learner plays a test game."""


class TrainingScreen(Page):
    """Runs rounds of self-play on a thread, for as long as it is in view."""

    AUTO_FOCUS = "#speed"
    CSS_PATH = "training.tcss"
    BINDINGS = [
        key("space", "train(True)", "start", rank=FIRST),
        key("space", "train(False)", "pause", rank=FIRST),
        key("n", "one_game", "one_game", rank=EARLY),
        key("w", "next_learner", "pupil", rank=LATE),
        key("b", "bags", "beads", rank=EARLY),
        key("d,delete", "reset", "reset"),
    ]

    is_training = var(False, init=False, bindings=True)
    progress: var[tuple[LearnerProgress, ...]] = var((), init=False)
    learning_step: var[LearningStep | None] = var(None, init=False)
    activity = var("", init=False)
    trouble = var("", init=False)
    status_text = var(Content())

    def __init__(self) -> None:
        super().__init__(say("training.title"))
        self.controls = TrainingControls(self.settings.chosen_game)
        self.board = Board(Match.blank(self.controls.game))
        self.step_panel = StepPanel()
        self._thread = ThreadPoolExecutor(1, "training")  # A new round waits for a stopped one.
        self._wants_one_game = False
        self._last_step: LearningStep | None = None
        """What the latest single game has taught, even while that game is still being shown."""
        self._trainings: dict[tuple[str, str], Training] = {}
        self._chosen: list[Training] = []

    def compose_body(self) -> ComposeResult:
        charts = Chart(), Chart(id="second")
        for chart in charts:
            chart.data_bind(Page.palette, TrainingScreen.progress)
        yield Grid(
            self.controls,
            Vertical(*charts, id="charts"),
            self.step_panel.data_bind(Page.settings, step=TrainingScreen.learning_step),
            self.board.data_bind(Page.palette),
            GradeSummary().data_bind(Page.palette, TrainingScreen.progress),
        )
        yield Status().data_bind(
            text=TrainingScreen.status_text, is_busy=TrainingScreen.is_training
        )

    async def on_mount(self) -> None:
        self.set_interval(SAVE_SECONDS, self._save)
        await self._choose_learners()

    def on_screen_suspend(self) -> None:
        self.workers.cancel_group(self, "training")
        self._save()

    def on_unmount(self) -> None:
        self._thread.shutdown(wait=False)
        self._save()

    async def on_choice_changed(self, message: Choice.Changed) -> None:
        if message.choice.id in {"game", "who"}:
            await self._choose_learners()
        for training in self._chosen:
            training.teaching = self.controls.teaching
        if message.choice.id == "speed":
            self.set_class(self.controls.speed.is_game_by_game, "-watching")
            self._wants_one_game &= self.controls.speed.is_game_by_game
            self.learning_step = self._last_step = None
            self._train()

    def watch_learning_step(self) -> None:
        self.board.notes = {}

    def on_step_panel_moved(self, message: StepPanel.Moved) -> None:
        if self.learning_step:
            self.board.match, self.board.notes = message.match, message.notes

    def action_one_game(self) -> None:
        self._wants_one_game, self.is_training = True, False
        self.controls.slow_down()
        self.call_later(self._train)

    def action_train(self, is_training: bool) -> None:
        self.is_training = is_training
        self._train()

    def action_next_learner(self) -> None:
        self.controls.who.action_step(1)

    def action_bags(self) -> None:
        self.app.open("bags", self._chosen[0].learner)

    @work(group="reset")
    async def action_reset(self) -> None:
        self.action_train(False)
        names = [name_opponent(self.controls.game, name) for name in self.controls.names]
        question = say("training.confirm", name=f" {say('training.and')} ".join(names))
        if await self.app.push_screen_wait(Dialog(question)):
            for name, training in zip(names, self._chosen, strict=True):
                try:
                    await self.app.archive.erase(training.reset)
                except TttError as error:
                    words = say("training.not_reset", name=name, cause=explain(error))
                    self.notify(words, severity="error", markup=False)
            self.learning_step = self._last_step = None
            self._train()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "train":
            return parameters != (self.is_training,)
        return action != "next_learner" or len(self.controls.game.learners) > 1

    def compute_status_text(self) -> Content:
        """Say what is wrong, or explain the control in focus, or else say what is going on."""
        name = self.focused and self.focused.id
        about = say(f"training.{name}_about") if name in {"explore", "rate"} else ""
        step = self.learning_step if self.window.is_cramped else None  # Its panel has no room.
        reward = describe_reward(step, self.settings.symbols) if step else ""
        words = Content(self.trouble or about or reward or self.activity)
        return clickable(words, "app.simulate_key('space')")

    async def _choose_learners(self) -> None:
        game, names = self.controls.game, self.controls.names
        for name in names:
            if (game.key, name) not in self._trainings:
                stored = await asyncio.to_thread(StoredLearner, game, name)  # It may import numpy.
                self._trainings[game.key, name] = Training(stored, Random(self.app.rng.random()))
        self._chosen = [self._trainings[game.key, name] for name in names]
        for training in self._chosen:
            training.teaching = self.controls.teaching = self._chosen[0].teaching
        self.learning_step = self._last_step = None
        self.refresh_bindings()
        self.post_message(EngineWanted(game))
        self._train()

    def _save(self) -> None:
        for training in self._trainings.values():
            self.app.archive.keep_trying(training.stored.save)

    @on(ScreenResume)
    @work(exclusive=True, group="training")
    async def _train(self) -> None:
        """Load and grade the chosen learners, then train them for as long as that is wanted."""
        try:
            await self._load()
            self.trouble = ""
            await self._grade()
            while self.is_training or self._wants_one_game:
                self.activity = say("training.running")
                if self._wants_one_game or self.controls.speed.is_game_by_game:
                    await self._play_one_game()
                else:
                    await self._play_round()
                await self._grade()
            self.activity, self.learning_step = say("training.paused"), self._last_step
        except TttError as error:
            self.is_training, self.trouble = False, explain(error)

    async def _load(self) -> None:
        try:
            for training in self._chosen:
                self.app.archive.keep_trying(training.stored.save)
                await self.app.archive.read(training.stored.load)
        except DamagedMemory:
            raise
        except TttError as error:  # It can still learn, and be saved later.
            self.app.report_problem(error)
        finally:
            self._show_progress()
        if not self.learning_step:
            self._show_sample()

    async def _play_round(self) -> None:
        speed = self.controls.speed
        games = speed.round_after(min(each.learner.games for each in self._chosen))
        games = min(games, *(each.games_until_grade or games for each in self._chosen))
        for training in self._chosen:
            await run_stoppable(partial(training.play, games), executor=self._thread)
        self._show_progress()
        self._show_sample()
        await asyncio.sleep(speed.pause)

    async def _play_one_game(self) -> None:
        """Show a game move by move, and then what the first learner has learnt from it."""
        step, *_ = [
            await run_stoppable(training.take_step, executor=self._thread)
            for training in self._chosen
        ]
        self._wants_one_game, self.learning_step, self._last_step = False, None, step
        self._show_progress()
        match, pause = step.match, self.controls.speed.pause
        async for shown in move_by_move(match, match.start_ply, pause):
            self.board.match = shown
        self.learning_step = step
        if self.is_training:
            await self.step_panel.walk_back()

    async def _grade(self) -> None:
        for training in self._chosen:
            # A pause also ends a test. Only a new learner's is always quick.
            if training.is_time_to_grade and (self.is_training or not training.learner.games):
                timer = self.set_interval(TEST_FRAME_SECONDS, self._show_test)
                try:
                    grade = partial(training.grade, ladder=True)
                    await run_stoppable(grade, executor=self._thread)
                finally:
                    timer.stop()
                self._show_progress()

    def _show_test(self) -> None:
        self.activity, self.learning_step = say("training.testing"), None
        self._show_sample()

    def _show_sample(self) -> None:
        self.board.match = self._chosen[0].sample

    def _show_progress(self) -> None:
        self.progress = tuple(
            LearnerProgress(each.learner, each.learner.games, each.stored.curve, each.earlier)
            for each in self._chosen
        )
        for training in self._chosen:
            for words in training.stored.take_news():
                self.notify(words, markup=False)
