"""The running score of each pair that has played since the app opened."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from uuid import UUID

from ttt_tui.match import Mark, Match, Player

Score = Counter[Mark | None]
"""Each mark's wins, and under None the draws."""


class Scores:
    """A win belongs to a person, whichever mark they have now, and a game counts once."""

    def __init__(self) -> None:
        self._winners: defaultdict[Hashable, dict[UUID, Hashable]] = defaultdict(dict)
        self._origins: dict[UUID, UUID] = {}
        self.latest: Match | None = None
        """Who started it decides who starts the next."""

    def note(self, match: Match, before: Match) -> None:
        """Take in a change. Undo after the end goes on under a new id, but is the same game."""
        self.latest = match
        if match.id != before.id:
            self._origins[match.id] = self._origins.get(before.id, before.id)
        if match.outcome:
            winner = match.winner and _who(match, match.winner)
            self._winners[_pair(match)].setdefault(self._origins.get(match.id, match.id), winner)

    def of(self, match: Match) -> Score:
        marks = {_who(match, player): player.mark for player in match.players}
        return Counter(marks.get(winner) for winner in self._winners[_pair(match)].values())


def _pair(match: Match) -> Hashable:
    return match.game.key, frozenset(_who(match, player) for player in match.players)


def _who(match: Match, player: Player) -> Hashable:
    """The one person who plays the computer is the same under any name."""
    first, second = match.players
    if first.is_local_person != second.is_local_person:
        return ("computer", player.opponent) if player.opponent else "you"
    return player.mark if first.name == second.name else (player.name, player.opponent)
