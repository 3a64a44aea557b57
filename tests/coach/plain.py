"""Casual games, and facts about a board found with nothing but `legal_moves` and `after`."""

from random import Random

import pytest

from ttt_tui.games import GAMES

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def casual_game(game, seed):
    """Each side likes the promising moves, and sees most wins and some threats."""
    rng, position, moves = Random(seed), game.start, ()
    while not position.outcome:
        legal, side = position.legal_moves(), position.turn
        wins = [move for move in legal if position.wins(side, move) and rng.random() < 0.85]
        blocks = [move for move in legal if position.wins(side.other, move) and rng.random() < 0.7]
        move = rng.choice(wins or blocks or legal[: rng.randint(2, 9)])
        position, moves = position.after(move), (*moves, move)
    return moves


def has_won(position, side):
    return bool(position.outcome) and position.outcome.winner is side


def wins_at_once(position):
    return [move for move in position.legal_moves() if has_won(position.after(move), position.turn)]


def forces(position, side, plies):
    """Whether `side` can force a win within so many plies."""
    if position.outcome or not plies:
        return has_won(position, side)
    choose = any if position.turn is side else all
    return choose(forces(position.after(move), side, plies - 1) for move in position.legal_moves())


def makes_two_threats(position, move):
    """Two different replies each leave a win that the other would have taken away."""
    after = position.after(move)
    left = [set(wins_at_once(after.after(reply))) for reply in after.legal_moves()]
    return all(left) and sum(after.wins(position.turn, each) for each in after.legal_moves()) > 1


def search_less(monkeypatch):
    """Make Ultimate's reviews quick, where the test does not rest on good estimates."""
    for name in (
        "review.judging.FIRST_LOOK",
        "review.judging.LAST_LOOK",
        "ideas.detection.REPLY_PLAYOUTS",
    ):
        monkeypatch.setattr(f"ttt_tui.coach.{name}", 50)


def answer(run, move):
    """Make a move in a run of puzzles, as the screen would."""
    run.advance(run.attempt.answered(run.game, move).retried())
