"""Phrases that several screens put together from messages."""

from textual.content import Content

from ttt_tui.games import DEFAULT_GAME, GAMES
from ttt_tui.lineup import is_even_match
from ttt_tui.match import TIE, Mark, Match
from ttt_tui.opponents.names import key_about, name_opponent, name_player
from ttt_tui.progress.ratings import PLACEMENT_GAMES, Standing
from ttt_tui.rules import Side
from ttt_tui.summary import game_title
from ttt_tui.text import say, say_once
from ttt_tui.tui.board.scene import FLAGS
from ttt_tui.tui.window import USUAL_WIDTH

NO_MATCH = Match.blank(GAMES[DEFAULT_GAME])
"""What a widget's `match` is until the real one is bound to it."""
SHORT_TITLE_WIDTH = 33
"""The room for a title in the narrowest window, beside the app's name."""


def mark_content(mark: Mark, symbols: tuple[str, str]) -> Content:
    return Content.styled(symbols[mark == "O"], f"bold $mark-{mark.lower()}")


def describe_lineup(match: Match, width: int = USUAL_WIDTH) -> str:
    """Return a title that says which game this is and, if `width` leaves room, who plays it."""
    short = width < USUAL_WIDTH
    title = _name_game_and_players(match, short)
    return game_title(match.game.key) if short and len(title) > SHORT_TITLE_WIDTH else title


def _name_game_and_players(match: Match, short: bool) -> str:
    game = game_title(match.game.key)
    if match.is_online:
        return say("lineup.online", game=game)
    if is_even_match(match):
        return say("lineup.even", game=game)
    if match.computer:
        opponent = name_player(match, match.computer, short=short)
        return say("lineup.pvc", game=game, opponent=opponent)
    first, second = (
        name_opponent(match.game, each.opponent or "", short=True) for each in match.players
    )
    if first != second:
        return say("lineup.two", game=game, first=first, second=second)
    return say("lineup.cvc", game=game, opponent=first) if first else say("lineup.pvp", game=game)


def describe_placement(standing: Standing) -> str:
    """Say how many games remain until there is a rating, or else how to get one."""
    count = standing.games_to_go
    if standing.games >= PLACEMENT_GAMES and count > 1:
        return say("board.placing_stalled")  # One-sided games say little, however many there are.
    return say("board.games_to_go", count=count) if count > 1 else say("board.one_game_to_go")


def is_draw_held(match: Match) -> bool:
    """Return whether a person has drawn against perfect play, which is an achievement."""
    is_perfect = match.computer and match.computer.opponent in {"hard", "cunning"}
    return bool(is_perfect and match.game.is_exact and match.result == TIE)


def describe_result(match: Match) -> str:
    """Return the victory, defeat or draw message of a finished match."""
    if (winner := match.winner) is None:
        return say_once("result.draw_held" if is_draw_held(match) else "result.draw", match.moves)
    loser = next(player for player in match.players if player is not winner)
    if winner.is_local_person == loser.is_local_person:
        kind = "winner"
    else:
        kind = "victory" if winner.is_local_person else "defeat"
    if match.resigned is not None and loser.is_local_person and not match.is_online:
        kind += "_resigned"
    names = {"winner": name_player(match, winner), "loser": name_player(match, loser)}
    return say_once(key_about(match, winner, f"result.{kind}"), match.moves, **names)


def result_content(match: Match, *, as_banner: bool) -> Content:
    """Return the result in words. What a person here has achieved is green, and can be a banner."""
    words = describe_result(match)
    if not (is_draw_held(match) or (match.winner and match.winner.is_local_person)):
        return Content.styled(words, "bold")
    if not as_banner:
        return Content.styled(words, "bold $text-success")
    banner = f"  {words}  ", "bold $background on $text-success"
    return Content.assemble(("▐", "$text-success"), banner, ("▌", "$text-success"))


def describe_end_of_line(match: Match) -> Content:
    """Return the result of moves that nobody has really played, so with no congratulations."""
    words = say("line.drawn")
    if winner := match.winner:
        words = say(key_about(match, winner, "line.won"), name=name_player(match, winner))
    return Content.styled(words, "bold")


def describe_flags(match: Match, side: Side) -> str:
    """Say what the flags are that the board shows for a side's idea."""
    key = "threats.flags_with_rows" if match.game.shape.row_of(0) else "threats.flags"
    return say(key, flag=FLAGS[match.players[side].mark])


def refusal_content(words: str) -> Content:
    return Content.styled(f"✗ {words}", "bold $text-error")
