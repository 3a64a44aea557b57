"""Tasks for the player: attempts, puzzles and the course."""
