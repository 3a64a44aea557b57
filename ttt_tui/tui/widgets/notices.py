"""Notes that come and go in the panel of a game."""

from textual.content import Content
from textual.message import Message
from textual.reactive import var

from ttt_tui.config.settings import Settings
from ttt_tui.match import Match
from ttt_tui.text import say
from ttt_tui.tui.widgets.advice import Advice, AdvicePanel
from ttt_tui.tui.widgets.match_widget import MatchWidget


class RulesNotice(MatchWidget):
    """The game's rules, until both sides have moved or something else needs the room."""

    advice: var[tuple[Advice, ...]] = var((), init=False, toggle_class="-gives-way")

    def render(self) -> Content:
        return Content(say(f"rules.{self.match.game.key}"))


class EndingNotice(AdvicePanel):
    """Says that a bot has forfeited, or that nobody can win although there are moves left."""

    def __init__(self, *, offers_draw: bool = False) -> None:
        super().__init__()
        title = say("board.dead_draw")
        if offers_draw:
            self._draw = Advice(title, say("board.dead_draw_about"))
        else:  # The game must go on, so a small window keeps saying whose turn it is.
            self._draw = Advice(title, say("board.no_line_left"), summary="")

    def watch_match(self, match: Match) -> None:
        forfeit = Advice(say("board.forfeit"), say("forfeit.brief", name=match.to_move.name))
        self.advise("end", forfeit if match.forfeit else self._draw if match.is_dead_draw else None)


class NewSettingsNotice(AdvicePanel):
    """Says that settings which were changed in mid-game will apply to the next game."""

    is_on_top = var(False, init=False)

    class RestartWanted(Message):
        """Posted in place of the notice if nobody has moved yet, so nothing would be lost."""

    def __init__(self, first_settings: Settings) -> None:
        super().__init__()
        self._first_settings = first_settings

    def watch_match(self, before: Match, match: Match) -> None:
        if before.moves != match.moves:
            self.advise("settings", None)

    def _compare_settings(self) -> None:
        if not self.is_on_top or self.settings.same_lineup(self._first_settings):
            self.advise("settings", None)
        elif self.match.ply == self.match.start_ply:
            self.post_message(self.RestartWanted())
        else:
            self.advise("settings", Advice(say("settings.title"), say("board.settings_wait")))

    watch_settings = watch_is_on_top = _compare_settings
