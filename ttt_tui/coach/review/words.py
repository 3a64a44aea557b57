"""What a review says about a move, and about the game."""

from ttt_tui.analysis.values import Estimated, Option, Proven
from ttt_tui.coach.ideas import Finding, horizon
from ttt_tui.coach.ideas.small_boards import prizes
from ttt_tui.coach.ideas.words import describe_gain, describe_reason
from ttt_tui.coach.review.judging import KeyMoves, Review
from ttt_tui.coach.review.moments import RUNNING_OUT, Moment, was_played
from ttt_tui.coach.review.verdicts import COUNTED, Label, Verdict, turns_until
from ttt_tui.coach.review.winning import IN_SIGHT, is_more_central
from ttt_tui.coach.words import (
    board_number,
    describe_cell,
    describe_chance,
    describe_choice,
    describe_move,
    sentence,
    tell,
)
from ttt_tui.match import Match
from ttt_tui.opponents.names import label_player
from ttt_tui.rules import SIDES, Game
from ttt_tui.text import say
from ttt_tui.threats import new_threats, winning_moves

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
    finding, stop, verdict = mistake.finding, mistake.stop, mistake.verdict
    game, position, better = match.game, verdict.analysis.position, mistake.better[0]
    move, rival = describe_choice(match, position, better), verdict.side.other
    wins_in, loses_in = turns_until("win", verdict.best), turns_until("loss", verdict.played)
    if stop:
        count = [position.cells[cell] for cell in stop.area].count(rival)
        is_delay = mistake.only_delays and stop.how in IN_SIGHT
        key = f"better.{stop.how}_for_now" if is_delay else f"better.{stop.how}"
        return tell(match, rival, key, move=move, board=board_number(game, stop.cell), count=count)
    if finding and finding.is_warning:
        key = "gain.allowed" if was_played(match, mistake) else "gain.possible"
        allowed = tell(match, rival, key, gain=describe_gain(match, finding))
        caveat = f" {say('better.for_now')}" if game.is_exact and mistake.only_delays else ""
        return f"{allowed} {describe_prevention(match, mistake, finding)}{caveat}"
    if finding and wins_in > 1:
        key = "gain.missed_win" if wins_in <= horizon(game) else "gain.missed"
        gain = describe_gain(match, finding)
        return tell(match, verdict.side, key, move=move, moves=wins_in, gain=gain)
    if loses_in < wins_in and loses_in <= horizon(game):
        key = "story.allowed_win" if loses_in > 1 else "story.avoidable"
        return tell(match, rival, key, move=move, moves=loses_in)
    if wins_in > COUNTED and (merit := describe_merit(game, mistake)):
        return sentence("better.merit", move=move, merit=merit)
    key = "better.win_now" if wins_in == 1 else "better.win_in"
    deep = "better.central" if is_more_central(game, better, verdict.move) else "better.too_deep"
    return sentence(key if wins_in <= COUNTED else deep, move=move, moves=wins_in)


def describe_prevention(match: Match, mistake: Moment, finding: Finding) -> str:
    """Say that the better move would have prevented an idea and, where that can be seen, how."""
    game, position, better = match.game, finding.start, mistake.better[0]
    key, cell = "better.prevents", position.cell_for(better)
    wins = winning_moves(position, finding.side)
    is_only_win = wins == [better] and cell in finding.cells and not finding.line[1:]
    is_block = better in wins if game.is_exact else is_only_win
    takers = () if game.is_exact else prizes(position)
    if mistake.costs_board(game):
        key = "better.out_of_trap" if finding.idea in RUNNING_OUT else "better.at_a_cost"
        key = "better.wins_at_a_cost" if better in takers else key
        key = "better.block_at_a_cost" if is_block else key
    elif is_block:
        key = "better.block"
    elif better in takers and mistake.verdict.move not in takers:
        key = "better.wins_board"
    elif finding.idea in RUNNING_OUT and finding.line[1:2] != (better,):
        key = "better.escapes"
    elif finding.line[1:2] == (better,):
        key = "better.takes_first"
    elif (opened := mistake.cell_opened(game)) is not None:
        key, cell = "better.keeps_off", opened
    elif game.is_exact and better not in finding.line and cell not in finding.area(game):
        if mistake.sequel is not None:
            move, then = describe_move(game, better), describe_move(game, mistake.sequel)
            return sentence("better.forces", move=move, then=then)
        if made := new_threats(position, better):
            key, cell = "better.counters", max(made)
    move = describe_choice(match, position, better)
    won, cost = board_number(game, cell), describe_gift(game, mistake)
    return sentence(key, move=move, place=describe_cell(game, cell), cost=cost, won=won)


def describe_merit(game: Game, mistake: Moment) -> str:
    """Say what the better move does that anyone can see, such as "winning board 3", if anything."""
    if not (merit := mistake.merit(game)):
        return ""
    [cell], cost = merit.cells, describe_gift(game, mistake)
    if game.shape.small_board_of(cell) is None:
        return say("better.threatening", place=describe_cell(game, cell))
    key = "better.trading" if cost else "better.winning"
    key = "better.winning_back" if merit.line[1:] else key
    return say(key, board=board_number(game, cell), cost=cost)


def describe_gift(game: Game, mistake: Moment) -> str:
    """Name what the better move gives away, if anything: a small board, or the choice of any."""
    if not (board := mistake.board_given_up(game)):
        return ""
    after = mistake.verdict.analysis.position.after(mistake.better[0])
    is_free = len(game.shape.small_boards_in_play(after)) > 1
    return say("better.free_choice_given") if is_free else say("story.one_board", numbers=board)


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
    if made := sorted(new_threats(position, verdict.move)):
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
