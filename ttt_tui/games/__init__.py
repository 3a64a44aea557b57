"""The registry of games."""

from ttt_tui.errors import BadInput
from ttt_tui.games.connect4 import CONNECT4
from ttt_tui.games.tictactoe import TICTACTOE
from ttt_tui.games.ultimate import ULTIMATE
from ttt_tui.rules import Game

GAMES = {game.key: game for game in (TICTACTOE, CONNECT4, ULTIMATE)}
DEFAULT_GAME = TICTACTOE.key


def game_named(name: str) -> Game:
    """Look a game up, in any letter case."""
    if game := GAMES.get(name.strip().lower()):
        return game
    raise BadInput("unknown_game", name=name, choices=", ".join(GAMES))
