"""Runs outside programs as opponents. Only `forfeits` and `time_limits` are quick to import."""
