"""Widgets. They draw what they are given and report what the user does."""
