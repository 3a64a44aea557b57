"""The players and their score."""

from collections import Counter
from collections.abc import Mapping, Sequence

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from ttt_tui.match import MARKS, Mark, Match, Player
from ttt_tui.text import say
from ttt_tui.tui.board.scene import Palette
from ttt_tui.tui.scores import Score
from ttt_tui.tui.wording import mark_content

MUTED = "$foreground 60%"


class Scoreboard(Widget):
    """Both players with their wins, a pointer at the one to move, and the draws."""

    DEFAULT_CSS = "Scoreboard { height: auto; text-wrap: nowrap; text-overflow: ellipsis; }"

    match: reactive[Match | None] = reactive(None)
    palette: reactive[Palette | None] = reactive(None, layout=True)
    score: reactive[Score] = reactive(Counter)
    captions: reactive[Mapping[Mark, Sequence[str]]] = reactive(dict, layout=True)
    """Lines under a player's name, such as their level and rating."""

    def render(self) -> Content:
        if not (self.match and self.palette):
            return Content()
        rows = []
        for mark in MARKS:
            player = self.match.players[self.match.side_of(mark)]
            rows.append(self._row(self._label(self.match, player, self.palette), self.score[mark]))
            rows += [Content.styled(f"    {line}", MUTED) for line in self.captions.get(mark, ())]
        draws = Content.styled(f"  = {say('board.draws')}", MUTED)
        return Content("\n").join([*rows, self._row(draws, self.score[None])])

    def _label(self, match: Match, player: Player, palette: Palette) -> Content:
        to_move = player is match.to_move and not match.outcome
        mine = match.is_online and player.is_local_person
        name = say("board.you", name=player.name) if mine else player.name
        return Content.assemble(
            ("▶ " if to_move else "  ", "$primary"),
            mark_content(player.mark, palette.symbols),
            (f" {name}", "bold" if to_move else ""),
        )

    def _row(self, label: Content, count: int) -> Content:
        room = max(self.size.width - len(str(count)) - 1, 1)
        return label.truncate(room, ellipsis=True, pad=True) + Content.styled(f" {count}", "bold")
