"""The board: one widget, and the looks that draw each game."""
