"""How good a learner is, by games against the ladder."""

from collections.abc import Iterator, Sequence
from random import Random
from threading import Event

from ttt_tui.analysis.analyser import analyse
from ttt_tui.errors import Stopped
from ttt_tui.learning.learner import Learner
from ttt_tui.match import Match, Player
from ttt_tui.referee import LocalReferee
from ttt_tui.rules import Move, Side

RUNG_GAMES = 6
"""It holds its own against a rung with half the points of so many games."""


def points(
    learner: Learner, side: Side, rival: str, rng: Random, stop: Event, opening: Sequence[Move] = ()
) -> float:
    """Play one game. The learner gets 1 for a win and ½ for a draw."""
    *_, match = _game(learner, side, rival, rng, stop, opening)
    return float(match.winner.mark == "X") if match.winner else 0.5


def wins_against_hard(learner: Learner, games: int, rng: Random, stop: Event) -> float:
    """Its share of the wins, moving first."""
    return sum(_beats_hard(learner, rng, stop) for _ in range(games)) / games


def rung_reached(learner: Learner, wins: float, last: int, rng: Random, stop: Event) -> int:
    """Climb or descend the ladder from the rung that it last reached.

    Nobody can beat perfect play moving second, so the top rung goes by its `wins` moving first.
    """
    ladder = learner.game.ladder
    if wins >= 0.5:
        return len(ladder)

    def holds(level: int) -> bool:
        return _holds_its_own(learner, ladder[level - 1].opponent, rng, stop)

    level = start = min(last, len(ladder) - 1)
    while level + 1 < len(ladder) and holds(level + 1):
        level += 1
    if level == start:
        while level and not holds(level):
            level -= 1
    return level


def _holds_its_own(learner: Learner, rival: str, rng: Random, stop: Event) -> bool:
    """The games end as soon as the answer is known, as the upper rungs are slow."""
    scored = played = 0.0
    while scored < RUNG_GAMES / 2 and played - scored <= RUNG_GAMES / 2:
        scored += points(learner, Side(int(played) % 2), rival, rng, stop)
        played += 1
    return scored >= RUNG_GAMES / 2


def _beats_hard(learner: Learner, rng: Random, stop: Event) -> bool:
    """Perfect play never gives a win back, so the game is left as soon as the win is gone."""
    for match in _game(learner, Side.FIRST, "hard", rng, stop):
        if match.position.turn is Side.SECOND:
            value = analyse(match.game, match.position, stop).value
            if value and value.chance:
                return False
    return match.result == "X"


def _game(
    learner: Learner, side: Side, rival: str, rng: Random, stop: Event, opening: Sequence[Move] = ()
) -> Iterator[Match]:
    """The match after each move. The learner is X."""
    players = Player("", "X", learner.name), Player("", "O", rival)
    match = Match.begin(learner.game, players if side is Side.FIRST else players[::-1], opening)
    referee = LocalReferee(match, rng, {"X": learner.choose})
    while turn := referee.computer_turn():
        if stop.is_set():
            raise Stopped
        referee.finish_turn(turn, turn._replace(stop=stop).think())
        yield referee.match
