"""The terms on which a bot plays: how it is named, how long it has, and how it forfeits."""

from typing import NamedTuple

from ttt_tui.errors import TttError
from ttt_tui.games import GAMES
from ttt_tui.opponents.registry import BOT, has_opponent
from ttt_tui.text import explain, printable

SHOWN_LINES = 8


def is_path(text: str) -> bool:
    """Whether this stands for a bot's file. No opponent's name has a dot or a slash."""
    return any(char in text for char in "./\\")


def name_of_bot(opponent: str) -> str:
    """What to call the bot that is stored as `bot:NAME`: never what a built-in one is called."""
    label = opponent.removeprefix(BOT)
    is_taken = label.startswith(BOT) or any(has_opponent(game, label) for game in GAMES.values())
    return opponent if is_taken else label


class Clock(NamedTuple):
    """The seconds that a bot has for each move, and on top of them for its start."""

    move: float
    start: float


USUAL = Clock(move=2, start=5)
PATIENT = USUAL._replace(move=30)
"""For one game at a time, where a person can stop waiting."""


class Forfeit(TttError):
    """A bot has failed, and so loses the game."""

    def __init__(self, name: str, position: str, cause: str, stderr: str) -> None:
        super().__init__("forfeit", name=name, position=position, cause=cause)
        lines = stderr.expandtabs(4).rstrip().splitlines()[-SHOWN_LINES:]
        self.last_lines = [printable(line) for line in lines]
        """The end of the bot's standard error, safe to print."""

    def report(self) -> str:
        """All that the bot's author needs to mend it."""
        return "\n".join([explain(self), *(f"  | {line}" for line in self.last_lines)])
