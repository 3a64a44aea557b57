"""The coach of a coached game, who stops the computer from punishing a mistake."""

import asyncio
from functools import partial

from textual import work
from textual.reactive import var

from ttt_tui.coach.objections import describe_objection, find_objection
from ttt_tui.config.settings import Settings
from ttt_tui.match import Match
from ttt_tui.text import say
from ttt_tui.threads import run_stoppable
from ttt_tui.tui.board.scene import Highlight
from ttt_tui.tui.engines import EngineWanted, using_engine
from ttt_tui.tui.keys import enter_key, forward, key
from ttt_tui.tui.widgets.advice import Advice, AdvicePanel, HelpGiven
from ttt_tui.tui.wording import NO_MATCH


class MoveChecker(AdvicePanel):
    """Judges each move against the computer, if the settings ask for that, and may object to it."""

    is_objecting = var(False, init=False, bindings=True)

    def __init__(self, may_reply: asyncio.Event) -> None:
        """It clears `may_reply` for as long as the computer is to wait."""
        super().__init__()
        self._may_reply, self.is_judged = may_reply, asyncio.Event()
        self.is_judged.set()

    def watch_match(self, before: Match, match: Match) -> None:
        if before is NO_MATCH and self.app.settings.coach and match.computer:
            self.post_message(EngineWanted(match.game))
        if before is NO_MATCH or (before.moves, before.outcome) == (match.moves, match.outcome):
            return
        # After a take-back, what to look at stays in view for the next try.
        is_taken_back = match.ply < before.ply and self.is_objecting
        kept = self.advice.get("objection") if is_taken_back else None
        self.action_play_on()
        self.advise("objection", kept and kept._replace(title=say("coached.again")))
        has_moved = match.ply > before.ply and match.to_move is match.computer
        if self.settings.coach and has_moved and not match.outcome:
            self._may_reply.clear()
            self.is_judged.clear()
            self.post_message(HelpGiven())
            self._judge(match)

    def make_room(self) -> None:
        """Take away what was kept after a take-back, since other advice needs the panel."""
        if not self.is_objecting:
            self.advise("objection", None)

    def watch_settings(self, settings: Settings) -> None:
        if not settings.coach:
            self.action_play_on()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.is_objecting

    def action_play_on(self) -> None:
        self.workers.cancel_node(self)
        self.is_objecting = False
        self.advise("objection", None)
        self._may_reply.set()
        self.is_judged.set()

    @work
    async def _judge(self, match: Match) -> None:
        hint = None
        await self.app.wait_for_paint(self.screen)
        with using_engine(self, match.game):
            hint = await run_stoppable(partial(find_objection, match))
        if not hint:
            self.action_play_on()
            return
        words, area = describe_objection(match, hint), Highlight(hint.area(match.game))
        self.is_objecting = True
        self.advise("objection", Advice(f"? {say('coached.title')}", words, highlight=area))
        self.is_judged.set()


PLAY_ON_KEY = enter_key(forward(MoveChecker.action_play_on), "play_on")
TAKE_BACK_KEY = key("u", "undo", "take_back")
