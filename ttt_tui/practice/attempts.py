"""One try at a puzzle or at a lesson's exercise: which moves are right, and what answers them."""

from threading import Event
from typing import Literal, NamedTuple

from ttt_tui.analysis.values import Analysis, Proven
from ttt_tui.coach.ideas import Finding, idea_of_mistake
from ttt_tui.coach.ideas.detection import find_ending, find_forced
from ttt_tui.coach.ideas.evidence import Ending
from ttt_tui.coach.lines import clearest_best
from ttt_tui.coach.review.verdicts import QUICK, SIGHT, Verdict, turns_until
from ttt_tui.practice.puzzles import Puzzle, look_at
from ttt_tui.rules import Cell, Game, Move, Moves
from ttt_tui.threats import winning_moves

State = Literal["asked", "slower", "wrong", "defending", "solved"]
"""What the last answer was."""


class Refutation(NamedTuple):
    """What a wrong move allows."""

    line: Moves
    """That move, and the replies that show what is wrong with it."""
    finding: Finding | None
    """The idea that the other side can then use. Without one, the line ends with their reply."""


class Attempt(NamedTuple):
    """One puzzle, as far as the player has got."""

    puzzle: Puzzle
    moves: Moves
    analysis: Analysis
    """The analysis of the position in which the player was last asked to move."""
    state: State = "asked"
    wrong_tries: int = 0
    """How many there have been. Help makes it at least one."""
    was_helped: bool = False
    """Whether it was help, and no wrong move, that made the puzzle a miss."""
    side_line: Moves = ()
    """A move that was refused and the replies to it, for as long as the board shows them."""
    refutation: Refutation | None = None
    """What that move allows, once it has been worked out."""

    @classmethod
    def at(cls, puzzle: Puzzle) -> "Attempt":
        return cls(puzzle, puzzle.moves, puzzle.analysis)

    @property
    def awaits_player(self) -> bool:
        return self.state not in {"defending", "solved"} and not self.side_line

    @property
    def is_busy(self) -> bool:
        """Whether there is more to happen before the player need do anything."""
        is_refuted = self.refutation and self.side_line == self.refutation.line
        return self.state == "defending" or bool(self.side_line and not is_refuted)

    @property
    def moves_shown(self) -> Moves:
        return self.moves + self.side_line

    @property
    def played(self) -> Moves:
        """The moves of both sides since the puzzle's own position."""
        return self.moves[len(self.puzzle.moves) :]

    @property
    def right_moves(self) -> Moves:
        """The moves that are accepted now: the quickest wins, or all that keep the result."""
        if self.puzzle.accepted and not self.played:
            return self.puzzle.accepted
        analysis = self.analysis
        if self.puzzle.rule:  # The one rule that is played out is to answer in the same column.
            return (self.moves[-1], *winning_moves(analysis.position, analysis.position.turn))
        if self.puzzle.goal == "win":
            return tuple(option.move for option in analysis.best)
        tries = (Verdict(analysis, option.move) for option in analysis.options)
        return tuple(t.move for t in tries if not (t.is_wrong or t.label == "quick_loss"))

    @property
    def _is_last_turn(self) -> bool:
        """Whether one more right move solves it, even if the game would go on."""
        if self.puzzle.goal == "play_out":
            return len(self.played) // 2 + 1 == self.puzzle.level
        return self.puzzle.goal != "win"

    def answered(self, game: Game, move: Move) -> "Attempt":
        """Return the attempt after the player's move. An illegal move raises an error."""
        after = game.play(self.analysis.position, move)
        if move in self.right_moves:
            state: State = "solved" if after.outcome or self._is_last_turn else "defending"
            return self._replace(moves=(*self.moves, move), state=state)
        option = self.analysis.option(move) if self.puzzle.goal == "win" else None
        if isinstance(option, Proven) and option.result == "win":
            tries = self.wrong_tries + (self.puzzle.source == "daily")  # There, every try counts.
            return self._replace(state="slower", side_line=(move,), wrong_tries=tries)
        return self._replace(state="wrong", side_line=(move,), wrong_tries=self.wrong_tries + 1)

    def continued(self, game: Game, stop: Event) -> "Attempt":
        """Return a busy attempt one step on: with the computer's reply, or more of a refutation."""
        if self.state == "defending":
            return self._defended(game, stop)
        if not self.refutation:
            return self._replace(refutation=self._refute(game, self.side_line[0], stop))
        return self._replace(side_line=self.refutation.line[: len(self.side_line) + 1])

    def helped(self) -> "Attempt":
        """Return the attempt after help or a skip, which makes a miss of one that was not yet."""
        is_clean = self.state != "solved" and not self.wrong_tries
        return self._replace(wrong_tries=1, was_helped=True) if is_clean else self

    def retried(self) -> "Attempt":
        """Return the attempt with a refused move taken off the board."""
        return self._replace(side_line=(), refutation=None)

    def _defended(self, game: Game, stop: Event) -> "Attempt":
        """Return the attempt after the reply that holds out longest."""
        moves = (*self.moves, clearest_best(look_at(game, self.moves, stop)).move)
        analysis = look_at(game, moves, stop)
        state: State = "asked" if analysis.options else "solved"
        return self._replace(moves=moves, analysis=analysis, state=state)

    def _refute(self, game: Game, move: Move, stop: Event) -> Refutation:
        """Return what a wrong move allows, without giving the right one away."""
        verdict, finding = Verdict(self.analysis, move), None
        has_no_reply = self.puzzle.rule or self.analysis.position.after(move).outcome
        if has_no_reply or self.state == "slower":
            return Refutation((move,), None)
        if self.puzzle.goal != "win":
            finding = idea_of_mistake(game, self.analysis, move, stop)
        if not (finding and finding.is_warning):  # That would give the right move away.
            # Where a quick win was missed, only a quick loss is to the point.
            horizon = QUICK if self.puzzle.goal == "win" else SIGHT
            is_lost = turns_until("loss", verdict.played) <= horizon
            finding = find_forced(game, self.analysis, move, stop) if is_lost else None
        if finding and finding.line:
            return Refutation(finding.line, finding)
        reply = clearest_best(look_at(game, (*self.moves, move), stop)).move
        return Refutation((move, reply), None)

    def finding(self, game: Game) -> Finding | None:
        """Return the puzzle's idea or, once it is won, the one that the player really used."""
        if self.state == "solved" and len(self.played) > 2:
            start = self.puzzle.analysis.position
            ending = Ending(game, start, self.played[:-2], start.turn)
            return find_ending(ending) or self.puzzle.finding
        return self.puzzle.finding

    def area(self, game: Game) -> frozenset[Cell]:
        """Return the cells that show the idea, or the cell of the move that prevented it."""
        if not (finding := self.finding(game)):
            return frozenset()
        if self.state == "solved" and finding.is_trap:
            return frozenset({finding.start.cell_for(self.played[0])})
        return finding.area(game)
