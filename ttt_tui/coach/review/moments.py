"""Picks the moves of a reviewed game that are worth a closer look, and finds their reasons."""

from collections.abc import Collection
from threading import Event
from typing import NamedTuple

from ttt_tui.analysis.values import Option, Proven
from ttt_tui.coach.ideas import Finding, idea_of_mistake, ideas_in
from ttt_tui.coach.ideas.detection import find_ending, find_forced
from ttt_tui.coach.ideas.evidence import Ending
from ttt_tui.coach.ideas.finding import FOLLOWABLE_PLIES
from ttt_tui.coach.ideas.small_boards import prizes
from ttt_tui.coach.lines import clearest_best
from ttt_tui.coach.review.judging import Review
from ttt_tui.coach.review.verdicts import BLUNDER, NOISE, SIGHT, Verdict, turns_until
from ttt_tui.coach.review.winning import Stop, Win
from ttt_tui.match import Match
from ttt_tui.rules import SIDES, Game, Moves, Side

OPENING_PLIES = 8
"""In a large game, only a computer could punish most mistakes that come so early."""
HOLDS_OUT = 6
"""A move that loses within so many moves only puts the loss off, so it is no cure."""
SUBTLE = {"forbidden_cells", "centre_board", "worthless_board"}
"""The ideas whose worth a person cannot weigh, where values are only estimated."""


class Moment(NamedTuple):
    """One move of a game, with what tells it from a better one if anything does."""

    ply: int
    """The number of the move, from 1."""
    verdict: Verdict
    finding: Finding | None = None
    stop: Stop | None = None
    """How a better move would have stopped the line that really won, if that is the reason."""

    @property
    def better(self) -> Moves:
        """The moves to play in its place, starting with the one that is spoken of."""
        if self.stop:
            return self.stop.moves
        clearest = clearest_best(self.verdict.analysis).move
        return (clearest, *(o.move for o in self.verdict.analysis.best if o.move != clearest))

    def better_costs_a_board(self, game: Game) -> bool:
        """Return whether the move that is spoken of lets the other side win a small board."""
        after = self.verdict.analysis.position.after(self.better[0])
        return bool(game.shape.small_boards_in_play(after) and prizes(after))

    @property
    def has_reason(self) -> bool:
        """Whether a person could have seen better. A rule of thumb alone does not show that."""
        finding, is_plain = self.finding, self.verdict.is_plain_mistake
        if self.stop:
            return self.stop.shows_at - self.ply < FOLLOWABLE_PLIES and self.stop.how != "takes"
        return bool(finding and (is_plain or not finding.is_rule_of_thumb))

    @property
    def is_too_deep(self) -> bool:
        """Whether only a computer would see what was wrong with it."""
        return not (self.finding or self.stop or self.verdict.is_countable)

    @property
    def has_side_line(self) -> bool:
        """Whether its idea needs another position than the one after the move, to be seen."""
        if not self.finding or self.finding.line == (self.verdict.move,):
            return False
        return bool(self.finding.line) or self.verdict.label != "best"


def pupils_of(match: Match) -> Collection[Side]:
    """Return the one person at this keyboard, or else the loser, or else both sides."""
    here, winner = [s for s in SIDES if match.players[s].is_local_person], match.winning_side
    return here if len(here) == 1 else SIDES if winner is None else [winner.other]


def is_past_opening(game: Game, ply: int) -> bool:
    return ply > OPENING_PLIES or game.size < 2 * OPENING_PLIES


def explain_move(review: Review, ply: int, stop: Event) -> Moment:
    """Return a judged move with its idea or, failing that, with how it helped the winning line."""
    verdict, game, win = review.judged[ply], review.match.game, Win.of(review.match)
    finding = idea_of_mistake(game, verdict.analysis, verdict.move, stop)
    moment = Moment(ply, verdict, finding and _as_played(review.match, ply, finding))
    is_sure = game.is_exact or verdict.is_countable
    if finding and not is_sure and (moment.better_costs_a_board(game) or finding.idea in SUBTLE):
        moment = Moment(ply, verdict)  # Only a computer can weigh such gains and costs.
    if not (win and verdict.is_costly) or (finding and verdict.is_plain_mistake):
        return moment
    if not (led_to(win, moment) and was_played(review.match, moment)):
        # An estimated best move may cost a board too, so any that is clearly better will do.
        least = max(verdict.played.chance + NOISE, verdict.best.chance - BLUNDER)
        sound = [each for each in verdict.analysis.options if win.boards and each.chance > least]
        better = sorted(sound or verdict.analysis.best, key=lambda each: -each.chance)
        found = win.stop_at(ply, verdict, [each.move for each in better])
        if is_past_opening(game, ply) and (stopping := Moment(ply, verdict, stop=found)).has_reason:
            return stopping
    return moment


def led_to(win: Win | None, mistake: Moment) -> bool:
    """Return whether what is said against a move explains the win that really came."""
    finding = mistake.finding
    if not (win and finding):
        return bool(mistake.stop or finding)
    return finding.is_warning and win.is_about(finding)


def was_played(match: Match, mistake: Moment) -> bool:
    """Return whether the game bore a mistake's idea out, by the same moves or the same ending."""
    finding, win = mistake.finding, Win.of(match)
    if not (finding and finding.is_warning):
        return True
    ending = win and win.finding
    is_same = ending and set(finding.cells) <= set(ending.cells)
    return bool(is_same) or finding.line == match.moves[mistake.ply - 1 :][: len(finding.line)]


def _as_played(match: Match, ply: int, finding: Finding) -> Finding | None:
    """Return a mistake's idea as the game itself bore it out, or None if the game undid it."""
    if finding.idea == "takes_board":
        won = match.game.shape.boards_won(match.position, finding.side)
        return None if match.game.shape.small_board_of(finding.cells[0]) in won else finding
    line = match.moves[ply - 1 :][: len(finding.line)]
    real = Ending(match.game, finding.start, line, finding.side)
    is_same_length = finding.is_warning and len(line) == len(finding.line) > 1
    return (is_same_length and real.is_cornered and find_ending(real)) or finding


def find_turning_point(review: Review, mistakes: Collection[Moment]) -> Moment | None:
    """Return the last plain mistake that changed the result, or else the last past the opening."""
    game, turns = review.match.game, [each for each in mistakes if each.verdict.is_mistake]
    plain = [each for each in turns if each.verdict.is_plain_mistake]
    later = [each for each in turns if is_past_opening(game, each.ply)]
    return max(plain or later, key=lambda each: each.ply, default=None)


def find_last_chance(review: Review, win: Win, stop: Event) -> Moment | None:
    """Return the loser's last move in whose place a better one would have stopped the win."""
    for ply, verdict in reversed(review.judged.items()):
        others = [each for each in verdict.analysis.options if _is_cure(verdict, each)]
        others.sort(key=lambda each: (-each.chance, -turns_until("loss", each)))
        if found := win.stop_at(ply, verdict, [each.move for each in others]):
            moment = explain_move(review, ply, stop)
            is_same = moment.finding and moment.has_reason and moment.better[0] in found.moves
            return moment if is_same else Moment(ply, verdict, stop=found)
    return None


def find_trap(review: Review, win: Win, stop: Event) -> Moment | None:
    """Return the move that walked into the trap that won, even if the game was lost before."""
    for ply, verdict in reversed(review.judged.items()):
        if verdict.side is not win.side and turns_until("loss", verdict.best) > HOLDS_OUT:
            moment = explain_move(review, ply, stop)
            return moment if moment.finding and win.is_about(moment.finding) else None
    return None


def _is_cure(verdict: Verdict, option: Option) -> bool:
    """Return whether a move beats the one played, is itself sound, and has no loss in sight."""
    played, until_loss = verdict.played, turns_until("loss", option)
    if option == played or until_loss <= HOLDS_OUT or verdict._replace(move=option.move).is_costly:
        return False
    if isinstance(option, Proven) and isinstance(played, Proven) and option.turns and played.turns:
        return option.score > played.score
    return option.chance > played.chance - NOISE  # Estimates cannot part two moves more finely.


def find_best_move(review: Review, side: Side, stop: Event) -> Moment | None:
    """Return a side's finest move: the key move with the fewest others as good.

    It is one with an idea where possible. A win, a block and the centre are obvious, and come last.
    """
    game = review.match.game
    moments = [
        Moment(ply, verdict, _idea_of_best_move(game, verdict, stop))
        for ply, verdict in review.judged.items()
        if verdict.side is side and verdict.is_key_move and verdict.label == "best"
    ]

    def merit(moment: Moment) -> tuple[bool, bool, bool, float]:
        finding = moment.finding
        is_obvious = finding and (finding.is_rule_of_thumb or finding.idea in {"win", "block"})
        attacks = bool(finding and not finding.is_warning)
        wrong = len(moment.verdict.wrong_moves) / len(moment.verdict.analysis.options)
        return bool(finding) and not is_obvious, attacks, bool(finding), wrong

    return max(moments, key=merit, default=None)


def _idea_of_best_move(game: Game, verdict: Verdict, stop: Event) -> Finding | None:
    """Return the idea behind a best move, which need not be the one that a hint would give."""
    if clearest_best(verdict.analysis).move == verdict.move:
        return next(ideas_in(game, verdict.analysis, stop), None)
    is_quick = turns_until("win", verdict.played) <= SIGHT
    return find_forced(game, verdict.analysis, verdict.move, stop) if is_quick else None
