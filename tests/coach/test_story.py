"""Each part of a story, checked by plain rules: its move, its cells, and what its reason claims.

`python -m tests.coach.test_story GAME COUNT SEED` checks more losses, and prints them with boards.
"""

import re
import sys
from dataclasses import replace
from itertools import count, islice
from random import Random
from threading import Event
from typing import get_args

import pytest

from tests.coach.plain import forces, search_less, wins_at_once
from tests.coach.test_ideas import (
    board_of,
    check,
    completes_line,
    filled_by,
    owners,
    wins_useful_board,
)
from tests.helpers import AGAINST_COMPUTER, CONNECT4, TICTACTOE, played, ttt_json
from ttt_tui.analysis.analyser import analyse
from ttt_tui.coach.ideas.detection import compare_moves
from ttt_tui.coach.lines import positions_along
from ttt_tui.coach.review.comments import Commentary
from ttt_tui.coach.review.endings import tell_ending
from ttt_tui.coach.review.judging import review_match
from ttt_tui.coach.review.reports import review_report
from ttt_tui.coach.review.story import WORDS_OF_ADVICE, tell_story
from ttt_tui.coach.review.winning import How
from ttt_tui.coach.words import named_by_marks
from ttt_tui.games import GAMES
from ttt_tui.match import MARKS, Player
from ttt_tui.opponents.registry import make_opponent
from ttt_tui.practice.drill import Drill
from ttt_tui.rules import Side, name_of
from ttt_tui.text import catalogue
from ttt_tui.tournament.diagram import diagram

ULTIMATE = GAMES["ultimate"]
PLAYERS = {
    "tictactoe": (["normal"], ["depth-5"]),
    "connect4": (["depth-2", "depth-3", "depth-4"], ["depth-3", "depth-4", "depth-5"]),
    "ultimate": (["depth-1", "depth-2", "mcts-2"], ["depth-2", "mcts-20", "mcts-200"]),
}
LAPSES = 0.1


def losses(game, first_seed):
    """Yield games lost by a short search that now and then looks no further than its own move."""
    for seed in count(first_seed):
        rng = Random(seed)
        person, computer = (make_opponent(game, rng.choice(each)) for each in PLAYERS[game.key])
        hasty, side = make_opponent(game, "depth-1"), Side(seed % 2)
        now, moves = game.start, []
        while not now.outcome:
            mover = computer if now.turn is not side else hasty if rng.random() < LAPSES else person
            moves.append(mover(now, rng, Event()))
            now = now.after(moves[-1])
        if now.outcome.winner is side.other:
            yield played(name_of(*moves), game)


def cells_in(game, part):
    return {row * game.columns + column for row, column in part["cells"]}


def check_story(match):
    """Check all that a lost game's story must have, and return its JSON."""
    game, positions, winner = match.game, match.positions, match.winning_side
    report = review_report(review := review_match(match))
    parts = {part["part"]: part for part in report["story"]}
    filled = [None, *map(filled_by, positions, match.moves)]
    assert sum(len(part["text"].split()) for part in report["story"]) <= 90
    assert (report["story"][0]["part"], parts["ending"]["ply"]) == ("ending", match.ply)
    assert filled[-1] in cells_in(game, parts["ending"])
    assert all(positions[-1].cells[cell] is winner for cell in cells_in(game, parts["ending"]))
    assert (report["story"][-1]["part"], parts["advice"]["ply"]) == ("advice", None)
    if game is ULTIMATE:
        for sent in (part for part in report["story"] if part["part"] == "sent"):
            ply, board = sent["ply"], board_of(filled[sent["ply"] + 1])
            before, after = (owners(positions[each].cells)[board] for each in (ply, ply + 1))
            assert (before, after, f"board {board + 1}" in sent["text"]) == ("open", winner, True)
        final = [part for part in report["story"] if part["ply"] == match.ply - 1]
        for forced in (part for part in report["story"] if part["part"] == "no_safe_cell"):
            final += [forced] * (board_of(filled[-1]) in check_forced(match, forced, filled))
        assert final
        for part in (each for each in report["story"] if " was safe" in each["text"]):
            now = positions[part["ply"] - 1]
            if part["text"].startswith("No cell was safe"):
                assert all(gives_a_board(now.after(move)) for move in now.legal_moves())
                continue
            cell, board = re.search(r"ell (\d)(?: of board (\d))? was safe", part["text"]).groups()
            named = (board or name_of(now.legal_moves()[0])[0]) + cell
            assert ("better" in part) != ("no better" in part["text"])
            for [move] in map(game.parse, [named, *part.get("better", ())]):
                assert not gives_a_board(now.after(move))
        for part in (each for each in report["story"] if "whereas" in each["text"]):
            now = positions[part["ply"]]
            boards = {board_of(filled_by(now, move)) for move in now.legal_moves()}
            assert ("anywhere" in part["text"]) == (len(boards) > 1)
        for part in (
            each
            for each in report["story"]
            if "have blocked it" in each["text"] and "had two" in each["text"]
        ):
            now = positions[part["ply"] - 1]
            cell = next(iter(cells_in(game, part) - {filled[part["ply"]]}))
            taken = [winner if each == cell else side for each, side in enumerate(now.cells)]
            assert owners(taken)[board_of(cell)] is winner
        for part in (e for e in report["story"] if re.search(r"[.] Cell.*blocked it", e["text"])):
            now = positions[part["ply"] - 1]
            assert sum(now.wins(winner, move) for move in now.legal_moves()) == 1
        for part in (each for each in report["story"] if ", winning board" in each["text"]):
            before, after = (owners(positions[part["ply"] - n].cells) for n in (1, 0))
            assert before.count(winner.other) == after.count(winner.other)
        assert not any(
            "any board" in e["text"] and "gives away board" in e["text"] for e in parts.values()
        )
    else:
        check_ending_of_line(match, parts["ending"]["text"].split(". ")[0], filled)
        if part := parts.get("open_line"):
            [move], now = (
                game.parse(re.search(r"column (\d)", part["text"])[1]),
                positions[part["ply"] - 1],
            )
            assert (now.turn, {filled_by(now, move)}) == (winner.other, cells_in(game, part))
            assert positions[-1].cells[filled_by(now, move)] is not winner.other
            assert move != match.moves[part["ply"] - 1]
            assert not forces(now.after(move), winner, 5)
            column, row = map(int, re.search(r"column (\d), row (\d)", part["text"]).groups())
            threat = (game.shape.rows - row) * game.columns + column - 1
            assert completes_line(game, positions[-3].cells, threat, winner)
        if part := parts.get("added_threat"):
            [cell], times = cells_in(game, part), (part["ply"] - 1, part["ply"], -3)
            is_threat = [completes_line(game, positions[n].cells, cell, winner) for n in times]
            assert is_threat == [False, True, True]
            assert part["ply"] > parts["threat"]["ply"]
        stood = [completes_line(game, each.cells, filled[-1], winner) for each in positions]
        assert (parts["threat"]["ply"], cells_in(game, parts["threat"])) == (
            stood.index(True),
            {filled[-1]},
        )

    own = [each for each in report["review"] if each["side"] != winner.name.lower()]
    lost = [each.best.chance - each.played.chance for each in review.verdicts]  # Not rounded.
    turns = [each for each in own if lost[each["ply"] - 1] >= 0.2]
    plain = [each["ply"] for each in turns if each["mistake"]]
    late = [each["ply"] for each in turns if each["ply"] > 8 or game is TICTACTOE]
    assert parts.get("turning_point", {}).get("ply") == max(plain or late, default=None)
    if chance := parts.get("last_chance"):
        assert "turning_point" not in parts
        if game is not ULTIMATE:
            check_stop(match, chance, filled)
    if lesson := report["lesson"]:
        assert len(game.parse(lesson["line"])) <= lesson["ply"] + 7
    story = tell_story(review, Event())
    assert report["mistakes"] == sorted(each.ply for each in story.mistakes)
    for ply in map(int, re.findall(r"\d+", parts.get("forced_blocks", {}).get("text", ""))):
        assert positions[ply - 1].wins(winner, match.moves[ply - 1])
    drill, told = Drill(match, story.mistakes), {part.ply: part.moment for part in story.parts}
    while (drill := drill.following()).attempt:
        cure = (told.get(drill.mistake.ply) or drill.mistake).better
        assert set(cure) <= set(drill.attempt.right_moves), (name_of(*match.moves), cure)
    for part in (each for each in story.parts if "only a computer" in each.text.lower()):
        assert not part.moment.has_reason, (name_of(*match.moves), part.text)
    for moment in {*(part.moment for part in story.parts), *story.mistakes} - {None}:
        assert moment.verdict.side is not winner
        assert moment.verdict.move not in moment.better
        if game.is_exact:
            cure = moment.verdict.analysis.option(moment.better[0])
            assert cure.score > moment.verdict.played.score
        if moment.finding:
            check(game, moment.finding)
            assert tells_apart(game, moment), (name_of(*match.moves), moment.ply)
        elif moment.is_too_deep and (merit := moment.merit(game)):
            [cell], real = merit.cells, positions[moment.ply]
            if game is ULTIMATE:
                last = merit.shown.after(game.move_at(cell)) if merit.line[1:] else merit.shown
                assert owners(last.cells)[board_of(cell)] is winner.other
                assert owners(real.cells)[board_of(cell)] is not winner.other
                assert not (merit.line[1:] and wins_at_once(last))
            else:
                assert completes_line(game, merit.shown.cells, cell, winner.other)
                assert not completes_line(game, real.cells, cell, winner.other)
        elif moment.stop:
            check_reason_of_stop(match, moment, filled)
    return report


def check_ending_of_line(match, text, filled):
    """The first sentence of a story says truly how a line won."""
    game, winner, before = match.game, match.winning_side, match.positions[-3]
    threats = [move for move in before.legal_moves() if before.wins(winner, move)]
    was_open = filled[-1] in {filled_by(before, move) for move in before.legal_moves()}
    assert "could have blocked" not in text or was_open
    assert "on top of" not in text or not was_open
    if missed := re.search(r"had to block column (\d)", text):
        assert game.parse(missed[1])[0] in threats
    assert "two threats at once" not in text or len(threats) == 2
    assert ("missed a win" in text) == bool(wins_at_once(before))
    assert not re.search(r"rows (\d) and \1", text)
    if "the only one left" in text or "each under a threat" in text:
        named = game.parse(" ".join(re.findall(r"\d", text.split(":")["only columns" in text])))
        assert set(named) == set(before.legal_moves())
        assert not threats
        assert all(before.after(move).wins(winner, move) for move in before.legal_moves())
    if stack := re.search(r"stacked in column (\d)", text):
        [move] = game.parse(stack[1])
        assert move != match.moves[-1]
        assert move in threats
        assert before.after(move).wins(winner, move)
    for chain in re.findall(r"forced blocks at moves (.*), and then", text):
        for ply in map(int, re.findall(r"\d+", chain)):
            assert match.positions[ply - 1].wins(winner, match.moves[ply - 1])


def check_forced(match, part, filled):
    """The boards that are said to be lost for want of a safe cell were. Return them."""
    *pairs, lost = (
        {int(each) - 1 for each in re.findall(r"\d", boards)}
        for boards in re.findall(r"boards? (\d[^.]*)\.", part["text"])
    )
    for boards in pairs:
        assert boards <= boards_with_two(match.positions[part["ply"]], match.winning_side)
    for board in lost:
        won_at = max(n for n, cell in enumerate(filled) if n and board_of(cell) == board)
        now = match.positions[won_at - 2]
        assert owners(match.position.cells)[board] is match.winning_side
        assert all(gives_a_board(now.after(move)) for move in now.legal_moves())
    return lost


def check_stop(match, part, filled):
    """Each better move takes a cell of the winning line, or keeps the winner from one."""
    game, ply, line = match.game, part["ply"], match.outcome.cells
    before = match.positions[ply - 1]
    for [move] in map(game.parse, part["better"]):
        after = before.after(move)
        within_reach = {filled_by(after, reply) for reply in after.legal_moves()}
        above = filled[ply] - game.columns
        is_kept_out = (
            above in line and above in filled[ply + 1 :][:3:2] and above not in within_reach
        )
        if filled_by(before, move) in line or is_kept_out:
            return
    raise AssertionError((name_of(*match.moves), part))


def check_reason_of_stop(match, moment, filled):
    """What is said of a way to stop the win is so after one move, and not after the other."""
    game, stop, winner, ply = match.game, moment.stop, match.winning_side, moment.ply
    before, played_move, better = match.positions[ply - 1], moment.verdict.move, moment.better[0]
    after, real = before.after(better), match.positions[ply]
    reach = {filled_by(after, move): move for move in after.legal_moves()}
    gives_board = game is ULTIMATE and gives_a_board(after)
    if game is not ULTIMATE:
        # The winner made a threat of this line, and it was still one when the game was decided.
        assert sum(match.positions[-3].cells[cell] is winner for cell in stop.area) >= game.line - 1
    match stop.how:
        case "hindsight":
            assert filled_by(before, better) in stop.area
        case "middle" | "breaks":
            assert filled_by(before, better) in stop.area
            assert (stop.how == "breaks") == (sum(before.cells[c] is winner for c in stop.area) > 1)
            assert stop.how != "middle" or abs(better - 3) < abs(played_move - 3)
        case "opens" | "opens_early":
            assert stop.cell == filled[ply] - game.columns
            assert stop.cell in filled[ply + 1 :][:3:2]
            assert stop.cell in stop.area - reach.keys()
        case "guards_board":
            assert not gives_board
        case "takes_board":
            assert owners(after.cells)[board_of(stop.cell)] is winner.other
            assert board_of(stop.cell) in map(board_of, match.outcome.cells)
        case "builds":
            assert boards_with_two(match.positions[ply + 1], winner) > boards_with_two(real, winner)
            ready = boards_with_two(after, winner)
            assert all(boards_with_two(after.after(m), winner) <= ready for m in reach.values())
            assert not gives_board
        case _:
            assert owners(match.positions[ply + 1].cells)[board_of(stop.cell)] is winner
            assert board_of(stop.cell) not in map(board_of, reach)
            assert not gives_board


def gives_a_board(position):
    """Whether the side to move can win a small board that matters."""
    return any(wins_useful_board(position, filled_by(position, m)) for m in position.legal_moves())


def runs_out(position, turns):
    """Whether the side to move can leave the other only cells that give a board away."""

    def is_trapped(now):
        safe = (then for then in map(now.after, now.legal_moves()) if not gives_a_board(then))
        return not now.outcome and all(turns > 1 and runs_out(then, turns - 1) for then in safe)

    return any(is_trapped(position.after(move)) for move in position.legal_moves())


def boards_with_two(position, side):
    """The open boards that a side could win with one more piece."""
    cells, boards = position.cells, owners(position.cells)
    gaps = (n for n, each in enumerate(cells) if each is None and boards[board_of(n)] == "open")
    return {
        board_of(n)
        for n in gaps
        if owners([*cells[:n], side, *cells[n + 1 :]])[board_of(n)] is side
    }


def tells_apart(game, moment):
    """Whether what a finding shows after one of the two moves is not so after the other."""
    finding, before = moment.finding, moment.verdict.analysis.position
    played_move, better, side = moment.verdict.move, moment.better[0], moment.finding.side
    this, other = (played_move, better) if finding.is_warning else (better, played_move)
    after, cell = before.after(other), finding.cells[0]
    reach = {filled_by(after, move): move for move in after.legal_moves()}
    if (finding.line and finding.line[0] != this) or len(finding.line) > 8:
        return False
    match finding.idea:
        case "win" | "takes_board" | "guards_board" | "centre_column":
            return filled_by(before, this) == cell != filled_by(before, other)
        case "block" | "under_threat" | "sends_to_win":
            return not wins_at_once(after)
        case "wasted_threat":
            return cell not in reach
        case "waiting_threat":
            later = [after.after(move) for move in reach.values()] if finding.is_warning else []
            return not any(completes_line(game, each.cells, cell, side) for each in (after, *later))
        case "gives_board":
            return not any(wins_useful_board(after, each) for each in reach)
        case "free_choice":
            return len(set(map(board_of, reach))) == 1
        case "centre_board" | "worthless_board":
            return set(map(board_of, reach)) != {board_of(cell)}
        case "sacrifice":
            return not any(wins_useful_board(after, each) for each in reach)
        case "forbidden_cells" if finding.is_warning and not moment.verdict.is_countable:
            return any(runs_out(before.after(this), n) > runs_out(after, n) for n in (1, 2))
        case "forbidden_cells":
            return True  # test_ideas.py checks the count, which the other move's line lacks.
    plies = len(finding.line) + 1  # The rest are forced wins.
    if plies <= 5 or not game.is_exact:
        return not forces(after, side, plies)
    value = analyse(game, after).value
    return not (value.result == ("win" if after.turn is side else "loss") and value.plies <= plies)


@pytest.mark.parametrize(
    ("game", "games"), [(TICTACTOE, 20), (CONNECT4, 30), (ULTIMATE, 6)], ids=GAMES
)
def test_the_story_of_a_loss_has_its_parts_and_each_is_true(game, games, monkeypatch):
    search_less(monkeypatch)
    for match in islice(losses(game, 0), games):
        check_story(match)


def story_of(moves, game=CONNECT4, **players):
    story = review_report(review_match(played(moves, game, **players)))["story"]
    return {part["part"]: (part["ply"], part["text"]) for part in story}


def test_a_lead_that_was_given_up_is_told_and_the_drill_visits_each_slip():
    report = ttt_json("review", "--game", "connect4", "--moves", "444553455153443351117722")
    [turn] = [part for part in report["story"] if part["part"] == "turning_point"]
    assert (turn["ply"], turn["better"], report["lesson_ply"]) == (17, ["1"], 17)
    assert turn["text"].startswith("X was winning from move 1 until move 17")
    assert turn["text"].endswith("of a winning line, and column 1 would have broken it.")
    assert report["mistakes"][:2] == [15, 17]
    assert (
        story_of("4444323356433562122215114")["lead"][1] == "O was winning from move 6 to move 18."
    )


@pytest.mark.parametrize("moves", ["24352322367131332665411552676615174", "7445345355245332127171"])
def test_a_slip_in_the_opening_is_not_blamed_for_a_distant_threat(moves):
    story = story_of(moves)
    assert "turning_point" not in story
    assert story["no_blame"][1].startswith("No one move lost this game")
    assert story["opening"][1].endswith("was an early slip: column 4 was better.")
    assert "built the winning threat" in " ".join(text for _, text in story.values())


def test_three_threats_are_not_called_two():
    ending = story_of("366776735454556456")["ending"][1]
    assert ending == "O had 3 threats, too many to stop, and won in column 6."


def test_threats_that_were_never_used_are_not_said_to_have_won():
    ending = story_of("47434426312122355")["ending"][1]
    assert ending == "X won in column 5, after two threats stacked in column 1 left O no defence."


def test_one_move_is_not_given_two_different_cures():
    story = story_of("53344121525545332")
    assert story["opening"][0] < story["last_chance"][0] == 6


def test_a_missed_attack_is_told_in_full_and_gives_the_advice():
    story = story_of("651415755667432447263")
    assert story["turning_point"][0] == 12
    assert "Column 4 would have won in 3 moves, by letting O threaten" in story["turning_point"][1]
    assert "threats of your own" in story["advice"][1]


def test_a_disc_that_opened_a_cell_of_the_trap_is_told_which():
    turn = story_of("3525416342355721424")["turning_point"][1]
    assert turn.endswith("Column 6 would have kept column 1, row 3 out of reach.")


def test_stacked_threats_are_both_located_and_each_threat_that_left_no_way_out_is_lit():
    assert "in column 7, rows 3 and 4" in story_of("5743463156554463717")["ending"][1]
    ending = tell_ending(match := played("372455752554344322342354632661766611", CONNECT4))[0]
    assert ending.area > match.outcome.cells


def test_a_block_is_advised_before_a_move_that_only_forces():
    assert story_of("26256457")["turning_point"][1].endswith("Column 3 would have prevented that.")


def test_a_disc_on_top_is_not_blamed_when_other_threats_had_already_won():
    story = story_of("6435516474451513263466")
    assert story["ending"][1].endswith("two threats stacked in column 7 left X no defence.")
    assert "stack two threats in column 7" in story["missed_chance"][1]


def test_a_loss_that_only_a_computer_could_explain_says_where_the_line_could_be_broken():
    check_story(played(moves := "6633344422224425465667277116333117117755", CONNECT4))
    story = story_of(moves)
    assert "only a computer" in story["turning_point"][1]
    assert story["open_line"] == (
        17,
        "At move 17, column 6 would have stopped the line that later threatened column 5, row 4.",
    )


def test_the_trap_that_came_is_told_beside_one_that_did_not():
    story = story_of("26415332431356123554")
    assert (story["turning_point"][0], story["missed_chance"][0]) == (11, 17)


def test_a_block_that_would_not_have_saved_the_game_says_why():
    _, trap, *_, advice = tell_story(
        review_match(played("25124342522644336", CONNECT4)), Event()
    ).parts
    assert (
        trap.text
        == "Even with column 6 instead at move 16, Ann could stack two threats in column 5."
    )
    assert [cell % CONNECT4.columns for cell in trap.cells] == [4, 4]
    assert "two of their lines" in advice.text


def test_a_trap_that_starts_by_force_says_so_and_lights_its_first_threat():
    story = tell_story(review_match(played("1541427754422425543131173", CONNECT4)), Event())
    [chance] = [part for part in story.parts if part.kind == "missed_chance"]
    assert "play column 3, forcing a block, and soon stack two threats" in chance.text
    assert chance.cells[1] in chance.moment.area(CONNECT4)


def test_a_player_who_had_the_game_in_hand_under_an_old_threat_is_told_to_count():
    assert (
        "run out of safe moves" in story_of("4432455233434435361656665567711177771122")["advice"][1]
    )


def test_a_chain_of_forced_blocks_is_told_by_its_moves():
    assert story_of("2336172541454455223")["ending"][1].startswith(
        "X forced blocks at moves 12, 14 and 16,"
    )


def test_old_threats_are_not_said_to_be_made_anew_and_a_disc_beneath_gives_the_advice():
    story = story_of("54745355644623533566644736322721121")
    assert "reach the two threats already stacked in column 1" in story["turning_point"][1]
    assert "what they gain by playing on top" in story["advice"][1]


def test_the_advice_follows_the_last_move_that_a_person_could_have_seen():
    assert "playing on top" in story_of("22675263336652231163311127167755577544")["advice"][1]
    assert "break their lines" in story_of("473233762322433442446666777762111155")["advice"][1]


def test_a_board_that_was_there_for_the_taking_is_not_left_to_a_computer():
    moves = (
        "5551177337766446677774477224422227755228866119911441133669966331166662"
        "2665544443399449988999933882299223355884455783338559955387"
    )
    story = story_of(moves, ULTIMATE)
    assert story["turning_point"][1].endswith("Cell 3 would have won board 8, which O needed.")


def test_a_plain_mistake_is_never_left_to_a_computer_and_gets_a_safe_cure():
    moves = (
        "5115599554455225577999966446666882266998899221188778866334488336622443"
        "333776677117733111166119126542"
    )
    turn = story_of(moves, ULTIMATE)["turning_point"]
    assert (turn[0], turn[1].endswith("Cell 6 would have escaped that trap.")) == (41, True)


def test_one_of_several_cells_that_win_a_board_is_not_called_a_block():
    moves = "51155991111667755445577333366114433996633778833223388229933527799225214994412477"
    check_story(played(moves, ULTIMATE))


def test_a_move_that_was_hardly_searched_is_not_said_to_escape_a_trap():
    moves = "55544882244226622225577553333773388447722339977443366779922999988778899449911996699568"
    check_story(played(moves, ULTIMATE))


def test_a_cure_that_makes_a_threat_says_where():
    turn = story_of("171554664324114245232142353")["turning_point"][1]
    assert "Column 6, making a threat in column 7, row 3, would have prevented" in turn


def test_a_line_of_a_threat_that_was_not_used_can_be_broken():
    turn = story_of("56113353244331556112255132677")["turning_point"][1]
    assert turn.endswith("X had 2 pieces of a winning line, and column 5 would have broken it.")


def test_the_disc_that_sprang_the_trap_is_told_even_if_the_game_was_lost():
    check_story(played(moves := "11447356737735643443316645", CONNECT4))
    ply, text = story_of(moves)["missed_chance"]
    assert (ply, "play on top" in text, "other ways to win" in text) == (23, True, True)


def test_a_win_that_the_winner_missed_is_not_passed_off_as_the_one_that_came():
    story = story_of("26163444275322545542255411176667")
    assert story["turning_point"][1].endswith("O took longer, but still won.")
    assert story["open_line"][0] == 29


def test_a_deep_move_that_makes_a_threat_is_not_left_to_a_computer():
    turn = story_of("225314634332454432253556626451667711")["turning_point"][1]
    assert turn.endswith("Column 2, making a threat in column 5, row 4, was better.")


def test_a_line_is_not_said_to_be_breakable_once_another_has_made_its_threat():
    story = story_of("43456562662455344654727226115177")
    assert not any(ply == 23 and "broken" in text for ply, text in story.values())


def test_a_run_of_forced_blocks_is_told_where_no_move_is_to_blame():
    check_story(played(moves := "325474144352122155", CONNECT4))
    assert story_of(moves)["forced_blocks"] == (15, "O forced blocks at moves 13 and 15.")


def test_the_mistake_for_which_a_turning_point_is_cut_short_is_not_itself_left_out():
    assert story_of("41162243274427644771226613371")["missed_chance"][0] == 20


def test_a_move_that_prevents_one_trap_and_soon_loses_anyway_is_not_told_as_a_rescue():
    story = story_of("1742472253321")
    assert story["missed_chance"][1].endswith("Other dangers remained.")


def test_a_win_that_was_passed_up_is_not_told_as_played_in_a_short_sentence():
    story = tell_story(review_match(played("32426146615", CONNECT4)), Event(), [Side.SECOND])
    told = " ".join(part.brief or part.text for part in story.parts if part.ply == 6)
    assert told.startswith("After column 1 at move 6, Ann could win in column 5.")


def test_a_threat_is_no_reason_if_the_move_played_made_one_too():
    commentary = Commentary.begin(played("24177665", CONNECT4), Event()).completed(Event())
    assert "making a threat" not in commentary.comment(commentary.moment(6))


def test_a_block_that_was_missed_is_told_even_if_the_win_came_on_top():
    story = story_of("23452235553245411")
    assert story["ending"][1] == "O had to block column 4, but played column 1, and X won on top."


def test_a_second_threat_can_be_broken_too():
    story = tell_story(review_match(played("376354343566522415", CONNECT4)), Event())
    [chance] = [part for part in story.parts if part.kind == "last_chance"]
    assert (chance.ply, chance.moment.has_reason) == (13, True)


def test_a_cure_that_only_puts_the_loss_off_says_so_and_is_no_last_chance():
    story = story_of("76111455342673")
    assert story["last_chance"][0] == 9
    assert story["missed_chance"][1].endswith("though O had other ways to win.")


def test_a_cure_that_works_by_a_threat_says_so():
    told = " ".join(text for _, text in story_of("63735454554456643").values())
    assert re.search(r"forcing a block, and then column \d would have prevented that", told)
    turn = story_of("5473254531314556442")["turning_point"][1]
    assert "Column 1, forcing a block, and then column 4" in turn


def test_a_loser_who_had_almost_no_other_move_is_not_told_to_look_above():
    story = story_of("733722355463552676366573776522244")
    assert story["too_late"][1].startswith("Even with column 1 instead at move 32, X could")
    assert "cell above" not in story["advice"][1]


def test_a_last_chance_nearer_the_middle_says_so_and_gives_the_advice():
    story = story_of("5743463156554463717")
    assert "Column 4, nearer the middle, would have blocked" in story["last_chance"][1]
    assert "take the middle columns" in story["advice"][1]


def test_a_board_that_is_worth_giving_away_is_named_with_the_trap_that_this_escapes():
    moves = (
        "51144115599558855771199118822331177443322229999333388883366224422"
        "66664466776699227722887733544477577"
    )
    story = story_of(moves, ULTIMATE)
    assert story["turning_point"][0] == 39
    assert story["turning_point"][1].endswith("Cell 3 gives away board 3, but escapes that trap.")
    assert "whether any cell there is safe" in story["advice"][1]


@pytest.mark.parametrize(
    "moves", ["434535331313252", "21746513434423335", "3116542446553533466554664177"]
)
def test_a_cure_is_better_than_the_move_played_and_the_drill_accepts_it(moves):
    check_story(played(moves, CONNECT4))


@pytest.mark.parametrize("game", [TICTACTOE, CONNECT4], ids=["tictactoe", "connect4"])
def test_the_ending_of_a_careless_game_is_true(game):
    rng = Random(1)
    for _ in range(1000):
        match = played("", game)
        while not match.outcome:
            match = match.play(match.position.turn, rng.choice(match.position.legal_moves()))
        if match.winning_side is not None:
            filled = [None, *map(filled_by, match.positions, match.moves)]
            check_ending_of_line(match, tell_ending(match)[0].text, filled)


def test_a_level_start_is_not_said_to_have_decided_the_game(monkeypatch):
    search_less(monkeypatch)
    moves = (
        "5995577441199773333558877772277113322334433991122224422111188115633669"
        "9994666528888229688662266461"
    )
    match = replace(played(moves, ULTIMATE), start_ply=1)
    told = " ".join(part.text for part in tell_story(review_match(match), Event()).parts)
    assert "starting position" not in told


def test_a_player_who_ran_out_of_safe_cells_is_told_why():
    moves = (
        "7997788777555999988666622668822556644669966116633114444222233228888333"
        "522441199112211118899229944558851513"
    )
    told = [part.text for part in tell_ending(played(moves, ULTIMATE))]
    assert told[2:] == [
        "By move 48, Ann had two in a row in boards 1, 4, 5 and 8. "
        "With no safe cell, moves 48 and 52 lost boards 4 and 1."
    ]


def test_praise_gives_way_to_long_names():
    names = (Player("Mary Ann Lee", "X"), Player("Jo Ann Lee", "O"))
    story = tell_story(review_match(played("7146325", players=names)), Event(), [Side.FIRST])
    assert sum(len(part.text.split()) for part in story.parts) <= 90


def test_a_missed_block_in_a_lost_game_is_not_called_a_forced_win():
    commentary = Commentary.begin(played("454341234", CONNECT4), Event()).completed(Event())
    comment = commentary.comment(commentary.moment(8))
    assert comment.endswith("Column 4 would have kept the game going.")


@pytest.mark.parametrize(
    ("moves", "advice"),
    [
        ("341545655637336724426566773743571211122", "which move would stack two threats"),
        ("4322424427554775313", "look at the cell above"),
        ("43422434112322553367114542", "which move would give them two threats"),
        ("4444351245176312", "which move would give them two threats"),
        ("275333143762717377455541636", "break one early"),
    ],
)
def test_the_advice_after_a_trap_fits_what_the_story_says_of_it(moves, advice):
    assert advice in story_of(moves)["advice"][1]


def test_a_second_threat_that_came_long_after_the_first_is_told():
    story = story_of("42142725225355447546774511323")
    assert story["added_threat"] == (27, "Move 27 added a threat in column 1, row 4.")


def test_a_line_that_was_in_plain_view_is_not_called_hindsight():
    told = story_of("42534232232467143511")["missed_chance"][1]
    assert told == "At move 19, column 5 would have broken a winning line."


def sentences_of(moves):
    return " ".join(part["text"] for part in check_story(played(moves, ULTIMATE))["story"])


def test_no_board_is_said_to_be_won_back_by_a_move_that_loses_the_game():
    told = sentences_of(
        "55577111199995588333377443311776611889988666644224444669977993366773322221144112233445591335"
    )
    assert "Cell 5 gives away board 5, but escapes that trap." in told


def test_boards_that_fell_before_and_after_a_turning_point_are_told_in_order():
    told = sentences_of(
        "5554411449944557799771177558888663388333311882266668855113322336622229966992211993399995"
    )
    assert re.findall(r"[Mm]oves? (\d+)", told) == ["27", "37", "39", "39"]


def test_a_sacrifice_is_not_called_better_without_a_reason():
    told = sentences_of(
        "59955115588557711113344331177337799229988226666228866446633336688444488887744227766935"
    )
    assert "Move 40 sent X to win board 7. With" in told


def test_a_turning_point_with_no_safe_cell_is_left_to_a_computer():
    told = sentences_of(
        "544114477885566774466442288444488662244339977996666116633889999119922998811771155995522"
        "775555337311222211118822535"
    )
    assert "No cell was safe at move 44, and only a computer would pick cell 5." in told
    assert "With no safe cell, move 44" not in told


@pytest.mark.parametrize(
    ("moves", "cure"),
    [
        (
            "5119999559933115522553399888811882288337711774444664477776677224422669977538",
            "cell 5, winning board 7 but giving away a free choice, was better",
        ),
        (
            "511999955997711555366994499113377331111223322117788774477222288224433442266227611441"
            "18811663333888833935",
            "Cell 7 wins board 2 and avoids that, at the cost of a free choice.",
        ),
        (
            "59977779933775511115577335588334477661188229922888866552244889988553311223399138",
            "win the game in board 3. Cell 9 would have prevented that.",
        ),
        (
            "788772299995511559988119966554455774411661133664444882233883322226622442288992277993"
            "39977586666935",
            "Cell 7 gives away board 7, but escapes that trap.",
        ),
    ],
)
def test_a_cure_in_ultimate_is_told_by_what_it_does_on_the_board(moves, cure):
    assert cure in sentences_of(moves)


def test_a_win_that_was_thrown_away_is_not_said_to_have_only_taken_longer():
    story = story_of("574342334425247747221175115551166672633")
    assert story["missed_chance"][1].endswith("The game then went another way.")


def test_the_advice_after_a_missed_win_is_to_look_for_one():
    assert "look for a winning move" in story_of("61729845", TICTACTOE)["advice"][1]


def test_the_story_of_a_long_win_keeps_to_its_words():
    moves = (
        "977229944333322223399889922112266886633775533669966113344559996662255448855779193558833"
        "882288446654978877788"
    )
    story = tell_story(review_match(played(moves, ULTIMATE)), Event(), [Side.SECOND])
    assert story.parts[0].kind == "best_move"
    assert sum(len(part.text.split()) for part in story.parts) <= 90


def test_a_move_that_won_a_board_is_not_told_to_block_in_it():
    moves = "59933335544779922991111336633975555115566448844666611925577885588662"
    position = ULTIMATE.position_after(ULTIMATE.parse(moves)[:-1])
    block, takes = ULTIMATE.parse(moves[:-1] + "5")[-1], ULTIMATE.parse(moves)[-1]
    ideas = [each.idea for each in compare_moves(ULTIMATE, position, block, [takes], Event())]
    assert "guards_board" not in ideas


def test_each_way_to_stop_a_line_has_its_words():
    assert {f"better.{how}" for how in get_args(How)} <= catalogue().messages.keys()


def test_all_advice_fits_in_the_words_that_are_kept_for_it():
    habits = [each for key, (each, *_) in catalogue().messages.items() if key.startswith("habit.")]
    assert [each for each in habits if len(each.split()) > WORDS_OF_ADVICE] == []


def test_a_win_opens_on_what_the_player_did_well():
    story = story_of("7935124", TICTACTOE, players=AGAINST_COMPUTER)
    assert (next(iter(story)), "advice" in story) == ("best_move", False)
    assert story["best_move"][0] == 5
    assert "the only good move. After it, X threatens both" in story["best_move"][1]


def test_a_draw_says_who_had_chances():
    assert story_of("159287364", TICTACTOE)["no_chances"][1] == "Neither side came near to winning."
    assert "X had the upper hand at move 3" in story_of("528137469", TICTACTOE)["turning_point"][1]


def test_a_game_that_was_given_up_has_an_ending_and_advice():
    story = tell_story(review_match(played("52").resign(Side.SECOND)), Event())
    assert [part.kind for part in story.parts] == ["ending", "turning_point", "advice"]
    assert story.parts[0].text == "Ann won, because Bob gave up."
    level = tell_story(review_match(played("4644", CONNECT4).resign(Side.FIRST)), Event())
    assert [part.text[:18] for part in level.parts[1:]] == ["Next time, play on"]


def draw(game, position, lit=(), played=None, better=None):
    """Print a board with the marks that the review screen puts on it."""
    marks = ["." if side is None else MARKS[side] for side in position.cells]
    if better is not None and position.cells[better] is None:
        marks[better] = "*"
    marks = [
        f"({mark})" if cell == played else f"[{mark}]" if cell in lit else f" {mark} "
        for cell, mark in enumerate(marks)
    ]
    cells = iter(marks)
    for row in diagram(game, position):
        if row.startswith("-"):
            print("+".join(["-" * 9] * 3))
        else:
            signs = (
                next(cells) if e in "XO." else e.center(1 + 2 * e.isdigit()) for e in row.split()
            )
            print("".join(signs))
    for side in Side:
        if boards := game.shape.boards_won(position, side):
            print(f"{MARKS[side]} has boards", *(board + 1 for board in boards))
    if boards := game.shape.small_boards_in_play(position):
        print(f"{MARKS[position.turn]} may play in boards", *(board + 1 for board in boards))


def print_boards(match, part):
    """Print what the review screen shows for a part and, if it offers one, for the idea's line."""
    game, moment = match.game, part.moment
    print(f'\nAfter move {part.ply}, for "{part.text[:40]}…":')
    before, last = match.positions[part.ply - 1], match.cell_of(part.ply - 1)
    if moment:
        draw(game, match.positions[part.ply], moment.area(game), *part.cells)
        finding = moment.finding if moment.has_side_line else None
        line, lit = (finding.line, finding.area(game)) if finding else ((), ())
    else:
        line, lit = part.line, part.area.union(part.cells)
        marks = () if part.kind == "ending" else (last, *map(before.cell_for, line[:1]))
        draw(game, match.positions[part.ply], lit, *marks)
    if line:
        print(f'"Show me" plays {" ".join(map(name_of, line))}:')
        draw(game, positions_along(before, line)[-1], lit)


if __name__ == "__main__":
    rules, failures = GAMES[sys.argv[1]], 0
    for number, lost in enumerate(islice(losses(rules, int(sys.argv[3])), int(sys.argv[2])), 1):
        print(f"\n## Game {number}: {name_of(*lost.moves)}")
        try:
            told = check_story(lost)["story"]
        except AssertionError as error:
            failures += 1
            print("FAILED", repr(error), error.__traceback__.tb_next.tb_lineno)
            continue
        for each in told:
            print(f"[{each['part']}] {each['text']}")
        for part in tell_story(review_match(named_by_marks(lost)), Event()).parts:
            if part.ply:
                print_boards(lost, part)
    print(f"\n{failures} failed.")
