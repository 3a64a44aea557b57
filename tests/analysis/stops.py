"""A stop event that needs no other thread to set it."""

from threading import Event


class StopsAfter(Event):
    """Sets itself once it has been asked so many times."""

    def __init__(self, checks):
        super().__init__()
        self.checks = checks

    def is_set(self):
        self.checks -= 1
        return self.checks < 0
