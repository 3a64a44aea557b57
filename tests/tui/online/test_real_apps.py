"""The real program in a terminal, against a phone's browser and against another of its kind."""

import re
import sys
from contextlib import ExitStack

import pytest
import zxingcpp
from playwright.sync_api import expect

from docs.pictures.camera import photograph
from tests.helpers import PATIENCE, TTT, sql
from tests.online.phone import PHONE, Guest
from tests.online.tables import FIRST_PLAYER_WINS, listening
from tests.online.tunnel import Tunnel
from tests.terminal import Terminal
from ttt_tui.games import GAMES
from ttt_tui.rules import name_of

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="pexpect needs POSIX")

ABSENT = "Bob (has left|is away)"


class Person(ExitStack):
    """A real `ttt` at 80×24, with a home of its own."""

    def __init__(self, folder, name, settings=""):
        super().__init__()
        self.home = folder / name
        self.home.mkdir()
        (self.home / "settings.toml").write_text(f'names = ["{name}", ""]\n{settings}')

    def start(self, *arguments, **environment):
        environment["TTT_HOME"] = str(self.home)
        self.terminal = self.enter_context(Terminal([*TTT, *arguments], env=environment))

    def when(self, text, *keys):
        self.terminal.wait_for(text, PATIENCE)
        self.terminal.press(*keys)

    def host(self):
        """Returns the link, as a camera reads it from the screen."""
        self.when("Online", "o")
        self.when("Host a game", "enter")
        return self.link_when(r"(?s)▀.*#\w{24}.*Waiting for a friend")

    def link_when(self, text):
        self.when(text)
        self.when(lambda _: self.scan())  # The words may be there before the whole code is.
        return self.scan().text

    def give_tunnel(self, address):
        """Paste a line such as a tunnel prints. Returns the link from the new code."""
        self.when("Paste the address")
        self.terminal.write(f"\x1b[200~tunneled with tls termination, {address}\x1b[201~".encode())
        self.when(address, "enter")
        return self.link_when(rf"(?s)▀.*{address}/#\w{{24}}")

    def scan(self):
        return zxingcpp.read_barcode(photograph(self.terminal.screen), zxingcpp.QRCode)

    def come_back(self):
        self.terminal.kill()
        self.start()
        self.when("Continue", "c")

    def quit(self):
        self.terminal.press("q")
        assert self.terminal.exit_code(PATIENCE) == 0

    def games(self):
        query = "SELECT position, winner, remote FROM games ORDER BY created_at"
        return sql(query, file=self.home / "history.db")


def test_a_phone_scans_the_code_and_plays_through_every_mishap(browser, tmp_path):
    moves = GAMES["connect4"].parse(FIRST_PLAYER_WINS["connect4"])

    def ann_plays(ply):
        ann.when("Your turn", *name_of(moves[ply - 1]))
        ann.when("Bob (to move|is away)" if ply < len(moves) else "Play again")

    def bob_plays(ply):
        bob.tap(name_of(moves[ply - 1]))
        bob.hears("Ann to move")

    with (
        Person(tmp_path, "Ann", 'game = "connect4"\ntheme = "paper"') as ann,
        Guest(browser) as bob,
    ):
        ann.start(COLORTERM="")  # The code must read in 256 colours too.
        bob.join(ann.host())
        ann_plays(1)
        bob.page.reload()
        bob_plays(2)

        bob.context.set_offline(True)
        bob.hears("Reconnecting")
        ann_plays(3)
        bob.context.set_offline(False)
        bob_plays(4)

        ann.come_back()
        for ply in range(5, len(moves) + 1):
            (ann_plays if ply % 2 else bob_plays)(ply)
        bob.hears("Ann wins")

        bob.press("Rematch")
        ann.when("Bob wants a rematch", "r")
        bob.hears("Your turn")
        bob.sees_score("Ann connected 1 Bob you 0")
        bob_plays(1)
        ann.when(r"(?s)Ann \(you\) +1.*Your turn", "d")
        ann.when("Resign this game", "y")
        bob.hears("Ann resigned")
        ann.when("Ann resigned")
        ann.terminal.wait_for(lambda _: not (ann.home / "seats.toml").read_text().strip(), PATIENCE)
        ann.quit()
        bob.hears("Ann has left")
        expect(bob.page.get_by_role("button", name="Rematch")).to_be_hidden()
    assert ann.games() == [(name_of(*moves), "X", "O"), (name_of(moves[0]), "O", "O")]
    assert [file.name for file in ann.home.glob("*.db*") if file.suffix != ".db"] == []


@pytest.mark.parametrize("websockets", [True, False])
def test_a_phone_plays_through_a_tunnel_that_restarts_and_moves(browser, tmp_path, websockets):
    with (
        Person(tmp_path, "Ann") as ann,
        Tunnel(tmp_path, websockets) as tunnel,
        Guest(browser, PHONE | {"ignore_https_errors": True}) as bob,
    ):
        frames = []
        bob.page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
        ann.start()
        ann.host()
        ann.when("Is your friend elsewhere", "t")
        ann.when("Paste the address")
        tunnel.open(target := re.search(r"ssh -R 80:(\S+)", ann.terminal.text())[1])
        bob.page.goto(f"{tunnel.address('first')}/games")
        expect(bob.page.locator("body")).to_contain_text("Ask your friend to press t")
        bob.join(ann.give_tunnel(tunnel.address("first")))
        ann.when(lambda _: ann.terminal.screen.title == "Bob has joined · ttt")
        ann.when("Your turn", "1")
        ann.when(lambda _: ann.terminal.screen.title == "")
        bob.tap("4")
        bob.hears("Ann to move")

        tunnel.drop()
        bob.hears("Reconnecting")
        ann.when("Your turn", "2")
        tunnel.open(target)
        bob.tap("5")
        bob.hears("Ann to move")

        tunnel.drop()
        bob.page.goto("about:blank")  # With a real tunnel, the old address would be dead.
        ann.come_back()
        tunnel.open(target)
        ann.when(ABSENT, "t")
        bob.page.goto(ann.give_tunnel(tunnel.address("second")))
        bob.press("Join")
        ann.when("Your turn", "3")
        bob.hears("Ann wins")
        assert bool(frames) == websockets
        assert bob.page.goto(tunnel.address("first")).status == 400
        assert bob.page.goto(f"{tunnel.address('second')}/openapi.json").status == 404
        ann.quit()
    assert ann.games() == [("14253", "X", "O")]


def test_a_phone_at_the_invitation_hears_that_its_host_has_cancelled(browser, tmp_path):
    with Person(tmp_path, "Ann") as ann, Guest(browser) as bob:
        ann.start(NO_COLOR="1")  # The code must read without colours too.
        bob.page.goto(link := ann.host())
        bob.reads("Ann invites you")
        ann.terminal.press("escape")
        ann.terminal.wait_for(lambda _: not listening(link), PATIENCE)
        bob.reads("Ann has withdrawn this invitation. To play, ask Ann for a new link.")


def test_two_apps_agree_on_the_game_and_the_score_through_a_restart(tmp_path):
    with Person(tmp_path, "Ann", 'game = "ultimate"') as ann, Person(tmp_path, "Bob") as bob:
        ann.start()
        bob.start("join", link := ann.host())
        ann.when("Your turn", "5", "5")
        bob.when("Your turn", "i", "a", "u", "d")
        bob.when("Resign this game", "y")
        ann.when("Bob resigned", "r")
        bob.when("Ann wants a rematch", "r")
        bob.when("Your turn", "1", "2")
        ann.when("Your turn")
        bob.when("Ann to move", "q")
        assert bob.terminal.exit_code(PATIENCE) == 0
        ann.when(ABSENT)
        bob.start()
        bob.when("Continue", "c")
        bob.when(r"(?s)Ann +1.*Ann to move")
        # Bob's board is drawn before he is connected, and until then he could not hear Ann go.
        ann.when(lambda text: "Your turn" in text and not re.search(ABSENT, text), "escape")
        ann.terminal.wait_for(lambda _: not listening(link), PATIENCE)
        bob.when("Ann has left")
        for person in (ann, bob):
            person.quit()
    assert ann.games() == [("55", "X", "O"), ("12", None, "O")]
    assert bob.games() == [("55", "X", "X"), ("12", None, "X")]
