"""The coach beside any board: hints, the values of moves, threats, and the ways to look deeper."""

from functools import partial
from threading import Event

from textual import work
from textual.content import Content
from textual.reactive import var

from ttt_tui.analysis.analyser import USUAL_PLAYOUTS, sharpen
from ttt_tui.analysis.values import Analysis, Option
from ttt_tui.coach import hints, words
from ttt_tui.coach.hints import Hint
from ttt_tui.coach.lines import clearest_best
from ttt_tui.coach.review.verdicts import Label, Verdict
from ttt_tui.coach.review.words import SIGNS
from ttt_tui.match import Match
from ttt_tui.opponents.names import label_player
from ttt_tui.practice.course import lesson_on
from ttt_tui.rules import SIDES
from ttt_tui.text import say
from ttt_tui.threads import run_stoppable
from ttt_tui.tui.board.scene import BEST, FLAGS, Highlight, Note, Tone
from ttt_tui.tui.board.widget import Board
from ttt_tui.tui.engines import EngineFailed, using_engine
from ttt_tui.tui.keys import EARLY, LATE, forward, key
from ttt_tui.tui.widgets.advice import SIGN_COLOURS, Advice, AdvicePanel, HelpGiven
from ttt_tui.tui.wording import NO_MATCH

EVEN_MARGIN = 0.1
"""A chance that is within this of a half is coloured as a draw is."""
IDEA_STEP, MOVE_STEP = 1, 2
FEW_CELLS = 9


class CoachPanel(AdvicePanel):
    """Advises on the position of `match`, and posts `HelpGiven` whenever it does.

    A hint lasts for one position. Values and threats stay on until they are switched off.
    """

    match = var(NO_MATCH, init=False, bindings=True)
    is_allowed = var(True, init=False, bindings=True)
    """Whether the screen permits help just now."""
    hint_step = var(0, init=False)
    """How much of a hint is asked for: none, its idea, or its move too."""
    shows_values = var(False, init=False)
    shows_threats = var(False, init=False)

    def __init__(self, board: Board, *, only_on_own_turn: bool = False) -> None:
        """With `only_on_own_turn`, a hint asked for in the computer's turn waits for the next."""
        super().__init__()
        self.set_reactive(CoachPanel.match, board.match)
        self._board, self._only_on_own_turn = board, only_on_own_turn
        self._analysis: Analysis | None = None
        """The deepest so far of this position. The values, the hint and the line all rest on it."""
        self._hint: Hint | None = None

    @property
    def can_help(self) -> bool:
        return self.is_allowed and not self.match.outcome

    def switch_off(self) -> None:
        self.hint_step, self.shows_values, self.shows_threats = 0, False, False

    def watch_match(self, before: Match, match: Match) -> None:
        if (before.position, before.outcome) != (match.position, match.outcome):
            if not self._must_wait(before):
                self.set_reactive(CoachPanel.hint_step, 0)
            self._analysis = None
            self._show_threats()
            self._start_search()
        elif before.players != match.players:
            self._show_threats()
            self._show_search()

    def watch_hint_step(self, before: int, step: int) -> None:
        if before and step:  # The search is under way, or done.
            self._show_search()
        else:
            self._start_search()

    def watch_shows_values(self) -> None:
        self._start_search()

    def watch_shows_threats(self) -> None:
        self._show_threats()

    def on_engine_failed(self, message: EngineFailed) -> None:
        self.advise("search", None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.can_help and (action != "learn" or bool(self._hint and self._hint.finding))

    def action_hint(self) -> None:
        """Go on to the next step. Values that are shown have given the move away already."""
        self.hint_step = MOVE_STEP if self.hint_step or self.shows_values else IDEA_STEP

    def action_learn(self) -> None:
        """Open the course's lesson on the idea of the hint."""
        finding = self._hint and self._hint.finding
        if finding and (lesson := lesson_on(self.match.game, finding.idea)):
            self.app.open("lesson", lesson)

    def action_values(self) -> None:
        self.set_reactive(CoachPanel.hint_step, 0)
        self.shows_values = not self.shows_values

    def action_threats(self) -> None:
        self.shows_threats = not self.shows_threats

    def action_line(self) -> None:
        """Play out the best line or, while values are shown, that of the move pointed at."""
        self.post_message(HelpGiven())
        if not (analysis := self._analysis):
            self.app.open("line", self.match)
            return
        move, pointed = clearest_best(analysis).move, self._board.pointed_move
        if self.shows_values and not self._hint and pointed in self.match.position.legal_moves():
            move = pointed
        self.app.open("line", self.match, Verdict(analysis, move))

    def action_explore(self) -> None:
        self.post_message(HelpGiven())
        self.app.open("explorer", self.match)

    def _must_wait(self, match: Match) -> bool:
        """Return whether a hint has to wait, because it is not the player's turn."""
        return self._only_on_own_turn and not match.to_move.is_local_person

    def _show_threats(self) -> None:
        is_shown = self.shows_threats and not self.match.outcome
        self.advise("threats", threats_advice(self.match) if is_shown else None)
        if is_shown:
            self.post_message(HelpGiven())

    @property
    def _wants_hint(self) -> bool:
        return bool(self.hint_step) and not self._must_wait(self.match)

    def _start_search(self) -> None:
        """Take back the last hint or values, and search for whichever is now asked for."""
        self._hint = None
        self.workers.cancel_node(self)
        self._show_search()
        if self.can_help and (self._wants_hint or self.shows_values):
            self.post_message(HelpGiven())
            self._search(self.match, self._wants_hint)

    def _show_search(self) -> None:
        """Show as much of the hint or the values as has been found."""
        advice = values_advice(self.match, self._analysis) if self.shows_values else None
        if self._wants_hint:
            notes = advice.notes if advice else {}
            advice = Advice(say("coach.hint"), say("coach.thinking"))
            if self._hint:
                advice = hint_advice(self.match, self._hint, self.hint_step)
            advice = advice._replace(notes={**notes, **advice.notes})
        self.advise("search", advice if self.can_help else None)
        self.refresh_bindings()

    @work
    async def _search(self, match: Match, wants_hint: bool) -> None:
        stop, playouts = Event(), USUAL_PLAYOUTS
        analyses = sharpen(match.game, match.position, stop, playouts)
        with using_engine(self, match.game):
            while not (self._analysis and self._analysis.playouts >= playouts):
                if not (found := await run_stoppable(lambda _: next(analyses, None), stop=stop)):
                    break
                if not self._analysis or found.playouts >= self._analysis.playouts:
                    self._analysis = found
                    self._show_search()
            if wants_hint and self._analysis:
                find = partial(hints.find_hint, match.game, self._analysis)
                self._hint = await run_stoppable(find)
                self._show_search()


HINT_KEY = key("i", forward(CoachPanel.action_hint), "hint", rank=EARLY)
VALUES_KEY = key("a", forward(CoachPanel.action_values), "analysis")
THREATS_KEY = key("w", forward(CoachPanel.action_threats), "threats")
STUDY_KEYS = [
    THREATS_KEY,
    key("o", forward(CoachPanel.action_line), "line"),
    key("e", forward(CoachPanel.action_explore), "explore", rank=LATE),
]
LEARN_KEY = key("x", forward(CoachPanel.action_learn), "learn", rank=EARLY)
COACH_KEYS = [HINT_KEY, LEARN_KEY, VALUES_KEY, *STUDY_KEYS]
REPLAY_COACH_KEYS = [key("i", forward(CoachPanel.action_hint)), VALUES_KEY, *STUDY_KEYS]


def hint_advice(match: Match, hint: Hint, step: int) -> Advice:
    """Return a hint's idea with the area to look at or, in the second step, its move and reason."""
    title, area = hints.title_of(hint), hint.area(match.game)
    if step == IDEA_STEP:
        again = say("hint.again")
        text = f"{hints.describe_first_step(match, hint)}\n{again}"
        return Advice(title, text, highlight=Highlight(area), summary=f"{title}. {again}")
    result = hints.describe_result_of(match, hint)
    return Advice(
        title,
        hints.describe_second_step(match, hint),
        {hint.option.move: Note((BEST, say("coach.hint")), BEST, "good", heat=0.7)},
        highlight=Highlight(area) if hint.finding else None,
        summary=f"{title}. {result}" if hint.finding else result,
    )


def values_advice(match: Match, analysis: Analysis | None) -> Advice:
    """Return the value of every move or, without an analysis, a word that one is on its way."""
    title = say("coach.analysis")
    legend = say("coach.legend" if match.game.is_exact else "coach.legend_chances")
    if match.game.size <= FEW_CELLS:  # They are large, with room for whole words.
        legend = say("coach.legend_best")
    if not (analysis and (value := analysis.value)):
        return Advice(title, f"{say('coach.thinking')}\n{legend}")
    name = label_player(match, match.to_move)
    summary = say("coach.summary", name=name, result=words.describe_value(value))
    notes = {each.move: _value_note(each, each in analysis.best) for each in analysis.options}
    return Advice(title, f"{summary}\n{legend}", notes)


def threats_advice(match: Match) -> Advice:
    """Return each side's threats, as a list and as flags for the board."""
    lists = {match.players[side].mark: words.describe_threats(match, side) for side in SIDES}
    lines = [f"{FLAGS[mark]} {listed}" for mark, listed in lists.items() if listed]
    flags = {side: match.position.threats(side) for side in SIDES}
    rows = [words.tell(match, SIDES[0], "threats.rows")] if match.game.shape.row_of(0) else []
    text = "\n".join([*(lines or [say("threats.none")]), *rows])
    return Advice(say("threats.title"), text, flags=flags)


def label_content(label: Label) -> Content:
    """Return a verdict's sign and name, such as "✗ Blunder", in its colour."""
    sign = SIGNS.get(label, "✓")
    return Content.styled(f"{sign} {say(f'label.{label}')}", f"bold {SIGN_COLOURS[sign]}")


def _value_note(option: Option, is_best: bool) -> Note:
    lead = option.chance - 0.5
    tone: Tone = "even" if abs(lead) <= EVEN_MARGIN else "good" if lead > 0 else "bad"
    lines = words.describe_value(option), BEST * is_best
    return Note(lines, words.abbreviate_value(option), tone, heat=0.4 * is_best)
