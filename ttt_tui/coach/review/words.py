"""What a review says about a move, and about the game."""

from ttt_tui.analysis.values import Estimated, Option, Proven
from ttt_tui.coach.ideas.words import describe_finding, describe_reason
from ttt_tui.coach.lines import clearest_best
from ttt_tui.coach.review.judging import KeyMoves, Review
from ttt_tui.coach.review.moments import Moment
from ttt_tui.coach.review.verdicts import Label, Verdict
from ttt_tui.coach.words import describe_chance, describe_move, name_side, say_of_side, sentence
from ttt_tui.match import Match
from ttt_tui.opponents.bots.forfeits import describe_forfeit
from ttt_tui.opponents.names import key_about, label_player
from ttt_tui.rules import SIDES
from ttt_tui.text import say

SIGNS: dict[Label, str] = {
    "slower_win": "~",
    "doubtful": "?",
    "missed_win": "?",
    "losing_move": "✗",
    "quick_loss": "✗",
    "blunder": "✗",
}
MOVES_COUNTED = 5
"""A missed win that is longer than this is not given a number, since nobody could have seen it."""


def describe_mistake(match: Match, mistake: Moment) -> str:
    """Say what a move cost, what it missed or allowed, and which move was better."""
    return " ".join(describe_both_moves(match, mistake))


def describe_both_moves(match: Match, mistake: Moment) -> tuple[str, str]:
    """Return the words on a mistake, and those on a better move. One of them gives the idea."""
    verdict, finding = mistake.verdict, mistake.finding
    cost, better = describe_cost(match, verdict), describe_better(match, verdict)
    if not finding or finding.idea == "win":
        return cost, better
    reason = describe_finding(match, finding, follows_game=mistake.follows_game)
    if mistake.follows_game:
        cost = sentence("cost.last_chance", move=describe_move(match.game, verdict.move))
    return (f"{cost} {reason}", better) if finding.is_warning else (cost, f"{better} {reason}")


def describe_best_move(match: Match, moment: Moment) -> str:
    """Praise a key move, and say why it was right."""
    verdict, finding = moment.verdict, moment.finding
    praise = f"{say('praise.well_played')} {describe_good_move(match, verdict)}"
    if finding and finding.idea != "win":
        return f"{praise} {describe_reason(match, finding, verdict.move)}"
    return praise


def describe_good_move(match: Match, verdict: Verdict) -> str:
    """Say what a best move achieved and, if it was a key move, how many others went wrong."""
    played, options = verdict.played, verdict.analysis.options
    move = describe_move(match.game, verdict.move)
    if outcome := verdict.analysis.position.after(verdict.move).outcome:
        return sentence("praise.win" if outcome.winner is verdict.side else "good.last", move=move)
    if not verdict.is_key_move:
        key = "good.estimate" if isinstance(played, Estimated) else f"good.{played.result}"
        key = key_about(match, match.players[verdict.side], key)
        return sentence(key, move=move, name=name_side(match, verdict.side), chance=_chance(played))
    wrong = len(verdict.wrong_moves)
    is_proven = all(isinstance(each, Proven) for each in options)
    how_many = "only" if wrong == len(options) - 1 else "some"
    result = played.result if is_proven and isinstance(played, Proven) else "estimate"
    return sentence(f"praise.{how_many}_{result}", move=move, wrong=wrong, total=len(options))


def describe_cost(match: Match, verdict: Verdict) -> str:
    """Say what a move that is not a best one threw away."""
    best, played, move = verdict.best, verdict.played, describe_move(match.game, verdict.move)
    if isinstance(best, Proven) and isinstance(played, Proven):
        return sentence(f"cost.{best.result}_to_{played.result}", move=move)
    if isinstance(played, Proven) and played.result == "loss":
        return sentence("cost.loses", move=move)
    if isinstance(best, Proven) and best.result == "win":
        return sentence("cost.win_missed", move=move)
    return say("cost.estimate", move=move, before=_chance(best), after=_chance(played))


def describe_better(match: Match, verdict: Verdict) -> str:
    """Say which move was better than the one played, and what it would have led to."""
    best = clearest_best(verdict.analysis)
    move = describe_move(match.game, best.move)
    if isinstance(best, Estimated):
        return sentence("better.estimate", move=move)
    if best.result == "win" and best.turns and best.turns <= MOVES_COUNTED:
        key = "better.win_now" if best.turns == 1 else "better.win_in"
        return sentence(key, move=move, moves=best.turns)
    if verdict.label == "slower_win":
        return sentence("better.win_sooner", move=move)
    return sentence(f"better.{best.result}", move=move)


def _chance(option: Option) -> str:
    return describe_chance(option) if isinstance(option, Estimated) else f"{option.chance:.0%}"


def describe_key_moves(key_moves: KeyMoves) -> str:
    """Give an accuracy as a count, such as "6 of 9 key moves"."""
    if not key_moves.total:
        return say("review.no_key_moves")
    return say("review.key_moves", found=key_moves.found, total=key_moves.total)


def count_key_moves(key_moves: KeyMoves) -> str:
    """Give an accuracy in brief, such as "6 of 9"."""
    return say("review.count", found=key_moves.found, total=key_moves.total)


def describe_accuracy(review: Review) -> str:
    """Give both sides' key moves in one line."""
    names = [label_player(review.match, player) for player in review.match.players]
    counts = [count_key_moves(review.key_moves(side)) for side in SIDES]
    return say(
        "review.both_counts", first=names[0], second=names[1], count=counts[0], other=counts[1]
    )


def describe_decision(review: Review) -> str:
    """Say what decided a game."""
    match, ply = review.match, review.decisive_ply
    if forfeit := describe_forfeit(match):
        return forfeit
    if not match.outcome:
        return say("review.unfinished")
    if ply is None and match.resigned is not None:
        return say_of_side(match, match.resigned, "review.given_up")
    if ply is None and any(each.is_mistake for each in review.judged.values()):
        return say("review.undecided")
    if ply is None and match.start_ply and match.game.is_exact:
        return say("review.settled_at_start")
    key = "review.decided" if ply else "review.flawless"
    return say(key if match.game.is_exact else f"{key}_estimate", number=ply)
