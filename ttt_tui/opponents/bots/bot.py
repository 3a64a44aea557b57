"""Plays a program as an opponent: it is sent a position, and must answer with a move in time."""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import lru_cache
from random import Random
from signal import strsignal
from threading import Event, Lock
from time import monotonic
from typing import NamedTuple

from ttt_tui.errors import IllegalMove, MalformedMove, Stopped
from ttt_tui.games import GAMES
from ttt_tui.match import Match
from ttt_tui.opponents.bots.forfeits import PATIENT_LIMITS, Forfeit, TimeLimits, last_lines
from ttt_tui.opponents.bots.pipes import GRACE_SECONDS, MAX_ERRORS, MAX_OUTPUT, PipeProblem, Pipes
from ttt_tui.opponents.bots.programs import Program
from ttt_tui.opponents.registry import name_of_bot
from ttt_tui.rules import Game, Move, Position, name_of
from ttt_tui.text import describe_refusal, printable, say

POLL_SECONDS = 0.02
SUSPENDED_SECONDS = 0.1
"""A poll that takes longer than this shows that ttt was not running, as after Ctrl+Z."""
PROBES, PROBE_SECONDS = 2, 0.25
"""The lines that are sent to a bot which is silent at the empty board, and the wait for each."""
SHOWN_ANSWER = 60
NUMBERS = re.compile(r"\W*\d[\W\d]*")
"""An answer such as `0` or `(1, 2)`, whose author must have meant a move."""


class Answer(NamedTuple):
    """What is known about one move that a bot made."""

    ply: int
    """The move's number in its game, from 1."""
    seconds: float
    is_first: bool
    """Whether its time includes starting the program."""
    stderr: list[str]
    """The last lines that the bot wrote to standard error for this move."""


class Stopwatch:
    """Counts a bot's time, leaving out any for which ttt itself was suspended."""

    def __init__(self) -> None:
        self._seconds, self._last_read = 0.0, monotonic()

    def read(self) -> float:
        """Return the seconds so far. It has to be read after every poll."""
        before, self._last_read = self._last_read, monotonic()
        gap = self._last_read - before
        self._seconds += gap if gap < SUSPENDED_SECONDS else POLL_SECONDS
        return self._seconds


class Bot(AbstractContextManager["Bot"]):
    """An `Opponent` that asks a program for its moves, and raises `Forfeit` if the program fails.

    A position does not tell the order of its moves, so a bot has to `follow` its match. The
    program starts when it is first asked, and afresh once it has failed or been stopped.
    """

    def __init__(self, program: Program, game: Game, limits: TimeLimits = PATIENT_LIMITS) -> None:
        self._program, self._limits = program, limits
        self.last_forfeit: Forfeit | None = None
        self.echoes_errors = False
        """Whether the program's standard error is passed through to ttt's own."""
        self.on_answer: Callable[[Answer], None] | None = None
        """A function to call after each legal move."""
        self._match = self._asked = Match.blank(game)
        self._pipes: Pipes | None = None
        self._asking, self._closed = Lock(), Event()

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        with self._asking:
            if self._pipes:
                self._pipes.close_input()
                self._pipes.receive(GRACE_SECONDS)
                self._end()

    def follow(self, match: Match) -> None:
        """Take note of the match as it now stands. Call it at the start and after every move."""
        self._match = match

    def __call__(self, position: Position, rng: Random, stop: Event) -> Move:
        with self._asking:
            before, self._asked = self._asked, self._match
            if before.game is not self._asked.game:
                self._end()  # A program learns the game's name as it starts.
            if self._asked.position != position or self._closed.is_set():
                raise Stopped  # The match has moved on.
            is_first = self._pipes is None
            pipes = self._pipes = self._pipes or self._start(rng)
            stopwatch = Stopwatch()
            line = self._ask(pipes, is_first, stopwatch, stop)
            seconds, move = stopwatch.read(), self._legal_move(line, position)
            if self.on_answer:
                stderr = last_lines(pipes.take_errors())
                self.on_answer(Answer(position.ply + 1, seconds, is_first, stderr))
            return move

    def _start(self, rng: Random) -> Pipes:
        variables = {"TTT_GAME": self._asked.game.key, "TTT_SEED": str(rng.getrandbits(31))}
        try:
            return Pipes(self._program.command, variables, self.echoes_errors)
        except OSError as error:
            raise self._forfeit(say("forfeit.cannot_start", cause=error.strerror)) from error

    def _ask(self, pipes: Pipes, is_first: bool, stopwatch: Stopwatch, stop: Event) -> bytes:
        """Send the position, and return the line that the program answers with."""
        if not is_first and (unasked := pipes.receive(0)):
            raise self._no_answer(pipes, unasked, is_first)
        allowed = self._limits.move + is_first * self._limits.start
        pipes.send(f"{name_of(*self._asked.moves)}\n".encode())
        while (output := pipes.receive(min(POLL_SECONDS, allowed))) is None:
            if stop.is_set() or self._closed.is_set():
                self._end()  # Its answer, when it came, would pass for the next one.
                raise Stopped
            if pipes.exit_status() is not None:  # A child of its own may hold its output open.
                output = pipes.receive(GRACE_SECONDS)
                break
            if stopwatch.read() > allowed:
                raise self._out_of_time(pipes, allowed, is_first)
        if not isinstance(output, bytes):
            raise self._no_answer(pipes, output, is_first)
        return output

    def _legal_move(self, line: bytes, position: Position) -> Move:
        game = self._asked.game
        try:
            move = _read_move(game.key, line)
            if move not in position.legal_moves():
                game.play(position, move)  # Says why not.
        except (MalformedMove, ValueError):
            raise self._forfeit(_not_a_move(game, _shown(line)), _shown(line)) from None
        except IllegalMove as error:
            cause = say("forfeit.illegal", answer=_shown(line), cause=describe_refusal(error))
            raise self._forfeit(cause, _shown(line)) from None
        return move

    def _no_answer(
        self, pipes: Pipes, output: bytes | PipeProblem | None, is_first: bool
    ) -> Forfeit:
        """End a bot that gave something other than an answer, and say what it did."""
        if isinstance(output, bytes):
            return self._forfeit(say("forfeit.unasked", answer=_shown(output)), _shown(output))
        if output is PipeProblem.OUTPUT_FLOOD:
            return self._forfeit(say("forfeit.output_flood", limit=f"{MAX_OUTPUT:,}"))
        if output is PipeProblem.ERROR_FLOOD:
            return self._forfeit(say("forfeit.error_flood", limit=f"{MAX_ERRORS:,}"))
        if (status := pipes.exit_status(self._limits.move)) is None:
            return self._forfeit(say("forfeit.hung_up"))
        if status < 0:
            return self._forfeit(say("forfeit.killed", signal=strsignal(-status)))
        stderr, left_unread = pipes.take_errors(), self._end()
        if is_first and left_unread and status == 0:
            return self._forfeit(say("forfeit.never_read"), stderr=stderr)
        return self._forfeit(say("forfeit.exited", status=status), stderr=stderr)

    def _out_of_time(self, pipes: Pipes, allowed: float, is_first: bool) -> Forfeit:
        """End a bot that is late, and say why. One that has answered before is known to flush."""
        stderr, seconds = pipes.take_errors(), f"{allowed:g}"
        answers = 0 if self._asked.moves else self._count_answers_to_probes(pipes)
        if answers == PROBES:  # A bot that was only late answers the empty board as well.
            return self._forfeit(say("forfeit.skipped_empty"), stderr=stderr)
        if is_first:
            pipes.close_input()
        answers_now = is_first and (answers or isinstance(pipes.receive(GRACE_SECONDS), bytes))
        unread = self._end()
        is_deaf = unread if self._asked.moves else unread == b"\n"  # Any other byte is a probe's.
        key = "forfeit.deaf" if is_deaf else "forfeit.slow"
        # An answer that was held back cannot be told from one that is only just late.
        cause = say("forfeit.unflushed" if answers_now else key, seconds=seconds)
        return self._forfeit(f"{cause} {say('forfeit.more_time')}", stderr=stderr)

    def _count_answers_to_probes(self, pipes: Pipes) -> int:
        """Send positions of one move, and count the answers up to one more than they call for."""
        pipes.send(f"{name_of(self._asked.game.moves[0])}\n".encode() * PROBES)
        answers = 0
        while answers <= PROBES and isinstance(pipes.receive(PROBE_SECONDS), bytes):
            answers += 1
        return answers

    def _forfeit(self, cause: str, answer: str | None = None, stderr: str | None = None) -> Forfeit:
        """End the program and return its forfeit, with its standard error unless that is given."""
        if stderr is None:
            stderr = self._pipes.take_errors() if self._pipes else ""
        self._end()
        name, moves = name_of_bot(self._program.opponent), name_of(*self._asked.moves)
        unseen = "" if self.echoes_errors else stderr
        self.last_forfeit = Forfeit(name, moves, cause, unseen, answer)
        return self.last_forfeit

    def _end(self) -> bytes:
        """End the program if it is running. Return the first byte that it left unread."""
        pipes, self._pipes = self._pipes, None
        return pipes.end() if pipes else b""


@lru_cache(maxsize=256)
def _read_move(game: str, line: bytes) -> Move:
    """Parse one move. It is cached, because parsing takes longer than the round trip."""
    [move] = GAMES[game].parse(line.decode())
    return move


def _not_a_move(game: Game, answer: str) -> str:
    """Say what is wrong with an answer: its numbering, or that it is no number at all."""
    if not NUMBERS.fullmatch(answer):
        return say("forfeit.nonsense", answer=answer)
    numbering = say(f"forfeit.{game.shape.kind}_numbers", last=name_of(game.moves[-1]))
    return say("forfeit.misnumbered", answer=answer, numbering=numbering)


def _shown(line: bytes) -> str:
    return printable(line.decode(errors="replace").strip(), SHOWN_ANSWER)
