"""A bot's time limits, the error by which it loses a game, and the words for that."""

from typing import NamedTuple

from ttt_tui.errors import TttError
from ttt_tui.match import Match
from ttt_tui.opponents.registry import BOT, name_of_bot
from ttt_tui.text import explain, printable, say

SHOWN_LINES = 8


class TimeLimits(NamedTuple):
    """The seconds that a bot has for each move, and on top of them for its start."""

    move: float
    start: float


USUAL_LIMITS = TimeLimits(move=2, start=5)
PATIENT_LIMITS = USUAL_LIMITS._replace(move=30)
"""The limits for one game at a time, where a person can stop waiting."""


class Forfeit(TttError):
    """A bot has failed, and so loses the game."""

    def __init__(
        self, name: str, moves: str, cause: str, stderr: str, answer: str | None = None
    ) -> None:
        super().__init__("forfeit", name=name, position=describe_position(moves), cause=cause)
        self.name, self.moves, self.cause = name, moves, cause
        self.answer = answer
        """What the bot printed, if that was the trouble."""
        self.last_lines = last_lines(stderr)
        self.args = name, moves, cause, stderr, answer  # A tournament pickles it from these.

    def report(self) -> str:
        """Return the reason and the end of standard error, for the bot's author."""
        return "\n".join([explain(self), *(f"  | {line}" for line in self.last_lines)])


def last_lines(stderr: str) -> list[str]:
    """Return the end of a bot's standard error, safe to print."""
    return [printable(line) for line in stderr.expandtabs(4).rstrip().splitlines()[-SHOWN_LINES:]]


def describe_position(moves: str) -> str:
    """Return "position 519" or "the empty board", for use in a sentence."""
    return say("forfeit.position", moves=moves) if moves else say("forfeit.start")


def describe_forfeit(match: Match) -> str | None:
    """Say which bot forfeited a match and why, if one did. A bot resigns in no other way."""
    loser = None if match.resigned is None else match.players[match.resigned]
    if not (loser and loser.opponent and loser.opponent.startswith(BOT)):
        return None
    name = name_of_bot(loser.opponent)
    if match.forfeit:
        return say("forfeit.summary", name=name, cause=match.forfeit)
    return say("forfeit.brief", name=name)  # It was stored before causes were.
