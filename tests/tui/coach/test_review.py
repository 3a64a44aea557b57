"""The review, its lesson, and the ways on from it."""

from itertools import permutations

import pytest

from tests.helpers import (
    AGAINST_COMPUTER,
    CONNECT4,
    board_app,
    burst,
    click_text,
    match_of,
    played,
    press,
    running,
    screen_app,
    screen_text,
    send_click,
    settle,
)
from tests.tui.coach.helpers import ULTIMATE_GAME, moves_shown, panel_text, record
from ttt_tui.games import GAMES
from ttt_tui.match import Player
from ttt_tui.rules import name_of
from ttt_tui.tui.screens.coach.review import ReviewScreen
from ttt_tui.tui.wording import describe_result

UNNAMED = (Player("Player", "X"), AGAINST_COMPUTER[1])
LOSS = played("52139", players=AGAINST_COMPUTER[::-1])
"""Ann's 2 loses, and her 3 leaves the threat at 9 alone."""


def reviewing(match, size=(80, 24), **settings):
    return running(screen_app(lambda: ReviewScreen(match), **settings), size)


async def test_it_opens_on_the_lesson_marks_the_better_move_and_plays_the_idea_out():
    async with reviewing(played("14137576", CONNECT4, AGAINST_COMPUTER)) as pilot:
        board = pilot.app.screen.board
        assert "Ann's main mistake Two with open ends ✗ Column 7 made" in panel_text(pilot)
        assert "Key moves: Ann (0 of 1)" in screen_text(pilot)
        assert "◆" in screen_text(pilot)
        assert (board.flags, board.highlight.area) == ({1: {36, 40}}, {36, 37, 38, 39, 40})
        assert "△ Key cell and its row" in panel_text(pilot)
        await press(pilot, "m")
        assert "turned a" in panel_text(pilot)
        shown = record(pilot, pilot.app.screen, "match")
        await press(pilot, "n")
        assert [each.ply for each in shown] == [5, 6]
        await press(pilot, "left")
        assert (moves_shown(pilot), board.flags) == ("1413", {})


async def test_a_person_with_no_name_is_you():
    async with reviewing(played("86793514", players=UNNAMED)) as pilot:
        assert "Your main mistake" in panel_text(pilot)
        assert "Key moves: You (" in screen_text(pilot)
        for ply in "12345678":
            await press(pilot, ply)
            assert "Player" not in screen_text(pilot)


def test_a_defeat_does_not_call_a_person_with_no_name_player():
    lines = ("".join(order) for order in permutations("123457"))
    games = [played(line, players=UNNAMED) for line in lines if set(line[1::2]) == set("123")]
    assert set(map(describe_result, games)) == {
        "Perfect wins.",
        "Perfect wins. Better luck next time!",
    }


def test_a_translation_with_no_words_for_you_is_still_used(home):
    (home / "messages.toml").write_text(
        '[result]\nvictory_you = "Bravo"\nvictory = "?"\ndefeat = "{winner} bat {loser}."'
    )
    results = [describe_result(played(moves, players=UNNAMED)) for moves in ("14253", "142596")]
    assert results == ["Bravo", "Perfect bat Player."]


async def test_a_missed_chance_is_played_out_in_place_of_the_move():
    async with reviewing(played("86793514", players=AGAINST_COMPUTER)) as pilot:
        assert "What could have been" in screen_text(pilot)
        assert moves_shown(pilot) == "86527"
        await press(pilot, "3")
        assert moves_shown(pilot) == "867"
        await press(pilot, "enter")
        assert moves_shown(pilot) == "86527"


async def test_after_a_flawless_win_it_opens_on_the_best_move_and_a_loss_has_none():
    async with reviewing(played("7935124", players=AGAINST_COMPUTER)) as pilot:
        assert "Ann's best move The double threat" in panel_text(pilot)
        await press(pilot, "n")
        assert "The first reply" in panel_text(pilot)
        await press(pilot, "g")
        assert "Move 5 of 7." in screen_text(pilot)
    async with reviewing(LOSS) as pilot:
        await press(pilot, "g")
        assert "Ann's main mistake" in panel_text(pilot)


async def test_the_graph_of_a_long_game_hides_no_swing():
    async with reviewing(LOSS) as pilot:
        graph = pilot.app.screen.graph
        for dip in (30, 31):
            graph.leads = [0 if ply == dip else 1 for ply in range(57)]
            assert graph.size.width < 57
            assert graph.render().plain.splitlines()[0].count(" ") == 1


async def test_progress_is_shown_while_the_game_is_reviewed():
    shares = []

    def make_screen():
        screen = ReviewScreen(LOSS)
        screen.watch_share_done = lambda: shares.append(screen.compute_status_text().plain)
        return screen

    async with running(screen_app(make_screen)):
        assert "Reviewing the game… 40%" in shares


async def test_a_finished_game_is_reviewed_and_retried_by_mouse():
    async with running(board_app(mode="pvp")) as pilot:
        await press(pilot, *"52149")
        await click_text(pilot, "Review")
        graph = pilot.app.screen.graph.region
        send_click(pilot, graph.right - 1, graph.y)
        await settle(pilot)
        assert "Move 5 of 5." in screen_text(pilot)
        await click_text(pilot, "Mistake")
        await click_text(pilot, "Retry")
        await press(pilot, "4")
        assert "try again" in screen_text(pilot)
        await press(pilot, "1")
        assert "You found it" in screen_text(pilot)
        await press(pilot, "5", "4")
        assert "You found it" in screen_text(pilot)
        assert moves_shown(pilot) == "51"


async def test_playing_on_from_a_retry_keeps_the_opponent_and_the_move_found():
    async with reviewing(LOSS, difficulty="easy") as pilot:
        await press(pilot, "t", "1", "p")
        match = match_of(pilot)
        assert name_of(*match.moves[: match.start_ply]) == "51"
        assert [(each.mark, each.opponent) for each in match.players] == [
            ("O", "hard"),
            ("X", None),
        ]
        await press(pilot, "r")
        assert match_of(pilot).players == match.players


async def test_playing_on_from_a_retry_plays_no_move_that_the_board_does_not_show():
    async with reviewing(LOSS) as pilot:
        await press(pilot, "t", "2", "a")
        assert (moves_shown(pilot), set(pilot.app.screen.board.notes)) == ("5", {0, 2, 6, 8})
        await press(pilot, "p")
        assert moves_shown(pilot) == "5"


@pytest.mark.parametrize(
    ("players", "start"), [(AGAINST_COMPUTER[::-1], 1), (AGAINST_COMPUTER, 2)], ids=["own", "gift"]
)
async def test_playing_on_starts_before_a_mistake_unless_it_was_the_computers(players, start):
    async with reviewing(played("52149", players=players)) as pilot:
        await press(pilot, "m", "p")
        match = match_of(pilot)
        assert (match.start_ply, match.ply, match.players) == (start, start, players)


async def test_a_review_of_estimates_says_so_and_names_the_lesson_in_any_window():
    async with reviewing(played(ULTIMATE_GAME, GAMES["ultimate"])) as pilot:
        assert "Bob's main mistake" in panel_text(pilot)
        await pilot.resize_terminal(100, 30)
        await settle(pilot)
        assert "Key moves, by estimate" in panel_text(pilot)
        await pilot.resize_terminal(40, 12)
        await settle(pilot)
        assert "34.  ✗ Sending them to a win" in screen_text(pilot)


async def test_a_side_line_stops_when_another_screen_covers_it(monkeypatch):
    async with reviewing(LOSS) as pilot:
        review = pilot.app.screen
        monkeypatch.setattr("ttt_tui.tui.widgets.playback.STEP_SECONDS", 3600)
        await press(pilot, "left")
        burst(pilot, "n", "question_mark")
        await settle(pilot)  # It would never return while the line went on.
        assert (pilot.app.screen is review, review.is_side_line) == (False, False)


async def test_a_move_has_one_number_in_the_status_line_and_in_the_list():
    async with reviewing(played("14137576", CONNECT4), (100, 40)) as pilot:
        await press(pilot, "6")
        assert "Move 6 of 8." in screen_text(pilot)
        assert "6.▸O 5" in panel_text(pilot)


async def test_one_key_leads_from_the_lesson_to_the_course():
    async with reviewing(played("14137576", CONNECT4, AGAINST_COMPUTER)) as pilot:
        await press(pilot, "x")
        assert pilot.app.screen.lesson.idea == "open_two"


async def test_a_hint_takes_the_place_of_the_comment_so_that_all_of_it_shows():
    match = played("4443445755533353147351111177766766", CONNECT4, AGAINST_COMPUTER)
    async with reviewing(match, (100, 30)) as pilot:
        await press(pilot, "m", "i")
        assert "Press i for the move." in screen_text(pilot)
        assert "main mistake" not in screen_text(pilot)
        await press(pilot, "n")
        assert "main mistake" in screen_text(pilot)


async def test_the_key_for_a_best_move_says_when_there_is_none():
    async with reviewing(played("5")) as pilot:
        await press(pilot, "g")
        assert "not available just now" in screen_text(pilot)
