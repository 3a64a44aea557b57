"""The review, its lesson, and the ways on from it."""

from itertools import permutations

import pytest

from tests.helpers import (
    AGAINST_COMPUTER,
    CONNECT4,
    burst,
    click_text,
    match_of,
    played,
    press,
    running,
    screen_app,
    screen_text,
    settle,
)
from tests.tui.coach.helpers import ULTIMATE_GAME, moves_shown, panel_text, record
from ttt_tui.games import GAMES
from ttt_tui.match import Player
from ttt_tui.rules import name_of
from ttt_tui.tui.screens.coach.replay import ReplayScreen
from ttt_tui.tui.screens.coach.review import ReviewScreen
from ttt_tui.tui.wording import describe_result

UNNAMED = (Player("Player", "X"), AGAINST_COMPUTER[1])
LOSS = played("52139", players=AGAINST_COMPUTER[::-1])
"""Ann's 2 loses, and her 3 leaves the threat at 9 alone."""


def reviewing(match, size=(80, 24), **settings):
    return running(screen_app(lambda: ReviewScreen(match), **settings), size)


async def test_it_opens_on_the_story_and_each_sentence_leads_to_its_move_and_lights_its_cells():
    async with reviewing(played("14137576", CONNECT4, AGAINST_COMPUTER)) as pilot:
        board = pilot.app.screen.board
        assert panel_text(pilot).startswith("Perfect won with three discs on the floor")
        assert (moves_shown(pilot), board.highlight.area >= {37, 38, 39, 40}) == ("14137576", True)
        await click_text(pilot, "At move 5")
        assert (moves_shown(pilot), "◆" in screen_text(pilot)) == ("14137", True)
        shown = record(pilot, pilot.app.screen, "match")
        await press(pilot, "enter")
        assert [each.ply for each in shown] == [6, 5], "The line plays, and is then taken back."
        await press(pilot, "down", "down", "enter")
        assert pilot.app.screen.lesson.idea == "open_two"


async def test_a_block_that_would_have_come_too_late_can_be_played_out():
    async with reviewing(played("741535242743354", CONNECT4), (100, 30)) as pilot:
        await click_text(pilot, "Even with")
        assert (moves_shown(pilot), "◆" in screen_text(pilot)) == ("74153524274335", True)
        shown = record(pilot, pilot.app.screen, "match")
        await press(pilot, "enter")
        lines = [name_of(*each.moves[13:]) for each in shown]
        assert lines == ["", "4", "42", "5"], "The line plays, and is then taken back."


async def test_the_story_is_the_same_from_a_replay_and_the_arrows_go_between_it_and_the_moves():
    async with running(screen_app(lambda: ReplayScreen(LOSS))) as pilot:
        await press(pilot, "end", "v")
        story = panel_text(pilot)
        assert "Next time" in story
        await press(pilot, "left")
        assert ("Moves" in panel_text(pilot), "Next time" in panel_text(pilot)) == (True, False)
        await press(pilot, "up")
        assert panel_text(pilot) == story


async def test_a_move_has_one_verdict_and_none_in_a_game_that_is_lost_anyway():
    async with reviewing(played("1653829")) as pilot:
        await press(pilot, "4")
        assert "Fine" not in screen_text(pilot)
        assert not {"✓", "✗"} <= set(screen_text(pilot).splitlines()[-3])


async def test_a_person_with_no_name_is_you():
    async with reviewing(played("86793514", players=UNNAMED)) as pilot:
        assert "You had the upper hand" in panel_text(pilot)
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
        shown = record(pilot, pilot.app.screen, "match")
        await press(pilot, "n", "enter")
        assert [name_of(*each.moves) for each in shown[-2:]] == ["86527", "867"]


async def test_after_a_flawless_win_it_opens_on_the_best_move_and_a_loss_has_none():
    async with reviewing(played("7935124", players=AGAINST_COMPUTER)) as pilot:
        assert "the only good move" in panel_text(pilot)
        await press(pilot, "end", "g")
        assert "Move 5 of 7." in screen_text(pilot)
    async with reviewing(LOSS) as pilot:
        await press(pilot, "g")
        assert "not available" in screen_text(pilot)


async def test_the_graph_of_a_long_game_hides_no_swing():
    async with reviewing(LOSS) as pilot:
        await press(pilot, "left")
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


@pytest.mark.parametrize(
    ("players", "start"), [(AGAINST_COMPUTER[::-1], 1), (AGAINST_COMPUTER, 2)], ids=["own", "gift"]
)
async def test_playing_on_starts_before_a_mistake_unless_it_was_the_computers(players, start):
    async with reviewing(played("52149", players=players)) as pilot:
        await press(pilot, "m", "p")
        match = match_of(pilot)
        assert (match.start_ply, match.ply, match.players) == (start, start, players)


async def test_a_review_of_estimates_tells_the_boards_in_any_window():
    async with reviewing(played(ULTIMATE_GAME, GAMES["ultimate"])) as pilot:
        assert panel_text(pilot).startswith("Ann won with boards")
        await pilot.resize_terminal(40, 12)
        await press(pilot, "r")
        assert "Ann won with boards" in screen_text(pilot)


async def test_a_side_line_stops_when_another_screen_covers_it(monkeypatch):
    async with reviewing(LOSS) as pilot:
        review = pilot.app.screen
        monkeypatch.setattr("ttt_tui.tui.widgets.playback.STEP_SECONDS", 3600)
        await press(pilot, "left")
        burst(pilot, "n", "enter", "question_mark")
        await settle(pilot)  # It would never return while the line went on.
        assert (pilot.app.screen is review, review.is_playing) == (False, False)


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
        await press(pilot, "m")
        comment = pilot.app.screen.advice[0].words[2:20]
        await press(pilot, "i")
        assert "Press i for the move." in screen_text(pilot)
        assert comment not in panel_text(pilot)
        await press(pilot, "left", "right")
        assert comment in panel_text(pilot)
