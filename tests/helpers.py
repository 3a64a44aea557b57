"""Ways to run the app and the command."""

import asyncio
import json
import os
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import asynccontextmanager, closing
from functools import cache, partial
from pathlib import Path

import httpx
from rich.cells import cell_len
from textual import events
from textual.geometry import Offset
from textual.keys import _character_to_key, key_to_character

from ttt_tui.config.settings import Settings
from ttt_tui.files import data_path
from ttt_tui.games import GAMES
from ttt_tui.lineup import new_match
from ttt_tui.match import Match, Player
from ttt_tui.storage.database import Database
from ttt_tui.storage.recording import add_finished
from ttt_tui.tui.app import TttApp
from ttt_tui.tui.board.widget import Board

ROOT = Path(__file__).parent.parent
TTT = [sys.executable, "-m", "ttt_tui"]
TICTACTOE, CONNECT4 = GAMES["tictactoe"], GAMES["connect4"]
PEOPLE = (Player("Ann", "X"), Player("Bob", "O"))
AGAINST_COMPUTER = (Player("Ann", "X"), Player("Computer", "O", "hard"))
PATIENCE = int(os.environ.get("TTT_TEST_PATIENCE", 45))
"""Seconds after which a wait counts as a hang. A slow machine may ask for more."""
ENDLESS = {"input", "connection"}


def ttt(*arguments, stdin=b""):
    """Run the real command."""
    data = stdin.encode() if isinstance(stdin, str) else stdin
    command = [*TTT, *map(str, arguments)]
    done = subprocess.run(command, input=data, capture_output=True, timeout=PATIENCE)
    done.stdout, done.stderr = (
        each.decode().replace("\r\n", "\n") for each in (done.stdout, done.stderr)
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def ttt_json(*arguments):
    done = ttt(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def wait_until(holds):
    """Wait for something that another process or thread brings about."""
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def position(text, game=TICTACTOE):
    return game.position_after(game.parse(text))


def played(text, game=TICTACTOE, players=PEOPLE):
    match = Match.begin(game, players)
    for move in game.parse(text):
        match = match.play(match.position.turn, move)
    return match


@cache
def every_position(game=TICTACTOE):
    """Each reachable position, with one way to reach it."""
    found = {game.start: ()}
    frontier = [game.start]
    for each in frontier:
        for move in each.legal_moves():
            if (child := each.after(move)) not in found:
                found[child] = (*found[each], move)
                frontier.append(child)
    return found


@cache
def unfinished_positions():
    return [each for each in every_position() if not each.outcome]


def thinks_until_stopped(position, rng, stop):
    assert stop.wait(PATIENCE)
    return position.legal_moves()[0]


def lowest_move(position, rng, stop):
    return min(position.legal_moves())


def app_at(opening=None, seed=1, bots=None, **settings):
    """The app at its menu, or at whatever `opening(app)` shows."""
    return TttApp(Settings(**settings), opening, seed=seed, bots=bots)


def screen_app(make_screen, **settings):
    return app_at(lambda app: app.push_screen(make_screen()), **settings)


def board_app(moves="", **settings):
    def opening(app):
        return app.play(new_match(app.settings, app.rng, app.settings.chosen_game.parse(moves)))

    return app_at(opening, **settings)


def app_against(opponent, game=TICTACTOE):
    """A board on which any function plays O."""
    bot = partial(opponent)
    bot.follow = lambda match: None
    match = Match.begin(game, (PEOPLE[0], Player("Computer", "O", "easy")))
    return app_at(lambda app: app.play(match), bots={"easy": bot}, game=game.key)


@asynccontextmanager
async def running(app, size=(80, 24)):
    async with app.run_test(size=size, notifications=True) as pilot:
        await settle(pilot)
        yield pilot
        app.workers.cancel_all()  # A real exit does this before it removes their widgets.


async def delivered(pilot):
    """Wait until all input has been handled. Workers may still run."""
    await pilot.pause(0)
    await _unless_crashed(pilot, pilot.app.input_queue.events.join())
    await _unless_crashed(pilot, pilot.app.input_queue._wait_until_idle())
    await pilot.pause(0)


async def _unless_crashed(pilot, waiting):
    done, crash = map(asyncio.ensure_future, (waiting, pilot.app._exception_event.wait()))
    await asyncio.wait([done, crash], timeout=PATIENCE, return_when=asyncio.FIRST_COMPLETED)
    crash.cancel()
    assert not done.cancel(), f"the app crashed or hung, with {[*pilot.app.workers]}"


def _workers(app):
    return [each for each in app.workers if not (each.is_finished or each.group in ENDLESS)]


async def settle(pilot):
    """Wait until no input or message waits and no worker runs, but for those that never end."""
    app, deadline = pilot.app, time.monotonic() + PATIENCE
    while True:
        # A worker that ends during `delivered` may leave a message, so that needs another round.
        workers = _workers(app)
        await delivered(pilot)
        workers += _workers(app)
        nodes = app, *app.screen.walk_children(with_self=True)
        if not (workers or any(node.message_queue_size for node in nodes)):
            break
        waits = asyncio.gather(*(worker.wait() for worker in workers), return_exceptions=True)
        await _unless_crashed(pilot, waits)
        assert time.monotonic() < deadline, "the app never came to rest"
    await _unless_crashed(pilot, app.wait_for_paint(app.screen))


async def press(pilot, *keys):
    """Press keys, letting the app finish its work after each."""
    for key in keys:
        burst(pilot, key)
        await settle(pilot)


def burst(pilot, *keys):
    """Send keys all at once, as a paste or a slow connection would."""
    for key in keys:
        typed = key if len(key) == 1 else None
        name = _character_to_key(key) if typed else key
        pilot.app.post_message(events.Key(name, typed or key_to_character(name)))


def send_click(pilot, x, y):
    """As a terminal would send it. `pilot.click` goes straight to the screen."""
    for kind in (events.MouseDown, events.MouseUp):
        pilot.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))


async def until(pilot, wanted):
    """Wait for a text to be on screen, or for a condition to hold."""
    holds = wanted if callable(wanted) else lambda: wanted in screen_text(pilot)
    try:
        async with asyncio.timeout(PATIENCE):
            while not holds():
                assert not pilot.app.return_code, "the app crashed"
                await pilot.pause()
    except TimeoutError:
        raise AssertionError(f"never saw {wanted!r} in:\n{screen_text(pilot)}") from None


def screen_text(pilot):
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())


def match_of(pilot):
    return pilot.app.screen.match


def offset_of(board, move):
    """A point of a board's content at which a move is drawn."""
    regions = board._picture.regions
    region = next(regions[cell] for cell in regions if board.match.game.move_at(cell) == move)
    return region.offset + Offset(region.width // 2, region.height // 2)


def spot(pilot, move):
    """The middle of where a move is drawn."""
    board = pilot.app.screen.query_one(Board)
    return board.content_region.offset + offset_of(board, move)


def place_of(pilot, text):
    rows = screen_text(pilot).splitlines()
    y = next((y for y, row in enumerate(rows) if text in row), None)
    assert y is not None, f"{text!r} is not in:\n{screen_text(pilot)}"
    return cell_len(rows[y].partition(text)[0]), y


async def click_text(pilot, text):
    send_click(pilot, *place_of(pilot, text))
    await settle(pilot)


def store(*matches):
    """Put games in the test's history."""
    with closing(Database(data_path("history.db"))) as database, database.writing() as session:
        add_finished(session, matches)


def sql(*statements, file="history.db"):
    """Run statements as an analyst would, and return the last one's rows."""
    with closing(sqlite3.connect(data_path(file))) as connection, connection:
        return [connection.execute(statement).fetchall() for statement in statements][-1]


class Server:
    """A real `ttt serve` on loopback, which can be killed and started again on the same port."""

    def __init__(self, *options):
        self.options, self.port = list(map(str, options)), 0
        self.start()
        self.http = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)

    def start(self):
        command = [*TTT, "serve", "--port", str(self.port), *self.options]
        self.process = subprocess.Popen(command, stdout=-1, stderr=subprocess.STDOUT, text=True)
        first_line = self.process.stdout.readline()
        self.url, self.port = re.search(r"http://127.0.0.1:(\d+)", first_line).group(0, 1)

    def kill(self):
        """Returns all that it logged."""
        self.process.kill()
        return self.process.communicate()[0]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()
        assert "Traceback" not in (log := self.kill()), log
