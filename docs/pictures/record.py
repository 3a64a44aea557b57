"""Records the README's demo from the real app: `uv run python -m docs.pictures.record`."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from docs.pictures.camera import photograph
from tests.helpers import TTT
from tests.terminal import Terminal

FRAME_SECONDS = 0.05
SCRIPT = """
    1.4s enter 0.6s enter 0.6s i 1.4s a 1.8s a 9 0.6s 3 0.6s 7 0.6s 6 0.6s 4 2 8 1 1.4s
    escape 0.3s g 0.8s enter 0.4s 4 0.6s 4 0.6s 3 0.6s 5 0.6s a 2.2s
    escape g n 0.6s w w right space 3.5s escape e 0.4s down down right 2s
"""
"""Keys to press, and times to film."""


def film(terminal: Terminal, seconds: float) -> list:
    frames = []
    for _ in range(round(seconds / FRAME_SECONDS)):
        end = perf_counter() + FRAME_SECONDS
        with suppress(TimeoutError):
            terminal.wait_for(lambda _: perf_counter() > end, FRAME_SECONDS)  # noqa: B023
        frames.append(photograph(terminal.screen))
    return frames


def main() -> None:
    frames = []
    with TemporaryDirectory() as home, Terminal(TTT, env={"TTT_HOME": home}) as terminal:
        terminal.wait_for("Settings")
        for step in SCRIPT.split():
            if step[0].isdigit() and step.endswith("s"):
                frames += film(terminal, float(step[:-1]))
            else:
                terminal.press(step)
    path = Path(__file__).with_name("demo.gif")
    frames[0].save(
        path, save_all=True, append_images=frames[1:], duration=1000 * FRAME_SECONDS, loop=0
    )


if __name__ == "__main__":
    main()
