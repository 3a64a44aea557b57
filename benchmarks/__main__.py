"""Runs every benchmark: `uv run --group benchmark python -m benchmarks [FOLDER OF TEST SETS]`.

It takes about 45 minutes, and leaves out `self_play`, `stopping` and `training`.
"""

import sys
from pathlib import Path

from benchmarks import (
    bots,
    coach,
    engine,
    learning,
    ratings,
    screen,
    server,
    solver,
    storage,
    ultimate,
    waits,
)

for module in (screen, waits, engine, learning, storage, server, coach, bots, ultimate, ratings):
    module.main()
solver.main(Path(sys.argv[1]) if sys.argv[1:] else None)
