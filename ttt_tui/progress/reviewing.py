"""Reviews the player's recent games, once each, and stores what was found."""

from collections.abc import AsyncGenerator
from contextlib import suppress
from functools import partial

from pydantic import TypeAdapter, ValidationError

from ttt_tui.coach.ideas import ideas_of
from ttt_tui.errors import BadInput
from ttt_tui.progress.recent_play import Performance, RecentPlay, performance
from ttt_tui.rules import Game
from ttt_tui.storage.archive import Archive
from ttt_tui.storage.reviews import recent_reviews, save_review
from ttt_tui.threads import run_stoppable

RECENT_GAMES = 30
VERSION = 3
"""Raise this when the coach judges differently, and every stored review is worked out again."""
PERFORMANCE = TypeAdapter(Performance)


async def recent_play(archive: Archive, game: Game) -> AsyncGenerator[RecentPlay, None]:
    """Yield what is known at once, and then again after each game that had to be reviewed."""
    query = partial(recent_reviews, game=game, limit=RECENT_GAMES, version=VERSION)
    games = await archive.read(query) if await archive.exists() else []
    known = [_read_performance(game, stored) for _, stored in games]
    yield RecentPlay(tuple(filter(None, reversed(known))))
    for index, (match, _) in enumerate(games):
        if known[index] is None:
            known[index] = found = await run_stoppable(partial(performance, match))
            save = partial(save_review, match=match, version=VERSION, findings=found)
            archive.keep_trying(save, is_optional=True)
            yield RecentPlay(tuple(filter(None, reversed(known))))


def _read_performance(game: Game, stored: str) -> Performance | None:
    """Read a stored review. People edit databases, so it is checked like any input."""
    with suppress(ValidationError, BadInput):
        found = PERFORMANCE.validate_json(stored)
        if not found.mistake or found.mistake.idea in ideas_of(game):
            game.position_after(found.mistake.moves if found.mistake else ())
            return found
    return None
