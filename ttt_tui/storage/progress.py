"""How the person at this keyboard is getting on. It is all worked out from the stored games."""

from sqlalchemy import Case, case, func, select
from sqlalchemy.orm import Session

from ttt_tui.coach.ratings import DRAW, LOSS, RATED_GAMES, WIN, Standing, standing_after
from ttt_tui.rules import Game
from ttt_tui.storage.conditions import MY_MARK, PEOPLE, RESULTS, RIVAL, SOUND, finished_by_a_person
from ttt_tui.storage.records import Profile
from ttt_tui.storage.stats import own_record
from ttt_tui.storage.tables import GameRow

SCORE = case((RESULTS["won"], WIN), (RESULTS["drawn"], DRAW), else_=LOSS)


def standing(session: Session, game: Game) -> Standing:
    rated = finished_by_a_person(game.key), _why_unrated(game).is_(None)
    latest = select(GameRow.id, RIVAL, SCORE).where(*rated, SOUND)
    newest_first = session.execute(latest.order_by(GameRow.updated_at.desc()).limit(RATED_GAMES))
    ever = session.execute(select(RIVAL, SCORE).where(*rated).distinct())
    return standing_after(game, reversed(newest_first.all()), ever)


def profile(session: Session, game: Game) -> Profile:
    reason = _why_unrated(game)
    query = select(reason, func.count()).where(finished_by_a_person(game.key), reason.is_not(None))
    unrated = dict(session.execute(query.group_by(reason)).all())
    return Profile(standing(session, game), *own_record(session, game.key), unrated)


def _why_unrated(game: Game) -> Case[str]:
    return case(
        (PEOPLE["online"], "online"),
        (MY_MARK.is_(None), "friend"),
        (GameRow.start_ply > 0, "set_up"),
        (GameRow.assisted, "assisted"),
        (RIVAL.not_in([rung.opponent for rung in game.ladder]), "off_ladder"),
    )
