"""Your games: History and Statistics."""
