"""The board screen for an online game: the invitation, the connection, resigning and rematches."""

from collections import Counter
from typing import Self

from textual import events, on, work
from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var

from ttt_tui.config.settings import Settings
from ttt_tui.match import Match
from ttt_tui.online import situation
from ttt_tui.online.client.entering import Consent, enter
from ttt_tui.online.client.online_game import OnlineGame
from ttt_tui.online.client.referee import RemoteReferee
from ttt_tui.online.client.seats import Destination
from ttt_tui.online.wire import GameView
from ttt_tui.rules import Move
from ttt_tui.text import explain, say
from ttt_tui.tui.keys import key
from ttt_tui.tui.repeats import Appeared
from ttt_tui.tui.screens.confirm import Confirm
from ttt_tui.tui.screens.online.invitation import Invitation
from ttt_tui.tui.screens.play.match import AGAIN, MatchScreen


class OnlineGameScreen(MatchScreen):
    """There is no undo, hint or analysis here. The review opens once the game is over."""

    AUTO_FOCUS = ""
    BINDINGS = [
        AGAIN,
        key("c", "copy", "copy_link"),
        key("d", "resign", "resign"),
        key("d", "withdraw", "withdraw"),
    ]
    referee: RemoteReferee

    sharing = var(False, init=False, always_update=True)
    """Whether the link is shown in place of the board."""

    def __init__(self, game: OnlineGame) -> None:
        super().__init__(game.referee)
        self.game, self.invitation = game, Invitation(game)
        self._view = game.referee.view

    @classmethod
    async def entered(cls, destination: Destination, settings: Settings, consent: Consent) -> Self:
        """Connect, and return the game's screen, which must be shown if it is to let go again."""
        return cls(await enter(destination, settings.chosen_game, settings.names[0], consent))

    def content(self) -> ComposeResult:
        yield self.invitation
        yield from super().content()

    def on_mount(self) -> None:
        self.sharing = bool(self.game.link.invite)
        self.referee.on_refusal = lambda error: self.status.warn(explain(error))
        self.game.on_trouble = self.app.complain
        if self.referee.seat.mark:
            self.call_after_refresh(self.app.archive.prepare)
        self.run_worker(self.game.run(), group="connection")

    @on(events.Unmount)
    async def _let_go(self) -> None:
        await self.game.leave()

    def follow(self, match: Match) -> None:
        if not self.app.is_running:  # The widgets are going, and the connection has yet to.
            return
        before, view = self._view, self.referee.view
        self._view = view
        if self.referee.seat.mark and match.moves:
            self.app.archive.keep(match)
        if view.called_off and not view.joined and self.sharing:
            self.call_later(self._go_back)  # The invitation has been withdrawn.
        if before.waiting and not view.waiting:
            self.sharing = False
        if not self.is_active:  # The review is open, or the help.
            self._tell_of_rematch(before, view)
        self.score = Counter({None if who == "Tie" else who: n for who, n in view.score.items()})
        super().follow(match)
        self.describe()
        self.refresh_bindings()

    def watch_sharing(self, sharing: bool) -> None:
        self.invitation.display, self._table.display = sharing, not sharing
        self.set_focus(None if sharing else self.board)
        self.post_message(Appeared())

    def describe(self) -> None:
        super().describe()
        referee, notice = self.referee, self._notice()
        if referee.view.called_off:
            self.board.preview = False
            self.side.add_class("-over").remove_class("-opening")
            self.ending.update(Content("\n").join(self.closing_lines()))
        self.invitation.status.report(notice or self.situation(), busy=bool(notice))
        if referee.trouble:
            self.aside = "" if self.has_class("-narrow") else f"○ {say('online.offline')}"
        else:
            self.aside = f"● {say('online.connected' if referee.seat.mark else 'online.watching')}"

    def situation(self) -> Content:
        view, notice = self.referee.view, self._notice()
        ending = situation.unplayed_ending(view)
        usual = Content.styled(ending, "bold") if ending else super().situation()
        if not notice:
            return usual
        if not self.has_class("-short"):
            return Content.assemble(usual, "\n", (notice, "$text-primary"))
        if view.is_over and not view.rematch_offers:
            return usual + f"  {notice}"
        return Content(notice)  # The board needs all rows but one.

    def choose(self, move: Move) -> None:
        if not self.referee.view.called_off:
            super().choose(move)

    def action_back(self) -> None:
        if self.sharing and not self.game.link.invite:
            self.sharing = False
        else:
            self.call_later(self._go_back)

    def action_copy(self) -> None:
        self.sharing = True
        self.app.copy_to_clipboard(str(self.game.link))
        self.call_after_refresh(self.invitation.status.report, say("online.copied"))

    def action_rematch(self) -> None:
        self.attempt(self.referee.rematch)

    def action_resign(self) -> None:
        self._resign_if(say("online.confirm_resign"))

    def action_withdraw(self) -> None:
        self._resign_if(say("online.withdraw"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        view, mine = self.referee.view, self.referee.seat.mark
        if action == "rematch":
            return situation.may_offer_rematch(view, mine) and not self.referee.trouble
        if action in {"resign", "withdraw"}:
            return bool(mine) and not view.is_over and view.waiting == (action == "withdraw")
        return super().check_action(action, parameters)

    @work(exclusive=True, group="question")
    async def _resign_if(self, question: str) -> None:
        if await self.app.push_screen_wait(Confirm(question)):
            self.attempt(self.referee.resign)

    async def _go_back(self) -> None:
        await self.game.withdraw()  # First, so that the menu finds the seats as they will be.
        if self.is_active:
            self.dismiss()

    def _tell_of_rematch(self, before: GameView, view: GameView) -> None:
        if view.id != before.id:
            self.notify(say("online.rematch_began"), markup=False)
        elif set(view.rematch_offers) - {*before.rematch_offers, self.referee.seat.mark}:
            self.notify(self._notice(), markup=False)

    def _notice(self) -> str:
        """What is going on, if the game is not simply being played."""
        view, mine, trouble = self.referee.view, self.referee.seat.mark, self.referee.trouble
        if not trouble:
            return situation.notice(view, mine)
        lost = trouble.reason == "unreachable"
        return situation.disconnection(view, mine) if lost else explain(trouble)
