"""Every idea that the coach claims is checked against its line and cells, by plain rules.

The rules here read nothing but the grid of pieces, `legal_moves` and `after`.
"""

from collections import Counter
from itertools import product
from threading import Event

import pytest

from tests.coach.plain import casual_game, forces, wins_at_once
from tests.helpers import CONNECT4, TICTACTOE, unfinished_positions
from tests.minimax import plain_best, plain_options
from ttt_tui.analysis.analyser import analyse
from ttt_tui.coach.ideas import idea_of_mistake, ideas_in, ideas_of
from ttt_tui.coach.lines import clearest_best
from ttt_tui.games import GAMES
from ttt_tui.rules import Side, name_of

ULTIMATE = GAMES["ultimate"]
TRIPLES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def placed(cells, cell, side):
    return (*cells[:cell], side, *cells[cell + 1 :])


def board_of(cell):
    return cell // 27 * 3 + cell % 9 // 3


def has_triple(places, side):
    return any(all(places[each] is side for each in triple) for triple in TRIPLES)


def owners(cells):
    """For each small board its winner, or "full" or "open"."""
    boards = [[cells[cell] for cell in range(81) if board_of(cell) == n] for n in range(9)]
    return [
        next((side for side in Side if has_triple(each, side)), "open" if None in each else "full")
        for each in boards
    ]


def completes_line(game, cells, cell, side):
    cells = placed(cells, cell, side)
    if game is ULTIMATE:
        return has_triple(owners(cells), side)

    def run(down, right):
        row, column = cell // game.columns + down, cell % game.columns + right
        count = 0
        while 0 <= row < game.rows and 0 <= column < game.columns:
            if cells[row * game.columns + column] is not side:
                break
            row, column, count = row + down, column + right, count + 1
        return count

    ways = (0, 1), (1, 0), (1, 1), (1, -1)
    return any(1 + run(down, right) + run(-down, -right) >= game.line for down, right in ways)


def filled_by(position, move):
    pairs = zip(position.cells, position.after(move).cells, strict=True)
    return next(cell for cell, (before, after) in enumerate(pairs) if before is not after)


def is_on_open_line(cells, board, sides=Side):
    held = owners(cells)

    def could_be_won(side, each):
        filled = [side if cell is None else cell for cell in cells]
        pieces = [cell for at, cell in enumerate(filled) if board_of(at) == each]
        return held[each] is side or (held[each] == "open" and has_triple(pieces, side))

    return any(
        board in triple and all(could_be_won(side, each) for each in triple)
        for side, triple in product(sides, TRIPLES)
    )


def wins_board(cells, cell, side):
    return owners(placed(cells, cell, side))[board_of(cell)] is side


def wins_useful_board(position, cell):
    cells = position.cells
    return wins_board(cells, cell, position.turn) and is_on_open_line(cells, board_of(cell))


class Claim:
    """A finding, with a method for each idea that tells whether it is true."""

    def __init__(self, game, finding):
        self.game, self.side, self.cells = game, finding.side, finding.cells
        self.line, self.positions = finding.line, [finding.start]
        for move in finding.line:
            self.positions.append(game.play(self.positions[-1], move))
        self.shown = self.positions[-1]
        self.grid = self.shown.cells
        self.playable = {filled_by(self.shown, move): move for move in self.shown.legal_moves()}
        self.is_on_move = self.shown.turn is self.side

    def are_threats(self, count):
        complete = (completes_line(self.game, self.grid, cell, self.side) for cell in self.cells)
        return len(set(self.cells)) == count and all(complete)

    def are_playable(self):
        return set(self.cells) <= set(self.playable)

    def is_won(self):
        return analyse(self.game, self.shown).value.result == ("win" if self.is_on_move else "loss")

    def win(self):
        return self.is_on_move and self.are_threats(1) and self.are_playable()

    def block(self):
        start = self.positions[0]
        could_be_filled = self.cells[0] in [filled_by(start, move) for move in start.legal_moves()]
        return self.are_threats(1) and could_be_filled and start.turn is not self.side

    def under_threat(self):
        return self.win() and filled_by(self.positions[-2], self.line[-1]) == self.cells[0] + 7

    def double_threat(self):
        return self.are_threats(2) and self.are_playable() and forces(self.shown, self.side, 2)

    def open_two(self):
        left, right = self.cells
        return (
            self.double_threat() and left >= 35 and self.grid[left + 1 : right] == (self.side,) * 3
        )

    def first_reply(self):
        start = self.positions[0]
        best = {0, 2, 6, 8} if start.cells[4] is Side.FIRST else {4}
        return self.double_threat() and start.ply == 1 and set(plain_best(start)) == best

    def forcing_defence(self):
        start = self.positions[0]
        passes = [start.after(move)._replace(ply=start.ply) for move in plain_best(start)]
        return self.double_threat() and all(map(wins_at_once, passes))

    def forcing_chain(self):
        blocks = [(self.positions[ply - 1], self.line[ply]) for ply in (-2, -4)]
        return self.double_threat() and all(
            completes_line(self.game, each.cells, filled_by(each, move), self.side)
            for each, move in blocks
        )

    def stacked_threats(self):
        return self.are_threats(2) and self.cells[0] - self.cells[1] == 7 and self.is_won()

    def _is_zugzwang(self):
        return self.are_threats(1) and self.grid[self.cells[0] + 7] is None and self.is_won()

    def _is_on_own_row(self):
        return (6 - self.cells[0] // 7) % 2 == (self.side is Side.FIRST)

    def odd_even(self):
        return self._is_zugzwang() and self._is_on_own_row()

    def spare_moves(self):
        return self._is_zugzwang() and not self._is_on_own_row()

    def wasted_threat(self):
        [cell] = self.cells
        is_their_threat = completes_line(self.game, self.grid, cell, self.side.other)
        is_opened = filled_by(self.positions[0], self.line[0]) == cell + 7
        return self.is_on_move and is_their_threat and is_opened

    def waiting_threat(self):
        is_new = not completes_line(self.game, self.positions[0].cells, self.cells[0], self.side)
        return is_new and self.are_threats(1) and not self.are_playable() and self._is_on_own_row()

    def centre_column(self):
        best = [option.move for option in analyse(self.game, self.shown).best]
        return self.is_on_move and self.playable[self.cells[0]] == 3 and 3 in best

    sends_to_win = win

    def no_safe_cell(self):
        is_lost = not self.is_on_move and forces(self.shown, self.side, 2)
        return is_lost and self.are_threats(len(self.cells))

    def takes_board(self):
        [cell] = self.cells
        return self.is_on_move and self.are_playable() and wins_useful_board(self.shown, cell)

    def gives_board(self):
        return self.takes_board() and len(self.line) == 1 == len(set(map(board_of, self.playable)))

    def sacrifice(self):
        given = filled_by(self.positions[1], self.line[1])
        return self.takes_board() and wins_board(self.positions[1].cells, given, self.side.other)

    def free_choice(self):
        return (
            self.is_on_move and self.are_playable() and len(set(map(board_of, self.playable))) > 1
        )

    def centre_board(self):
        return self.is_on_move and self.are_playable() and set(map(board_of, self.playable)) == {4}

    def worthless_board(self):
        [board] = set(map(board_of, self.playable))
        return not self.is_on_move and self.are_playable() and not is_on_open_line(self.grid, board)

    def guards_board(self):
        [cell], rival = self.cells, self.side.other
        is_needed = is_on_open_line(self.grid, board_of(cell), [rival])
        return self.are_playable() and is_needed and wins_board(self.grid, cell, rival)

    def forbidden_cells(self):
        replies = [self.shown.after(self.playable[cell]) for cell in self.cells]
        are_most = not self.is_on_move and 2 * len(self.cells) > len(self.playable)
        return are_most and all(
            any(wins_useful_board(each, filled_by(each, move)) for move in each.legal_moves())
            for each in replies
        )


def check(game, finding):
    claim = Claim(game, finding)
    assert finding.cells
    assert all(claim.grid[cell] is None for cell in finding.cells)
    assert getattr(claim, finding.idea)(), (finding, name_of(*finding.line))
    return finding.idea


def test_every_mistake_in_tictactoe_has_a_true_idea():
    seen = set()
    for now in unfinished_positions():
        analysis, options = analyse(TICTACTOE, now), plain_options(now)
        seen |= {check(TICTACTOE, each) for each in ideas_in(TICTACTOE, analysis, Event())}
        for move in options:
            finding = idea_of_mistake(TICTACTOE, analysis, move, Event())
            changes_result = options[move][0] < max(sign for sign, _ in options.values())
            assert (move in plain_best(now)) <= (finding is None) <= (not changes_result)
            if finding:
                check(TICTACTOE, finding)
    assert seen == set(ideas_of(TICTACTOE))


@pytest.mark.parametrize(
    ("game", "games", "step"), [(CONNECT4, 20, 1), (ULTIMATE, 12, 3)], ids=["connect4", "ultimate"]
)
def test_every_idea_turns_up_in_casual_games_and_is_true(game, games, step, monkeypatch):
    monkeypatch.setattr("ttt_tui.coach.ideas.detection.REPLY_PLAYOUTS", 500)
    seen = Counter()
    for seed in range(games):
        moves = casual_game(game, seed)
        for ply in range(len(moves) - 1, -1, -step):
            if game is CONNECT4 and 4 < ply < 14:  # These take the solver longest.
                continue
            analysis = analyse(game, game.position_after(moves[:ply]), playouts=2000)
            mistake = idea_of_mistake(game, analysis, moves[ply], Event())
            reasons = list(ideas_in(game, analysis, Event(), distant=True))
            seen.update(check(game, each) for each in filter(None, [mistake, *reasons]))
            best = clearest_best(analysis).move
            assert all(
                each.line[0] == best for each in reasons if each.line and not each.is_warning
            )
            assert not (mistake and analysis.option(moves[ply]) in analysis.best)
    assert set(seen) == set(ideas_of(game))


@pytest.mark.parametrize(
    ("moves", "idea", "cells"),
    [
        ("444344575", "odd_even", (19,)),
        ("1413", "open_two", (36, 40)),
        ("12121", "block", (14,)),
        ("", "centre_column", (38,)),
    ],
)
def test_the_most_telling_idea_comes_first(moves, idea, cells):
    analysis = analyse(CONNECT4, CONNECT4.position_after(CONNECT4.parse(moves)))
    finding = next(ideas_in(CONNECT4, analysis, Event(), distant=True))
    assert (finding.idea, finding.cells) == (idea, cells)
