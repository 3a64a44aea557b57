"""Stories that lead through each state of waiting, for the page and the app alike.

Each first yields the seat to sit at. It then yields what that player must read, step by step.
"""

from typing import NamedTuple

from tests.online.tables import Table, serving

STATES = {
    "Nobody has joined": "Waiting for a friend to join…",
    "Thinking": "Ann is connected, and is thinking.",
    "The guest is away": (
        "Bob is away. The game waits. You can invite them again, or call it off."
    ),
    "The opener is away": (
        "Ann is away. The game waits. You can invite them again, or call it off."
    ),
    "Left": "Bob has left. Ask them to come back, or call the game off.",
    "Gone for good, by resigning or giving up the seat": (
        "Ann has left. To play again, start a new game."
    ),
    "Away after the end": "Bob is away, so a rematch has to wait.",
    "A rematch is offered": "Waiting for Bob to agree…",
    "The server cannot be reached": (
        "Reconnecting… The game waits. Check your network, and that the server is running."
    ),
    "The server has lost the game": "The server no longer has this game. To play, start a new one.",
    "The seat was given away": (
        "Your seat has gone to a new invitation. To play, ask for a new link."
    ),
    "The hosting app cannot be reached": (
        "Reconnecting… The game waits. Check your network, and ask Ann whether this game is "
        "still open in ttt."
    ),
    "The hosting app has left": (
        "Ann has left. Keep this open. Ask Ann to bring the game back with Continue in ttt, or "
        "for a new link."
    ),
    "The hosting app has left for good": "Ann has left. To play, ask Ann for a new link.",
    "The result has not arrived": (
        "Bob has not seen the result yet. Wait for them, or choose Continue later to show it."
    ),
}
"""What a waiting player reads. Ann opened the game, and Bob was invited."""


class Place(NamedTuple):
    server: str
    game_id: str
    mark: str
    token: str
    invite: str


def place(table, mark):
    game_id, invite = table.path.removeprefix("/games/"), table.invite if mark == "X" else ""
    return Place(table.server.url, game_id, mark, table.tokens[mark], invite)


def hosting(table):
    """Serve a table's game again, as an app that hosts it would."""
    return serving(port=table.server.port, only_series=place(table, "X").game_id)


def as_opener():
    with serving() as server:
        table = Table(server, join=False)
        yield place(table, "X")
        yield STATES["Nobody has joined"]
        table.tokens["O"] = table.join(table.invite).json()["token"]
        yield STATES["The guest is away"]
        table.post("O", "leave")
        yield STATES["Left"]
        with table.listen("O"):
            table.play("14253")
            table.post("X", "rematch")
            yield STATES["A rematch is offered"]
        yield STATES["Away after the end"]


def as_guest():
    with serving() as server:
        table = Table(server)
        invite = table.post("X", "invite").json()["invite"]  # While the guest is still away.
        yield place(table, "O")
        with table.listen("X"):
            yield STATES["Thinking"]
        yield STATES["The opener is away"]
    yield STATES["The server cannot be reached"]
    with serving("other.db", server.port):
        yield STATES["The server has lost the game"]
    with serving(port=server.port) as server:
        table.http = server.http
        table.play("5")
        table.post("X", "resign")
        yield STATES["Gone for good, by resigning or giving up the seat"]
        table.join(invite)
        yield STATES["The seat was given away"]


def as_guest_of_an_app():
    with serving() as server:
        table = Table(server)
        table.play("51")
    with hosting(table) as host, table.listen("X"):
        yield place(table, "O")
        yield STATES["Thinking"]
    yield STATES["The hosting app cannot be reached"]
    for resigns in (False, True):
        state = STATES["The hosting app has left"]
        with hosting(table) as host:
            table.http = host.http
            with table.listen("X"):
                yield STATES["Thinking"]
                if resigns:
                    table.post("X", "resign")
                    state = STATES["The hosting app has left for good"]
                table.post("X", "leave")
            yield state
        yield "Not connected"
        yield state


STORIES = [as_opener, as_guest, as_guest_of_an_app]
