import pytest

from tests.online.tables import serving


@pytest.fixture
def server():
    with serving() as running:
        yield running
