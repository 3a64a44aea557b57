"""How keys are bound, and read the same on any keyboard."""

from textual.binding import Binding
from textual.events import Key

CYRILLIC = dict(zip("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm", strict=True))
"""The Latin letter that shares each key."""


def key(
    keys: str, action: str, label: str = "", display: str | None = None, *, priority: bool = False
) -> Binding:
    """A binding that is listed in the footer if it has a `label`, a key of `[keys]`."""
    return Binding(keys, action, label and f"keys.{label}", bool(label), display, priority)


def as_bound(event: Key) -> Key:
    """The key under the name that bindings know, whatever the layout or Caps Lock."""
    *modifiers, name = event.key.lower().split("+")
    if len(name) != 1:
        return event
    name = CYRILLIC.get(name, name)
    if "ctrl" in modifiers and not name.isascii():
        name = "c"  # In a layout that is not known here, there must still be a way out.
    held = [each for each in modifiers if each not in {"shift", "caps_lock", "num_lock"}]
    renamed = Key("+".join([*held, name]), event.character)
    renamed.time = event.time
    return renamed
