"""The analysis board: both sides are played freely, and every line is kept."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from textual import events, work
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content

from ttt_tui.coach.variations import Moves, Variations, between_marks
from ttt_tui.config.settings import Settings
from ttt_tui.errors import TttError
from ttt_tui.games import game_named
from ttt_tui.match import Match
from ttt_tui.rules import Move, name_of
from ttt_tui.summary import game_title
from ttt_tui.text import explain, say
from ttt_tui.tui import routes
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.coach.coached import COACHING, CoachedPage
from ttt_tui.tui.screens.coach.questions import WhichOpponent, WhichPosition
from ttt_tui.tui.screens.coach.review import ReviewScreen
from ttt_tui.tui.screens.coach.studying import copy, describe_end, helped, taken_over
from ttt_tui.tui.screens.coach.widgets.variation_list import VariationList
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.widgets.move_list import MoveList
from ttt_tui.tui.widgets.words import Words


class AnalysisScreen(CoachedPage, inherit_bindings=False):
    """Shows `Variations`, with the values on from the start."""

    BINDINGS = [
        key("u,comma,backspace,pageup", "step(-1)", "undo"),
        key("full_stop,pagedown", "step(1)", "forward"),
        key("home", "step(-999)"),
        key("end", "step(999)"),
        key("n", "switch", "variation"),
        key("f", "position", "position"),
        key("p", "play_on", "play_on"),
        key("v", "review", "review"),
        key("c", "copy", "copy"),
        *COACHING,
        key("d,delete", "delete", "delete"),
        key("g", "switch_game", "game"),
        *Page.BINDINGS,
    ]
    CSS = """
    AnalysisScreen {
        .panel AdvicePanel, &.-short .panel MoveList, &.-narrow .panel MoveList { margin-top: 0; }
        #branches { margin-top: 1; max-height: 40%; }
        &.-short #branches { margin: 0; }
    }
    """

    def __init__(self, match: Match | None = None, ply: int | None = None) -> None:
        """It holds the moves of `match`, and stands after `ply` of them or else after all."""
        match = match or Match.blank(self.app.settings.chosen_game)
        self.variations = Variations(match.game, match.moves)
        self.variations.go_to(match.moves[:ply])
        self._by_game, self._first = {match.game.key: self.variations}, match.players[0].mark
        super().__init__("", self._after(self.variations.line))
        self.move_list, self.branches = MoveList(self.match), VariationList()
        self._in_progress: Match | None = None

    def panel(self) -> ComposeResult:
        yield from (self.advice_panel, self.move_list.data_bind(Page.palette))
        heading = Words(Content.styled(say("analysis.variations"), "bold"))
        yield VerticalGroup(heading, self.branches, id="branches")

    def on_mount(self) -> None:
        self.analysing = True
        self._show()
        self._look_up_game_in_progress()

    def note_help(self) -> None:
        """The position of the game in progress may have been typed in, or pasted."""
        real, match = self._in_progress, self.match
        if real and real.moves and (real.game, real.position) == (match.game, match.position):
            self._in_progress = helped(self.app.archive, real)

    def choose(self, move: Move) -> None:
        self._change(partial(self.variations.play, move))

    def describe(self) -> None:
        match = self.match
        turn = say("board.turn", name=match.to_move.name)
        usual = turn if self.variations.whole_line else say("analysis.start")
        words = self.picking or self.headline or usual
        self.status.report(describe_end(match) if match.outcome else words)

    def watch_settings(self, before: Settings, settings: Settings) -> None:
        if before.game != settings.game:
            self._turn_to(settings.game)

    def on_paste(self, event: events.Paste) -> None:
        try:
            self._go_to(self.match.game.parse(event.text))
        except TttError as error:
            self.status.warn(explain(error))

    def on_move_list_picked(self, message: MoveList.Picked) -> None:
        self._go_to(self.variations.whole_line[: message.ply])

    def on_variation_list_picked(self, message: VariationList.Picked) -> None:
        self._go_to(message.line)

    def action_step(self, plies: int) -> None:
        self._change(partial(self.variations.step, plies))

    def action_switch(self) -> None:
        self._change(self.variations.switch)

    def action_delete(self) -> None:
        self._change(self.variations.delete)

    def action_switch_game(self) -> None:
        self._turn_to(self.settings.changed(game=self.match.game.key).next_game)

    def action_position(self) -> None:
        question = WhichPosition(self.match.game, name_of(*self.match.moves))
        self.app.push_screen(question, self._go_to)

    def action_copy(self) -> None:
        copy(self, name_of(*self.match.moves))

    def action_review(self) -> None:
        self.app.push_screen(ReviewScreen(self._after(self.variations.whole_line)))

    def action_play_on(self) -> None:
        self.app.push_screen(WhichOpponent(self.match.game, self.settings), self._play)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        line, whole = self.variations.line, self.variations.whole_line
        match action, parameters:
            case "step", (int(plies),):
                return line != whole if plies > 0 else bool(line)
            case "switch", _:
                return len(self.variations.branches) > 1
            case "delete" | "copy", _:
                return bool(line)
            case "review", _:
                return bool(whole)
            case "play_on", _:
                return not self.match.outcome
        return super().check_action(action, parameters)

    def _after(self, moves: Moves) -> Match:
        return between_marks(self.variations.game, moves, self.app.settings.symbols, self._first)

    def _turn_to(self, game: str) -> None:
        """Each game keeps its own variations."""
        self.variations = self._by_game.setdefault(game, Variations(game_named(game)))
        self._show()

    def _go_to(self, line: Moves | None) -> None:
        if line is not None:
            self._change(partial(self.variations.go_to, line))

    def _play(self, opponent: str | None) -> None:
        if opponent:
            self.post_message(routes.Play(taken_over(self.settings, self.match, opponent=opponent)))

    def _change(self, change: Callable[[], None]) -> None:
        change()
        self._show()

    def _show(self) -> None:
        tree = self.variations
        self.heading = say("analysis.title", game=game_title(tree.game.key))
        self.match = self._after(tree.line)
        self.move_list.match, self.move_list.current = self._after(tree.whole_line), len(tree.line)
        self.branches.branches, self.branches.current = tree.branches, tree.whole_line
        self.query_one("#branches").display = len(tree.branches) > 1
        self.refresh_bindings()

    @work(group="progress")
    async def _look_up_game_in_progress(self) -> None:
        with suppress(TttError):  # The menu has reported it.
            self._in_progress = await self.app.archive.last_unfinished()
        self.note_help()
