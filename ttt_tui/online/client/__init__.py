"""The app's side of an online game."""
