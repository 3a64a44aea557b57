"""Checks the name of an opponent, as commands and files spell it, and makes that opponent."""

import re
from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from random import Random
from threading import Event

from ttt_tui.analysis.analyser import check_playouts
from ttt_tui.errors import BadInput
from ttt_tui.games import GAMES
from ttt_tui.opponents import strategies
from ttt_tui.opponents.cunning import cunning
from ttt_tui.rules import Game, Move, Position
from ttt_tui.threats import winning_moves

Opponent = Callable[[Position, Random, Event], Move]
"""Picks a legal move in an unfinished position. It may raise `Stopped` once the event is set."""

DEFAULT_OPPONENT = "normal"
SPECIALISTS: dict[str, Opponent] = {"cunning": cunning}
HARD_PLAYOUTS = 1_000_000
"""About a second of thinking. It is a count and not a time, so that a seed repeats a game."""
PERFECT_SHARE_EXPONENT = 0.45
"""Fitted to games of Connect 4, where half of the moves from `hard` gain a sixth of its lead."""
BOT = "bot:"
"""Begins the stored name of an outside program. Nothing is ever started from such a name."""


def depth_of(name: str) -> int | None:
    """Return the N of `depth-N`, or None for any other name."""
    return _number_after("depth", name)


def playouts_of(name: str) -> int | None:
    """Return the N of `mcts-N`, or None for any other name."""
    return _number_after("mcts", name)


def strength_of(name: str) -> int | None:
    """Return the N of `rated-N`, or None for any other name."""
    return _number_after("rated", name)


def rating_range(game: Game) -> tuple[int, int]:
    """Return the ratings of a game's lowest and highest levels."""
    return game.ladder[0].rating, game.ladder[-1].rating


def _number_after(prefix: str, name: str) -> int | None:
    found = re.fullmatch(rf"{prefix}-([0-9]{{1,20}})", name)
    return int(found[1]) if found else None


def opponent_names(game: Game) -> list[str]:
    """List a game's opponents. Of the many `mcts-N`, only those on the ladder are listed."""
    depths = [f"depth-{depth}" for depth in range(1, game.deepest + 1)]
    names = ["easy", "normal", "hard", *game.specialists, *game.learners, *depths]
    return names + [level.opponent for level in game.ladder if level.opponent not in names]


def check_opponent(game: Game, name: str) -> str:
    """Return an opponent's name in its proper spelling, if this game has it."""
    proper, names = name.strip().lower(), opponent_names(game)
    if proper in names:
        return proper
    if (rating := strength_of(proper)) is not None:
        lowest, highest = rating_range(game)
        if not lowest <= rating <= highest:
            raise BadInput("rating_range", name=name, game=game.key, lowest=lowest, highest=highest)
        return f"rated-{rating}"
    if not game.is_exact:
        if (playouts := playouts_of(proper)) is not None:
            check_playouts(playouts)
            return f"mcts-{playouts}"
        names = [*(each for each in names if not playouts_of(each)), "mcts-N"]
    choices = ", ".join([*names, "rated-N"])
    raise BadInput("unknown_opponent", name=name, game=game.key, choices=choices)


def has_opponent(game: Game, name: str) -> bool:
    try:
        check_opponent(game, name)
    except BadInput:
        return False
    return True


def check_recorded(game: Game, name: str) -> str:
    """Check the opponent of a stored game, which unlike any other may be a bot."""
    return name if name.startswith(BOT) else check_opponent(game, name)


def needs_engine(game: Game, name: str) -> bool:
    """Whether an opponent thinks with its game's compiled engine, where there is one."""
    if rating := strength_of(name):
        _, name, _ = levels_around(game, rating)
    return name == "hard" or playouts_of(name) is not None


def effort_of(game: Game, name: str) -> int | None:
    """Return the playouts that an opponent spends on a move, or None if it uses none."""
    if game.is_exact:
        return None
    return HARD_PLAYOUTS if name == "hard" else playouts_of(name)


def make_opponent(game: Game, name: str) -> Opponent:
    """Make an opponent from its name. A learner made here has no memory, and plays at random."""
    name = check_opponent(game, name)
    if rating := strength_of(name):
        return _make_rated(game, rating)
    if name in game.specialists:
        return SPECIALISTS[name]
    if name == "easy" or name in game.learners:
        return strategies.easy
    if name == "normal":
        return partial(strategies.normal, game)
    if playouts := effort_of(game, name):
        return partial(strategies.monte_carlo, game, playouts)
    return partial(strategies.minimax, game, depth_of(name))


def levels_around(game: Game, rating: int) -> tuple[str, str, float]:
    """Return the opponents of the levels below and above a rating, and how far up it lies.

    The share is 0 at the weaker level's rating, and 1 at the stronger one's.
    """
    above = max(bisect_left([level.rating for level in game.ladder], rating), 1)
    weaker, stronger = game.ladder[above - 1 : above + 1]
    share = (rating - weaker.rating) / (stronger.rating - weaker.rating)
    return weaker.opponent, stronger.opponent, share


def _make_rated(game: Game, rating: int) -> Opponent:
    """Make `rated-N`, which draws lots for each move between the two levels around N."""
    weaker, stronger, share = levels_around(game, rating)
    if stronger == "hard" and (fewer := effort_of(game, weaker)):
        # A number of playouts in between answers sooner than `hard` would.
        weaker = stronger = f"mcts-{round(fewer * (HARD_PLAYOUTS / fewer) ** share)}"
    elif stronger == "hard" and game.solver:
        # One slip throws away a long perfect game, so perfect moves count only when most are.
        share **= PERFECT_SHARE_EXPONENT
    play_weaker, play_stronger = make_opponent(game, weaker), make_opponent(game, stronger)
    takes_every_win = rating >= game.ladder[1].rating

    def play(position: Position, rng: Random, stop: Event) -> Move:
        if takes_every_win and (wins := winning_moves(position, position.turn)):
            return rng.choice(wins)
        return (play_stronger if rng.random() < share else play_weaker)(position, rng, stop)

    return play


def is_path(text: str) -> bool:
    """Return whether this stands for a bot's file. No opponent's name has a dot or a slash."""
    return any(char in text for char in "./\\")


def name_of_bot(opponent: str) -> str:
    """Return the name of the bot stored as `bot:NAME`, which is never a built-in opponent's."""
    label = opponent.removeprefix(BOT)
    is_taken = label.startswith(BOT) or any(has_opponent(game, label) for game in GAMES.values())
    return opponent if is_taken else label
