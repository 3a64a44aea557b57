"""How keys are bound, and how they are read alike on any keyboard."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Concatenate, ParamSpec

from textual.binding import Binding
from textual.events import Key

P = ParamSpec("P")

LETTERS = "qwertyuiopasdfghjklzxcvbnm"
LATIN_KEYS = {
    **dict(zip("йцукенгшщзфывапролдячсмить", LETTERS, strict=True)),
    **dict(zip("ςερτυθιοπασδφγηξκλζχψωβνμ", LETTERS[1:], strict=True)),
    **dict.fromkeys("\u05d1\u0624\u0e41", "c"),  # So that Hebrew, Arabic and Thai have Ctrl+C.
}
"""The Latin letter that shares a key with each Cyrillic or Greek one."""


@dataclass(frozen=True)
class FooterRank(Binding.Group):
    """How early a key stands in the footer. When there is too little room, the last ones go."""

    order: int = 0


FIRST, EARLY, USUAL, LATE, OFF_FOOTER = (FooterRank(order=order) for order in range(5))


def key(
    keys: str,
    action: str,
    label: str = "",
    display: str | None = None,
    *,
    rank: FooterRank = USUAL,
    priority: bool = False,
) -> Binding:
    """Make a binding. The footer lists it if it has a `label`, which is a key of `[keys]`."""
    description = label and f"keys.{label}"
    return Binding(keys, action, description, bool(label), display, priority, group=rank)


def enter_key(action: str, label: str) -> Binding:
    """Bind Enter and Space to the obvious next thing, ahead of the board's own use for them."""
    return key("enter,space", action, label, "⏎", rank=FIRST, priority=True)


def off_footer(*bindings: Binding) -> list[Binding]:
    """Return these keys ranked so that only Help and the command palette list them."""
    return [replace(binding, group=OFF_FOOTER) for binding in bindings]


def forward(
    action: Callable[Concatenate[Any, P], object], *parameters: P.args, **_: P.kwargs
) -> str:
    """Name the action of a widget that does not have the focus, for one of a screen's bindings.

    For example, `forward(CoachPanel.action_hint)` runs that on the screen's `CoachPanel`.
    """
    widget, name = action.__qualname__.split(".action_")
    return f"forward{(widget, name, *parameters)!r}"


def normalise_key(event: Key) -> Key:
    """Return the key under the name that bindings know, whatever the layout or Caps Lock."""
    *modifiers, name = event.key.lower().split("+")
    if len(name) != 1:
        return event
    name = LATIN_KEYS.get(name, name)
    held = [each for each in modifiers if each not in {"shift", "caps_lock", "num_lock"}]
    renamed = Key("+".join([*held, name]), event.character)
    renamed.time = event.time
    return renamed
