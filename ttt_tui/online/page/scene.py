"""Describes all that the page shows one visitor, so that the page needs no rules or wording."""

from typing import cast

from ttt_tui.match import MARKS, Mark, Match, other_mark
from ttt_tui.online import situation
from ttt_tui.online.wire import GameView
from ttt_tui.opponents.names import name_player
from ttt_tui.rules import Cell, NestedPosition, Outcome, Side, name_of
from ttt_tui.summary import game_title
from ttt_tui.text import say

Json = dict[str, object]


def scene_of(match: Match, view: GameView, mine: Mark | None) -> Json:
    """Return a game as one visitor sees it. Every string is ready to be shown."""
    my_turn = not view.is_over and view.to_move == mine
    draws = view.score["Tie"]
    return {
        "title": game_title(view.game),
        "rules": say(f"rules.{view.game}"),
        "invitation": _invitation(view, mine),
        "headline": _headline(match, view, mine),
        "advice": _advice(match) if my_turn else "",
        "last_move": _last_move(match),
        "notice": _notice(match, view, mine),
        # What to say in place of the notice if the connection goes.
        "disconnection": str(situation.while_disconnected(view, mine)),
        # What to say to a visitor who came with an invite, and has no seat.
        "dead_invite": str(situation.no_seat(view)),
        "players": [_card(match, view, mine, mark) for mark in MARKS],
        "draws": say("page.draws", count=draws) if draws else "",
        "board": _board(match, my_turn),
        "ply": view.ply,
        "mine": mine,
        "my_turn": my_turn,
        "i_won": mine is not None and view.winner == mine,
        "is_over": view.is_over,
        "joined": view.joined,
        "may_offer_rematch": situation.may_offer_rematch(view, mine),
        "may_invite_again": situation.may_invite_again(view, mine),
        "may_call_off": situation.may_call_off(view, mine),
        "must_confirm_ending": mine == "O" and situation.is_ending_unseen(view),
        "next_game": view.next_game and str(view.next_game),
    }


def _invitation(view: GameView, mine: Mark | None) -> str:
    """Return the heading for whoever makes or opens an invitation, if there is one."""
    if situation.is_inviter(view, mine):
        return situation.invitation_title(view, mine)
    if mine or not view.is_inviting:
        return ""
    game = game_title(view.game)
    if view.waiting:
        return say("page.invitation", name=view.x_name, game=game)
    inviter, guest = view.name_of(other_mark(view.invited)), view.name_of(view.invited)
    return say("page.invitation_back", name=inviter, guest=guest, game=game)


def _card(match: Match, view: GameView, mine: Mark | None, mark: Mark) -> Json:
    """Return one player's part of the score, with a word such as "you" or "away" as its state."""
    player = match.players[match.side_of(mark)]
    state = ""
    if mark == mine:
        state = say("page.you")
    elif view.joined and not player.opponent:
        state = say(f"page.{situation.presence_of(view, mark)}")
    return {
        "mark": mark,
        "name": name_player(match, player),
        "state": state,
        "wins": view.score[mark],
        "is_active": mark == (view.winner if view.is_over else view.to_move),
    }


def _headline(match: Match, view: GameView, mine: Mark | None) -> str:
    if ending := situation.unplayed_ending(view):
        return ending
    if winner := match.winner:
        name = name_player(match, winner)
        return say("page.won") if winner.mark == mine else say("page.winner", name=name)
    if match.outcome:
        return say("result.draw")
    if view.to_move != mine:
        return say("board.turn", name=name_player(match, match.to_move))
    return say("board.your_turn")


def _notice(match: Match, view: GameView, mine: Mark | None) -> str:
    """Say that nobody can win any more, unless there is a wait that the visitor can act on."""
    wait = situation.while_connected(view, mine)
    return say("page.dead_draw") if match.is_dead_draw and not wait.advice else str(wait)


def _advice(match: Match) -> str:
    if not (boards := match.game.shape.small_boards_in_play(match.position)):
        return ""
    only, *others = boards
    return say("page.any_board") if others else say("page.this_board", board=only + 1)


def _last_move(match: Match) -> str:
    if not match.moves:
        return ""
    index = match.ply - 1
    place = _place(match, match.cell_of(index))
    return say("page.played", name=name_player(match, match.players[index % 2]), place=place)


def _board(match: Match, my_turn: bool) -> Json:
    """Describe a match's board. Its squares can be played only if it is the visitor's turn.

    A panel is a small board, or the whole of a board that has none.
    """
    game, squares = match.game, _squares(match, my_turn)
    if game.shape.small_board_of(0) is not None:
        panels = _small_boards(match, squares)
    else:
        panels = [
            {"label": say("page.board"), "squares": squares, "closed": False, "in_play": False}
        ]
    return {"style": game.shape.kind, "rows": game.rows, "columns": game.columns, "panels": panels}


def _squares(match: Match, my_turn: bool) -> list[Json]:
    game, position = match.game, match.position
    legal = position.legal_moves() if my_turn else ()
    landings = {position.cell_for(move) for move in legal}
    last = match.cell_of(match.ply - 1) if match.moves else None
    winning = position.outcome.cells if position.outcome else frozenset()

    def square(cell: Cell, side: Side | None) -> Json:
        move, (row, column) = game.move_at(cell), divmod(cell, game.columns)
        content = say("page.empty") if side is None else name_player(match, match.players[side])
        lands = cell in landings
        leads_to = game.shape.sends_to(position, move) if lands else []
        return {
            "row": row,
            "column": column,
            "label": f"{_place(match, cell)}: {content}",
            "mark": _mark_of(match, side),
            "name": name_of(move),
            "playable": move in legal,
            # Whether a move that may be played now would fill this very square.
            "lands": lands,
            # The panels to which that would send the other side, and the same in words.
            "leads_to": leads_to,
            "sends": _describe_sending(match, leads_to),
            "last": cell == last,
            "winning": cell in winning,
        }

    return [square(cell, side) for cell, side in enumerate(position.cells)]


def _describe_sending(match: Match, boards: list[int]) -> str:
    if not boards:
        return ""
    name = name_player(match, match.players[match.position.turn.other])
    if len(boards) > 1:
        return say("page.sends_anywhere", name=name)
    return say("page.sends", name=name, board=boards[0] + 1)


def _small_boards(match: Match, squares: list[Json]) -> list[Json]:
    in_play = [] if match.outcome else match.game.shape.small_boards_in_play(match.position)
    boards = [match.game.shape.small_board_of(cell) for cell in range(match.game.size)]

    def panel(board: int, ending: Outcome | None) -> Json:
        winner = ending.winner if ending else None
        label = say("page.small_board", board=board + 1)
        if winner is not None:
            name = name_player(match, match.players[winner])
            label = say("page.small_board_won", board=board + 1, name=name)
        return {
            "label": label,
            "squares": [square for cell, square in enumerate(squares) if boards[cell] == board],
            "owner": _mark_of(match, winner),
            "closed": ending is not None,
            "in_play": board in in_play,
        }

    endings = cast(NestedPosition, match.position).boards
    return [panel(board, ending) for board, ending in enumerate(endings)]


def _place(match: Match, cell: Cell) -> str:
    """Say where a cell is, for someone who hears the board rather than sees it."""
    game = match.game
    if game.shape.small_board_of(cell) is not None:
        return say("page.nested_place", **game.shape.place_of(game.move_at(cell))[1])
    row, column = divmod(cell, game.columns)
    return say("page.place", row=row + 1, column=column + 1)


def _mark_of(match: Match, side: Side | None) -> Mark | None:
    return None if side is None else match.players[side].mark
