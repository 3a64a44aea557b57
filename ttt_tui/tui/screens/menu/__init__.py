"""The first screen, and what it offers."""
