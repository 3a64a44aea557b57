"""Hints and live analysis beside the board."""

from functools import partial

from textual import work

from ttt_tui.analysis.analyser import Analysis, Option, analyse
from ttt_tui.coach.hints import hint
from ttt_tui.match import Match
from ttt_tui.rules import Move, name_of
from ttt_tui.summary import describe_option
from ttt_tui.text import say
from ttt_tui.tui.board.scene import BEST, Note, Tone
from ttt_tui.tui.widgets.panel import Panel
from ttt_tui.tui.work import stoppable

TONES: dict[str, Tone] = {"win": "good", "draw": "even", "loss": "bad"}


def option_notes(analysis: Analysis) -> dict[Move, Note]:
    best = analysis.best
    return {option.move: _note(option, option in best) for option in analysis.options}


def _note(option: Option, best: bool) -> Note:
    words = describe_option(option)
    short = say(f"value.short_{option.result}", moves=option.turns)
    lines = (words, BEST) if best else (words, "")
    return Note(lines, short, TONES[option.result], heat=0.4 * best)


class CoachPanel(Panel):
    """A hint lasts for one position. Analysis stays on until it is switched off."""

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.hinting = self.analysing = False

    def ask_hint(self) -> None:
        self.hinting = True
        self._think()

    def toggle_analysis(self) -> None:
        self.analysing = not self.analysing
        self._think()

    def follow(self, match: Match) -> None:
        if (match.id, match.moves, match.outcome) != (
            self.match.id,
            self.match.moves,
            self.match.outcome,
        ):
            # A hint asked for while the computer thinks is for the turn that follows.
            self.hinting &= match.id == self.match.id and self._awaits_person
            self.analysing &= not (match.outcome and match.has_local_person)
            super().follow(match)
            if self.hinting or self.analysing or self.display:
                self._think()

    @property
    def _awaits_person(self) -> bool:
        return self.match.has_local_person and not self.match.to_move.is_local_person

    @work(exclusive=True)
    async def _think(self) -> None:
        match, hinting = self.match, self.hinting and not self._awaits_person
        if match.outcome or not (hinting or self.analysing):
            self.tell()
            return
        title = say("coach.hint" if hinting else "coach.analysis")
        if not self.display:
            self.tell(title, say("coach.thinking"))
        analysis = await stoppable(partial(analyse, match.game, match.position))
        notes = option_notes(analysis) if self.analysing else {}
        if hinting:
            option, reason = hint(analysis)
            notes[option.move] = Note((BEST, say("coach.hint")), BEST, "good", heat=0.7)
            words = say(f"hint.{reason}", move=name_of(option.move), moves=option.turns)
            lost = reason == "blocks" and option.result == "loss"
            self.tell(
                title, say("hint.too_late", move=name_of(option.move)) if lost else words, notes
            )
        else:
            result = describe_option(analysis.best[0])
            self.tell(title, say("coach.summary", name=match.to_move.name, result=result), notes)
