"""Runs a Python bot as `python bot.py` would, except that its neighbours cannot replace modules.

Python looks first in a script's own folder, where a class's bots lie side by side, so one called
`random.py` would run whenever another imported `random`. Here that folder comes last.

This file is run by its path in the bot's process, and imports nothing of ttt's.
"""

import os
import runpy
import sys
from importlib.util import find_spec

RESERVED = sys.stdlib_module_names | {"org"}
"""The standard library also tries modules that only other systems have, such as `nt`. In Python
3.11 it tries Jython's `org` too."""


def run(script: str) -> None:
    """Run a script as the main module. Its traceback leaves out the frames that lead to it."""
    folder = os.path.dirname(os.path.realpath(script))  # noqa: PTH120 (pathlib is slow to import.)
    for name in RESERVED:
        if os.path.lexists(f"{folder}/{name}.py") and not find_spec(name):
            sys.modules[name] = None  # type: ignore[assignment]  # Importing it now fails.
    sys.path.append(folder)
    try:
        runpy.run_path(script, run_name="__main__")
    except Exception as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename != script:
            frames = frames.tb_next
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        sys.exit(1)


if __name__ == "__main__":
    del sys.argv[0]
    run(sys.argv[0])
