"""The board's one animation: a piece arrives and, if it wins, the win is celebrated."""

from typing import NamedTuple, Self

from ttt_tui.match import Match

FRAME_SECONDS = 0.03
ARRIVAL_FRAMES = 6
CELEBRATION_FRAMES = 36


class Motion(NamedTuple):
    """How far it has got. By default, all is at rest."""

    frame: int = 0
    frames: int = 0

    @classmethod
    def into(cls, match: Match) -> Self:
        """The first frame of a match's last move."""
        return cls(1, ARRIVAL_FRAMES + (CELEBRATION_FRAMES if match.winner else 0))

    @property
    def is_over(self) -> bool:
        return self.frame >= self.frames

    @property
    def arrival(self) -> float:
        """From 0 to 1."""
        return 1 if self.is_over else min(self.frame / ARRIVAL_FRAMES, 1)

    @property
    def celebration(self) -> float:
        """From 0 to 1."""
        return 1 if self.is_over else max(self.frame - ARRIVAL_FRAMES, 0) / CELEBRATION_FRAMES

    def advanced(self) -> Self:
        return self._replace(frame=self.frame + 1)
