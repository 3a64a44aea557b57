"""A learner's bags, made visible."""

from collections.abc import Mapping
from math import ceil

from textual import work

from ttt_tui.learning.opponent import LearningOpponent
from ttt_tui.match import Match
from ttt_tui.rules import Move, name_of
from ttt_tui.text import say
from ttt_tui.tui.board.scene import Note
from ttt_tui.tui.widgets.panel import Panel

MOST_DRAWN = 7


def bead_notes(beads: Mapping[Move, float], bans: bool) -> dict[Move, Note]:
    """Each move's beads: all of them while they are few, then in proportion."""
    most = max(beads.values(), default=0)
    notes = {}
    for move, count in beads.items():
        drawn = ceil(count * min(1, MOST_DRAWN / most)) if count else 0
        short = str(count) if count < 1000 else f"{count // 1000}k" if count < 100_000 else "++"
        if count:
            notes[move] = Note(("●" * drawn, f"{count:,}"), short, "good", count / most / 2)
        else:
            notes[move] = Note(("✗", say("beads.banned" if bans else "beads.none")), "✗", "bad")
    return notes


class BeadPanel(Panel):
    """The bag for the present position if asked for, and at the end what the match changed."""

    def __init__(self, match: Match, tutor: LearningOpponent) -> None:
        super().__init__(match)
        self.tutor = tutor
        self.showing = False

    def toggle(self) -> None:
        self.showing = not self.showing
        self._describe()

    def follow(self, match: Match) -> None:
        super().follow(match)
        self._describe()

    @work(exclusive=True)
    async def _describe(self) -> None:
        tutor, match = self.tutor, self.match
        if not (match.outcome or self.showing):
            self.tell()
            return
        if not match.outcome:
            games, beads = await tutor.thoughts(match.position)
            about = say("beads.about", games=f"{games:,}")
            self.tell(say("beads.title"), about, bead_notes(beads, tutor.name != "menace"))
        elif (lesson := await tutor.changes()) is None:
            self.tell(say("beads.lesson"), say("beads.frozen"))
        else:
            changes = [self._change(ply, by) for ply, by in lesson.items() if by]
            self.tell(say("beads.lesson"), ", ".join(changes) or say("beads.unchanged"))

    def _change(self, ply: int, by: float) -> str:
        banned = by < 0 and self.tutor.name != "menace"
        move = name_of(self.match.moves[ply])
        words = say("beads.ban" if banned else "beads.change", move=move, change=f"{by:+}")
        return words.replace(" ", "\N{NO-BREAK SPACE}")
