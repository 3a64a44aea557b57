"""Tells how a game ended. That is the part of its story that needs no engine."""

from collections.abc import Collection, Iterator
from itertools import groupby

from ttt_tui.coach.ideas import Finding
from ttt_tui.coach.ideas.small_boards import has_safe_cell, open_pairs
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


def tell_ending(
    match: Match, told: Collection[int] = (), named: Collection[int] = ()
) -> list[Part]:
    """Return as much of a story as needs no engine: how the game ended.

    Boards that were lost by moves which are `told` of elsewhere are left out. No sentence spans
    one of those moves, or one that is only `named`, so that the story can keep the game's order.
    """
    if win := Win.of(match):
        return list(_tell_boards(win, told, named) if win.boards else _tell_line(win))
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
    match, game, threats = win.match, win.match.game, win.threats
    way, cells = _how_line_won(win)
    move, other = (describe_move(game, game.move_at(cell)) for cell in (cells[0], cells[-1]))
    values = {"move": move, "other": other, "number": match.ply - 1, "count": len(threats)}
    values |= {"row": game.shape.row_of(cells[0]), "above": game.shape.row_of(cells[-1])}
    values["moves"] = list_numbers(move + 1 for move in sorted(match.positions[-3].legal_moves()))
    if way == "forcing_chain":
        values["blocks"] = list_numbers(win.blocks)
    area = Finding(win.side, match.positions[-3], (), tuple(threats)).area(game)
    text = tell(match, win.side, f"won_by.{way}", **values)
    yield Part("ending", match.ply, text, win.cells, area=area)
    yield tell_threat(win, how=match.ply - win.made_at(win.last_cell) <= 2)


def _how_line_won(win: Win) -> tuple[str, tuple[Cell, ...]]:
    """Return the name of a message in `won_by`, and the cells that it names."""
    game, finding, last = win.match.game, win.finding, win.last_cell
    before, way = win.match.positions[-3], finding.idea if finding else ""
    cells, playable = finding.cells if finding else (last,), winning_cells(before, win.side)
    if not playable and not win.was_a_gift:
        return "last_columns" if before.legal_moves()[1:] else "last_column", (last,)
    if len(playable) == 1 and game.move_at(*playable) != game.move_at(last) and not win.was_a_gift:
        return "cornered", (last, *playable)
    if playable and last not in playable and win.was_a_gift and way != "win":
        return "left_open", (last, playable[0])
    if len(win.threats) > 2 and not win.was_a_gift:
        return "many_threats", (last,)
    if f"won_by.{way}" not in catalogue().messages:
        return "block" if last in playable else "under_threat", (last,)
    return way, cells


def tell_threat(win: Win, *, how: bool) -> Part:
    """Say when the threat that won was made or, if it lies on just one line, by which moves."""
    match, ply = win.match, win.made_at(win.last_cell)
    key = "story.built" if how and len(win.cells) == match.game.line else "story.threat_made"
    moves = list_numbers(each for each in win.plies if each <= ply)
    place = describe_cell(match.game, win.last_cell)
    text = tell(match, win.side, key, moves=moves, place=place, number=ply)
    brief = tell(match, win.side, "story.threat_brief", number=ply)
    return Part("threat", ply, text, (win.last_cell,), area=win.lines[0], brief=brief)


def tell_added_threat(win: Win, told: Collection[int]) -> Iterator[Part]:
    """Say which move added the last threat to an older one, unless it answered one that is told."""
    match, cell = win.match, max(sorted(win.threats), key=win.made_at)
    ply = win.made_at(cell)
    if ply > win.made_at(win.last_cell) and not (win.was_a_gift or ply - 1 in told):
        text = say("story.added_threat", number=ply, place=describe_cell(match.game, cell))
        area = Finding(win.side, match.positions[ply], (), (cell,)).area(match.game)
        yield Part("added_threat", ply, text, (cell,), area=area)


def tell_forced_blocks(win: Win) -> Iterator[Part]:
    """Tell of any run of forced blocks that led up to the win, if the ending does not."""
    match, blocks = win.match, win.blocks
    if len(blocks) > 1 and _how_line_won(win)[0] != "forcing_chain":
        text = tell(match, win.side, "story.forced_blocks", moves=list_numbers(blocks))
        yield Part("forced_blocks", blocks[-1], text, [match.cell_of(each - 1) for each in blocks])


def _tell_boards(win: Win, told: Collection[int], named: Collection[int]) -> Iterator[Part]:
    """Say which small boards won, and how the winner came to play in each."""
    match = win.match
    boards = list_numbers(board + 1 for board in sorted(win.boards))
    key = "story.boards" if len(win.boards) == match.game.line else "story.two_lines"
    yield Part("ending", match.ply, tell(match, win.side, key, boards=boards), win.cells)
    lost = {ply - 1: board for board, ply in win.boards.items() if ply - 1 not in told}

    def kind_of(ply: int) -> tuple[bool, int]:
        """Return whether a move had no choice, and how many of those others came before it."""
        is_forced = ply not in named and not has_safe_cell(match.positions[ply - 1])
        return is_forced, sum(each < ply for each in {*told, *named})

    for (is_forced, _), plies in groupby(sorted(lost), kind_of):
        if is_forced:
            yield _tell_forced(win, {ply: lost[ply] for ply in plies})
        else:
            yield from (_tell_gift(win, ply, lost[ply]) for ply in plies)


def _tell_gift(win: Win, ply: int, board: int) -> Part:
    """Say that a move sent the winner to win a board, or gave them a free choice."""
    match = win.match
    is_free = len(match.game.shape.small_boards_in_play(match.positions[ply])) > 1
    key, cells = "free_choice" if is_free else "sent", (match.cell_of(ply - 1), match.cell_of(ply))
    text = tell(match, win.side, f"story.{key}", number=ply, board=board + 1)
    return Part("sent", ply, text, cells, area=win.cells_in(board))


def _tell_forced(win: Win, lost: dict[int, int]) -> Part:
    """Say which pairs left the loser with no safe cell, and which board each such move cost."""
    match, ply = win.match, min(lost)
    pairs = open_pairs(match.positions[ply], win.side)
    boards = say("story.more_boards") if len(pairs) > MOST_NAMED else _name_boards(pairs)
    cause = tell(match, win.side, "story.pairs", number=ply, boards=boards)
    key = "story.forced" if len(lost) > 1 else "story.forced_once"
    cost = say(key, moves=list_numbers(lost), lost=_name_boards(lost.values()))
    cells, area = (match.cell_of(ply - 1), match.cell_of(ply)), frozenset().union(*pairs.values())
    return Part("no_safe_cell", ply, f"{cause} {cost}", cells, area=area, brief=cost)


def _name_boards(boards: Collection[int]) -> str:
    key = "story.many_boards" if len(boards) > 1 else "story.one_board"
    return say(key, numbers=list_numbers(board + 1 for board in boards))
