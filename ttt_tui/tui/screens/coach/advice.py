"""What the coach finds, as words for the panel and notes for the board."""

from textual.content import Content

from ttt_tui.analysis.values import Analysis, Option
from ttt_tui.coach import words
from ttt_tui.coach.verdicts import Label
from ttt_tui.match import Match
from ttt_tui.rules import SIDES, Move
from ttt_tui.text import say
from ttt_tui.tui.board.scene import BEST, FLAGS, Note, Tone
from ttt_tui.tui.widgets.advice import Advice

EVEN = 0.1
"""A chance that is within this of a half is coloured as a draw is."""
COLOURS = {"✓": "success", "~": "primary", "?": "warning", "✗": "error"}


def on_values(match: Match, analysis: Analysis | None) -> Advice:
    """Without an analysis, it says that one is on its way."""
    title = say("coach.analysis")
    legend = say("coach.legend" if match.game.is_exact else "coach.legend_chances")
    if not (analysis and (value := analysis.value)):
        return Advice(title, f"{say('coach.thinking')}\n{legend}")
    summary = say("coach.summary", name=match.to_move.name, result=words.describe_value(value))
    notes = {each.move: _note(each, each in analysis.best) for each in analysis.options}
    return Advice(title, f"{summary}\n{legend}", notes)


def on_hint(move: Move, reason: str, values: Advice | None) -> Advice:
    """The other moves keep their values, if those are shown."""
    note = Note((BEST, say("coach.hint")), BEST, "good", heat=0.7)
    return Advice(say("coach.hint"), reason, {**(values.notes if values else {}), move: note})


def on_threats(match: Match) -> Advice:
    lists = {match.players[side].mark: words.describe_threats(match, side) for side in SIDES}
    lines = [f"{FLAGS[mark]} {listed}" for mark, listed in lists.items() if listed]
    return Advice(say("threats.title"), "\n".join(lines) or say("threats.none"))


def label_content(label: Label, name: str = "") -> Content:
    sign, name = words.SIGNS.get(label, "✓"), name or say(f"label.{label}")
    return Content.styled(f"{sign} {name}", f"bold $text-{COLOURS[sign]}")


def _note(option: Option, is_best: bool) -> Note:
    lead = option.chance - 0.5
    tone: Tone = "even" if abs(lead) <= EVEN else "good" if lead > 0 else "bad"
    lines = words.describe_value(option), BEST * is_best
    return Note(lines, words.abbreviate_value(option), tone, heat=0.4 * is_best)
