"""The commands that use the network: `ttt serve`, `ttt join` and `ttt web`."""

import sys
from contextlib import redirect_stdout
from functools import partial
from importlib.util import find_spec
from io import StringIO
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from ttt_tui.cli.launch import launch
from ttt_tui.cli.signals import server_signals
from ttt_tui.errors import TttError
from ttt_tui.files import data_path
from ttt_tui.online.limits import DEFAULT_PORT, Limits
from ttt_tui.storage import SERVER_FILE
from ttt_tui.text import say

commands = Typer()

DEFAULTS = Limits()
Port = partial(Option, min=0, max=65535, metavar="P")


def _limit(help: str) -> Any:
    return Option(min=1, max=10**9, metavar="N", help=help, rich_help_panel="Limits")


@commands.command()
def serve(
    host: Annotated[str, Option(metavar="H", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Port(help="0 picks one.")] = DEFAULT_PORT,
    database: Annotated[Path | None, Option(metavar="FILE", help="Default: server.db.")] = None,
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="The public name of a proxy in front.")
    ] = None,
    public: Annotated[
        bool, Option("--public", help="List finished games between two people too.")
    ] = False,
    max_body: Annotated[int, _limit("Bytes in a body or a message.")] = DEFAULTS.body_bytes,
    rate: Annotated[int, _limit("Requests a minute from a client.")] = DEFAULTS.requests_per_minute,
    max_games: Annotated[int, _limit("Open games of a client.")] = DEFAULTS.games_per_client,
    max_connections: Annotated[int, _limit("Connections in all.")] = DEFAULTS.connections,
    thinkers: Annotated[int, _limit("Threads for each kind of slow work.")] = DEFAULTS.thinkers,
    queue: Annotated[int, _limit("Jobs of each kind that may wait.")] = DEFAULTS.queue,
    idle: Annotated[int, _limit("Seconds that an idle game stays loaded.")] = DEFAULTS.idle_seconds,
    max_disk: Annotated[int, _limit("Megabytes in the database.")] = DEFAULTS.disk_megabytes,
    timeout: Annotated[int, _limit("Seconds for a request to arrive.")] = DEFAULTS.request_seconds,
) -> None:
    """Run a server for online games. It has a page for browsers, and an HTTP API."""
    from ttt_tui.online.client.links import host_name
    from ttt_tui.online.listening import listen
    from ttt_tui.online.server.rooms import Rooms
    from ttt_tui.online.server.service import GameServer, open_exclusively

    names = [host_name(name) for name in allow_host or ()]
    limits = Limits(
        max_body, rate, max_games, max_connections, thinkers, queue, idle, max_disk, timeout
    )
    with (
        server_signals() as stop,
        open_exclusively(database or data_path(SERVER_FILE)) as store,
        listen(host, port) as listener,
    ):
        service = GameServer(Rooms(store, limits), [listener], stop, names, public)
        bound_host, bound_port = listener.getsockname()[:2]
        _announce(bound_host, bound_port, store.path, allow_host or [])
        sys.setswitchinterval(0.001)  # A thinking thread gives way to requests this soon.
        service.run_until_stopped()


def _announce(host: str, port: int, file: Path, proxies: list[str]) -> None:
    """Print the server's address and, if others can reach it, a QR code of that."""
    import segno
    from rich.console import Console

    from ttt_tui.online.client.links import parse_address, server_url
    from ttt_tui.online.listening import address_to_offer

    address = address_to_offer(host)
    url = server_url(address, port)
    print(say("online.serving", url=url, file=file), flush=True)
    if proxies:
        url = parse_address(proxies[0])
    elif ip_address(address).is_loopback:
        print(say("online.serving_alone"), flush=True)
        return
    segno.make_qr(url, error="l").terminal(code := StringIO(), border=2, compact=True)
    # The blocks are the code's light parts, whatever the terminal's own colours are.
    Console().print(code.getvalue(), style="#ffffff on #000000", soft_wrap=True, end="")
    print(say("online.serving_scan", url=url), flush=True)


@commands.command()
def join(link: Annotated[list[str], Argument(metavar="LINK", help="As you were sent it.")]) -> None:
    """Join an online game by its link. With a link that has no invite, watch it."""
    from ttt_tui.online.client.links import parse_link

    found = parse_link(" ".join(link))
    launch(lambda app: app.open("online", found))


@commands.command()
def web(port: Annotated[int, Port(help="The port to listen on. 0 picks a free one.")] = 0) -> None:
    """Serve the app to a browser on this machine."""
    if not find_spec("textual_serve"):
        raise TttError("web_missing")
    from ttt_tui.web.server import serve_tabs

    results = sys.stdout

    def announce(link: str) -> None:
        print(say("web.ready"), file=sys.stderr)
        print(link, file=results, flush=True)

    # textual-serve prints the apps' errors as if they were results.
    with server_signals() as stop, redirect_stdout(sys.stderr):
        serve_tabs(port, announce, stop)
