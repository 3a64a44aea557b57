"""Phrases that several screens put together from messages."""

from textual.content import Content

from ttt_tui.match import Mark, Match
from ttt_tui.opponents.registry import DEPTHS
from ttt_tui.summary import game_title
from ttt_tui.text import say, say_once

LABEL_SIGNS = {"best": " ", "fine": " ", "slower_win": "~", "missed_win": "?", "losing_move": "✗"}


def label_content(label: str) -> Content:
    colour = {"best": "success", "missed_win": "warning", "losing_move": "error"}.get(
        label, "primary"
    )
    sign = LABEL_SIGNS[label].strip() or "✓"
    return Content.styled(f"{sign} {say(f'label.{label}')}", f"bold $text-{colour}")


def mark_content(mark: Mark, symbols: tuple[str, str]) -> Content:
    return Content.styled(symbols[mark == "O"], f"bold $mark-{mark.lower()}")


def describe_opponent(name: str) -> str:
    if DEPTHS.get(name, 0) > 1:
        return say("opponent.depth", depth=DEPTHS[name])
    return say(f"opponent.{name}")


def describe_lineup(match: Match) -> str:
    opponents = [player.opponent for player in match.players if player.opponent]
    mode = ("pvp", "pvc", "cvc")[len(opponents)]
    game = game_title(match.game.key)
    if match.is_online:
        return say("lineup.online", game=game)
    return say(f"lineup.{mode}", game=game, opponent=opponents[0] if opponents else "")


def describe_result(match: Match) -> str:
    """The victory, defeat or draw message of a finished match."""
    if (winner := match.winner) is None:
        return say_once("result.draw", match.moves)
    loser = next(player for player in match.players if player is not winner)
    if winner.is_local_person == loser.is_local_person:
        kind = "winner"
    else:
        kind = "victory" if winner.is_local_person else "defeat"
    return say_once(f"result.{kind}", match.moves, winner=winner.name, loser=loser.name)


def refusal_content(words: str) -> Content:
    return Content.styled(f"✗ {words}", "bold $text-error")
