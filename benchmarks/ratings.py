"""Measures how true a person's rating is, and how close `rated-N` plays to N.

Usage: `python -m benchmarks.ratings [GAME…]`. Without a game it only simulates people, which takes
seconds. Each game's `rated-N` then takes up to a quarter of an hour. Every figure is seeded, and
does not depend on the machine.

The simulated people start against the default level, follow every suggestion of whom to play next,
and win as often as Elo's formula says. `rated-N` plays both sides against the two levels around N,
whose ratings are taken as exact. In Ultimate, `mcts-20000` stands in for the much slower `hard`, so
no N above 2350 is measured.

The levels' own ratings come from these tournaments. The weakest entrant of each keeps the rating
that it already has, and an opponent takes its rating from the first that it plays in.

    ttt tournament easy normal hard cunning depth-{1..9} --games 200 --seed 1
    ttt tournament easy normal depth-{1..6} --game connect4 --games 100 --seed 1
    ttt tournament depth-{5..9} hard --game connect4 --games 30 --seed 1
    ttt tournament easy normal depth-{1..4} mcts-{2,20,200} --game ultimate --games 100 --seed 1
    ttt tournament mcts-{200,2000,20000} --game ultimate --games 100 --seed 1
    ttt tournament mcts-{2000,20000} hard --game ultimate --games 10 --seed 1
    ttt tournament depth-{4..7} --game ultimate --games 12 --seed 1
"""

import asyncio
import sys
from math import sqrt
from random import Random
from statistics import fmean, median, variance
from threading import Event

from benchmarks.measure import heading, note, scratch_home
from ttt_tui.analysis.analyser import analyse
from ttt_tui.config.settings import Settings
from ttt_tui.games import CONNECT4, TICTACTOE, ULTIMATE, game_named
from ttt_tui.opponents.ladders import rating_of
from ttt_tui.opponents.registry import DEFAULT_OPPONENT, Opponent, levels_around, make_opponent
from ttt_tui.progress.ratings import LOG_ODDS_PER_POINT, Rating, first_rating, suggest_opponent
from ttt_tui.rules import SIDES, Game, Side
from ttt_tui.tui.app import TttApp
from ttt_tui.tui.screens.play.local_match import LocalMatch

PEOPLE = 1000
STRENGTHS = 700, 1100, 1500, 1900
IMPROVEMENT = 300
TARGETS = {10: 150, 20: 100, 60: 100}
"""The median error allowed after so many games. The person improves after the twentieth."""
RATED_TARGET = 100
TRIALS = {
    "tictactoe": {430: 500, 560: 500, 680: 500, 800: 500, 900: 500},
    "connect4": {650: 500, 1150: 100, 1600: 60, 2100: 50, 2550: 50},
    "ultimate": {550: 200, 1150: 100, 1500: 100, 2050: 60, 2350: 40},
}
"""For each N, how many games it plays from each side against each of two opponents."""


def expected_score(rating: float, opposition: float) -> float:
    return 1 / (1 + 10 ** ((opposition - rating) / 400))


def simulate_person(game: Game, strength: int, rng: Random) -> list[tuple[int, Rating]]:
    """Return the true strength and the rating after each game of one who takes every suggestion."""
    rating, opponent, scores, history = first_rating(game), DEFAULT_OPPONENT, [], []
    for number in range(1, max(TARGETS) + 1):
        true_strength = strength + IMPROVEMENT * (number > 20)
        opposition = rating_of(game, opponent)
        assert opposition
        scores.append(float(rng.random() < expected_score(true_strength, opposition)))
        rating = rating.after(opposition, scores[-1])
        history.append((true_strength, rating))
        opponent = suggest_opponent(game, opponent, scores, rating) or opponent
    return history


def measure_people(game: Game) -> None:
    heading(f"{game.key}: the median error of {PEOPLE:,} simulated people")
    for strength in STRENGTHS:
        people = [simulate_person(game, strength, Random(seed)) for seed in range(PEOPLE)]
        for games, target in TARGETS.items():
            results = [history[games - 1] for history in people]
            error = median(abs(rating.value - true) for true, rating in results)
            covered = fmean(abs(rating.value - true) <= rating.margin for true, rating in results)
            verdict = f"{'ok' if error < target else 'MISSED'} (< {target})"
            name = f"{strength} after {games} games"
            note(name, f"{error:4.0f}  {verdict}, and {covered:.0%} within their margin")


def measure_giving_up(game: Game, person: str, games: int = 150) -> None:
    """Rate one player twice, through the app: once playing on, and once restarting lost games."""
    heading(f"{game.key}: {person} plays {games} games against the default level")
    ratings = []
    for gives_up in False, True:
        with scratch_home():
            ratings.append(asyncio.run(_rating_after(game, person, games, gives_up)))
    verdict = "ok" if abs(ratings[0] - ratings[1]) <= 100 else "MISSED"
    note("Playing on, and giving up", f"{ratings[0]:.0f} and {ratings[1]:.0f}  {verdict} (± 100)")


async def _rating_after(game: Game, person: str, games: int, gives_up: bool) -> float:
    """Return the mean rating over the second half of the games."""
    app, choose = TttApp(Settings(game=game.key), seed=0), make_opponent(game, person)
    for number in range(games):
        rng = app.rng = Random(number)
        local = LocalMatch(app, app.new_match())
        while not (match := local.referee.play_computers()).outcome:
            move = choose(match.position, rng, Event())
            is_lost = analyse(game, match.position).best[0].chance == 0
            if gives_up and is_lost and local.is_under_way:
                local.give_up()
                break
            local.referee.play(move)
    standing = await app.standing(game)
    app.archive.close()
    return fmean(each.value for each in standing.estimates[len(standing.estimates) // 2 :])


def points(game: Game, ours: Opponent, theirs: Opponent, side: Side, rng: Random) -> float:
    """Play one game, and return what `ours` scores as `side`."""
    position = game.start
    while not (outcome := position.outcome):
        mover = ours if position.turn is side else theirs
        position = position.after(mover(position, rng, Event()))
    return 0.5 if outcome.winner is None else float(outcome.winner is side)


def rivals_of(game: Game, rating: int) -> tuple[str, str]:
    """Return the levels around a rating. A quicker opponent stands in for Ultimate's top one."""
    weaker, stronger, _ = levels_around(game, rating)
    return weaker, "mcts-20000" if game is ULTIMATE and stronger == "hard" else stronger


def measure_rated(game: Game, rating: int, pairs: int) -> None:
    """Find the rating that explains the scores, from the empty board as the levels were."""
    rng, ours = Random(rating), make_opponent(game, f"rated-{rating}")
    scores: dict[int, list[float]] = {}
    for name in rivals_of(game, rating):
        theirs, opposition = make_opponent(game, name), rating_of(game, name)
        assert opposition
        scores[opposition] = [
            fmean(points(game, ours, theirs, side, rng) for side in SIDES) for _ in range(pairs)
        ]
    total = sum(map(fmean, scores.values()))
    found = min(range(4000), key=lambda n: abs(sum(expected_score(n, r) for r in scores) - total))
    expected = [expected_score(found, opposition) for opposition in scores]
    score_per_point = LOG_ODDS_PER_POINT * sum(each * (1 - each) for each in expected)
    margin = 1.96 * sqrt(sum(map(variance, scores.values())) / pairs) / score_per_point
    verdict = f"{'ok' if abs(found - rating) <= RATED_TARGET else 'MISSED'} (± {RATED_TARGET})"
    shares = ", ".join(f"{fmean(each):.0%} against {rival}" for rival, each in scores.items())
    note(f"rated-{rating}, {4 * pairs} games", f"{found} ± {margin:.0f}  {verdict}: {shares}")


def main(*games: str) -> None:
    if not games:
        measure_people(CONNECT4)
        measure_people(ULTIMATE)
        measure_giving_up(TICTACTOE, "rated-460")
    for key in games:
        heading(f"{key}: the measured rating of rated-N, with its 95% margin")
        for rating, pairs in TRIALS[key].items():
            measure_rated(game_named(key), rating, pairs)


if __name__ == "__main__":
    main(*sys.argv[1:])
