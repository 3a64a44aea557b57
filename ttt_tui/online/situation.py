"""What is going on in an online game, in words. The app and the guest's page both show these."""

from ttt_tui.match import MARKS, Mark
from ttt_tui.online.wire import GameView
from ttt_tui.text import say


def unplayed_ending(view: GameView) -> str:
    """How the game ended, if that was not on the board."""
    if view.called_off:
        return say("online.called_off")
    if view.ending == "resigned":
        return say("online.resigned", name=view.name_of("O" if view.winner == "X" else "X"))
    return ""


def notice(view: GameView, mine: Mark | None) -> str:
    """What the others are doing, if they are not simply playing."""
    if view.waiting:
        return say("online.waiting")
    others = _other_people(view, mine)
    if view.next_game or not (view.joined and others):
        return ""
    if offering := [mark for mark in others if mark in view.rematch_offers]:
        return say("online.offered", name=view.name_of(offering[0]))
    if absent := [mark for mark in others if mark not in view.present]:
        name = view.name_of(absent[0])
        return say("online.left" if view.is_over else "online.away", name=name)
    return say("online.offering", name=view.name_of(others[0])) if view.rematch_offers else ""


def disconnection(view: GameView, mine: Mark | None) -> str:
    """What it means if the connection goes now."""
    if view.hosted and view.is_over and mine != "X":
        return say("online.left", name=view.x_name)
    return say("online.reconnecting")


def may_offer_rematch(view: GameView, mine: Mark | None) -> bool:
    """Whether this seat can ask for another game, and has not yet."""
    asked = view.next_game or mine in view.rematch_offers
    return bool(mine) and view.is_over and view.joined and not asked


def owes_receipt(view: GameView, mine: Mark | None) -> bool:
    """Whether a host is still waiting to hear that this seat has seen how the game ended."""
    return view.hosted and view.is_over and mine == "O" and mine not in view.seen_by


def _other_people(view: GameView, mine: Mark | None) -> list[Mark]:
    opponents = zip(MARKS, (view.x_opponent, view.o_opponent), strict=True)
    return [mark for mark, opponent in opponents if mark != mine and not opponent]
