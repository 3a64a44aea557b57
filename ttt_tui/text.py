"""Looks up every sentence that a player reads, in the user's messages.toml or the built-in one."""

import tomllib
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from pathlib import Path
from random import Random, random
from string import Formatter
from typing import Any, NamedTuple
from unicodedata import category

from ttt_tui.errors import BadInput, TttError
from ttt_tui.files import config_path, read_toml

PACKAGE = Path(__file__).parent
DIRECTION_OVERRIDES = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
REFUSALS = {"cell_taken", "column_full", "wrong_board", "board_closed", "not_your_turn"}
YOU_ENDINGS = ("_you", "_against_you")
"""What a key ends in when its message says "you", for the one whom it is about or their rival."""

_this_run = random()


class Catalogue(NamedTuple):
    """The wordings of each dotted key, and what was wrong with the user's file."""

    messages: dict[str, list[str]]
    problems: list[TttError]
    unknown: list[TttError]
    """An error for each key that ttt does not have. Only `ttt config` reports these."""


def say(key: str, /, **values: object) -> str:
    """Return the message for a key, with its placeholders filled in. It is never markup."""
    return say_once(key, _this_run, **values)


def say_once(key: str, occasion: object, /, **values: object) -> str:
    """Return a message as `say` does, but pick among its wordings anew for each `occasion`."""
    wordings = catalogue().messages[key]
    wording = Random(f"{key}{occasion}").choice(wordings) if len(wordings) > 1 else wordings[0]
    return wording.format_map(values)


def say_in_turn(key: str, number: int, /, **values: object) -> str:
    """Return a message as `say` does, but go through all its wordings as `number` rises."""
    wordings = catalogue().messages[key]
    return wordings[(number + Random(_this_run).randrange(60)) % len(wordings)].format_map(values)


def seed_wordings(seed: int) -> None:
    """Make the wordings that `say` draws repeatable."""
    global _this_run
    _this_run = seed


def explain(error: TttError) -> str:
    """Return the message for an error. Its details may be bad input, so they are escaped."""
    details = {name: printable(str(value)) for name, value in error.details.items()}
    return say(f"error.{error.reason}", **details)


def describe_refusal(error: TttError) -> str:
    """Say why one move was refused. Unlike `explain`, this leaves out its number in the game."""
    key = f"refusal.{error.reason}"
    return say(key, **error.details) if error.reason in REFUSALS else explain(error)


def is_control(char: str) -> bool:
    """Return whether a terminal would act on a character, or fail on it, and not show it."""
    return category(char) in {"Cc", "Cs", "Zl", "Zp"} or char in DIRECTION_OVERRIDES


def printable(text: str, limit: int = 300) -> str:
    """Return text that is safe to print: control characters are escaped, and it is cut short."""
    shown = "".join(ascii(char)[1:-1] if is_control(char) else char for char in text[:limit])
    return shown + "…" * (len(text) > limit)


def built_in_path() -> Path:
    """Return the built-in messages.toml: in the package of a wheel, or beside a checkout's."""
    packaged = PACKAGE / "messages.toml"
    return packaged if packaged.exists() else PACKAGE.parent / "messages.toml"


@cache
def catalogue() -> Catalogue:
    """Load the built-in messages, with each valid one of the user's in place of its original."""
    built_in = tomllib.loads(built_in_path().read_text("utf-8"))
    messages = {key: _as_list(value) for key, value in _flatten(built_in)}
    problems: list[TttError] = []
    path = config_path("messages.toml")
    try:
        overrides = dict(_flatten(read_toml(path)))
    except BadInput as error:
        return Catalogue(messages, [error], [])
    unknown = [
        TttError("unknown_key", file=path, key=key) for key in overrides if key not in messages
    ]
    for key in (key for key in overrides if key in messages):
        try:
            original = [*messages[key], "{x}{o}" * key.startswith("course_")]  # Any may name these.
            wordings = _checked(overrides[key], original, {"file": path, "key": key})
        except BadInput as error:
            problems.append(error)
            continue
        if wordings != messages[key]:  # A line that `ttt config --init` wrote changes nothing.
            variants = _variants(key, messages) - overrides.keys()
            messages |= dict.fromkeys([key, *variants], wordings)
    return Catalogue(messages, problems, unknown)


def _variants(key: str, keys: Collection[str]) -> set[str]:
    """Return the keys for special cases of a message, which the user's own words replace too."""
    if key.startswith(("banter.", "result.")):
        return {each for each in keys if each.startswith(f"{key}_")}
    return {key + ending for ending in YOU_ENDINGS if key + ending in keys}


def _flatten(table: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in table.items():
        key = prefix + name.lower()
        if isinstance(value, dict) and not prefix:
            yield from _flatten(value, f"{key}.")
        else:
            yield key, value


def _as_list(value: Any) -> list[str]:
    return value if isinstance(value, list) else [value]


def _checked(value: object, original: list[str], where: Mapping[str, object]) -> list[str]:
    """Return the user's wordings for a key, or raise an error that says what is wrong."""
    wordings = _as_list(value)
    if not wordings or not all(isinstance(wording, str) for wording in wordings):
        raise BadInput("message_type", **where)
    if any(is_control(char) and char != "\n" for char in "".join(wordings)):
        raise BadInput("message_control", **where)
    allowed = _placeholders(original)
    try:
        unknown = _placeholders(wordings) - allowed
    except ValueError as error:
        raise BadInput("message_braces", **where) from error
    if unknown:
        choices = ", ".join(sorted(allowed)) or "–"
        raise BadInput("message_placeholder", **where, placeholder=min(unknown), choices=choices)
    return wordings


def _placeholders(wordings: list[str]) -> set[str]:
    """Return the placeholders as written, so that `{name!r}` differs from `{name}`."""
    return {
        "{" + name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "") + "}"
        for wording in wordings
        for _, name, spec, conversion in Formatter().parse(wording)
        if name is not None
    }
