"""What a review says about one move, and marks on the board for it."""

from textual.reactive import var

from ttt_tui.coach.review.comments import Commentary
from ttt_tui.coach.review.moments import Moment
from ttt_tui.coach.review.parts import Part
from ttt_tui.match import Match
from ttt_tui.rules import Cell
from ttt_tui.text import say
from ttt_tui.tui.board.scene import BEST, Highlight, Note
from ttt_tui.tui.widgets.advice import Advice, AdvicePanel
from ttt_tui.tui.wording import describe_flags


class MoveComment(AdvicePanel):
    """Comments on the move numbered `ply`, or lights the cells of a `part` of the story.

    Its `match` is what the board shows: the game after that move, or a line that explains the move.
    """

    commentary: var[Commentary | None] = var(None, init=False)
    ply = var(0, init=False)
    part: var[Part | None] = var(None, init=False)

    def on_mount(self) -> None:
        for name in "commentary", "ply", "part", "match":
            self.watch(self, name, lambda: self.advise("comment", self._comment()))

    def _comment(self) -> Advice | None:
        commentary, part = self.commentary, self.part
        if part and not part.moment:
            notes: dict[Cell, Note] = {}
            if commentary and part.ply and part.line:
                real = commentary.review.match.at(part.ply)
                notes = {real.positions[-2].cell_for(part.line[0]): _better_note()}
                notes |= _numbers(real, self.match)
            return Advice("", highlight=Highlight(part.area.union(part.cells), notes), summary="")
        if not (commentary and (moment := commentary.moment(self.ply))):
            return Advice(say("review.about_title"), say("review.about"), summary="")
        advice = Advice(commentary.title(moment), commentary.comment(moment), summary="")
        finding, real = moment.finding, commentary.review.match.at(self.ply)
        notes = _numbers(real, self.match)
        if commentary.is_mistake(moment):
            notes = _played_and_better(moment, self.match) | notes
        lit = finding if finding and self.match.moves != real.moves else moment
        advice = advice._replace(highlight=Highlight(lit.area(real.game), notes))
        if finding and finding.line and finding.shown == self.match.position:
            words = f"{advice.words}\n{describe_flags(real, finding.side)}"
            return advice._replace(words=words, flags={finding.side: frozenset(finding.cells)})
        return advice


def _better_note() -> Note:
    return Note((BEST, say("review.better_note")), BEST, "good", heat=0.7)


def _played_and_better(mistake: Moment, shown: Match) -> dict[Cell, Note]:
    """Mark a mistake and a better move, unless another move has been played in its place."""
    position, played = mistake.verdict.analysis.position, mistake.verdict.move
    worse = Note(("✗", say("review.played_note")), "✗", "bad", heat=0.5)
    notes = {position.cell_for(mistake.better[0]): _better_note()}
    if shown.moves[mistake.ply - 1 :][:1] in {(), (played,)}:
        notes[position.cell_for(played)] = worse
    return notes


def _numbers(real: Match, shown: Match) -> dict[Cell, Note]:
    """Number the pieces on the board that were never really played."""
    is_real = real.moves[: shown.ply] == shown.moves
    first = real.ply - (shown.moves[: real.ply] != real.moves)
    unplayed = enumerate(() if is_real else range(first, shown.ply), 1)
    return {shown.cell_of(index): Note((str(n),), str(n)) for n, index in unplayed}
