"""What the coach finds, as plain values for JSON and for `ttt export --analyse`."""

from collections.abc import Sequence
from datetime import date
from threading import Event
from typing import NamedTuple

from ttt_tui.analysis.analyser import value_report
from ttt_tui.analysis.values import Result
from ttt_tui.coach.puzzles import daily
from ttt_tui.coach.review import Review, review
from ttt_tui.coach.verdicts import Label, Mistake, Verdict
from ttt_tui.rules import SIDES, Game, Move, name_of

DIGITS = 4


class Annotation(NamedTuple):
    """What is said of one move. What is not proven is None."""

    label: Label
    mistake: Mistake | None
    accuracy: float
    result: Result | None
    plies: int | None
    chance: float | None
    best: str
    """The best moves, with spaces between them."""
    best_result: Result | None
    best_plies: int | None
    best_chance: float | None


def annotate(game: Game, moves: Sequence[Move]) -> list[Annotation]:
    return [_annotation(verdict) for verdict in review(game, moves)]


def report(reviewed: Review) -> dict[str, object]:
    """A review as `ttt review --json` gives it."""
    match = reviewed.match
    accuracies = {side.name.lower(): reviewed.accuracy(side) for side in SIDES}
    return {
        "game": match.game.key,
        "moves": name_of(*match.moves),
        "estimated": not match.game.is_exact,
        "decisive_ply": reviewed.decisive_ply,
        "lesson_ply": reviewed.lesson_ply,
        "accuracy": {side: each and round(each, DIGITS) for side, each in accuracies.items()},
        "review": [_entry(ply, verdict) for ply, verdict in reviewed.judged.items()],
    }


def daily_report(game: Game, day: date) -> dict[str, object]:
    """A day's puzzle as `ttt puzzle --daily --json` gives it."""
    puzzle = daily(game, day, Event())
    return {
        "game": game.key,
        "date": day.isoformat(),
        "moves": name_of(*puzzle.moves),
        "best": [name_of(option.move) for option in puzzle.analysis.best],
        **value_report(puzzle.analysis.best[0]),
    }


def _entry(ply: int, verdict: Verdict) -> dict[str, object]:
    annotation = _annotation(verdict)
    where = {"ply": ply, "side": verdict.side.name.lower(), "move": name_of(verdict.move)}
    return where | annotation._asdict() | {"best": annotation.best.split()}


def _annotation(verdict: Verdict) -> Annotation:
    played, best, oversight = value_report(verdict.played), verdict.analysis.best, verdict.oversight
    top = value_report(best[0])
    return Annotation(
        verdict.label,
        oversight.kind if oversight else None,
        round(verdict.accuracy, DIGITS),
        **played,
        best=" ".join(name_of(option.move) for option in best),
        best_result=top["result"],
        best_plies=top["plies"],
        best_chance=top["chance"],
    )
