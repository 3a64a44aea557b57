"""The screen on which the player has another try at each mistake of a game."""

from functools import partial

from textual import events, on, work
from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var

from ttt_tui.coach.review.comments import Commentary
from ttt_tui.coach.review.words import describe_why
from ttt_tui.coach.words import describe_move, sentence, tell
from ttt_tui.lineup import take_over
from ttt_tui.match import Match, now
from ttt_tui.practice.attempts import Attempt
from ttt_tui.practice.drill import Drill
from ttt_tui.rules import Move, name_of
from ttt_tui.storage.archive import deferred
from ttt_tui.storage.records import PuzzleEvent
from ttt_tui.text import say
from ttt_tui.threads import run_stoppable
from ttt_tui.tui.board.scene import Highlight
from ttt_tui.tui.engines import using_engine
from ttt_tui.tui.input_rules import ContentAppeared
from ttt_tui.tui.keys import enter_key, key
from ttt_tui.tui.screens.board_page import BoardPage
from ttt_tui.tui.widgets.advice import Advice
from ttt_tui.tui.widgets.attempt_panel import ATTEMPT_KEYS, AttemptPanel, attempt_status
from ttt_tui.tui.widgets.coach_panel import HINT_KEY, STUDY_KEYS, CoachPanel


class DrillScreen(BoardPage):
    """Shows a `Drill`. A mistake that the player cannot put right comes back as a puzzle."""

    BINDINGS = [
        enter_key("go_on", "resume"),
        *ATTEMPT_KEYS,
        HINT_KEY,
        key("n", "skip", "skip"),
        key("p", "play_on", "play_on"),
        *STUDY_KEYS,
    ]

    DEFAULT_CSS = "DrillScreen.-narrow .panel { display: none; }"

    drill: var[Drill | None] = var(None, init=False, bindings=True)
    """None while the game is being reviewed."""
    attempt: var[Attempt | None] = var(None, init=False)
    card: var[Advice | None] = var(None)

    def __init__(self, match: Match, commentary: Commentary | None = None) -> None:
        super().__init__(say("drill.title"), match)
        self.whole_match, self._commentary = match, commentary
        self.panel, self.coach = AttemptPanel(), CoachPanel(self.board)

    def compose_panel(self) -> ComposeResult:
        yield self.panel.data_bind(BoardPage.match, DrillScreen.attempt, DrillScreen.card)
        yield self.coach.data_bind(BoardPage.match)

    def play_move(self, move: Move) -> None:
        if self.check_action("go_on", ()):
            self.action_go_on()
        else:
            self.panel.play(move)

    async def delay_key(self, key: events.Key) -> None:
        await self.panel.delay_key(key)

    def on_attempt_panel_advanced(self, message: AttemptPanel.Advanced) -> None:
        self._advance(message.attempt)

    def on_help_given(self) -> None:
        if self.attempt and self.attempt.awaits_player:
            self._advance(self.attempt.helped())

    def watch_drill(self, drill: Drill) -> None:
        if drill.match.moves != self.match.moves:
            self.match = drill.match
        self.attempt = drill.attempt
        self.board.shows_cursor = self.coach.is_allowed = self.previews_move

    def compute_card(self) -> Advice | None:
        if not (drill := self.drill) or self.coach.advice:
            return None
        match, total = self.whole_match, len(drill.mistakes)
        if not drill.attempt:
            text = say("drill.score", found=drill.found, total=total)
            text += f"\n\n{say('drill.come_back')}" * (drill.found < total)
            return Advice(say("drill.done"), text if total else say("drill.none"))
        mistake, played = drill.mistake, describe_move(match.game, drill.mistake.verdict.move)
        chose = tell(match, mistake.verdict.side, "drill.chose", number=mistake.ply, move=played)
        if drill.attempt.state != "solved":
            brief = say("drill.task_brief", move=played)
            title = say("drill.heading", number=drill.number, total=total)
            return Advice(title, f"{chose}\n\n{say('drill.task')}", summary=brief)
        words, [found] = f"{chose} {describe_why(match, mistake)}", drill.attempt.played
        if found != mistake.better[0]:
            is_slower = mistake.verdict._replace(move=found).label == "slower_win"
            also = "drill.slower" if is_slower else "drill.too"
            words += f"\n\n{sentence(also, move=describe_move(match.game, found))}"
        area = Highlight(mistake.finding.area(match.game) if mistake.finding else frozenset())
        title = f"✓ {say('course.right')}"
        return Advice(title, words, highlight=area, summary=f"{title} {say('course.go_on')}")

    def compute_status_text(self) -> Content:
        if not self.drill:
            return Content(say("stats.reviewing"))
        attempt = self.drill.attempt
        if attempt and attempt.state != "solved":
            task = attempt_status(attempt, self.mark_to_move)
            return self.second_digit_prompt or self.brief_advice or task
        return self.brief_advice or Content(say("course.go_on"))

    def compute_is_busy(self) -> bool:
        return not self.drill

    def compute_previews_move(self) -> bool:
        return bool(self.drill and self.drill.attempt and self.drill.attempt.awaits_player)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        is_open = self.attempt is not None and self.attempt.state != "solved"
        match action:
            case "go_on":
                return bool(self.drill) and not is_open
            case "skip":
                return is_open
            case "play_on":
                return self.attempt is not None and (is_open or not self.match.outcome)
        return super().check_action(action, parameters)

    def action_go_on(self) -> None:
        if self.drill and self.drill.attempt:
            self.coach.switch_off()
            self.drill = self.drill.following()
            self.post_message(ContentAppeared())
        else:
            self.dismiss()

    def action_skip(self) -> None:
        if self.attempt:
            self._advance(self.attempt.helped())
            self.action_go_on()

    def action_play_on(self) -> None:
        """Play on against the computer, from the position or from the better move in it."""
        if self.drill and self.attempt:
            before = self.whole_match.at(self.drill.mistake.ply - 1)
            self.app.play(take_over(self.settings, before, *self.attempt.played))

    def _advance(self, attempt: Attempt) -> None:
        if self.drill and (before := self.attempt) and attempt.puzzle is before.puzzle:
            self.drill = self.drill._replace(attempt=attempt)
            if attempt.wrong_tries and not before.wrong_tries:
                position = name_of(*attempt.moves)
                event = PuzzleEvent(self.match.game.key, now(), "from_game", position)
                self.app.archive.save(deferred("storage.puzzles:save_event", event))

    @on(events.Mount)
    @work
    async def _find_mistakes(self) -> None:
        with using_engine(self, self.match.game):
            review = partial(Commentary.begin, self.whole_match)
            commentary = self._commentary or await run_stoppable(review)
            self.drill = Drill(self.whole_match, commentary.story.mistakes).following()
