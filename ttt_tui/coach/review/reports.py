"""What the coach finds, as plain values for JSON and for `ttt export --analyse`."""

from collections.abc import Iterable, Sequence
from threading import Event
from typing import Literal, NamedTuple

from ttt_tui.analysis.analyser import USUAL_PLAYOUTS, analyse, outcome_report, value_report
from ttt_tui.analysis.values import Result
from ttt_tui.coach.hints import describe_second_step, find_hint
from ttt_tui.coach.ideas.detection import find_forced
from ttt_tui.coach.lines import clearest_best
from ttt_tui.coach.review.judging import Review, review_match
from ttt_tui.coach.review.moments import Moment, pupils_of
from ttt_tui.coach.review.parts import Part
from ttt_tui.coach.review.story import tell_story
from ttt_tui.coach.review.verdicts import SIGHT, Label, Verdict, turns_until
from ttt_tui.coach.review.words import describe_mistake
from ttt_tui.coach.variations import match_from_moves
from ttt_tui.coach.words import list_moves, named_by_marks
from ttt_tui.match import Match
from ttt_tui.rules import SIDES, Cell, Game, Move, name_of
from ttt_tui.threats import winning_moves

DIGITS = 4
Mistake = Literal[
    "missed_win",
    "missed_fork",
    "missed_combination",
    "missed_block",
    "gave_win",
    "allowed_fork",
    "allowed_combination",
]
"""The kinds of plain mistake in JSON and exports. A combination is any other short forced win."""


class Annotation(NamedTuple):
    """What is said of one move. What is not proven is None."""

    label: Label
    mistake: Mistake | None
    accuracy: float
    """0 for a key move that was missed, and otherwise 1."""
    result: Result | None
    plies: int | None
    chance: float | None
    best: str
    """The best moves, with spaces between them."""
    best_result: Result | None
    best_plies: int | None
    best_chance: float | None
    key_move: bool


def annotate(game: Game, moves: Sequence[Move]) -> list[Annotation]:
    """Judge each move of a game, for an export."""
    review = review_match(match_from_moves(game, tuple(moves)))
    return [_annotation(game, verdict) for verdict in review.verdicts]


def analysis_report(
    game: Game, moves: Iterable[Move], stop: Event | None = None, playouts: int = USUAL_PLAYOUTS
) -> dict[str, object]:
    """Return the analysis of a position, as `ttt analyze --json` and the HTTP API give it."""
    match, stop = match_from_moves(game, tuple(moves)), stop or Event()
    analysis = analyse(game, match.position, stop, playouts)
    hint = find_hint(game, analysis, stop) if analysis.options else None
    options = [{"move": name_of(each.move), **value_report(each)} for each in analysis.options]
    for option, visits in zip(options, analysis.visits, strict=False):
        option["visits"] = visits
    return {
        "game": game.key,
        "moves": name_of(*match.moves),
        "outcome": outcome_report(analysis.position),
        **value_report(analysis.value),
        "best": [name_of(option.move) for option in analysis.best],
        "idea": hint and hint.finding and hint.finding.idea,
        "why": hint and describe_second_step(match, hint),
        "options": options,
    }


def review_report(review: Review) -> dict[str, object]:
    """Return a review as `ttt review --json` gives it."""
    match, review = review.match, review._replace(match=named_by_marks(review.match))
    story = tell_story(review, Event(), pupils_of(match))
    lesson = story.lesson
    counts = {side.name.lower(): review.key_moves(side) for side in SIDES}
    return {
        "game": match.game.key,
        "moves": name_of(*match.moves),
        "estimated": not match.game.is_exact,
        "story": [_part_report(match.game, part) for part in story.parts],
        "mistakes": [each.ply for each in story.mistakes],
        "decisive_ply": review.decisive_ply,
        "lesson_ply": lesson and lesson.ply,
        "lesson": lesson and _lesson_report(review.match, lesson),
        "accuracy": {
            side: count.accuracy and round(count.accuracy, DIGITS) for side, count in counts.items()
        },
        "key_moves": {side: count._asdict() for side, count in counts.items()},
        "review": [_move_report(match.game, ply, each) for ply, each in review.judged.items()],
    }


def _part_report(game: Game, part: Part) -> dict[str, object]:
    report: dict[str, object] = {
        "part": part.kind,
        "ply": part.ply,
        "cells": _cells(game, part.cells),
        "text": part.text,
    }
    if part.moment and part.kind != "best_move":
        report["better"] = _better(part.moment)
    return report


def _lesson_report(match: Match, lesson: Moment) -> dict[str, object]:
    finding = lesson.finding
    line, cells = (finding.line, finding.cells) if finding else ((lesson.verdict.move,), ())
    return {
        "ply": lesson.ply,
        "idea": finding and finding.idea,
        "better": _better(lesson),
        "line": name_of(*match.moves[: lesson.ply - 1], *line),
        "cells": _cells(match.game, (lesson.stop.cell,) if lesson.stop else cells),
        "text": describe_mistake(match, lesson),
    }


def _better(mistake: Moment) -> list[str]:
    return sorted(map(name_of, mistake.better))


def _cells(game: Game, cells: Iterable[Cell]) -> list[list[int]]:
    return [list(divmod(cell, game.columns)) for cell in sorted(cells)]


def _move_report(game: Game, ply: int, verdict: Verdict) -> dict[str, object]:
    annotation = _annotation(game, verdict)
    where = {"ply": ply, "side": verdict.side.name.lower(), "move": name_of(verdict.move)}
    return where | annotation._asdict() | {"best": annotation.best.split()}


def _annotation(game: Game, verdict: Verdict) -> Annotation:
    best = value_report(verdict.best)
    return Annotation(
        verdict.label,
        _mistake(game, verdict),
        float(not verdict.is_wrong),
        **value_report(verdict.played),
        best=list_moves(*(option.move for option in verdict.analysis.best)),
        best_result=best["result"],
        best_plies=best["plies"],
        best_chance=best["chance"],
        key_move=verdict.is_key_move,
    )


def _mistake(game: Game, verdict: Verdict) -> Mistake | None:
    """Return the kind of a plain mistake, from its idea and from how soon that wins."""
    if not verdict.is_plain_mistake:
        return None
    missed, allowed = turns_until("win", verdict.best), turns_until("loss", verdict.played)
    turns = min(missed, allowed)
    # Whatever its idea, a win at the limit of sight is a combination, so no search is needed.
    move = clearest_best(verdict.analysis).move if missed <= allowed else verdict.move
    finding = None if turns == SIGHT else find_forced(game, verdict.analysis, move, Event())
    is_fork = game.is_exact and finding and len(winning_moves(finding.shown, finding.side)) > 1
    if missed <= allowed:
        return "missed_win" if turns == 1 else "missed_fork" if is_fork else "missed_combination"
    if turns == 1:
        return "missed_block" if finding and finding.idea == "block" else "gave_win"
    return "allowed_fork" if is_fork else "allowed_combination"
