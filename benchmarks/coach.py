"""The coach: its waits, its lessons and labels, accuracy on the ladders, and its export's speed.

`--part` picks some of these, and `--game` some of the games.

`waits` is CPU time with the engine loaded, in positions from games of `normal` against `depth-2`.

`lessons` reviews 300 decisive games between levels 3 to 6, and times each until its story. It
searches 200 of Ultimate's doubtful moves and blunders again, with a million playouts and another
seed. A label is confirmed if the move still costs 7 points.

`coached` counts and times the objections to a middling player, in 100 games at levels 3 to 5.

`ladders` finds each level's accuracy against the middle level, with the sides alternating.

`export` analyses 200 Connect 4 games of `normal` against `depth-3`, in CPU time with our start-up.
bitbully scores the same positions with its book, and must find the same best moves.
"""

import csv
import os
import subprocess
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count, groupby, islice, product
from pathlib import Path
from random import Random
from statistics import fmean, median, quantiles
from threading import Event
from time import perf_counter, process_time

import typer
from bitbully import BitBully, Board

from benchmarks.measure import TTT, faster, heading, note, scratch_home
from ttt_tui.analysis.analyser import analyse
from ttt_tui.coach.hints import describe_second_step, find_hint
from ttt_tui.coach.ideas import ideas_of
from ttt_tui.coach.lines import best_line
from ttt_tui.coach.objections import find_objection
from ttt_tui.coach.review.comments import Commentary
from ttt_tui.coach.review.judging import KeyMoves, confirm_suspects, review_match, take_first_look
from ttt_tui.coach.review.verdicts import Verdict
from ttt_tui.games import GAMES
from ttt_tui.lineup import computers
from ttt_tui.match import Match
from ttt_tui.opponents.registry import make_opponent
from ttt_tui.practice.puzzle_run import PuzzleRun
from ttt_tui.practice.puzzles import find_puzzle
from ttt_tui.progress.puzzles import deepest, top_level
from ttt_tui.referee import LocalReferee
from ttt_tui.rules import SIDES, Game

CASUAL = ("normal", "depth-3")
EXPORTED = 200
TIMED_GAMES = 8
GAMES_A_LEVEL = {"tictactoe": 300, "connect4": 100, "ultimate": 40}
LESSON_GAMES, LESSON_SEED = 300, 20_000
LABELS_CHECKED = 200
COACHED_GAMES, HEEDED = 100, 0.7
"""After so large a share of the objections, the simulated player finds a best move."""
MIDDLING = {"tictactoe": "normal", "connect4": "rated-1100", "ultimate": "rated-1100"}


def record(games: int, seed: int) -> None:
    options = ["--game", "connect4", "--games", str(games), "--seed", str(seed), "--record"]
    subprocess.run([*TTT, "arena", *CASUAL, *options], check=True, stdout=subprocess.DEVNULL)


def export(file: Path) -> tuple[float, float]:
    """The CPU seconds and the peak megabytes of the whole command."""
    command = subprocess.Popen([*TTT, "export", "--analyse", "--force", "--output", str(file)])
    _, command.returncode, usage = os.wait4(command.pid, 0)
    if command.returncode:
        raise SystemExit("The export failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def peer_seconds(file: Path) -> float:
    """bitbully's time for the same positions in the same order. It must find the same moves."""
    peer, seconds = BitBully(opening_book="12-ply-dist"), 0.0
    with file.open(encoding="utf-8", newline="") as rows:
        for _, game in groupby(csv.DictReader(rows), lambda row: row["game_id"]):
            moves = list(game)
            for ply, row in reversed(list(enumerate(moves))):
                board = Board([int(each["col"]) for each in moves[:ply]])
                start = process_time()
                scores = peer.score_all_moves(board)
                seconds += process_time() - start
                best = {str(move + 1) for move in scores if scores[move] == max(scores.values())}
                if best != set(row["best"].split()):
                    raise SystemExit(f"bitbully finds {best} in {row}.")
    return seconds


def analysed_export() -> None:
    heading("ttt export --analyse on Connect 4, in CPU time, with our start-up")
    with scratch_home() as home:
        file = home / "moves.csv"
        record(EXPORTED // 10, seed=1)
        export(file)  # Compiles the solver, if nothing has yet.
        _, small = export(file)
        record(EXPORTED - EXPORTED // 10, seed=2)
        seconds, large = export(file)
        faster(f"{EXPORTED:,} games, against bitbully", seconds, peer_seconds(file), 4)
        note("Peak memory, for a tenth and for all", f"{small:.0f} MB and {large:.0f} MB")


def computers_game(game: Game, first: str, second: str, seed: int) -> Match:
    return LocalReferee(Match.begin(game, computers(first, second)), Random(seed)).play_computers()


def accuracy(game: Game, opponent: str) -> KeyMoves:
    """Count an opponent's key moves against the middle level, with sides alternating."""
    rival, found, total = game.ladder[len(game.ladder) // 2].opponent, 0, 0
    for seed in range(GAMES_A_LEVEL[game.key]):
        side = SIDES[seed % 2]
        first, second = (rival, opponent) if side else (opponent, rival)
        review = take_first_look(computers_game(game, first, second, seed))
        key_moves = confirm_suspects(review, sides=[side]).key_moves(side)
        found, total = found + key_moves.found, total + key_moves.total
    return KeyMoves(found, total)


def ladders(game: Game) -> None:
    heading(f"Accuracy along the ladder of {game.key}")
    for level in game.ladder:
        key_moves = accuracy(game, level.opponent)
        note(level.opponent, f"{key_moves.accuracy:.1%} of {key_moves.total} key moves")


def decisive_games(game: Game) -> Iterator[Match]:
    """Yield games between levels 3 to 6 that somebody won."""
    levels = [level.opponent for level in game.ladder[2:6]]
    for seed in count(LESSON_SEED):
        first, second = Random(seed).choices(levels, k=2)
        if (match := computers_game(game, first, second, seed)).winner:
            yield match


def lessons(game: Game) -> None:
    heading(f"The lessons of {LESSON_GAMES} decisive games of {game.key}")
    ideas, suspects, clock, cpu = Counter[str | None](), [], [], []
    for match in islice(decisive_games(game), LESSON_GAMES):
        started = perf_counter(), process_time()
        commentary = Commentary.begin(match, Event(), lambda share: None)
        review, lesson = commentary.review, commentary.story.lesson
        clock.append(perf_counter() - started[0])
        cpu.append(process_time() - started[1])
        review = confirm_suspects(review)
        ideas[lesson.finding.idea if lesson and lesson.finding else None] += 1
        suspects += [each for each in review.verdicts if each.label in {"doubtful", "blunder"}]
    for idea, games in ideas.most_common():
        note(idea or "No idea", f"{games / LESSON_GAMES:.1%}")
    for name, times in ("by the clock", clock), ("in CPU time", cpu):
        # The first review also loads the engine.
        usual, slow, slowest = median(times), quantiles(times, n=20)[-1], max(times[1:])
        note(
            f"Until the story, {name}",
            f"{usual:.2f} s, 95% in {slow:.2f} s, all in {slowest:.2f} s",
        )
    if suspects:
        labels(game, Random(0).sample(suspects, min(LABELS_CHECKED, len(suspects))))


def coached(game: Game) -> None:
    """A middling player meets levels 3 to 5, and mostly finds a better move after an objection."""
    heading(f"{COACHED_GAMES} coached games of {game.key}")
    person, counts, times, longest = make_opponent(game, MIDDLING[game.key]), [], [], 0
    for seed in range(COACHED_GAMES):
        rng, side = Random(seed), SIDES[seed % 2]
        computer = make_opponent(game, rng.choice(game.ladder[2:5]).opponent)
        match = Match.blank(game)
        counts.append(0)
        while not match.outcome:
            turn = match.position.turn
            move = (person if turn is side else computer)(match.position, rng, Event())
            start, after = perf_counter(), match.play(turn, move)
            if turn is side and not after.outcome:
                hint = find_objection(after, Event())
                times.append(perf_counter() - start)
                if hint and hint.finding:
                    counts[-1], longest = counts[-1] + 1, max(longest, len(hint.finding.line))
                    after = match.play(turn, hint.option.move) if rng.random() < HEEDED else after
            match = after
    share = sum(1 <= each <= 4 for each in counts) / len(counts)
    note(
        "Objections in a game",
        f"{fmean(counts):.1f}, one to four in {share:.0%}, most {max(counts)}",
    )
    note("The longest reason", f"{longest} plies")
    slow = quantiles(times, n=100)[-1]
    note("A verdict", f"{median(times):.3f} s, 99% in {slow:.2f} s, all in {max(times[5:]):.2f} s")


def labels(game: Game, suspects: list[Verdict]) -> None:
    """Check estimated mistakes by a deeper search, whose seed is not the review's."""
    deeper = (
        each._replace(analysis=analyse(game, each.analysis.position, playouts=1_000_000, seed=1))
        for each in suspects
    )
    held = sum(each.thrown_away >= 0.07 for each in deeper)
    note("Doubtful moves and blunders that lose 7%", f"{held} of {len(suspects)}")


def wait(name: str, jobs: Iterable[Callable[[], object]]) -> None:
    times = []
    for job in jobs:
        start = process_time()
        job()
        times.append(1000 * (process_time() - start))
    note(name, f"{median(times):6.0f} ms, and {max(times):6.0f} ms at most")


def hint(match: Match) -> str:
    found = find_hint(match.game, analyse(match.game, match.position), Event())
    return describe_second_step(match, found)


def waits(game: Game) -> None:
    heading(f"Waits in {game.key}, in CPU time, with the engine loaded")
    matches = [computers_game(game, "normal", "depth-2", seed) for seed in range(TIMED_GAMES)]
    review_match(matches.pop())
    positions = [match.at(ply) for match in matches for ply in (2, match.ply // 2, match.ply - 2)]
    wait("A hint", (partial(hint, match) for match in positions))
    wait("A best line", (partial(best_line, game, each.position, Event()) for each in positions))
    puzzles = product(["win", "safe"], range(1, deepest(game) + 1), map(Random, range(3)))
    wait("A puzzle", (partial(find_puzzle, game, *each, Event()) for each in puzzles))
    runs = []
    for idea, level in product(ideas_of(game), range(1, top_level(game) + 1)):
        runs.append(PuzzleRun(game, Random(level), lambda _: None, focus=idea))
        runs[-1].pick_level(level)
    wait("A puzzle on an idea", (partial(run.find, Event()) for run in runs))


def main(part: list[str] | None = None, game: list[str] | None = None) -> None:
    """Run every part on every game, unless some are named."""
    if not part or "export" in part:
        analysed_export()  # First, since a child's peak memory is never less than its parent's.
    parts = {"waits": waits, "lessons": lessons, "coached": coached, "ladders": ladders}
    for name, key in product(parts, game or GAMES):
        if not part or name in part:
            parts[name](GAMES[key])


if __name__ == "__main__":
    typer.run(main)
