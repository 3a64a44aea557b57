"""Detects the ideas of tic-tac-toe."""

from ttt_tui.analysis.values import Option
from ttt_tui.coach.ideas.common import block, double_threat, win
from ttt_tui.coach.ideas.evidence import Ending
from ttt_tui.coach.ideas.finding import Finding
from ttt_tui.rules import Side
from ttt_tui.threats import threats_made, winning_moves

CENTRE_AND_CORNERS = (4, 0, 2, 6, 8)


def first_reply(ending: Ending) -> Finding | None:
    """Detect a double threat that comes of the wrong answer to the centre, or to a corner."""
    start = ending.start
    is_known = start.ply == 1 and start.cells.index(Side.FIRST) in CENTRE_AND_CORNERS
    return _as_rule_of_thumb(ending) if is_known and _ways_to_draw(ending) else None


def forcing_defence(ending: Ending) -> Finding | None:
    """Detect a double threat that only a threat by the loser would have prevented."""
    ways = _ways_to_draw(ending)
    all_attack = ways and all(threats_made(ending.start, each.move) for each in ways)
    return _as_rule_of_thumb(ending) if all_attack else None


def _ways_to_draw(ending: Ending) -> tuple[Option, ...]:
    """Return the moves with which the loser could have drawn, unless they only had to block."""
    best = ending.analysis.best if ending.analysis else ()
    is_open = best and best[0].chance == 0.5 and not winning_moves(ending.start, ending.winner)
    return best if is_open else ()


def _as_rule_of_thumb(ending: Ending) -> Finding | None:
    finding = double_threat(ending)
    return finding and finding._replace(is_rule_of_thumb=True)


ENDINGS = (win, block, first_reply, forcing_defence, double_threat)
COMPARISONS = ()
