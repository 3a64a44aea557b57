"""Puzzles, found by playing at random and asking the analyser about each position."""

from collections.abc import Container, Iterable, Iterator
from random import Random
from threading import Event
from typing import Literal, NamedTuple

from ttt_tui.analysis.analyser import Analysis, analyse
from ttt_tui.coach.review import review
from ttt_tui.match import Match
from ttt_tui.rules import SIDES, Game, Move, Position

Kind = Literal["win", "safe"]
DEEPEST = 7
"""In moves of one side. Beyond this a puzzle is guesswork for a person."""
TRIES = 1000


class Puzzle(NamedTuple):
    moves: tuple[Move, ...]
    """The moves that lead to it."""
    analysis: Analysis
    kind: Kind
    depth: int
    """Moves until the win or, to find the safe move, until the slowest wrong one loses."""
    own: bool = False
    """Whether the player once went wrong here."""


def puzzles_in(moves: tuple[Move, ...], analysis: Analysis) -> list[Puzzle]:
    """What a position can be asked as, if it leaves something to choose."""
    options, best = analysis.options, analysis.best
    losing = [option for option in options if option.result == "loss"]
    puzzles = []
    if best[0].result == "win" and len(best) < len(options):
        puzzles.append(Puzzle(moves, analysis, "win", best[0].turns))
    if len(losing) == len(options) - 1 > 0:
        depth = max(option.turns for option in losing)
        if best[0].result == "draw" or best[0].turns > depth:  # A quicker win would give it away.
            puzzles.append(Puzzle(moves, analysis, "safe", depth))
    return [puzzle for puzzle in puzzles if puzzle.depth <= DEEPEST and len(options) > 2]


def generate(
    game: Game, level: int, rng: Random, stop: Event, seen: Container[Position] = ()
) -> Puzzle:
    """Levels from 0 alternate between the kinds, one move deeper after each pair.

    A game may have no puzzle that deep, so after `TRIES` positions the nearest will do.
    """
    kind, depth = ("win", "safe")[level % 2], min(level // 2 + 1, DEEPEST)

    def distance(puzzle: Puzzle) -> tuple[bool, bool, int]:
        return puzzle.analysis.position in seen, puzzle.kind != kind, abs(puzzle.depth - depth)

    found: list[Puzzle] = []
    for tried, (moves, position) in enumerate(_positions(game, rng)):
        found += (new := puzzles_in(moves, analyse(game, position, stop)))
        if (found and tried >= TRIES) or any(not any(distance(puzzle)) for puzzle in new):
            break
    return min(found, key=distance)


def from_mistakes(
    matches: Iterable[Match], stop: Event, seen: Container[Position] = ()
) -> Puzzle | None:
    """The first position not yet `seen` in which a person at this keyboard went wrong."""
    for match in matches:
        verdicts = review(match.game, match.moves, stop)
        for ply in range(match.start_ply, len(verdicts)):
            verdict, person = verdicts[ply], match.players[ply % 2].is_local_person
            fresh = person and verdict.is_mistake and verdict.analysis.position not in seen
            if fresh and (puzzles := puzzles_in(match.moves[:ply], verdict.analysis)):
                return puzzles[0]._replace(own=True)
    return None


def _positions(game: Game, rng: Random) -> Iterator[tuple[tuple[Move, ...], Position]]:
    """Endless positions from past the opening of random games, in which most threats are met."""
    while True:
        moves: tuple[Move, ...] = ()
        position, start = game.start, rng.randrange(game.size // 3 - 2, game.size * 2 // 3)
        while not position.outcome:
            if position.ply >= start:
                yield moves, position
            legal = position.legal_moves()
            urgent = [move for move in legal if any(position.wins(side, move) for side in SIDES)]
            move = rng.choice(urgent if urgent and rng.random() < 0.9 else legal)
            moves, position = (*moves, move), position.after(move)
