"""Lets `python -m ttt_tui` stand in for `ttt`."""

from ttt_tui.cli import main

main()
