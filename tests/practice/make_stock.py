"""Writes the stock of puzzles on each idea: `python -m tests.practice.make_stock [GAME…]`.

It plays seeded games, and keeps the positions in which an idea clearly marks out a few moves.
"""

import sys
import tomllib
from collections import defaultdict
from itertools import chain
from math import inf
from random import Random
from threading import Event

import tomlkit

from ttt_tui.analysis.analyser import analyse
from ttt_tui.coach.ideas import ideas_in, ideas_of
from ttt_tui.coach.ideas.connect4 import OPENING_PLIES
from ttt_tui.coach.ideas.small_boards import matters, prizes, sent_to
from ttt_tui.coach.review.verdicts import SIGHT, turns_until
from ttt_tui.games import GAMES
from ttt_tui.games.symmetry import ORIENTATIONS
from ttt_tui.opponents.registry import make_opponent
from ttt_tui.practice.puzzles import PUZZLE_PLAYOUTS, STOCK_FILE
from ttt_tui.progress.puzzles import DEEPEST
from ttt_tui.rules import CENTRE, name_of
from ttt_tui.threats import loses_at_once, winning_moves

HEADER = """\
# Positions in which one idea is the point, by game, idea and level.
# Written by `python -m tests.practice.make_stock`.
"""
PER_LEVEL, FEW = 30, 10
GAMES_PLAYED = {"tictactoe": 1500, "connect4": 2500, "ultimate": 550}
RANDOM_GAMES = 2500
PLAYERS = {
    "tictactoe": ["easy", "normal"],
    "connect4": ["normal", "depth-2", "depth-3"],
    "ultimate": ["depth-1", "mcts-20", "mcts-200"],
}
AS_GOOD, GAP = 0.04, 0.17
"""Right moves are within the first of the best chance, and wrong ones the second below them."""
LEVELS = {
    "centre_column": 2, "takes_board": 2, "gives_board": 2, "guards_board": 3, "free_choice": 3,
    "worthless_board": 4, "centre_board": 4, "forbidden_cells": 5, "sacrifice": 5,
    "wasted_threat": 4, "waiting_threat": 5,
}  # fmt: skip
"""The levels of the ideas that no count of moves measures."""


def positions(game):
    """Yield the moves that lead to each new position of some games between middling players."""
    rng, seen = Random(game.key), set()
    players = [make_opponent(game, name) for name in PLAYERS[game.key]]
    for _ in range(GAMES_PLAYED[game.key]):
        pair, position, moves = rng.choices(players, k=2), game.start, ()
        while not position.outcome:
            if position not in seen and (game.is_exact or position.ply >= 26):
                seen.add(position)
                yield moves
            move = pair[position.turn](position, rng, Event())
            position, moves = position.after(move), (*moves, move)


def endgames(game, found):
    """Yield random ways to finish Connect 4's long games, since few turn on the spare moves."""
    rng, seen = Random(0), set(found)
    for start in [moves for moves in found if game.key == "connect4" and len(moves) == 24]:
        for _ in range(6):
            position, moves = game.position_after(start), start
            while safe := [m for m in position.legal_moves() if not loses_at_once(position, m)]:
                if winning_moves(position, position.turn):
                    break
                if len(moves) >= 28 and moves not in seen:
                    seen.add(moves)
                    yield moves
                position, moves = position.after(move := rng.choice(safe)), (*moves, move)


def quiet_choices(game):
    """Yield Ultimate's choices of a few moves in random games, where the rarer ideas may decide."""
    rng = Random(0)
    for _ in range(RANDOM_GAMES if game.key == "ultimate" else 0):
        position, moves = game.start, ()
        while legal := position.legal_moves():
            if 2 <= len(legal) <= 4 and position.ply >= 30 and not prizes(position):
                boards = {sent_to(position, move) for move in legal} - {None}
                quiet = [sent_to(position, m) for m in legal if not prizes(position.after(m))]
                if CENTRE in quiet or not all(matters(position, board) for board in boards):
                    yield moves
            position, moves = position.after(move := rng.choice(legal)), (*moves, move)


def wrong_options(analysis, gap):
    """Return the wrong moves, if there is hope and every other move is clearly right."""
    best = analysis.best[0]
    if turns_until("win", best) <= SIGHT:
        return [each for each in analysis.options if each not in analysis.best]
    right = [each.chance for each in analysis.options if each.chance >= best.chance - AS_GOOD]
    wrong = [each for each in analysis.options if each.chance <= min(right) - gap]
    return wrong if len(right) + len(wrong) == len(analysis.options) else []


def clear_positions(game, candidates):
    """Yield the moves, the analysis and the wrong options of each position with a clear answer."""
    for moves in candidates:
        position = game.position_after(moves)
        if len(position.legal_moves()) < 2:
            continue
        if game.is_exact or wrong_options(analyse(game, position, playouts=3000), GAP / 2):
            analysis = analyse(game, position, playouts=PUZZLE_PLAYOUTS)
            if wrong := wrong_options(analysis, GAP):
                yield moves, analysis, wrong


def classify(game, analysis, wrong):
    """Return a position's idea and level, unless it is easy to guess or has no one reason."""
    if (game.is_exact and len(analysis.options) < 3) or 2 * len(wrong) < len(analysis.options):
        return None
    wins_in = turns_until("win", analysis.best[0])
    # The idea of a very long win would take long to find, and show too late.
    is_long = game.is_exact and DEEPEST < wins_in < inf and analysis.position.ply >= OPENING_PLIES
    if not (finding := next(ideas_in(game, analysis, Event(), distant=not is_long), None)):
        return None
    if finding.idea in LEVELS:
        return finding.idea, LEVELS[finding.idea]
    if is_long:
        return None
    if finding.is_warning:
        turns = max(turns_until("loss", each) for each in wrong)
        return (finding.idea, turns) if turns <= SIGHT + 1 else None
    return finding.idea, min(wins_in, DEEPEST)


def all_clear_positions(game):
    found = list(clear_positions(game, positions(game)))
    rare = chain(endgames(game, [moves for moves, *_ in found]), quiet_choices(game))
    return [*found, *clear_positions(game, rare)]


def turned_copies(game, names):
    """Yield the other seven ways to turn or mirror each of some positions of Ultimate."""
    for places in ORIENTATIONS[1:]:
        for name in names:
            yield game.parse("".join(str(places[int(digit) - 1] + 1) for digit in name))


def with_turned_copies(game, idea, level, names):
    """Return the names of some positions and, for a rare idea in Ultimate, of their copies."""
    if game.is_exact or len(names) >= FEW:
        return names
    copies = clear_positions(game, turned_copies(game, names))
    same = (moves for moves, *rest in copies if classify(game, *rest) == (idea, level))
    return [*names, *(name_of(*moves) for moves in same)]


def stock_of(game, found):
    """Return a game's table, from `all_clear_positions`."""
    by_idea = {idea: defaultdict(list) for idea in ideas_of(game)}
    for moves, analysis, wrong in found:
        if kind := classify(game, analysis, wrong):
            by_idea[kind[0]][kind[1]].append(name_of(*moves))
    return {
        idea: {
            str(level): with_turned_copies(game, idea, level, levels[level])[:PER_LEVEL]
            for level in sorted(levels)
        }
        for idea, levels in by_idea.items()
    }


def write(stock):
    STOCK_FILE.write_text(f"{HEADER}\n{tomlkit.dumps(stock)}", "utf-8")


if __name__ == "__main__":
    games = [GAMES[key] for key in sys.argv[1:] or GAMES]
    new = {game.key: stock_of(game, all_clear_positions(game)) for game in games}
    write(tomllib.loads(STOCK_FILE.read_text("utf-8")) | new)
