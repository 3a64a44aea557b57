"""One lesson as the player goes through it, and what it says at each step."""

from threading import Event
from typing import NamedTuple

from ttt_tui.analysis.values import Analysis
from ttt_tui.coach.ideas.words import define_idea
from ttt_tui.coach.review.verdicts import turns_until
from ttt_tui.coach.variations import match_from_moves
from ttt_tui.coach.words import name_side
from ttt_tui.match import Match
from ttt_tui.practice.attempts import Attempt
from ttt_tui.practice.course import Exercise, Lesson
from ttt_tui.practice.puzzle_words import describe_destination, describe_goal, describe_solution
from ttt_tui.practice.puzzles import Puzzle, look_at
from ttt_tui.rules import Side
from ttt_tui.text import catalogue, say

RULES = "rules"
"""The lesson whose exercises only ask for a rule to be followed."""


class LessonRun(NamedTuple):
    """A place in a lesson: its text, one of its exercises, or its end."""

    lesson: Lesson
    symbols: tuple[str, str]
    """What X and O are called."""
    step: int = 0
    """0 for the text, the number of an exercise, or one more than the last when all are done."""
    attempt: Attempt | None = None
    """The try at this step's exercise, once `begun` has set that."""

    @property
    def exercise(self) -> Exercise | None:
        return dict(enumerate(self.lesson.exercises, 1)).get(self.step)

    @property
    def is_finished(self) -> bool:
        return self.step > len(self.lesson.exercises)

    @property
    def is_solved(self) -> bool:
        return self.attempt is not None and self.attempt.state == "solved"

    @property
    def is_for_reading(self) -> bool:
        """Whether there is nothing to do but to read, and then to go on."""
        return not self.exercise or self.is_solved

    @property
    def match(self) -> Match:
        """What the board shows."""
        moves = self.exercise.moves if self.exercise else self.lesson.example
        moves = self.attempt.moves_shown if self.attempt else moves
        return match_from_moves(self.lesson.game, moves, self.symbols)

    def stepped(self, steps: int) -> "LessonRun":
        return self._replace(step=self.step + steps, attempt=None)

    def begun(self, stop: Event) -> "LessonRun":
        """Return the run with its exercise set. This may have to wait for an engine."""
        game, idea = self.lesson.game, self.lesson.idea
        moves, goal, accepted, turns, follows = self.lesson.exercises[self.step - 1]
        if follows or self.lesson.key == RULES:
            analysis = Analysis(game.position_after(moves), ())
            rule = say("course.follow") if follows else self.task
            puzzle = Puzzle(moves, analysis, goal, turns, accepted=accepted, rule=rule)
        else:
            analysis = look_at(game, moves, stop)
            turns = int(turns_until("win", analysis.best[0])) if goal == "win" else turns
            puzzle = Puzzle(moves, analysis, goal, turns, accepted=accepted)
            puzzle = puzzle.with_idea(game, stop, idea) if idea else puzzle
        return self._replace(attempt=Attempt.at(puzzle))

    @property
    def text(self) -> str:
        """The lesson's idea, as its example shows it."""
        return say(f"course_text.{self.lesson.message_key}", **self._names)

    @property
    def goal(self) -> str:
        """The goal of the exercise or, in a lesson on the rules, its number."""
        if self.lesson.key == RULES:
            return say("course.step", number=self.step, total=len(self.lesson.exercises))
        return describe_goal(self.attempt.puzzle) if self.attempt else self.lesson.title

    @property
    def task(self) -> str:
        """Which side the player has in the exercise, and what to look for."""
        lesson, exercise = self.lesson, self.lesson.exercises[self.step - 1]
        if task := self._words_for_step("course_task"):
            return task
        side = lesson.game.position_after(exercise.moves).turn
        name, rival = name_side(self.match, side), name_side(self.match, side.other)
        task = say(f"course_task.{lesson.message_key}", rival=rival, **self._names)
        then = say("course.played_out") if exercise.goal == "play_out" else ""
        return f"{say('course.you_are', name=name)} {task} {then}".strip()

    def describe_success(self, attempt: Attempt) -> str:
        """Say why a solved exercise was right."""
        idea, match = self.lesson.idea, self.match
        if self.lesson.key == RULES:
            destination = describe_destination(match, match.positions[-2], match.moves[-1])
            return f"{destination} {say(f'course_rule.{self.step}')}".strip()
        if (words := self._words_for_step("course_right")) or not idea:
            return words
        if match.outcome:
            return f"{say('course.won' if match.winner else 'course.held')} {define_idea(idea)}"
        finding = attempt.finding(match.game)
        if finding and finding.idea == idea:
            return describe_solution(match, attempt, finding)
        return define_idea(idea)

    @property
    def summary(self) -> str:
        """The finished lesson in a sentence, and what could come next."""
        idea, following = self.lesson.idea, self.lesson.following
        paragraphs = [define_idea(idea), say("course.practise")] if idea else []
        if following:
            paragraphs.append(say("course.next_is", title=following.title))
        return "\n\n".join(paragraphs)

    def _words_for_step(self, table: str) -> str:
        """Return this exercise's own message in a table, or nothing if it has none."""
        key = f"{table}.{self.lesson.message_key}_{self.step}"
        return say(key, **self._names) if key in catalogue().messages else ""

    @property
    def _names(self) -> dict[str, str]:
        return {"x": name_side(self.match, Side.FIRST), "o": name_side(self.match, Side.SECOND)}
