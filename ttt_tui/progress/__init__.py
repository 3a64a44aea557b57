"""How the player is doing: the rating, streaks and recent play, from what is stored."""
