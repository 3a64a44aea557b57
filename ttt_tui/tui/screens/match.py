"""The board screen, for every game and every mode."""

from collections import Counter
from collections.abc import Sequence
from uuid import UUID

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widget import AwaitMount

from ttt_tui.match import Mark, Match
from ttt_tui.referee import Referee
from ttt_tui.rules import Move
from ttt_tui.text import say
from ttt_tui.tui.host import host
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.board_page import BoardPage
from ttt_tui.tui.widgets.ending import Ending
from ttt_tui.tui.widgets.move_list import MoveList
from ttt_tui.tui.widgets.panel import Panel
from ttt_tui.tui.widgets.scoreboard import Scoreboard
from ttt_tui.tui.widgets.table import board_with_panel
from ttt_tui.tui.wording import describe_lineup, describe_result, mark_content

Score = Counter[Mark | None]
AGAIN, REVIEW = key("r", "rematch", "again"), key("v", "review", "review")
MENU = key("escape", "back", "menu")


class MatchScreen(BoardPage):
    """Shows what a referee announces, and passes on the player's moves.

    Subclasses add what only a game on this machine, or only an online game, can do.
    """

    BINDINGS = [REVIEW, MENU]
    OFFERS: Sequence[Binding] = (AGAIN, REVIEW, MENU)
    """What the end of a game offers."""

    def __init__(self, referee: Referee, score: Score | None = None) -> None:
        super().__init__(describe_lineup(referee.match), referee.match)
        self.referee = referee
        self.score: Score = score or Counter()
        self.scoreboard = Scoreboard(referee.match, self.score)
        self.move_list, self.ending = MoveList(referee.match), Ending()
        self.panels: list[Panel] = []
        self._scored: UUID | None = None

    def content(self) -> ComposeResult:
        self.table = board_with_panel(
            self.board, self.scoreboard, self.move_list, *self.panels, self.ending
        )
        yield self.table
        yield self.status

    def on_mount(self) -> None:
        self.referee.subscribe(self.follow)
        host(self).restyled.subscribe(self, lambda _: self.show())
        self.follow(self.referee.match)

    def on_unmount(self) -> None:
        self.referee.close()

    @on(events.Resize)
    def _report_again(self) -> None:
        if any(panel.headline for panel in self.panels):
            self.call_later(self.report, self.referee.match)

    def on_panel_changed(self) -> None:
        self.show()

    def choose(self, move: Move) -> None:
        if not self.referee.match.outcome:  # The result stays in the status line.
            self.referee.play(move)

    def action_review(self) -> AwaitMount:
        return host(self).go.open("review", self.referee.match)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match = self.referee.match
        if action == "review":
            return bool(match.outcome and match.moves)
        return action != "choose_at_cursor" or (match.has_local_person and not match.outcome)

    def follow(self, match: Match) -> None:
        if match.outcome and match.id != self._scored:
            self._scored = match.id
            self.score[match.winner and match.winner.mark] += 1
        for panel in self.panels:
            panel.follow(match)
        self.show()

    def show(self) -> None:
        match = self.referee.match
        notes = {move: note for panel in self.panels for move, note in panel.notes.items()}
        self.board.show(match, notes, preview=match.to_move.is_local_person)
        self.scoreboard.show(match)
        self.move_list.show(match)
        if self.ending.display != bool(match.outcome):
            self.refresh_bindings()
        self.ending.show(
            match, [each for each in self.OFFERS if self.check_action(each.action, ())]
        )
        self.report(match)

    def report(self, match: Match) -> None:
        """Fill in the status line."""
        player, headlines = match.to_move, [each.headline for each in self.panels if each.headline]
        if match.outcome:
            self.status.report(Content.styled(describe_result(match), "bold"))
        elif headlines and self.is_cramped:
            self.status.report(headlines[-1])
        elif player.opponent:
            self.status.report(say("board.thinking", name=player.name), busy=True)
        else:
            alone = player.is_local_person and not all(p.is_local_person for p in match.players)
            words = say("board.your_turn" if alone else "board.turn", name=player.name)
            mark = mark_content(player.mark, host(self).settings.symbols)
            self.status.report(Content.assemble(mark, "  ", words))
