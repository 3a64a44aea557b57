"""The running score of each pair that has played since the app opened."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from uuid import UUID

from ttt_tui.match import Mark, Match, Player
from ttt_tui.opponents.names import EVEN_MATCH

Score = Counter[Mark | None]
"""The number of wins of each mark. The draws are counted under None."""


class Scores:
    """Counts each finished game that History lists. A win stays with one who changes marks."""

    def __init__(self) -> None:
        self._winners: defaultdict[Hashable, dict[UUID, Hashable]] = defaultdict(dict)
        self.latest: Match | None = None
        """The match that was last on the board, which decides who starts the next."""

    def note(self, match: Match) -> None:
        self.latest = match
        if match.outcome:
            self._winners[_pair(match)][match.id] = match.winner and _identity(match, match.winner)

    def of(self, match: Match) -> Score:
        marks = {_identity(match, player): player.mark for player in match.players}
        return Counter(marks.get(winner) for winner in self._winners[_pair(match)].values())


def _pair(match: Match) -> Hashable:
    return match.game.key, frozenset(_identity(match, player) for player in match.players)


def _identity(match: Match, player: Player) -> Hashable:
    """Return who a player is. The one person who plays the computer is the same by any name."""
    first, second = match.players
    if first.is_local_person != second.is_local_person:
        # An even match is one rival, although its strength changes from game to game.
        rival = EVEN_MATCH if player.name == EVEN_MATCH else player.opponent
        return ("computer", rival) if player.opponent else "you"
    return player.mark if first.name == second.name else (player.name, player.opponent)
