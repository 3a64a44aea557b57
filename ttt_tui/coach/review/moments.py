"""Picks the moves of a reviewed game that are worth a closer look, and finds their reasons."""

from collections.abc import Collection
from threading import Event
from typing import NamedTuple

from ttt_tui.analysis.analyser import analyse
from ttt_tui.coach.ideas import Finding, Idea, horizon, idea_of_mistake, ideas_in
from ttt_tui.coach.ideas.detection import find_ending, find_forced
from ttt_tui.coach.ideas.evidence import Ending
from ttt_tui.coach.ideas.small_boards import boards_given, forcing_of_gift, prizes, trade_after
from ttt_tui.coach.lines import clearest_best
from ttt_tui.coach.review.judging import Review
from ttt_tui.coach.review.verdicts import BLUNDER, NOISE, SIGHT, Verdict, turns_until
from ttt_tui.coach.review.winning import HINDSIGHT, IN_SIGHT, Stop, Win
from ttt_tui.match import Match
from ttt_tui.rules import SIDES, Cell, Game, Move, Moves, Side, board_and_cell
from ttt_tui.threats import new_threats, winning_moves

OPENING_PLIES = 8
"""In a large game, only a computer could punish most mistakes that come so early."""
NEAR_PLIES = 3
"""An idea that is no further off than this can be seen without playing its line."""
HOLDS_OUT = 6
"""A move that loses within so many moves only puts the loss off, so it is no cure."""
FORCING_TURNS = 2
"""In how many moves a winner may force the gift of a board, for a person to see it coming."""
CURES_TRIED = 4
"""How many sound moves are searched for a way out of that. Each can take a tenth of a second."""
IDEAS_OF_STOPS = {"middle": "centre_column", "builds": "forbidden_cells"}
RUNNING_OUT = {"no_safe_cell", "forbidden_cells"}
"""The ideas in which a side runs out of safe cells."""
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
    plainer: Moves = ()
    """Sound moves that are easier to follow than the best one."""
    sequel: Move | None = None
    """The move to play next, where the better one only forces a block."""

    @property
    def better(self) -> Moves:
        """The moves to play in its place, starting with the one that is spoken of."""
        if self.stop:
            return self.stop.moves
        if self.plainer:
            return self.plainer
        clearest = clearest_best(self.verdict.analysis).move
        return (clearest, *(o.move for o in self.verdict.analysis.best if o.move != clearest))

    def board_given_up(self, game: Game, move: Move | None = None) -> int | None:
        """Return the number of any small board that a move, or else the better one, gives away."""
        position, move = self.verdict.analysis.position, self.better[0] if move is None else move
        boards = boards_given(position, move) if game.shape.small_boards_in_play(position) else []
        return boards[0] + 1 if boards else None

    def costs_board(self, game: Game) -> bool:
        """Return whether the better move gives a board away, and not just what the other did."""
        position = self.verdict.analysis.position
        if not game.shape.small_boards_in_play(position):
            return False
        better, played = (boards_given(position, m) for m in (self.better[0], self.verdict.move))
        return bool(better) and better != played

    @property
    def has_reason(self) -> bool:
        """Whether a person could have seen better. A rule of thumb alone does not show that."""
        if self.stop:
            return self.stop.how not in {*HINDSIGHT, "middle"}
        finding = self.finding
        return bool(finding and (self.verdict.is_plain_mistake or not finding.is_rule_of_thumb))

    @property
    def idea(self) -> Idea | None:
        """The idea that it teaches, if any does."""
        if self.stop and self.stop.how not in HINDSIGHT | IN_SIGHT:
            return IDEAS_OF_STOPS.get(self.stop.how, self.stop.how)
        return self.finding.idea if self.finding and self.has_reason else None

    @property
    def only_delays(self) -> bool:
        """Whether the move that is spoken of would soon have lost too."""
        return turns_until("loss", self.verdict.analysis.option(self.better[0])) <= HOLDS_OUT

    @property
    def is_too_deep(self) -> bool:
        """Whether only a computer would see what was wrong with it."""
        return not (self.finding or self.stop or self.verdict.is_countable)

    def cell_opened(self, game: Game) -> Cell | None:
        """Return any cell of a trap that the move put within reach, if the cure is just not to."""
        position, finding = self.verdict.analysis.position, self.finding
        if not (finding and finding.is_warning and self.sequel is None):
            return None
        if finding.line[1:2] == self.better[:1]:
            return None
        area, cell = finding.area(game), position.cell_for(self.better[0])
        above = position.cell_for(self.verdict.move) - game.columns
        return above if game.shape.row_of(cell) and above in area and cell not in area else None

    def merit(self, game: Game) -> Finding | None:
        """Return a threat that only the better move makes, or a board that it wins or gets back."""
        position, better, played = self.verdict.analysis.position, self.better[0], self.verdict.move
        side = position.turn
        if not game.shape.small_boards_in_play(position):
            made, anyway = new_threats(position, better), new_threats(position, played)
            return Finding(side, position, (better,), (max(made),)) if made and not anyway else None
        if better in (takers := prizes(position)) and played not in takers:
            return Finding(side, position, (better,), (position.cell_for(better),))
        if (trade := trade_after(position, better)) and not trade_after(position, played):
            return Finding(side, position, (better, trade[0]), (position.cell_for(trade[1]),))
        return None

    def area(self, game: Game) -> frozenset[Cell]:
        """Return the cells to light beside it, before any line that shows its idea is played."""
        finding = self.finding
        if self.stop:
            return self.stop.area
        if not finding:
            merit = self.is_too_deep and self.merit(game)
            return merit.area(game) if merit else frozenset()
        if len(finding.line) <= NEAR_PLIES:
            return finding.area(game)
        if not game.is_exact:  # Whole boards would be lit, with nothing in them to see yet.
            return frozenset()
        # Where the better move takes a cell of a threat on the way, that is what to look at.
        old, cell = finding.start.threats(finding.side), finding.start.cell_for(self.better[0])
        for plies in range(2, len(finding.line), 2):
            step = finding._replace(line=finding.line[:plies])
            for threat in sorted(step.shown.threats(step.side) - old):
                if cell in (area := step._replace(cells=(threat,)).area(game)):
                    return area
        return finding.area(game)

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
    if game.is_exact:
        moment = moment._replace(plainer=_blocks(game, moment))
        moment = moment._replace(sequel=_sequel(game, moment, stop))
    elif not (verdict.is_countable or _can_be_weighed(review.match, moment)):
        moment = _without_estimates(review.match, Moment(ply, verdict))
    elif moment.board_given_up(game) and moment.finding and moment.finding.is_warning:
        moment = moment._replace(plainer=_safe_moves(game, verdict))
    if not (win and verdict.is_costly) or (finding and verdict.is_plain_mistake):
        return moment
    if not (led_to(win, moment) and was_played(review.match, moment)):
        # An estimated best move may cost a board too, so any that is clearly better will do.
        least = max(verdict.played.chance + NOISE, verdict.best.chance - BLUNDER)
        sound = [each for each in verdict.analysis.options if each.chance > least]
        better = sorted(
            sound or verdict.analysis.best,
            key=lambda each: (-each.chance, turns_until("win", each)),
        )
        stops = [Moment(ply, verdict, stop=e) for e in win.stops_at(ply, [o.move for o in better])]
        stops = [each for each in stops if each.has_reason] or ([] if moment.finding else stops)
        if stops and is_past_opening(game, ply):
            return stops[0]
    return moment


def _can_be_weighed(match: Match, mistake: Moment) -> bool:
    """Return whether a person could set the idea of an estimated mistake against any cost."""
    win, board = Win.of(match), mistake.board_given_up(match.game)
    if not mistake.finding or mistake.finding.idea in SUBTLE:
        return False
    if win and _is_beside_the_point(win, mistake.finding):
        return False
    is_spare = win and board and board - 1 not in win.boards
    return not board or bool(is_spare and led_to(win, mistake) and was_played(match, mistake))


def _is_beside_the_point(win: Win, finding: Finding) -> bool:
    """Return whether a free choice wins nothing, or a board left untaken was none of the line's."""
    if finding.idea == "free_choice":
        return win.match.game.move_at(finding.cells[0]) not in prizes(finding.shown)
    return finding.idea == "takes_board" and not win.is_about(finding)


def _without_estimates(match: Match, mistake: Moment) -> Moment:
    """Return a mistake with a sound move that is not soon forced to give a board away."""
    verdict, position = mistake.verdict, mistake.verdict.analysis.position
    least = verdict.played.chance + NOISE
    options = sorted(verdict.analysis.options, key=lambda each: -each.chance)
    sound = [each.move for each in options if each.chance > least]
    safe = tuple(move for move in sound if not prizes(position.after(move)))
    after, real = position.after(verdict.move), match.moves[mistake.ply :][: 2 * FORCING_TURNS]
    for turns in range(FORCING_TURNS, 0, -1) if verdict.is_mistake else ():
        if not (line := forcing_of_gift(after, turns, real)):
            break
        for move in (safe or sound)[:CURES_TRIED]:
            if not forcing_of_gift(position.after(move), turns):
                trap = Finding(after.turn, position, (verdict.move, *line), ())
                cells = tuple(sorted(map(trap.shown.cell_for, trap.shown.legal_moves())))
                trap = trap._replace(cells=cells, idea="forbidden_cells")
                return mistake._replace(finding=trap, plainer=(move,))
    if safe and (offers := prizes(after)):
        offer = next((move for move in offers if move in real[:1]), offers[0])
        idea = "free_choice" if match.game.shape.small_boards_in_play(after)[1:] else "gives_board"
        gift = Finding(after.turn, position, (verdict.move,), (after.cell_for(offer),), idea=idea)
        return mistake._replace(finding=gift, plainer=safe)
    return mistake._replace(plainer=safe)


def _safe_moves(game: Game, verdict: Verdict) -> Moves:
    """Return the moves that are about as good as the best, and give no board away."""
    least, position = verdict.best.chance - NOISE, verdict.analysis.position
    lasting = (e for e in verdict.analysis.options if turns_until("loss", e) > horizon(game))
    return tuple(e.move for e in lasting if e.chance > least and not boards_given(position, e.move))


def _blocks(game: Game, mistake: Moment) -> Moves:
    """Return the sound moves that take a cell of a trap, if the best move works in another way."""
    finding, verdict = mistake.finding, mistake.verdict
    if not (finding and finding.is_trap):
        return ()
    cells, cell_for = finding.area(game), verdict.analysis.position.cell_for
    if cell_for(mistake.better[0]) in cells or turns_until("loss", verdict.played) > horizon(game):
        return ()
    sound = [e for e in verdict.analysis.options if e.chance == verdict.best.chance]
    return tuple(
        e.move for e in sound if turns_until("loss", e) > HOLDS_OUT and cell_for(e.move) in cells
    )


def _sequel(game: Game, mistake: Moment, stop: Event) -> Move | None:
    """Return the best move after the block, if the better move meets a trap by forcing one."""
    finding, position = mistake.finding, mistake.verdict.analysis.position
    after = position.after(mistake.better[0])
    blocks = winning_moves(after, position.turn)
    if not (finding and finding.is_trap and blocks):
        return None
    then = after.after(blocks[0])
    return None if then.outcome else clearest_best(analyse(game, then, stop)).move


def ended_early(review: Review) -> bool:
    """Return whether a slip ended a game that was lost anyway, before its real cause could show."""
    win, last = Win.of(review.match), review.judged.get(review.match.ply - 1)
    return bool(win and not win.boards and win.was_a_gift and last and last.is_hopeless)


def led_to(win: Win | None, mistake: Moment) -> bool:
    """Return whether what is said against a move explains the win that really came."""
    finding = mistake.finding
    if not (win and finding):
        return bool(mistake.stop or finding)
    is_same_trap = finding.idea == "forbidden_cells" and not win.was_a_gift
    return finding.is_warning and (is_same_trap or win.is_about(finding))


def was_played(match: Match, mistake: Moment) -> bool:
    """Return whether the other side really did what a mistake allowed."""
    finding, real = mistake.finding, match.moves[mistake.ply - 1 :]
    if not (finding and finding.is_warning):
        return True
    if finding.line[1:] or not real[1:]:
        return finding.line == real[: len(finding.line)] and len(real) > 1
    move, then = match.game.move_at(finding.cells[0]), finding.shown
    if not match.game.shape.small_boards_in_play(then):
        return move == real[1]
    is_same_board = board_and_cell(move)[0] == board_and_cell(real[1])[0]
    return move not in prizes(then) or (is_same_board and real[1] in prizes(then))


def came_true(match: Match, mistake: Moment) -> bool:
    """Return whether the trap that a mistake allowed was sprung, or ended as the game did."""
    finding, ending = mistake.finding, (win := Win.of(match)) and win.finding
    is_same_ending = finding and ending and set(finding.cells) <= set(ending.cells)
    return bool(is_same_ending) or was_played(match, mistake)


def _as_played(match: Match, ply: int, finding: Finding) -> Finding:
    """Return a mistake's idea as the game itself bore it out."""
    if finding.idea == "sends_to_win" and ply == match.ply - 1 and Win.of(match):
        return finding._replace(cells=(match.cell_of(ply),))
    line = match.moves[ply - 1 :][: len(finding.line)]
    real = Ending(match.game, finding.start, line, finding.side)
    is_same_length = finding.is_trap and len(line) == len(finding.line)
    return (is_same_length and real.is_cornered and find_ending(real)) or finding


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
