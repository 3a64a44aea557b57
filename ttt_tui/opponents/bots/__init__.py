"""Runs outside programs as opponents. Only `forfeits` is quick to import."""
