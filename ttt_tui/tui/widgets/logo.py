"""The title on the menu, in letters five pixels high."""

from textual.content import Content
from textual.widget import Widget

FONT = {
    "T": ("#####", "  #  ", "  #  ", "  #  ", "  #  "),
    "I": ("###", " # ", " # ", " # ", "###"),
    "C": (" ###", "#   ", "#   ", "#   ", " ###"),
    "A": (" ## ", "#  #", "####", "#  #", "#  #"),
    "O": (" ## ", "#  #", "#  #", "#  #", " ## "),
    "E": ("####", "#   ", "### ", "#   ", "####"),
}
HALVES = {"  ": " ", "# ": "▀", " #": "▄", "##": "█"}
COLOURS = ("$mark-x", "$primary", "$mark-o")


class Logo(Widget):
    """A title, as large as its box allows."""

    ALLOW_SELECT = False

    def __init__(self, title: str) -> None:
        super().__init__()
        self.title = title

    def render(self) -> Content:
        width, height = self.size
        return _draw(self.title, min(height // 3, width // 50, 2))


def _draw(title: str, scale: int) -> Content:
    """Draw a title `scale` columns to the pixel; as plain words at 0, or if it was translated."""
    words = title.split()
    drawn = scale and set("".join(words)) <= FONT.keys()
    columns = [_word(word, scale) if drawn else [word] for word in words]
    gap = Content(" " * (2 * scale if drawn else 1))
    return Content("\n").join(
        gap.join(Content.styled(part, f"bold {COLOURS[n % 3]}") for n, part in enumerate(row))
        for row in zip(*columns, strict=True)
    )


def _word(word: str, scale: int) -> list[str]:
    rows = [" ".join(FONT[letter][y] for letter in word) for y in range(5)]
    pixels = ["".join(pixel * scale for pixel in row) for row in rows for _ in range(scale)]
    pixels.append(" " * len(pixels[0]))  # An odd number of rows leaves half a line.
    return [
        "".join(HALVES[upper + lower] for upper, lower in zip(*pair, strict=True))
        for pair in zip(pixels[::2], pixels[1::2], strict=False)
    ]
