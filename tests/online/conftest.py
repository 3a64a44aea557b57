import pytest

from tests.online.phone import chromium
from tests.online.tables import serving


@pytest.fixture
def server():
    with serving() as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched
