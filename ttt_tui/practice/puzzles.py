"""Puzzles: positions with a task, found by random play or taken from a stock sorted by idea."""

import tomllib
from collections.abc import Container, Iterator, Sequence
from datetime import date, datetime
from functools import cache
from pathlib import Path
from random import Random
from threading import Event
from typing import Literal, NamedTuple, TypeVar

from ttt_tui.analysis.analyser import PROOF_PLAYOUTS, analyse, value_report
from ttt_tui.analysis.values import Analysis, Proven
from ttt_tui.coach.ideas import Finding, Idea, ideas_in
from ttt_tui.coach.ideas.detection import find_forced
from ttt_tui.coach.review.verdicts import SIGHT, turns_until
from ttt_tui.errors import BadInput
from ttt_tui.progress.puzzles import deepest
from ttt_tui.rules import Game, Moves, Position, name_of
from ttt_tui.threats import winning_moves

T = TypeVar("T")
Goal = Literal["win", "safe", "good", "play_out"]
"""To win as soon as can be, to find the one safe move or any good one, or to play to the end."""
Source = Literal["fresh", "own", "missed", "again", "practice", "daily"]

STOCK_FILE = Path(__file__).with_name("puzzle_stock.toml")
DEEPEST_DAILY = 4
TRIES = 1000
PUZZLE_PLAYOUTS = 60_000
"""The effort for a position that is put to the player."""


class Puzzle(NamedTuple):
    """A position and what the player is to do in it."""

    moves: Moves
    """The moves that lead to it."""
    analysis: Analysis
    goal: Goal
    level: int
    """Moves until the win, until the slowest wrong move loses, or until playing out stops."""
    source: Source = "fresh"
    finding: Finding | None = None
    """Its idea, once `with_idea` has looked for it."""
    accepted: Moves = ()
    """The right first moves, if they are given and not left to the analysis."""
    rule: str = ""
    """The task in words, if it is to follow a rule of the game. Such a puzzle is not analysed."""

    def with_idea(self, game: Game, stop: Event, wanted: Idea | None = None) -> "Puzzle":
        """Return the puzzle with its most telling idea, or with the `wanted` one if it has it."""
        findings = ideas_in(game, self.analysis, stop, distant=True)
        finding = next((each for each in findings if wanted in {None, each.idea}), None)
        if not finding:  # The idea shows too late for a hint, but a solved puzzle can name it.
            worst = min(self.analysis.options, key=lambda option: option.chance)
            move = self.analysis.best[0].move if self.goal == "win" else worst.move
            finding = find_forced(game, self.analysis, move, stop) if game.is_exact else None
        return self._replace(finding=finding)

    @property
    def idea(self) -> Idea | None:
        return self.finding.idea if self.finding else None


class StockEntry(NamedTuple):
    """A position of the stock, in which one idea is the point."""

    idea: Idea
    level: int


def look_at(game: Game, moves: Moves, stop: Event) -> Analysis:
    """Analyse a position that is put to the player."""
    return analyse(game, game.position_after(moves), stop, PUZZLE_PLAYOUTS)


@cache
def stock_of(game: Game) -> dict[str, StockEntry]:
    """Return the stock's entry for each of its positions. A new game has none."""
    ideas = tomllib.loads(STOCK_FILE.read_text("utf-8")).get(game.key, {})
    return {
        position: StockEntry(idea, int(level))
        for idea, levels in ideas.items()
        for level, positions in levels.items()
        for position in positions
    }


def stock_puzzle(game: Game, position: str, stop: Event) -> Puzzle:
    """Return the puzzle at a position of the stock."""
    moves, (idea, level) = game.parse(position), stock_of(game)[position]
    analysis = look_at(game, moves, stop)
    goal: Goal = "win" if turns_until("win", analysis.best[0]) == level else "good"
    return Puzzle(moves, analysis, goal, level).with_idea(game, stop, idea)


def puzzle_at(game: Game, position: str, stop: Event) -> Puzzle:
    """Return the most fitting puzzle at any position, or raise an error if it can be none."""
    if position in stock_of(game):
        return stock_puzzle(game, position, stop)
    moves = game.parse(position)
    if not (analysis := look_at(game, moves, stop)).options:
        raise BadInput("finished_position")
    puzzle = next(iter(puzzles_at(game, moves, stop)), Puzzle(moves, analysis, "good", SIGHT))
    return puzzle.with_idea(game, stop)


def pick_from_stock(
    game: Game, idea: Idea | None, level: int, rng: Random, seen: Sequence[str] = ()
) -> str | None:
    """Return an unseen position as near to a level as the stock has: on one idea, or on any.

    Once all have been seen, it is the one that has come up least often.
    """
    stock = {name: each for name, each in stock_of(game).items() if idea in {None, each.idea}}
    # Each idea draws one lot, so that a rare idea comes up as often as a common one.
    lots = {name: rng.random() for name in sorted({each.idea for each in stock.values()})}

    def distance(name: str) -> tuple[int, int, float, float]:
        entry = stock[name]
        return seen.count(name), abs(entry.level - level), lots[entry.idea], rng.random()

    return min(stock, key=distance, default=None)


def puzzles_at(game: Game, moves: Moves, stop: Event) -> list[Puzzle]:
    """Return what a position can be asked as, if it is proven and leaves something to choose."""
    analysis = analyse(game, game.position_after(moves), stop, PROOF_PLAYOUTS)
    options, best = analysis.options, analysis.best
    if len(options) <= 2 or not isinstance(top := best[0], Proven):
        return []
    puzzles = []
    if top.result == "win" and top.turns and len(best) < len(options):
        puzzles.append(Puzzle(moves, analysis, "win", top.turns))
    losses = [
        each.turns
        for each in options
        if isinstance(each, Proven) and each.result == "loss" and each.turns
    ]
    if top.result != "loss" and len(losses) == len(options) - 1:
        quicker_win = puzzles and puzzles[0].level <= max(losses)  # That would give it away.
        if not quicker_win:
            puzzles.append(Puzzle(moves, analysis, "safe", max(losses)))
    return [puzzle for puzzle in puzzles if puzzle.level <= deepest(game)]


def find_puzzle(
    game: Game, goal: Goal, level: int, rng: Random, stop: Event, seen: Container[Position] = ()
) -> Puzzle:
    """Find a puzzle by random play. After `TRIES` positions, the nearest to it will do."""

    def distance(puzzle: Puzzle) -> tuple[bool, bool, int]:
        return puzzle.analysis.position in seen, puzzle.goal != goal, abs(puzzle.level - level)

    found: list[Puzzle] = []
    for tried, moves in enumerate(_positions(game, rng)):
        found += (new := puzzles_at(game, moves, stop))
        if (found and tried >= TRIES) or any(not any(distance(puzzle)) for puzzle in new):
            break
    return min(found, key=distance)


def today() -> date:
    """Return the date by the player's own clock."""
    return datetime.now().astimezone().date()


def daily(game: Game, day: date, stop: Event) -> Puzzle:
    """Return a day's puzzle. It rests on a seed and on proofs, so every machine finds the same."""
    rng = Random(f"{game.key} {day}")
    level = _pick(rng, range(2, min(deepest(game), DEEPEST_DAILY) + 1))
    return find_puzzle(game, "win", level, rng, stop)._replace(source="daily")


def daily_report(game: Game, day: date) -> dict[str, object]:
    """Return a day's puzzle as `ttt puzzle --daily --json` gives it."""
    puzzle = daily(game, day, Event())
    return {
        "game": game.key,
        "date": day.isoformat(),
        "moves": name_of(*puzzle.moves),
        "best": [name_of(option.move) for option in puzzle.analysis.best],
        **value_report(puzzle.analysis.best[0]),
    }


def _positions(game: Game, rng: Random) -> Iterator[Moves]:
    """Yield positions from past the opening of random games, in which most threats are met."""
    while True:
        moves: Moves = ()
        position, start = game.start, _pick(rng, range(game.size // 3 - 2, game.size * 2 // 3))
        while not position.outcome:
            if position.ply >= start:
                yield moves
            # Sorted, so that the daily puzzle does not rest on the order in which moves are tried.
            sides = position.turn, position.turn.other
            urgent = [move for side in sides for move in sorted(winning_moves(position, side))]
            careful = urgent and rng.random() < 0.9
            move = _pick(rng, urgent if careful else sorted(position.legal_moves()))
            moves, position = (*moves, move), position.after(move)


def _pick(rng: Random, choices: Sequence[T]) -> T:
    # Python promises the same numbers in every version for `random()` alone, not for `choice`.
    return choices[int(rng.random() * len(choices))]
