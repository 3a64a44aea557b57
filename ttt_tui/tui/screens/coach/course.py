"""The screen that lists a game's lessons."""

from collections.abc import Sequence

from textual import events, on, work
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.reactive import var

from ttt_tui.coach.variations import match_from_moves
from ttt_tui.config.settings import Settings
from ttt_tui.practice.course import Lesson, course_of, next_lesson
from ttt_tui.storage.archive import deferred
from ttt_tui.text import say
from ttt_tui.tui.board.scene import Highlight
from ttt_tui.tui.board.widget import SampleBoard
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.showcase import showcase
from ttt_tui.tui.widgets.choice import SWITCH_GAME_KEYS, Choice, GameTabs
from ttt_tui.tui.widgets.menu import Menu, MenuEntry
from ttt_tui.tui.widgets.text import PlainText


class CourseScreen(Page):
    """A game's lessons with their ticks, beside the example of the highlighted one."""

    AUTO_FOCUS = "Menu"
    BINDINGS = [*SWITCH_GAME_KEYS, key("z", "practise", "practise")]
    DEFAULT_CSS = """
    CourseScreen {
        Horizontal { align: center middle; margin: 1 1 0 1; }
        #lessons { width: 36; max-height: 23; }
        GameTabs { margin-bottom: 1; padding: 0; text-align: center; background: $surface; }
        Board { max-width: 72; max-height: 30; margin-left: 2; }
        #about { min-height: 2; margin-top: 1; padding: 0 2; text-align: center; }
        &.-narrow Board, &.-short #about { display: none; }
        &.-short Horizontal, &.-short GameTabs { margin: 0; }
    }
    """

    finished: var[frozenset[str]] = var(frozenset(), init=False)
    lesson: var[Lesson | None] = var(None, init=False, bindings=True)
    """The highlighted lesson."""
    entries: var[Sequence[MenuEntry]] = var(())

    def __init__(self) -> None:
        super().__init__(say("menu.course"))
        self.games, self.menu = GameTabs(self.settings.game), Menu(self.entries)
        self.about = PlainText(id="about", classes="muted")
        self.games.can_focus = False
        self.board = SampleBoard(showcase(self.settings.chosen_game))

    def compose_body(self) -> ComposeResult:
        with Horizontal():
            with Vertical(id="lessons"):
                yield self.games
                yield self.menu.data_bind(entries=CourseScreen.entries)
            yield self.board.data_bind(Page.palette)
        yield self.about

    def on_choice_changed(self, message: Choice.Changed) -> None:
        self.app.change_settings(game=message.value)

    def watch_settings(self, before: Settings, settings: Settings) -> None:
        if before.game != settings.game:
            self.games.value, self.finished = settings.game, frozenset()
            self.menu.highlighted = 0
            self._follow_menu()
            self._read_ticks()

    def watch_lesson(self, lesson: Lesson | None) -> None:
        self.about.update(lesson.about if lesson else "")
        if lesson:
            self.board.match = match_from_moves(lesson.game, lesson.example)
            self.board.highlight = Highlight(lesson.example_area)

    def compute_entries(self) -> Sequence[MenuEntry]:
        return [
            MenuEntry(f"{n:>2}  {each.title}", "start", hint="✓" * (each.key in self.finished))
            for n, each in enumerate(course_of(self.settings.chosen_game), 1)
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "practise":
            return bool(self.lesson and self.lesson.idea)
        return super().check_action(action, parameters)

    def action_start(self) -> None:
        self._follow_menu()
        self.app.open("lesson", self.lesson)

    def action_practise(self) -> None:
        self.app.open("puzzle", None, self.lesson and self.lesson.idea)

    @on(Menu.OptionHighlighted)
    def _follow_menu(self) -> None:
        lessons = dict(enumerate(course_of(self.settings.chosen_game)))
        self.lesson = lessons.get(self.menu.highlighted or 0)

    @on(events.ScreenResume)
    @work(exclusive=True)
    async def _read_ticks(self) -> None:
        """Tick the finished lessons. After a new tick, highlight the next if no other is chosen."""
        game, row, ticked = self.settings.chosen_game, self.menu.highlighted, self.finished
        query = deferred("storage.lessons:finished_lessons", game)
        self.finished = await self.app.look_up(query, frozenset[str]())
        lessons, lesson = course_of(game), next_lesson(game, self.finished)
        done = sum(each.key in self.finished for each in lessons)
        self.remark = say("course.finished_count", count=done, total=len(lessons))
        if lesson and self.finished != ticked and self.menu.highlighted == row:
            self.menu.highlighted = lessons.index(lesson)
        self._follow_menu()
