"""Defines `ttt check`, which looks for a bot's forfeits and scores it on fixed positions."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Typer

from ttt_tui.cli.entrants import Jobs, MoveTime, StartTime, count_jobs
from ttt_tui.cli.options import AsJson, GameName
from ttt_tui.cli.output import print_json, print_table, with_progress
from ttt_tui.cli.signals import stop_requests
from ttt_tui.errors import Stopped
from ttt_tui.games import DEFAULT_GAME, game_named
from ttt_tui.opponents.bots.forfeits import USUAL_LIMITS, TimeLimits
from ttt_tui.text import say

if TYPE_CHECKING:
    from ttt_tui.tournament.exam import Exam

commands = Typer()


@commands.command()
def check(
    texts: Annotated[
        list[str], Argument(metavar="BOT", help="Paths of bots, or names of opponents.")
    ],
    game: GameName = DEFAULT_GAME,
    move_time: MoveTime = USUAL_LIMITS.move,
    start_time: StartTime = USUAL_LIMITS.start,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Test whether a bot works, and score it on 200 positions.

    A bot is a program that reads a position such as 519 on each line of its input, and prints its
    move. It first plays on both sides, and is then asked for its move in positions that have proven
    answers. The exit status is 1 if any bot forfeits or cannot run.

    Example: ttt check bot.py --game connect4
    """
    from ttt_tui.tournament.entrants import read_all_entrants
    from ttt_tui.tournament.exam import Exam

    rules, limits = game_named(game), TimeLimits(move_time, start_time)
    with stop_requests() as stop:
        exams = [Exam(rules, entrant, limits, stop) for entrant in read_all_entrants(rules, texts)]
        results = _run(exams, count_jobs(jobs))
        for result in results:
            if as_json:
                print_json(_as_json(result))
            else:
                _print_result(result, in_full=len(exams) == 1)
        if len(exams) > 1 and not as_json:
            _print_scores(results)
    raise Exit(0 if all(result.is_ok for result in results) else 1)


def _run(exams: "Sequence[Exam]", jobs: int) -> "list[Exam]":
    """Run the exams and return them in their order, or as many as are over when they stop."""
    progress = partial(with_progress, description=say("check.title"))
    results = []
    with suppress(Stopped), ThreadPoolExecutor(jobs) as threads:
        if len(exams) == 1:
            return [exams[0].run(progress)]
        for future in progress([threads.submit(exam.run) for exam in exams]):
            while not future.done():
                wait([future], timeout=0.1)  # On Windows, Ctrl+C cannot break an endless wait.
            results.append(future.result())
    return results


def _as_json(result: "Exam") -> dict[str, object]:
    return {
        "name": result.entrant.name,
        "ok": result.is_ok,
        "score": round(result.score, 3),
        "forfeits": len(result.forfeits),
        "problems": [problem._asdict() for problem in result.problems()],
    }


def _print_result(result: "Exam", in_full: bool) -> None:
    """Print a bot's faults. In full, add its score in each topic and some missed positions."""
    from ttt_tui.tournament.diagram import diagram

    if result.is_ok and not in_full:
        return
    print(result.verdict(), end="\n\n")
    if in_full and result.answers:
        _print_topics(result)
    for problem in result.problems():
        if in_full or problem.kind != "missed":
            print(problem.detail, *(f"  | {line}" for line in problem.stderr), sep="\n")
            if in_full and problem.position:
                position = result.game.position_after(result.game.parse(problem.position))
                print(*(f"    {row}" for row in diagram(result.game, position)), sep="\n")
            print()
    if result.may_keep_own_board:
        print(say("check.only_in_positions"), end="\n\n")


def _print_topics(result: "Exam") -> None:
    asked = Counter(question.topic for question in result.questions)
    solved = Counter(question.topic for question in result.solved)
    rows = [(say(f"check.{topic}"), solved[topic], count) for topic, count in asked.items()]
    print_table([say("check.topic"), say("check.right"), say("check.out_of")], rows)
    print()


def _print_scores(results: "Sequence[Exam]") -> None:
    rows = [
        (each.entrant.name, f"{each.score:.1%}", say("check.ok" if each.is_ok else "check.failed"))
        for each in results
    ]
    print_table([say("column.name"), say("check.score"), say("column.result")], rows)
    print(say("check.one_by_one"))
