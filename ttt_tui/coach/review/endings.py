"""Tells how a game ended. That is the part of its story that needs no engine."""

from collections.abc import Collection, Iterator

from ttt_tui.coach.ideas import Finding
from ttt_tui.coach.ideas.evidence import Ending
from ttt_tui.coach.review.parts import Part
from ttt_tui.coach.review.winning import Win
from ttt_tui.coach.words import describe_cell, describe_move, list_numbers, tell
from ttt_tui.match import Match
from ttt_tui.opponents.bots.forfeits import describe_forfeit
from ttt_tui.rules import Cell
from ttt_tui.text import catalogue, say
from ttt_tui.threats import winning_cells

MOST_NAMED = 4
"""More boards than this are lit, but not named."""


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
    match, game, (way, cells, threats) = win.match, win.match.game, _how_line_won(win)
    move, other = (describe_move(game, game.move_at(cell)) for cell in (cells[0], cells[-1]))
    values = {"move": move, "other": other, "number": match.ply - 1, "count": len(threats)}
    values |= {"row": game.shape.row_of(cells[0]), "above": game.shape.row_of(cells[-1])}
    if way == "forcing_chain":
        values["blocks"] = list_numbers(Ending(game, game.start, match.moves[:-2], win.side).blocks)
    area = Finding(win.side, match.positions[-3], (), tuple(threats)).area(game)
    text = tell(match, win.side, f"won_by.{way}", **values)
    yield Part("ending", match.ply, text, win.cells, area=area)
    yield tell_threat(win, how=match.ply - win.threat_ply <= 2)


def _how_line_won(win: Win) -> tuple[str, tuple[Cell, ...], set[Cell]]:
    """Return the name of a message in `won_by`, the cells that it names, and all the threats."""
    game, finding, last = win.match.game, win.finding, win.last_cell
    before, way = win.match.positions[-3], finding.idea if finding else ""
    cells, playable = finding.cells if finding else (last,), winning_cells(before, win.side)
    threats = {*cells, *playable}
    if not playable and not win.was_a_gift:  # Each column that was left lay under a threat.
        return way, (last,), {*Ending(game, before, (), win.side).uncovered_threats}
    if len(playable) == 1 and game.move_at(*playable) != game.move_at(last) and not win.was_a_gift:
        return "cornered", (last, *playable), threats
    if len(threats) > 2 and not win.was_a_gift:
        return "many_threats", (last,), threats
    if f"won_by.{way}" not in catalogue().messages:
        return "block" if last in playable else "under_threat", (last,), threats
    return way, cells, threats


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
    forced = win.forced
    for board, ply in sorted(win.boards.items(), key=lambda each: each[1]):
        cells = match.cell_of(ply - 2), match.cell_of(ply - 1)
        if board not in forced:
            is_free = len(shape.small_boards_in_play(match.positions[ply - 1])) > 1
            key = "story.free_choice" if is_free else "story.sent"
            text = tell(match, win.side, key, number=ply - 1, board=board + 1)
            yield Part("sent", ply - 1, text, cells, area=win.cells_in(board))
        elif ply == min(forced.values()):
            yield _tell_forced(win, ply - 1)._replace(cells=cells)


def _tell_forced(win: Win, ply: int) -> Part:
    """Say which pairs left the loser with no safe cell at a move, and which boards that cost."""
    match, pairs = win.match, win.pairs
    moves = list_numbers(each - 1 for each in win.forced.values())
    lost, key = (
        _name_boards(win.forced),
        "story.forced" if len(win.forced) > 1 else "story.forced_once",
    )
    brief = tell(match, win.side, key, moves=moves, lost=lost)
    boards = say("story.more_boards") if len(pairs) > MOST_NAMED else _name_boards(pairs)
    cause = tell(match, win.side, "story.pairs", number=ply, boards=boards)
    text = f"{cause} {brief}"
    area = frozenset().union(*pairs.values())
    return Part("no_safe_cell", ply, text, area=area, brief=brief)


def _name_boards(boards: Collection[int]) -> str:
    key = "story.many_boards" if len(boards) > 1 else "story.one_board"
    return say(key, numbers=list_numbers(board + 1 for board in boards))
