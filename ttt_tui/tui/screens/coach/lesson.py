"""The screen that takes the player through one lesson."""

from textual import events, work
from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var

from ttt_tui.match import Match
from ttt_tui.practice.attempts import Attempt
from ttt_tui.practice.course import Lesson, course_of
from ttt_tui.practice.lesson_run import RULES, LessonRun
from ttt_tui.rules import Move
from ttt_tui.storage.archive import deferred
from ttt_tui.text import say
from ttt_tui.threads import run_stoppable
from ttt_tui.tui.board.scene import Highlight, Note
from ttt_tui.tui.engines import EngineWanted, using_engine
from ttt_tui.tui.input_rules import ContentAppeared
from ttt_tui.tui.keys import FIRST, enter_key, key
from ttt_tui.tui.screens.board_page import BoardPage
from ttt_tui.tui.widgets.advice import Advice
from ttt_tui.tui.widgets.attempt_panel import ATTEMPT_KEYS, AttemptPanel, attempt_status
from ttt_tui.tui.widgets.dialog import Dialog
from ttt_tui.tui.widgets.key_bar import key_hint
from ttt_tui.tui.widgets.text import PlainText

GO_ON_KEY = enter_key("go_on", "resume")
READ_KEY = key("r", "read", "read")
MARKED_CELL = Note(("◇",), "◇", heat=0.7)
"""What points at a cell that the text speaks of. It is often one to avoid, so it is not green."""


class LessonScreen(BoardPage):
    """A lesson's text on a marked board, then each of its exercises, and then its tick.

    All that it shows follows from `run`. Keys step that on or back, and during an exercise the
    `AttemptPanel` answers the player's moves.
    """

    BINDINGS = [
        GO_ON_KEY,
        key("s", "skip", "skip", rank=FIRST),
        key("z", "practise", "practise"),
        *ATTEMPT_KEYS,
        READ_KEY,
        key("b", "step_back", "step_back"),
    ]
    DEFAULT_CSS = """
    LessonScreen #steps { color: $text-primary; }
    LessonScreen.-narrow .panel { display: none; }
    """

    run: var[LessonRun] = var(None, init=False, bindings=True)  # type: ignore[arg-type]
    attempt: var[Attempt | None] = var(None)
    steps_text = var("")
    card: var[Advice | None] = var(None)
    """What the panel says, and what the board marks."""

    def __init__(self, lesson: Lesson, waiting_match: Match | None = None) -> None:
        """A `waiting_match` opens when the lesson is finished or skipped."""
        self.lesson, self.waiting_match = lesson, waiting_match
        run = LessonRun(lesson, self.app.settings.symbols)
        number = course_of(lesson.game).index(lesson) + 1
        super().__init__(say("course.heading", number=number, title=lesson.title), run.match)
        self.set_reactive(LessonScreen.run, run)
        self.panel, self.board.shows_cursor = AttemptPanel(), False

    def compose_panel(self) -> ComposeResult:
        yield PlainText(id="steps").data_bind(text=LessonScreen.steps_text)
        yield self.panel.data_bind(BoardPage.match, LessonScreen.attempt, LessonScreen.card)

    def on_mount(self) -> None:
        if self.lesson.key != RULES:  # It loads while the player reads.
            self.post_message(EngineWanted(self.lesson.game))
        if self.window.is_cramped and not self.waiting_match:
            self.call_after_refresh(self.action_read)

    def play_move(self, move: Move | None) -> None:
        if self.run.is_for_reading:
            self.action_go_on()
        else:
            self.panel.play(move)

    async def delay_key(self, key: events.Key) -> None:
        await self.panel.delay_key(key)

    def on_click(self, event: events.Click) -> None:
        """Go on after a click between the board's cells too, which is not reported as a move."""
        offset = event.get_content_offset(self.board) if event.widget is self.board else None
        if offset is not None and self.board.move_at(offset) is None:
            self.play_move(None)

    def on_attempt_panel_advanced(self, message: AttemptPanel.Advanced) -> None:
        if self.run.attempt:  # The player has not left the exercise meanwhile.
            self.run = self.run._replace(attempt=message.attempt)
        if self.run.is_solved and self.run.stepped(1).is_finished:
            game, name = self.lesson.game, self.lesson.key
            self.app.archive.save(deferred("storage.lessons:save_finished", game, name))

    def watch_run(self, run: LessonRun) -> None:
        if run.match.moves != self.match.moves:
            self.match = run.match
        self.board.shows_cursor = self.previews_move

    def compute_attempt(self) -> Attempt | None:
        return self.run.attempt

    def compute_steps_text(self) -> str:
        """Return a sign for each exercise: done, under way or still to come."""
        step, numbers = self.run.step, range(1, len(self.lesson.exercises) + 1)
        done = step if self.run.is_solved else step - 1
        return " ".join("✓" if n <= done else "●" if n == step else "○" for n in numbers)

    def compute_card(self) -> Advice:
        lesson, run, attempt = self.lesson, self.run, self.run.attempt
        if attempt and run.is_solved:
            area = attempt.area(lesson.game) if attempt.puzzle.goal != "play_out" else frozenset()
            words = run.describe_success(attempt)
            return Advice(f"✓ {say('course.right')}", words, highlight=Highlight(area))
        if run.exercise:
            return Advice(run.goal, run.task)
        example = Highlight(lesson.example_area, dict.fromkeys(lesson.marked, MARKED_CELL))
        if run.is_finished:
            words = say("course.ready") if self.waiting_match else run.summary
            return Advice(f"✓ {say('course.finished')}", words, highlight=example)
        title = say("course.offer") if self.waiting_match else lesson.title
        return Advice(title, run.text, highlight=example)

    def compute_status_text(self) -> Content:
        run, attempt = self.run, self.run.attempt
        has_news = run.step and (run.is_for_reading or (attempt and attempt.side_line))
        if has_news and self.window.is_cramped and self.advice:  # There is no panel to read.
            keys = key_hint(self.app, READ_KEY), key_hint(self.app, GO_ON_KEY)
            return Content("  ").join([Content.styled(self.advice[-1].title, "bold"), *keys])
        if run.is_for_reading:
            return Content(say(self._what_enter_does))
        if not attempt:
            return Content(say("puzzle.warming_up" if self.is_warming_up else "coach.thinking"))
        if self.lesson.key == RULES and attempt.awaits_player and not self.window.is_cramped:
            return super().compute_status_text()  # The panel has the task.
        return self.second_digit_prompt or attempt_status(attempt, self.mark_to_move)

    def compute_is_busy(self) -> bool:
        attempt = self.run.attempt
        return attempt.state == "defending" if attempt else not self.run.is_for_reading

    def compute_previews_move(self) -> bool:
        return bool(self.run.attempt and self.run.attempt.awaits_player)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "go_on":
                return self.run.is_for_reading
            case "skip":
                return bool(self.waiting_match) and not self.run.is_finished
            case "practise":
                return self.run.is_finished and bool(self.lesson.idea)
            case "read":
                return self.run.step > 0 or self.window.is_cramped
            case "step_back":
                return self.run.step > 0
        return super().check_action(action, parameters)

    def action_go_on(self) -> None:
        if not self.run.is_finished:
            self._go_to(self.run.stepped(1))
        elif self.waiting_match:
            self.action_skip()
        elif self.lesson.following:
            self.app.open("lesson", self.lesson.following)
        else:
            self.dismiss()

    def action_step_back(self) -> None:
        self._go_to(self.run.stepped(-1))

    def action_skip(self) -> None:
        if self.waiting_match:
            self.app.play(self.waiting_match)  # The game closes this screen when it is ready.

    def action_practise(self) -> None:
        self.app.change_settings(game=self.lesson.game.key)
        self.app.open("puzzle", None, self.lesson.idea)

    def action_read(self) -> None:
        """Show the lesson's text again or, if there is no room for the panel, what that says."""
        title, words = self.lesson.title, self.run.text
        if self.window.is_cramped and self.advice and not self.previews_move:
            title, words, *_ = self.advice[-1]
        self.app.push_screen(Dialog(title, PlainText(words)))

    @property
    def _what_enter_does(self) -> str:
        if self.run.step == 0:
            return "course.begin_or_skip" if self.waiting_match else "course.begin"
        if self.run.is_finished and (self.waiting_match or self.lesson.following):
            return "course.play" if self.waiting_match else "course.next_lesson"
        return "course.go_on"

    def _go_to(self, run: LessonRun) -> None:
        self.run = run  # An exercise's task can be read while the engine loads.
        self.post_message(ContentAppeared())
        self._begin_exercise(run)

    @work(exclusive=True, group="exercise")
    async def _begin_exercise(self, run: LessonRun) -> None:
        if run.exercise:
            with using_engine(self, self.lesson.game):
                self.run = await run_stoppable(run.begun)


def rules_before(match: Match) -> LessonScreen:
    """Return a game's first lesson, which leads on to a match."""
    return LessonScreen(course_of(match.game)[0], waiting_match=match)
