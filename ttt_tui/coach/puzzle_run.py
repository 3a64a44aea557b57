"""A sitting of puzzles: which comes next, what each answer means, and what is remembered."""

from collections.abc import Iterator
from datetime import date
from random import Random
from threading import Event
from typing import Literal, NamedTuple

from ttt_tui.analysis.values import Analysis, Proven
from ttt_tui.coach import puzzles
from ttt_tui.coach.form import Form
from ttt_tui.coach.hints import hint
from ttt_tui.coach.puzzles import Kind, Puzzle, Source
from ttt_tui.coach.verdicts import Mistake
from ttt_tui.rules import Game, Move, Position

Moves = tuple[Move, ...]
State = Literal["asked", "slower", "wrong", "defending", "solved"]
"""What the last answer was. After the first three, the player is to move."""

SOLVES_PER_LEVEL = 2
MISSES_KEPT = 20
ROUND = 5
"""Of so many puzzles, the third practises a weakness and the fifth brings back a miss."""


class Progress(NamedTuple):
    """What is remembered of one game's puzzles."""

    level: int = 1
    streak: int = 0
    best: int = 0
    missed: tuple[Moves, ...] = ()
    """The oldest first."""
    daily: date | None = None
    """The day of the last daily puzzle that the player tried."""
    daily_slips: int = 0
    daily_solved: bool = False


class Attempt(NamedTuple):
    """One puzzle, as far as the player has got."""

    puzzle: Puzzle
    moves: Moves
    analysis: Analysis
    """Of the position in which the player was last asked to move."""
    state: State = "asked"
    slips: int = 0

    @classmethod
    def at(cls, puzzle: Puzzle) -> "Attempt":
        return cls(puzzle, puzzle.moves, puzzle.analysis)

    @property
    def awaits_player(self) -> bool:
        return self.state not in {"defending", "solved"}

    def answered(self, game: Game, move: Move) -> "Attempt":
        """Any best move is accepted. An illegal one raises the error that says why."""
        after = game.play(self.analysis.position, move)
        option = self.analysis.option(move)
        if option in self.analysis.best:
            over = self.puzzle.kind == "safe" or after.outcome
            return self._replace(moves=(*self.moves, move), state="solved" if over else "defending")
        if isinstance(option, Proven) and option.result == "win":
            return self._replace(state="slower")
        return self._replace(state="wrong", slips=self.slips + 1)

    def defended(self, game: Game, stop: Event) -> "Attempt":
        """After the reply that holds out longest."""
        position = game.position_after(self.moves)
        reply = hint(puzzles.look_at(game, position, stop)).option.move
        analysis = puzzles.look_at(game, position.after(reply), stop)
        state: State = "asked" if analysis.options else "solved"
        return self._replace(moves=(*self.moves, reply), analysis=analysis, state=state)


class PuzzleRun:
    """Chooses puzzles to suit the player, and keeps their progress up to date."""

    def __init__(self, game: Game, progress: Progress, rng: Random, day: date | None = None):
        """With a `day`, the first puzzle is that day's."""
        self.game, self.day, self._rng = game, day, rng
        self.form = Form()
        self.focus: Mistake | None = None
        """A kind of mistake for every puzzle to practise."""
        self.attempt: Attempt | None = None
        self._seen: list[Position] = []
        self.resume(progress)

    @property
    def is_daily(self) -> bool:
        """Whether the puzzle that is set, or about to be, is the day's."""
        return bool(self.day) and len(self._seen) == bool(self.attempt)

    @property
    def weakness(self) -> Mistake | None:
        return self.focus or self.form.commonest

    def resume(self, progress: Progress) -> None:
        self.progress = progress
        self.pick_level(progress.level)

    def find(self, stop: Event) -> Puzzle:
        """The next puzzle. This blocks, and may run on any thread."""
        if self.day and not self._seen:
            return puzzles.daily(self.game, self.day, stop)
        count = len(self._seen) + 1
        special = {3: self._weaknesses, 0: self._misses}.get(count % ROUND)
        if self.focus:
            special = self._weaknesses
        if special and (puzzle := next(special(stop), None)):
            return puzzle
        kind: Kind = "win" if count % 2 else "safe"
        return puzzles.find_puzzle(
            self.game, kind, self.progress.level, self._rng, stop, self._seen
        )

    def begin(self, puzzle: Puzzle) -> None:
        """A daily puzzle goes on from the slips that were made in it before."""
        self._seen.append(puzzle.analysis.position)
        self.attempt = Attempt.at(puzzle)
        if puzzle.source == "daily" and self.day == self.progress.daily:
            self.attempt = self.attempt._replace(slips=self.progress.daily_slips)

    def answer(self, move: Move) -> None:
        if self.attempt and self.attempt.awaits_player:
            self.advance(self.attempt.answered(self.game, move))

    def concede(self) -> None:
        """Count a puzzle that is skipped, or whose answer is shown, as missed."""
        if self.attempt and self.attempt.state != "solved":
            self.advance(self.attempt._replace(slips=max(self.attempt.slips, 1)))

    def pick_level(self, level: int) -> None:
        level = min(max(level, 1), puzzles.deepest(self.game))
        self.progress = self.progress._replace(level=level)

    def advance(self, attempt: Attempt) -> None:
        """Take the attempt's new state, and score it."""
        first_slip = attempt.slips and not (self.attempt and self.attempt.slips)
        self.attempt, solved = attempt, attempt.state == "solved"
        if attempt.puzzle.source == "daily":
            self._note_daily(attempt)
        elif first_slip:
            self._miss(attempt.puzzle.moves)
        elif solved and not attempt.slips:
            self._solve(attempt.puzzle.moves)

    def _note_daily(self, attempt: Attempt) -> None:
        """Once it has been solved, that result stands. An earlier day's puzzle leaves it alone."""
        was, solved = self.progress, attempt.state == "solved"
        is_earlier = self.day and was.daily and self.day < was.daily <= puzzles.today()
        if was.daily == self.day and was.daily_solved:
            self.attempt = attempt._replace(slips=was.daily_slips)
        elif (attempt.slips or solved) and not is_earlier:
            self.progress = was._replace(
                daily=self.day, daily_slips=attempt.slips, daily_solved=solved
            )

    def _miss(self, moves: Moves) -> None:
        was = self.progress
        missed = (*self._missed_but(moves), moves)[-MISSES_KEPT:]
        self.progress = was._replace(streak=0, missed=missed)
        if not was.streak:
            self.pick_level(was.level - 1)

    def _solve(self, moves: Moves) -> None:
        was, streak = self.progress, self.progress.streak + 1
        best, missed = max(was.best, streak), self._missed_but(moves)
        self.progress = was._replace(streak=streak, best=best, missed=missed)
        if streak % SOLVES_PER_LEVEL == 0:
            self.pick_level(was.level + 1)

    def _missed_but(self, moves: Moves) -> tuple[Moves, ...]:
        return tuple(each for each in self.progress.missed if each != moves)

    def _misses(self, stop: Event) -> Iterator[Puzzle]:
        for moves in self.progress.missed:
            yield from self._posed(moves, "missed", self._seen[-2:], stop)

    def _weaknesses(self, stop: Event) -> Iterator[Puzzle]:
        """The commonest kind of mistake: where the player made it, and then anywhere."""
        if not (kind := self.weakness):
            return
        for slip in self.form.slips:
            if slip.kind == kind and self._rng.random() < 0.5:  # So that sittings differ.
                yield from self._posed(slip.moves, "own", self._seen, stop)
        if puzzle := puzzles.practice(self.game, kind, self._rng, stop, self._seen):
            yield puzzle

    def _posed(
        self, moves: Moves, source: Source, but_not: list[Position], stop: Event
    ) -> Iterator[Puzzle]:
        for puzzle in reversed(puzzles.puzzles_at(self.game, moves, stop)):
            if puzzle.analysis.position not in but_not:
                yield puzzle._replace(source=source)
