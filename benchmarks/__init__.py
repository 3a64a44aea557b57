"""Timings, each beside its peer or floor. docs/performance.md has the figures."""
