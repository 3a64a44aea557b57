"""The board screen for an online game: the invitation, the connection, resigning and rematches."""

from functools import partial

from textual import events, on, work
from textual.app import ComposeResult
from textual.widget import AwaitMount

from ttt_tui.errors import TttError
from ttt_tui.match import Match
from ttt_tui.online.client.referee import RemoteReferee
from ttt_tui.online.client.seats import forget_seat, keep_seat
from ttt_tui.online.client.visit import GONE, Visit
from ttt_tui.text import explain, say
from ttt_tui.tui.host import host
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.match import AGAIN, MatchScreen
from ttt_tui.tui.widgets.invitation import Invitation
from ttt_tui.tui.widgets.panel import Panel
from ttt_tui.tui.wording import describe_lineup, refusal_content


class RemoteScreen(MatchScreen):
    """There is no undo, hint or analysis here. The review opens once the game is over."""

    BINDINGS = [key("c", "copy", "copy_link"), key("d", "resign", "resign"), AGAIN]
    referee: RemoteReferee

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.referee)
        self.visit = visit
        self.connection, self.invitation = Panel(visit.referee.match), Invitation()
        self.invitation.display = False
        self.panels = [self.connection]
        self._failure: TttError | None = None
        self._seat_kept: bool | None = None
        self._all_know = bool(visit.referee.match.outcome)
        self._archive = host(self).archive
        if self.referee.seat.mark:
            self.referee.subscribe(self._archive.keep)

    def content(self) -> ComposeResult:
        yield self.invitation
        yield from super().content()

    def on_mount(self) -> None:
        self.referee.on_refusal = lambda error: self.status.warn(explain(error))
        self._stay_connected()

    @on(events.Unmount)
    async def _leave(self) -> None:
        await self.visit.leave()

    def action_back(self) -> None:
        if self._inviting and self.visit.host:  # Nobody came, and now nobody can.
            self._keep_seat(False)
        super().action_back()

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(f"ttt join {self.visit.link}")
        self.status.report(
            say("online.copied" if self.visit.link.invite else "online.copied_watch")
        )

    def action_rematch(self) -> None:
        self.attempt(self.referee.rematch)

    def action_resign(self) -> AwaitMount:
        resign = partial(self.attempt, self.referee.resign)
        return host(self).go.open("confirm", say("online.confirm_resign"), resign)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        referee = self.referee
        if action == "rematch":
            return bool(referee.seat.mark and referee.match.outcome)
        if action == "resign":
            playing = referee.seat.mark and not referee.match.outcome
            return bool(playing and not (self._inviting and self.visit.host))
        if action in {"choose", "choose_at_cursor"} and self._inviting:
            return False
        return super().check_action(action, parameters)

    def follow(self, match: Match) -> None:
        super().follow(match)
        view, mine = self.referee.view, self.referee.seat.mark
        self._all_know = bool(match.outcome) and (self._all_know or len(view.present) == 2)
        # Only the host can tell a guest who is away how the game ended.
        untold = bool(self.visit.host) and not self._all_know
        self._keep_seat(not match.outcome or untold or mine in view.rematch_offers)
        if match.outcome and self.invitation.display and self.is_active:
            self.app.pop_screen()  # The invitation has been withdrawn.
            return
        self.set_heading(describe_lineup(match))
        self.connection.tell(*self._connection())
        self.invitation.show(self.visit.link if self._inviting else None, bool(self.visit.host))
        self.table.display = not self._inviting
        self.refresh_bindings()

    def report(self, match: Match) -> None:
        _, words = self._connection()
        if self._failure:
            self.status.report(refusal_content(explain(self._failure)))
        elif words and (
            not match.outcome or (self.is_cramped and self.referee.view.rematch_offers)
        ):
            self.status.report(words.partition("\n")[0], busy=True)
        else:
            super().report(match)

    @property
    def _inviting(self) -> bool:
        return bool(self.visit.link.invite)

    def _connection(self) -> tuple[str, str]:
        """The state of the connection and, if all is not simply well, what is going on."""
        referee = self.referee
        view, mine = referee.view, referee.seat.mark
        if self._failure:
            return f"○ {say('online.closed')}", ""
        if not referee.connected:
            return f"○ {say('online.offline')}", say("online.reconnecting")
        state = f"● {say('online.connected' if mine else 'online.watching')}"
        if view.waiting:
            return state, say("online.waiting")
        for player in referee.match.players:
            if mine and player.remote and player.mark in view.present and view.rematch_offers:
                theirs = player.mark in view.rematch_offers
                return state, say(
                    "online.offered" if theirs else "online.offering", name=player.name
                )
            if player.remote and not player.opponent and player.mark not in view.present:
                return state, say("online.away", name=player.name)
        return state, ""

    def _keep_seat(self, wanted: bool) -> None:
        seat = self.referee.seat
        if seat.mark and wanted != self._seat_kept:
            self._seat_kept = wanted
            self._archive.attempt(lambda _: keep_seat(seat) if wanted else forget_seat(seat))

    @work(group="connection")
    async def _stay_connected(self) -> None:
        try:
            await self.referee.run()
        except TttError as error:
            self._failure, self.referee.connected = error, False
            self.follow(self.referee.match)
            if error.reason in GONE:
                self._keep_seat(False)
