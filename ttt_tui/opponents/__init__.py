"""The computer's ways of choosing a move. `registry` finds them by name."""
