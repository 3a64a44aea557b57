"""Turns settings into a match: who plays, under which name and mark, and who starts."""

from collections.abc import Sequence
from random import Random

from ttt_tui.config.settings import Settings
from ttt_tui.match import Mark, Match, Player
from ttt_tui.rules import Move
from ttt_tui.text import say


def person(settings: Settings, mark: Mark) -> Player:
    """The one person at this keyboard."""
    return Player(settings.names[0] or say("player.alone"), mark)


def computers(x_opponent: str, o_opponent: str) -> tuple[Player, Player]:
    return (
        Player(say("player.computer_with_mark", mark="X"), "X", x_opponent),
        Player(say("player.computer_with_mark", mark="O"), "O", o_opponent),
    )


def draws_lots(settings: Settings) -> bool:
    return settings.mode == "pvc" and settings.first == "random"


def new_match(settings: Settings, rng: Random, moves: Sequence[Move] = ()) -> Match:
    """A match from the position after `moves`. `settings.first` names who plays the next one."""
    if settings.mode == "cvc":
        players = computers(settings.opponent, settings.opponent)
    elif settings.mode == "pvp":
        one, two = settings.names
        players = Player(one or say("player.one"), "X"), Player(two or say("player.two"), "O")
    else:
        human = person(settings, settings.symbol)
        computer = Player(say("player.computer"), other_mark(human.mark), settings.opponent)
        human_next = rng.random() < 0.5 if draws_lots(settings) else settings.first == "human"
        first_side_next = len(moves) % 2 == 0
        players = (human, computer) if human_next == first_side_next else (computer, human)
    return Match.begin(settings.rules, players, moves)


def against_computer(settings: Settings, match: Match, *then: Move) -> Match:
    """A new match in which the person takes over the side to move, and has played `then`."""
    mine = settings._replace(
        game=match.game.key, mode="pvc", first="human", symbol=match.to_move.mark
    )
    return Match.begin(
        match.game, new_match(mine, Random(), match.moves).players, match.moves + then
    )


def continuation(match: Match, ply: int, settings: Settings) -> Match:
    """A match that goes on from a stored one: with its own players, if a person here is one."""
    if match.is_online or not match.has_local_person:
        return against_computer(settings, match.at(ply))
    if ply == len(match.moves) and not match.outcome:
        return match
    return Match.begin(match.game, match.players, match.moves[:ply])


def other_mark(mark: Mark) -> Mark:
    return "O" if mark == "X" else "X"
