"""What the coach says at once after a mistake, in a coached game."""

from threading import Event

from ttt_tui.analysis.analyser import analyse
from ttt_tui.coach.hints import Hint, describe_first_step
from ttt_tui.coach.ideas import horizon, idea_of_mistake
from ttt_tui.coach.lines import clearest_best
from ttt_tui.coach.review.moments import is_past_opening
from ttt_tui.coach.review.verdicts import Verdict, turns_until
from ttt_tui.coach.words import describe_move, tell
from ttt_tui.match import Match


def find_objection(match: Match, stop: Event) -> Hint | None:
    """Return the hint that the last move needed, if it was a mistake that a person could see."""
    game, move = match.game, match.moves[-1]
    verdict = Verdict(analyse(game, match.positions[-2], stop), move)
    far, wins_in = horizon(game), turns_until("win", verdict.best)
    # Even in a game that is lost to perfect play, it is worth not walking into a trap.
    is_trapped = turns_until("loss", verdict.played) <= far < turns_until("loss", verdict.best)
    is_plain = verdict.is_plain_mistake or is_trapped
    is_telling = wins_in <= far if game.is_exact else is_past_opening(game, match.ply)
    if not (is_plain or (verdict.is_mistake and is_telling)):
        return None
    finding = idea_of_mistake(game, verdict.analysis, move, stop)
    if not finding or not finding.is_followable or (finding.is_rule_of_thumb and not is_plain):
        return None
    return Hint(verdict.analysis, clearest_best(verdict.analysis), finding)


def describe_objection(match: Match, hint: Hint) -> str:
    """Say what the last move cost and what to look at, without giving a better one away."""
    played = hint.analysis.option(match.moves[-1])
    far = horizon(match.game)
    if hint.finding and hint.finding.is_warning:
        key = "allows" if turns_until("loss", played) <= far else "costs"
    else:
        key = "missed" if turns_until("win", hint.option) <= far else "missed_chance"
    move = describe_move(match.game, played.move)
    cost = tell(match, match.position.turn, f"coached.{key}", move=move)
    return f"{cost} {describe_first_step(match, hint)}"
