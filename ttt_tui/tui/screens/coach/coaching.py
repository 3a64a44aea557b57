"""The coach's keys in a game on this machine."""

from ttt_tui.match import Match
from ttt_tui.tui.screens.coach.coached import CoachedPage
from ttt_tui.tui.screens.play.local import LocalScreen


class Coaching(LocalScreen, CoachedPage):
    """Any help marks the match as assisted."""

    def note_help(self) -> None:
        self.referee.note_assistance()

    def is_waiting(self, match: Match) -> bool:
        return match.has_local_person and not match.to_move.is_local_person
