"""Divides a round robin into batches, which do not depend on how many are played at once."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, cycle, islice
from random import Random
from threading import Event
from typing import NamedTuple

from ttt_tui.analysis.search import QuickSearch
from ttt_tui.errors import BadInput
from ttt_tui.rules import Game, Moves, Position
from ttt_tui.tournament.entrants import Entrant

SHORTEST_OPENING, LONGEST_OPENING = 2, 4
SMALL_BOARD = 9
"""A game with this many cells can be searched to its end in a moment."""
MAX_ENTRANTS = 200
MAX_GAMES = 1_000_000
LONGEST_BATCH = 10
FEWEST_BATCHES = 16
"""A small tournament gets short batches, so that it still has work for every core."""


class Batch(NamedTuple):
    """Some games of one pair, with sides alternating. Its bots are started afresh for it."""

    pair: tuple[Entrant, Entrant]
    openings: Sequence[Moves]
    """One for each game."""
    seed: int


def schedule(
    game: Game, entrants: Sequence[Entrant], games: int, rng: Random, with_openings: bool = True
) -> list[Batch]:
    """Plan `games` for each pair, in mixed order so that early standings mean something."""
    total = len(entrants) * (len(entrants) - 1) // 2 * games
    _check(entrants, total)
    # The built-in opponents vary their own play, and are rated as people meet them.
    has_bots = any(entrant.program for entrant in entrants)
    starts = (
        draw_openings(game, (games + 1) // 2, rng) if has_bots and with_openings else [()] * games
    )
    openings = [starts[number // 2] for number in range(games)]
    length = min(max(total // FEWEST_BATCHES // 2 * 2, 2), LONGEST_BATCH)
    batches = [
        # With an odd number of games, this shares out the extra first move.
        Batch((a, b) if (i + j) % 2 else (b, a), openings[at : at + length], rng.getrandbits(64))
        for (i, a), (j, b) in combinations(enumerate(entrants), 2)
        for at in range(0, games, length)
    ]
    rng.shuffle(batches)
    return batches


def _check(entrants: Sequence[Entrant], total: int) -> None:
    if len(entrants) < 2:
        raise BadInput("too_few_entrants")
    if len(entrants) > MAX_ENTRANTS:
        raise BadInput("too_many_entrants", limit=MAX_ENTRANTS, count=len(entrants))
    [(name, times)] = Counter(entrant.name for entrant in entrants).most_common(1)
    if times > 1:
        raise BadInput("entered_twice", name=name)
    if total > MAX_GAMES:
        raise BadInput("tournament_too_long", limit=f"{MAX_GAMES:,}", count=f"{total:,}")


def draw_openings(game: Game, count: int, rng: Random) -> list[Moves]:
    """Return random openings, without which two bots that never vary would repeat one game.

    They all differ, and are as short as that allows. They repeat once all have been used.
    """
    lines: dict[Position, Moves] = {game.start: ()}
    for plies in range(1, LONGEST_OPENING + 1):
        lines = {
            position.after(move): (*line, move)
            for position, line in lines.items()
            for move in position.legal_moves()
        }
        fair = _fair(game, lines)
        if plies >= SHORTEST_OPENING and len(fair) >= count:
            break
    rng.shuffle(fair)
    return list(islice(cycle(fair), count))


def _fair(game: Game, lines: dict[Position, Moves]) -> list[Moves]:
    """Return the usable openings. On a small board only drawn ones are, as the rest are easy."""
    if game.size > SMALL_BOARD:
        return list(lines.values())
    search = QuickSearch(game, Event())
    return [line for position, line in lines.items() if search.score(position, game.size) == 0]
