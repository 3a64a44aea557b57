"""The key that marks threats, which every board with a coach has."""

from textual.reactive import var

from ttt_tui.match import Match
from ttt_tui.rules import SIDES
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.board_page import BoardPage
from ttt_tui.tui.screens.coach.advice import on_threats

THREATS = key("w", "threats", "threats")


class ThreatPage(BoardPage):
    """The marks follow the position until they are switched off. A subclass binds `THREATS`."""

    shows_threats = var(False, init=False)

    def note_help(self) -> None:
        """The player is being told something. A page on which that matters takes note."""

    def watch_match(self, before: Match, match: Match) -> None:
        super().watch_match(before, match)
        if self.shows_threats and before.position != match.position:
            self.watch_shows_threats()

    def watch_shows_threats(self) -> None:
        match = self.match
        shown = self.shows_threats and not match.outcome
        self.board.marks = {side: match.position.threats(side) for side in SIDES if shown}
        self.advise("threats", on_threats(match) if shown else None)
        if shown:
            self.call_later(self.note_help)  # Not from within a change of the match.

    def action_threats(self) -> None:
        self.shows_threats = not self.shows_threats
