"""Remembers whose turn it is to start against the computer, from one visit to the next."""

from concurrent.futures import Executor
from contextlib import suppress

from ttt_tui.config.settings import Settings
from ttt_tui.errors import TttError
from ttt_tui.files import data_path, drafting, read_text
from ttt_tui.match import Match

FILE = "turns.txt"
"""It lists the games that the computer is to start. The history is too slow to open for that."""


class Turns:
    """Whose turn it is to start each game. Nothing is lost if the file cannot be used."""

    def __init__(self, writer: Executor, *, is_afresh: bool) -> None:
        self._writer, self._theirs = writer, set[str]()
        with suppress(TttError):
            self._theirs = set() if is_afresh else set(read_text(data_path(FILE)).split())

    def applied_to(self, settings: Settings) -> Settings:
        """Return settings that say who starts, if these say to take turns."""
        first = "computer" if settings.game in self._theirs else "human"
        return settings.changed(first=first) if settings.first == "alternate" else settings

    def note(self, match: Match) -> None:
        """Pass the turn on, if this is a whole game against the computer."""
        if match.computer and match.outcome and not match.start_ply:
            key, has_started = match.game.key, match.players[0].is_local_person
            self._theirs = self._theirs | {key} if has_started else self._theirs - {key}
            self._writer.submit(_save, sorted(self._theirs))


def _save(games: list[str]) -> None:
    with suppress(TttError), drafting(data_path(FILE)) as draft:
        draft.write_text("\n".join(games), "utf-8")
