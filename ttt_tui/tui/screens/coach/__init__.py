"""Replays, reviews, puzzles and analysis."""
