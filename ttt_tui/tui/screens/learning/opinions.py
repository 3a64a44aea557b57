"""What a learner thinks, in words and as notes on the board."""

from collections.abc import Mapping
from math import ceil
from threading import Event

from ttt_tui.learning.learner import Learner
from ttt_tui.learning.matchboxes.learner import Matchboxes
from ttt_tui.match import Match
from ttt_tui.rules import Move, Position, name_of
from ttt_tui.text import say
from ttt_tui.tui.board.scene import Note, Tone
from ttt_tui.tui.widgets.advice import Advice

MOST_BEADS = 7
"""Beyond this many, beads are drawn in proportion."""
EVEN_CHANCES = 0.4, 0.6
MOST_CHANGES = 3


def thoughts(learner: Learner, position: Position, stop: Event) -> Advice:
    """What it thinks of each move. This may wait for a compiled engine."""
    opinions, games = learner.opinions(position, stop), f"{learner.games:,}"
    if not isinstance(learner, Matchboxes):
        notes = {move: _chance_note(chance) for move, chance in opinions.items()}
        return Advice(say("chances.title"), say("chances.about", games=games), notes)
    most = max(opinions.values(), default=0)
    notes = {move: _bead_note(count, most, learner.bans) for move, count in opinions.items()}
    about = "beads.first" if learner.games and not position.ply else "beads.about"
    return Advice(say("beads.title"), say(about, games=games), notes)


def lesson(learner: Learner, match: Match, changes: Mapping[int, float]) -> Advice:
    """How a match changed what it thinks of its own moves, which are given by ply."""
    if isinstance(learner, Matchboxes):
        title = say("beads.lesson")
        parts = [
            _bead_change(match.moves[ply], by, learner.bans) for ply, by in changes.items() if by
        ]
    else:
        title = say("chances.lesson")
        largest = sorted(changes, key=lambda ply: -abs(changes[ply]))[:MOST_CHANGES]
        parts = [
            _chance_change(match, ply, changes[ply])
            for ply in sorted(largest)
            if round(changes[ply], 2)
        ]
    unbroken = (part.replace(" ", "\N{NO-BREAK SPACE}") for part in parts)
    return Advice(title, ", ".join(unbroken) or say("beads.unchanged"))


def _chance_note(chance: float) -> Note:
    low, high = EVEN_CHANCES
    tone: Tone = "bad" if chance < low else "good" if chance > high else "even"
    return Note((f"{chance:.0%}",), f"{chance:.0%}"[:3], tone, abs(2 * chance - 1))


def _bead_note(count: float, most: float, bans: bool) -> Note:
    if not count:
        return Note(("✗", say("beads.banned" if bans else "beads.none")), "✗", "bad")
    drawn = ceil(count * min(1, MOST_BEADS / most))
    short = str(count) if count < 1000 else f"{count // 1000}k" if count < 100_000 else "++"
    return Note(("●" * drawn, f"{count:,}"), short, "good", count / most / 2)


def _bead_change(move: Move, by: float, bans: bool) -> str:
    key = "beads.ban" if bans and by < 0 else "beads.change"
    return say(key, move=name_of(move), change=f"{by:+}")


def _chance_change(match: Match, ply: int, by: float) -> str:
    column, number = name_of(match.moves[ply]), ply // 2 + 1
    return say("chances.change", change=f"{by:+.0%}", column=column, number=number)
