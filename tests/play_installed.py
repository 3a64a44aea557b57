"""Plays both games on an installed `ttt`, from outside the checkout: `python -m … PATH`."""

import os
import sys
from tempfile import TemporaryDirectory

from tests.helpers import PATIENCE
from tests.terminal import Terminal

with TemporaryDirectory() as folder:
    os.chdir(folder)
    for game, start, key in (("tictactoe", "1425", "3"), ("connect4", "4433", "2")):
        command = [sys.argv[1], "--hard", "--game", game, "--from", start]
        with Terminal(command, env={"TTT_HOME": folder}) as terminal:
            terminal.wait_for("Your turn", PATIENCE)
            terminal.press(key)
            terminal.wait_for(r"Play again +│|X2 O\d", PATIENCE)
            terminal.press("q")
            assert terminal.exit_code(PATIENCE) == 0
            assert "error" not in terminal.text()
    os.chdir("/")
