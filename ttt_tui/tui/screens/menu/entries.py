"""What the menu lists, and the command palette too."""

from collections.abc import Collection
from random import Random

from ttt_tui.config.settings import Settings
from ttt_tui.lineup import new_match
from ttt_tui.opponents.ladders import rating_of
from ttt_tui.opponents.names import describe_opponent, name_choices
from ttt_tui.rules import Game
from ttt_tui.summary import game_title
from ttt_tui.text import say
from ttt_tui.tui.widgets.menu import MenuEntry
from ttt_tui.tui.wording import describe_lineup

BEATEN = "✓"
OTHER_ACTIONS = {
    "play": "app.play",
    "continue": "app.continue",
    "even": "app.even_match",
    "pvp": "app.play('pvp')",
    "game": "app.switch_game",
    "watch": "app.play('cvc')",
    "quit": "app.quit",
}
"""The actions of the entries that do not simply open the screen of their own name."""
KEYS = {
    "play": "p", "continue": "c", "game": "g", "online": "o", "puzzle": "z", "daily": "d",
    "analysis": "a", "explorer": "e", "watch": "w", "training": "n", "history": "y", "stats": "t",
    "course": "x", "even": "m", "pvp": "2", "settings": "s", "help": "?", "quit": "q",
}  # fmt: skip
"""Each entry's key, which works anywhere in the menu, whichever group is open."""
ACTIONS = {name: OTHER_ACTIONS.get(name, f"app.open({name!r})") for name in KEYS}
GROUPS = {
    "top": ("play", "continue", "pvp", "online", "practice", "games", "settings"),
    "practice": ("course", "puzzle", "daily", "analysis", "computer"),
    "computer": ("explorer", "watch", "training"),
    "games": ("history", "stats"),
}


def entry(name: str, settings: Settings) -> MenuEntry:
    """Return the entry for something to do, or for a group of such entries."""
    if name == "play":
        about = describe_lineup(new_match(settings, Random(0)))
    else:
        about = say(f"menu.{name}_about", game=game_title(settings.next_game))
    action = ACTIONS.get(name, f"enter({name!r})")
    return MenuEntry(say(f"menu.{name}"), action, about, KEYS.get(name, "›"))


def opponents(game: Game, beaten: Collection[str] = ()) -> list[MenuEntry]:
    """Return an entry for each level, from level 1 up, and then for the special opponents."""
    return [
        MenuEntry(
            f"{name} {BEATEN * (opponent in beaten)}",
            f"choose({opponent!r})",
            describe_opponent(game, opponent),
            say("board.rating", rating=rating) if (rating := rating_of(game, opponent)) else "",
        )
        for opponent, name in name_choices(game).items()
    ]
