"""The app in a real pseudo-terminal, against an empty Textual app, with 100,000 games stored.

Each time is a median, from starting the process or sending the key until the expected text is
written. The window is 80×24 unless a row says otherwise. Launches and keys take turns with those of
`floor_app.py`, so that a busy moment slows both alike.

Run `python -m benchmarks.screen [launches] [keys] [screens] [idle] [memory]` for some of them.
"""

import sys
from functools import partial
from itertools import cycle, islice
from random import Random
from statistics import median

from benchmarks.measure import TTT, heading, in_turns, note, quiet_line, within
from benchmarks.pty_app import ANY_PAINT, FLOOR, PtyApp, empty_screen
from benchmarks.storage import well_used_home
from ttt_tui.games import GAMES
from ttt_tui.lineup import computers
from ttt_tui.match import Match
from ttt_tui.referee import LocalReferee
from ttt_tui.rules import name_of

KEY_GAP = 0.04
"""Longer than a frame, so that no key waits for Textual's frame limit."""
CONNECT4 = ["--game", "connect4"]
ULTIMATE = ["--game", "ultimate"]
TWO_PLAYERS = [*TTT, "--mode", "pvp"]
STILL = {"TEXTUAL_ANIMATIONS": "none"}


def launch(argv: list[str], first_text: str) -> float:
    with PtyApp(argv, first_text) as app:
        return app.launch


def launches() -> None:
    heading("Launch to first frame, against an empty Textual app")
    trials = {
        "floor": partial(launch, FLOOR, "ready"),
        "menu": partial(launch, TTT, "Settings"),
        "ttt --mode pvc --hard": partial(launch, [*TTT, "--mode", "pvc", "--hard"], "Your turn"),
        "ttt --game connect4 --hard": partial(launch, [*TTT, *CONNECT4, "--hard"], "Your turn"),
    }
    times = in_turns(15, trials)
    floor = times.pop("floor")
    for name, time in times.items():
        within(name, time, floor, 1.5)


class Keys:
    """Times keys in turns with the minimal app's, so that a busy moment slows both alike."""

    def __init__(self, floor: PtyApp) -> None:
        self._floor, self._pairs = floor, []

    def time(self, app: PtyApp, key: str, text: str) -> None:
        app.rest(KEY_GAP)
        self._pairs.append((app.press(key, text), self._floor.press("left", ANY_PAINT)))
        self._floor.rest(0.002)

    def report(self, name: str, target: float | None) -> None:
        ours, floor = map(median, zip(*self._pairs, strict=True))
        within(name, ours, floor, target)
        self._pairs.clear()


def idle_keys(keys: Keys) -> None:
    arrows = ("left", "right")
    scenes = {
        "menu": (TTT, (80, 24), "▶", ("down", "up")),
        "tic-tac-toe, cursor": (TWO_PLAYERS, (80, 24), "┛", arrows),
        "tic-tac-toe, cursor, 160×50": (TWO_PLAYERS, (160, 50), "┛", arrows),
        "tic-tac-toe, move and undo": (TWO_PLAYERS, (80, 24), "to move", "5u"),
        "Connect 4, cursor": ([*TWO_PLAYERS, *CONNECT4], (80, 24), "▼", arrows),
        "Ultimate, cursor": ([*TWO_PLAYERS, *ULTIMATE], (80, 24), "]", arrows),
    }
    for name, (argv, size, text, presses) in scenes.items():
        with PtyApp(argv, "Help", size, **STILL) as app:
            app.rest(2)
            for key in islice(cycle(presses), 60):
                keys.time(app, key, text)
        keys.report(name, 3)


def busy_keys(keys: Keys) -> None:
    computer_first = [*TTT, "--first", "computer"]
    thinkers = {
        "depth-9": ([*CONNECT4, "--from", "2626", "--depth", "9"], "▼"),
        "Ultimate's hard": ([*ULTIMATE, "--from", "555115599553", "--hard"], ANY_PAINT),
    }
    for name, (options, cursor) in thinkers.items():
        with PtyApp([*computer_first, *options], "Your turn", **STILL) as app:
            app.rest(1)
            for key in ("left", "right") * 10:
                app.press("r", "thinking")
                keys.time(app, key, cursor)
                app.rest(0.3)
        keys.report(f"while {name} thinks", 8)
    with PtyApp([*TWO_PLAYERS, *CONNECT4], "to move", **STILL) as app:
        app.press("a", "Analysis")
        for move in quiet_line(Random(), 24):
            app.press(move, "to move")
            keys.time(app, "left" if move > "4" else "right", "▼")
    keys.report("with analysis on, after each move", 8)
    for game in ("tictactoe", "connect4"):
        with PtyApp([*TWO_PLAYERS, "--game", game], "to move") as app:
            app.press("escape", "Continue")
            app.press("n", "Speed")
            app.press("l ", "against itself")  # Flat out.
            app.rest(3)
            for key in ("up", "down") * 20:
                keys.time(app, key, "◀")
        keys.report(f"while {game} trains flat out", 8)


def keys() -> None:
    heading("Key to paint, against a minimal Textual app")
    with PtyApp(FLOOR, "ready") as floor:
        idle_keys(Keys(floor))
        busy_keys(Keys(floor))


def screens() -> None:
    heading("Opening a screen, named by a word on it, against pushing an empty one")
    floor = empty_screen()
    titles = {
        "p": "Your turn",
        "s": "Symbol for X",
        "?": "Take turns to ",
        "o": "Host a game",
        "z": "Puzzles: ",
        "a": "Analysis",
        "e": "Pruning",
        "n": "Speed",
        "y": "History",
        "t": "Statistics",
    }
    with PtyApp(TTT, "Settings") as app:
        app.rest(2)
        for key, text in titles.items():
            times = [app.open_and_close(key, text) for _ in range(6)]
            within(f"{text} (first {times[0] * 1000:.0f} ms)", median(times[1:]), floor, 10)
    with PtyApp(TWO_PLAYERS, "to move") as app:
        app.press("14253", "Review")
        within("Review", median(app.open_and_close("v", "Review: ") for _ in range(6)), floor, 10)


def memory() -> None:
    heading("Memory over rematches")
    with PtyApp(TWO_PLAYERS, "to move", **STILL) as app:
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
        f"{sizes[10]:.1f} MB, {sizes[1000]:.1f} MB: {growth:+.1%}",
    )


def idle() -> None:
    heading("An idle board")
    with PtyApp([*TTT, "--hard"], "Your turn") as app:
        app.press("5", "Your turn")
        app.rest(3)
        note("CPU", f"{app.cpu_while_idle(5):.1%}")
    with PtyApp(FLOOR, "ready") as app:
        note("CPU of the empty app", f"{app.cpu_while_idle(5):.1%}")


def main(*parts: str) -> None:
    every = {each.__name__: each for each in (launches, keys, screens, idle, memory)}
    with well_used_home():
        for part in parts or every:
            every[part]()


if __name__ == "__main__":
    main(*sys.argv[1:])
