"""The coach's words for moves, values and threats. Only a `Proven` value is worded as a fact."""

from collections.abc import Iterable
from dataclasses import replace

from ttt_tui.analysis.values import Estimated, Option
from ttt_tui.match import Match, Player
from ttt_tui.opponents.names import key_about, label_player, name_player
from ttt_tui.rules import Cell, Game, Move, Position, Side, board_and_cell, name_of
from ttt_tui.text import say
from ttt_tui.threats import parity_of


def sentence(key: str, /, **values: object) -> str:
    """Return a message that may begin with a move's name, with a capital letter."""
    words = say(key, **values)
    return words[:1].upper() + words[1:]


def describe_move(game: Game, move: Move) -> str:
    """Return a move's name in lower case: "column 6", "the centre" or "cell 3 of board 5"."""
    key, values = game.shape.place_of(move)
    return say(f"place.{key}", **values)


def describe_choice(match: Match, position: Position, move: Move) -> str:
    """Return a move's name, without its small board if no other could be played in."""
    if len(match.game.shape.small_boards_in_play(position)) == 1:
        return say("place.cell", cell=board_and_cell(move)[1] + 1)
    return describe_move(match.game, move)


def describe_cell(game: Game, cell: Cell) -> str:
    """Return a cell's name in lower case. Where pieces fall, it has its row."""
    move, row = describe_move(game, game.move_at(cell)), game.shape.row_of(cell)
    return say("place.in_row", move=move, row=row) if row else move


def board_number(game: Game, cell: Cell) -> int:
    """Return the number by which players know a cell's small board."""
    return (game.shape.small_board_of(cell) or 0) + 1


def name_side(match: Match, side: Side) -> str:
    """Return what to call a side's player in a sentence."""
    return name_player(match, match.players[side])


def say_of_side(match: Match, side: Side, key: str, /, **values: object) -> str:
    """Return a message in which {name} is a side's player, and {rival} is the other."""
    key = key_about(match, match.players[side], key)
    return say(key, name=name_side(match, side), rival=name_side(match, side.other), **values)


def tell(match: Match, side: Side, key: str, /, **values: object) -> str:
    """Return a sentence of a story, in which {name} or {rival} may be "you"."""
    player, other = match.players[side], match.players[side.other]
    name, rival = (label_player(match, each, in_sentence=True) for each in (player, other))
    return sentence(key_about(match, player, key), name=name, rival=rival, **values)


def list_numbers(numbers: Iterable[int]) -> str:
    """Write numbers as a list, such as "1, 5 and 9"."""
    *others, last = map(str, numbers)
    return say("story.and", others=", ".join(others), last=last) if others else last


def named_by_marks(match: Match) -> Match:
    """Return the match with its players called X and O, as commands call them."""
    first, second = (Player(each.mark, each.mark) for each in match.players)
    return replace(match, players=(first, second))


def describe_chance(option: Estimated) -> str:
    """Write an estimate as a percentage. Even a move that won every playout is not certain."""
    return f"{min(max(option.chance, 0.01), 0.99):.0%}"


def describe_value(option: Option) -> str:
    """Say what a move leads to, such as "Win in 3" or "About 62%"."""
    if isinstance(option, Estimated):
        return say("value.about", chance=describe_chance(option))
    if option.result == "draw" or not option.turns:
        return say(f"value.{option.result}").capitalize()
    return say(f"value.{option.result}_in", moves=option.turns)


def abbreviate_value(option: Option) -> str:
    """Say what a move leads to in three columns at most, such as "W3"."""
    if isinstance(option, Estimated):
        return describe_chance(option)
    turns = "" if option.result == "draw" else option.turns or ""
    return say(f"value.short_{option.result}", moves=turns)


def list_moves(*moves: Move) -> str:
    """Write moves as they are typed, with spaces between them."""
    return " ".join(map(name_of, moves))


def describe_threats(match: Match, side: Side) -> str:
    """List a side's threats, or return nothing if it has none."""
    cells = sorted(() if match.outcome else match.position.threats(side))
    listed = "; ".join(_describe_threat(match.game, cell) for cell in cells)
    name = label_player(match, match.players[side])
    return listed and say("threats.side", name=name, threats=listed)


def _describe_threat(game: Game, cell: Cell) -> str:
    move = game.move_at(cell)
    if not (row := game.shape.row_of(cell)):
        return describe_move(game, move)
    parity = say(f"threats.{parity_of(row)}")
    return say("threats.in_column", column=name_of(move), row=row, parity=parity)
