"""Games between opponents and bots with nobody watching: one pairing, or a round robin."""
