"""Steps through a game."""

from string import digits

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import AwaitMount

from ttt_tui.match import Match
from ttt_tui.rules import name_of
from ttt_tui.summary import game_title
from ttt_tui.text import say
from ttt_tui.tui.board.widget import Board
from ttt_tui.tui.host import host
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.widgets.move_list import MoveList
from ttt_tui.tui.widgets.status import Status
from ttt_tui.tui.widgets.table import board_with_panel
from ttt_tui.tui.widgets.text import Text
from ttt_tui.tui.wording import describe_result, mark_content

AUTOPLAY_SECONDS = 0.7


class ReplayScreen(Page):
    """The board after any number of a match's moves."""

    BINDINGS = [
        key("left,h", "step(-1)", "step", "←→"),
        key("right,l", "step(1)"),
        key("up,k", "step_row(-1)"),
        key("down,j", "step_row(1)"),
        key("home", "jump(0)"),
        key("end", "jump(999)"),
        *(key(digit, f"digit({digit})") for digit in digits),
        key("space", "autoplay", "autoplay"),
        key("v", "review", "review"),
        key("p", "play_on", "play_on"),
        key("c", "copy", "copy"),
        key("e", "explore", "explore"),
    ]

    def __init__(self, match: Match, heading: str = "replay.title", ply: int = 0) -> None:
        super().__init__(say(heading, game=game_title(match.game.key)))
        self.match, self.ply = match, ply
        self.board, self.move_list = Board(match.at(ply)), MoveList(match)
        self.status = Status()
        self._playing = False
        self._typed = 0

    def content(self) -> ComposeResult:
        yield board_with_panel(self.board, *self.panel())
        yield self.status

    def panel(self) -> ComposeResult:
        for player in self.match.players:
            mark = mark_content(player.mark, host(self).settings.symbols)
            level = f" ({player.opponent})" if player.opponent else ""
            yield Text(Content.assemble(mark, f" {player.name}{level}"), classes="line")
        yield self.move_list

    def on_mount(self) -> None:
        self._autoplay = self.set_interval(AUTOPLAY_SECONDS, self._advance, pause=True)
        self.show(self.ply)

    def on_screen_suspend(self) -> None:
        self._set_playing(False)

    def show(self, ply: int) -> None:
        match = self.match
        self.ply = ply = min(max(ply, 0), len(match.moves))
        self.board.show(match.at(ply))
        self.move_list.show(match, current=ply)
        words = say("replay.position", number=ply, count=len(match.moves))
        if ply == len(match.moves):
            words += "  " + (describe_result(match) if match.outcome else say("outcome.unfinished"))
        self.status.report(words, busy=self._playing)
        self.refresh_bindings()

    def action_step(self, plies: int) -> None:
        self.action_jump(self.ply + plies)

    def action_step_row(self, rows: int) -> None:
        self.action_step(rows * self.move_list.across)

    def action_jump(self, ply: int) -> None:
        self._set_playing(False)
        self._typed = 0
        self.show(ply)

    def action_digit(self, digit: int) -> None:
        """Jump to a move by its number: a second digit extends the first, where that fits."""
        both = self._typed * 10 + digit
        self.action_jump(both if both <= len(self.match.moves) else digit)
        self._typed = self.ply

    def action_autoplay(self) -> None:
        self._set_playing(not self._playing)
        self.show(0 if self._playing and self.ply == len(self.match.moves) else self.ply)

    def action_copy(self) -> None:
        moves = name_of(*self.match.moves)
        self.app.copy_to_clipboard(moves)
        self.status.report(say("replay.copied", moves=moves))

    def action_review(self) -> AwaitMount:
        self._note_assistance()
        return host(self).go.open("review", self.match, self.ply or None)

    def action_explore(self) -> AwaitMount:
        self._note_assistance()
        return host(self).go.open("explorer", self.board.match)

    def action_play_on(self) -> AwaitMount:
        return host(self).go.play_on(self.match, self.ply)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match = self.match
        if action in {"review", "explore"} and match.is_online and not match.outcome:
            return False
        return action not in {"play_on", "explore"} or not match.positions[self.ply].outcome

    def _note_assistance(self) -> None:
        """Studying a game that can still be continued is help too."""
        if (helped := self.match.with_assistance()) is not self.match:
            self.match = helped
            host(self).archive.track(helped)
            host(self).archive.keep(helped)

    def _advance(self) -> None:
        self._set_playing(self.ply + 1 < len(self.match.moves))
        self.show(self.ply + 1)

    def _set_playing(self, playing: bool) -> None:
        self._playing = playing
        self._autoplay.resume() if playing else self._autoplay.pause()
