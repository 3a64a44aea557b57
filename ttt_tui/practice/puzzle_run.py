"""A sitting of puzzles: which one comes next, and what each result does to the progress."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date
from random import Random
from threading import Event

from ttt_tui.coach.ideas import Idea, ideas_of
from ttt_tui.errors import BadInput
from ttt_tui.match import now
from ttt_tui.opponents.ladders import ladder
from ttt_tui.practice import puzzles
from ttt_tui.practice.attempts import Attempt
from ttt_tui.practice.puzzles import Goal, Puzzle, Source
from ttt_tui.progress.puzzles import DailyResult, PuzzleProgress, deepest, difficulty_of, top_level
from ttt_tui.progress.ratings import Standing
from ttt_tui.progress.recent_play import RecentPlay
from ttt_tui.rules import Game, name_of
from ttt_tui.storage.records import EventKind, PuzzleEvent

GOALS: tuple[Goal, ...] = "win", "safe", "good"
"""The goals of puzzles, by the numbers under which they are stored."""
ROUND = 5
"""The puzzles come in rounds of so many, in which each place has its own source."""
LADDER_LEVELS_PER_LEVEL = 2
"""So many levels of a game's ladder are worth one level of its puzzles."""


class PuzzleRun:
    """Chooses puzzles to suit the player, and reports each result as a `PuzzleEvent`."""

    def __init__(
        self,
        game: Game,
        rng: Random,
        on_event: Callable[[PuzzleEvent], object],
        day: date | None = None,
        focus: Idea | None = None,
    ) -> None:
        """With a `day`, the first puzzle is that day's. With a `focus`, all are on that idea."""
        self.game, self.day, self.focus = game, day, focus
        self._rng, self._on_event = rng, on_event
        self.progress = PuzzleProgress(top_level(game))
        """It follows this run's events. Set it between puzzles, to take in other windows'."""
        self.recent_play = RecentPlay()
        self.attempt: Attempt | None = None
        self._seen: list[Puzzle] = []

    @property
    def has_begun(self) -> bool:
        """Whether the first puzzle has been set."""
        return bool(self._seen)

    @property
    def is_daily(self) -> bool:
        """Whether the puzzle that is set, or about to be, is the daily puzzle."""
        if self.attempt:
            return self.attempt.puzzle.source == "daily"
        return self.day is not None and not self.has_begun

    @property
    def is_held(self) -> bool:
        """Whether the puzzle that is set stays, whatever else is asked for, to guard a streak."""
        return bool(self.progress.dealt and self.progress.streak)

    def place(self, standing: Standing) -> None:
        """Raise the level to suit the player's games, once for each height that they reach."""
        passed = [
            level.number
            for level in ladder(self.game)
            if level.opponent in standing.beaten or level.rating < (standing.rating or 0)
        ]
        level = 1 + max(passed, default=0) // LADDER_LEVELS_PER_LEVEL
        if level > self.progress.placed:
            self._report(PuzzleEvent(self.game.key, now(), "placed", value=level))

    def find(self, stop: Event) -> Attempt:
        """Return the next puzzle, ready for `begin`. This blocks, and may run on any thread."""
        if self.day and not self.has_begun:
            return self._daily(self.day, stop)
        return Attempt.at(next(self._candidates(stop)))

    def begin(self, attempt: Attempt) -> None:
        """Set the puzzle that `find` returned."""
        self._seen.append(puzzle := attempt.puzzle)
        self.attempt, dealt = attempt, self.progress.dealt
        if not (self.is_daily or (dealt and dealt.position == name_of(*puzzle.moves))):
            self._report_result("dealt", attempt, GOALS.index(puzzle.goal))

    def advance(self, attempt: Attempt) -> None:
        """Take the next state of the attempt that is under way, and report any result."""
        if (before := self.attempt) and attempt.puzzle is before.puzzle:
            self.attempt = attempt
            if attempt.wrong_tries > before.wrong_tries:
                self._report_result("wrong", attempt)
            elif attempt.state == "solved":
                self._report_result("solved", attempt)

    def concede(self) -> None:
        """Count a puzzle that is skipped, or in which help is taken, as missed."""
        if self.attempt and (helped := self.attempt.helped()) is not self.attempt:
            self.attempt = helped
            self._report_result("conceded", helped)

    def pick_level(self, level: int) -> None:
        """Change the level. While there is a streak, the puzzle that is set stays."""
        if level != self.progress.level and 1 <= level <= self.progress.top_level:
            self._report(PuzzleEvent(self.game.key, now(), "level", value=level))

    def _report_result(self, kind: EventKind, attempt: Attempt, value: int | None = None) -> None:
        puzzle = attempt.puzzle
        event = PuzzleEvent(
            self.game.key,
            now(),
            kind,
            name_of(*puzzle.moves),
            attempt.wrong_tries,
            daily=self.day if self.is_daily else None,
            depth=puzzle.level,
            idea=puzzle.idea,
            difficulty=difficulty_of(puzzle.level),
            value=value,
        )
        self._report(event)

    def _report(self, event: PuzzleEvent) -> None:
        self.progress = self.progress.after(event)
        self._on_event(event)

    def _daily(self, day: date, stop: Event) -> Attempt:
        """Return a day's puzzle as the player left it: with its wrong tries, or played out."""
        result = self.progress.daily_results.get(day, DailyResult())
        puzzle = puzzles.daily(self.game, day, stop).with_idea(self.game, stop)
        attempt = Attempt.at(puzzle)._replace(wrong_tries=result.wrong_tries)
        while result.solved and attempt.state != "solved":
            if attempt.awaits_player:
                attempt = attempt.answered(self.game, attempt.right_moves[0])
            else:
                attempt = attempt.continued(self.game, stop)
        return attempt

    def _candidates(self, stop: Event) -> Iterator[Puzzle]:
        """Yield the puzzles that could come next, the most wanted first. There is always one."""
        game, level, place = self.game, self.progress.level, len(self._seen) % ROUND + 1
        dealt = self.progress.dealt
        if dealt and (self.is_held or self.focus in {None, dealt.idea}):
            with suppress(BadInput, IndexError):  # Its row in the history has been edited.
                puzzle = puzzles.puzzle_at(game, dealt.position, stop)
                puzzle = puzzle._replace(goal=GOALS[dealt.value or 0], level=dealt.depth or 1)
                yield puzzle.with_idea(game, stop, dealt.idea)
        if self.focus:
            yield from self._practice(self.focus, stop)
        if place in {1, 3}:
            yield from self._again(self.progress.from_games, "own", stop)
        if place == 3:
            for idea, _ in self.recent_play.costliest:
                yield from self._practice(idea, stop)
        if place == 5:
            yield from self._again(self.progress.missed, "missed", stop)
        if place in {2, 4} and (missed := self._missed_ideas()):
            yield from self._from_stock(self._rng.choice(missed), "again", stop)
        if place in {2, 4} or level > deepest(game):
            yield from self._from_stock(None, "fresh", stop)
        goal: Goal = "safe" if place == 3 else "win"
        seen = [each.analysis.position for each in self._seen]
        yield puzzles.find_puzzle(game, goal, level, self._rng, stop, seen).with_idea(game, stop)

    def _missed_ideas(self) -> list[Idea]:
        """Return each missed idea as many times as it has still to be solved."""
        owed = self.progress.ideas_to_repeat
        return [idea for idea in ideas_of(self.game) for _ in range(owed.get(idea, 0))]

    def _again(self, positions: Iterable[str], source: Source, stop: Event) -> Iterator[Puzzle]:
        """Yield the puzzles at some positions that the player has missed, but none just seen."""
        for position in positions:
            if position not in self._positions_seen()[-2:]:
                with suppress(BadInput):  # Its row in the history has been edited.
                    yield puzzles.puzzle_at(self.game, position, stop)._replace(source=source)

    def _practice(self, idea: Idea, stop: Event) -> Iterator[Puzzle]:
        """Yield puzzles on an idea: from the player's own games, and then from the stock."""
        for mistake in self.recent_play.mistakes:
            is_new = mistake.moves and name_of(*mistake.moves) not in self._positions_seen()
            # Each is taken only half of the time, so that sittings differ.
            if mistake.idea == idea and is_new and self._rng.random() < 0.5:
                for puzzle in reversed(puzzles.puzzles_at(self.game, mistake.moves, stop)):
                    if (puzzle := puzzle.with_idea(self.game, stop, idea)).idea == idea:
                        yield puzzle._replace(source="own")
        yield from self._from_stock(idea, "practice", stop)

    def _from_stock(self, idea: Idea | None, source: Source, stop: Event) -> Iterator[Puzzle]:
        level, seen = self.progress.level, self._positions_seen()
        position = puzzles.pick_from_stock(self.game, idea, level, self._rng, seen)
        if position is not None:
            yield puzzles.stock_puzzle(self.game, position, stop)._replace(source=source)

    def _positions_seen(self) -> list[str]:
        return [name_of(*puzzle.moves) for puzzle in self._seen]
