"""The screen of an online game: the invitation, the board, resigning and rematches."""

from time import monotonic

from textual import work
from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var

from ttt_tui.errors import TttError
from ttt_tui.match import Mark, Match, other_mark
from ttt_tui.online import situation
from ttt_tui.online.client.online_game import OnlineGame
from ttt_tui.online.client.referee import Request
from ttt_tui.online.wire import GameView
from ttt_tui.rules import Move
from ttt_tui.text import explain, say
from ttt_tui.tui.input_rules import ContentAppeared
from ttt_tui.tui.keys import key
from ttt_tui.tui.scores import Score
from ttt_tui.tui.screens.board_page import BoardPage
from ttt_tui.tui.screens.online.invitation import Invitation, TunnelBox
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.widgets.dialog import Dialog
from ttt_tui.tui.widgets.move_list import MoveList
from ttt_tui.tui.widgets.notices import EndingNotice, RulesNotice
from ttt_tui.tui.widgets.result_box import MENU_KEY, RESULT_KEYS, USUAL_OFFERS, Offer, ResultBox
from ttt_tui.tui.widgets.scoreboard import Scoreboard
from ttt_tui.tui.wording import describe_lineup

SPARE_ROWS = 8
"""The rows that are left for the board in the shortest window, under two lines of status."""
PAUSE_SECONDS = 10
"""After a wait this long, the player may be looking at another window."""


class OnlineGameScreen(BoardPage):
    """Shows what the server says of a game. It has no undo or coach, and a review only at the end.

    While the link is being shared, an `Invitation` stands in place of the board and its panel.
    """

    AUTO_FOCUS = ""
    REPLACES = "all"
    BINDINGS = [
        key("c", "copy", "copy_link"),
        *RESULT_KEYS,
        key("i", "invite_again", "invite_again"),
        key("t", "tunnel", "tunnel"),
        key("u,i,a", "refuse_help"),
        key("g,d", "resign", "resign"),
        key("x", "call_off", "call_off"),
        key("d", "withdraw", "withdraw"),
        key("escape", "stop_sharing", "back"),
        MENU_KEY,
    ]

    view: var[GameView] = var(None, init=False, bindings=True)  # type: ignore[arg-type]
    """The server's latest account of the game."""
    trouble: var[TttError | None] = var(None, init=False, bindings=True)
    """What is wrong with the connection, if anything."""
    is_sharing = var(False, init=False, always_update=True, bindings=True)
    score: var[Score] = var(Score)
    offers: var[tuple[Offer, ...] | None] = var(None)
    is_delayed = var(False)
    """Whether something other than a move is being waited for, such as a player or the server."""

    def __init__(self, game: OnlineGame) -> None:
        match = game.referee.match
        super().__init__(describe_lineup(match), match, playable=match.has_local_person)
        self.set_reactive(OnlineGameScreen.view, game.referee.view)
        self.game, self.referee = game, game.referee
        self.invitation = Invitation(game)
        self.set_class(bool(game.host), "-hosting")
        self._moved_at = monotonic()

    def compose_body(self) -> ComposeResult:
        yield self.invitation
        self.invitation.status.data_bind(
            text=BoardPage.status_text, is_busy=OnlineGameScreen.is_delayed
        )
        yield from super().compose_body()

    def compose_panel(self) -> ComposeResult:
        yield Scoreboard(self.match).data_bind(
            BoardPage.match, Page.settings, OnlineGameScreen.score
        )
        yield MoveList(self.match).data_bind(BoardPage.match, Page.settings)
        yield RulesNotice(self.match).data_bind(BoardPage.match)
        yield EndingNotice().data_bind(BoardPage.match)
        yield ResultBox().data_bind(BoardPage.match, OnlineGameScreen.offers, Page.window)

    def on_mount(self) -> None:
        self.is_sharing = self.view.waiting and bool(self.game.link.invite)
        self.referee.on_refusal = lambda error: self.status.warn(explain(error))
        self.game.on_trouble = self.app.report_problem
        self.referee.subscribe(self._follow_server)
        self._follow_server(self.match)
        if self.referee.seat.mark:
            self.call_after_refresh(self.app.archive.prepare)
        self.run_worker(self.game.run(), group="connection")

    async def on_unmount(self) -> None:
        self.app.call_for_attention("")
        await self.game.leave()

    def play_move(self, move: Move) -> None:
        if not self.view.is_over:
            self.referee.play(move)

    def watch_view(self, before: GameView, view: GameView) -> None:
        self.board.shows_cursor = not view.called_off
        if view.called_off and not view.joined and self.is_sharing:
            self.call_later(self._go_back)  # The invitation has been withdrawn.
        arrivals = {*view.present} - {*before.present}
        guest_is_back = view.reinviting and view.invited in arrivals
        has_ended = view.is_over and not before.is_over
        if guest_is_back or has_ended or (before.is_inviting and not view.is_inviting):
            self.is_sharing = False
        if not self.is_active:  # The review is open, or the help.
            self._tell_of_rematch(before, view)
        if not (mine := self.referee.seat.mark):
            return
        self._call_player_back(before, view, mine)
        if view.id == before.id and mine in {*before.rematch_offers} - {*view.rematch_offers}:
            self.notify(say("online.offer_dropped"), markup=False)
        top = self.app.screen
        has_arrived = before.waiting > view.waiting or other_mark(mine) in arrivals
        if (has_ended or has_arrived) and not before.is_over and isinstance(top, Dialog):
            top.dismiss()  # It asks about a game that is no longer as it was.

    def watch_is_sharing(self, is_sharing: bool) -> None:
        self.invitation.display, self.query_one(".table").display = is_sharing, not is_sharing
        self.set_focus(None if is_sharing else self.board)
        self.post_message(ContentAppeared())

    def compute_remark(self) -> str:
        if self.trouble:
            return "" if self.window.is_narrow else f"○ {say('online.offline')}"
        return f"● {say('online.connected' if self.referee.seat.mark else 'online.watching')}"

    def compute_status_text(self) -> Content:
        ending, notice = situation.unplayed_ending(self.view), self._notice()
        usual = Content.styled(ending, "bold") if ending else super().compute_status_text()
        if not notice.cause:
            return usual
        if self.is_sharing:
            return Content(str(notice) if self.trouble else notice.cause)
        if not self.window.is_short:
            return Content.assemble(usual, "\n", (str(notice), "$text-primary"))
        # In a short window, advice hides some of Ultimate's nine rows. It waits while they matter.
        may_move = self.match.to_move.is_local_person and not self.trouble
        needs_rows = self.match.game.rows > SPARE_ROWS and (may_move or self.view.is_over)
        words = notice.cause if needs_rows else str(notice)
        if self.view.is_over and not self.view.rematch_offers:
            return usual + f"  {words}"
        return Content(words)

    def compute_is_delayed(self) -> bool:
        return bool(self._notice().cause)

    def compute_is_busy(self) -> bool:
        return bool(self.match.to_move.opponent) and not self.view.is_over

    def compute_previews_move(self) -> bool:
        return self.match.to_move.is_local_person and not self.view.called_off

    def compute_score(self) -> Score:
        return Score({None if who == "Tie" else who: n for who, n in self.view.score.items()})

    def compute_offers(self) -> tuple[Offer, ...] | None:
        if not self.view.is_over:
            return None
        again, review, share = USUAL_OFFERS
        offers = [again] if self.check_action("rematch", ()) else []
        return tuple(offers if self.view.called_off else [*offers, review, share])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        view, my_mark = self.view, self.referee.seat.mark
        match action:
            case "rematch":
                return situation.may_offer_rematch(view, my_mark) and not self.trouble
            case "copy":  # Otherwise its key shares the finished game.
                return self.is_sharing or not (self.match.outcome and self.match.moves)
            case "stop_sharing":
                return self.is_sharing and not (view.waiting and self.game.link.invite)
            case "invite_again":
                may_invite = situation.may_invite_again(view, my_mark)
                return may_invite and not (self.trouble or self.is_sharing)
            case "tunnel":
                return bool(self.game.host and (self.is_sharing or self.referee.seat.tunnel))
            case "call_off":
                return situation.may_call_off(view, my_mark) and not self.is_sharing
            case "refuse_help":
                return not view.is_over
            case "resign" | "withdraw":
                return bool(my_mark) and not view.is_over and view.waiting == (action == "withdraw")
        return super().check_action(action, parameters)

    def action_back(self) -> None:
        self.call_later(self._go_back)

    def action_stop_sharing(self) -> None:
        self.is_sharing = False

    def action_copy(self) -> None:
        self.is_sharing = True
        self.app.copy_to_clipboard(str(self.game.link))
        self.invitation.status.notice = Content(say("online.copied"))

    @work(exclusive=True, group="invitation")
    async def action_invite_again(self) -> None:
        with self.showing_refusal():
            await self.game.invite_again()
            self.is_sharing = True

    def action_tunnel(self) -> None:
        title, box = say("online.tunnel_title"), TunnelBox(self.referee.seat)
        self.app.push_screen(Dialog(title, box, classes="-broad"), self._use_tunnel)

    def action_refuse_help(self) -> None:
        self.status.warn(say("online.no_help"))

    def action_rematch(self) -> None:
        with self.showing_refusal():
            self.referee.send("rematch")

    def action_resign(self) -> None:
        self._send_if_confirmed(say("online.confirm_resign"), "resign")

    def action_call_off(self) -> None:
        self._send_if_confirmed(say("online.confirm_call_off"), "call-off")

    def action_withdraw(self) -> None:
        self._send_if_confirmed(say("online.withdraw"), "resign")

    def _follow_server(self, match: Match) -> None:
        if not self.app.is_running:  # The widgets are going, and the connection has yet to.
            return
        if self.referee.seat.mark and match.moves:
            self.app.archive.save_match(match)
        self.match, self.trouble, self.view = match, self.referee.trouble, self.referee.view

    @work(exclusive=True, group="question")
    async def _send_if_confirmed(self, question: str, request: Request) -> None:
        if await self.app.push_screen_wait(Dialog(question)):
            with self.showing_refusal():
                self.referee.send(request)

    async def _use_tunnel(self, tunnel: str | None) -> None:
        if tunnel is not None:
            with self.showing_refusal():
                await self.game.use_tunnel(tunnel)
                self.invitation.draw()
                self.is_sharing = True

    def _call_player_back(self, before: GameView, view: GameView, mine: Mark) -> None:
        """Ring, and name the window, when the friend joins or moves after a pause."""
        name = view.name_of(other_mark(mine))
        if (view.id, view.ply) != (before.id, before.ply):
            waited, self._moved_at = monotonic() - self._moved_at, monotonic()
            is_news = view.ply and view.to_move == mine and waited >= PAUSE_SECONDS
            self.app.call_for_attention(say("online.has_moved", name=name) if is_news else "")
        elif situation.is_inviter(before, mine) and not (view.is_inviting or view.is_over):
            self.app.call_for_attention(say("online.has_joined", name=name))

    async def _go_back(self) -> None:
        await self.game.withdraw()  # First, so that the menu finds the seats as they will be.
        if self.is_active:
            self.dismiss()

    def _tell_of_rematch(self, before: GameView, view: GameView) -> None:
        if view.id != before.id:
            self.notify(say("online.rematch_began"), markup=False)
        elif set(view.rematch_offers) - {*before.rematch_offers, self.referee.seat.mark}:
            self.notify(self._notice().cause, markup=False)

    def _notice(self) -> situation.Notice:
        """Return what is being waited for, and what the player can do about it."""
        view, my_mark = self.view, self.referee.seat.mark
        if not self.trouble:
            return situation.while_connected(view, my_mark)
        if self.trouble.reason in {"unreachable", "not_answering"}:
            return situation.while_disconnected(view, my_mark)
        if self.trouble.reason == "no_such_game":
            return situation.Notice(say("online.game_gone"))
        return situation.Notice(explain(self.trouble))
