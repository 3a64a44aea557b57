import aiohttp
import pytest

from tests.web.helpers import serving


@pytest.fixture
async def served(home, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)  # The command must flush by itself.
    (home / "settings.toml").write_text('mode = "pvp"')
    async with serving() as running:
        yield running


@pytest.fixture
async def client():
    async with aiohttp.ClientSession() as session:
        yield session
