"""The app in a real pseudo-terminal, against an empty Textual app."""

from collections.abc import Iterable
from functools import partial
from itertools import cycle, islice
from statistics import median

from benchmarks.measure import TTT, heading, in_turns, note, scratch_home, within
from benchmarks.pty_app import FLOOR, PtyApp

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


def while_thinking(opponent: str) -> float:
    """Restart a game in which the computer is to move, and press a key before it answers."""
    times = []
    argv = [*CONNECT4, "--difficulty", opponent, "--first", "computer", "--from"]
    for opening in ("1", "17", "27", "62", "71", "12", "76", "126"):
        with PtyApp([*argv, opening], "thinking", TEXTUAL_ANIMATIONS="none") as app:
            times.append(key_time(app, "▼", count=3))
    return median(times)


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
        idle()


if __name__ == "__main__":
    main()
