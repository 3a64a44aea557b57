"""What stands beside the board: the players and their score, the moves, and the ending."""

from collections import Counter
from collections.abc import Iterable

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from ttt_tui.match import Mark, Match
from ttt_tui.rules import name_of
from ttt_tui.text import say
from ttt_tui.tui.host import host
from ttt_tui.tui.widgets.key_bar import key_hint
from ttt_tui.tui.widgets.text import Text
from ttt_tui.tui.wording import describe_result, mark_content


class Scoreboard(Widget):
    """Both players with their wins, a pointer at the one to move, and the draws."""

    DEFAULT_CSS = "Scoreboard { height: 3; }"

    def __init__(self, match: Match, score: Counter[Mark | None]) -> None:
        super().__init__()
        self.match, self.score = match, score

    def show(self, match: Match) -> None:
        self.match = match
        self.refresh()

    def render(self) -> Content:
        match, rows = self.match, []
        for player in sorted(match.players, key=lambda player: player.mark, reverse=True):
            to_move = player is match.to_move and not match.outcome
            label = Content.assemble(
                ("▶ " if to_move else "  ", "$primary"),
                mark_content(player.mark, host(self).settings.symbols),
                (f" {player.name}", "bold" if to_move else ""),
            )
            rows.append(self._row(label, self.score[player.mark]))
        draws = Content.styled(f"  = {say('board.draws')}", "$text-muted")
        return Content("\n").join([*rows, self._row(draws, self.score[None])])

    def _row(self, label: Content, count: int) -> Content:
        room = max(self.size.width - len(str(count)) - 1, 1)
        return label.truncate(room, ellipsis=True, pad=True) + Content.styled(f" {count}", "bold")


class MoveList(Widget):
    """The moves so far, in numbered pairs. The latest stay in view."""

    DEFAULT_CSS = "MoveList { height: 1fr; }"
    PAIR_WIDTH = 8

    def __init__(self, match: Match) -> None:
        super().__init__()
        self.match = match

    def show(self, match: Match) -> None:
        self.match = match
        self.refresh()

    def render(self) -> Content:
        match = self.match
        colours = [f"$mark-{player.mark.lower()}" for player in match.players]
        moves = [(f" {name_of(move)}", colours[ply % 2]) for ply, move in enumerate(match.moves)]
        pairs = [
            Content.assemble((f"{ply // 2 + 1:>2}.", "$text-muted"), *moves[ply : ply + 2], " ")
            for ply in range(0, len(moves), 2)
        ]
        across = max(1, self.size.width // self.PAIR_WIDTH)
        lines = [Content().join(pairs[n : n + across]) for n in range(0, len(pairs), across)]
        lines = lines or [Content.styled(say("board.no_moves"), "$text-muted")]
        heading = Content.styled(say("board.moves"), "bold")
        return Content("\n").join([heading, *lines[-max(1, self.size.height - 1) :]])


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
