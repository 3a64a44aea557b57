"""How long a bot has to answer."""

from typing import NamedTuple


class TimeLimits(NamedTuple):
    """The seconds that a bot has for each move, and on top of them for its start."""

    move: float
    start: float


USUAL_LIMITS = TimeLimits(move=2, start=5)
PATIENT_LIMITS = USUAL_LIMITS._replace(move=30)
"""The limits for one game at a time, where a person can stop waiting."""
