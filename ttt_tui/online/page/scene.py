"""Describes all that the page shows one visitor, so that the page needs no rules or wording."""

from ttt_tui.match import MARKS, Mark, Match, other_mark
from ttt_tui.online import situation
from ttt_tui.online.page.board import Json, board_of, place_of
from ttt_tui.online.wire import GameView
from ttt_tui.opponents.names import name_player
from ttt_tui.summary import game_title
from ttt_tui.text import say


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
        "board": board_of(match, my_turn),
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
    place = place_of(match, match.cell_of(index))
    return say("page.played", name=name_player(match, match.players[index % 2]), place=place)
