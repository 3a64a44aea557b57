"""What the board shows, read without its colours, and what it sends to the terminal."""

from math import dist

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len
from textual.color import rgb_to_lab
from textual.geometry import Size
from textual.theme import BUILTIN_THEMES

from tests.games.known import ULTIMATE_WIN
from tests.helpers import AGAINST_COMPUTER, played
from tests.minimax import random_game
from tests.tui.board.stage import Stage, palette
from ttt_tui.config.settings import THEMES
from ttt_tui.games import CONNECT4, GAMES, TICTACTOE, ULTIMATE
from ttt_tui.rules import Side, name_of
from ttt_tui.shapes import ColumnGrid
from ttt_tui.tui.board.canvas import Canvas, Pen
from ttt_tui.tui.board.cursor import legal_cursor, middle_move
from ttt_tui.tui.board.figures import FULL, is_block
from ttt_tui.tui.board.scene import FLAGS, LAST, MoveAnimation, Note, Palette, Scene
from ttt_tui.tui.board.widget import PAINTERS
from ttt_tui.tui.themes import OWN_THEMES, mark_colours

AT_REST = MoveAnimation()
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def picture(match, size, cursor=None, animation=AT_REST, notes=None, **looks):
    scene = Scene(match, notes or {}, cursor=cursor, animation=animation)
    return PAINTERS[type(match.game.shape)](scene, palette(**looks)).paint(Size(*size))


def lines(drawn):
    return [drawn.canvas.strip(y).text for y in range(drawn.canvas.height)]


def text_in(drawn, region):
    rows = [lines(drawn)[y] for y in region.line_range]
    return "".join(row[max(region.x, 0) : region.right] for row in rows)


@every_game
@settings(max_examples=80)
@given(
    rng=st.randoms(use_true_random=False),
    size=st.tuples(st.integers(1, 130), st.integers(1, 48)),
    symbols=st.sampled_from([("X", "O"), ("🐱", "@"), ("ab", "e\u0301")]),
    no_color=st.booleans(),
)
def test_any_position_fills_any_space_exactly(game, rng, size, symbols, no_color):
    moves = random_game(game, rng)
    match = played(name_of(*moves[: rng.choice([len(moves), rng.randrange(len(moves))])]), game)
    animation = MoveAnimation.start(match)._replace(frame=rng.randrange(50))
    notes = {move: Note(("Win", "in 20"), "+20") for move in game.moves[::2]}
    looks = {"symbols": symbols, "no_color": no_color}
    drawn = picture(match, size, legal_cursor(match, middle_move(match)), animation, notes, **looks)
    assert [cell_len(line) for line in lines(drawn)] == [size[0]] * size[1]


@pytest.mark.parametrize("x", [0, 1])
def test_a_wide_symbol_that_is_half_covered_does_not_shift_its_row(x):
    canvas, pen = Canvas(3, 1, palette().paper), Pen(palette().x, palette().paper)
    canvas.write(0, 0, "🐱@", pen)
    canvas.write(x, 0, "┃", pen)
    assert canvas.strip(0).text == ["┃ @", " ┃@"][x]


@every_game
def test_a_board_is_whole_in_any_usable_space_and_grows_with_it(game):
    heights = []
    for size in [(40, 9), (54, 20), (90, 32), (130, 46)]:
        drawn = picture(played("", game), size)
        assert all(drawn.canvas.size.region.contains_region(each) for each in drawn.places)
        heights.append(drawn.places[-1].bottom - drawn.places[0].y)
        assert heights[-1] >= 0.6 * size[1]
    assert heights == sorted(set(heights))


@pytest.mark.parametrize("size", [(24, 7), (40, 9), (32, 16), (54, 16), (90, 32)])
def test_discs_are_never_letters_and_differ_without_colour(size):
    drawn = picture(played("127", CONNECT4), size, no_color=True)
    first, second, hole = (text_in(drawn, drawn.places[cell]) for cell in (35, 36, 37))
    assert len({first, second, hole}) == 3
    assert not any(map(str.isalpha, first + second))


@pytest.mark.parametrize("size", [(40, 9), (54, 16), (54, 20), (120, 45)])
def test_ultimate_shows_where_to_play_and_where_that_sends_without_colour(size):
    [cursor] = ULTIMATE.parse("19")
    drawn = picture(played("51", ULTIMATE), size, cursor, no_color=True)
    around = [text_in(drawn, place.grow((0, 1, 0, 1))) for place in drawn.places]
    assert [n for n, text in enumerate(around, 1) if "┃" in text] == [1]
    assert [n for n, text in enumerate(around, 1) if "▶" in text] == [9]


@every_game
@pytest.mark.parametrize("no_color", [False, True])
@pytest.mark.parametrize("ply", [1, 2])
def test_the_last_move_is_shown_at_any_size_and_its_piece_keeps_its_outline(game, no_color, ply):
    match = played("15 51 19" if game is ULTIMATE else "152", game)
    cell = match.cell_of(ply - 1)
    painter = PAINTERS[type(game.shape)](Scene(match), palette())
    for size in [
        (21, 15),
        (32, 15),
        (40, 15),
        *((2 * rows + 16, rows) for rows in range(12, 48, 4)),
    ]:
        last, older = (picture(match.at(n), size, no_color=no_color) for n in (ply, ply + 1))
        region = painter.region_of(cell, last)
        pairs = zip(text_in(last, region), text_in(older, region), strict=True)
        assert all(new == old or not is_outline(old) for new, old in pairs), size
        has_sign = any(sign in "".join(lines(last)) for sign in (LAST, "▾", "▴"))
        corners = [
            each.canvas.strip(region.y).crop(region.x, region.x + 1) for each in (last, older)
        ]
        is_lit = not no_color and corners[0] != corners[1]
        assert has_sign or is_lit or (no_color and region.width == 1), size


def is_outline(char):
    return is_block(char) and char not in {" ", FULL}


@pytest.mark.parametrize("name", [name for name in THEMES if name != "terminal"])
def test_the_pieces_differ_from_each_other_and_from_the_board_in_every_theme(name):
    theme = (BUILTIN_THEMES | {theme.name: theme for theme in OWN_THEMES})[name]
    variables = theme.to_color_system().generate() | mark_colours(theme)
    colours = Palette.of(variables, ("X", "O"), no_color=False)
    scene = Scene(played("", CONNECT4))
    frame = PAINTERS[ColumnGrid](scene, colours).paint_board(Size(40, 15)).canvas.paper

    def difference(one, other):
        """CIE76. Solarized's red and orange, which players took for one colour, are 19 apart."""
        return dist(rgb_to_lab(one), rgb_to_lab(other))

    assert difference(colours.x, colours.o) > 50
    for piece in (colours.x, colours.o, colours.o_disc):
        assert difference(piece, colours.paper) > 50
        assert difference(piece, frame) > 25


def test_the_cursor_does_not_give_a_winning_move_away():
    *moves, last = ULTIMATE.parse(ULTIMATE_WIN)
    drawn = picture(played(name_of(*moves), ULTIMATE), (54, 20), last)
    assert "╎" in "".join(lines(drawn))


def test_a_board_with_too_few_rows_keeps_the_cursor_in_view():
    [corner] = ULTIMATE.parse("99")
    assert "[9]" in lines(picture(played("59", ULTIMATE), (40, 7), corner))[-1]


@pytest.mark.parametrize("size", [(40, 9), (54, 20)])
def test_a_won_board_is_one_large_mark(size):
    drawn = picture(played("511552255335", ULTIMATE), size, no_color=True)
    assert [n for n, place in enumerate(drawn.places, 1) if "█" in text_in(drawn, place)] == [5]
    assert "X" not in text_in(drawn, drawn.places[4])


@pytest.mark.parametrize(
    ("game", "moves", "struck"),
    [(TICTACTOE, "14253", 1), (CONNECT4, "1122334", 36), (ULTIMATE, ULTIMATE_WIN, 4)],
    ids=GAMES,
)
def test_a_win_is_struck_through_once_its_last_piece_has_arrived(game, moves, struck):
    match = played(moves, game)
    for animation, is_struck in ((MoveAnimation.start(match), False), (AT_REST, True)):
        drawn = picture(match, (60, 20), animation=animation)
        assert ("━━━" in text_in(drawn, drawn.places[struck])) is is_struck


@pytest.mark.parametrize(("moves", "is_cheered"), [("14253", True), ("142596", False)])
def test_sparks_fly_for_a_win_but_not_for_a_defeat(moves, is_cheered):
    match = played(moves, players=AGAINST_COMPUTER)
    drawn = picture(match, (60, 20), animation=MoveAnimation.start(match)._replace(frame=24))
    assert ("✦" in "".join(lines(drawn))) is is_cheered


async def test_what_is_assigned_is_drawn():
    stage = Stage(played("152"))
    async with stage.run_test() as pilot:
        stage.board.notes = {8: Note(("Loss", "in 1"), "-1")}
        stage.board.flags = {Side.FIRST: frozenset([2])}
        await pilot.pause()
        assert all(each in stage.text() for each in ("Loss", FLAGS["X"]))
        stage.board.match = played("", CONNECT4)
        stage.board.flags = {}
        await pilot.pause()
        assert all(each not in stage.text() for each in ("Loss", FLAGS["X"]))


@every_game
async def test_a_step_of_the_cursor_repaints_a_small_part(game, monkeypatch):
    stage, regions = Stage(played("", game)), []
    async with stage.run_test(size=(120, 40)) as pilot:
        monkeypatch.setattr(stage.board, "refresh", lambda *dirty, **_: regions.append(dirty))
        await pilot.press("right")
        await pilot.pause()
        [dirty] = regions
    assert 0 < sum(region.area for region in dirty) < 120 * 40 / 4


async def test_a_celebration_ends_and_leaves_the_board_at_rest(monkeypatch):
    monkeypatch.setattr("ttt_tui.tui.board.widget.FRAME_SECONDS", 0.001)
    stage = Stage(played("1425"))
    stage.animation_level = "full"
    async with stage.run_test() as pilot:
        await pilot.press("3")
        while not stage.board.animation.is_over:
            await pilot.pause()
        assert stage.board.animation != AT_REST
        assert stage.text() == "\n".join(lines(picture(stage.board.match, stage.board.size)))
