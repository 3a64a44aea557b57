"""Two computers play each other."""

import asyncio

from ttt_tui.tui.screens.coach.coaching import Coaching
from ttt_tui.tui.screens.play.learner import Learning

PAUSE_SECONDS = 0.7


class WatchScreen(Coaching, Learning):
    """At a pace that a person can follow."""

    async def pause_before_reply(self) -> None:
        await asyncio.sleep(PAUSE_SECONDS)
