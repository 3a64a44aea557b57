"""Examines one entrant for `ttt check`: in games on both sides, and then in fixed positions."""

import tomllib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from random import Random
from threading import Event
from time import monotonic
from typing import Literal, NamedTuple, Self

from ttt_tui.coach.words import describe_move
from ttt_tui.errors import Stopped
from ttt_tui.match import MARKS, Match
from ttt_tui.opponents.bots.bot import Bot
from ttt_tui.opponents.bots.forfeits import Forfeit, TimeLimits, describe_position
from ttt_tui.opponents.registry import Opponent
from ttt_tui.rules import Game, Move, Side, name_of
from ttt_tui.text import say
from ttt_tui.tournament.entrants import Entrant
from ttt_tui.tournament.pairing import Pairing

EXAM_FILE = Path(__file__).with_name("exam.toml")
GAMES_A_SIDE = 4
PROBLEMS_SHOWN = 3
"""How many forfeits, and how many missed positions, a result goes into."""
PARTNER = Entrant("normal")
MOST_FORFEITS_IN_A_ROW = 10
MOST_TIMEOUTS = 3
"""A bot that reaches either of these limits is asked no more, so that its check is soon over."""


class Question(NamedTuple):
    """A position in which only some moves keep the proven result."""

    topic: str
    """A win to find or a loss to avoid, and how many moves away it is, such as `win_2`."""
    moves: tuple[Move, ...]
    right: tuple[Move, ...]


@cache
def questions_for(game: Game) -> list[Question]:
    """Return a game's fixed positions, the easiest first."""
    topics = tomllib.loads(EXAM_FILE.read_text("utf-8")).get(game.key, {})
    return [
        Question(topic, game.parse(moves), game.parse(right))
        for topic, positions in topics.items()
        for moves, right in positions.items()
    ]


class BotProblem(NamedTuple):
    """Something for a bot's author to look into. The fields are those of `ttt check --json`."""

    kind: Literal["cannot_run", "forfeit", "missed"]
    position: str | None
    answer: str | None
    detail: str
    stderr: Sequence[str] = ()


@dataclass
class Exam:
    """One entrant's examination, and how it did once that has been run.

    A position that it forfeited, or was not asked, counts as wrong.
    """

    game: Game
    entrant: Entrant
    limits: TimeLimits
    stop: Event
    game_forfeits: list[Forfeit] = field(default_factory=list)
    position_forfeits: list[Forfeit] = field(default_factory=list)
    answers: dict[Question, Move] = field(default_factory=dict)

    def run(self, with_progress: Callable[[Sequence[Question]], Iterable[Question]] = iter) -> Self:
        """Examine the entrant, or raise `Stopped`. The same bot always gets the same result."""
        if self.entrant.why_it_cannot_run:
            return self
        pair, rng = (self.entrant, PARTNER), Random(0)
        with Pairing(self.game, self.limits, pair, with_answers=True) as pairing:
            examined, _ = pairing.opponents
            # A built-in opponent cannot forfeit, and a bot that never moves is not worth asking.
            if not self.entrant.program or self._play_both_sides(pairing, rng):
                self._ask(examined, with_progress(self.questions), rng)
        return self

    @property
    def questions(self) -> list[Question]:
        return questions_for(self.game)

    @property
    def is_ok(self) -> bool:
        return not (self.forfeits or self.entrant.why_it_cannot_run)

    @property
    def forfeits(self) -> list[Forfeit]:
        return self.game_forfeits + self.position_forfeits

    @property
    def may_keep_own_board(self) -> bool:
        """Whether it failed only in set positions, and there by wrong answers or in every one."""
        if self.game_forfeits or not self.position_forfeits:
            return False
        return not self.answers or any(each.answer for each in self.position_forfeits)

    @property
    def solved(self) -> list[Question]:
        return [question for question, move in self.answers.items() if move in question.right]

    @property
    def score(self) -> float:
        return len(self.solved) / max(len(self.questions), 1)

    def verdict(self) -> str:
        """Say in a few lines whether the entrant forfeited, and what it scored."""
        name, total = self.entrant.name, len(self.questions)
        if self.entrant.why_it_cannot_run:
            return say("check.cannot_run", name=name)
        key = "check.forfeited" if self.forfeits else "check.never_forfeited"
        if not self.entrant.program:
            key = "check.built_in"
        lines = [say(key, name=name, count=len(self.forfeits))]
        if not_asked := total - len(self.answers) - len(self.position_forfeits):
            lines.append(say("check.not_asked", count=not_asked))
        score = say("check.scored", score=f"{self.score:.1%}", right=len(self.solved), total=total)
        return "\n".join([*lines, score])

    def problems(self) -> list[BotProblem]:
        """Return the first forfeit of each cause, and the first miss in the easiest topics."""
        if self.entrant.why_it_cannot_run:
            return [BotProblem("cannot_run", None, None, self.entrant.why_it_cannot_run)]
        forfeits: dict[str, BotProblem] = {}
        for forfeit in self.forfeits:
            forfeits.setdefault(forfeit.cause, self._forfeit_problem(forfeit))
        missed: dict[str, BotProblem] = {}
        for question, move in self.answers.items():
            if move not in question.right:
                missed.setdefault(question.topic, self._missed_problem(question, move))
        return [*forfeits.values()][:PROBLEMS_SHOWN] + [*missed.values()][:PROBLEMS_SHOWN]

    def _play_both_sides(self, pairing: Pairing, rng: Random) -> bool:
        """Play on each side, up to its first forfeit. Return whether the bot ever moved."""
        has_moved = False
        for _side in Side:
            for _ in range(GAMES_A_SIDE):
                played = pairing.play(rng, self.stop)
                has_moved |= bool(played.answers)
                if played.forfeit:
                    self.game_forfeits.append(played.forfeit)
                    break
            pairing.swap_sides()
        return has_moved

    def _ask(self, opponent: Opponent, questions: Iterable[Question], rng: Random) -> None:
        in_a_row = timeouts = 0
        for question in questions:
            if self.stop.is_set():
                raise Stopped
            match = Match.begin(self.game, Match.blank(self.game).players, question.moves)
            if isinstance(opponent, Bot):
                opponent.follow(match)
            asked_at = monotonic()
            try:
                self.answers[question] = opponent(match.position, rng, self.stop)
                in_a_row = 0
            except Forfeit as forfeit:
                self.position_forfeits.append(forfeit)
                in_a_row += 1
                timeouts += monotonic() - asked_at > self.limits.move
            if in_a_row >= MOST_FORFEITS_IN_A_ROW or timeouts >= MOST_TIMEOUTS:
                return

    def _forfeit_problem(self, forfeit: Forfeit) -> BotProblem:
        detail = say("check.forfeit", cause=forfeit.cause, **self._where(forfeit.moves))
        return BotProblem("forfeit", forfeit.moves, forfeit.answer, detail, forfeit.last_lines)

    def _missed_problem(self, question: Question, move: Move) -> BotProblem:
        moves = name_of(*question.moves)
        *others, last = (describe_move(self.game, each) for each in question.right)
        detail = say(
            "check.missed",
            topic=say(f"check.{question.topic}"),
            played=describe_move(self.game, move),
            right=say("check.either", moves=", ".join(others), last=last) if others else last,
            **self._where(moves),
        )
        return BotProblem("missed", moves, name_of(move), detail)

    def _where(self, moves: str) -> dict[str, str]:
        turn = self.game.position_after(self.game.parse(moves)).turn
        return {"position": describe_position(moves), "mark": MARKS[turn]}
