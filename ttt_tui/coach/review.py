"""Labels each move of a game by comparing it with the best that was on offer."""

from collections.abc import Sequence
from threading import Event
from typing import Any, Literal, NamedTuple

from ttt_tui.analysis.analyser import Analysis, Option, analyse
from ttt_tui.rules import Game, Move, Side, name_of

Label = Literal["best", "fine", "slower_win", "missed_win", "losing_move"]


class Verdict(NamedTuple):
    """One move, among the options of the position in which it was played."""

    analysis: Analysis
    move: Move

    @property
    def played(self) -> Option:
        return self.analysis.option(self.move)

    @property
    def best(self) -> Option:
        return self.analysis.best[0]

    @property
    def is_mistake(self) -> bool:
        """Whether it changed the result of the game with best play."""
        return self.played.result != self.best.result

    @property
    def label(self) -> Label:
        if self.played.score == self.best.score:
            return "best"
        if self.is_mistake:
            return "losing_move" if self.played.result == "loss" else "missed_win"
        return "slower_win" if self.played.result == "win" else "fine"

    def leader(self, option: Option) -> Side | None:
        """Who wins with best play after one of the options."""
        side = self.analysis.position.turn
        return {"win": side, "draw": None, "loss": side.other}[option.result]


def review(game: Game, moves: Sequence[Move], stop: Event | None = None) -> list[Verdict]:
    positions = game.positions(moves)
    # Last to first: what a solver remembers of later positions shortens the earlier searches.
    backwards = reversed(list(zip(positions, moves, strict=False)))
    return [Verdict(analyse(game, position, stop), move) for position, move in backwards][::-1]


def decisive_ply(verdicts: Sequence[Verdict], start_ply: int) -> int | None:
    """The number of the last mistake. The first `start_ply` moves were given, and are nobody's."""
    numbered = enumerate(verdicts[start_ply:], start_ply + 1)
    return max((ply for ply, each in numbered if each.is_mistake), default=None)


def report(game: Game, moves: Sequence[Move], start_ply: int) -> dict[str, Any]:
    """A review as `ttt review --json` gives it."""
    verdicts = review(game, moves)
    return {
        "game": game.key,
        "moves": name_of(*moves),
        "decisive_ply": decisive_ply(verdicts, start_ply),
        "review": [
            {
                "ply": ply,
                "side": each.analysis.position.turn.name.lower(),
                "move": name_of(each.move),
                "label": each.label,
                "result": each.played.result,
                "plies": each.played.plies,
                "best": [name_of(option.move) for option in each.analysis.best],
                "best_result": each.best.result,
                "best_plies": each.best.plies,
            }
            for ply, each in enumerate(verdicts[start_ply:], start_ply + 1)
        ],
    }
