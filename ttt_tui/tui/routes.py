"""What a screen asks of the app, when it wants a screen that it cannot import.

These either lead back to the board or are too heavy to load before the first frame.
"""

from dataclasses import dataclass

from textual.message import Message

from ttt_tui.match import Match


@dataclass
class Play(Message):
    """Close all else and play this match, or a new one with the present settings."""

    match: Match | None = None


@dataclass
class Review(Message):
    match: Match


@dataclass
class Explore(Message):
    match: Match


@dataclass
class Analyse(Message):
    """Open the analysis board on a match, at its end or after `ply` of its moves."""

    match: Match
    ply: int | None = None
