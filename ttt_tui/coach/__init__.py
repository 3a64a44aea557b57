"""What a coach makes of the analyser's values: ideas, hints and reviews."""
