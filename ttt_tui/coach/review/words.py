"""What a review says about a move, and about the game."""

from ttt_tui.analysis.values import Estimated, Option, Proven
from ttt_tui.coach.hints import describe_destination
from ttt_tui.coach.ideas.small_boards import prizes
from ttt_tui.coach.ideas.words import describe_finding, describe_reason
from ttt_tui.coach.review.judging import KeyMoves, Review
from ttt_tui.coach.review.moments import Moment
from ttt_tui.coach.review.verdicts import COUNTED, Label, Verdict, turns_until
from ttt_tui.coach.words import (
    describe_cell,
    describe_chance,
    describe_choice,
    describe_move,
    sentence,
    tell,
)
from ttt_tui.match import Match
from ttt_tui.opponents.names import label_player
from ttt_tui.rules import SIDES, board_and_cell
from ttt_tui.text import say
from ttt_tui.threats import threats_made

SIGNS: dict[Label, str] = {
    "slower_win": "~",
    "doubtful": "?",
    "missed_win": "?",
    "losing_move": "✗",
    "quick_loss": "✗",
    "blunder": "✗",
}


def describe_mistake(match: Match, mistake: Moment) -> str:
    """Say what a move cost, and what tells it from a better one."""
    return f"{describe_cost(match, mistake.verdict)} {describe_why(match, mistake)}"


def describe_why(match: Match, mistake: Moment) -> str:
    """Name a better move, with what is true after one of the two and not after the other."""
    finding, stop, best = mistake.finding, mistake.stop, mistake.verdict.best
    game, position, better = match.game, mistake.verdict.analysis.position, mistake.better[0]
    move, wins_in = describe_choice(match, position, better), turns_until("win", best)
    if stop:
        board, key = (game.shape.small_board_of(stop.cell) or 0) + 1, f"better.{stop.how}"
        return tell(match, position.turn.other, key, move=move, board=board, count=stop.pieces)
    if finding and finding.is_warning:
        is_aside = game.is_exact and finding.line[1:] and better not in finding.line
        key = "better.forces" if is_aside and threats_made(position, better) else "better.prevents"
        key = "better.block" if position.wins(finding.side, better) else key
        key = "better.at_a_cost" if mistake.better_costs_a_board(game) else key
        return f"{describe_finding(match, finding)} {sentence(key, move=move)}"
    if not finding and wins_in > COUNTED >= (turns := turns_until("loss", mistake.verdict.played)):
        key = "story.allowed_win" if turns > 1 else "story.avoidable"
        return tell(match, position.turn.other, key, move=move, moves=turns)
    if finding and wins_in > 1:
        return describe_finding(match, finding, instead=move)
    key = "better.win_now" if wins_in == 1 else "better.win_in"
    return sentence(key if wins_in <= COUNTED else "better.too_deep", move=move, moves=wins_in)


def describe_sending(match: Match, mistake: Moment) -> str:
    """Say which small board, if any, the better move would have won or sent the other side to."""
    position, move = mistake.verdict.analysis.position, mistake.better[0]
    has_boards = match.game.shape.sends_to(position, move) and not position.after(move).outcome
    if has_boards and move in prizes(position):
        return say("better.wins_board", board=board_and_cell(move)[0] + 1)
    if mistake.better_costs_a_board(match.game):
        return say("better.trade")
    return describe_destination(match, position, move) if has_boards else ""


def describe_praise(match: Match, moment: Moment) -> str:
    """Praise a key move, and say why it was right."""
    verdict, finding = moment.verdict, moment.finding
    is_only = len(verdict.wrong_moves) == len(verdict.analysis.options) - 1
    key, move = "praise.only" if is_only else "praise.key", describe_move(match.game, verdict.move)
    praise = tell(match, verdict.side, key, number=moment.ply, move=move)
    return f"{praise} {describe_reason(match, finding, verdict.move)}" if finding else praise


def describe_deed(match: Match, verdict: Verdict) -> str:
    """Say what a move did on the board, if it did anything that a person would remark on."""
    game, position, side = match.game, verdict.analysis.position, verdict.side
    after, move = position.after(verdict.move), describe_move(game, verdict.move)
    if after.outcome:
        return sentence("praise.win" if after.outcome.winner is side else "good.last", move=move)
    if made := sorted(after.threats(side) - position.threats(side)):
        return sentence("good.threat", move=move, place=describe_cell(game, made[0]))
    return sentence("good.block", move=move) if position.wins(side.other, verdict.move) else ""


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
