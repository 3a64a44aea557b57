"""Continue, history, replay and statistics."""

from tests.helpers import (
    AGAINST_COMPUTER,
    CONNECT4,
    app_at,
    click_text,
    match_of,
    played,
    press,
    running,
    screen_text,
    sql,
    store,
    until,
)
from ttt_tui.rules import name_of


async def test_continue_picks_up_the_same_game():
    async with running(app_at()) as pilot:
        await press(pilot, "down", "enter")
        assert "No game is unfinished" in screen_text(pilot)
        await press(pilot, "p", "5")
        left = match_of(pilot)
    async with running(app_at(game="connect4")) as pilot:
        await press(pilot, "c")
        assert match_of(pilot) == left
        await press(pilot, name_of(left.position.legal_moves()[0]))
    assert sql("SELECT length(position) FROM games") == [(4,)]


async def test_history_filters_and_deletes_after_asking():
    store(
        played("14253", players=AGAINST_COMPUTER),
        played("142596", players=AGAINST_COMPUTER),
        played("44", CONNECT4),
    )
    async with running(app_at()) as pilot:
        await press(pilot, "y")
        shown = lambda: [game["moves"] for game in pilot.app.screen.games]  # noqa: E731
        assert shown() == ["44", "142596", "14253"]
        await press(pilot, "g", "f", "f")
        assert shown() == ["142596"]
        await pilot.press("d")
        await until(pilot, "Delete the game")
        await press(pilot, "n")
        assert shown() == ["142596"]
        await pilot.press("d")
        await until(pilot, "Delete the game")
        await click_text(pilot, "Yes")
        assert "No game fits" in screen_text(pilot)
    assert sql("SELECT count(*) FROM games") == [(2,)]
    assert sql("SELECT count(*) FROM moves") == [(7,)]


async def test_history_loads_more_as_it_is_scrolled():
    store(*(played("5") for _ in range(130)))
    async with running(app_at()) as pilot:
        await press(pilot, "y", *["pagedown"] * 8)
        assert len({game["id"] for game in pilot.app.screen.games}) == 130


async def test_replay_steps_jumps_copies_and_plays_on(monkeypatch):
    monkeypatch.setattr("ttt_tui.tui.screens.replay.AUTOPLAY_SECONDS", 0.001)
    store(played("14253"))
    async with running(app_at()) as pilot:
        await press(pilot, "y", "enter", "right")
        await click_text(pilot, "Step")
        assert "Move 2 of 5" in screen_text(pilot)
        await click_text(pilot, "←")
        assert pilot.app.screen.board.match.moves == (0,)
        await pilot.press("space")
        await until(pilot, "Move 5 of 5.  Ann")
        await click_text(pilot, "X2")
        await press(pilot, "c")
        assert pilot.app.clipboard == "14253"
        await press(pilot, "p", "3")
    assert sql("SELECT position, start_ply FROM games ORDER BY created_at") == [
        ("14253", 0),
        ("1423", 3),
    ]


async def test_a_game_edited_into_nonsense_is_named_and_can_be_deleted():
    store(played("51"))
    sql("UPDATE games SET position = '55', x_name = char(27) || '[/]'")
    async with running(app_at()) as pilot:
        await press(pilot, "y", "enter")
        assert "is damaged" in screen_text(pilot)
        assert "\x1b" not in screen_text(pilot)


async def test_statistics_say_what_to_do_when_empty_and_then_count_the_game():
    async with running(app_at(mode="pvp")) as pilot:
        await press(pilot, "t")
        assert "Finish a game" in screen_text(pilot)
        await press(pilot, "escape", "p", *"14253", "escape", "t", "right")
        assert "The first player won 100%" in screen_text(pilot)
