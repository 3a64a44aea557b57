"""Learning from one's mistakes: the walk through them, and the ways into it and on from it."""

from tests.helpers import (
    AGAINST_COMPUTER,
    CONNECT4,
    board_app,
    click_text,
    match_of,
    played,
    press,
    running,
    screen_app,
    screen_text,
)
from tests.tui.coach.helpers import moves_shown, panel_text
from ttt_tui.rules import name_of
from ttt_tui.tui.screens.coach.review import ReviewScreen

LOSS = played("5284793", players=AGAINST_COMPUTER[::-1])
"""Ann's 2 would lose, and her 4 does."""


def reviewing(match, **settings):
    return running(screen_app(lambda: ReviewScreen(match), **settings))


async def test_each_mistake_is_tried_with_its_answer_hidden_and_a_missed_one_becomes_a_puzzle():
    async with reviewing(LOSS) as pilot:
        await press(pilot, "t")
        assert ("Mistake 1 of 2" in panel_text(pilot), moves_shown(pilot)) == (True, "5")
        assert "corner" not in screen_text(pilot)
        await press(pilot, "4")
        assert "threatens both" in panel_text(pilot)
        await press(pilot, "1")
        assert "Right! At move 2, Ann chose the top edge." in panel_text(pilot)
        await press(pilot, "enter", "9", "enter")
        assert "You found 1 of 2 at" in panel_text(pilot)
        await press(pilot, "enter", "escape", "z")
        assert moves_shown(pilot) == "5"


async def test_a_slower_win_is_accepted_in_place_of_a_loss_and_the_quicker_one_is_named():
    async with reviewing(played("444553455153443351117722", CONNECT4)) as pilot:
        await press(pilot, "t", "n", "2")
        assert "column 1 would have broken it" in panel_text(pilot)
        assert "Column 2 wins too, though not as soon." in panel_text(pilot)


async def test_the_result_box_leads_to_it_by_mouse():
    async with running(board_app(difficulty="hard", first="computer", moves="5")) as pilot:
        while not (match := match_of(pilot)).outcome:
            await press(pilot, name_of(max(match.position.legal_moves(), key=lambda m: m % 2)))
        await click_text(pilot, "Redo mistakes")
        assert "Can you find a better move?" in panel_text(pilot)


async def test_playing_on_keeps_the_opponent_and_the_move_found():
    async with reviewing(LOSS, difficulty="easy") as pilot:
        await press(pilot, "t", "1", "p")
        match = match_of(pilot)
        assert name_of(*match.moves[: match.start_ply]) == "51"
        assert [(each.mark, each.opponent) for each in match.players] == [
            ("O", "hard"),
            ("X", None),
        ]


async def test_playing_on_plays_no_move_that_the_board_does_not_show():
    async with reviewing(LOSS) as pilot:
        await press(pilot, "t", "2", "a")
        assert (moves_shown(pilot), set(pilot.app.screen.board.notes)) == ("5", {0, 2, 6, 8})
        await press(pilot, "p")
        assert moves_shown(pilot) == "5"


async def test_a_small_window_says_the_task_and_that_an_answer_is_right():
    async with running(screen_app(lambda: ReviewScreen(LOSS)), (40, 12)) as pilot:
        await press(pilot, "t")
        assert "better move than the top edge" in screen_text(pilot)
        await press(pilot, "3")
        assert "Right!" in screen_text(pilot)
