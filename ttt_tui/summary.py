"""Describes stored games in words, for the screens and the commands alike."""

from ttt_tui.games import GAMES
from ttt_tui.match import MARKS, Mark, read_time
from ttt_tui.opponents.names import EVEN_MATCH, name_opponent
from ttt_tui.opponents.registry import BOT
from ttt_tui.storage.records import ListedGame
from ttt_tui.text import printable, say


def local_time(game: ListedGame) -> str:
    """Return when a game began, by the user's clock."""
    try:
        return f"{read_time(game.created_at).astimezone():%Y-%m-%d %H:%M}"
    except (OSError, OverflowError, ValueError):
        return "?"


def game_title(key: str) -> str:
    """Return a game's title, or its key if this version does not know the game."""
    return say(f"game.{key}") if key in GAMES else printable(str(key))


def names_in(game: ListedGame, *, short: bool = False) -> dict[Mark, str]:
    """Return what to call X and O. A computer has the name that the screens give it."""

    def name(stored_name: str, opponent: str | None) -> str:
        if game.damaged or game.game not in GAMES or not opponent:
            return str(opponent or stored_name)
        if stored_name == EVEN_MATCH:
            return say("opponent_name.even")
        return name_opponent(GAMES[game.game], opponent, short=short)

    return {"X": name(game.x_name, game.x_opponent), "O": name(game.o_name, game.o_opponent)}


def opponent_of(game: ListedGame) -> str:
    """Return the name of the local person's opponent or, with no one such person, both names."""
    names = names_in(game, short=game.mine is None)
    return " – ".join(name for mark, name in names.items() if mark != game.mine)


def outcome_of(game: ListedGame) -> str:
    """Return how a game ended, as a key of `[outcome]` in the messages."""
    winner, mine = game.winner, game.mine
    if game.damaged:
        return "damaged"
    if winner not in MARKS:
        return "drawn" if winner else "unfinished"
    return f"{winner.lower()}_won" if mine is None else "won" if mine == winner else "lost"


def result_of(game: ListedGame) -> str:
    """Return how a game ended, in words. A star marks a game that was played with help."""
    result = say(f"outcome.{outcome_of(game)}")
    if outcome_of(game) == "unfinished" and game.x_opponent and game.o_opponent:
        result = say("outcome.stopped")  # It was only watched, so Continue will not offer it.
    loser = game.o_opponent if game.winner == "X" else game.x_opponent
    if game.ending == "resigned" and str(loser).startswith(BOT) and not game.damaged:
        result = say("outcome.forfeit", result=result)
    return result + "*" * (game.assisted and not game.damaged)
