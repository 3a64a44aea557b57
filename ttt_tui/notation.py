"""Finds the names of the moves in a position, in whichever way a person or a program wrote it.

A list is read in layers: its wrapping, its numbering, and then its moves. Whatever no layer
accounts for is refused, since a stray digit would silently make another game.
"""

import re
from collections import Counter
from itertools import accumulate, pairwise

from ttt_tui.errors import MalformedMove

FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
"""Translates the digits and signs that East Asian keyboards type into ordinary ones."""
QUOTES = re.compile(r"""["'`<>“”‘’\ufeff\u200b]""")
BRACKETS = re.compile(r"[][(){}]")
SEPARATORS = re.compile(r"([\s,;–—-]+)")
SOLVER_LINK = re.compile(r"^.*?[?&]pos=([^&#\s]*)\S*", re.IGNORECASE | re.DOTALL)
"""A link to an online Connect 4 solver, such as `https://…?pos=445`, with the words before it."""
SHARED_GAME = re.compile(r"^.*ttt board --game (\w+)(.*?)(\n|; (?!\d)|$).*", re.DOTALL)
"""A game as the app shares it. The command at its end says all that is needed."""
RESULT = re.compile(r"(?<=\w)([?!#]*\s+(1-0|0-1|1/2-1/2|½-½|\*|resigns?)|\.)\s*$", re.IGNORECASE)
SIGNED_SCORE = re.compile(r"(?<=[\s,;])[-+−–][0-9]+")
FIRST_NUMBER = re.compile(r"\W*[0-9]{1,2}([].):])")
"""The start of a numbered list. The sign that ends this number is to end the others too."""
MARKED_MOVE = re.compile(r"▸?([xo]) ?([0-9]+)[?!~✗✓]*", re.IGNORECASE)
"""A move in the app's list, where a review may have put signs beside it."""
SQUARE = re.compile(r"([a-g])([0-9])[?!#]*", re.IGNORECASE)


def names_in(text: str, width: int) -> list[str]:
    """Split a position into names of `width` characters, which may yet prove to be no moves."""
    return _split(_only_moves(text, width), width)


def columns_in(text: str) -> list[str]:
    """Split a position into columns. It may also be a solver's link, or squares such as `d1`."""
    text = _only_moves(SOLVER_LINK.sub(r"\1", text), width=1)
    return _columns(_all_of(SQUARE, text)) or _split(text, width=1)


def game_named_in(text: str) -> str | None:
    """Return the key of the game that a text is about, if the text itself tells."""
    if shared := SHARED_GAME.match(text):
        return shared[1]
    return "connect4" if SOLVER_LINK.match(text) else None


def _only_moves(text: str, width: int) -> str:
    """Return the text without its wrapping, its numbering and the marks of the sides."""
    if text.isascii() and text.isdecimal():  # As every stored game is.
        return text
    text = QUOTES.sub(" ", SHARED_GAME.sub(r"\2", text.translate(FULL_WIDTH)))
    text = RESULT.sub("", text).strip()
    _refuse_score(BRACKETS.sub(" ", text), width)
    return _without_marks(BRACKETS.sub(" ", _without_numbering(_numbered_rows(text), width)))


def _split(text: str, width: int) -> list[str]:
    digits = SEPARATORS.sub("", text)
    if width > 1 and len(digits) > width and "0" in digits and "9" not in digits:
        raise MalformedMove("counted_from_zero")
    return [digits[at : at + width] for at in range(0, len(digits), width)]


def _refuse_score(text: str, width: int) -> None:
    """Raise an error if a solver's score follows the moves, as it would pass for a move."""
    if signed := SIGNED_SCORE.search(text):
        raise MalformedMove("score_after_moves", score=signed[0])
    match SEPARATORS.sub(" ", text).split():
        case [run, last] if (run + last).isdecimal() and len(run) >= 3 * width and len(last) <= 2:
            raise MalformedMove("score_after_moves", score=last)


def _numbered_rows(text: str) -> str:
    """Put a full stop after the number of each row, if the text is a table with bare numbers."""
    fields = re.split(r"([][()\s,;–—-]+)", re.sub(" +", " ", text).rstrip(")]"))
    words, gaps = fields[::2], fields[1::2]
    for size in () if FIRST_NUMBER.match(text) else (2, 3):
        starts = words[::size]
        is_rising = any(
            starts == [str(1 + n * by) for n in range(len(starts))] for by in (1, size - 1)
        )
        if len(starts) > 1 and is_rising and (len(set(gaps[:size])) > 1 or len(words[1]) > 1):
            if size == 2 or len(words) % size == 1 or gaps[2:] == gaps[:-2]:  # It may be in pairs.
                raise MalformedMove("numbers_or_moves")
            return " ".join(word + "." * (at % size == 0) for at, word in enumerate(words))
    return text


def _without_numbering(text: str, width: int) -> str:
    """Remove the numbers from a list such as `1. 4 4 2. 5`. They must count moves, or pairs."""
    if not (first := FIRST_NUMBER.match(text)):
        return text
    before, *rest = re.split(rf"(?<!\w)([0-9]{{1,2}}){re.escape(first[1])}", text)
    numbers, groups = rest[::2], rest[1::2]
    sizes = [len(re.findall("[0-9]", group)) / width for group in groups]
    if not any(sizes[:-1]) and (len(sizes) > 1 or not sizes[0]):  # As in `1. 5. 9`.
        return " ".join([before, *rest])
    places = list(accumulate(sizes[:-1], initial=0.0))
    if not any([*map(int, numbers)] == [1 + at / each for at in places] for each in (1, 2)):
        raise MalformedMove("bad_numbering")
    return " ".join([before, *groups])


def _without_marks(text: str) -> str:
    """Remove the marks from a list such as `X4 O4 X5`, in which they must take turns."""
    moves = _all_of(MARKED_MOVE, text.upper())
    for number, ((before, _), (mark, name)) in enumerate(pairwise(moves), 2):
        if mark == before:
            raise MalformedMove("same_mark_twice", number=number, move=mark + name)
    return " ".join(name for _, name in moves) or text


def _all_of(pattern: re.Pattern[str], text: str) -> list[tuple[str, str]]:
    """Return the moves of a text whose first move has this form. Then the others must too."""
    first, *others = pattern.split(text)[:: pattern.groups + 1]
    if SEPARATORS.sub("", first):
        return []
    for number, between in enumerate(others, 2):
        if stray := SEPARATORS.sub(" ", between).split():
            raise MalformedMove("unlike_the_others", number=number, move=stray[0])
    return pattern.findall(text)


def _columns(squares: list[tuple[str, str]]) -> list[str]:
    """Return the columns of squares such as `d1 d2 e1`, checking that each row is right."""
    heights: Counter[int] = Counter()
    columns = []
    for number, (letter, row) in enumerate(squares, 1):
        column = ord(letter.lower()) - ord("a") + 1
        heights[column] += 1
        if int(row) != heights[column]:
            raise MalformedMove("wrong_row", number=number, move=letter + row, row=heights[column])
        columns.append(str(column))
    return columns
