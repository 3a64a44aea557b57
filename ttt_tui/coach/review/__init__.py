"""The review of a game: a verdict on each move, what is said of it, and its JSON."""
