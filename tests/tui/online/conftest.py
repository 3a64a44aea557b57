from tests.online.conftest import browser, server

__all__ = ["browser", "server"]
