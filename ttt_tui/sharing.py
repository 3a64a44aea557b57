"""A game as a few lines to paste into a chat. `notation.py` reads them back."""

from ttt_tui.match import Match, Player
from ttt_tui.opponents.names import name_player
from ttt_tui.rules import name_of
from ttt_tui.summary import game_title
from ttt_tui.text import printable, say

MARKS, DISCS = {"X": "❌", "O": "⭕", None: "⬜"}, {"X": "🔴", "O": "🟡", None: "⚪"}


def share_text(match: Match) -> str:
    """Return a title with the result, the board in emoji, and a command that opens the game."""
    return "\n".join([_title(match), *_rows(match), command_to_open(match)])


def command_to_open(match: Match) -> str:
    return f"ttt board --game {match.game.key} {name_of(*match.moves)}".strip()


def _title(match: Match) -> str:
    first, second = sorted(match.players, key=lambda each: each is not match.winner)
    kind = "won" if match.winner else "drawn" if match.outcome else "unfinished"
    kind = kind if match.resigned is None else "resigned"
    names = {"first": _name(match, first), "second": _name(match, second)}
    return say(f"share.{kind}", game=game_title(match.game.key), moves=match.ply, **names)


def _name(match: Match, player: Player) -> str:
    return printable(name_player(match, player, short=False))


def _rows(match: Match) -> list[str]:
    """Return the board row by row, with a gap between small boards."""
    shape, rows = match.game.shape, []
    emoji = DISCS if shape.row_of(0) else MARKS
    for cell, side in enumerate(match.position.cells):
        board = shape.small_board_of(cell)
        if cell % shape.columns == 0:
            is_new_band = cell and board != shape.small_board_of(cell - shape.columns)
            rows += ["", ""] if is_new_band else [""]
        elif board != shape.small_board_of(cell - 1):
            rows[-1] += " "
        rows[-1] += emoji[None if side is None else match.players[side].mark]
    return rows
