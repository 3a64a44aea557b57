"""What the screens that study a game have in common."""

from textual.content import Content

from ttt_tui.config.lineup import against_computer
from ttt_tui.config.settings import Settings
from ttt_tui.match import Match
from ttt_tui.opponents.registry import has_opponent
from ttt_tui.rules import Move
from ttt_tui.storage.archive import Archive
from ttt_tui.text import say
from ttt_tui.tui.screens.board_page import BoardPage


def helped(archive: Archive, match: Match) -> Match:
    """Studying a stored game that can still be continued is help too, and the history says so."""
    if (marked := match.with_assistance()) is not match:
        archive.track(marked)
        archive.keep(marked)
    return marked


def taken_over(settings: Settings, match: Match, *then: Move, opponent: str = "") -> Match:
    """The player takes the side to move, against `opponent` or else the one that the match had."""
    game, rival = match.game, match.players[match.position.turn.other]
    name = opponent or rival.opponent
    levels = {game.key: name} if name and has_opponent(game, name) else {}
    return against_computer(settings.changed(levels=levels), match, *then)


def describe_end(match: Match) -> Content:
    """For a line that nobody has really played, so with no congratulations."""
    words = say("line.won", name=match.winner.name) if match.winner else say("line.drawn")
    return Content.styled(words, "bold")


def copy(page: BoardPage, text: str) -> None:
    """No terminal says whether it took the text, so it stays on screen to be selected."""
    page.app.copy_to_clipboard(text)
    page.status.report(say("replay.copied", moves=text))
