"""What the end of a game against the computer says: the rating, and what to do next."""

from typing import NamedTuple

from textual.content import Content

from ttt_tui.match import Match
from ttt_tui.opponents.ladders import level_of
from ttt_tui.progress.counting import terms_of, why_unrated
from ttt_tui.progress.ratings import LOSS, Standing, suggest_opponent
from ttt_tui.text import say
from ttt_tui.tui.keys import key
from ttt_tui.tui.widgets.result_box import DRILL_KEY, USUAL_OFFERS, Offer
from ttt_tui.tui.widgets.text import MUTED
from ttt_tui.tui.wording import describe_placement

KEY = key("n", "next_step", "next")
COACHED_KEY = key("m", "switch_coach")
LOSSES_BEFORE_COACHING = 3


class NextStep(NamedTuple):
    """Another level, an even match, or the review of a loss."""

    words: str
    opponent: str | None = None
    """Whom to play next. It is None for the review."""


def after(match: Match, standing: Standing) -> NextStep | None:
    """Return what to suggest, given a `standing` that already counts this match.

    Only a rated game against a level leads to another opponent.
    """
    if not (match.computer and match.outcome):
        return None
    game, played = match.game, level_of(match.game, match.computer.opponent)
    if played and standing.ends_with(match):
        opponent = suggest_opponent(game, played.opponent, standing.scores, standing.estimate(game))
        if level := level_of(game, opponent):
            kind = "unbeatable" if level.unbeatable else "harder" if level > played else "easier"
            return NextStep(say(f"next.{kind}", level=level.number, name=level.name), opponent)
        if opponent:
            return NextStep(say("next.even"), opponent)
    return NextStep(say("next.lesson")) if match.winner is match.computer else None


def offers(match: Match, standing: Standing, is_coached: bool) -> list[Offer]:
    """Return all that the player can do after a match, with the next step first."""
    again, review, share = USUAL_OFFERS
    step, has_lost = after(match, standing), match.winner is match.computer is not None
    keeps_losing = standing.scores[-LOSSES_BEFORE_COACHING:].count(LOSS) == LOSSES_BEFORE_COACHING
    needs_coach = has_lost and keeps_losing and not is_coached
    listed = [
        Offer(KEY, step.words) if step else None,
        again,
        review if not step or step.opponent else None,  # Or else the next step is the review.
        Offer(DRILL_KEY) if has_lost else None,
        Offer(COACHED_KEY, say("coached.offer")) if needs_coach else None,
        share,
    ]
    return [each for each in listed if each]


def describe_rating(match: Match, standing: Standing) -> Content:
    """Return the rating and how a match changed it, or the reason why it was not rated."""
    if not standing.ends_with(match):
        is_helped = why_unrated(match.game, terms_of(match)) == "assisted"
        return Content.styled(say("board.helped") if is_helped else "", MUTED)
    if not (match.game.solver or match.game.estimator):
        return Content()  # In so small a game a rating says little, and Statistics keeps it.
    if standing.rating is None:
        return Content(describe_placement(standing))
    change = standing.last_change or 0
    return Content.assemble(
        (say("board.rating", rating=standing.rating), "bold"),
        (f" {change:+}" if change else "", "bold $text-success" if change > 0 else MUTED),
    )
