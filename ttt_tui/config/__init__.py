"""The user's choices: settings, names and line-ups."""
