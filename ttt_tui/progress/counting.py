"""The one rule for what a game counts for.

Every finished game is in History and in the score beside the board, whether it was played out or
given up. Its terms alone then decide whether it is in the record, and whether it is rated.
"""

from ttt_tui.match import Match
from ttt_tui.opponents.ladders import rating_of
from ttt_tui.rules import Game
from ttt_tui.storage.records import FRIEND, ONLINE, Terms


def terms_of(match: Match) -> Terms:
    """Return the terms on which a person here plays a match."""
    opponent = match.computer and match.computer.opponent
    rival = opponent or (ONLINE if match.is_online else FRIEND)
    return Terms(rival, bool(match.start_ply), match.assisted)


def why_unrated(game: Game, terms: Terms) -> str | None:
    """Return what keeps games on these terms from the rating and the ticks, if anything does."""
    if terms.opponent in {FRIEND, ONLINE}:
        return terms.opponent
    if terms.is_set_up:
        return "set_up"
    if not rating_of(game, terms.opponent):
        return "unmeasured"
    return "assisted" if terms.assisted else None


def is_rated(match: Match) -> bool:
    return not why_unrated(match.game, terms_of(match))


def is_in_record(terms: Terms) -> bool:
    """Return whether games on these terms count among one person's wins, draws and losses."""
    return terms.opponent != FRIEND and not terms.is_set_up
