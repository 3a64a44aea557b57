"""How the player has been playing lately: their accuracy, and the mistakes that they make."""

from collections import Counter
from threading import Event
from typing import NamedTuple

from ttt_tui.coach.review import review_match
from ttt_tui.coach.verdicts import Mistake
from ttt_tui.match import Match
from ttt_tui.rules import SIDES, Move


class Slip(NamedTuple):
    """A mistake that the player could have seen."""

    moves: tuple[Move, ...]
    """Those that came before it."""
    kind: Mistake


class Performance(NamedTuple):
    """How the player did in one game."""

    accuracy: float | None
    slips: tuple[Slip, ...]


class Form(NamedTuple):
    games: tuple[Performance, ...] = ()
    """The oldest first."""

    @property
    def accuracies(self) -> tuple[float, ...]:
        return tuple(game.accuracy for game in self.games if game.accuracy is not None)

    @property
    def slips(self) -> list[Slip]:
        """The newest first."""
        return [slip for game in reversed(self.games) for slip in game.slips]

    @property
    def commonest(self) -> Mistake | None:
        kinds = Counter(slip.kind for slip in self.slips)
        return max(kinds, key=kinds.__getitem__, default=None)


def performance(match: Match, stop: Event) -> Performance:
    """Of the first person at this keyboard in a match."""
    side = next(side for side in SIDES if match.players[side].is_local_person)
    reviewed = review_match(match, stop)
    slips = (
        Slip(match.moves[: ply - 1], oversight.kind)
        for ply, verdict in reviewed.judged.items()
        if verdict.side is side and (oversight := verdict.oversight)
    )
    return Performance(reviewed.accuracy(side), tuple(slips))
