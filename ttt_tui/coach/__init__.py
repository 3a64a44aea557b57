"""What a coach makes of the analyser's values: hints, reviews, puzzles and the explorer."""
