"""The screen that judges every move of a game, and opens on its lesson."""

from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var

from ttt_tui.coach.ideas.words import name_idea
from ttt_tui.coach.lines import clearest_best, played_out
from ttt_tui.coach.review.comments import Commentary
from ttt_tui.coach.review.moments import Moment
from ttt_tui.coach.review.words import SIGNS, count_key_moves, describe_accuracy
from ttt_tui.lineup import continuation
from ttt_tui.match import Match
from ttt_tui.practice.course import lesson_on
from ttt_tui.rules import SIDES, Cell, name_of
from ttt_tui.summary import game_title
from ttt_tui.text import say
from ttt_tui.threads import run_stoppable
from ttt_tui.tui.board.scene import BEST, WINNING, Highlight, Note
from ttt_tui.tui.engines import using_engine
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.board_page import BoardPage
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.widgets.advice import Advice, AdvicePanel
from ttt_tui.tui.widgets.coach_panel import (
    STUDY_KEYS,
    UNLISTED_HINT_KEY,
    VALUES_KEY,
    CoachPanel,
    label_content,
)
from ttt_tui.tui.widgets.key_bar import key_hint
from ttt_tui.tui.widgets.lead_graph import LeadGraph
from ttt_tui.tui.widgets.playback import AUTOPLAY_KEY, STEP_KEYS, Playback
from ttt_tui.tui.widgets.scoreboard import Scoreboard
from ttt_tui.tui.widgets.text import MUTED
from ttt_tui.tui.wording import describe_flags

ROWS_FOR_COMMENT, ROWS_FOR_NARROW_COMMENT = 18, 30
"""A window with fewer rows gets a brief comment, and the status line names the idea."""
SHOW_IDEA_KEY = key("enter", "show_idea", "reveal", "⏎")
NEAR_PLIES = 3
"""An idea that is further off than this is lit only while its line is shown."""


class ReviewScreen(BoardPage):
    """A replay beside each side's accuracy, a graph of the lead, and a comment on each move."""

    REPLACES = None  # An analysis board beneath it keeps its variations.
    BINDINGS = [
        key("t", "retry", "retry"),
        *STEP_KEYS,
        SHOW_IDEA_KEY,
        key("x", "learn", "learn"),
        key("n", "lesson", "lesson"),
        key("g", "best_move", "best_move"),
        key("p", "play_on", "play_on"),
        key("b", "analyse", "board"),
        key("m", "decisive", "decisive"),
        key("c", "copy", "copy"),
        UNLISTED_HINT_KEY,
        VALUES_KEY,
        *STUDY_KEYS,
        AUTOPLAY_KEY,
    ]
    CSS = """
    ReviewScreen {
        LeadGraph { margin-top: 1; }
        #comment { min-height: 5; }
        /* Unless the window is tall, the status line gives the accuracy in place of this. */
        &.-medium Scoreboard, &.-short Scoreboard, &.-narrow Scoreboard { display: none; }
        &.-medium LeadGraph { height: 3; margin: 0; }
        &.-short LeadGraph, &.-narrow LeadGraph, &.-medium .-advising #comment { display: none; }
        &.-tall .-hinting #comment { display: none; }
        &.-short .panel #comment, &.-narrow .panel #comment { display: block; margin: 0; }
        &.-short .panel Playback { margin: 0; }
    }
    """

    share_done = var(0.0, init=False)
    commentary: var[Commentary | None] = var(None, init=False, bindings=True)
    """The verdicts and their ideas, or None while they are being worked out."""
    ply = var(0, init=False, bindings=True)
    """The number of the move that is being discussed."""
    is_playing = var(False, init=False)
    is_side_line = var(False, init=False)
    """Whether the board shows the line that explains that move."""
    comment: var[Advice | None] = var(None, init=False)

    def __init__(self, match: Match, ply: int | None = None) -> None:
        """It opens after `ply` moves or, if that is not given, on the lesson."""
        self._opens_on_lesson = ply is None
        ply = match.ply if ply is None else ply
        heading = say("review.title", game=game_title(match.game.key))
        super().__init__(heading, match.at(ply), playable=False)
        self.set_reactive(ReviewScreen.ply, ply)
        self.whole_match = match
        title = "review.key_moves_title" if match.game.is_exact else "review.key_moves_estimate"
        self.scoreboard = Scoreboard(match, say(title))
        self.graph, self.comment_panel = LeadGraph(match), AdvicePanel(id="comment")
        self.playback, self.coach = Playback(match, ply), CoachPanel(self.board)

    def compose_panel(self) -> ComposeResult:
        yield self.scoreboard.data_bind(Page.settings)
        yield self.graph.data_bind(current=ReviewScreen.ply)
        yield self.comment_panel
        yield self.playback.data_bind(Page.settings, Page.is_on_top)
        yield self.coach.data_bind(BoardPage.match)

    def on_mount(self) -> None:
        self._judge_moves()

    def on_playback_moved(self, message: Playback.Moved) -> None:
        self._opens_on_lesson = False
        self.is_side_line, self.is_playing = message.is_side_line, message.is_playing
        self.ply, self.match = self.playback.ply, message.match

    def on_advice_panel_changed(self, message: AdvicePanel.Changed) -> None:
        panel = self.query_one(".panel")
        panel.set_class(bool(self.coach.advice), "-advising")
        panel.set_class(bool(self.coach.hint_step), "-hinting")

    def on_lead_graph_picked(self, message: LeadGraph.Picked) -> None:
        self.playback.go_to(message.ply)

    def watch_commentary(self, commentary: Commentary) -> None:
        review, best_move = commentary.review, commentary.best_move
        signs = {ply: SIGNS.get(each.label, " ") for ply, each in review.judged.items()}
        if best_move:
            signs[best_move.ply] = WINNING
        self.playback.signs = [signs.get(ply, " ") for ply in range(1, review.match.ply + 1)]
        self.scoreboard.figures = [count_key_moves(review.key_moves(side)) for side in SIDES]
        self.graph.leads = review.leads

    def watch_comment(self, comment: Advice | None) -> None:
        self.comment_panel.advise("comment", comment)

    @property
    def moment(self) -> Moment | None:
        """The move that is being discussed, if somebody played that move."""
        return self.commentary.moment(self.ply) if self.commentary else None

    @property
    def ply_to_play_on(self) -> int:
        """Where playing on starts: before a mistake, but after the computer's, to punish it."""
        verdict, players = self.moment and self.moment.verdict, self.whole_match.players
        if not (verdict and verdict.label in SIGNS):
            return self.ply
        is_computers_mistake = (
            players[verdict.side].opponent and players[verdict.side.other].is_local_person
        )
        return self.ply if is_computers_mistake else self.ply - 1

    def compute_status_text(self) -> Content:
        if self.brief_advice:
            return self.brief_advice
        if not self.commentary:
            return Content(say("review.progress", share=f"{self.share_done:.0%}"))
        line = Content(say("replay.position", number=self.ply, count=self.whole_match.ply))
        if moment := self.moment:
            # A cramped window may have no panel in which to name the idea.
            finding = moment.finding if self.window.is_cramped else None
            idea = name_idea(finding.idea) if finding else ""
            place = Content(f"{self.ply}.") if idea else line
            line = Content.assemble(place, "  ", label_content(moment.verdict.label, idea))
            if self.is_side_line and not idea:
                line = Content.assemble(place, "  ", (self._describe_side_line(moment), "bold"))
            elif moment.has_side_line and not (self.is_playing or self.window.is_cramped):
                line = Content.assemble(line, "  ", key_hint(self.app, SHOW_IDEA_KEY))
        if self.window.is_short or (self.window.is_tall and not self.window.is_narrow):
            return line
        accuracy = describe_accuracy(self.commentary.review)
        return Content.assemble(line, "\n", (accuracy, MUTED))

    def compute_is_busy(self) -> bool:
        return self.is_playing or not self.commentary

    def compute_comment(self) -> Advice | None:
        """Return the words on the move, with its idea's cells flagged once the board shows it."""
        if not self.commentary:
            return None
        title, text = self.commentary.title(self.ply), self.commentary.comment(self.ply)
        rows_needed = ROWS_FOR_NARROW_COMMENT if self.window.is_narrow else ROWS_FOR_COMMENT
        if self.window.height < rows_needed:
            title, text = title.partition("\n")[0], self.commentary.brief_comment(self.ply)
        elif self.ply == 0:
            text += f"\n\n{say('review.about')}"
        if not (moment := self.moment):
            return Advice(say("review.the_game"), text, summary="")
        finding, flags = moment.finding, {}
        if finding and finding.line and finding.shown == self.match.position:
            flags = {finding.side: frozenset(finding.cells)}
            if not self.window.is_cramped:
                text += f"\n{describe_flags(self.match, finding.side)}"
        return Advice(title, text, flags=flags, highlight=self._highlight(moment), summary="")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        commentary, moment = self.commentary, self.moment
        match action:
            case "retry":
                return bool(moment and moment.verdict.label != "best")
            case "show_idea":
                return bool(moment and moment.has_side_line)
            case "learn":
                return bool(moment and moment.finding)
            case "lesson":
                return bool(commentary and commentary.lesson)
            case "best_move":
                return bool(commentary and commentary.best_move)
            case "decisive":
                return bool(commentary and commentary.review.decisive_ply)
            case "play_on":
                return not self.whole_match.positions[self.ply_to_play_on].outcome
        return super().check_action(action, parameters)

    def action_lesson(self) -> None:
        self._open_on(self.commentary and self.commentary.lesson)

    def action_learn(self) -> None:
        """Open the course's lesson on the idea of the move that is being discussed."""
        finding = self.moment and self.moment.finding
        if finding and (lesson := lesson_on(self.match.game, finding.idea)):
            self.app.open("lesson", lesson)

    def action_best_move(self) -> None:
        self._open_on(self.commentary and self.commentary.best_move)

    def action_show_idea(self) -> None:
        self._open_on(self.moment, rest=False)

    def action_decisive(self) -> None:
        if self.commentary and (ply := self.commentary.review.decisive_ply):
            self.playback.go_to(ply)

    def action_retry(self) -> None:
        if moment := self.moment:
            self.playback.go_to(self.ply)
            self.app.open("retry", self.whole_match.at(self.ply - 1), moment.verdict)

    def action_analyse(self) -> None:
        self.app.open("analysis", self.whole_match, self.ply)

    def action_play_on(self) -> None:
        self.app.play(continuation(self.whole_match, self.ply_to_play_on, self.settings))

    def action_copy(self) -> None:
        self.playback.pause()
        self.copy_text(name_of(*self.whole_match.moves))

    def _open_on(self, moment: Moment | None, *, rest: bool = True) -> None:
        """Go to a move, and play the line that shows its idea: after it, or in its place."""
        if not moment:
            return
        self.playback.go_to(moment.ply)
        if moment.finding and moment.has_side_line:
            line = played_out(self.whole_match.at(moment.ply - 1), moment.finding.line)
            start = moment.ply + 1 if moment.line_follows_move else moment.ply - 1
            self.playback.play_side_line(line, start, rest=rest)

    def _highlight(self, moment: Moment) -> Highlight:
        """Light the cells of a move's idea and, if it was a mistake, mark it and a better one."""
        verdict, position = moment.verdict, moment.verdict.analysis.position
        finding, area = moment.finding, frozenset[Cell]()
        if finding and (self.is_side_line or len(finding.line) <= NEAR_PLIES):
            area = finding.area(self.match.game)
        if verdict.label == "best":
            return Highlight(area)
        better = Note((BEST, say("review.better_note")), BEST, "good", heat=0.7)
        played = Note(("✗", say("review.played_note")), "✗", "bad", heat=0.5)
        moves = {clearest_best(verdict.analysis).move: better, verdict.move: played}
        return Highlight(area, {position.cell_for(move): note for move, note in moves.items()})

    def _describe_side_line(self, moment: Moment) -> str:
        if moment.follows_game:
            return say("review.line_played")
        if moment.finding and not moment.finding.line:
            return say("review.line_before")
        return say("review.line_follows" if moment.line_follows_move else "review.line_instead")

    @work
    async def _judge_moves(self) -> None:
        """Show the lesson as soon as it is known, and only then explain the other moves."""

        def report(share: float) -> None:
            self.call_later(setattr, self, "share_done", share)  # This is on the review's thread.

        with using_engine(self, self.match.game):
            begin = partial(Commentary.begin, self.whole_match, on_progress=report)
            self.commentary = commentary = await run_stoppable(begin)
            if self._opens_on_lesson and commentary.lesson:
                self._opens_on_lesson = False
                self._open_on(commentary.lesson)
            self.commentary = commentary = await run_stoppable(commentary.completed)
            if self._opens_on_lesson:
                self._open_on(commentary.best_move or commentary.lesson)
