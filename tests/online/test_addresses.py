"""Links and addresses as people give them, and the address that a host offers.

Routes and adapters are mocked. Nothing here listens or connects but on loopback.
"""

import socket
import sys
from dataclasses import replace
from unittest.mock import MagicMock

import httpx
import ifaddr
import pytest
import zxingcpp
from PIL import Image
from typer.testing import CliRunner

from ttt_tui.cli import online
from ttt_tui.errors import BadInput, TttError
from ttt_tui.games import TICTACTOE
from ttt_tui.online import listening
from ttt_tui.online.client.api import ApiClient
from ttt_tui.online.client.links import Link, parse_address, parse_link, parse_tunnel
from ttt_tui.online.hosting import Host
from ttt_tui.online.listening import Address, choose_address
from ttt_tui.text import explain

ID = "0f8fad5b-d9cb-469f-a165-70867728950e"
INVITE = "0123456789abcdef01234567"
LINK = f"http://192.168.1.5:8000/games/{ID}#{INVITE}"
ADAPTERS = {
    "lo": "127.0.0.1",
    "virbr0": "192.168.122.1",
    "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
    "docker0": "172.17.0.1",
    "eth0": "169.254.3.4",
    "eth1": ("fe80::1", 0, 3),
    "eth2": ("fd00::5", 0, 0),
    "wlan0": "10.42.0.1",
}


@pytest.mark.parametrize("link", [LINK, f"https://example.org/ttt/#{INVITE}"])
def test_a_link_is_found_however_it_was_pasted(link):
    pastes = [
        link,
        f"  '{link}'\r\n",
        f'$ ttt join "{link}"',
        f"Play me: <{link}>. See you!",
        f"{link} be quick",
        f"{link}\nface me",
        f"{link[:-5]} {link[-5:]}",
        link.replace("#", "%23"),
        link.upper().replace("/TTT/", "/ttt/"),
        f"ttt join {link[:20]}\n {link[20:]}",
    ]
    assert {str(parse_link(pasted)) for pasted in pastes} == {link}


def test_a_short_link_leaves_out_the_game_and_no_link_shows_its_invite_in_a_log():
    link = parse_link(LINK)
    assert parse_link(str(link.short)) == Link(link.server, "", INVITE)
    assert INVITE not in repr(link)


@pytest.mark.parametrize("text", ["hello", LINK[:-1], LINK.replace("8000", "99999")])
def test_a_bad_link_is_refused_without_repeating_its_invite(text):
    with pytest.raises(BadInput) as refusal:
        parse_link(text)
    assert INVITE[:-1] not in explain(refusal.value)


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" Example.org ", "https://example.org"),
        ("example.org:8443", "https://example.org:8443"),
        ("http://example.org", "http://example.org"),
        ("HTTPS://example.org/ttt/", "https://example.org/ttt"),
        ("1.2.3.4", "https://1.2.3.4"),
        ("192.168.1.5", "http://192.168.1.5:8000"),
        ("attic", "http://attic:8000"),
        ("attic.local:9", "http://attic.local:9"),
        ("[::1]:9", "http://[::1]:9"),
        ("fd00::5", "http://[fd00::5]:8000"),
    ],
)
def test_a_servers_address_is_completed(typed, address):
    assert parse_address(typed) == address


@pytest.mark.parametrize("typed", ["", "*.example.org", "attic:0", "attic:99999", "[::::]", "a b"])
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(BadInput, match="bad_address"):
        parse_address(typed)


def mock_network(monkeypatch, route, adapters=ADAPTERS, chosen=""):
    """Returns the socket that stands in for the one that looks up the default route."""
    sockets = MagicMock()
    probe = sockets.socket.return_value.__enter__.return_value
    probe.getsockname.return_value = (route, 50000)
    probe.connect.side_effect = None if route else OSError("Network is unreachable")
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    monkeypatch.setattr(listening, "socket", sockets)
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    monkeypatch.setenv("TTT_HOST_ADDRESS", chosen)
    return probe


@pytest.mark.parametrize(
    ("route", "chosen", "address"),
    [
        ("10.0.0.7", "", Address("10.0.0.7", "10.0.0.7")),
        (None, "", Address("10.42.0.1", "10.42.0.1")),
        ("1.2.3.4", "", Address("1.2.3.4", "1.2.3.4", needs_consent=True)),
        ("10.0.0.7", "0.0.0.0", Address("10.0.0.7", "0.0.0.0")),
        ("10.0.0.7", " [fd00::5] ", Address("fd00::5", "fd00::5")),
    ],
)
def test_a_host_offers_the_address_of_the_default_route(monkeypatch, route, chosen, address):
    probe = mock_network(monkeypatch, route, chosen=chosen)
    assert choose_address() == address
    assert {name for name, *_ in probe.method_calls} <= {"connect", "getsockname"}


@pytest.mark.parametrize(
    ("bound", "options", "address"),
    [
        ("127.0.0.1", [], None),
        ("0.0.0.0", [], "http://10.0.0.7:8000"),
        ("::", [], "http://[fd00::5]:8000"),
        ("10.0.0.9", [], "http://10.0.0.9:8000"),
        ("127.0.0.1", ["--allow-host", "ttt.example.org"], "https://ttt.example.org"),
    ],
)
def test_serve_prints_a_code_only_if_others_can_reach_it(monkeypatch, bound, options, address):
    mock_network(monkeypatch, "10.0.0.7")
    listen = MagicMock()  # Nothing listens: the socket and the server are both mocks.
    listen.return_value.__enter__.return_value.getsockname.return_value = bound, 8000
    monkeypatch.setattr("ttt_tui.online.listening.listen", listen)
    monkeypatch.setattr("ttt_tui.online.server.service.GameServer", MagicMock())
    monkeypatch.setattr("sys.setswitchinterval", MagicMock())
    printed = CliRunner().invoke(online.commands, ["serve", *options]).stdout
    assert printed.startswith(("Serving on http://1", "Serving on http://[fd00"))
    assert codes_in(printed) == ([address] if address else [])


def codes_in(text):
    picture = Image.new("L", (200, 200))
    for y, line in enumerate(text.splitlines()):
        for x, char in enumerate(line[:200]):
            picture.putpixel((x, 2 * y), 255 * (char in "█▀"))
            picture.putpixel((x, 2 * y + 1), 255 * (char in "█▄"))
    return [code.text for code in zxingcpp.read_barcodes(picture.resize((800, 800), Image.NEAREST))]


def test_with_only_virtual_adapters_a_host_stays_on_loopback(monkeypatch):
    mock_network(monkeypatch, None, {"docker0": "172.17.0.1"})
    assert choose_address().is_loopback


@pytest.mark.skipif(sys.platform != "linux", reason="needs all of 127/8 to be loopback")
def test_a_host_listens_on_its_address_and_on_loopback_and_nowhere_else():
    def listens(address):
        with socket.socket() as probe:
            return probe.connect_ex((address, host.seat.hosted_port)) == 0

    host = Host(Address("127.0.0.2", "127.0.0.2"), TICTACTOE)
    assert [listens(f"127.0.0.{last}") for last in (1, 2, 3)] == [True, True, False]
    host.stop()
    assert not listens("127.0.0.1")


@pytest.mark.parametrize(
    ("variable", "value", "reason"),
    [
        ("all_proxy", "socks5://127.0.0.1:{port}", "proxy_unusable"),
        ("https_proxy", "nonsense://127.0.0.1:{port}", "proxy_unusable"),
        ("SSL_CERT_FILE", "missing.pem", "certificates_unreadable"),
    ],
)
async def test_a_bad_environment_gets_a_sentence(monkeypatch, server, variable, value, reason):
    for name in ("https_proxy", "HTTPS_PROXY", "no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv(variable, value.format(port=server.port))
    with pytest.raises(TttError, match=reason):
        await ApiClient(f"https://127.0.0.1:{server.port}").check_version()


@pytest.mark.parametrize(
    ("printed", "address"),
    [
        ("a1.lhr.life tunneled with tls termination, https://a1.lhr.life", "https://a1.lhr.life"),
        ("INF |  https://a-b.trycloudflare.com    |", "https://a-b.trycloudflare.com"),
        ("https://Pc.tail1.ts.net/ |-- proxy http://127.0.0.1:4000", "https://pc.tail1.ts.net"),
        ("a1.lhr.life", "https://a1.lhr.life"),
        ("https://a1.lhr.life/games/0f8fad5b#0123", "https://a1.lhr.life"),
        (" ", ""),
    ],
)
def test_a_tunnels_address_is_found_in_what_it_prints(printed, address):
    assert parse_tunnel(printed) == address


@pytest.mark.parametrize(
    "text", ["http://a1.lhr.life", "127.0.0.1:4000", "tailscale funnel 4000", "*", "https://a.b:0"]
)
def test_what_is_no_tunnels_address_is_refused(text):
    with pytest.raises(TttError, match="bad_tunnel"):
        parse_tunnel(text)


def test_a_host_answers_to_its_latest_tunnel_and_to_no_other_name():
    def statuses():
        return [http.get("/health", headers={"Host": f"{name}.test"}).status_code for name in "ab"]

    host = Host(Address("127.0.0.1", "127.0.0.1"), TICTACTOE)
    try:
        with httpx.Client(base_url=host.guests_url, trust_env=False) as http:
            assert statuses() == [400, 400]
            for tunnel, expected in [("a", [200, 400]), ("b", [400, 200]), ("", [400, 400])]:
                host.use_tunnel(tunnel and f"https://{tunnel}.test")
                assert statuses() == expected
    finally:
        host.stop()


def test_a_host_that_comes_back_remembers_its_tunnel():
    loopback = Address("127.0.0.1", "127.0.0.1")
    (first := Host(loopback, TICTACTOE)).stop()
    host = Host(loopback, replace(first.seat, tunnel="https://a.test"))
    try:
        answer = httpx.get(
            f"{host.seat.server}/health", headers={"Host": "a.test"}, trust_env=False
        )
    finally:
        host.stop()
    assert (host.guests_url, answer.status_code) == ("https://a.test", 200)
