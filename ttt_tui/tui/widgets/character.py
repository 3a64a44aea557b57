"""The computer's face beside the board, with what it has just said."""

from collections.abc import Mapping

from textual import work
from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var

from ttt_tui.learning.opponent import LearningOpponent
from ttt_tui.match import Match
from ttt_tui.opponents.banter import MOODS, Mood, event_in, voice_of, word_event
from ttt_tui.tui.widgets.match_widget import MatchWidget
from ttt_tui.tui.widgets.text import PlainText
from ttt_tui.tui.window import Window
from ttt_tui.tui.wording import NO_MATCH

PLIES_SHOWN, PLIES_BETWEEN = 3, 4
"""For how many moves a line stays, and how many pass before the next in the middle of a game."""
LARGE_FACE_HEIGHT = 36

# These are rows of square pixels. A character has two for its hat, and one for its eyes.
LOOKS = {
    "plain": "....#.... ....#.... ##.###.##",
    "newcomer": "...#.#... ....#.... ##.##..##",
    "beginner": "...###... ..####### ##.###.##",
    "casual": "......... .#######. #.......#",
    "regular": ".#.#.#.#. .#######. ##.###.##",
    "tactician": "...###... ######### #..##..##",
    "expert": "######### ..#####.# #...#...#",
    "master": "....#.... ..#####.. #..###..#",
    "champion": ".#..#..#. .#######. ##.###.##",
    "perfect": "..#####.. ......... #..###..#",
    "learner": ".#.....#. ..#...#.. ###.#.###",
}
MOUTHS: dict[Mood, str] = {
    "calm": "######### ###...###",
    "glad": "##.###.## ###...###",
    "sad": "###...### ##.###.##",
    "amazed": "####.#### ####.####",
}
EDGE, CHEEKS = ".#######.", "#########"


def draw_face(voice: str, mood: Mood, colour: str, scale: int) -> Content:
    """Return a face in half blocks, each of which is two pixels, one above the other."""
    *hat, eyes = LOOKS[voice].split()
    rows = [*hat, EDGE, eyes, CHEEKS, *MOUTHS[mood].split(), EDGE]
    rows = [row for row in rows for _ in range(scale)]
    lines = []
    for at, pair in enumerate(zip(rows[::2], rows[1::2], strict=True)):
        blocks = (" ▄▀█"[2 * (a == "#") + (b == "#")] * scale for a, b in zip(*pair, strict=True))
        line = Content.styled("".join(blocks), "$primary" if at < scale else colour)
        lines.append(line if at < scale else line.stylize("on #202030", scale, -scale))
    return Content("\n").join(lines)


class Character(MatchWidget):
    """Greets the player and remarks on the match: now and then, and never twice on one thing."""

    DEFAULT_CSS = """
    Character { layout: horizontal; height: 4; margin-top: 1; }
    Character #face { width: auto; margin-right: 1; }
    Character #line { width: 1fr; height: 4; content-align: left middle; text-style: italic; }
    Character.-large { layout: vertical; height: 11; }
    Character.-large #face { width: 100%; text-align: center; }
    Character.-large #line { height: 3; content-align: center middle; text-align: center; }
    """

    window = var(Window(), init=False)

    def __init__(self, match: Match, number: int, learners: Mapping[str, LearningOpponent]) -> None:
        """The `number` of the game in its series picks the wordings."""
        super().__init__()
        self._voice, self._number, self._learners = voice_of(match), number, learners
        self._said_at: dict[str, int] = {}
        """The ply of each event that has been remarked on, the latest last."""
        self._mood: Mood = "calm"
        self._face, self._line = PlainText(id="face"), PlainText(id="line")

    def compose(self) -> ComposeResult:
        yield from (self._face, self._line)

    def watch_match(self, before: Match, match: Match) -> None:
        if before is NO_MATCH:
            self._say("hello")
        elif (before.moves, before.outcome) != (match.moves, match.outcome):
            since = match.ply - next(reversed(self._said_at.values()))
            if not 0 <= since < PLIES_SHOWN or match.ply < before.ply:
                self._mood, self._line.text = "calm", ""
            event = event_in(match) if match.ply >= before.ply else None
            if event in {"loss", "loss_slip"} and self._learners and self.settings.learning:
                event = "loss_lesson"
            if event and (match.outcome or since >= PLIES_BETWEEN):
                self._say(event)
            elif self._learners and since == PLIES_BETWEEN:
                self._tell_experience()
        self._draw()

    def _say(self, event: str, **values: object) -> None:
        if event not in self._said_at:
            self._said_at[event], self._mood = self.match.ply, MOODS[event]
            self._line.text = word_event(event, self._voice or "", self._number, **values)

    def _draw(self) -> None:
        computer, is_large = self.match.computer, self.window.height >= LARGE_FACE_HEIGHT
        self.set_class(bool(self._voice) and self.settings.banter, "-speaks")
        self.set_class(is_large, "-large")
        if self._voice and computer:
            colour = "$mark-x" if computer.mark == "X" else "$disc-o"
            self._face.text = draw_face(self._voice, self._mood, colour, 2 if is_large else 1)

    watch_settings = watch_window = _draw

    @work(exclusive=True)
    async def _tell_experience(self) -> None:
        for opponent in self._learners.values():
            if (games := (await opponent.wait_for_learner()).games) > 1 and not self.match.outcome:
                self._say("learnt", games=f"{games:,}")
