"""How a game was really won, which the rules alone can tell, and how a move bore on that."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from ttt_tui.coach.ideas import Finding
from ttt_tui.coach.ideas.detection import find_ending
from ttt_tui.coach.ideas.evidence import Ending
from ttt_tui.coach.ideas.finding import FOLLOWABLE_PLIES
from ttt_tui.coach.ideas.small_boards import (
    boards_given,
    pairs_in,
    prizes,
    ways_to_two,
    wins_board,
)
from ttt_tui.match import Match
from ttt_tui.rules import SIDES, Cell, Game, Move, Moves, Side, board_and_cell, lines_on
from ttt_tui.shapes import ColumnGrid
from ttt_tui.threats import is_cornered, winning_moves

InLine = Literal["hindsight", "middle", "breaks", "opens", "opens_early"]
InBoard = Literal["builds", "guards_board", "takes_board"]
How = Literal[InLine, InBoard, "gives_board", "free_choice"]
"""How a line is stopped. The message `better.HOW` explains each. Some are ideas too."""
HINDSIGHT = {"hindsight", "opens_early"}
"""The ways to stop a line that nobody could have foreseen."""
OPENS = {"opens", "opens_early"}
"""The ways that take no cell of a line, and only keep one out of reach."""
IN_SIGHT = {"breaks", "opens"}
"""The ways to stop a line that has already begun to show."""


class Stop(NamedTuple):
    """Moves that would have stopped the line that won, at least as it was really made."""

    how: How
    moves: Moves
    cell: Cell
    """The cell of the line that was at stake."""
    area: frozenset[Cell]
    """The whole of that line, or the line that won that cell's small board."""


def is_more_central(game: Game, move: Move, other: Move) -> bool:
    """Return whether pieces fall in this game, and a move's column is nearer the middle."""
    middle = game.columns // 2
    return isinstance(game.shape, ColumnGrid) and abs(move - middle) < abs(other - middle)


@dataclass(frozen=True)
class Win:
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

    def made_at(self, threat: Cell) -> int:
        """Return the number of the move after which a cell was first one of its threats."""
        return next(n for n, e in enumerate(self.match.positions) if threat in e.threats(self.side))

    @property
    def plies(self) -> list[int]:
        """The numbers of the moves that filled its cells."""
        return [n + 1 for n in range(self.match.ply) if self.match.cell_of(n) in self.cells]

    @cached_property
    def threats(self) -> set[Cell]:
        """The threat that won, and those that went with it at the loser's last move."""
        end = Ending(self.match.game, self.match.positions[-3], (), self.side)
        finding = self.finding
        others = end.playable_threats or end.uncovered_threats
        return {self.last_cell, *others, *(finding.cells if finding else ())}

    @property
    def blocks(self) -> list[int]:
        """The numbers of the blocks that the loser was forced to make, one after another."""
        game = self.match.game
        return Ending(game, game.start, self.match.moves[:-2], self.side).blocks

    @cached_property
    def lines(self) -> list[frozenset[Cell]]:
        """The line that made the threat that won, and then those of its other `threats`."""
        game, positions = self.match.game, self.match.positions
        lines = list(map(frozenset, lines_on(game.shape.rows, game.columns, game.line)))

        def line_to(end: Cell) -> frozenset[Cell]:
            cells = positions[self.made_at(end)].cells
            return next(e for e in lines if {c for c in e if cells[c] is not self.side} == {end})

        return [line_to(end) for end in (self.last_cell, *sorted(self.threats - {self.last_cell}))]

    @cached_property
    def boards(self) -> dict[int, int]:
        """For each small board of the line, if it has any, the number of the move that won it."""
        shape, cell_of = self.match.game.shape, self.match.cell_of
        won = {shape.small_board_of(cell_of(ply - 1)): ply for ply in self.plies}
        return {board: ply for board, ply in won.items() if board is not None}

    @cached_property
    def finding(self) -> Finding | None:
        """The idea that won: how the loser was cornered, or what their last move allowed."""
        match, last = self.match, self.match.ply - 2
        if winning_moves(before := match.positions[last], self.side.other) and not self.boards:
            return Finding(self.side, before, (), (self.last_cell,), idea="win")
        first, end = (
            (last, last + 1) if self.was_a_gift else (max(last - FOLLOWABLE_PLIES, 0), last)
        )
        line = match.moves[first:end]
        found = find_ending(Ending(match.game, match.positions[first], line, self.side))
        if not found or self.boards or self.last_cell in found.cells:
            return found
        if self.was_a_gift:  # It was not the old threat that won.
            return found._replace(idea="under_threat", cells=(self.last_cell,))
        return found._replace(line=line, cells=(*found.cells, self.last_cell))

    @cached_property
    def was_a_gift(self) -> bool:
        """Whether the loser's last move allowed the win, when another would not have."""
        return not is_cornered(self.match.positions[-3])

    def cells_in(self, board: int | None) -> frozenset[Cell]:
        """Return those of its cells that lie in one small board."""
        return frozenset(c for c in self.cells if self.match.game.shape.small_board_of(c) == board)

    def is_about(self, finding: Finding) -> bool:
        """Return whether an idea is about the threats that won, or about winning their boards."""
        game, boards = self.match.game, self.boards
        if not boards:
            ending = self.finding
            return not self.cells.union(ending.cells if ending else ()).isdisjoint(finding.cells)
        moves = (game.move_at(c) for c in finding.cells if game.shape.small_board_of(c) in boards)
        return any(wins_board(finding.shown, side, move) for move in moves for side in SIDES)

    def stops_at(self, ply: int, better: list[Move]) -> Iterator[Stop]:
        """Yield how some of the `better` moves would have stopped it, in place of the loser's."""
        if better and self.match.positions[ply - 1].turn is not self.side:
            yield from (self._stops_in_boards if self.boards else self._stops_in_lines)(ply, better)

    def _stops_in_lines(self, ply: int, better: list[Move]) -> Iterator[Stop]:
        match, position = self.match, self.match.positions[ply - 1]
        played, above = match.moves[ply - 1], match.cell_of(ply - 1) - match.game.columns
        soon = map(match.cell_of, range(ply, match.ply, 2)[:2])
        is_opened = isinstance(match.game.shape, ColumnGrid) and above in soon
        for line in self.lines:
            pieces = [position.cells[cell] for cell in line].count(self.side)
            if takers := tuple(move for move in better if position.cell_for(move) in line):
                is_central = is_more_central(match.game, takers[0], played)
                how: How = "middle" if is_central else "hindsight"
                how = "breaks" if pieces > 1 else how
                yield Stop(how, takers, position.cell_for(takers[0]), line)
            elif is_opened and above in line:
                later = match.positions[: ply + FOLLOWABLE_PLIES][-1]
                is_near = [later.cells[cell] for cell in line].count(self.side) >= len(line) - 1
                yield Stop(
                    "opens" if is_near and pieces else "opens_early", (better[0],), above, line
                )

    def _stops_in_boards(self, ply: int, better: list[Move]) -> Iterator[Stop]:
        match, shape, position = self.match, self.match.game.shape, self.match.positions[ply - 1]
        played, reply = match.moves[ply - 1], match.cell_of(ply)
        board, is_free = shape.small_board_of(reply), len(shape.sends_to(position, played)) > 1
        given = {move: boards_given(position, move) for move in (played, *better)}
        takers = [m for m in prizes(position) if board_and_cell(m)[0] in self.boards]
        # To offer another board of the same line would have been no way to stop it.
        sound = [m for m in better if m in takers and self.boards.keys().isdisjoint(given[m])]
        if sound and played not in takers:
            area = pairs_in(position, position.turn, board_and_cell(sound[0])[0])
            yield Stop("takes_board", (sound[0],), position.cell_for(sound[0]), frozenset(area))
        safe = [move for move in better if not given[move]]
        away = tuple(move for move in safe if board not in shape.sends_to(position, move))
        if away and given[played] and ply + 1 in self.boards.values():
            how: How = "free_choice" if is_free else "gives_board"
            yield Stop(how, away, reply, self.cells_in(board))
        threats = [m for m in position.legal_moves() if wins_board(position, self.side, m)]
        won_by = {match.moves[each - 1] for each in self.boards.values()}
        if len(threats) == 1 and threats[0] in won_by.intersection(safe):
            cell = position.cell_for(threats[0])
            area_won = self.cells_in(shape.small_board_of(cell))
            yield Stop("guards_board", tuple(threats), cell, area_won)
        calm = tuple(move for move in away if not ways_to_two(position.after(move)))
        is_needed = played in threats or played in prizes(position)
        if calm and not is_needed and (pair := self._deciding_pair(ply + 1)):
            yield Stop("builds", calm, reply, pair)

    def _deciding_pair(self, ply: int) -> frozenset[Cell]:
        """Return the line of any first pair that a move made, if that won one of its boards."""
        match, move = self.match, self.match.moves[ply - 1]
        board = board_and_cell(move)[0]
        if move not in ways_to_two(match.positions[ply - 1]):
            return frozenset()
        pair = frozenset(pairs_in(match.positions[ply], self.side, board))
        won_at = self.boards.get(board)
        return pair if won_at and match.cell_of(won_at - 1) in pair else frozenset()
