"""The screen on which two computers play each other, at the watcher's pace."""

from collections.abc import Callable
from time import monotonic

from textual import events, on
from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var
from textual.timer import Timer

from ttt_tui.lineup import computers
from ttt_tui.match import Match
from ttt_tui.text import say
from ttt_tui.tui.keys import FIRST, key, off_footer
from ttt_tui.tui.scores import Score
from ttt_tui.tui.screens.board_page import BoardPage
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.screens.play import dialogs
from ttt_tui.tui.screens.play.local_match import LocalMatch
from ttt_tui.tui.widgets.coach_panel import COACH_KEYS, CoachPanel
from ttt_tui.tui.widgets.computer_player import ComputerPlayer
from ttt_tui.tui.widgets.dialog import Dialog
from ttt_tui.tui.widgets.learner_panel import THOUGHTS_KEY, LearnerPanel
from ttt_tui.tui.widgets.move_list import MoveList
from ttt_tui.tui.widgets.notices import EndingNotice, NewSettingsNotice, RulesNotice
from ttt_tui.tui.widgets.result_box import MENU_KEY, RESULT_KEYS, USUAL_OFFERS, Offer, ResultBox
from ttt_tui.tui.widgets.scoreboard import Scoreboard
from ttt_tui.tui.widgets.watch_controls import WatchControls, WatchOptions
from ttt_tui.tui.wording import describe_lineup

MOVE_SECONDS, RESULT_SECONDS = 0.7, 3.0
"""How long a move, and a result within a series, stay in view at the usual speed."""


class WatchScreen(BoardPage):
    """One game between computers. They think at once, and each move is held until it is due."""

    REPLACES = "all"
    BINDINGS = [
        key("space", "pause", "pause", rank=FIRST),
        key("space", "resume", "resume", rank=FIRST),
        key("right,l,full_stop", "step", "step", rank=FIRST),
        key("minus", "speed(-1)", "speed", "-+", rank=FIRST),
        key("plus,equals_sign", "speed(1)"),
        key("p", "pick", "pick"),
        dialogs.COACH_MENU_KEY,
        *off_footer(*COACH_KEYS, *RESULT_KEYS, THOUGHTS_KEY, dialogs.SETTINGS_KEY),
        MENU_KEY,
    ]
    CSS = """
    WatchScreen.-short WatchControls { margin-top: 0; }
    WatchScreen.-over WatchControls { display: none; }
    """

    options = var(WatchOptions(), init=False, bindings=True)
    steps_asked = var(0, init=False)
    """How many moves the watcher has asked for while paused, and has yet to see."""
    score: var[Score] = var(Score)
    offers: var[tuple[Offer, ...] | None] = var(None)

    def __init__(self, match: Match, options: WatchOptions | None = None) -> None:
        super().__init__(describe_lineup(match, self.app.size.width), match, playable=False)
        self.set_reactive(WatchScreen.options, options or WatchOptions())
        self.local_match = LocalMatch(self.app, match, is_stored=self.options.is_stored)
        self._held: Callable[[], None] | None = None
        """What happens next, once it is due: a move, or the next game of a series."""
        self._shown_at = monotonic()
        self._timer: Timer | None = None

    def compose_panel(self) -> ComposeResult:
        yield Scoreboard(self.match).data_bind(BoardPage.match, Page.settings, WatchScreen.score)
        yield WatchControls().data_bind(WatchScreen.options)
        yield MoveList(self.match).data_bind(BoardPage.match, Page.settings)
        yield RulesNotice(self.match).data_bind(BoardPage.match, BoardPage.advice)
        yield LearnerPanel(self.local_match.learners).data_bind(BoardPage.match)
        yield CoachPanel(self.board).data_bind(BoardPage.match)
        yield ComputerPlayer(self.local_match.referee, self._hold).data_bind(BoardPage.match)
        yield EndingNotice().data_bind(BoardPage.match)
        yield NewSettingsNotice(self.local_match.first_settings).data_bind(
            BoardPage.match, Page.settings, Page.is_on_top
        )
        yield ResultBox().data_bind(BoardPage.match, WatchScreen.offers, Page.window)

    def on_mount(self) -> None:
        self.local_match.referee.subscribe(self._show_match)

    def on_unmount(self) -> None:
        self.local_match.referee.close()

    def on_key(self, event: events.Key) -> None:
        if event.key.isdigit() and not self.match.outcome:
            self.status.warn(say("watch.hands_off"))

    def watch_options(self) -> None:
        self._release_if_due()

    def watch_is_on_top(self) -> None:
        self._shown_at = monotonic()
        self._release_if_due()

    @property
    def is_over(self) -> bool:
        """Whether there is nothing more to watch."""
        return bool(self.match.outcome) and not self.options.has_more_games

    def compute_status_text(self) -> Content:
        if self.options.is_paused and not self.match.outcome:
            return self.brief_advice or Content(say("watch.waiting"))
        return super().compute_status_text()

    def compute_is_busy(self) -> bool:
        is_running = self.steps_asked > 0 or not self.options.is_paused
        return is_running and not (self.match.outcome or self.brief_advice)

    def compute_score(self) -> Score:
        return self.app.scores.of(self.match)

    def compute_offers(self) -> tuple[Offer, ...] | None:
        return USUAL_OFFERS if self.is_over else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "pause" | "resume":
                return not self.is_over and self.options.is_paused == (action == "resume")
            case "step" | "speed":
                return not self.is_over
            case "coach_menu":
                return not self.match.outcome
            case "pick":
                return self.options.games == 1  # A series is between the two that it was for.
        return super().check_action(action, parameters)

    def action_pause(self) -> None:
        self.options = self.options._replace(is_paused=True)

    def action_resume(self) -> None:
        self.steps_asked = 0
        self.options = self.options._replace(is_paused=False)

    def action_step(self) -> None:
        self.action_pause()
        self.steps_asked += 1
        self._release_if_due()

    def action_speed(self, step: int) -> None:
        self.options = self.options.faster(step)

    def action_coach_menu(self) -> None:
        dialogs.open_coach_menu(self)

    def action_pick(self) -> None:
        self.ask(Dialog(say("watch.pick"), dialogs.ComputerPicker(self.match)), self._show_pair)

    @on(NewSettingsNotice.RestartWanted)
    def action_rematch(self) -> None:
        """Open the next game, to be watched with the same options."""
        match = self.local_match.leave_for_next()
        if match.has_local_person:
            self.app.play(match)
        else:
            number = self.options.number + bool(self.match.outcome)
            self.app.open("watch", match, self.options._replace(number=number))

    def _show_pair(self, opponents: list[str]) -> None:
        self.local_match.give_up()
        match = Match.begin(self.match.game, computers(*opponents))
        self.app.open("watch", match, self.options._replace(is_paused=False))

    def _show_match(self, match: Match) -> None:
        self._shown_at, self.match = monotonic(), match
        if match.outcome and self.options.has_more_games:
            self.steps_asked = 0  # Those were for moves, and must not skip the result.
            self._hold(self.action_rematch)

    def _hold(self, what_next: Callable[[], None]) -> None:
        self._held = what_next
        self._release_if_due()

    def _release_if_due(self) -> None:
        """Do what is held if it is due, or set a timer for it. Nothing is due out of sight."""
        if self._timer:
            self._timer.stop()
        if not (self._held and self.is_active):
            return
        seconds = (RESULT_SECONDS if self.match.outcome else MOVE_SECONDS) / self.options.speed
        seconds_left = self._shown_at + seconds - monotonic()
        if self.steps_asked or (seconds_left <= 0 and not self.options.is_paused):
            what_next, self._held = self._held, None
            self.steps_asked = max(self.steps_asked - 1, 0)
            what_next()
        elif not self.options.is_paused:
            self._timer = self.set_timer(seconds_left, self._release_if_due)
