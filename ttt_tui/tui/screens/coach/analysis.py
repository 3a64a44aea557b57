"""The analysis board, on which both sides are played freely and every line is kept."""

from textual import events, work
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content
from textual.reactive import var
from textual.widgets import Input

from ttt_tui.coach.variations import Variations, match_from_moves
from ttt_tui.coach.words import list_moves
from ttt_tui.config.settings import Settings
from ttt_tui.errors import TttError
from ttt_tui.games import game_named
from ttt_tui.lineup import take_over
from ttt_tui.match import Match
from ttt_tui.notation import game_named_in
from ttt_tui.opponents.ladders import level_of
from ttt_tui.rules import Game, Move, Moves, name_of
from ttt_tui.storage.archive import deferred
from ttt_tui.summary import game_title
from ttt_tui.text import explain, say
from ttt_tui.tui.keys import EARLY, key
from ttt_tui.tui.screens.board_page import BoardPage
from ttt_tui.tui.screens.menu.entries import opponents
from ttt_tui.tui.showcase import showcase
from ttt_tui.tui.widgets.coach_panel import COACH_KEYS, CoachPanel
from ttt_tui.tui.widgets.dialog import Dialog
from ttt_tui.tui.widgets.field import TextBox
from ttt_tui.tui.widgets.menu import Menu
from ttt_tui.tui.widgets.move_list import MoveList
from ttt_tui.tui.widgets.text import PlainText
from ttt_tui.tui.widgets.variation_list import VariationList
from ttt_tui.tui.wording import describe_end_of_line, refusal_content


class AnalysisScreen(BoardPage):
    """A board with the value of every move, beside the current line and the other variations."""

    REPLACES = None  # Escape returns to the review that it was opened from.
    BINDINGS = [
        key("u,comma,backspace,pageup", "step(-1)", "undo", rank=EARLY),
        key("full_stop,pagedown", "step(1)", "forward"),
        key("home", "step(-999)"),
        key("end", "step(999)"),
        key("n", "next_variation", "variation"),
        key("f", "position", "position"),
        key("p", "play_on", "play_on"),
        key("v", "review", "review"),
        key("c", "copy", "copy"),
        *COACH_KEYS,
        key("d,delete", "delete", "delete"),
        key("g", "switch_game", "game"),
    ]
    CSS = """
    AnalysisScreen {
        .panel AdvicePanel, &.-short .panel MoveList, &.-narrow .panel MoveList { margin-top: 0; }
        #branches { margin-top: 1; max-height: 40%; }
        &.-short #branches { margin: 0; }
    }
    """

    variations: var[Variations] = var(None, init=False, bindings=True)  # type: ignore[arg-type]
    """The lines of the game on the board. `mutate_reactive` announces each change to them."""

    def __init__(self, match: Match | None = None, ply: int | None = None) -> None:
        """It holds the moves of `match`, and stands after `ply` of them or else after all."""
        # It shares its lines with any analysis board that is open beneath it.
        earlier = [each for each in self.app.screen_stack if isinstance(each, AnalysisScreen)]
        self._by_game: dict[str, Variations] = earlier[0]._by_game if earlier else {}
        match = match or Match.blank(self.app.settings.chosen_game)
        variations = self._variations_of(match.game)
        variations.go_to(match.moves)
        variations.go_to(match.moves[:ply])
        self._first_mark, symbols = match.players[0].mark, self.app.settings.symbols
        shown = match_from_moves(match.game, variations.line, symbols, self._first_mark)
        super().__init__("", shown)
        self.set_reactive(AnalysisScreen.variations, variations)
        self._unfinished: Match | None = None
        self.coach, self.move_list = CoachPanel(self.board), MoveList(self.match)
        self.variation_list = VariationList(compact=True)

    def compose_panel(self) -> ComposeResult:
        yield self.coach.data_bind(BoardPage.match)
        yield self.move_list.data_bind(BoardPage.settings)
        with VerticalGroup(id="branches"):
            yield PlainText(Content.styled(say("analysis.variations"), "bold"))
            yield self.variation_list

    def on_mount(self) -> None:
        self.coach.shows_values = True
        self._look_up_unfinished_game()

    def on_screen_resume(self) -> None:
        self.mutate_reactive(AnalysisScreen.variations)

    def watch_variations(self, variations: Variations) -> None:
        self.heading = say("analysis.title", game=game_title(variations.game.key))
        self.match = self._match_of(variations.line)
        self.move_list.match = self._match_of(variations.whole_line)
        self.move_list.current = len(variations.line)
        self.variation_list.show(variations.branches, self.move_list.match)
        self.query_one("#branches").display = len(variations.branches) > 1

    def watch_settings(self, before: Settings, settings: Settings) -> None:
        if before.game != settings.game:
            self.variations = self._variations_of(settings.chosen_game)
        elif before.symbols != settings.symbols:  # The players are called by their symbols.
            self.mutate_reactive(AnalysisScreen.variations)

    def compute_status_text(self) -> Content:
        if self.match.outcome:
            return describe_end_of_line(self.match)
        turn = say("board.turn", name=self.match.to_move.name)
        usual = turn if self.variations.whole_line else say("analysis.start")
        return self.second_digit_prompt or self.brief_advice or Content(usual)

    def play_move(self, move: Move) -> None:
        self._go_to((*self.variations.line, move))

    def on_help_given(self) -> None:
        """Mark the player's unfinished game as assisted, if its position has been entered here."""
        real, match = self._unfinished, self.match
        if real and real.moves and (real.game, real.position) == (match.game, match.position):
            self._unfinished = self.app.mark_assisted(real)

    def on_paste(self, event: events.Paste) -> None:
        try:
            self._open(read_position(event.text, self.match.game))
        except TttError as error:
            self.status.warn(explain(error))

    def on_move_list_picked(self, message: MoveList.Picked) -> None:
        self._go_to(self.variations.whole_line[: message.ply])

    def on_option_list_option_selected(self, event: VariationList.OptionSelected) -> None:
        self.variations.follow(self.variations.branches[event.option_index].moves)
        self.mutate_reactive(AnalysisScreen.variations)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        line, whole = self.variations.line, self.variations.whole_line
        match action, parameters:
            case "step", (int(plies),):
                return line != whole if plies > 0 else bool(line)
            case "next_variation", _:
                return len(self.variations.branches) > 1
            case "delete" | "copy", _:
                return bool(line)
            case "review", _:
                return bool(whole)
            case "play_on", _:
                return not self.match.outcome
        return super().check_action(action, parameters)

    def action_step(self, plies: int) -> None:
        self._go_to(self.variations.whole_line[: max(self.match.ply + plies, 0)])

    def action_next_variation(self) -> None:
        self.variations.follow_next()
        self.mutate_reactive(AnalysisScreen.variations)

    def action_delete(self) -> None:
        self.variations.delete()
        self.mutate_reactive(AnalysisScreen.variations)

    def action_switch_game(self) -> None:
        next_game = self.settings.changed(game=self.match.game.key).next_game
        self.variations = self._variations_of(game_named(next_game))

    def action_position(self) -> None:
        self.ask(Dialog(say("analysis.ask_position"), PositionBox(self.match)), self._open)

    def action_copy(self) -> None:
        self.copy_text(name_of(*self.match.moves))

    def action_review(self) -> None:
        self.app.open("review", self._match_of(self.variations.whole_line))

    def action_play_on(self) -> None:
        """Ask for an opponent, starting at the player's own level, and play on against it."""
        game = self.match.game
        menu = Menu(opponents(game))
        own = level_of(game, self.settings.opponent_in(game.key))
        menu.highlighted = own.number - 1 if own else 0
        self.ask(Dialog(say("analysis.ask_level"), menu), self._play_against)

    def _variations_of(self, game: Game) -> Variations:
        return self._by_game.setdefault(game.key, Variations(game))

    def _match_of(self, moves: Moves) -> Match:
        game = self.variations.game
        return match_from_moves(game, moves, self.settings.symbols, self._first_mark)

    def _go_to(self, line: Moves) -> None:
        self.variations.go_to(line)
        self.mutate_reactive(AnalysisScreen.variations)

    def _open(self, position: tuple[Game, Moves]) -> None:
        game, moves = position
        self.variations = self._variations_of(game)
        self._go_to(moves)

    def _play_against(self, opponent: str) -> None:
        self.app.play(take_over(self.settings, self.match, opponent=opponent))

    @work
    async def _look_up_unfinished_game(self) -> None:
        self._unfinished = await self.app.look_up(deferred("storage.history:last_unfinished"), None)
        self.on_help_given()


def read_position(text: str, game: Game) -> tuple[Game, Moves]:
    """Return the legal moves in a text and their game: this one, unless the text names another."""
    game = game_named(game_named_in(text) or game.key)
    moves = game.parse(text)
    game.position_after(moves)
    return game, moves


class PositionBox(VerticalGroup):
    """A text box for a dialog. It answers with the position typed, or says what is wrong."""

    def __init__(self, match: Match) -> None:
        about = say("analysis.position_example", moves=list_moves(*showcase(match.game).moves[:3]))
        if match.game.key == "connect4":
            about += f" {say('analysis.position_link')}"
        self._game, self._remark = match.game, PlainText(about)
        box = TextBox(name_of(*match.moves), compact=True)
        box.line_break = "; "  # The rows of a table must stay apart.
        super().__init__(box, self._remark)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            position = read_position(event.value, self._game)
        except TttError as error:
            self._remark.update(refusal_content(explain(error)))
        else:
            self.post_message(Dialog.Answered(position))
