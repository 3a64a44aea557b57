"""What an opponent has to say about what has just happened.

A remark is only ever about cells that are filled already, so that it cannot help the player. A
double threat, or a slip that could still be used, goes unmentioned until the game is over.
"""

from typing import Literal

from ttt_tui.match import Match
from ttt_tui.opponents.ladders import level_of
from ttt_tui.opponents.registry import BOT
from ttt_tui.rules import Side
from ttt_tui.text import catalogue, say_in_turn
from ttt_tui.threats import is_cornered, winning_moves

Mood = Literal["calm", "glad", "sad", "amazed"]
MOODS: dict[str, Mood] = {
    "hello": "glad", "learnt": "glad", "blocks": "glad", "blocked": "amazed", "slip": "amazed",
    "takes": "glad", "gives": "sad", "long": "calm", "draw": "calm",
    "win": "glad", "win_fork": "glad", "win_resigned": "calm",
    "loss": "sad", "loss_fork": "amazed", "loss_slip": "amazed", "loss_lesson": "calm",
}  # fmt: skip
"""All that is remarked on, with the face that goes with it. `[banter]` has the words for each."""
LONG_FIGHTS = {"column": 30, "nested": 50}
"""After so many moves, a game on each kind of board is a long one."""


def voice_of(match: Match) -> str | None:
    """Return the character of the computer that a person plays. A bot has none."""
    game, opponent = match.game, match.computer and match.computer.opponent
    if not opponent or opponent.startswith(BOT):
        return None
    if level := level_of(game, opponent):
        return dict(enumerate(game.cast, 1)).get(level.number, "plain")
    return "learner" if opponent in game.learners else "plain"


def event_in(match: Match) -> str | None:
    """Return what the last move against the computer did, if that is worth a word."""
    own, outcome = Side(bool(match.players[1].opponent)), match.outcome
    if outcome:
        return "draw" if outcome.winner is None else _ending(match, outcome.winner is own)
    if match.ply == match.start_ply:
        return None
    before, move = match.positions[-2], match.moves[-1]
    is_own = before.turn is own
    if before.wins(before.turn.other, move):
        had_win = match.ply > 1 and not is_own and winning_moves(match.positions[-3], own)
        return "blocks" if is_own else "slip" if had_win else "blocked"
    boards_won = match.game.shape.boards_won
    if boards_won(match.position, before.turn) != boards_won(before, before.turn):
        return "takes" if is_own else "gives"
    return "long" if match.ply == LONG_FIGHTS.get(match.game.shape.kind) else None


def word_event(event: str, voice: str, number: int, **values: object) -> str:
    """Return a character's own line for an event, or the common one. They take turns by number."""
    key = f"banter.{event}_{voice}"
    return say_in_turn(key if key in catalogue().messages else f"banter.{event}", number, **values)


def _ending(match: Match, has_won: bool) -> str:
    if match.resigned is not None:
        return "win_resigned"
    last_turn = match.positions[-3]
    if len(winning_moves(last_turn, last_turn.turn.other)) > 1:
        return "win_fork" if has_won else "loss_fork"
    return "win" if has_won else "loss" if is_cornered(last_turn) else "loss_slip"
