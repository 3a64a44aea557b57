"""The user's choices, and the file that remembers them."""

import json
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, Self, get_args

from ttt_tui.config.names import check_name, check_symbols
from ttt_tui.errors import BadInput, TttError
from ttt_tui.files import config_path, read_toml, update_toml
from ttt_tui.games import DEFAULT_GAME, GAMES, game_named
from ttt_tui.match import Mark
from ttt_tui.opponents.registry import (
    BOT,
    DEFAULT_OPPONENT,
    check_opponent,
    has_opponent,
    opponent_names,
)
from ttt_tui.rules import Game
from ttt_tui.text import explain, say

FILE = "settings.toml"

Mode = Literal["pvc", "pvp", "cvc"]
First = Literal["alternate", "human", "computer", "random"]
THEMES = (
    "midnight", "paper", "projector", "terminal", "catppuccin-mocha", "catppuccin-latte", "dracula",
    "gruvbox", "nord", "solarized-dark", "solarized-light", "tokyo-night", "textual-dark",
    "textual-light",
)  # fmt: skip
CHOICES: dict[str, tuple[str, ...]] = {
    "game": tuple(GAMES),
    "mode": get_args(Mode),
    "symbol": get_args(Mark),
    "first": get_args(First),
    "theme": THEMES,
}


class Settings(NamedTuple):
    """The user's choices. Each field is a key of settings.toml."""

    game: str = DEFAULT_GAME
    mode: Mode = "pvc"
    difficulty: str = DEFAULT_OPPONENT
    """The opponent in `game`, and in any other game that `levels` does not name."""
    levels: Mapping[str, str] = {}
    """The opponent that each of the other games was left at."""
    second_opponent: str = ""
    """Who plays O when two computers play. If empty, the opponent plays itself."""
    symbol: Mark = "X"
    first: First = "alternate"
    symbols: tuple[str, str] = ("X", "O")
    names: tuple[str, str] = ("", "")
    theme: str = THEMES[0]
    learning: bool = True
    coach: bool = False
    """Whether the computer waits after a mistake, and the coach offers to take it back."""
    banter: bool = True

    @property
    def chosen_game(self) -> Game:
        return game_named(self.game)

    @property
    def next_game(self) -> str:
        games = list(GAMES)
        return games[(games.index(self.game) + 1) % len(games)]

    @property
    def opponent(self) -> str:
        return self.opponent_in(self.game)

    def opponent_in(self, game: str) -> str:
        """Return the opponent chosen for a game, or the default if the game lacks it."""
        own = self.difficulty if game == self.game else self.levels.get(game)
        if own and own.startswith(BOT):  # Only the command line can have put it there.
            return own
        name = own or self.difficulty
        return name if has_opponent(GAMES[game], name) else DEFAULT_OPPONENT

    def changed(self, **changes: Any) -> Self:
        """Return changed settings. Each game keeps its opponent unless `levels` names one."""
        new = self._replace(**changes)
        if changes.keys().isdisjoint({"game", "levels"}):
            return new
        levels = {game: self.opponent_in(game) for game in GAMES} | changes.get("levels", {})
        return new._replace(difficulty=levels.pop(new.game), levels=levels)

    def same_lineup(self, other: "Settings") -> bool:
        """Return whether the two would start the same match."""
        fields = ("game", "mode", "opponent", "second_opponent", "symbol", "first", "names")
        return all(getattr(self, field) == getattr(other, field) for field in fields)


def check_setting(key: str, value: Any) -> Any:
    """Return a setting's value in its proper form, or raise an error that names the cause."""
    if key in CHOICES:
        for choice in CHOICES[key]:
            if choice.lower() == str(value).strip().lower():
                return choice
        raise BadInput("unknown_choice", value=value, choices=", ".join(CHOICES[key]))
    match key, value:
        case "symbols", list() if all(isinstance(each, str) for each in value):
            return check_symbols(value)
        case "names", [str(one), str(two)]:
            return check_name(one), check_name(two)
        case "levels", dict():
            games = {game_named(game): str(name) for game, name in value.items()}
            return {game.key: check_opponent(game, name) for game, name in games.items()}
        case ("learning" | "coach" | "banter", bool()) | ("second_opponent", ""):
            return value
        case "difficulty" | "second_opponent", _:
            return _check_any_opponent(str(value))
    example = json.dumps(Settings._field_defaults[key])
    raise BadInput("wrong_type", cause=say("error.example", value=example))


def _check_any_opponent(name: str) -> str:
    for game in GAMES.values():
        if has_opponent(game, name):
            return check_opponent(game, name)
    names = dict.fromkeys(each for game in GAMES.values() for each in opponent_names(game))
    raise BadInput("unknown_choice", value=name, choices=", ".join([*names, "rated-N"]))


def load_settings() -> tuple[Settings, list[TttError]]:
    """Return the saved settings, with defaults for what is broken, and the errors found."""
    path = config_path(FILE)
    try:
        table = read_toml(path)
    except BadInput as error:
        return Settings(), [error]
    values: dict[str, Any] = {}
    problems: list[TttError] = []
    for key, value in table.items():
        if key.lower() not in Settings._fields:
            problems.append(BadInput("unknown_key", file=path, key=key))
            continue
        try:
            values[key.lower()] = check_setting(key.lower(), value)
        except BadInput as error:
            problems.append(BadInput("bad_setting", file=path, key=key, cause=explain(error)))
    return Settings(**values), problems


def save_settings(**changes: Any) -> None:
    """Make these changes to the file, whatever options this run was started with."""
    saved, _ = load_settings()
    new = saved.changed(**changes)._asdict()
    altered = {key for key, value in saved._asdict().items() if value != new[key]}
    update_toml(config_path(FILE), {key: new[key] for key in new if key in {*changes, *altered}})
