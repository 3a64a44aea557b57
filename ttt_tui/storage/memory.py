"""What is stored of a learner. This module is light to import."""

from collections.abc import Mapping
from typing import NamedTuple


class Memory(NamedTuple):
    """All that a learner knew at one moment. It has bags or weights, or as yet neither."""

    games: int = 0
    bags: Mapping[str, list[int]] = {}
    weights: bytes = b""
