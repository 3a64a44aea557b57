"""The one place that scores moves, for opponents, the coach and `ttt analyze` alike."""

from collections.abc import Iterable
from importlib import import_module
from threading import Event
from typing import Literal, NamedTuple, Protocol, cast

from ttt_tui.analysis.search import INFINITY, WIN, QuickSearch, is_decided
from ttt_tui.rules import Game, Move, Position, name_of

Result = Literal["win", "draw", "loss"]


class Solver(Protocol):
    """A module that gives exact scores in a game too large for the plain search."""

    def prepare(self) -> None:
        """Begin loading in the background, and return at once."""

    def is_ready(self) -> bool: ...

    def score_moves(self, position: Position, stop: Event) -> dict[Move, int]:
        """Score each legal move on the search's scale, first waiting until ready."""


SOLVERS = {"connect4": "ttt_tui.analysis.connect4"}

_searched: dict[tuple[str, Position], dict[Move, int]] = {}
"""A game that needs no solver has few enough positions to remember them all."""


def solver_for(game: Game) -> Solver | None:
    return cast(Solver, import_module(SOLVERS[game.key])) if game.key in SOLVERS else None


class Option(NamedTuple):
    """What a move leads to for the side that plays it, with best play on both sides."""

    move: Move
    score: int
    result: Result
    plies: int
    """Moves of both sides until the game ends, this one included."""

    @property
    def turns(self) -> int:
        """The same distance as players count it: in moves of their own."""
        return (self.plies + 1) // 2


class Analysis(NamedTuple):
    """Every legal move of a position, in the order of their digits."""

    position: Position
    options: tuple[Option, ...]

    @property
    def best(self) -> tuple[Option, ...]:
        top = max((option.score for option in self.options), default=0)
        return tuple(option for option in self.options if option.score == top)

    def option(self, move: Move) -> Option:
        return next(option for option in self.options if option.move == move)


def analyse(game: Game, position: Position, stop: Event | None = None) -> Analysis:
    """Find the exact result and distance of every legal move."""
    stop = stop or Event()
    if position.outcome:
        scores = {}
    elif solver := solver_for(game):
        scores = solver.score_moves(position, stop)
    elif not (scores := _searched.get((game.key, position), {})):
        scores = _search_moves(game, position, game.size, stop, slack=2 * INFINITY)
        _searched[game.key, position] = scores
    options = (_option(game, position, move, score) for move, score in sorted(scores.items()))
    return Analysis(position, tuple(options))


def best_moves(game: Game, position: Position, stop: Event, depth: int | None = None) -> list[Move]:
    """The moves that score best: exactly, or as far as `depth` plies can tell."""
    if depth is None:
        return [option.move for option in analyse(game, position, stop).best]
    # Slack varies the play. A deeper guess is surer and gets less, which also spaces the levels.
    slack = int(game.slack / depth**1.5)
    scores = _search_moves(game, position, depth, stop, slack)
    top = max(scores.values())
    good_enough = top if is_decided(top) else top - slack
    return sorted(move for move, score in scores.items() if score >= good_enough)


def report(game: Game, moves: Iterable[Move], stop: Event | None = None) -> dict[str, object]:
    """The analysis of a position, as `ttt analyze --json` and the HTTP API give it."""
    moves = tuple(moves)
    analysis = analyse(game, game.position_after(moves), stop)
    best, outcome = analysis.best, analysis.position.outcome
    return {
        "game": game.key,
        "moves": name_of(*moves),
        "outcome": outcome and ("draw" if outcome.winner is None else outcome.winner.name.lower()),
        "result": best[0].result if best else None,
        "plies": best[0].plies if best else None,
        "best": [name_of(option.move) for option in best],
        "options": [
            {"move": name_of(option.move), "result": option.result, "plies": option.plies}
            for option in analysis.options
        ],
    }


def _search_moves(
    game: Game, position: Position, depth: int, stop: Event, slack: int
) -> dict[Move, int]:
    """Score moves within `slack` of the best exactly; the rest get an upper bound."""
    search = QuickSearch(game, stop)
    scores: dict[Move, int] = {}
    for move in position.legal_moves():
        alpha = max(scores.values(), default=-INFINITY) - slack - 1
        scores[move] = -search.score(position.after(move), depth - 1, -INFINITY, -alpha)
    return scores


def _option(game: Game, position: Position, move: Move, score: int) -> Option:
    if not is_decided(score):
        return Option(move, score, "draw", game.size - position.ply)
    return Option(move, score, "win" if score > 0 else "loss", WIN - abs(score) - position.ply)
