"""Keeps what the coach found in the player's recent games, so that each is reviewed only once."""

from sqlalchemy import Text, cast, false, insert, select
from sqlalchemy.orm import Session

from ttt_tui.match import Match
from ttt_tui.rules import Game, name_of
from ttt_tui.storage.conditions import MY_MARK, finished_by_a_person
from ttt_tui.storage.database import Database
from ttt_tui.storage.history import latest
from ttt_tui.storage.tables import GameRow, ReviewRow


def recent_reviews(
    session: Session, game: Game, limit: int, version: int
) -> list[tuple[Match, str]]:
    """Return the games that the one person here finished unhelped, newest first, with any JSON."""
    own = finished_by_a_person(game.key), MY_MARK.is_not(None), GameRow.assisted == false()
    query = select(cast(ReviewRow.findings, Text)).filter_by(version=version)
    return [
        (match, session.scalar(query.filter_by(**_key_of(match))) or "")
        for match in latest(session, limit, *own)
    ]


def save_review(database: Database, match: Match, version: int, findings: object) -> None:
    row = insert(ReviewRow).values(**_key_of(match), version=version, findings=findings)
    with database.writing() as session:
        if session.get(GameRow, str(match.id)):  # It may have been deleted meanwhile.
            session.execute(row.prefix_with("OR REPLACE"))


def _key_of(match: Match) -> dict[str, str]:
    return {"game_id": str(match.id), "position": name_of(*match.moves)}
