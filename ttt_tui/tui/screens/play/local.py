"""The board screen for a match on this machine, where the computer takes its turns."""

import asyncio
from contextlib import suppress
from time import monotonic

from textual import events, work
from textual.content import Content

from ttt_tui.config.lineup import new_match
from ttt_tui.config.settings import Settings
from ttt_tui.errors import Stopped, TttError
from ttt_tui.match import Mark, Match
from ttt_tui.opponents.bots.terms import Forfeit
from ttt_tui.opponents.ladders import rating_of
from ttt_tui.opponents.registry import BOT, Opponent, needs_engine
from ttt_tui.referee import ComputerTurn, LocalReferee
from ttt_tui.rules import Move
from ttt_tui.text import explain, say
from ttt_tui.tui import routes
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.play.forfeit import ForfeitScreen
from ttt_tui.tui.screens.play.match import AGAIN, MatchScreen
from ttt_tui.tui.widgets.advice import Advice
from ttt_tui.tui.wording import name_opponent, refusal_content
from ttt_tui.tui.work import stoppable

BEAT_SECONDS = 0.45
"""The least time that a reply takes, so that the eye can follow both moves."""
SETTINGS = key("s", "app.open('settings')", "settings")


class LocalScreen(MatchScreen):
    """Thinks in a worker whenever the referee hands out a turn, and stores every change."""

    BINDINGS = [AGAIN, SETTINGS]
    referee: LocalReferee

    def __init__(self, match: Match) -> None:
        super().__init__(LocalReferee(match, self.app.rng, self.opponents(match)))
        self._started_with, self._failure = self.settings, ""
        self._replied, self._hurried = asyncio.Event(), asyncio.Event()

    def opponents(self, match: Match) -> dict[Mark, Opponent]:
        """Those that the referee cannot make from their names. This is asked once, first of all."""
        guests = self.app.guests
        return {p.mark: guest for p in match.players if (guest := guests.get(p.opponent or ""))}

    def on_mount(self) -> None:
        match, archive = self.match, self.app.archive
        archive.track(match)
        self.referee.subscribe(self.keep)
        self._open_archive()
        if any(needs_engine(player.opponent or "") for player in match.players):
            self.load_engine(match.game)

    def follow(self, match: Match) -> None:
        self.app.scores.note(match, self.match)
        self.score = self.app.scores.of(match)
        for player in match.players:
            if guest := self.app.guests.get(player.opponent or ""):
                guest.follow(match)
        self._failure = ""
        super().follow(match)
        if turn := self.referee.computer_turn():
            self._replied.clear()
            self._hurried.clear()
            self._take_turn(turn)

    def describe(self) -> None:
        super().describe()
        crowded = self.has_class("-narrow") or (self.is_cramped and self.match.outcome)
        self.scoreboard.captions = {} if crowded else self.captions()

    @property
    def is_thinking(self) -> bool:
        return super().is_thinking and not self._failure

    def situation(self) -> Content:
        return refusal_content(self._failure) if self._failure else super().situation()

    def captions(self) -> dict[Mark, list[str]]:
        """The lines under each player's name."""
        game, lines = self.match.game, {}
        for player in self.match.players:
            if (name := player.opponent) and not name.startswith(BOT):  # A bot goes by its name.
                lines[player.mark] = [name_opponent(game, name)]
                if rating := rating_of(game, name):
                    lines[player.mark].append(say("board.rating", rating=rating))
        return lines

    def keep(self, match: Match) -> None:
        self.app.archive.keep(match)

    async def reply(self, turn: ComputerTurn, move: Move, asked_at: float) -> None:
        """Play the computer's move, a beat after it was asked for."""
        if self.app.animation_level != "none":
            with suppress(TimeoutError):
                async with asyncio.timeout(asked_at + BEAT_SECONDS - monotonic()):
                    await self._hurried.wait()
        self._replied.set()
        self.referee.finish_turn(turn, move)

    async def ready_for(self, key: events.Key) -> None:
        """A digit that is typed ahead is for the player's next turn."""
        match = self.match
        if key.key.isdigit() and match.has_local_person and match.to_move.opponent:
            self._hurried.set()
            if not match.outcome:
                await self._replied.wait()

    def watch_settings(self, before: Settings, settings: Settings) -> None:
        self._heed_settings()

    def on_screen_resume(self) -> None:
        self._heed_settings()

    def watch_match(self, before: Match, match: Match) -> None:
        if before.moves != match.moves:
            self.advise("settings", None)
        super().watch_match(before, match)

    def action_rematch(self) -> None:
        match, settings = self.match, self.settings
        if not match.outcome:
            self.app.archive.abandon(match)
        moves = match.moves[: match.start_ply] if settings.chosen_game is match.game else ()
        self.post_message(routes.Play(new_match(settings, self.app.rng, moves, match)))

    def _heed_settings(self) -> None:
        if not self.is_active or self.settings.same_lineup(self._started_with):
            self.advise("settings", None)
        elif self.match.ply == self.match.start_ply:
            self._started_with = self.settings
            self.action_rematch()
        else:
            self.advise("settings", Advice(say("settings.title"), say("board.settings_wait")))

    @work(group="archive")
    async def _open_archive(self) -> None:
        await self.wait_for_refresh()
        self.app.archive.prepare()

    @work(exclusive=True, group="computer")
    async def _take_turn(self, turn: ComputerTurn) -> None:
        asked_at = monotonic()
        try:
            await self.wait_for_refresh()
            move = await stoppable(lambda _: turn.think(), turn.stop)
            await self.reply(turn, move, asked_at)
        except Stopped:
            pass
        except Forfeit as forfeit:
            self._replied.set()
            brief = say("forfeit.brief", name=self.match.to_move.name)
            self.advise("forfeit", Advice(say("board.forfeit"), brief))
            self.app.push_screen(ForfeitScreen(forfeit))
            self.referee.resign(turn.position.turn)
        except TttError as error:
            self._failure = explain(error)
            self._replied.set()
            self.describe()
