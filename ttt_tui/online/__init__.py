"""Play over a network: the server, its client, and hosting a game from the app."""

SEATS_FILE = "seats.toml"
