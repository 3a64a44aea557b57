"""The two things that a detector can be given to look at."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from ttt_tui.analysis.values import Analysis
from ttt_tui.coach.ideas.finding import Finding
from ttt_tui.coach.lines import positions_along
from ttt_tui.rules import Cell, Game, Move, Moves, Position, Side
from ttt_tui.threats import is_cornered, winning_cells


@dataclass
class Ending:
    """A line of play that leads one side to a win. It stops where anyone could finish the job."""

    game: Game
    start: Position
    line: Moves
    winner: Side
    analysis: Analysis | None = None
    """The values at the start, if the line begins with a move that loses."""

    @cached_property
    def positions(self) -> list[Position]:
        return positions_along(self.start, self.line)

    @property
    def end(self) -> Position:
        return self.positions[-1]

    @cached_property
    def is_cornered(self) -> bool:
        """Whether the loser is to move at the end, and every move lets the winner win at once."""
        return self.end.turn is not self.winner and is_cornered(self.end)

    @cached_property
    def playable_threats(self) -> list[Cell]:
        """The cells on offer at the end with which the winner would win."""
        return winning_cells(self.end, self.winner)

    @cached_property
    def uncovered_threats(self) -> list[Cell]:
        """The cells with which the winner could answer one move or another of a cornered loser."""
        replies = map(self.end.after, self.end.legal_moves() if self.is_cornered else ())
        return sorted({cell for each in replies for cell in winning_cells(each, self.winner)})

    @property
    def blocks(self) -> list[int]:
        """The numbers of the loser's last moves, as far back as each blocked a win."""
        turns = zip(self.positions[-3::-2], self.line[-2::-2], strict=True)
        blocks = takewhile(lambda turn: turn[0].wins(self.winner, turn[1]), turns)
        return sorted(position.ply + 1 for position, _ in blocks)

    def found(self, *cells: Cell) -> Finding:
        """Return a finding that is about these cells, at the end of the line."""
        return Finding(self.winner, self.start, self.line, cells)

    def first_seen(self, *cells: Cell) -> Finding:
        """Return a finding on some threats. A line that is too long stops once they are made."""
        if (whole := self.found(*cells)).is_followable:
            return whole
        threats = (each.threats(self.winner) for each in self.positions)
        ply = next(ply for ply, each in enumerate(threats) if each >= set(cells))
        return Finding(self.winner, self.start, self.line[: max(ply, 1)], cells)


@dataclass
class Comparison:
    """A better and a worse move in one position, where no quick win or loss tells them apart."""

    game: Game
    position: Position
    better: Move
    worse: Move
    best_moves_after: Callable[[Moves], Moves]
    """Asks the engine for its best moves, after some moves from the position."""

    @property
    def mover(self) -> Side:
        return self.position.turn

    def after(self, *line: Move) -> Position:
        return positions_along(self.position, line)[-1]

    def best_move_after(self, line: Moves) -> Move:
        return self.best_moves_after(line)[0]

    def found(self, side: Side, line: Moves, *moves: Move) -> Finding:
        """Return a finding whose cells are those that these moves would fill after the line."""
        cells = tuple(sorted(map(self.after(*line).cell_for, moves)))
        return Finding(side, self.position, line, cells)
