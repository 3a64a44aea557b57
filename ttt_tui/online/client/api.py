"""Calls a server, and checks all that it answers."""

import asyncio
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager
from typing import TypeVar

import httpx
from pydantic import BaseModel, ValidationError
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosedError, InvalidStatus, WebSocketException

from ttt_tui.errors import TttError
from ttt_tui.games import GAMES
from ttt_tui.online import wire

MAX_ANSWER = 16_384
TIMEOUT = 10
PING_SECONDS = 1
SILENCE_SECONDS = 5
TRANSLATED_REASONS = {
    "no_such_game", "wrong_invite", "used_invite", "match_over", "unknown_tunnel", "unknown_proxy",
}  # fmt: skip
"""The server's reasons that the player reads in their own language."""
TEMPORARY_STATUSES = {429, 503}

Model = TypeVar("Model", bound=BaseModel)


class ApiClient:
    """A client of one server. Making one loads certificates, so do that off the event loop."""

    def __init__(self, server: str) -> None:
        self.server = server
        self._secure = server.startswith("https")
        try:
            self._certificates = httpx.create_ssl_context() if self._secure else None
        except OSError as error:
            raise TttError("certificates_unreadable", cause=error.strerror) from error

    async def check_version(self) -> None:
        """Raise unless this is a ttt server that the app can play with."""
        try:
            health = await self.call("GET", "/health", wire.Health)
        except TttError as error:
            if error.reason not in {"refused", "bad_answer"}:
                raise
            raise TttError("not_a_server", server=self.server) from error
        if health.protocol != wire.PROTOCOL:
            raise TttError("incompatible", version=health.version)

    async def call(
        self, method: str, path: str, model: type[Model], body: object = None, token: str = ""
    ) -> Model:
        """Send one request, and return its answer or raise its refusal."""
        # A proxy from the environment serves the internet, and could not reach the local network.
        url, headers = self.server + path, _headers(token) | {"Accept-Encoding": "identity"}
        with self._explaining_failures():
            async with (
                asyncio.timeout(TIMEOUT),
                httpx.AsyncClient(
                    verify=self._certificates or False, trust_env=self._secure
                ) as http,
                http.stream(method, url, json=body, headers=headers, timeout=None) as response,
            ):
                answer = b""
                async for chunk in response.aiter_raw():
                    if len(answer := answer + chunk) > MAX_ANSWER:
                        raise TttError("bad_answer")
        if not response.is_success:
            raise self._refusal(response.status_code, answer)
        return _checked(model, answer)

    async def views(self, game_id: str, token: str) -> AsyncGenerator[wire.GameView]:
        """Yield the game now and after each change. This ends only by raising."""
        with self._explaining_failures():
            async with connect(
                f"ws{self.server.removeprefix('http')}/games/{game_id}/events",
                additional_headers=_headers(token),
                ssl=self._certificates,
                proxy=True if self._secure else None,
                max_size=MAX_ANSWER,
                ping_interval=PING_SECONDS,
                ping_timeout=SILENCE_SECONDS,
                close_timeout=0.2,
            ) as socket:
                while True:
                    yield _checked(wire.GameView, await socket.recv())

    @contextmanager
    def _explaining_failures(self) -> Iterator[None]:
        try:
            yield
        except InvalidStatus as error:
            raise self._refusal(error.response.status_code, bytes(error.response.body)) from error
        except (httpx.HTTPError, httpx.InvalidURL, WebSocketException, OSError) as error:
            raise TttError(_reason_for(error), server=self.server) from error
        except UnicodeError as error:
            raise TttError("bad_address", address=self.server) from error
        except (ImportError, ValueError) as error:  # A SOCKS proxy, or one that is misspelt.
            raise TttError("proxy_unusable") from error

    def _refusal(self, status: int, body: bytes) -> TttError:
        try:
            problem = wire.Problem.model_validate_json(body)
        except ValidationError:
            if status >= 500:  # A tunnel or a proxy answers so when nothing is behind it.
                return TttError("not_answering", server=self.server)
            problem = wire.Problem(reason="", detail=f"HTTP {status}")
        if problem.reason == "wrong_token":  # The token did work once, so it has been revoked.
            return TttError("seat_lost")
        if problem.reason in TRANSLATED_REASONS:
            return TttError(problem.reason)
        return TttError("busy" if status in TEMPORARY_STATUSES else "refused", cause=problem.detail)


def _headers(token: str) -> dict[str, str]:
    seat = {"Authorization": f"Bearer {token}"} if token else {}
    return {wire.GAMES_HEADER: ",".join(GAMES), **seat}


def _reason_for(error: Exception) -> str:
    if "CERTIFICATE_VERIFY_FAILED" in str(error):  # httpx keeps only the text of ssl's error.
        return "certificate_refused"
    pings_unanswered = isinstance(error, ConnectionClosedError) and error.sent and not error.rcvd
    return "not_answering" if pings_unanswered or isinstance(error, TimeoutError) else "unreachable"


def _checked(model: type[Model], answer: str | bytes) -> Model:
    try:
        return model.model_validate_json(answer)
    except ValidationError as error:
        raise TttError("bad_answer") from error
