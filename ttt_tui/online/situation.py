"""Says what is going on in an online game, for the app and the page alike."""

from typing import Literal, NamedTuple

from ttt_tui.match import MARKS, Mark, other_mark
from ttt_tui.online.wire import GameView
from ttt_tui.summary import game_title
from ttt_tui.text import say

Presence = Literal["here", "away", "left"]


class Notice(NamedTuple):
    """Why a player is waiting, and what they can do about it."""

    cause: str = ""
    advice: str = ""

    def __str__(self) -> str:
        return f"{self.cause} {self.advice}".strip()


def presence_of(view: GameView, mark: Mark) -> Presence:
    """Return whether a person is connected, has lost the connection, or has left on purpose."""
    if mark in view.present:
        return "here"
    gave_up = view.called_off or (view.ending == "resigned" and view.winner != mark)
    return "left" if gave_up or mark in view.left else "away"


def unplayed_ending(view: GameView) -> str:
    """Say how the game ended, if that was not on the board."""
    if view.called_off:
        return say("online.called_off")
    if view.ending == "resigned":
        return say("online.resigned", name=view.o_name if view.winner == "X" else view.x_name)
    return ""


def invitation_title(view: GameView, mine: Mark | None) -> str:
    """Return the heading over a link: for a new guest, for one who is to return, or to watch."""
    if view.waiting:
        return say("online.invite_title", game=game_title(view.game))
    if is_inviter(view, mine):
        return say("online.reinvite_title", name=view.name_of(view.invited))
    return say("online.watch_title")


def while_connected(view: GameView, mine: Mark | None) -> Notice:
    """Say what the other player is doing, unless the next step is simply ours."""
    if view.waiting:
        return Notice(say("online.waiting"), "" if mine else say("page.no_link"))
    if not view.joined:
        return Notice() if mine else no_seat(view)
    others = [mark for mark in MARKS if mark != mine and not (mark == "O" and view.o_opponent)]
    if view.next_game or not others:
        return Notice()
    if offering := [mark for mark in others if mark in view.rematch_offers]:
        return Notice(say("online.offered", name=view.name_of(offering[0])))
    absent = [mark for mark in others if mark not in view.present]
    if mine == "X" and is_ending_unseen(view):
        advice = say("online.advice_unseen") if absent else ""
        return Notice(say("online.unseen", name=view.o_name), advice)
    if absent:
        return _absence(view, mine, absent[0], presence_of(view, absent[0]) == "left")
    name = view.name_of(others[0])
    if view.rematch_offers:
        return Notice(say("online.offering", name=name))
    if mine and not view.is_over and view.to_move != mine:
        return Notice(say("online.thinking", name=name))
    return Notice()


def while_disconnected(view: GameView, mine: Mark | None) -> Notice:
    """Say what it means if the connection goes, given the last view that arrived."""
    if view.called_off and not view.joined and not mine:
        return no_seat(view)
    cause = say("online.connection_lost" if view.is_over else "online.reconnecting")
    if not view.hosted or mine == "X":
        return Notice(cause, say("online.advice_network"))
    if "X" in view.left:
        return _absence(view, mine, "X", has_left=True)
    return Notice(cause, say("online.advice_host_network", name=view.x_name))


def no_seat(view: GameView) -> Notice:
    """Say why an invitation to this game no longer works."""
    inviter = view.name_of(other_mark(view.invited))
    cause = say("page.invite_used") if view.joined else say("online.withdrawn", name=inviter)
    return Notice(cause, say("online.advice_new_link", name=inviter))


def is_inviter(view: GameView, mine: Mark | None) -> bool:
    """Whether this seat has made an invite that can still be used."""
    return view.is_inviting and mine == other_mark(view.invited)


def may_offer_rematch(view: GameView, mine: Mark | None) -> bool:
    """Whether this seat can ask for another game, and has not yet."""
    asked = view.next_game or mine in view.rematch_offers
    return bool(mine) and view.is_over and view.joined and not asked


def has_rival_to_await(view: GameView, mine: Mark) -> bool:
    """Whether the other seat could be empty. A computer's never is, nor that of a hosting app."""
    return not (view.o_opponent or view.next_game or (view.hosted and mine == "O"))


def may_invite_again(view: GameView, mine: Mark | None) -> bool:
    """Whether this seat can make a new invitation for a player who may have lost their seat."""
    if not mine or not view.joined or view.called_off:
        return False
    return has_rival_to_await(view, mine) and other_mark(mine) not in view.present


def may_call_off(view: GameView, mine: Mark | None) -> bool:
    """Whether this seat can end the game without a result, since the other player has gone."""
    return may_invite_again(view, mine) and not view.is_over


def is_ending_unseen(view: GameView) -> bool:
    """Whether a hosted game is over, and its guest has yet to confirm having seen that."""
    return view.hosted and view.is_over and view.joined and "O" not in view.seen_by


def _absence(view: GameView, mine: Mark | None, absent: Mark, has_left: bool) -> Notice:
    name = view.name_of(absent)
    if view.is_over and not has_left:
        return Notice(say("online.away_after", name=name))
    is_host = view.hosted and absent == "X"
    if view.is_over:
        key = "online.advice_new_link" if is_host else "online.advice_new_game"
    elif is_host:
        key = "online.advice_host_left" if has_left else "online.advice_wait"
    elif mine:
        key = "online.advice_left" if has_left else "online.advice_invite"
    else:  # This watcher may be that player, in a browser that has lost its token.
        key = "online.advice_seat"
    advice = say(key, name=name, host=view.name_of(other_mark(absent)))
    return Notice(say("online.left" if has_left else "online.away", name=name), advice)
