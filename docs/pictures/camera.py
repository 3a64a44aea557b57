"""Turns an emulated terminal screen into a picture. It needs the DejaVu fonts."""

from functools import cache

import pyte
from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 10, 20
QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
EIGHTHS = "▁▂▃▄▅▆▇"
DEFAULT_INK, DEFAULT_PAPER = "#d8d8d8", "#101010"


def photograph(screen: pyte.Screen) -> Image.Image:
    image = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            ink, paper = _colour(cell.fg, DEFAULT_INK), _colour(cell.bg, DEFAULT_PAPER)
            if cell.reverse:
                ink, paper = paper, ink
            image.paste(_cell(cell.data, ink, paper, cell.bold), (x * WIDTH, y * HEIGHT))
    return image


def _colour(name: str, default: str) -> str:
    if name == "default":
        return default
    return f"#{name}" if set(name) <= set("0123456789abcdef") else name.removeprefix("bright")


@cache
def _cell(char: str, ink: str, paper: str, bold: bool) -> Image.Image:
    """Draw one cell. As terminals do, fill block characters exactly and not from the font."""
    image = Image.new("RGB", (WIDTH, HEIGHT), paper)
    if char and char in QUARTERS:
        for quarter in range(4):
            if QUARTERS.index(char) >> quarter & 1:
                left, top = quarter % 2 * WIDTH // 2, quarter // 2 * HEIGHT // 2
                image.paste(ink, (left, top, left + WIDTH // 2, top + HEIGHT // 2))
    elif char and char in EIGHTHS:
        image.paste(ink, (0, round(HEIGHT * (7 - EIGHTHS.index(char)) / 8), WIDTH, HEIGHT))
    else:
        braille, lines = "⠀" <= char <= "⣿", "─" <= char <= "╿"
        face = "Sans" if braille else "SansMono-Bold" if bold and not lines else "SansMono"
        font = ImageFont.truetype(f"DejaVu{face}.ttf", 17 if lines else 16)
        ImageDraw.Draw(image).text((WIDTH / 2, 15.5), char, ink, font, anchor="ms")
    return image
