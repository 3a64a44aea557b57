"""What stands beside the board: the players and their score, the moves, and the ending."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from textual.binding import Binding
from textual.content import Content
from textual.style import Style

from ttt_tui.match import Mark, Match
from ttt_tui.rules import name_of
from ttt_tui.text import say
from ttt_tui.tui.host import host
from ttt_tui.tui.widgets.key_bar import key_hint
from ttt_tui.tui.widgets.rows import Rows
from ttt_tui.tui.widgets.text import Text
from ttt_tui.tui.wording import describe_result, mark_content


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
            label = Content.assemble(
                ("▶ " if to_move else "  ", "$primary"),
                mark_content(player.mark, host(self).settings.symbols),
                (f" {player.name}", "bold" if to_move else ""),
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


class MoveList(Rows):
    """The moves, in numbered rows. The `current` one, or else the last, stays in view."""

    DEFAULT_CSS = "MoveList { height: 1fr; }"

    def __init__(self, match: Match) -> None:
        super().__init__()
        self.match = match
        self.current: int | None = None
        self.signs: Sequence[str] = ()
        """A character to put after each move."""

    def show(self, match: Match, current: int | None = None) -> None:
        """With a `current` ply, a click on a move runs the screen's `jump` action."""
        self.match, self.current = match, current
        self.redraw()

    @property
    def across(self) -> int:
        """The moves on each row: an even number, so that each side keeps to its columns."""
        each = 2 + max(map(cell_len, host(self).settings.symbols)) + bool(self.signs)
        return max(1, (self.size.width - 3) // each // 2) * 2

    def rows(self) -> list[Content]:
        plies, across = range(len(self.match.moves)), self.across
        lines = [
            Content.assemble(
                (f"{start + 1:>2}.", "$foreground 60%"),
                *map(self._move, plies[start : start + across]),
            )
            for start in plies[::across]
        ] or [Content.styled(say("board.no_moves"), "$foreground 60%")]
        in_view = max((len(plies) if self.current is None else self.current) - 1, 0) // across
        top = max(0, in_view - self.size.height + 2)
        return [Content.styled(say("board.moves"), "bold"), *lines[top:]]

    def _move(self, index: int) -> Content:
        mark, here = self.match.players[index % 2].mark, index + 1 == self.current
        move = Content.assemble(
            (host(self).palette.symbol(mark), f"$mark-{mark.lower()}"),
            name_of(self.match.moves[index]),
            self.signs[index] if self.signs else "",
        )
        if self.current is not None:
            move = move.stylize(Style.from_meta({"@click": f"screen.jump({index + 1})"}))
        return Content.assemble("▸", move.stylize("bold reverse")) if here else Content(" ") + move


class Ending(Text):
    """The result of a finished match, and the keys for what can be done next."""

    def show(self, match: Match, offers: Iterable[Binding]) -> None:
        self.display = bool(match.outcome)
        if match.outcome:
            colour = f"$mark-{match.winner.mark.lower()}" if match.winner else "$foreground"
            result = Content.styled(describe_result(match), f"bold {colour}")
            hints = [key_hint(self.app, binding, indent=3) for binding in offers]
            self.update(Content("\n").join([result, *hints]))
            self.refresh(layout=True)
