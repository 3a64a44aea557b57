"""The one place that values moves, for opponents, the coach and `ttt analyze` alike."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from threading import Event
from typing import Literal, Protocol, TypedDict, cast

from ttt_tui.analysis.search import INFINITY, WIN, QuickSearch, is_decided
from ttt_tui.analysis.values import Analysis, Estimated, Option, Proven, Result
from ttt_tui.errors import BadInput
from ttt_tui.rules import Game, Move, Position, name_of

__all__ = ["Analysis", "Estimated", "Option", "Proven", "Result"]

USUAL_PLAYOUTS = 200_000
MAX_PLAYOUTS = 10_000_000
FIRST_GLANCE = 5_000
"""The playouts behind the first of a series of analyses."""


class Engine(Protocol):
    """A module whose compiled part takes a while to load."""

    def prepare(self) -> None:
        """Begin loading in the background, and return at once."""

    def is_ready(self) -> bool: ...


class Solver(Engine, Protocol):
    """Gives exact scores in a game too large for the plain search."""

    def score_moves(self, position: Position, stop: Event) -> dict[Move, int]:
        """Score each legal move on the search's scale, first waiting until ready."""


class TreeSearch(Protocol):
    """A Monte Carlo search of one position, which can be read as it goes."""

    @property
    def playouts(self) -> int: ...

    @property
    def settled(self) -> bool:
        """Whether more playouts would change nothing."""

    def advance(self, playouts: int, stop: Event) -> None: ...

    def options(self) -> Iterable[Option]: ...


class Estimator(Engine, Protocol):
    """Gives chances in a game too large to solve."""

    def new_search(self, position: Position, seed: int, stop: Event) -> TreeSearch:
        """Begin a search, first waiting until ready."""


def engine_for(game: Game) -> Engine | None:
    module = game.solver or game.estimator
    return cast(Engine, import_module(module)) if module else None


solver_for = engine_for


def analyse(
    game: Game,
    position: Position,
    stop: Event | None = None,
    playouts: int = USUAL_PLAYOUTS,
    seed: int = 0,
) -> Analysis:
    """Value every legal move. The same playouts and seed give the same estimates."""
    *_, last = sharpen(game, position, stop, playouts, seed)
    return last


def sharpen(
    game: Game,
    position: Position,
    stop: Event | None = None,
    playouts: int = USUAL_PLAYOUTS,
    seed: int = 0,
) -> Iterator[Analysis]:
    """Ever better analyses of a position. Where values are exact, there is just one."""
    stop = stop or Event()
    if not 1 <= playouts <= MAX_PLAYOUTS:
        raise BadInput("playouts_range", limit=f"{MAX_PLAYOUTS:,}")
    if position.outcome:
        yield Analysis(position, ())
    elif game.is_exact:
        yield _solve(game, position, stop)
    else:
        search = cast(Estimator, engine_for(game)).new_search(position, seed, stop)
        for step in _steps(playouts):
            search.advance(step, stop)
            options = sorted(search.options(), key=lambda option: option.move)
            yield Analysis(position, tuple(options), search.playouts)
            if search.settled:
                return


def _steps(playouts: int) -> Iterator[int]:
    """Split an effort into steps that double, up to a size that keeps the news coming."""
    done = 0
    while done < playouts:
        yield (step := min(max(done, FIRST_GLANCE), USUAL_PLAYOUTS, playouts - done))
        done += step


_searched: dict[tuple[str, Position], dict[Move, int]] = {}
"""A game that needs no solver has few enough positions to remember them all."""


def _solve(game: Game, position: Position, stop: Event) -> Analysis:
    if game.solver:
        scores = cast(Solver, engine_for(game)).score_moves(position, stop)
    elif not (scores := _searched.get((game.key, position), {})):
        scores = _search_moves(game, position, game.size, stop, slack=2 * INFINITY)
        _searched[game.key, position] = scores
    options = (_proven(game, position, move, score) for move, score in sorted(scores.items()))
    return Analysis(position, tuple(options))


def _proven(game: Game, position: Position, move: Move, score: int) -> Proven:
    if not is_decided(score):
        return Proven(move, "draw", game.size - position.ply)
    return Proven(move, "win" if score > 0 else "loss", WIN - abs(score) - position.ply)


def best_moves(game: Game, position: Position, stop: Event, depth: int | None = None) -> list[Move]:
    """The moves that score best: by analysis, or as far as `depth` plies can tell."""
    if depth is None:
        return [option.move for option in analyse(game, position, stop).best]
    # Slack varies the play. A deeper guess is surer and gets less, which also spaces the levels.
    slack = int(game.slack / depth**1.5)
    scores = _search_moves(game, position, depth, stop, slack)
    top = max(scores.values())
    good_enough = top if is_decided(top) else top - slack
    return sorted(move for move, score in scores.items() if score >= good_enough)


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


class ValueReport(TypedDict):
    result: Result | None
    plies: int | None
    chance: float | None


class OptionReport(ValueReport):
    move: str


class Report(ValueReport):
    game: str
    moves: str
    outcome: Literal["first", "second", "draw"] | None
    best: list[str]
    options: list[OptionReport]


def report(
    game: Game, moves: Iterable[Move], stop: Event | None = None, playouts: int = USUAL_PLAYOUTS
) -> Report:
    """The analysis of a position, as `ttt analyze --json` and the HTTP API give it."""
    moves = tuple(moves)
    analysis = analyse(game, game.position_after(moves), stop, playouts)
    outcome = analysis.position.outcome
    return {
        "game": game.key,
        "moves": name_of(*moves),
        "outcome": outcome and ("draw" if outcome.winner is None else WINNERS[outcome.winner]),
        **value_report(analysis.value),
        "best": [name_of(option.move) for option in analysis.best],
        "options": [
            {"move": name_of(option.move), **value_report(option)} for option in analysis.options
        ],
    }


WINNERS: tuple[Literal["first"], Literal["second"]] = ("first", "second")


def value_report(option: Option | None) -> ValueReport:
    """A value in JSON, where what is not proven is null."""
    if isinstance(option, Proven):
        return {"result": option.result, "plies": option.plies, "chance": option.chance}
    return {"result": None, "plies": None, "chance": option and round(option.chance, 4)}
