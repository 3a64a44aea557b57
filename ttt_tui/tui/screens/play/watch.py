"""Two computers play each other, at the watcher's pace."""

from collections.abc import Callable
from functools import partial
from time import monotonic

from textual import events
from textual.app import ComposeResult
from textual.reactive import var
from textual.timer import Timer

from ttt_tui.match import Match
from ttt_tui.referee import ComputerTurn
from ttt_tui.rules import Move
from ttt_tui.text import say
from ttt_tui.tui import routes
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.coach.coaching import Coaching
from ttt_tui.tui.screens.play.learner import Learning
from ttt_tui.tui.screens.play.viewing import Viewing, ViewingPanel

MOVE_SECONDS, RESULT_SECONDS = 0.7, 3.0
"""How long a move, and a result within a series, stay in view at the usual speed."""


class WatchScreen(Coaching, Learning):
    """The computers think at once. Their moves are held back until they are due."""

    BINDINGS = [
        key("space", "pause", "pause"),
        key("space", "resume", "resume"),
        key("right,l,full_stop", "step", "step"),
        key("minus", "speed(-1)", "speed", "-+"),
        key("plus,equals_sign", "speed(1)"),
    ]
    DEFAULT_CSS = "WatchScreen.-short ViewingPanel { margin-top: 0; }"

    viewing = var(Viewing(), init=False, always_update=True, bindings=True)

    def __init__(self, match: Match, viewing: Viewing | None = None) -> None:
        super().__init__(match)
        self.set_reactive(WatchScreen.viewing, viewing or Viewing())
        self._held: Callable[[], None] | None = None
        """What comes next: a move, or another game."""
        self._changed_at, self._steps_asked = monotonic(), 0
        self._timer: Timer | None = None
        if self.viewing.has_more:
            self.ending.display = False  # The next game comes without being asked for.

    def panel(self) -> ComposeResult:
        for widget in super().panel():
            yield widget
            if widget is self.scoreboard:
                yield ViewingPanel().data_bind(WatchScreen.viewing)

    @property
    def is_over(self) -> bool:
        """Whether there is nothing more to watch."""
        return bool(self.match.outcome) and not self.viewing.has_more

    def keep(self, match: Match) -> None:
        if self.viewing.stored:
            super().keep(match)

    def follow(self, match: Match) -> None:
        self._changed_at = monotonic()
        super().follow(match)
        if match.outcome and self.viewing.has_more:
            self._steps_asked = 0  # Those were for moves, and must not skip the result.
            self._hold(self.action_rematch)

    async def reply(self, turn: ComputerTurn, move: Move, asked_at: float) -> None:
        self._hold(partial(self.referee.finish_turn, turn, move))

    def describe(self) -> None:
        super().describe()
        self.query_one(ViewingPanel).display = not self.is_over
        if self.viewing.paused and not self.match.outcome:
            self.status.report(self.headline or say("watch.waiting"), busy=self._steps_asked > 0)

    def watch_viewing(self) -> None:
        self.describe()
        self._go_on()

    def on_screen_resume(self) -> None:
        self._changed_at = monotonic()
        self._go_on()

    def on_key(self, event: events.Key) -> None:
        if event.key.isdigit() and not self.match.outcome:
            self.status.warn(say("watch.hands_off"))

    def on_play(self, message: routes.Play) -> None:
        """The next game is watched in the same way."""
        if message.match and not message.match.has_local_person and self.is_active:
            message.stop()
            number = self.viewing.number + bool(self.match.outcome)
            self.app.pop_screen()
            self.app.push_screen(WatchScreen(message.match, self.viewing._replace(number=number)))

    def action_pause(self) -> None:
        self.viewing = self.viewing._replace(paused=True)

    def action_resume(self) -> None:
        self._steps_asked = 0
        self.viewing = self.viewing._replace(paused=False)

    def action_step(self) -> None:
        self._steps_asked += 1
        self.action_pause()

    def action_speed(self, step: int) -> None:
        self.viewing = self.viewing.faster(step)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action not in {"pause", "resume", "step", "speed"}:
            return super().check_action(action, parameters)
        return not self.is_over and action != ("pause" if self.viewing.paused else "resume")

    def _hold(self, what_next: Callable[[], None]) -> None:
        self._held = what_next
        self._go_on()

    def _go_on(self) -> None:
        """Let go of what is held if it is due. Nothing is, while another screen covers this one."""
        if self._timer:
            self._timer.stop()
        if not (self._held and self.is_active):
            return
        seconds = (RESULT_SECONDS if self.match.outcome else MOVE_SECONDS) / self.viewing.speed
        left = self._changed_at + seconds - monotonic()
        if self._steps_asked or (left <= 0 and not self.viewing.paused):
            what_next, self._held = self._held, None
            self._steps_asked = max(self._steps_asked - 1, 0)
            what_next()
        elif not self.viewing.paused:
            self._timer = self.set_timer(left, self._go_on)
