"""The app's own themes, and the colours of X and O in every theme."""

from rich.color import ColorType
from rich.segment import Segment
from rich.style import Style
from textual.filter import LineFilter, NoColor
from textual.theme import Theme

MIDNIGHT = Theme(
    "midnight",
    primary="#5b8cff",
    foreground="#e6e9f5",
    background="#0f1220",
    surface="#181c30",
    panel="#232946",
    success="#4fd6a0",
    warning="#ffc857",
    error="#ff6b7a",
)
# Its surfaces are all but grey, as a terminal of 256 colours rounds a warmer one to pink.
PAPER = Theme(
    "paper",
    primary="#2f62d8",
    foreground="#22263a",
    background="#f8f7f4",
    surface="#e9e8e4",
    panel="#dad8d3",
    success="#14804f",
    warning="#c27400",
    error="#d6304a",
    dark=False,
    variables={"disc-o": "#ffc83d"},  # A yellow that reads on a light page makes a brown disc.
)
PROJECTOR = Theme(
    "projector",
    primary="#0038d8",
    foreground="#000000",
    background="#ffffff",
    surface="#eeeeee",
    panel="#d8d8d8",
    success="#006b2d",
    warning="#1a1a1a",
    error="#d40000",
    dark=False,
)
# It names no black or white, since the terminal's own background may be either.
TRACKS = [f"scrollbar-background{state}" for state in ("", "-hover", "-active")]
TERMINAL = Theme(
    "terminal",
    primary="ansi_cyan",
    success="ansi_green",
    warning="ansi_yellow",
    error="ansi_red",
    ansi=True,
    variables=dict.fromkeys(["ansi-background", "ansi-foreground", *TRACKS], "ansi_default"),
)
OWN_THEMES = (MIDNIGHT, PAPER, PROJECTOR, TERMINAL)
YELLOWS = {"gruvbox": "#fabd2f", "solarized-dark": "#b58900", "solarized-light": "#b58900"}
"""The yellow of each theme whose colour for warnings is an orange, too close to its red."""


def mark_colours(theme: Theme) -> dict[str, str]:
    """Return the CSS variables for the pieces: the theme's own red for X, and yellow for O."""
    yellow = YELLOWS.get(theme.name, theme.warning or "yellow")
    disc = theme.variables.get("disc-o", yellow)
    return {"mark-x": theme.error or "red", "mark-o": yellow, "disc-o": disc}


class ReverseHighlights(LineFilter):
    """Puts text on a colour in reverse video, as only the terminal's background reads on each."""

    def apply(self, segments: list[Segment], background: object) -> list[Segment]:
        return [Segment(text, style and self._restyle(text, style)) for text, style, _ in segments]

    def _restyle(self, text: str, style: Style) -> Style:
        is_drawing = style.reverse or any("▀" <= char <= "▟" for char in text)
        if is_drawing or not (style.bgcolor and style.bgcolor.type is ColorType.STANDARD):
            return style
        return style + Style(color=style.bgcolor, bgcolor="default", reverse=True)


TERMINAL_FILTERS: list[LineFilter] = [ReverseHighlights(), NoColor()]
"""What the `TERMINAL` theme is drawn through. The second is only for `NO_COLOR`."""
