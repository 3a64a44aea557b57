"""The user's choices, and the file that remembers them."""

from typing import Any, Literal, NamedTuple, get_args

from ttt_tui.config.names import check_name, check_symbols
from ttt_tui.errors import BadInput, TttError
from ttt_tui.files import config_path, read_toml, update_toml
from ttt_tui.games import DEFAULT_GAME, GAMES, game_named
from ttt_tui.match import Mark
from ttt_tui.opponents.registry import DEFAULT_OPPONENT, opponent_names
from ttt_tui.rules import Game
from ttt_tui.text import explain

FILE = "settings.toml"

Mode = Literal["pvc", "pvp", "cvc"]
First = Literal["human", "computer", "random"]
THEMES = (
    "midnight", "paper", "projector", "catppuccin-mocha", "catppuccin-latte", "dracula", "gruvbox",
    "nord", "solarized-dark", "solarized-light", "tokyo-night", "textual-dark", "textual-light",
)  # fmt: skip
CHOICES: dict[str, tuple[str, ...]] = {
    "game": tuple(GAMES),
    "mode": get_args(Mode),
    "symbol": get_args(Mark),
    "first": get_args(First),
    "difficulty": tuple({name: 0 for game in GAMES.values() for name in opponent_names(game)}),
    "theme": THEMES,
}


class Settings(NamedTuple):
    """Each field is a key of settings.toml."""

    game: str = DEFAULT_GAME
    mode: Mode = "pvc"
    difficulty: str = DEFAULT_OPPONENT
    symbol: Mark = "X"
    first: First = "human"
    symbols: tuple[str, str] = ("X", "O")
    names: tuple[str, str] = ("", "")
    theme: str = THEMES[0]
    learning: bool = True

    @property
    def rules(self) -> Game:
        return game_named(self.game)

    @property
    def opponent(self) -> str:
        """The difficulty, unless this game lacks it."""
        return (
            self.difficulty if self.difficulty in opponent_names(self.rules) else DEFAULT_OPPONENT
        )

    def same_lineup(self, other: "Settings") -> bool:
        """Whether the two differ at most in what can change in mid-game."""
        return (
            self._replace(symbols=other.symbols, theme=other.theme, learning=other.learning)
            == other
        )


def check_setting(key: str, value: object) -> Any:
    """Return a setting's value in its proper form, or raise an error that names the cause."""
    if key in CHOICES:
        for choice in CHOICES[key]:
            if choice.lower() == str(value).strip().lower():
                return choice
        raise BadInput("unknown_choice", value=value, choices=", ".join(CHOICES[key]))
    import msgspec

    try:
        if key == "symbols":
            return check_symbols(msgspec.convert(value, list[str]))
        typed = msgspec.convert(value, Settings.__annotations__[key])
    except msgspec.ValidationError as error:
        raise BadInput("wrong_type", cause=error) from error
    return tuple(map(check_name, typed)) if key == "names" else typed


def load_settings() -> tuple[Settings, list[TttError]]:
    """The saved settings, with defaults for whatever is broken, and what that was."""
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


def save_settings(**changes: object) -> None:
    """Remember these choices, and leave the others as the file has them."""
    update_toml(config_path(FILE), changes)
