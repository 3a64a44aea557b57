"""Scores of moves: exact or estimated, for any game."""
