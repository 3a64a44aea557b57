"""What the menu lists, and the command palette too."""

from collections.abc import Collection
from random import Random

from ttt_tui.config.lineup import new_match
from ttt_tui.config.settings import Settings
from ttt_tui.opponents.ladders import ladder, rating_of
from ttt_tui.opponents.registry import opponent_names
from ttt_tui.rules import Game
from ttt_tui.summary import game_title
from ttt_tui.text import say
from ttt_tui.tui.widgets.menu import Entry
from ttt_tui.tui.wording import describe_lineup, describe_opponent, name_opponent

BEATEN = "✓"
PLACES = {
    "online": "ttt_tui.tui.screens.online.lobby:OnlineScreen",
    "puzzle": "ttt_tui.tui.screens.coach.puzzles:PuzzleScreen",
    "daily": "ttt_tui.tui.screens.coach.puzzles:DailyScreen",
    "analysis": "ttt_tui.tui.screens.coach.analysis:AnalysisScreen",
    "explorer": "ttt_tui.tui.screens.coach.explorer:ExplorerScreen",
    "training": "ttt_tui.tui.screens.learning.training:TrainingScreen",
    "history": "ttt_tui.tui.screens.games.history:HistoryScreen",
    "stats": "ttt_tui.tui.screens.games.stats:StatsScreen",
    "settings": "ttt_tui.tui.screens.settings:SettingsScreen",
    "help": "ttt_tui.tui.screens.help:HelpScreen",
}
"""The screens that need nothing to open. Unlike `App.SCREENS`, each is made anew every time."""
ACTIONS = {
    "play": "app.play",
    "continue": "app.resume",
    "game": "app.switch_game",
    "watch": "app.watch",
    "quit": "app.quit",
} | {place: f"app.open({place!r})" for place in PLACES}
KEYS = {
    "play": "p", "continue": "c", "game": "g", "online": "o", "puzzle": "z", "daily": "d",
    "analysis": "a", "explorer": "e", "watch": "w", "training": "n", "history": "y", "stats": "t",
    "settings": "s", "help": "?", "quit": "q",
}  # fmt: skip
"""Each works anywhere in the menu, whichever group is open."""
GROUPS = {
    "top": ("play", "continue", "online", "practice", "computer", "games", "settings"),
    "practice": ("puzzle", "daily", "analysis"),
    "computer": ("explorer", "watch", "training"),
    "games": ("history", "stats"),
}


def entry(name: str, settings: Settings, roomy: bool = False) -> Entry:
    if name == "play":
        about = describe_lineup(new_match(settings, Random(0)))
        if settings.mode == "pvc" and roomy:
            about += "\n" + describe_opponent(settings.chosen_game, settings.opponent)
    else:
        about = say(f"menu.{name}_about", game=game_title(settings.next_game))
    action = ACTIONS.get(name, f"enter({name!r})")
    return Entry(say(f"menu.{name}"), action, about, KEYS.get(name, "›"))


def shortcuts(settings: Settings) -> list[Entry]:
    return [entry(name, settings) for name in KEYS]


def levels(game: Game, beaten: Collection[str], settings: Settings) -> list[Entry]:
    """The ladder, and the way to everyone else."""
    rungs = [_opponent(game, rung.opponent, rung.opponent in beaten) for rung in ladder(game)]
    friend = Entry(say("mode.pvp"), "choose('pvp')", say("menu.pvp_about"))
    return [*rungs, friend, entry("more", settings)]


def other_opponents(game: Game) -> list[Entry]:
    on_ladder = {rung.opponent for rung in game.ladder}
    return [_opponent(game, name) for name in opponent_names(game) if name not in on_ladder]


def _opponent(game: Game, name: str, beaten: bool = False) -> Entry:
    label = f"{name_opponent(game, name)} {BEATEN * beaten}"
    rating = str(rating_of(game, name) or "")
    return Entry(label, f"choose({name!r})", describe_opponent(game, name), rating)
