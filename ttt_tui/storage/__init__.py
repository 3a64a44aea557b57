"""Stores games and progress in SQLite. Only `archive` and `records` import quickly."""

FILE = "history.db"
"""The player's own games, puzzle progress and learners."""
SERVER_FILE = "server.db"
"""The games of `ttt serve`."""
HOSTED_FILE = "hosted.db"
"""The online games that the app itself hosts."""
