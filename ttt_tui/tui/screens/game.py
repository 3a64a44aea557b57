"""The board screen, for every game and every mode."""

import asyncio
from collections import Counter
from uuid import UUID

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.message import Message

from ttt_tui.errors import IllegalMove, Stopped
from ttt_tui.match import Mark, Match
from ttt_tui.opponents.registry import EXACT
from ttt_tui.referee import ComputerTurn, LocalReferee
from ttt_tui.rules import Move
from ttt_tui.storage.tutor import Tutor
from ttt_tui.text import explain, say
from ttt_tui.tui.host import host
from ttt_tui.tui.screens.board_page import BoardPage
from ttt_tui.tui.screens.page import key
from ttt_tui.tui.widgets.beads import BeadPanel
from ttt_tui.tui.widgets.board import Board
from ttt_tui.tui.widgets.coach import CoachPanel
from ttt_tui.tui.widgets.key_bar import listed_keys
from ttt_tui.tui.widgets.panel import Panel
from ttt_tui.tui.widgets.side_panel import Ending, MoveList, Scoreboard
from ttt_tui.tui.wording import describe_lineup, describe_result, mark_content
from ttt_tui.tui.work import stoppable

WATCHING_PAUSE = 0.7
"""Seconds before each move when two computers play, so that a person can follow."""


class GameScreen(BoardPage):
    """Shows what the referee announces, and passes on what the player wants."""

    BINDINGS = [
        key("u", "undo", "undo"),
        key("v", "review", "review"),
        key("i", "hint", "hint"),
        key("a", "analysis", "analysis"),
        key("b", "beads", "beads"),
        key("r", "rematch", "again"),
        key("s", "app.open('settings')", "settings"),
        key("e", "explore", "explore"),
        key("escape", "back", "menu"),
    ]
    ENDING_OFFERS = ("keys.again", "keys.review", "keys.settings", "keys.menu")

    def __init__(self, referee: LocalReferee, tutor: Tutor | None = None) -> None:
        super().__init__(describe_lineup(referee.match), referee.match)
        self.referee = referee
        self.score: Counter[Mark | None] = Counter()
        self.scoreboard = Scoreboard(referee.match, self.score)
        self.move_list, self.ending = MoveList(referee.match), Ending()
        self.beads = BeadPanel(referee.match, tutor) if tutor else None
        self.coach = CoachPanel(referee.match)
        self.panels: list[Panel] = [self.beads, self.coach] if self.beads else [self.coach]
        self._scored: UUID | None = None
        self._replied_at = 0.0

    def content(self) -> ComposeResult:
        with Horizontal(classes="table"):
            yield self.board
            yield Vertical(
                self.scoreboard, self.move_list, *self.panels, self.ending, classes="panel"
            )
        yield self.status

    def on_mount(self) -> None:
        self.referee.subscribe(self._changed)
        host(self).restyled.subscribe(self, lambda _: self._show(self.referee.match))
        self._settings = host(self).settings
        match = self.referee.match
        self._changed(match)
        if any(player.opponent in EXACT for player in match.players):
            self.load_solver(match.game)

    def on_screen_resume(self) -> None:
        match = self.referee.match
        if not self._outdated:
            return
        if match.outcome or len(match.moves) == match.start_ply:
            self.action_rematch()
        else:
            self.status.report(say("board.settings_wait"))

    def on_unmount(self) -> None:
        self.referee.close()

    def choose(self, move: Move) -> None:
        if not self.referee.match.outcome:
            self.referee.play(move)

    def on_board_clicked(self, click: Board.Clicked) -> None:
        # The computer can answer between the two halves of a quick double click.
        if click.clicked_at < self._replied_at:
            click.prevent_default()

    def action_undo(self) -> None:
        try:
            self.referee.undo()
        except IllegalMove as error:
            self.status.warn(explain(error))

    def action_beads(self) -> None:
        if self.beads:
            self.beads.toggle()

    def action_hint(self) -> None:
        self.load_solver(self.referee.match.game)
        self.coach.ask_hint()

    def action_analysis(self) -> None:
        self.load_solver(self.referee.match.game)
        self.coach.toggle_analysis()

    def action_review(self) -> None:
        host(self).review(self.referee.match)

    def action_explore(self) -> None:
        self.referee.note_assistance()
        host(self).explore(self.referee.match)

    def on_panel_changed(self) -> None:
        if self.coach.notes:
            self.referee.note_assistance()
        self._show(self.referee.match)

    def action_rematch(self) -> None:
        app, match = host(self), self.referee.match
        if self._outdated:
            app.play(match.moves[: match.start_ply] if app.settings.rules is match.game else ())
        else:
            self.referee.rematch()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        over = bool(self.referee.match.outcome)
        if action in {"choose_at_cursor", "hint", "analysis", "explore"}:
            return not over
        if action == "beads":
            return bool(self.beads) and not over
        if action == "undo":
            return any(player.is_local_person for player in self.referee.match.players)
        return action != "review" or over

    @property
    def _outdated(self) -> bool:
        """Whether the settings now describe another kind of game than this one."""
        return not host(self).settings.same_lineup(self._settings)

    def _changed(self, match: Match) -> None:
        if match.outcome and match.id != self._scored:
            self._scored = match.id
            self.score[match.winner and match.winner.mark] += 1
        for panel in self.panels:
            panel.follow(match)
        self._show(match)
        if turn := self.referee.computer_turn():
            self._think(turn)

    def _show(self, match: Match) -> None:
        notes = {move: note for panel in self.panels for move, note in panel.notes.items()}
        self.board.show(match, notes, preview=match.to_move.is_local_person)
        self.scoreboard.show(match)
        self.move_list.show(match)
        if self.ending.display != bool(match.outcome):
            self.refresh_bindings()
        keys = {each.description: each for each in listed_keys(self)} if match.outcome else {}
        self.ending.show(match, [keys[offer] for offer in self.ENDING_OFFERS if offer in keys])
        self._report(match)

    def _report(self, match: Match) -> None:
        player = match.to_move
        cramped = self.has_class("-narrow") or self.has_class("-short")
        if cramped and not match.outcome and any(panel.headline for panel in self.panels):
            self.status.report(next(panel.headline for panel in self.panels if panel.headline))
        elif match.outcome:
            self.status.report(Content.styled(describe_result(match), "bold"))
        elif player.opponent:
            self.status.report(say("board.thinking", name=player.name), busy=True)
        else:
            alone = not all(each.is_local_person for each in match.players)
            words = say("board.your_turn" if alone else "board.turn", name=player.name)
            mark = mark_content(player.mark, host(self).settings.symbols)
            self.status.report(Content.assemble(mark, "  ", words))

    @work(exclusive=True, group="computer")
    async def _think(self, turn: ComputerTurn) -> None:
        watching = all(player.opponent for player in self.referee.match.players)
        await host(self).first_frame.wait()
        pause = asyncio.sleep(WATCHING_PAUSE if watching else 0)
        try:
            move, _ = await asyncio.gather(stoppable(lambda _: turn.think(), turn.stop), pause)
        except Stopped:
            return
        self._replied_at = Message().time  # By the clock that stamps clicks.
        self.referee.finish_turn(turn, move)
