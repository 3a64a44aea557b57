"""Playing on the board, as a person would."""

import asyncio
from threading import Event

import pytest

from tests.games.known import ULTIMATE_DEAD_DRAW
from tests.helpers import (
    CONNECT4,
    PATIENCE,
    app_against,
    app_at,
    board_app,
    burst,
    click_text,
    delivered,
    lowest_move,
    match_of,
    press,
    running,
    screen_text,
    send_click,
    settle,
    spot,
    sql,
    thinks_until_stopped,
    until,
)
from ttt_tui.games import GAMES
from ttt_tui.rules import Side, name_of
from ttt_tui.tui.input_rules import REPEAT_SECONDS

X_WINS = "14253"


async def by_mouse(pilot, move):
    send_click(pilot, *spot(pilot, move))
    await settle(pilot)


@pytest.mark.parametrize(
    "lineup",
    [{"mode": "pvp"}, {"symbol": "O", "first": "human"}, {"symbol": "X", "first": "computer"}],
    ids=lambda lineup: "-".join(lineup.values()),
)
@pytest.mark.parametrize("game", GAMES)
async def test_a_whole_game_by_mouse(game, lineup):
    async with running(board_app(game=game, difficulty="depth-2", **lineup)) as pilot:
        assert match_of(pilot).players[0].is_local_person == (lineup.get("first") != "computer")
        while not (match := match_of(pilot)).outcome:
            assert match.to_move.mark == lineup.get("symbol", match.to_move.mark)
            move = min(match.position.legal_moves())
            await by_mouse(pilot, move)
            assert match_of(pilot).moves[match.ply] == move
        assert pilot.app.screen.score == {match.winner and match.winner.mark: 1}
        assert "r Play again" in screen_text(pilot)


async def test_hard_wins_connect4_from_the_first_move():
    async with running(board_app(game="connect4", difficulty="hard", first="computer")) as pilot:
        assert match_of(pilot).moves == (3,)
        while not match_of(pilot).outcome:
            await press(pilot, name_of(min(match_of(pilot).position.legal_moves())))
        assert match_of(pilot).winner.opponent == "hard"


@pytest.mark.parametrize(
    ("game", "keys", "moves", "feedback"),
    [
        ("tictactoe", "55", "5", "✗ Cell 5 is taken"),
        ("tictactoe", "0", "", "'0' is not a move"),
        ("tictactoe", "x", "", "'x' is not a move"),
        ("tictactoe", "u", "", "nothing to undo"),
        ("connect4", "4444444", "444444", "✗ Column 4 is full"),
        ("connect4", "8", "", "digits 1 to 7"),
        ("ultimate", "550", "55", "digits 1 to 9"),
    ],
)
async def test_a_refused_key_gets_feedback_and_changes_nothing(game, keys, moves, feedback):
    async with running(board_app(game=game, mode="pvp")) as pilot:
        await press(pilot, *keys)
        assert feedback in screen_text(pilot)
        assert name_of(*match_of(pilot).moves) == moves


@pytest.mark.parametrize(
    ("size", "rule"), [((80, 24), "three small"), ((40, 12), "picks their next board")]
)
async def test_ultimate_teaches_its_rule_and_names_the_board(size, rule):
    async with running(board_app(game="ultimate", mode="pvp"), size) as pilot:
        assert rule in screen_text(pilot)
        await press(pilot, "5")
        assert "board 5" in screen_text(pilot)
        await press(pilot, "3")
        assert "in board 3" in screen_text(pilot)
        await by_mouse(pilot, GAMES["ultimate"].parse("77")[0])
        assert "must play in board 3" in screen_text(pilot)


async def test_the_reply_waits_for_a_beat_unless_animations_are_off(monkeypatch):
    monkeypatch.setattr("ttt_tui.tui.widgets.computer_player.REPLY_SECONDS", 600)
    thought = Event()

    def opponent(*arguments):
        thought.set()
        return lowest_move(*arguments)

    async with running(app_against(opponent)) as pilot:
        await press(pilot, "5")
        assert match_of(pilot).ply == 2
        thought.clear()
        pilot.app.animation_level = "full"
        burst(pilot, "9")
        await until(pilot, thought.is_set)
        await pilot.pause()
        assert match_of(pilot).ply == 3


async def test_the_board_answers_while_the_computer_thinks():
    async with running(app_against(thinks_until_stopped)) as pilot:
        burst(pilot, "5", "up", "enter")
        await until(pilot, "Not yet")
        assert (pilot.app.screen.board.cursor, match_of(pilot).moves) == (1, (4,))


@pytest.mark.parametrize(("key", "moves"), [("u", ()), ("r", (4,)), ("escape", (4,)), ("q", (4,))])
async def test_a_reply_that_is_no_longer_wanted_is_stopped_and_discarded(key, moves):
    began, stopped = Event(), Event()

    def opponent(position, rng, stop):
        began.set()
        move = thinks_until_stopped(position, rng, stop)
        stopped.set()
        return move

    async with running(app_against(opponent)) as pilot:
        referee = pilot.app.screen.referee
        burst(pilot, "5")
        await until(pilot, began.is_set)
        burst(pilot, key)
        assert await asyncio.to_thread(stopped.wait, PATIENCE)
        if key != "q":
            await delivered(pilot)
    assert referee.match.moves == moves


async def test_undo_returns_to_the_players_turn_and_stops_at_the_start():
    async with running(board_app("51", difficulty="hard")) as pilot:
        await press(pilot, "9")
        assert match_of(pilot).ply == 4
        await press(pilot, "u", "u")
        assert name_of(*match_of(pilot).moves) == "51"
        await press(pilot, "9", "r")
        assert name_of(*match_of(pilot).moves) == "51"


async def test_names_symbols_and_messages_stay_text(home):
    (home / "messages.toml").write_text('result.winner = "[/] {winner}"\nmenu.play = "[/]"')
    app = board_app(mode="pvp", names=("[@click=app.quit]A[/]", "{x}"), symbols=("[/", "🐱"))
    async with running(app, (120, 40)) as pilot:
        await press(pilot, *X_WINS)
        assert "[/] [@click=app.quit]A[/]" in screen_text(pilot)
        await press(pilot, "ctrl+p")
        await until(pilot, "[/]")


class TestTheScore:
    async def test_stands_after_a_visit_to_the_settings_and_the_menu(self):
        async with running(board_app(mode="pvp")) as pilot:
            await press(pilot, *X_WINS, "s", "p")
            assert pilot.app.screen.score == {"X": 1}
            await press(pilot, "5", "escape", "c")
            assert pilot.app.screen.score == {"X": 1}

    async def test_follows_a_person_to_the_other_mark(self):
        async with running(board_app(mode="pvp", names=("Ann", "Bob"))) as pilot:
            await press(pilot, *X_WINS)
            pilot.app.change_settings(names=("Bob", "Ann"))
            await press(pilot, "r")
            assert match_of(pilot).to_move.name == "Bob"
            assert pilot.app.screen.score == {"O": 1}

    async def test_two_people_take_turns_to_start(self):
        async with running(board_app(mode="pvp")) as pilot:
            starters = []
            for keys in (X_WINS, "5", X_WINS):
                await press(pilot, *keys, "r")
                starters.append(match_of(pilot).to_move.name)
            await press(pilot, *X_WINS, "escape", "p")
            assert match_of(pilot).to_move.name == "Player 2"
            assert starters == ["Player 2", "Player 2", "Player 1"]
            assert pilot.app.screen.score == {"X": 2, "O": 1}


class TestTakingTurns:
    async def test_you_start_and_each_finished_game_passes_the_start_on(self):
        async with running(app_at()) as pilot:
            starts = []
            for keys, finishes in [("p", True), ("r", False), ("r", True), ("escape p", True)]:
                await press(pilot, *keys.split())
                starts.append(match_of(pilot).players[0].is_local_person)
                if finishes:
                    pilot.app.screen.referee.resign(Side.FIRST)
                    await settle(pilot)
            await press(pilot, "escape", "g", "p")
            assert (starts, match_of(pilot).moves) == ([True, False, False, True], ())

    async def test_a_saved_choice_holds(self):
        async with running(board_app(difficulty="hard", first="human")) as pilot:
            await press(pilot, *"124", "r")
            assert match_of(pilot).moves == ()


async def test_two_players_from_the_menu_stay_two_when_one_is_renamed():
    async with running(app_at()) as pilot:
        await press(pilot, "2", "s")
        await click_text(pilot, "Second player")
        await press(pilot, *"Bob", "escape")
        assert [player.name for player in match_of(pilot).players] == ["Player 1", "Bob"]


async def test_the_footer_is_short_and_coach_lists_the_rest():
    async with running(board_app()) as pilot:
        footer = screen_text(pilot).splitlines()[-1].strip()
        assert footer == "i Hint  u Undo  c Coach  r Restart  s Settings  esc Menu  ? Help"
        await click_text(pilot, "Coach")
        assert "is not rated" in screen_text(pilot)
        assert not pilot.app.scores.latest.assisted
        await click_text(pilot, "where each move leads")
        assert pilot.app.screen.query_one("CoachPanel").shows_values
        await press(pilot, "c", "e")
        assert "explorer" in screen_text(pilot).splitlines()[0].lower()


async def test_the_celebration_hides_no_offer_and_any_key_skips_it(monkeypatch):
    monkeypatch.setattr("ttt_tui.tui.board.widget.FRAME_SECONDS", 600)
    async with running(board_app(X_WINS[:-1], mode="pvp")) as pilot:
        pilot.app.animation_level = "full"
        await press(pilot, X_WINS[-1])
        assert "Play again" in screen_text(pilot)
        assert not pilot.app.screen.board.animation.is_over
        await press(pilot, "z")
        assert pilot.app.screen.board.animation.is_over


async def test_an_enter_that_was_meant_as_a_move_does_not_skip_a_loss(monkeypatch):
    surprise = "ttt_tui.tui.widgets.result_box.SURPRISE_SECONDS"
    monkeypatch.setattr(surprise, 600)
    async with running(app_against(lowest_move)) as pilot:
        await press(pilot, *"458", "enter")
        assert "Why you lost" in screen_text(pilot)
        monkeypatch.setattr(surprise, 0)
        await press(pilot, "left", "enter")
        assert "Next time" in screen_text(pilot)


async def test_a_click_beside_the_list_of_tools_closes_it_and_plays_no_move():
    async with running(board_app(mode="pvp")) as pilot:
        corner = spot(pilot, 0)
        await click_text(pilot, "Coach")
        await click_text(pilot, "Coach")  # The title of the list.
        assert "threats" in screen_text(pilot)
        send_click(pilot, corner.x - 3, corner.y - 2)
        await settle(pilot)
        assert "threats" not in screen_text(pilot)
        assert match_of(pilot).moves == ()


async def test_a_watcher_is_told_that_nobody_can_win(monkeypatch):
    monkeypatch.setattr("ttt_tui.tui.screens.play.watch.MOVE_SECONDS", 600)
    async with running(board_app(ULTIMATE_DEAD_DRAW, game="ultimate", mode="cvc")) as pilot:
        assert "A sure draw" in screen_text(pilot)
        assert "Press d" not in screen_text(pilot)


@pytest.mark.parametrize("size", [(40, 12), (80, 24)])
async def test_a_game_of_ultimate_that_nobody_can_win_offers_the_draw(size):
    async with running(
        board_app(ULTIMATE_DEAD_DRAW[:-2], game="ultimate", mode="pvp"), size
    ) as pilot:
        await press(pilot, "d")
        assert not match_of(pilot).outcome
        await by_mouse(pilot, GAMES["ultimate"].parse(ULTIMATE_DEAD_DRAW)[-1])
        assert "Nobody can" in screen_text(pilot)
        await click_text(pilot, "Take the draw")
        assert "A draw" in screen_text(pilot)
    assert sql("SELECT winner, ending FROM games") == [("Tie", "full_board")]


class TestContinue:
    async def test_picks_up_the_same_game_after_a_restart(self):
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

    async def test_passes_over_a_watched_game(self):
        async with running(board_app(mode="pvp")) as pilot:
            await press(pilot, "1", "escape")
            burst(pilot, "w")
            await until(pilot, "1.")
            await press(pilot, "escape", "c")
            assert match_of(pilot).players[0].name == "Player 1"

    async def test_passes_over_a_game_that_was_restarted(self):
        async with running(board_app(mode="pvp")) as pilot:
            await press(pilot, "1", "r", *X_WINS, "escape", "c")
            assert "No game is unfinished" in screen_text(pilot)


class TestPlayAgain:
    async def test_repeats_a_game_that_was_continued_whatever_the_menu_shows(self):
        async with running(board_app(mode="pvp")) as pilot:
            await press(pilot, "1", "escape", "g")
            pilot.app.change_settings(mode="pvc", difficulty="hard")
            await press(pilot, "c", *X_WINS[1:])
            finished = match_of(pilot)
            await click_text(pilot, "Play again")
            again = match_of(pilot)
            assert (again.game, again.players) == (finished.game, finished.players[::-1])
            assert (again.moves, pilot.app.screen.score) == ((), {"X": 1})

    async def test_after_watching_is_watched_too(self):
        async with running(app_at()) as pilot:
            await press(pilot, "w", "space")
            watched = match_of(pilot)
            await press(pilot, "r")
            assert match_of(pilot).players == watched.players
            assert match_of(pilot).id != watched.id
            await press(pilot, "s", "right", "escape", "r")
            assert (match_of(pilot).game, match_of(pilot).has_local_person) == (CONNECT4, False)

    async def test_asks_before_it_gives_up_a_game_of_a_few_moves(self):
        async with running(board_app(mode="pvp")) as pilot:
            await press(pilot, *"142", "r")
            assert "Give up this game" in screen_text(pilot)
            await press(pilot, "enter", "n", "escape", "c")
            assert name_of(*match_of(pilot).moves) == "142"
            await press(pilot, "r", "y")
            assert match_of(pilot).moves == ()

    async def test_is_what_enter_does_when_it_is_the_first_offer(self):
        async with running(board_app(mode="pvp")) as pilot:
            await press(pilot, *X_WINS, "enter")
            assert (match_of(pilot).moves, pilot.app.screen.score) == ((), {"X": 1})


@pytest.mark.parametrize("mode", ["pvp", "pvc", "cvc"])
async def test_a_whole_game_with_the_repeat_guard_and_animations_as_a_player_has_them(
    mode, monkeypatch
):
    monkeypatch.setattr("ttt_tui.tui.input_rules.REPEAT_SECONDS", REPEAT_SECONDS)
    monkeypatch.setattr("textual.constants.TEXTUAL_ANIMATIONS", "full")
    async with running(app_at(mode=mode, difficulty="easy")) as pilot:
        assert pilot.app.animation_level == "full"
        await press(pilot, "enter", *"+++" * (mode == "cvc"))
        while (match := match_of(pilot)).has_local_person and not match.outcome:
            move = min(match.position.legal_moves())
            # Enter and the mouse in turn, since those are what the guard watches.
            if match.ply % 4 < 2:
                await by_mouse(pilot, move)
            else:
                await press(pilot, *["up", "left"] * 2)
                await press(pilot, *["down"] * (move // 3), *["right"] * (move % 3), "enter")
            assert match_of(pilot).moves[match.ply] == move
        await until(pilot, "r Play again")
        assert pilot.app.screen.score.total() == 1
    assert sql("SELECT position FROM games") == [(name_of(*pilot.app.scores.latest.moves),)]


class TestNewSettings:
    async def test_wait_for_a_game_in_progress_to_be_restarted(self):
        async with running(board_app()) as pilot:
            await press(pilot, "5", "s", "right", "escape")
            assert match_of(pilot).ply == 2
            assert "Your new settings" in screen_text(pilot)
            await press(pilot, "r")
            assert match_of(pilot).game is CONNECT4

    @pytest.mark.parametrize(
        ("moves", "shown"), [("", "Connect 4 for two"), ("5", "Your new settings")]
    )
    async def test_from_the_palette_show_on_the_board(self, moves, shown):
        async with running(board_app(mode="pvp")) as pilot:
            await press(pilot, *moves, "ctrl+p", *"switch")
            await until(pilot, "Change to Connect 4")
            await press(pilot, "enter")
            await until(pilot, shown)


async def test_a_long_status_hides_none_of_ultimate_in_the_least_window():
    app = board_app("51 15 52 25 53 35", game="ultimate", mode="pvp")
    async with running(app, size=(40, 12)) as pilot:
        board = pilot.app.screen.board
        await press(pilot, "5")
        assert "Board 5 is closed" in screen_text(pilot)
        assert (pilot.app.screen.status.size.height, board.size.height) == (2, 9)
        await press(pilot, "1", "1")
        assert "Help" in screen_text(pilot)
        assert board.size.height == 9
