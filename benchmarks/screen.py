"""The app in a real pseudo-terminal, against an empty Textual app."""

from collections.abc import Iterable
from functools import partial
from itertools import cycle, islice
from random import Random
from statistics import median

from benchmarks.measure import TTT, heading, in_turns, note, scratch_home, within
from benchmarks.pty_app import FLOOR, PtyApp
from ttt_tui.games import GAMES
from ttt_tui.lineup import computers
from ttt_tui.match import Match
from ttt_tui.referee import LocalReferee
from ttt_tui.rules import name_of

KEY_GAP = 0.06
"""Longer than a frame, so that no key waits for Textual's frame limit."""
ANY_PAINT = "\x1b["
CONNECT4 = [*TTT, "--game", "connect4"]


def launch(argv: list[str], first_text: str) -> float:
    with PtyApp(argv, first_text) as app:
        return app.launch


def launches() -> None:
    heading("Launch to first frame, against an empty Textual app")
    trials = {
        "floor": partial(launch, FLOOR, "ready"),
        "menu": partial(launch, TTT, "Settings"),
        "ttt --hard": partial(launch, [*TTT, "--hard"], "Your turn"),
        "ttt --game connect4 --hard": partial(launch, [*CONNECT4, "--hard"], "Your turn"),
    }
    times = in_turns(15, trials)
    floor = times.pop("floor")
    for name, time in times.items():
        within(name, time, floor, 1.25)


def key_time(app: PtyApp, text: str, keys: Iterable[str] = ("left", "right"), count=40) -> float:
    times = []
    for key in islice(cycle(keys), count):
        app.rest(KEY_GAP)
        times.append(app.press(key, text))
    return median(times)


def keys() -> None:
    heading("Key to paint, against a minimal Textual app")
    with PtyApp(FLOOR, "ready") as app:
        floor = key_time(app, ANY_PAINT)
    idle = {
        "tic-tac-toe, cursor": ([*TTT, "--mode", "pvp"], (80, 24), "┛", ("left", "right")),
        "tic-tac-toe, cursor, 160×50": ([*TTT, "--mode", "pvp"], (160, 50), "┛", ("left", "right")),
        "tic-tac-toe, move and undo": ([*TTT, "--mode", "pvp"], (80, 24), "to move", "5u"),
        "Connect 4, cursor": ([*CONNECT4, "--mode", "pvp"], (80, 24), "▽", ("left", "right")),
    }
    for name, (argv, size, text, presses) in idle.items():
        with PtyApp(argv, "to move", size, TEXTUAL_ANIMATIONS="none") as app:
            app.rest(2)
            within(name, key_time(app, text, presses), floor, 1.5)
    for opponent in ("depth-9", "hard"):
        within(f"while {opponent} thinks", while_thinking(opponent), floor, 3)
    within("while analysing", while_analysing(), floor, 3)
    with PtyApp(TTT, "Settings") as app:
        app.press("n", "learner: ")
        app.press("l ", "against itself")  # Flat out.
        within("while training", key_time(app, "Who ", "w"), floor, 3)


def while_analysing() -> float:
    """Press a key just after each move of a game in which analysis is on."""
    times = []
    with PtyApp([*CONNECT4, "--mode", "pvp"], "to move", TEXTUAL_ANIMATIONS="none") as app:
        app.press("a", "Win in")
        for move in "1726351726" * 2:
            app.press(move, "to move")
            app.rest(KEY_GAP / 3)
            times.append(app.press("left" if move > "4" else "right", "▼"))
            app.rest(0.2)
    return median(times)


def while_thinking(opponent: str) -> float:
    """Restart a game in which the computer is to move, and press a key before it answers."""
    times = []
    argv = [*CONNECT4, "--difficulty", opponent, "--first", "computer", "--from"]
    for opening in ("1", "17", "27", "62", "71", "12", "76", "126"):
        with PtyApp([*argv, opening], "thinking", TEXTUAL_ANIMATIONS="none") as app:
            times.append(key_time(app, "▼", count=3))
    return median(times)


def screens() -> None:
    heading("Opening a screen, against pushing an empty one (first time, then again)")
    with PtyApp(FLOOR, "ready") as app:
        floor = median(open_and_close(app, "s", "opened") for _ in range(9))
    titles = {
        "p": "Your turn",
        "s": "Difficulty",
        "?": "On the board",
        "o": "Host a game",
        "z": "Streak",
        "e": "Pruning",
        "n": "Speed",
        "y": "Opponent",
        "t": "View",
    }
    with PtyApp(TTT, "Settings") as app:
        for key, text in titles.items():
            times = [open_and_close(app, key, text) for _ in range(6)]
            within(f"{text} (first {times[0] * 1000:.0f} ms)", median(times[1:]), floor, 2)
    with PtyApp([*TTT, "--mode", "pvp"], "to move") as app:
        app.press("14253", "Review")
        within("Review", median(open_and_close(app, "v", "Review: ") for _ in range(6)), floor, 2)


def open_and_close(app: PtyApp, key: str, text: str) -> float:
    app.rest(0.4)
    seconds = app.press(key, text)
    app.rest(0.5)
    app.press("escape", ANY_PAINT)
    return seconds


def memory() -> None:
    heading("Memory over rematches")
    with PtyApp([*TTT, "--mode", "pvp"], "to move") as app:
        rng, sizes = Random(), {}
        for count in range(1, 1001):
            referee = LocalReferee(Match.begin(GAMES["tictactoe"], computers("easy", "easy")), rng)
            app.press(name_of(*referee.play_computers().moves), "Review")
            app.press("r", "None yet")
            if count in {10, 1000}:
                app.rest(2)
                sizes[count] = app.process.memory_info().rss / 1e6
    growth = sizes[1000] / sizes[10] - 1
    note(
        "after 10 and after 1,000",
        f"{sizes[10]:.1f} MB, {sizes[1000]:.1f} MB: {growth:+.1%} (≤ 10%)",
    )


def idle() -> None:
    heading("An idle board")
    with PtyApp([*TTT, "--hard"], "Your turn") as app:
        app.press("5", "Your turn")
        app.rest(3)
        note("CPU", f"{app.cpu_while_idle(5):.1%}")
    with PtyApp(FLOOR, "ready") as app:
        note("CPU of the empty app", f"{app.cpu_while_idle(5):.1%}")


def main() -> None:
    with scratch_home():
        launches()
        keys()
        screens()
        idle()
        memory()


if __name__ == "__main__":
    main()
