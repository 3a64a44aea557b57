"""What players read about an opponent: its one name on every screen, and how it plays.

Commands, files and JSON use the engine's names instead, such as `depth-4`.
"""

from ttt_tui.match import Match, Player
from ttt_tui.opponents.ladders import level_of
from ttt_tui.opponents.registry import (
    BOT,
    depth_of,
    has_opponent,
    name_of_bot,
    playouts_of,
    strength_of,
)
from ttt_tui.rules import Game
from ttt_tui.text import YOU_ENDINGS, catalogue, printable, say

EVEN_MATCH = "Even match"
"""The stored name of a computer that was matched to the person's rating. It is never translated."""


def name_opponent(game: Game, opponent: str, *, short: bool = False) -> str:
    """Return an opponent's name, such as "Level 5 Tactician" or, if `short`, "Tactician"."""
    if level := level_of(game, opponent):
        return level.name if short else say("ladder.rung", level=level.number, name=level.name)
    if opponent.startswith(BOT):
        return printable(name_of_bot(opponent))
    if not has_opponent(game, opponent):  # An edited database can hold any name.
        return printable(opponent)
    return _say_about("opponent_name", opponent)


def name_computer(game: Game, opponent: str, stored_name: str, *, short: bool = False) -> str:
    """Name a computer that sits at a board. In an even match, it has no level to go by."""
    if stored_name == EVEN_MATCH:
        return say("player.computer")
    return name_opponent(game, opponent, short=short)


def name_player(match: Match, player: Player, *, short: bool = True) -> str:
    """Return what to call a player in a sentence. Two equal computers differ by their marks."""
    if player.opponent is None:
        return player.name
    name = name_computer(match.game, player.opponent, player.name, short=short)
    plays_itself = match.players[0].opponent == match.players[1].opponent
    return say("player.with_mark", name=name, mark=player.mark) if plays_itself else name


def label_player(match: Match, player: Player, *, in_sentence: bool = False) -> str:
    """Return what to call a player where they can be "You", or "you" in a sentence."""
    you = say("player.you" if in_sentence else "player.alone_you")
    return you if _is_you(match, player) else name_player(match, player)


def key_about(match: Match, player: Player, key: str) -> str:
    """Return the key for a message about a player: one that says "you", if any fits."""
    rival = match.players[match.side_of(player.mark).other]
    for each, ending in zip((player, rival), YOU_ENDINGS, strict=True):
        if _is_you(match, each) and key + ending in catalogue().messages:
            return key + ending
    return key


def name_choices(game: Game, *present: str) -> dict[str, str]:
    """Name the opponents that screens offer: the levels, the special ones, and any now chosen."""
    levels = [level.opponent for level in game.ladder]
    offered = [*levels, *game.specialists, *game.learners, *filter(None, present)]
    return {opponent: name_opponent(game, opponent) for opponent in offered}


def describe_opponent(game: Game, opponent: str) -> str:
    """Say in one sentence how an opponent plays."""
    if level := level_of(game, opponent):
        return level.description
    if opponent.startswith(BOT):
        return say("opponent.bot")
    return say("opponent.depth-1") if opponent == "depth-1" else _say_about("opponent", opponent)


def _is_you(match: Match, player: Player) -> bool:
    """Return whether this is a person who plays the computer, and has set no name."""
    return bool(match.computer) and player.is_local_person and player.name == say("player.alone")


def _say_about(section: str, opponent: str) -> str:
    """Return the message for an opponent. Those with a number in their name share one."""
    if rating := strength_of(opponent):
        return say(f"{section}.rated", rating=rating)
    if playouts := playouts_of(opponent):
        return say(f"{section}.mcts", playouts=f"{playouts:,}")
    if depth := depth_of(opponent):
        return say(f"{section}.depth", depth=depth)
    return say(f"{section}.{opponent}")
