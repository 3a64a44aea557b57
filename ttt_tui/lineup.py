"""Turns settings into a match: who plays, under which name and mark, and who starts."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from ttt_tui.config.settings import First, Mode, Settings
from ttt_tui.match import Mark, Match, Player, other_mark
from ttt_tui.opponents.names import EVEN_MATCH
from ttt_tui.opponents.registry import BOT, has_opponent, name_of_bot
from ttt_tui.rules import Move
from ttt_tui.text import say


def computers(x_opponent: str, o_opponent: str) -> tuple[Player, Player]:
    return (
        _computer(say("player.computer_with_mark", mark="X"), "X", x_opponent),
        _computer(say("player.computer_with_mark", mark="O"), "O", o_opponent),
    )


def _computer(name: str, mark: Mark, opponent: str) -> Player:
    """Return a computer player, which goes by `name` unless it is a bot with a name of its own."""
    return Player(name_of_bot(opponent) if opponent.startswith(BOT) else name, mark, opponent)


def new_match(
    settings: Settings, rng: Random, moves: Sequence[Move] = (), previous: Match | None = None
) -> Match:
    """Return a match from the position after `moves`. `settings.first` says who moves next."""
    game = settings.chosen_game
    if settings.mode == "cvc":
        second = settings.second_opponent
        known = second.startswith(BOT) or has_opponent(game, second)
        players = computers(settings.opponent, second if known else settings.opponent)
    elif settings.mode == "pvp":
        players = _two_people(settings, previous)
    else:
        human = Player(settings.names[0] or say("player.alone"), settings.symbol)
        computer = _computer(say("player.computer"), other_mark(human.mark), settings.opponent)
        same_game = previous if previous and previous.game is game and not moves else None
        human_next = _person_starts(settings.first, same_game, rng)
        first_side_next = len(moves) % 2 == 0
        players = (human, computer) if human_next == first_side_next else (computer, human)
    return Match.begin(game, players, moves)


def _person_starts(first: First, previous: Match | None, rng: Random) -> bool:
    """Decide whether the person moves before the computer. A finished game passes the turn on."""
    if first == "random":
        return rng.random() < 0.5
    if first == "alternate" and previous and previous.computer and not previous.start_ply:
        return previous.players[1 if previous.outcome else 0].is_local_person
    return first != "computer"


def is_even_match(match: Match) -> bool:
    return match.computer is not None and match.computer.name == EVEN_MATCH


def as_even_match(match: Match, opponent: str = "") -> Match:
    """Return a new match against the computer as an even match, against `opponent` if given."""
    one, two = (
        Player(EVEN_MATCH, each.mark, opponent or each.opponent) if each.opponent else each
        for each in match.players
    )
    return replace(match, players=(one, two))


def _two_people(settings: Settings, previous: Match | None) -> tuple[Player, Player]:
    """Return the two people in order. After a finished game between them, the other starts."""
    one, two = settings.names
    x, o = Player(one or say("player.one"), "X"), Player(two or say("player.two"), "O")
    if not previous or {each.name for each in previous.players} != {x.name, o.name}:
        return x, o
    starter = previous.players[1 if previous.outcome else 0]
    return (o, x) if starter == o or starter.name != x.name else (x, o)


def _against_computer(settings: Settings, match: Match, *then: Move) -> Match:
    """Return a match against the saved level, in which the person has the side to move."""
    game, mark = match.game, match.to_move.mark
    mine = settings.changed(game=game.key, mode="pvc", first="human", symbol=mark)
    return Match.begin(game, new_match(mine, Random(), match.moves).players, match.moves + then)


def take_over(settings: Settings, match: Match, *then: Move, opponent: str = "") -> Match:
    """Return a match in which the person takes the side to move, and has played `then`.

    It is against `opponent`, or else the computer that the match had, or else the saved level.
    """
    name = opponent or match.players[match.position.turn.other].opponent
    levels = {match.game.key: name} if name and has_opponent(match.game, name) else {}
    return _against_computer(settings.changed(levels=levels), match, *then)


def mode_of(match: Match) -> Mode:
    """Return the mode that makes a match like this one."""
    return "pvc" if match.computer else "pvp" if match.has_local_person else "cvc"


def next_match(match: Match, before: Settings, settings: Settings, rng: Random) -> Match:
    """Return the match that "Play again" starts, given the settings from `before` this one began.

    It has the same players and starting position, but for what has been changed in the settings.
    """
    if settings.same_lineup(before):
        return rematch(match, settings.first, rng)
    # A match need not have come from the settings, so all that was not changed is taken from it.
    key = match.game.key if settings.game == before.game else settings.game
    has_new_opponent = settings.opponent_in(key) != before.opponent_in(key)
    keeps_mode = settings.mode == before.mode and not (has_new_opponent and match.has_local_person)
    settings = settings.changed(game=key, mode=mode_of(match) if keeps_mode else settings.mode)
    if (computer := match.computer) and key == match.game.key and not has_new_opponent:
        settings = settings.changed(levels={key: computer.opponent})
    if computer and settings.symbol == before.symbol:
        settings = settings.changed(symbol=other_mark(computer.mark))
    moves = match.moves[: match.start_ply] if settings.chosen_game is match.game else ()
    changed = new_match(settings, rng, moves, match)
    return as_even_match(changed) if keeps_mode and is_even_match(match) else changed


def rematch(match: Match, first: First, rng: Random) -> Match:
    """Return the same game between the same players, from the same starting position.

    Two people take turns to start. A person and the computer keep their sides, unless `first`
    asks for turns, or for a toss of the coin, at each empty board.
    """
    if match.computer and not match.start_ply and first in {"alternate", "random"}:
        swaps = _person_starts(first, match, rng) != match.players[0].is_local_person
    else:
        swaps = mode_of(match) == "pvp" and bool(match.outcome)
    one, two = match.players
    players = (two, one) if swaps else (one, two)
    return Match.begin(match.game, players, match.moves[: match.start_ply])


def continuation(match: Match, ply: int, settings: Settings) -> Match:
    """Return a match that goes on from a stored one, with its own players, if they are all here."""
    bots = {each.opponent for each in match.players if (each.opponent or "").startswith(BOT)}
    absent = match.is_online or bots - {settings.opponent_in(match.game.key)}
    if absent or not match.has_local_person:
        return _against_computer(settings, match.at(ply))
    if ply == match.ply and not match.outcome:
        return match
    return Match.begin(match.game, match.players, match.moves[:ply])
