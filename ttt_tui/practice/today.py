"""Picks one thing to practise today."""

from sqlalchemy.orm import Session

from ttt_tui.practice.course import next_lesson
from ttt_tui.practice.puzzles import today
from ttt_tui.progress.standing import puzzle_progress
from ttt_tui.rules import Game
from ttt_tui.storage.lessons import finished_lessons
from ttt_tui.text import say


def suggestion(session: Session, game: Game) -> tuple[str, str]:
    """Return `daily` while that puzzle waits, and then `course`, with the words for the menu."""
    progress, day = puzzle_progress(session, game), today()
    days = progress.run_of_days(day)
    if not progress.has_solved(day):
        return "daily", say("menu.today_run", days=days + 1) if days else say("menu.today_daily")
    if lesson := next_lesson(game, finished_lessons(session, game)):
        return "course", say("menu.today_lesson", title=lesson.title)
    return "daily", say("menu.today_done", days=days)
