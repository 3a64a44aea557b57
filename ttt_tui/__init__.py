"""Tic-tac-toe and Connect 4 in the terminal."""

__version__ = "0.4.0"
