"""The two players, with their wins in a series."""

from functools import partial

from textual.content import Content
from textual.reactive import reactive

from ttt_tui.match import MARKS, Player
from ttt_tui.opponents.names import label_player, name_computer
from ttt_tui.text import say
from ttt_tui.tui.scores import Score
from ttt_tui.tui.widgets.match_widget import MatchWidget
from ttt_tui.tui.widgets.text import MUTED
from ttt_tui.tui.wording import mark_content


class Scoreboard(MatchWidget):
    """A row for each player. With a `score`, it also points at the one to move and counts draws."""

    DEFAULT_CSS = "Scoreboard { height: auto; text-wrap: nowrap; text-overflow: ellipsis; }"

    score: reactive[Score | None] = reactive(None, layout=True)

    def render(self) -> Content:
        if self.score is None:
            return Content("\n").join(self._mark_and_name(each, 0) for each in self.match.players)
        rows = []
        for mark in MARKS:
            player, wins = self.match.players[self.match.side_of(mark)], str(self.score[mark])
            is_to_move = player is self.match.to_move and not self.match.outcome
            pointer = Content.styled("▶ " if is_to_move else "  ", "$primary")
            name = self._mark_and_name(player, len(pointer) + len(wins) + 1)
            rows.append(self._row(pointer + (name.stylize("bold") if is_to_move else name), wins))
        draws = Content.styled(f"  = {say('board.draws')}", MUTED)
        return Content("\n").join([*rows, self._row(draws, str(self.score[None]))])

    def _mark_and_name(self, player: Player, columns_taken: int) -> Content:
        """Return a player's mark and name. A computer's has its level too, if the row has room."""
        mark = mark_content(player.mark, self.settings.symbols)
        if player.name == mark.plain:  # On the analysis board, the players are just their marks.
            return mark
        if self.match.is_online and player.is_local_person:
            return mark + f" {say('board.you', name=player.name)}"
        if player.opponent is None:
            return mark + f" {label_player(self.match, player)}"
        name = partial(name_computer, self.match.game, player.opponent, player.name)
        full, short = mark + f" {name()}", mark + f" {name(short=True)}"
        return full if full.cell_length + columns_taken <= self.size.width else short

    def _row(self, label: Content, figure: str) -> Content:
        right = Content.styled(figure and f" {figure}", "bold")
        room = max(self.size.width - right.cell_length, 1)
        return label.truncate(room, ellipsis=True, pad=True) + right
