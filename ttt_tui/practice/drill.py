"""A walk through the mistakes of one game, in which the player looks for each better move."""

from typing import NamedTuple

from ttt_tui.coach.lines import played_out
from ttt_tui.coach.review.moments import Moment
from ttt_tui.match import Match
from ttt_tui.practice.attempts import Attempt
from ttt_tui.practice.puzzles import Puzzle


class Drill(NamedTuple):
    """A place among a game's mistakes."""

    game_played: Match
    mistakes: tuple[Moment, ...]
    number: int = 0
    """Which mistake is being tried, from 1. It is past the last when all are done."""
    attempt: Attempt | None = None
    found: int = 0
    """How many of the earlier ones were found at the first try, without help."""

    @property
    def mistake(self) -> Moment:
        return self.mistakes[self.number - 1]

    @property
    def match(self) -> Match:
        """What the board shows."""
        if not self.attempt:
            return self.game_played
        before = self.game_played.at(self.mistake.ply - 1)
        return played_out(before, self.attempt.moves_shown[before.ply :])

    def following(self) -> "Drill":
        """Return the drill at its next mistake, or at its end."""
        was_found = self.attempt and self.attempt.state == "solved" and not self.attempt.wrong_tries
        found = self.found + bool(was_found)
        drill = self._replace(number=self.number + 1, attempt=None, found=found)
        if drill.number > len(self.mistakes):
            return drill
        ply, played, *_ = drill.mistake
        tries = (played._replace(move=option.move) for option in played.analysis.options)
        # A slower win is right enough, in place of a move that gave the win up.
        sound = (t for t in tries if not t.is_instructive or (played.is_costly and not t.is_costly))
        right = tuple(sorted({*drill.mistake.better, *(each.move for each in sound)}))
        moves = self.game_played.moves[: ply - 1]
        puzzle = Puzzle(moves, played.analysis, "good", 1, accepted=right)
        return drill._replace(attempt=Attempt.at(puzzle))
