"""Works out how the person at this keyboard is doing, from what is stored."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from sqlalchemy import ColumnElement
from sqlalchemy.orm import Session

from ttt_tui.progress.counting import is_in_record, why_unrated
from ttt_tui.progress.puzzles import PuzzleProgress, top_level
from ttt_tui.progress.ratings import DRAW, LOSS, RATED_GAMES, WIN, Standing, standing_after
from ttt_tui.rules import Game
from ttt_tui.storage.puzzles import puzzle_events
from ttt_tui.storage.records import Record, Tally
from ttt_tui.storage.results import ResultCount, count_results, latest_results, result_letters

SCORES = {"wins": WIN, "draws": DRAW, "losses": LOSS}


class Profile(NamedTuple):
    """The rating and results of the person at this keyboard, in one kind of game."""

    standing: Standing = Standing()
    record: Sequence[Record] = ()
    results: str = ""
    """A W, D or L for each game without help, the oldest first."""
    unrated: Mapping[str, int] = {}
    """How many finished games the rating leaves out, for each reason."""
    by_start: tuple[Tally, Tally] = Tally(), Tally()
    """The same games as `results`: those that the person started, and then the others."""


def standing(session: Session, game: Game) -> Standing:
    """Work out the person's rating in a game, and the levels that they have beaten."""
    return _standing(session, game, count_results(session, game.key))


def profile(session: Session, game: Game, *also: ColumnElement[bool]) -> Profile:
    """Gather all that Statistics shows about the person in one game."""
    counts, reasons = count_results(session, game.key, *also), Counter[str | None]()
    records: dict[tuple[str, bool], Record] = {}
    for terms, result, games in counts:
        reasons[why_unrated(game, terms)] += games
        if is_in_record(terms):
            empty = Record(opponent=terms.opponent, assisted=terms.assisted)
            records.setdefault((terms.opponent, terms.assisted), empty).add(result, games)
    rated = _standing(session, game, counts)
    reasons["old" if rated.games == RATED_GAMES else "damaged"] = reasons[None] - rated.games
    unhelped = {terms for terms, *_ in counts if is_in_record(terms) and not terms.assisted}
    letters = result_letters(session, game.key, unhelped, *also)
    return Profile(
        rated,
        [records[key] for key in sorted(records)],
        letters.upper(),
        {reason: games for reason, games in reasons.items() if reason and games},
        (Tally(*map(letters.count, "WDL")), Tally(*map(letters.count, "wdl"))),
    )


def puzzle_progress(session: Session, game: Game) -> PuzzleProgress:
    """Work out the progress that follows from all the stored events of a game."""
    start = PuzzleProgress(top_level(game))
    return reduce(PuzzleProgress.after, puzzle_events(session, game), start)


def _standing(session: Session, game: Game, counts: list[ResultCount]) -> Standing:
    rated = [each for each in counts if not why_unrated(game, each.terms)]
    latest = latest_results(session, game.key, {each.terms for each in rated}, RATED_GAMES)
    return standing_after(
        game,
        [(game_id, opponent, SCORES[result]) for game_id, opponent, result in latest],
        [(each.terms.opponent, SCORES[each.result]) for each in rated],
    )
