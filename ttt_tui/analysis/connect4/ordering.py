"""A guess at which move is best. It decides how long a search takes, but never its result."""

from ttt_tui.analysis.connect4.bitboards import count
from ttt_tui.analysis.connect4.compiler import inlined
from ttt_tui.games.connect4 import COLUMN

CENTRE = COLUMN[3]
MIDDLE = CENTRE | COLUMN[2] | COLUMN[4]
INNER = MIDDLE | COLUMN[1] | COLUMN[5]


@inlined
def promise(move: int, own_threats: int) -> int:
    return (
        4 * count(own_threats) + (move & CENTRE != 0) + (move & MIDDLE != 0) + (move & INNER != 0)
    )
