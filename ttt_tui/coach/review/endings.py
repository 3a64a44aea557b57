"""Tells how a game ended. That is the part of its story that needs no engine."""

from collections.abc import Collection, Iterator
from itertools import takewhile
from typing import NamedTuple

from ttt_tui.coach.ideas import Finding
from ttt_tui.coach.ideas.evidence import Ending
from ttt_tui.coach.ideas.small_boards import prizes
from ttt_tui.coach.review.moments import Moment
from ttt_tui.coach.review.winning import Win
from ttt_tui.coach.words import describe_cell, describe_move, list_numbers, tell
from ttt_tui.match import Match
from ttt_tui.opponents.bots.forfeits import describe_forfeit
from ttt_tui.rules import Cell
from ttt_tui.text import catalogue, say
from ttt_tui.threats import winning_cells


class Part(NamedTuple):
    """One or two sentences of a story, with the move and the cells that they are about."""

    kind: str
    ply: int | None
    text: str
    cells: Collection[Cell] = ()
    moment: Moment | None = None
    area: frozenset[Cell] = frozenset()
    """More cells to light, around those."""
    brief: str | None = None
    """What takes the place of its text in a story that would be too long."""


def tell_ending(match: Match) -> list[Part]:
    """Return as much of a story as needs no engine: how the game ended."""
    if win := Win.of(match):
        return list(_tell_boards(win) if win.boards else _tell_line(win))
    if not match.outcome:
        return [Part("unfinished", match.ply, say("review.unfinished"))]
    if match.winning_side is None:
        text = say("story.draw")
    else:
        key = "story.won" if match.resigned is None else "story.resigned"
        key = "story.forfeit" if describe_forfeit(match) else key
        text = tell(match, match.winning_side, key)
    return [Part("ending", match.ply, text, match.outcome.cells)]


def _tell_line(win: Win) -> Iterator[Part]:
    """Say by which idea a line won, and since when its threat had stood."""
    match, game, finding = win.match, win.match.game, win.finding
    before, cells = match.positions[-3], finding.cells if finding else (win.last_cell,)
    playable, key = winning_cells(before, win.side), f"won_by.{finding and finding.idea}"
    threats = {*cells, *playable}
    if not playable and not win.was_a_gift:  # Each column that was left lay under a threat.
        cells, threats = (win.last_cell,), {*Ending(game, before, (), win.side).uncovered_threats}
    elif len(playable) == 1 and game.move_at(*playable) != match.moves[-1] and not win.was_a_gift:
        key, cells = "won_by.cornered", (win.last_cell, *playable)
    elif len(threats) > 2 or key not in catalogue().messages:
        key = "won_by.block" if win.last_cell in playable else "won_by.under_threat"
        key, cells = "won_by.many_threats" if len(threats) > 2 else key, (win.last_cell,)
    move, other = (describe_move(game, game.move_at(cell)) for cell in (cells[0], cells[-1]))
    values = {"move": move, "other": other, "number": match.ply - 1, "count": len(threats)}
    values |= {"row": game.shape.row_of(cells[0]), "above": game.shape.row_of(cells[-1])}
    turns = range(match.ply - 3, 0, -2)
    if blocks := [*takewhile(lambda n: winning_cells(match.positions[n - 1], win.side), turns)]:
        values["blocks"] = list_numbers(reversed(blocks))
    area = Finding(win.side, before, (), tuple(threats)).area(game)
    yield Part("ending", match.ply, tell(match, win.side, key, **values), win.cells, area=area)
    yield tell_threat(win, how=match.ply - win.threat_ply <= 2)


def tell_threat(win: Win, *, how: bool) -> Part:
    """Say when the threat that won was made or, if it lies on just one line, by which moves."""
    match, ply = win.match, win.threat_ply
    key = "story.built" if how and len(win.cells) == match.game.line else "story.threat_made"
    moves = list_numbers(each for each in win.plies if each <= ply)
    place = describe_cell(match.game, win.last_cell)
    text = tell(match, win.side, key, moves=moves, place=place, number=ply)
    brief = tell(match, win.side, "story.threat_brief", number=ply)
    return Part("threat", ply, text, (win.last_cell,), area=win.lines[0], brief=brief)


def _tell_boards(win: Win) -> Iterator[Part]:
    """Say which small boards won, and how the winner came to play in each."""
    match, shape = win.match, win.match.game.shape
    boards = list_numbers(board + 1 for board in sorted(win.boards))
    key = "story.boards" if len(win.boards) == match.game.line else "story.two_lines"
    yield Part("ending", match.ply, tell(match, win.side, key, boards=boards), win.cells)
    for board, ply in sorted(win.boards.items(), key=lambda each: each[1]):
        is_free = len(shape.small_boards_in_play(match.positions[ply - 1])) > 1
        key = "story.free_choice" if is_free else "story.sent"
        before = match.positions[ply - 2]
        gifts = {move: prizes(before.after(move)) for move in before.legal_moves()}
        area = win.cells_in(board)
        if all(gifts.values()) and (ply < match.ply or not win.was_a_gift):
            key = "story.all_gifts" if ply < match.ply else "story.no_safe_cell"
            area = frozenset(map(before.cell_for, gifts))
        text = tell(match, win.side, key, number=ply - 1, board=board + 1)
        cells = match.cell_of(ply - 2), match.cell_of(ply - 1)
        key = "story.all_gifts_brief" if key == "story.all_gifts" else key
        brief = tell(match, win.side, key, number=ply - 1, board=board + 1)
        yield Part("sent", ply - 1, text, cells, area=area, brief=brief)
