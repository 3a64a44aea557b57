"""Hints, review, puzzles and the explorer, against plain minimax."""

import re
from dataclasses import replace
from random import Random
from threading import Event

import pytest

from tests.helpers import (
    AGAINST_COMPUTER,
    CONNECT4,
    app_against,
    app_at,
    board_app,
    burst,
    click_text,
    lowest_move,
    match_of,
    plain_best,
    plain_options,
    played,
    press,
    running,
    screen_text,
    sql,
    store,
    ttt,
    ttt_json,
    unfinished_positions,
    until,
)
from ttt_tui.analysis.analyser import analyse
from ttt_tui.analysis.search import WIN, QuickSearch, Search
from ttt_tui.coach.explorer import Node, best_line, explore
from ttt_tui.coach.hints import hint
from ttt_tui.coach.puzzles import from_mistakes, generate
from ttt_tui.coach.review import Verdict
from ttt_tui.games import TICTACTOE
from ttt_tui.rules import Side, name_of


def test_labels_on_every_position():
    for now in unfinished_positions():
        options, analysis = plain_options(now), analyse(TICTACTOE, now)
        possible = max(sign for sign, _ in options.values())
        for move, (sign, _) in options.items():
            expected = {
                (1, 1): "slower_win",
                (1, 0): "missed_win",
                (1, -1): "losing_move",
                (0, -1): "losing_move",
                (-1, -1): "fine",
            }.get((possible, sign))
            label = Verdict(analysis, move).label
            assert label == ("best" if move in plain_best(now) else expected)


def test_hints_on_every_position():
    def threats(now):
        """The moves with which the side that has just moved would win, given another turn."""
        again = now._replace(ply=now.ply + 1)
        return {m for m in again.legal_moves() if (end := again.after(m).outcome) and end.cells}

    seen = set()
    for now in unfinished_positions():
        option, reason = hint(analyse(TICTACTOE, now))
        options, move = plain_options(now), option.move
        sign, plies = options[move]
        holding = [each for each in options.values() if each[0] == 0]
        assert move in plain_best(now)
        assert {
            "wins_now": (sign, plies) == (1, 1),
            "two_threats": (sign, plies) == (1, 3) and len(threats(now.after(move))) > 1,
            "blocks": move in threats(now),
            "wins": sign == 1 and plies == 2 * option.turns - 1 > 1,
            "only_draw": sign == 0 and len(holding) == 1,
            "draws": sign == 0,
            "delays": sign == -1,
        }[reason]
        seen.add(reason)
    assert len(seen) == 7


@pytest.mark.parametrize("level", range(6))
@pytest.mark.parametrize("game", [TICTACTOE, CONNECT4], ids=lambda game: game.key)
def test_generated_puzzles_are_what_they_say(game, level):
    for seed in range(3):
        puzzle = generate(game, level, Random(seed), Event())
        now, depth = game.position_after(puzzle.moves), 2 * puzzle.depth
        search = Search(game, Event())
        scores = {move: -search.score(now.after(move), depth - 1) for move in now.legal_moves()}
        solutions = {option.move for option in puzzle.analysis.best}
        assert (puzzle.kind, puzzle.depth) == (("win", "safe")[level % 2], level // 2 + 1)
        if puzzle.kind == "win":
            assert max(scores.values()) == WIN - (now.ply + depth - 1)
            assert solutions == {move for move in scores if scores[move] > WIN // 2}
        else:
            assert solutions == {move for move in scores if scores[move] > -WIN // 2}
            assert len(solutions) == 1
            assert max(scores.values()) < WIN // 2


def test_a_streak_beyond_what_the_game_offers_still_gets_a_puzzle():
    assert generate(TICTACTOE, 40, Random(0), Event()).depth == 3


def test_own_puzzles_come_from_the_persons_mistakes_only():
    computers_fault = played("52149", players=AGAINST_COMPUTER)
    mine = played("159327", players=AGAINST_COMPUTER)
    assert from_mistakes([computers_fault], Event()) is None
    puzzle = from_mistakes([computers_fault, mine], Event())
    assert (name_of(*puzzle.moves), puzzle.own) == ("1593", True)
    assert from_mistakes([mine], Event(), seen={puzzle.analysis.position}) is None


def test_plain_minimax_counts_the_whole_game_tree():
    level = explore(TICTACTOE, Node(TICTACTOE.start, 9), False, Event())
    assert (level.node.size, level.cut) == (549_946, ())


@pytest.mark.parametrize(
    ("game", "depth"), [(TICTACTOE, 9), (CONNECT4, 4)], ids=["tictactoe", "connect4"]
)
def test_opening_a_branch_later_shows_what_the_search_did_there(game, depth):
    def check(node):
        level = explore(game, node, True, Event())
        assert level.node == node
        assert node.size == 1 + sum(child.size for child in level.searched.values())
        assert not level.cut or node.score >= node.beta
        for child in level.searched.values():
            check(child)

    root = explore(game, Node(game.start, depth), True, Event())
    check(root.node)
    end = game.position_after(best_line(game, root, True, Event()))
    assert root.node.score == QuickSearch(game, Event()).score(game.start, depth)
    assert root.node.score == (-1) ** depth * Search(game, Event()).score(end, 0)


def test_review_of_a_stored_game_and_of_moves():
    store(match := played("5214397"))
    review = ttt_json("review", str(match.id)[:6])
    assert review == ttt_json("review", "--moves", "5 2 1 4 3 9 7")
    labels = [each["label"] for each in review["review"]]
    assert labels == ["best", "losing_move", "best", "fine", "slower_win", "best", "best"]
    assert review["decisive_ply"] == 2
    assert "Move 2 decided" in ttt("review", "--moves", "5214397").stdout
    assert [
        ttt("review", *bad).returncode for bad in ([], ["x", "--moves", "5"], ["--moves", "55"])
    ] == [2] * 3


@pytest.mark.parametrize(
    ("game", "start", "key", "shown"),
    [
        ("tictactoe", "1425", "i", "3 wins now"),
        ("tictactoe", "1425", "a", "Win in 1"),
        ("connect4", "4433", "i", "two threats"),
        ("connect4", "4433", "a", "W2"),
        ("tictactoe", "1425", "e", "MAX"),
    ],
)
async def test_help_is_shown_and_marks_the_game(game, start, key, shown):
    async with running(board_app(game=game, mode="pvp")) as pilot:
        await press(pilot, *start, key)
        assert shown in screen_text(pilot)
    assert sql("SELECT assisted FROM games") == [(1,)]


async def test_analysis_follows_the_game_and_a_hint_does_not():
    async with running(board_app(mode="pvp")) as pilot:
        await press(pilot, "i", "5")
        assert "◆" not in screen_text(pilot)
        await press(pilot, "a", "2")
        assert "Win in 3" in screen_text(pilot)
        await press(pilot, "r")
        assert match_of(pilot).assisted
        await press(pilot, "a", "r")
        assert " in " not in screen_text(pilot)
        assert not match_of(pilot).assisted


async def test_review_opens_on_the_deciding_move_and_retry_finds_a_better_one():
    async with running(board_app(mode="pvp")) as pilot:
        await press(pilot, *"52149")
        await click_text(pilot, "Review")
        assert "Move 2 of 5.  ✗ Losing move" in screen_text(pilot)
        await press(pilot, "end", "m", "t", "4")
        assert "Try another" in screen_text(pilot)
        await press(pilot, "1")
        assert "You found it" in screen_text(pilot)


@pytest.mark.parametrize("game", ["tictactoe", "connect4"])
async def test_puzzles_count_a_streak_that_a_wrong_move_ends(game):
    def options():
        match = pilot.app.screen.board.match
        return analyse(match.game, match.position)

    async with running(app_at(game=game)) as pilot:
        await press(pilot, "z")
        for _ in range(5):
            while "Solved" not in screen_text(pilot):
                await press(pilot, name_of(options().best[-1].move))
            await press(pilot, "enter")
        assert "Streak: 5" in screen_text(pilot)
        await press(pilot, name_of(min(options().options, key=lambda each: each.score).move))
        assert "Streak: 0" in screen_text(pilot)
        assert "Best: 5" in screen_text(pilot)


async def test_a_mistake_from_history_comes_up_as_a_puzzle():
    store(played("129587", players=AGAINST_COMPUTER).resign(Side.FIRST))
    async with running(app_at()) as pilot:
        await press(pilot, "z", "n", "n")
        assert "This is from one of" in screen_text(pilot)


async def test_the_explorer_compares_counts_and_gives_up_on_too_many(monkeypatch):
    async with running(board_app("5", mode="pvp")) as pilot:
        await press(pilot, "e", "x")
        assert re.search(r"with pruning: 2,\d+\.  Nodes without: 55,505", screen_text(pilot))
        monkeypatch.setattr("ttt_tui.coach.explorer.MAX_NODES", 1000)
        await press(pilot, "u")
        assert "Stopped after 1,000 nodes" in screen_text(pilot)
        await press(pilot, *["minus"] * 7, "down", "f")
        assert "without: 65." in screen_text(pilot)


async def test_a_connect4_game_is_reviewed_retried_and_played_on_in_the_same_colours():
    async with running(board_app(game="connect4", mode="pvp")) as pilot:
        await press(pilot, *"4455667", "v", "t", "3")
        assert "You found it" in screen_text(pilot)
        await press(pilot, "p")
        match = match_of(pilot)
        assert name_of(*match.moves[: match.start_ply]) == "4453"
        assert [(p.mark, p.is_local_person) for p in match.players] == [("X", False), ("O", True)]
        await press(pilot, "e", "down", "down", "right")
        assert "✂" in screen_text(pilot)


def test_moves_that_were_given_are_not_judged():
    store(match := replace(played("52149"), start_ply=2))
    review = ttt_json("review", match.id)
    assert ([each["ply"] for each in review["review"]], review["decisive_ply"]) == ([3, 4, 5], None)


async def test_a_hint_asked_for_too_early_comes_with_the_players_turn():
    async with running(app_against(lowest_move)) as pilot:
        burst(pilot, "5", "i")
        await until(pilot, "holds the draw")
        assert match_of(pilot).moves == (4, 0)


async def test_analysis_ends_with_its_game_and_a_review_before_the_end_is_help():
    async with running(board_app(mode="pvp")) as pilot:
        await press(pilot, "a", *"14253", "r", "5", "2")
        assert not match_of(pilot).assisted
        await press(pilot, "escape", "y", "enter", "v")
    assert sql("SELECT position, assisted FROM games ORDER BY 1") == [("14253", 1), ("52", 1)]
