"""What a teacher chooses on the training screen."""

from math import ceil
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import VerticalGroup

from ttt_tui.games import GAMES
from ttt_tui.learning.learner import Teaching
from ttt_tui.opponents.names import name_opponent
from ttt_tui.rules import Game
from ttt_tui.summary import game_title
from ttt_tui.text import say
from ttt_tui.tui.keys import key
from ttt_tui.tui.widgets.choice import Choice


class Speed(NamedTuple):
    """How quickly the training runs."""

    games: int
    """The most games in one round."""
    pause: float
    """The seconds after each round or, if that is one game, after each move."""
    growth: float | None = None
    """If given, a round has only this share of the games that the learner has played so far."""

    @property
    def is_game_by_game(self) -> bool:
        return self.games == 1

    def round_after(self, played: int) -> int:
        """Return the number of games in the next round."""
        return min(ceil(self.growth * played) or 1, self.games) if self.growth else self.games


SPEEDS = {
    "watch": Speed(1, 0.4),
    "brisk": Speed(20, 0.1),
    # The charts' scale is logarithmic, so at this speed their lines grow at a steady pace.
    "rising": Speed(20_000, 0.08, growth=0.03),
    "flat": Speed(20_000, 0),
}
SHARES = (0, 0.03, 0.1, 0.25, 0.5, 1)
RATES = (0.01, 0.1, 0.5, 1, 2, 10)
BOTH = "both"
INDENT = 9


class TrainingControls(VerticalGroup):
    """The choosers for who trains, how quickly, and how it is taught."""

    BINDINGS = [key("down,j", "app.focus_next"), key("up,k", "app.focus_previous")]

    def __init__(self, game: Game) -> None:
        """It begins with this game, if that has a learner."""
        super().__init__()
        games = {key: game_title(key) for key, each in GAMES.items() if each.learners}
        self._game = _choice("game", games, game.key if game.learners else next(iter(games)))
        self.who = _choice("who", self._learners(), self.game.learners[0])
        self._speed = _choice("speed", {name: say(f"training.{name}") for name in SPEEDS}, "rising")
        self._explore = _choice("explore", {f"{each:g}": f"{each:.0%}" for each in SHARES}, "0")
        self._rate = _choice("rate", {f"{each:g}": f"×{each:g}" for each in RATES}, "1")

    def compose(self) -> ComposeResult:
        yield from (self._game, self.who, self._speed, self._explore, self._rate)

    @property
    def game(self) -> Game:
        return GAMES[self._game.value]

    @property
    def names(self) -> tuple[str, ...]:
        return self.game.learners if self.who.value == BOTH else (self.who.value,)

    @property
    def speed(self) -> Speed:
        return SPEEDS[self._speed.value]

    @property
    def teaching(self) -> Teaching:
        return Teaching(float(self._explore.value), float(self._rate.value))

    @teaching.setter
    def teaching(self, teaching: Teaching) -> None:
        self._explore.value, self._rate.value = (f"{each:g}" for each in teaching)

    def slow_down(self) -> None:
        """Choose the slowest speed, at which each game is shown."""
        if self._speed.value != "watch":
            self._speed.action_pick("watch")

    def on_choice_changed(self, message: Choice.Changed) -> None:
        if message.choice is self._game:
            self.who.options, self.who.value = self._learners(), self.game.learners[0]

    def _learners(self) -> dict[str, str]:
        names = {name: name_opponent(self.game, name) for name in self.game.learners}
        return names | {BOTH: say("training.both")} if len(names) > 1 else names


def _choice(name: str, options: dict[str, str], value: str) -> Choice:
    return Choice(say(f"training.{name}"), options, value, id=name, indent=INDENT)
