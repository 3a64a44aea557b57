"""Matchbox learners, after Donald Michie's MENACE. They know only how their games ended."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from threading import Event

from ttt_tui.games.symmetry import pattern_of
from ttt_tui.match import Match
from ttt_tui.rules import Move, Position, Side

FIRST_BEADS = 4
WIN_BEADS, DRAW_BEADS = 3, 1

Bag = list[int]
"""How many beads there are of each kind of move."""
Draws = Sequence[tuple[Bag, int]]
"""The bag and the kind of each move that one side made, in order."""


def _reward(draws: Draws, beads: int, keep_bans: bool) -> None:
    for bag, kind in draws:
        if bag[kind] or not keep_bans:
            bag[kind] = max(0, bag[kind] + beads)


def _ban(draws: Draws) -> None:
    """Ban the last move that had an alternative.

    Every later bag of the loser is empty, which means that those positions are lost. So the move
    let the opponent force a win, and a safe move is never banned. If its own bag empties, the same
    holds for the move before.
    """
    for bag, kind in reversed(draws):
        bag[kind] = 0
        if any(bag):
            return


def learn(bans: bool, draws: Draws, side: Side, winner: Side | None) -> None:
    """Change the bags that one side drew from, by the result alone."""
    if winner is None or winner is side:
        _reward(draws, DRAW_BEADS if winner is None else WIN_BEADS, keep_bans=bans)
    elif bans:
        _ban(draws)
    else:
        _reward(draws, -1, keep_bans=False)


def draw(bag: Bag, rng: Random) -> int:
    """The kind of one bead, drawn blind. An empty bag gives any kind."""
    return rng.choices(range(len(bag)), bag if any(bag) else None)[0]


LEARNERS = {"learner": True, "menace": False}
"""Each learner's name, and whether it answers a loss with a ban."""


@dataclass
class Memory:
    """All that one learner knows. A bag that it has not touched yet is left out."""

    name: str
    bags: dict[str, Bag] = field(default_factory=dict)
    games: int = 0

    @property
    def bans(self) -> bool:
        return LEARNERS[self.name]

    def copy(self) -> "Memory":
        return Memory(self.name, {key: bag[:] for key, bag in self.bags.items()}, self.games)

    def look(self, key: str, kinds: int) -> Bag:
        return self.bags.get(key) or [FIRST_BEADS] * kinds

    def open(self, key: str, kinds: int) -> Bag:
        """As `look`, for a bag that is about to change."""
        return self.bags.setdefault(key, self.look(key, kinds))

    def beads(self, position: Position) -> dict[Move, int]:
        """The beads that stand for each move on the actual board. Mirror twins share theirs."""
        key, kinds = pattern_of(position)
        counted = zip(kinds, self.look(key, len(kinds)), strict=True)
        return {move: count for moves, count in counted for move in moves}

    def choose(self, position: Position, rng: Random, stop: Event) -> Move:
        """The learner as an opponent."""
        key, kinds = pattern_of(position)
        return rng.choice(kinds[draw(self.look(key, len(kinds)), rng)])

    def study(self, match: Match) -> dict[int, int]:
        """Learn from its own moves in a finished match. Returns the change for each, by index."""
        outcome = match.position.outcome  # A resignation proves nothing about the moves.
        if not outcome:
            return {}
        draws = {}
        for ply in range(match.start_ply, len(match.moves)):
            if match.players[ply % 2].opponent == self.name:
                pattern = pattern_of(match.positions[ply])
                bag = self.open(pattern.key, len(pattern.kinds))
                draws[ply] = bag, pattern.kind_of(match.moves[ply])
        before = {ply: bag[kind] for ply, (bag, kind) in draws.items()}
        for side in Side:
            learn(self.bans, [draws[ply] for ply in draws if ply % 2 == side], side, outcome.winner)
        self.games += 1
        return {ply: bag[kind] - before[ply] for ply, (bag, kind) in draws.items()}
