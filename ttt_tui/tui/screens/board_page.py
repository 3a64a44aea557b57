"""The base of every screen that is about one board."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.reactive import var

from ttt_tui.errors import TttError
from ttt_tui.match import Match
from ttt_tui.opponents.names import name_player
from ttt_tui.rules import Move, name_of
from ttt_tui.sharing import share_text
from ttt_tui.text import describe_refusal, explain, say
from ttt_tui.tui.board.scene import Highlight
from ttt_tui.tui.board.widget import Board
from ttt_tui.tui.engines import EngineFailed
from ttt_tui.tui.input_rules import ContentAppeared
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.widgets.advice import Advice, AdvicePanel
from ttt_tui.tui.widgets.key_bar import KeyBar
from ttt_tui.tui.widgets.result_box import ResultBox
from ttt_tui.tui.widgets.status import Status
from ttt_tui.tui.wording import NO_MATCH, mark_content, refusal_content, result_content

TITLE_AND_FOOTER_ROWS = 2


class BoardPage(Page):
    """A page with a board over a status line, and a panel beside them.

    The board shows whatever `match` is set to. A subclass fills the panel in `compose_panel`,
    acts on a move in `play_move`, and may word the status line in `compute_status_text`.
    """

    AUTO_FOCUS = "Board"

    match = var(NO_MATCH, init=False, bindings=True)
    advice: var[tuple[Advice, ...]] = var((), init=False)
    """All that the advice panels of this page are saying, the latest last."""
    picked_board: var[int | None] = var(None, init=False)
    """In Ultimate, the small board that the player has chosen with a first digit."""
    status_text = var(Content())
    is_busy = var(False)
    """Whether the status line shows a spinner."""
    previews_move = var(True)
    """Whether the board shows what the move under its cursor would do."""

    def __init__(self, heading: str, match: Match, *, playable: bool = True) -> None:
        super().__init__(heading)
        self.set_reactive(BoardPage.match, match)
        self.board, self.status = Board(match, playable), Status()

    def compose_body(self) -> ComposeResult:
        with Horizontal(classes="table"):
            yield self.board.data_bind(
                BoardPage.match, Page.palette, preview=BoardPage.previews_move
            )
            with Vertical(classes="panel"):
                yield from self.compose_panel()
            yield self.status.data_bind(text=BoardPage.status_text, is_busy=BoardPage.is_busy)

    def compose_panel(self) -> ComposeResult:
        """Yield the widgets beside the board, from the top down."""
        yield from ()

    def play_move(self, move: Move) -> None:
        """Act on a move that the player picked. An error raised here shows in the status line."""

    def compute_status_text(self) -> Content:
        """Say how the match ended, or else whose turn it is."""
        match, player = self.match, self.match.to_move
        if match.outcome:
            return result_content(match, as_banner=not self.window.is_cramped)
        if self.brief_advice:
            return self.brief_advice
        if player.opponent:
            return Content(say("board.thinking", name=name_player(match, player)))
        is_alone = player.is_local_person and not all(p.is_local_person for p in match.players)
        words = say("board.your_turn" if is_alone else "board.turn", name=player.name)
        if match.game.shape.small_boards_in_play(match.position) and player.is_local_person:
            if match.ply == 0 and self.window.is_cramped and self.picked_board is None:
                return Content(say("board.first_move"))  # There is no panel to give the rules.
            words = self._with_small_board(words)
        return Content.assemble(self.mark_to_move, "  ", words)

    @property
    def mark_to_move(self) -> Content:
        return mark_content(self.match.to_move.mark, self.settings.symbols)

    @property
    def brief_advice(self) -> Content:
        """The latest advice in brief, if the window has no room to show it in full."""
        lines = [each.brief for each in self.advice if each.brief]
        return Content(lines[-1] if lines and self.window.is_cramped else "")

    @property
    def second_digit_prompt(self) -> Content:
        """Words that ask for a cell, if a first digit has picked one of Ultimate's boards."""
        is_picked = self.picked_board is not None
        return Content(self._with_small_board(say("board.your_turn")) if is_picked else "")

    @contextmanager
    def showing_refusal(self) -> Iterator[None]:
        """Show in the status line why the block was refused, if it raises one of our errors."""
        try:
            yield
        except TttError as error:
            self.status.warn(describe_refusal(error))

    def copy_text(self, text: str) -> None:
        """Copy a text, and show its last line too, since nothing tells whether it was taken."""
        self.app.copy_to_clipboard(text)
        *board, last = text.splitlines()
        words = say("share.copied", command=last) if board else say("replay.copied", moves=last)
        self.status.notice = Content(words)

    def on_mount(self) -> None:
        self.watch(self, "match", self._follow_match)
        self.watch(self.board, "picked_board", partial(setattr, self, "picked_board"), init=False)
        self.watch(self.status, "virtual_size", self._make_room_for_board, init=False)
        self.watch(self, "window", self._make_room_for_board, init=False)

    def on_board_move_chosen(self, message: Board.MoveChosen) -> None:
        if message.move not in self.match.game.moves:
            self._refuse_key(name_of(message.move))
            return
        with self.showing_refusal():
            self.play_move(message.move)

    def on_key(self, event: events.Key) -> None:
        """Say why a character does nothing, unless that would cover the result of a game."""
        shows_result = self.board.has_focus and self.match.outcome
        if shows_result or not event.is_printable or event.key in self.active_bindings:
            return
        is_bound = any(each.key == event.key for each in Binding.make_bindings(self.BINDINGS))
        # A newcomer who types x for their X needs to hear of the digits.
        is_own_mark = self.board.has_focus and event.key == self.match.to_move.mark.lower()
        if is_bound and not is_own_mark:
            self.status.warn(say("board.unavailable"))
        elif self.board.has_focus:
            self._refuse_key(event.character or "")

    def on_advice_panel_changed(self, message: AdvicePanel.Changed) -> None:
        panels = sorted(self.query(AdvicePanel), key=lambda panel: panel is message.panel)
        self.advice = tuple(each for panel in panels for each in panel.advice.values())

    def on_result_box_toggled(self, message: ResultBox.Toggled) -> None:
        self.set_class(message.is_shown, "-over")

    def on_result_box_share_wanted(self) -> None:
        self.copy_text(share_text(self.match))

    def on_engine_failed(self, message: EngineFailed) -> None:
        self.status.notice = refusal_content(explain(message.error))

    def watch_advice(self, advice: tuple[Advice, ...]) -> None:
        self.board.notes = {move: note for each in advice for move, note in each.notes.items()}
        self.board.flags = {side: cells for each in advice for side, cells in each.flags.items()}
        self.board.numbers_rows = bool(advice)
        highlights = [each.highlight for each in advice if each.highlight]
        self.board.highlight = highlights[-1] if highlights else Highlight()

    def _follow_match(self, before: Match, match: Match) -> None:
        self.set_class(match.game.shape.kind == "nested", "-nested")
        self.set_class(match.ply < 2, "-opening")
        if before.moves != match.moves:
            self.status.uncover()
            if self.board.can_focus:
                # Posted to the page, it would start the paint a frame before the status is ready.
                self.app.post_message(ContentAppeared())

    def _with_small_board(self, turn: str) -> str:
        """Add to the words for a turn in Ultimate the small board that it must be played in."""
        if self.picked_board is not None:
            return say("board.picked", turn=turn, board=self.picked_board + 1)
        only, *others = self.match.game.shape.small_boards_in_play(self.match.position)
        return say("board.any_board" if others else "board.one_board", turn=turn, board=only + 1)

    def _make_room_for_board(self) -> None:
        """Hide the footer while a status of two lines would otherwise cut off part of the board."""
        needed = self.match.game.rows + self.status.virtual_size.height + TITLE_AND_FOOTER_ROWS
        self.query_one(KeyBar).display = self.window.height >= needed

    def _refuse_key(self, character: str) -> None:
        last = self.match.game.shape.last_digit
        self.status.warn(say("error.no_such_key", move=character, last=last))
