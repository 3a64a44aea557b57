"""Takes the computer's turns in a match on this machine."""

import asyncio
from collections.abc import Callable
from functools import partial
from time import monotonic

from textual import work

from ttt_tui.errors import Stopped, TttError
from ttt_tui.opponents.bots.forfeits import Forfeit
from ttt_tui.opponents.registry import needs_engine
from ttt_tui.referee import ComputerTurn, LocalReferee
from ttt_tui.text import explain, say
from ttt_tui.threads import at_most, run_stoppable
from ttt_tui.tui.engines import EngineFailed, EngineWanted
from ttt_tui.tui.widgets.dialog import Dialog
from ttt_tui.tui.widgets.match_widget import MatchWidget
from ttt_tui.tui.widgets.text import PlainText

REPLY_SECONDS = 0.45
"""The least time that a reply takes, so that the eye can follow both moves."""

Scheduler = Callable[[Callable[[], None]], None]
"""Receives a callback that plays the move, and calls it when the move is due."""


class ComputerPlayer(MatchWidget):
    """Thinks on a thread whenever `match` leaves the computer to move, and then plays the move."""

    DEFAULT_CSS = "ComputerPlayer { display: none; }"

    def __init__(self, referee: LocalReferee, schedule: Scheduler | None = None) -> None:
        """Without a `schedule`, each move is played `REPLY_SECONDS` after the one before."""
        super().__init__()
        self._referee, self._schedule = referee, schedule
        self._is_hurried, self._has_moved = asyncio.Event(), asyncio.Event()
        self.may_reply = asyncio.Event()
        """While this is cleared, the computer thinks but does not move."""
        self.may_reply.set()

    def on_mount(self) -> None:
        match = self._referee.match
        if any(needs_engine(match.game, player.opponent or "") for player in match.players):
            self.post_message(EngineWanted(match.game))

    def watch_match(self) -> None:
        if turn := self._referee.computer_turn():
            self._has_moved.clear()
            self._is_hurried.clear()
            self._take_turn(turn)

    async def hurry(self) -> None:
        """Cut the pause before the computer's move, and wait until that has been played."""
        if self.match.to_move.opponent and not self.match.outcome:
            self._is_hurried.set()
            await self._has_moved.wait()

    @work(exclusive=True)
    async def _take_turn(self, turn: ComputerTurn) -> None:
        due = monotonic() + REPLY_SECONDS
        try:
            await self.app.wait_for_paint(self.screen)
            move = await run_stoppable(turn.think, stop=turn.stop)
            play = partial(self._referee.finish_turn, turn, move)
            if self._schedule:
                self._schedule(play)
                return
            if self.app.animation_level != "none":
                async with at_most(due - monotonic()):
                    await self._is_hurried.wait()
            await self.may_reply.wait()
            play()
        except Stopped:
            return
        except Forfeit as forfeit:
            if turn.stop.is_set():  # The move that it failed at has been undone meanwhile.
                return
            self._show_forfeit(forfeit)
            self._referee.resign(turn.position.turn, forfeit.cause)
        except TttError as error:
            self.post_message(EngineFailed(error))
        self._has_moved.set()

    def _show_forfeit(self, forfeit: Forfeit) -> None:
        """Tell the bot's author the cause, and the last lines of its standard error."""
        title, parts = say("board.forfeit"), [PlainText(explain(forfeit))]
        if forfeit.last_lines:
            parts.append(PlainText(say("forfeit.stderr"), classes="section"))
            parts.append(PlainText("\n".join(forfeit.last_lines), classes="quote"))
        self.app.push_screen(Dialog(title, *parts, classes="-alarming -broad"))
