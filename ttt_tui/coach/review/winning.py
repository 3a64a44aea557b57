"""How a game was really won, which the rules alone can tell, and how a move bore on that."""

from typing import Literal, NamedTuple

from ttt_tui.coach.ideas import Finding
from ttt_tui.coach.ideas.detection import find_ending
from ttt_tui.coach.ideas.evidence import Ending
from ttt_tui.coach.ideas.finding import FOLLOWABLE_PLIES
from ttt_tui.coach.ideas.small_boards import wins_board, worth_given
from ttt_tui.coach.review.verdicts import Verdict
from ttt_tui.match import Match
from ttt_tui.rules import SIDES, Cell, Move, Moves, Position, Side, lines_on
from ttt_tui.threats import is_cornered

How = Literal["takes", "breaks", "opens", "guards_board", "gives_board", "free_choice", "sacrifice"]
"""How a line is stopped. The message `better.HOW` explains each. Some are ideas too."""


class Stop(NamedTuple):
    """Moves that would have stopped the line that won, at least as it was really made."""

    how: How
    moves: Moves
    cell: Cell
    """The cell of the line that was at stake."""
    shows_at: int
    """The number of the move by which anyone could see that it mattered."""
    pieces: int = 0
    """How many of the line's cells the winner had filled."""


class Win(NamedTuple):
    """A match that one side won by completing a line."""

    match: Match
    side: Side
    cells: frozenset[Cell]

    @classmethod
    def of(cls, match: Match) -> "Win | None":
        outcome = match.position.outcome
        if outcome and outcome.winner is match.position.turn.other:
            return cls(match, outcome.winner, outcome.cells)
        return None

    @property
    def last_cell(self) -> Cell:
        return self.match.cell_of(self.match.ply - 1)

    @property
    def threat_ply(self) -> int:
        """The number of the move after which the last cell was first a threat."""
        cell, positions = self.last_cell, self.match.positions
        return next(n for n, each in enumerate(positions) if cell in each.threats(self.side))

    @property
    def plies(self) -> list[int]:
        """The numbers of the moves that filled its cells."""
        return [n + 1 for n in range(self.match.ply) if self.match.cell_of(n) in self.cells]

    @property
    def first_line(self) -> tuple[Cell, ...]:
        """The line that made the threat. The last move may have completed others too."""
        shape, then = self.match.game.shape, self.match.positions[self.threat_ply].cells
        held = {cell for cell in self.cells if then[cell] is self.side} | {self.last_cell}
        lines = lines_on(shape.rows, shape.columns, self.match.game.line)
        return next(line for line in lines if held.issuperset(line))

    @property
    def boards(self) -> dict[int, int]:
        """For each small board of the line, if it has any, the number of the move that won it."""
        shape, cell_of = self.match.game.shape, self.match.cell_of
        won = {shape.small_board_of(cell_of(ply - 1)): ply for ply in self.plies}
        return {board: ply for board, ply in won.items() if board is not None}

    @property
    def finding(self) -> Finding | None:
        """The idea that won: how the loser was cornered, or what their last move allowed."""
        match, last = self.match, self.match.ply - 2
        first, end = (
            (last, last + 1) if self.was_a_gift else (max(last - FOLLOWABLE_PLIES, 0), last)
        )
        line = match.moves[first:end]
        found = find_ending(Ending(match.game, match.positions[first], line, self.side))
        if found and self.was_a_gift and self.last_cell not in found.cells:
            return found._replace(idea="under_threat", cells=(self.last_cell,))  # Not the old one.
        return found

    @property
    def was_a_gift(self) -> bool:
        """Whether the loser's last move allowed the win, when another would not have."""
        return not is_cornered(self.match.positions[-3])

    def is_about(self, finding: Finding) -> bool:
        """Return whether an idea is about the threats that won, or about winning their boards."""
        game, boards = self.match.game, self.boards
        if not boards:
            ending = self.finding
            return not self.cells.union(ending.cells if ending else ()).isdisjoint(finding.cells)
        moves = (game.move_at(c) for c in finding.cells if game.shape.small_board_of(c) in boards)
        return any(wins_board(finding.shown, side, move) for move in moves for side in SIDES)

    def stop_at(self, ply: int, verdict: Verdict, better: list[Move]) -> Stop | None:
        """Return how some of the `better` moves would have stopped it, in place of the loser's."""
        match, shape, position = self.match, self.match.game.shape, verdict.analysis.position
        if verdict.side is self.side or not better:
            return None
        if self.boards:
            return self._stop_in_boards(ply, position, better)
        needed, reply = self.first_line, match.cell_of(ply)
        if takers := tuple(move for move in better if position.cell_for(move) in needed):
            pieces = sum(position.cells[cell] is self.side for cell in needed)
            cell = position.cell_for(takers[0])
            return Stop("breaks" if pieces > 1 else "takes", takers, cell, self.threat_ply, pieces)
        if shape.row_of(reply) and reply in needed and match.moves[ply] == verdict.move:
            return Stop("opens", tuple(better[:1]), reply, self.threat_ply)
        return None

    def _stop_in_boards(self, ply: int, position: Position, better: list[Move]) -> Stop | None:
        match, shape = self.match, self.match.game.shape
        played, reply = match.moves[ply - 1], match.cell_of(ply)
        costs = {move: worth_given(position, move) for move in better}
        cheapest = min(costs.values())
        moves = [move for move in better if costs[move] == cheapest]
        if ply + 1 in self.boards.values() and cheapest < worth_given(position, played):
            board, is_free = shape.small_board_of(reply), len(shape.sends_to(position, played)) > 1
            away = tuple(move for move in moves if board not in shape.sends_to(position, move))
            how: How = "sacrifice" if cheapest else "free_choice" if is_free else "gives_board"
            return Stop(how, away, reply, ply + 1) if away else None
        threats = tuple(m for m in position.legal_moves() if wins_board(position, self.side, m))
        won_by = {match.moves[each - 1] for each in self.boards.values()}
        is_block = len(threats) == 1 and threats[0] in won_by.intersection(moves) and not cheapest
        return Stop("guards_board", threats, position.cell_for(*threats), ply) if is_block else None
