"""Judges each move of a game, and counts how many key moves each side found."""

import os
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise
from threading import Event
from typing import NamedTuple, TypeVar

from ttt_tui.analysis.analyser import analyse, sharpen
from ttt_tui.analysis.values import Option, Proven
from ttt_tui.coach.review.verdicts import DOUBTFUL, Verdict
from ttt_tui.match import Match
from ttt_tui.opponents.bots.forfeits import describe_forfeit
from ttt_tui.rules import SIDES, Game, Side

# The playouts for a move whose value is estimated. Every move gets a first look. A suspect needs
# more to be cleared and more again to be confirmed, and gets the most while its loss is changing.
FIRST_LOOK, CLEARING_LOOK, CONFIRMING_LOOK, LAST_LOOK = 10_000, 40_000, 160_000, 1_000_000
SUSPICIOUS = 0.07
"""The chance that a move must seem to throw away, to be a suspect."""
CONFIRMED = 0.09
"""What must be left of a loss after taking off twice its drift over the last four searches."""
MAX_THREADS = 4
"""Each search has a tree of its own, so this bounds the memory."""

T = TypeVar("T")
U = TypeVar("U")
OnProgress = Callable[[float], object] | None
"""What to call with the share of the work that is done."""


class KeyMoves(NamedTuple):
    """How a side did in the positions where its choice could change the result."""

    found: int = 0
    total: int = 0

    @property
    def accuracy(self) -> float | None:
        """The share that it found, or None if no choice mattered."""
        return self.found / self.total if self.total else None


class Review(NamedTuple):
    """A match with a verdict on each move."""

    match: Match
    verdicts: tuple[Verdict, ...]
    """One for each move, even those that were given beforehand."""
    suspects: frozenset[int] = frozenset()
    """The numbers of the moves whose verdicts still wait for a deeper look."""

    @property
    def judged(self) -> dict[int, Verdict]:
        """The verdicts by the number of the move, without suspects and moves that were given."""
        given = self.match.start_ply
        numbered = enumerate(self.verdicts[given:], given + 1)
        return {ply: each for ply, each in numbered if ply not in self.suspects}

    @property
    def decisive_ply(self) -> int | None:
        """The last move that changed the result, unless the game then ended in another way."""
        ply = max((ply for ply, each in self.judged.items() if each.is_mistake), default=None)
        if ply is None or describe_forfeit(self.match):
            return None
        verdict, winner = self.judged[ply], self.match.winning_side
        if winner is None:
            return ply
        # A resignation, or an estimate, can leave a last mistake that lost nothing.
        led_to_loss = winner is verdict.side.other and verdict.played.chance < 0.5
        return ply if led_to_loss else None

    @property
    def leads(self) -> tuple[float, ...]:
        """How far ahead the first side is, from −1 to 1: at the start, and after each move."""
        values = [(each.side, each.best) for each in self.verdicts[:1]]
        values += [(each.side, each.played) for each in self.verdicts]
        game = self.match.game
        return tuple(_lead(game, value) * (-1 if side else 1) for side, value in values)

    def key_moves(self, side: Side) -> KeyMoves:
        """Count a side's key moves, and those of them that it got right."""
        keys = [each for each in self.judged.values() if each.side is side and each.is_key_move]
        return KeyMoves(sum(not each.is_wrong for each in keys), len(keys))


def review_match(match: Match, stop: Event | None = None) -> Review:
    """Return the verdict on every move of a match."""
    return confirm_suspects(take_first_look(match, stop), stop)


def take_first_look(
    match: Match, stop: Event | None = None, on_progress: OnProgress = None
) -> Review:
    """Return a review that is final where values are exact, and otherwise has its suspects."""
    game, look = match.game, partial(analyse, match.game, stop=stop, playouts=FIRST_LOOK)
    # From last to first, since what a solver learns of later positions speeds up earlier ones.
    analyses = _run_all(game, look, match.positions[-2::-1], on_progress)[::-1]
    verdicts = tuple(map(Verdict, analyses, match.moves))
    return Review(match, verdicts, frozenset(() if game.is_exact else _suspects(verdicts)))


def confirm_suspects(
    review: Review,
    stop: Event | None = None,
    on_progress: OnProgress = None,
    sides: Collection[Side] = SIDES,
) -> Review:
    """Return the review after a deeper look at each suspect move by these sides."""
    game, verdicts = review.match.game, dict(enumerate(review.verdicts, 1))
    plies = [ply for ply in sorted(review.suspects) if verdicts[ply].side in sides]
    look = partial(look_deeper, game, stop=stop)
    confirmed = _run_all(game, look, [verdicts[ply] for ply in plies], on_progress)
    verdicts.update(zip(plies, confirmed, strict=True))
    return Review(review.match, tuple(verdicts.values()), review.suspects.difference(plies))


def look_deeper(game: Game, verdict: Verdict, stop: Event | None = None) -> Verdict:
    """Judge a move again by ever deeper searches, until it is cleared or its loss is confirmed."""
    losses = []
    for analysis in sharpen(game, verdict.analysis.position, stop, LAST_LOOK):
        verdict = verdict._replace(analysis=analysis)
        losses.append(verdict.thrown_away)
        if _is_settled(losses, analysis.playouts):
            break
    return verdict


def _run_all(
    game: Game, search: Callable[[T], U], items: Sequence[T], on_progress: OnProgress
) -> list[U]:
    """Return the result of a search for each item. Estimates, which are slow, share the cores."""
    results = []
    with ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS), "review") as pool:
        for result in (map if game.is_exact else pool.map)(search, items):
            results.append(result)
            if on_progress:
                on_progress(len(results) / len(items))
    return results


def _suspects(verdicts: Sequence[Verdict]) -> set[int]:
    """Return the numbers of the moves that look bad, at first sight or from the next position."""
    suspects = {ply for ply, each in enumerate(verdicts, 1) if each.thrown_away >= SUSPICIOUS}
    for ply, (verdict, reply) in enumerate(pairwise(verdicts), 1):
        if verdict.best.chance - (1 - reply.best.chance) >= SUSPICIOUS:
            suspects.add(ply)
    return suspects


def _is_settled(losses: list[float], playouts: int) -> bool:
    """Tell from a move's loss in ever deeper searches whether it is cleared or confirmed."""
    loss, drift = losses[-1], max(losses[-4:]) - min(losses[-4:])
    if playouts < CONFIRMING_LOOK:
        return playouts >= CLEARING_LOOK and loss < SUSPICIOUS
    return loss < DOUBTFUL or loss - 2 * drift >= CONFIRMED


def _lead(game: Game, option: Option) -> float:
    """Return a value from −1 to 1. Where all values are exact, a nearer win is a greater lead."""
    lead = 2 * option.chance - 1
    if game.is_exact and isinstance(option, Proven) and option.turns:
        nearness = 4 / (3 + option.turns)
        return lead * (1 + 2 * nearness) / 3
    return lead
