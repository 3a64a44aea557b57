"""The terms on which a bot plays: how it is named, how long it has, and how it forfeits."""

from typing import NamedTuple

from ttt_tui.errors import TttError
from ttt_tui.text import explain, printable

SHOWN_LINES = 8


def is_path(text: str) -> bool:
    """Whether this stands for a bot's file. No opponent's name has a dot or a slash."""
    return any(char in text for char in "./\\")


class Clock(NamedTuple):
    """The seconds that a bot has for each move, and on top of them for its start."""

    move: float
    start: float


USUAL = Clock(move=2, start=5)
PATIENT = USUAL._replace(move=30)
"""For one game at a time, where a person can stop waiting."""


class Forfeit(TttError):
    """A bot has failed, and so loses the game."""

    def __init__(self, reason: str, /, *, stderr: str = "", **details: object) -> None:
        super().__init__(reason, **details)
        self.stderr = stderr

    def report(self) -> str:
        """The cause and then the end of the bot's standard error, safe to print."""
        lines = self.stderr.expandtabs(4).rstrip().splitlines()[-SHOWN_LINES:]
        return "\n".join([explain(self), *(f"  | {printable(line)}" for line in lines)])
