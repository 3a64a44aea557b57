"""The board screen for a game on this machine: the computer's turns, undo and the coach."""

import asyncio

from textual import work
from textual.message import Message
from textual.widget import AwaitMount

from ttt_tui.errors import Stopped
from ttt_tui.learning.opponent import LearningOpponent
from ttt_tui.match import Match
from ttt_tui.opponents.registry import EXACT
from ttt_tui.referee import ComputerTurn, LocalReferee
from ttt_tui.text import say
from ttt_tui.tui.board.widget import Board
from ttt_tui.tui.host import host
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.match import AGAIN, MENU, REVIEW, MatchScreen, Score
from ttt_tui.tui.widgets.beads import BeadPanel
from ttt_tui.tui.widgets.coach import CoachPanel
from ttt_tui.tui.work import stoppable

WATCHING_PAUSE = 0.7
"""Seconds before each move when two computers play, so that a person can follow."""
SETTINGS = key("s", "app.open('settings')", "settings")


class GameScreen(MatchScreen):
    """Thinks for the computer in a worker, whenever the referee hands out a turn."""

    BINDINGS = [
        key("u", "undo", "undo"),
        key("b", "beads", "beads"),
        key("i", "hint", "hint"),
        key("a", "analysis", "analysis"),
        AGAIN,
        SETTINGS,
        key("e", "explore", "explore"),
    ]
    OFFERS = (AGAIN, REVIEW, SETTINGS, MENU)
    referee: LocalReferee

    def __init__(
        self,
        referee: LocalReferee,
        tutor: LearningOpponent | None = None,
        score: Score | None = None,
    ) -> None:
        super().__init__(referee, score)
        self.beads = BeadPanel(referee.match, tutor) if tutor else None
        self.coach = CoachPanel(referee.match)
        self.panels = [self.beads, self.coach] if self.beads else [self.coach]
        self._replied_at = 0.0

    def on_mount(self) -> None:
        self._settings = host(self).settings
        if any(player.opponent in EXACT for player in self.referee.match.players):
            self.load_solver(self.referee.match.game)

    def on_screen_resume(self) -> None:
        match = self.referee.match
        if self.is_active and not host(self).settings.same_lineup(self._settings):
            if match.outcome or len(match.moves) == match.start_ply:
                self.action_rematch()
            else:
                self.status.report(say("board.settings_wait"))

    def on_board_clicked(self, click: Board.Clicked) -> None:
        # The computer can answer between the two halves of a quick double click.
        if click.clicked_at < self._replied_at:
            click.prevent_default()

    def on_panel_changed(self) -> None:
        # A trained learner's bag tells a good move from a bad one, as a hint does.
        if self.coach.notes or (self.beads and self.beads.notes):
            self.referee.note_assistance()

    def action_undo(self) -> None:
        self.attempt(self.referee.undo)

    def action_rematch(self) -> AwaitMount | None:
        app, match, old = host(self), self.referee.match, self._settings
        if app.settings.same_lineup(old):
            self.referee.rematch()
            return None
        moves = match.moves[: match.start_ply] if app.settings.rules is match.game else ()
        only_renamed = app.settings._replace(names=old.names).same_lineup(old)
        return app.go.play(moves, self.score if only_renamed else None)

    def action_beads(self) -> None:
        if self.beads:
            self.beads.toggle()

    def action_hint(self) -> None:
        self.load_solver(self.referee.match.game)
        self.coach.ask_hint()

    def action_analysis(self) -> None:
        self.load_solver(self.referee.match.game)
        self.coach.toggle_analysis()

    def action_explore(self) -> AwaitMount:
        self.referee.note_assistance()
        return host(self).go.open("explorer", self.referee.match)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match = self.referee.match
        if action in {"hint", "analysis", "explore", "beads"}:
            return not match.outcome and (action != "beads" or bool(self.beads))
        if action == "undo":
            return match.has_local_person
        return super().check_action(action, parameters)

    def follow(self, match: Match) -> None:
        super().follow(match)
        if turn := self.referee.computer_turn():
            self._think(turn)

    @work(exclusive=True, group="computer")
    async def _think(self, turn: ComputerTurn) -> None:
        await host(self).first_frame.wait()
        pause = asyncio.sleep(0 if self.referee.match.has_local_person else WATCHING_PAUSE)
        try:
            move, _ = await asyncio.gather(stoppable(lambda _: turn.think(), turn.stop), pause)
        except Stopped:
            return
        self._replied_at = Message().time  # By the clock that stamps clicks.
        self.referee.finish_turn(turn, move)
