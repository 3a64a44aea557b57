"""Online play: the lobby, the prompts for a link or a server, the invitation and the board."""
