"""Holds the user's choices: settings, and players' names."""
