"""The players and their score."""

from collections import Counter

from textual.content import Content

from ttt_tui.match import Mark, Match
from ttt_tui.text import say
from ttt_tui.tui.host import host
from ttt_tui.tui.widgets.rows import Rows
from ttt_tui.tui.wording import mark_content


class Scoreboard(Rows):
    """Both players with their wins, a pointer at the one to move, and the draws."""

    DEFAULT_CSS = "Scoreboard { height: 3; }"

    def __init__(self, match: Match, score: Counter[Mark | None]) -> None:
        super().__init__()
        self.match, self.score = match, score

    def show(self, match: Match) -> None:
        self.match = match
        self.redraw()

    def rows(self) -> list[Content]:
        match, rows = self.match, []
        for player in sorted(match.players, key=lambda player: player.mark, reverse=True):
            to_move = player is match.to_move and not match.outcome
            mine = match.is_online and player.is_local_person
            name = say("board.you", name=player.name) if mine else player.name
            label = Content.assemble(
                ("▶ " if to_move else "  ", "$primary"),
                mark_content(player.mark, host(self).settings.symbols),
                (f" {name}", "bold" if to_move else ""),
            )
            rows.append(self._row(label, self.score[player.mark]))
        draws = Content.styled(f"  = {say('board.draws')}", "$foreground 60%")
        rows.append(self._row(draws, self.score[None]))
        return rows if self.size.height < 7 else [*self._large(), Content(), *rows]

    def _large(self) -> list[Content]:
        """The wins in figures three rows high, for the back of a room."""
        from textual.renderables.digits import DIGITS, DIGITS3X3_BOLD

        parts = {"$mark-x": self.score["X"], "$foreground 60%": ":", "$mark-o": self.score["O"]}
        lines = [
            Content.assemble(
                *(
                    (DIGITS3X3_BOLD[3 * DIGITS.index(char) + y].rstrip("\n").ljust(3), colour)
                    for colour, text in parts.items()
                    for char in str(text)
                )
            )
            for y in range(3)
        ]
        return [line.pad_left(max(0, self.size.width - line.cell_length) // 2) for line in lines]

    def _row(self, label: Content, count: int) -> Content:
        room = max(self.size.width - len(str(count)) - 1, 1)
        return label.truncate(room, ellipsis=True, pad=True) + Content.styled(f" {count}", "bold")
