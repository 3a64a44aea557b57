"""How keys are bound."""

from textual.binding import Binding


def key(keys: str, action: str, label: str = "", display: str | None = None) -> Binding:
    """A binding that is listed in the footer if it has a `label`, a key of `[keys]`.

    It has priority, so it runs as the app reads the key. Ordinary bindings wait for a trip through
    the widgets' queues, which takes longer and lets the keys of a quick burst overtake each other.
    """
    description = label and f"keys.{label}"
    return Binding(keys, action, description, bool(label), display, priority=True)
