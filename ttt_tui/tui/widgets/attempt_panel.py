"""The one widget for trying a task, in a lesson, a puzzle or a game that is being studied."""

import asyncio
from dataclasses import dataclass
from functools import partial

from textual import events, work
from textual.content import Content
from textual.message import Message
from textual.reactive import var

from ttt_tui.practice.attempts import Attempt
from ttt_tui.practice.puzzle_words import describe_refutation, describe_task
from ttt_tui.rules import Move
from ttt_tui.text import say
from ttt_tui.threads import run_stoppable
from ttt_tui.tui.board.scene import BEST, Highlight, Note
from ttt_tui.tui.keys import enter_key, forward, key
from ttt_tui.tui.widgets.advice import Advice, AdvicePanel, HelpGiven
from ttt_tui.tui.widgets.computer_player import REPLY_SECONDS
from ttt_tui.tui.widgets.playback import STEP_SECONDS
from ttt_tui.tui.wording import describe_flags

RIGHT_MOVE = Note((BEST,), BEST, "good", heat=0.7)
KEYS_FOR_THE_TASK = {*"123456789", *"aiwoe"}
"""The keys for a new try, and for the coach's help."""


class AttemptPanel(AdvicePanel):
    """Shows a task, answers the player's right moves, and plays out what a wrong one allows.

    It posts each new state of the attempt. The screen keeps that, and binds it back as `attempt`.
    """

    attempt: var[Attempt | None] = var(None, init=False, bindings=True)
    card: var[Advice | None] = var(None, init=False)
    """What the screen wants said, while no wrong move is on the board."""
    shows_answer = var(False, init=False)

    @dataclass
    class Advanced(Message):
        attempt: Attempt

    def play(self, move: Move | None) -> None:
        """Take the player's move. While a wrong one is on the board, any click only clears it."""
        if move is not None and self.attempt and self.attempt.awaits_player:
            self.post_message(self.Advanced(self.attempt.answered(self.match.game, move)))
        else:
            self.action_try_again()

    async def delay_key(self, key: events.Key) -> None:
        """Take a wrong move off the board before a key that is meant for the task arrives."""
        while key.key in KEYS_FOR_THE_TASK and self.attempt and self.attempt.side_line:
            self.action_try_again()
            await self.app.wait_for_paint(self)

    def watch_attempt(self, before: Attempt | None, attempt: Attempt | None) -> None:
        self.workers.cancel_node(self)
        self.shows_answer &= bool(before and attempt and before.moves_shown == attempt.moves_shown)
        self._show()
        if attempt and attempt.is_busy:
            self._continue(attempt)

    def watch_card(self) -> None:
        self._show()

    def watch_shows_answer(self, is_shown: bool) -> None:
        moves = self.attempt.right_moves if self.attempt and is_shown else ()
        notes = dict.fromkeys(moves, RIGHT_MOVE)
        answer = Advice(say("coach.answer"), say("coach.answer_about"), notes)
        self.advise("answer", answer if moves else None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "reveal":
            return bool(self.attempt and self.attempt.awaits_player)
        return bool(self.attempt and self.attempt.side_line)

    def action_reveal(self) -> None:
        self.shows_answer = not self.shows_answer
        self.post_message(HelpGiven())

    def action_try_again(self) -> None:
        if self.attempt and self.attempt.side_line:
            self.workers.cancel_node(self)
            self.post_message(self.Advanced(self.attempt.retried()))

    def _show(self) -> None:
        attempt = self.attempt
        self.advise("card", self._refusal(attempt) if attempt and attempt.side_line else self.card)

    def _refusal(self, attempt: Attempt) -> Advice:
        """Say why a move is wrong, and flag the cells of its idea once the board shows that."""
        title = f"{'~' if attempt.state == 'slower' else '✗'} {say('course.wrong')}"
        if not (refutation := attempt.refutation):
            return Advice(title, summary="")
        words, finding = describe_refutation(self.match, attempt, refutation), refutation.finding
        brief = f"{title}. {say('course.try_again')}"
        if attempt.is_busy or not finding:
            return Advice(title, words, summary=brief)
        return Advice(
            title,
            f"{words}\n\n{describe_flags(self.match, finding.side)}",
            flags={finding.side: frozenset(finding.cells)},
            highlight=Highlight(finding.area(self.match.game)),
            summary=brief,
        )

    @work
    async def _continue(self, attempt: Attempt) -> None:
        step_seconds = STEP_SECONDS if attempt.refutation else 0
        seconds = REPLY_SECONDS if attempt.state == "defending" else step_seconds
        await asyncio.sleep(0 if self.app.animation_level == "none" else seconds)
        continued = await run_stoppable(partial(attempt.continued, self.match.game))
        self.post_message(self.Advanced(continued))


TRY_AGAIN_KEY = enter_key(forward(AttemptPanel.action_try_again), "try_again")
ATTEMPT_KEYS = [TRY_AGAIN_KEY, key("a", forward(AttemptPanel.action_reveal), "reveal")]


def attempt_status(attempt: Attempt, mark: Content) -> Content:
    """Return the status line of an unsolved attempt, for the player who has this mark."""
    if attempt.side_line:
        return Content(say("course.try_again"))
    if attempt.state == "defending":
        return Content(say("puzzle.defending"))
    return Content.assemble(mark, "  ", attempt.puzzle.rule or describe_task(attempt))
