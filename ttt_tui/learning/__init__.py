"""Opponents that learn, with their training, grading and keeping. See docs/learning.md."""
