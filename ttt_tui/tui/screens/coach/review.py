"""The screen that tells the story of a game, and judges each of its moves."""

from collections.abc import Sequence
from functools import partial

from textual import events, on, work
from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var

from ttt_tui.coach.lines import played_out
from ttt_tui.coach.review import words
from ttt_tui.coach.review.comments import Commentary
from ttt_tui.coach.review.endings import tell_ending
from ttt_tui.coach.review.moments import Moment
from ttt_tui.coach.review.parts import Part
from ttt_tui.lineup import continuation
from ttt_tui.match import Match
from ttt_tui.practice.course import Lesson, lesson_on
from ttt_tui.sharing import share_text
from ttt_tui.summary import game_title
from ttt_tui.text import say
from ttt_tui.threads import run_stoppable
from ttt_tui.tui.board.scene import WINNING
from ttt_tui.tui.engines import using_engine
from ttt_tui.tui.keys import EARLY, FIRST, key
from ttt_tui.tui.screens.board_page import BoardPage
from ttt_tui.tui.widgets.coach_panel import REPLAY_COACH_KEYS, CoachPanel, label_content
from ttt_tui.tui.widgets.dialog import Dialog
from ttt_tui.tui.widgets.key_bar import key_hint
from ttt_tui.tui.widgets.lead_graph import LeadGraph
from ttt_tui.tui.widgets.move_comment import MoveComment
from ttt_tui.tui.widgets.playback import AUTOPLAY_KEY, STEP_KEYS, Playback
from ttt_tui.tui.widgets.story_list import StoryList
from ttt_tui.tui.widgets.text import MUTED, PlainText

SHOW_IDEA_KEY = key("enter", "show_idea", "reveal", "⏎")
LESSON_KEY = key("enter", "take_advice", "its_lesson", "⏎")


class ReviewScreen(BoardPage):
    """A replay beside a graph of the lead, and either the game's story or a comment on one move."""

    REPLACES = None  # An analysis board beneath it keeps its variations.
    BINDINGS = [
        key("up,k", "read(-1)", "story", "↑↓", rank=FIRST),
        key("down,j", "read(1)"),
        *STEP_KEYS,
        key("t", "drill", "drill", rank=EARLY),
        SHOW_IDEA_KEY,
        LESSON_KEY,
        key("x", "learn", "learn"),
        key("r", "read_all", "read"),
        key("c", "copy", "share"),
        key("n", "go_to('lesson')", "lesson"),
        key("g", "go_to('best_move')", "best_move"),
        key("p", "play_on", "play_on"),
        key("b", "analyse", "board"),
        key("m", "go_to('decisive')", "decisive"),
        *REPLAY_COACH_KEYS,
        AUTOPLAY_KEY,
    ]
    CSS = """
    ReviewScreen {
        &.-usual .table > .panel { width: 38; }
        &.-usual .table > Status { margin-right: 39; }
        &.-wide .table > .panel { width: 46; }
        &.-wide .table > Status { margin-right: 47; }
        &.-medium .table > .panel { margin: 0; }
        StoryList, &.-reading MoveComment, &.-reading Playback { display: none; }
        &.-reading StoryList { display: block; }
        &.-tall StoryList { margin-top: 1; }
        &.-medium LeadGraph { height: 3; }
        &.-medium.-reading LeadGraph, &.-short LeadGraph, &.-narrow LeadGraph { display: none; }
        &.-short MoveComment, &.-narrow .table > .panel { display: none; }
        &.-advising MoveComment, &.-advising StoryList { display: none; }
    }
    """

    share_done = var(0.0, init=False)
    commentary: var[Commentary | None] = var(None, init=False, bindings=True)
    """The verdicts and the story, or None while they are being worked out."""
    parts: var[Sequence[Part]] = var((), init=False)
    """The story. How the game ended needs no engine, and so is there from the start."""
    part_number: var[int | None] = var(0, init=False, bindings=True)
    """Which of the parts is being read, or None while the player steps through the moves."""
    part: var[Part | None] = var(None, init=False)
    ply = var(0, init=False, bindings=True)
    """The number of the move that is being discussed."""
    is_playing = var(False, init=False)

    def __init__(self, match: Match) -> None:
        heading = say("review.title", game=game_title(match.game.key))
        super().__init__(heading, match, playable=False)
        self.set_reactive(ReviewScreen.ply, match.ply)
        self.set_reactive(ReviewScreen.parts, tell_ending(match))
        self.set_reactive(ReviewScreen.part, self.parts[0])
        self.whole_match = match
        self.graph, self.playback = LeadGraph(match), Playback(match, match.ply)
        self.coach = CoachPanel(self.board)
        self.add_class("-reading")

    def compose_panel(self) -> ComposeResult:
        yield self.graph.data_bind(current=ReviewScreen.ply)
        yield StoryList().data_bind(ReviewScreen.parts, current=ReviewScreen.part_number)
        yield MoveComment().data_bind(
            ReviewScreen.commentary, ReviewScreen.ply, ReviewScreen.part, BoardPage.match
        )
        yield self.playback.data_bind(BoardPage.settings, BoardPage.is_on_top)
        yield self.coach.data_bind(BoardPage.match)

    def on_playback_moved(self, message: Playback.Moved) -> None:
        self.ply, self.match, self.is_playing = self.playback.ply, message.match, message.is_playing
        if self.part and self.ply != self._ply_of(self.part):
            self.part_number = None

    def on_advice_panel_changed(self, message: MoveComment.Changed) -> None:
        self.set_class(bool(self.coach.advice), "-advising")

    def on_lead_graph_picked(self, message: LeadGraph.Picked) -> None:
        self.playback.go_to(message.ply)

    def on_option_list_option_selected(self, event: StoryList.OptionSelected) -> None:
        """Go to a sentence that is clicked. A second click does what Enter would."""
        if event.option_index == self.part_number:
            self.app.simulate_key("enter")
        else:
            self._read(event.option_index)

    def watch_part_number(self, number: int | None) -> None:
        self.set_class(number is not None, "-reading")
        self.part = None if number is None else self.parts[number]

    def watch_commentary(self, commentary: Commentary) -> None:
        review, best_move = commentary.review, commentary.best_move
        signs = {ply: words.SIGNS.get(each.label, " ") for ply, each in review.judged.items()}
        signs |= {best_move.ply: WINNING} if best_move else {}
        self.playback.signs = [signs.get(ply, " ") for ply in range(1, review.match.ply + 1)]
        self.graph.leads = review.leads

    @property
    def moment(self) -> Moment | None:
        """The move that is being discussed, if there is one."""
        is_on_move = self.commentary and (not self.part or self.part.moment)
        return self.commentary.moment(self.ply) if self.commentary and is_on_move else None

    @property
    def course_lesson(self) -> Lesson | None:
        """The lesson on the idea of that move, or else on that of the story's advice."""
        finding = self.moment and self.moment.finding
        story = self.commentary and self.commentary.story
        idea = finding.idea if finding else story and self.part and story.idea
        return lesson_on(self.match.game, idea) if idea else None

    @property
    def ply_to_play_on(self) -> int:
        """Where playing on starts: before a mistake, but after the computer's, to punish it."""
        verdict, players = self.moment and self.moment.verdict, self.whole_match.players
        if not (verdict and verdict.label in words.SIGNS):
            return self.ply
        mover, rival = players[verdict.side], players[verdict.side.other]
        return self.ply if mover.opponent and rival.is_local_person else self.ply - 1

    def compute_status_text(self) -> Content:
        if self.brief_advice:
            return self.brief_advice
        is_real = self.match.moves == self.whole_match.moves[: max(self.ply, self.match.ply)]
        if self.is_playing and not is_real:
            where = "review.line_before" if self.match.ply < self.ply else "review.not_played"
            return Content.styled(say(where), "bold")
        if self.part and self.window.is_narrow:  # There is no panel, so r shows the rest.
            return Content(self.part.text.partition(". ")[0])
        if not self.commentary:
            return Content(say("review.progress", share=f"{self.share_done:.0%}"))
        line = [Content(say("replay.position", number=self.ply, count=self.whole_match.ply))]
        if (moment := self.moment) and not moment.verdict.is_hopeless:
            line.append(label_content(moment.verdict.label))
        if self.window.is_short:
            return Content("  ").join(line)
        below = Content.styled(words.describe_accuracy(self.commentary.review), MUTED)
        if self.check_action("show_idea", ()):
            below = key_hint(self.app, SHOW_IDEA_KEY)
        elif self.check_action("take_advice", ()):
            below = key_hint(self.app, LESSON_KEY)
        return Content.assemble(Content("  ").join(line), "\n", below)

    def compute_is_busy(self) -> bool:
        return self.is_playing or not self.commentary

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "drill":
                return bool(self.commentary and self.commentary.story.mistakes)
            case "show_idea":
                return bool(
                    (self.moment and self.moment.has_side_line) or (self.part and self.part.line)
                )
            case "learn":
                return bool(self.course_lesson)
            case "take_advice":
                return bool(self.course_lesson and self.part and self.part.kind == "advice")
            case "read_all":
                return self.window.is_cramped
            case "go_to":
                return bool(self._key_moment(parameters[0]))
            case "play_on":
                return not self.whole_match.positions[self.ply_to_play_on].outcome
        return super().check_action(action, parameters)

    def action_read(self, step: int) -> None:
        """Go to the next or the last part of the story, or back to the story from the moves."""
        number = 0 if self.part_number is None else self.part_number + step
        self._read(min(max(number, 0), len(self.parts) - 1))

    def action_read_all(self) -> None:
        """Show the story, or the comment on a move, in a window that has no room for them."""
        title, text = say("review.story"), "\n".join(part.text for part in self.parts)
        if not self.part and self.advice:
            title, text, *_ = self.advice[0]
        self.app.push_screen(Dialog(title, PlainText(text)))

    def action_go_to(self, name: str) -> None:
        if moment := self._key_moment(name):
            self.part_number = None
            self.playback.go_to(moment.ply)

    def action_show_idea(self) -> None:
        """Play the line that shows a move's idea: after that move, or in its place."""
        if (moment := self.moment) and (finding := moment.finding):
            line = played_out(self.whole_match.at(moment.ply - 1), finding.line)
            follows_move = finding.line[:1] == (moment.verdict.move,)
            self.playback.play_side_line(line, moment.ply + (1 if follows_move else -1))
        elif self.part and self.part.line:
            line = played_out(self.whole_match.at(self.ply - 1), self.part.line)
            self.playback.play_side_line(line, self.ply - 1)

    def action_learn(self) -> None:
        self.app.open("lesson", self.course_lesson)

    action_take_advice = action_learn

    def action_drill(self) -> None:
        self.app.open("drill", self.whole_match, self.commentary)

    def action_analyse(self) -> None:
        self.app.open("analysis", self.whole_match, self.ply)

    def action_play_on(self) -> None:
        self.app.play(continuation(self.whole_match, self.ply_to_play_on, self.settings))

    def action_copy(self) -> None:
        self.playback.pause()
        self.copy_text(share_text(self.whole_match))

    def _ply_of(self, part: Part) -> int:
        return self.whole_match.ply if part.ply is None else part.ply

    def _read(self, number: int) -> None:
        self.part_number, self.part = number, self.parts[number]
        self.playback.go_to(self._ply_of(self.parts[number]))

    def _key_moment(self, name: object) -> Moment | None:
        """Return the main mistake, the best move or the decisive one, if the game had it."""
        if not (commentary := self.commentary):
            return None
        if name == "decisive":
            return commentary.moment(commentary.review.decisive_ply or 0)
        return commentary.story.lesson if name == "lesson" else commentary.best_move

    @on(events.Mount)
    @work
    async def _judge_moves(self) -> None:
        """Show the story as soon as it is known, and only then explain the other moves."""

        def report(share: float) -> None:
            self.call_later(setattr, self, "share_done", share)  # This is on the review's thread.

        with using_engine(self, self.match.game):
            begin = partial(Commentary.begin, self.whole_match, on_progress=report)
            commentary = await run_stoppable(begin)
            part, parts = self.part, commentary.story.parts
            self.part_number = part and 0
            self.commentary, self.parts = commentary, parts
            if part:  # The story opens on its first part, unless the player has read on.
                self._read(parts.index(part) if part in parts[1:] and part.kind != "ending" else 0)
            self.commentary = await run_stoppable(commentary.completed)
