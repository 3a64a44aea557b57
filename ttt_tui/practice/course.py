"""The course: each game's lessons, read from course.toml. Their words are in messages.toml."""

import tomllib
from collections.abc import Container
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ttt_tui.coach.ideas import Finding, Idea, ideas_of
from ttt_tui.coach.ideas.words import define_idea, name_idea
from ttt_tui.errors import BadInput
from ttt_tui.practice.puzzles import Goal
from ttt_tui.rules import Cell, Game, Moves, Side, name_of
from ttt_tui.text import say

COURSE_FILE = Path(__file__).with_name("course.toml")


class Exercise(NamedTuple):
    """One position of a lesson, with its task."""

    moves: Moves
    goal: Goal
    accepted: Moves
    """Every first move that counts as right."""
    turns: int = 0
    """After how many of the player's moves playing out stops, if not at the game's end."""
    follows: bool = False
    """Whether every move must answer the last one, in the same column."""


class Lesson(NamedTuple):
    """An idea, a position that shows it, and exercises on it."""

    game: Game
    key: str
    idea: Idea | None
    """None in a lesson on the rules or the opening."""
    related: tuple[Idea, ...]
    """The ideas that have no lesson of their own, and lead to this one."""
    example: Moves
    marked: tuple[Cell, ...]
    """The empty cells of the example that the text speaks of."""
    exercises: tuple[Exercise, ...]

    @property
    def title(self) -> str:
        return name_idea(self.idea) if self.idea else say(f"course.{self.key}")

    @property
    def about(self) -> str:
        return define_idea(self.idea) if self.idea else say(f"course.{self.key}_about")

    @property
    def following(self) -> "Lesson | None":
        """The lesson after this one, unless this is the last."""
        lessons = course_of(self.game)
        return next(iter(lessons[lessons.index(self) + 1 :]), None)

    @property
    def message_key(self) -> str:
        """The name of its text in `[course_text]`, and of its task in `[course_task]`."""
        return f"{self.game.key}_{self.key.replace('-', '_')}"

    @property
    def example_area(self) -> frozenset[Cell]:
        """The cells to light in the example: the marked ones, with their lines or small boards."""
        position = self.game.position_after(self.example)
        findings = (Finding(side, position, (), self.marked) for side in Side)
        return frozenset(cell for finding in findings for cell in finding.area(self.game))


@cache
def course_of(game: Game) -> tuple[Lesson, ...]:
    """Return a game's lessons in order. A new game has none."""
    tables = tomllib.loads(COURSE_FILE.read_text("utf-8")).get(game.key, {})
    return tuple(_read_lesson(game, key, table) for key, table in tables.items())


def lesson_named(game: Game, name: str) -> Lesson:
    """Look a lesson up by its name, in any letter case, or by its number."""
    lessons = course_of(game)
    wanted = "-".join(name.lower().replace("_", " ").split())
    for number, lesson in enumerate(lessons, 1):
        if wanted in {lesson.key, str(number)}:
            return lesson
    choices = ", ".join(lesson.key for lesson in lessons)
    raise BadInput("unknown_lesson", name=name, game=game.key, choices=choices)


def lesson_on(game: Game, idea: Idea) -> Lesson | None:
    """Return the lesson that teaches an idea."""
    return next((each for each in course_of(game) if idea in {each.idea, *each.related}), None)


def ideas_in_order(game: Game) -> list[Idea]:
    """Return a game's ideas as the course comes to them, and then any that it does not teach."""
    taught = [idea for each in course_of(game) for idea in (each.idea, *each.related) if idea]
    return list(dict.fromkeys([*taught, *ideas_of(game)]))


def next_lesson(game: Game, finished: Container[str]) -> Lesson | None:
    """Return the first lesson that is not among the finished ones."""
    return next((each for each in course_of(game) if each.key not in finished), None)


def lesson_report(lesson: Lesson, finished: Container[str]) -> dict[str, object]:
    """Return a lesson as `ttt learn --json` gives it."""
    return {
        "lesson": lesson.key,
        "title": lesson.title,
        "idea": lesson.idea,
        "done": lesson.key in finished,
        "exercises": [
            {
                "moves": name_of(*each.moves),
                "accepted": [name_of(move) for move in each.accepted],
                "goal": each.goal,
            }
            for each in lesson.exercises
        ],
    }


def _read_lesson(game: Game, key: str, table: dict[str, Any]) -> Lesson:
    exercises = tuple(
        Exercise(**each | {name: game.parse(each[name]) for name in ("moves", "accepted")})
        for each in table["exercises"]
    )
    marked = tuple(row * game.columns + column for row, column in table["marked"])
    related, example = tuple(table.get("related", ())), game.parse(table["example"])
    return Lesson(game, key, table.get("idea"), related, example, marked, exercises)
