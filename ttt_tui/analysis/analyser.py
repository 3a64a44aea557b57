"""Values moves for the opponents, the coach and `ttt analyze`, with whichever engine a game has."""

from collections.abc import Iterator
from importlib import import_module
from threading import Event
from typing import Literal, TypedDict, cast

from ttt_tui.analysis.engines import Engine, Estimator, Solver, TreeSearch
from ttt_tui.analysis.search import INFINITY, WIN, QuickSearch, is_decided
from ttt_tui.analysis.values import Analysis, Estimated, Option, Proven, Result
from ttt_tui.errors import BadInput
from ttt_tui.rules import Game, Move, Position, Side

__all__ = ["Analysis", "Estimated", "Option", "Proven", "Result"]

USUAL_PLAYOUTS = 200_000
MAX_PLAYOUTS = 10_000_000
PROOF_PLAYOUTS = 2_000
"""The playouts where only a short proof is wanted."""
FIRST_PLAYOUTS = 5_000
"""The playouts behind the first of a series of analyses."""


def engine_for(game: Game) -> Engine | None:
    """Return the module of a game's solver or estimator, if it has one."""
    module = game.solver or game.estimator
    return cast(Engine, import_module(module)) if module else None


def check_playouts(playouts: int) -> None:
    if not 1 <= playouts <= MAX_PLAYOUTS:
        raise BadInput("playouts_range", limit=f"{MAX_PLAYOUTS:,}")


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
    """Yield ever better analyses of a position. Where values are exact, there is just one."""
    stop = stop or Event()
    check_playouts(playouts)
    if position.outcome:
        yield Analysis(position, ())
    elif game.is_exact:
        yield _solve(game, position, stop)
    else:
        search = _estimator(game).new_search(position, seed, stop, every_move=True)
        for step in _steps(playouts):
            yield _with_best_on_top(_advance(search, position, step, stop))
            if search.settled:
                return


def analyse_best(game: Game, position: Position, score: int, stop: Event) -> Analysis:
    """Value only the best moves, if a solver can find them sooner from the position's `score`."""
    if not game.solver:
        return analyse(game, position, stop, PROOF_PLAYOUTS)
    moves = cast(Solver, engine_for(game)).moves_scoring(position, score, stop)
    return Analysis(position, tuple(_proven(game, position, move, score) for move in sorted(moves)))


def likeliest_moves(
    game: Game, position: Position, stop: Event, playouts: int, seed: int
) -> list[Move]:
    """Return the best moves of a Monte Carlo search that does not value the others."""
    search = _estimator(game).new_search(position, seed, stop)
    return [option.move for option in _advance(search, position, playouts, stop).best]


def _estimator(game: Game) -> Estimator:
    return cast(Estimator, engine_for(game))


def _advance(search: TreeSearch, position: Position, playouts: int, stop: Event) -> Analysis:
    search.advance(playouts, stop)
    options = sorted(search.options(), key=lambda option: option.move)
    visits = search.visits()
    return Analysis(
        position, tuple(options), search.playouts, tuple(visits[each.move] for each in options)
    )


def _with_best_on_top(analysis: Analysis) -> Analysis:
    """Lower any estimate that beats the best move's, since it rests on fewer playouts."""
    top = analysis.best[0].chance
    capped = (
        each._replace(chance=min(each.chance, top)) if isinstance(each, Estimated) else each
        for each in analysis.options
    )
    return analysis._replace(options=tuple(capped))


def _steps(playouts: int) -> Iterator[int]:
    """Split playouts into steps that double, up to a size that still gives frequent updates."""
    done = 0
    while done < playouts:
        yield (step := min(max(done, FIRST_PLAYOUTS), USUAL_PLAYOUTS, playouts - done))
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
        return Proven(move, "draw", game.size - position.ply if game.draws_when_full else None)
    return Proven(move, "win" if score > 0 else "loss", WIN - abs(score) - position.ply)


def best_moves(game: Game, position: Position, stop: Event, depth: int | None = None) -> list[Move]:
    """Return the moves that score best: by analysis, or as far as `depth` plies can tell."""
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


Ending = Literal["first", "second", "draw"]
ENDINGS: dict[Side | None, Ending] = {Side.FIRST: "first", Side.SECOND: "second", None: "draw"}


class ValueReport(TypedDict):
    """The value of a position or a move, as JSON."""

    result: Result | None
    plies: int | None
    chance: float | None


def outcome_report(position: Position) -> Ending | None:
    return position.outcome and ENDINGS[position.outcome.winner]


def value_report(option: Option | None) -> ValueReport:
    """Return a value in JSON, where what is not proven is null."""
    if isinstance(option, Proven):
        return {"result": option.result, "plies": option.plies, "chance": option.chance}
    return {"result": None, "plies": None, "chance": option and round(option.chance, 4)}
