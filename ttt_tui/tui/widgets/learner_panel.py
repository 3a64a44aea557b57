"""What a learner thinks, in words and as notes on the board."""

from collections.abc import Mapping
from functools import partial
from math import ceil
from threading import Event

from textual import work
from textual.reactive import var

from ttt_tui.errors import TttError
from ttt_tui.learning.learner import Learner
from ttt_tui.learning.matchboxes.learner import Matchboxes
from ttt_tui.learning.opponent import LearningOpponent
from ttt_tui.match import Match
from ttt_tui.rules import Position, name_of
from ttt_tui.text import explain, say
from ttt_tui.threads import run_stoppable
from ttt_tui.tui.board.scene import Note, Tone
from ttt_tui.tui.keys import forward, key
from ttt_tui.tui.widgets.advice import Advice, AdvicePanel, HelpGiven

MOST_BEADS = 7
"""Beyond this many, beads are drawn in proportion."""
EVEN_CHANCES = 0.4, 0.6
MOST_CHANGES = 3


class LearnerPanel(AdvicePanel):
    """Shows what a learner in the match thinks of each move, and at the end what it has learnt.

    It shows nothing in a match without a learner. Of two learners, the one to move speaks.
    """

    shows_thoughts = var(False, init=False)

    def __init__(self, learners: Mapping[str, LearningOpponent]) -> None:
        super().__init__()
        self._learners = learners

    def watch_match(self) -> None:
        if self._learners:
            self._ask_learner()

    def watch_shows_thoughts(self) -> None:
        self._ask_learner()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._learners) and not self.match.outcome

    def action_thoughts(self) -> None:
        self.shows_thoughts = not self.shows_thoughts

    @work(exclusive=True)
    async def _ask_learner(self) -> None:
        first, *_ = self._learners.values()
        opponent = self._learners.get(self.match.to_move.opponent or "", first)
        try:
            self.advise("learner", await self._advice_of(opponent, self.match))
        except TttError as error:
            self.app.report_problem(error)

    async def _advice_of(self, opponent: LearningOpponent, match: Match) -> Advice:
        learner = await opponent.wait_for_learner()
        if opponent.damage:
            return Advice(say("beads.nothing"), explain(opponent.damage))
        if match.outcome:
            if opponent.changes is None or opponent.was_reset:
                why = "beads.reset" if opponent.was_reset else "beads.frozen"
                return Advice(say("beads.nothing"), say(why))
            if isinstance(learner, Matchboxes):
                return _bead_changes(opponent.changes, match, learner.bans)
            return _chance_changes(opponent.changes, match)
        if not self.shows_thoughts:
            return Advice(say("beads.offer"))
        if learner.games:  # Once trained, it tells a good move from a bad one, as a hint does.
            self.post_message(HelpGiven())
        return await run_stoppable(partial(thoughts_advice, learner, match.position))


def thoughts_advice(learner: Learner, position: Position, stop: Event) -> Advice:
    """Return what a learner thinks of each move. This may wait for a compiled engine."""
    opinions, games = learner.opinions(position, stop), f"{learner.games:,}"
    if not isinstance(learner, Matchboxes):
        notes = {move: _chance_note(chance) for move, chance in opinions.items()}
        return Advice(say("chances.title"), say("chances.about", games=games), notes)
    most = max(opinions.values(), default=0)
    notes = {move: _bead_note(count, most, learner.bans) for move, count in opinions.items()}
    about = "beads.first" if learner.games and not position.ply else "beads.about"
    return Advice(say("beads.title"), say(about, games=games), notes)


def _bead_changes(changes: Mapping[int, float], match: Match, bans: bool) -> Advice:
    """Return how a match changed the beads of the moves at these plies: gains, and then losses."""
    gains = {name_of(match.moves[ply]): by for ply, by in changes.items() if by > 0}
    losses = {name_of(match.moves[ply]): by for ply, by in changes.items() if by < 0}
    loss_key = "beads.moves_banned" if bans else "beads.moves_changed"
    lines = [
        say(key, change=f"{max(moves.values()):+}", cells=", ".join(moves))
        for key, moves in (("beads.moves_changed", gains), (loss_key, losses))
        if moves
    ]
    return Advice(say("beads.lesson"), "\n".join(lines) or say("beads.unchanged"))


def _chance_changes(changes: Mapping[int, float], match: Match) -> Advice:
    """Return the largest changes that a match made to the scores of the moves at these plies."""
    largest = sorted(changes, key=lambda ply: -abs(changes[ply]))[:MOST_CHANGES]
    lines = [
        say("chances.change", number=ply + 1, column=name_of(match.moves[ply]), change=f"{by:+.0%}")
        for ply in largest
        if (by := round(changes[ply], 2))
    ]
    return Advice(say("chances.lesson"), "\n".join(lines) or say("chances.unchanged"))


def _chance_note(chance: float) -> Note:
    low, high = EVEN_CHANCES
    tone: Tone = "bad" if chance < low else "good" if chance > high else "even"
    heat = abs(chance - 0.5) / 2  # With any more, a bad move would look like a red disc.
    return Note((f"{chance:.0%}",), f"{chance:.0%}"[:3], tone, heat)


def _bead_note(count: float, most: float, bans: bool) -> Note:
    if not count:
        return Note(("✗", say("beads.banned" if bans else "beads.none")), "✗", "bad")
    drawn = ceil(count * min(1, MOST_BEADS / most))
    return Note(("●" * drawn, f"{count:,}"), short_count(count), "good", count / most / 2)


def short_count(beads: float) -> str:
    """Write a number of beads in at most three characters."""
    return str(beads) if beads < 1000 else f"{beads // 1000}k" if beads < 100_000 else "++"


THOUGHTS_KEY = key("b", forward(LearnerPanel.action_thoughts), "beads")
