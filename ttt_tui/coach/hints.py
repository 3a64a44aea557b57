"""A best move, and a reason for it that a person can check on the board."""

from typing import NamedTuple

from ttt_tui.analysis.analyser import Analysis, Option

REASONS = ("wins_now", "two_threats", "blocks", "wins", "only_draw", "draws", "delays")
"""The most telling first. Each is a key of `[hint]` in the messages."""


class Hint(NamedTuple):
    option: Option
    reason: str


def hint(analysis: Analysis) -> Hint:
    hints = [Hint(option, _reason(analysis, option)) for option in analysis.best]
    likely = analysis.position.legal_moves()
    return min(hints, key=lambda each: (REASONS.index(each.reason), likely.index(each.option.move)))


def _reason(analysis: Analysis, option: Option) -> str:
    position, side = analysis.position, analysis.position.turn
    if position.wins(side, option.move):
        return "wins_now"
    after = position.after(option.move)
    if option.result == "win" and sum(after.wins(side, move) for move in after.legal_moves()) > 1:
        return "two_threats"
    if position.wins(side.other, option.move):
        return "blocks"
    if option.result == "draw":
        return "only_draw" if len(analysis.best) == 1 < len(analysis.options) else "draws"
    return "wins" if option.result == "win" else "delays"
