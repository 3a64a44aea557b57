"""Stored games, in SQLite. Only `archive` and `records` are light to import."""

FILE = "history.db"
SERVER_FILE = "server.db"
HOSTED_FILE = "hosted.db"
