"""Reads who takes part from a command line: opponents by name, and bots by path."""

from collections.abc import Sequence
from os.path import isfile, lexists
from typing import NamedTuple

from ttt_tui.errors import BadInput
from ttt_tui.opponents.bots.programs import (
    CannotRun,
    Program,
    check_syntax,
    find_program,
    program_at,
    with_distinct_labels,
)
from ttt_tui.opponents.registry import check_opponent, has_opponent, is_path, name_of_bot
from ttt_tui.rules import Game
from ttt_tui.text import explain


class Entrant(NamedTuple):
    """A built-in opponent or, if it has a program, a bot."""

    opponent: str
    """Its name in a match and in history."""
    program: Program | None = None
    why_it_cannot_run: str | None = None
    """A sentence, if its file is no program. It then takes no part."""

    @property
    def name(self) -> str:
        return name_of_bot(self.opponent) if self.program else self.opponent


def read_entrants(game: Game, texts: Sequence[str]) -> list[Entrant]:
    """Return the entrants of a command line, or refuse a file that cannot run."""
    for text in filter(is_path, texts):
        find_program(text)
    return _named(game, texts)


def read_all_entrants(game: Game, texts: Sequence[str]) -> list[Entrant]:
    """Return the entrants of a command line, of which some may say why they cannot run.

    If none of the bots' files exists, the command itself must be wrong, and so it is refused.
    """
    paths = list(filter(is_path, texts))
    if paths and not any(lexists(program_at(text).path) for text in paths):
        find_program(paths[0])  # It raises the error that says so.
    return [
        entrant._replace(why_it_cannot_run=_why_it_cannot_run(text)) if entrant.program else entrant
        for text, entrant in zip(texts, _named(game, texts), strict=True)
    ]


def _why_it_cannot_run(text: str) -> str | None:
    try:
        check_syntax(find_program(text), text)
    except CannotRun as error:
        return explain(error)
    return None


def _named(game: Game, texts: Sequence[str]) -> list[Entrant]:
    """Make the entrants, giving different ones different names."""
    paths = {text: program_at(text) for text in texts if is_path(text)}
    programs = with_distinct_labels(paths.values())
    bots = {text: programs[program.path] for text, program in paths.items()}
    return [
        Entrant(bots[text].opponent, bots[text]) if text in bots else _built_in(game, text)
        for text in texts
    ]


def _built_in(game: Game, text: str) -> Entrant:
    if not has_opponent(game, text) and isfile(text):  # noqa: PTH113 (It never raises.)
        raise BadInput("bot_needs_path", name=text)
    return Entrant(check_opponent(game, text))
