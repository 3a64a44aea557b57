"""Errors that carry a reason code, which each front end words in its own way."""


class TttError(Exception):
    """Something could not be done. `reason` is a key of `[error]` in messages.toml."""

    def __init__(self, reason: str, /, **details: object) -> None:
        super().__init__(reason, details)
        self.reason = reason
        self.details = details


class BadInput(TttError):
    """What the user gave is at fault."""


class MalformedMove(BadInput):
    """The text names no move of this game."""


class IllegalMove(BadInput):
    """The move exists, but may not be played now."""


class Stopped(Exception):
    """Thinking was called off through its `stop` event."""
