"""The box that appears when a game ends, with what the player can do next."""

from collections.abc import Sequence
from dataclasses import dataclass
from time import monotonic
from typing import NamedTuple

from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive

from ttt_tui.tui.keys import forward, key
from ttt_tui.tui.widgets.key_bar import key_hint
from ttt_tui.tui.widgets.match_widget import MatchWidget
from ttt_tui.tui.window import Window

REMATCH_KEY = key("r", "rematch", "again")
MENU_KEY = key("escape", "back", "menu")
SURPRISE_SECONDS = 1.0
"""For this long after the other side has ended a game, Enter was probably meant as a move."""


class Offer(NamedTuple):
    """A key that the box offers. With `words` in place of its label, it is shown in bold."""

    binding: Binding
    words: str = ""


class ResultBox(MatchWidget):
    """Shows a remark, such as the new rating, over the offers and the way to the menu."""

    offers: reactive[Sequence[Offer] | None] = reactive(None, layout=True)
    """What the player can do next. The box is hidden for as long as this is None."""
    remark = reactive(Content(), layout=True)
    window = reactive(Window(), layout=True)

    _offered_at = 0.0

    @dataclass
    class Toggled(Message):
        """Posted when the box comes or goes, so that the page can make room for it."""

        is_shown: bool

    class ShareWanted(Message):
        """Posted when the player asks to copy the game, for the page to do."""

    @property
    def _open_offers(self) -> list[Offer]:
        """The offers that can be taken. A game that ended before its first move has no review."""
        closed = () if self.match.moves else (REVIEW_KEY, DRILL_KEY, SHARE_KEY)
        return [each for each in self.offers or () if each.binding not in closed]

    def watch_offers(self, offers: Sequence[Offer] | None) -> None:
        self._offered_at = monotonic()
        self.post_message(self.Toggled(offers is not None))

    def render(self) -> Content:
        offers = self._open_offers + ([Offer(MENU_KEY)] if self.window.is_tall else [])
        parts = [self.remark, Content("\n").join(map(self._offer_line, offers))]
        return Content("\n\n" if self.window.is_tall else "\n").join(filter(None, parts))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in {"open", "share"}:
            return bool(self.match.outcome and self.match.moves)
        return bool(self._open_offers)

    def action_open(self, screen: str) -> None:
        self.app.open(screen, self.match)

    def action_share(self) -> None:
        self.post_message(self.ShareWanted())

    def action_take_first_offer(self) -> None:
        is_alone = sum(player.is_local_person for player in self.match.players) == 1
        expected_to_move = is_alone and self.match.to_move.is_local_person
        if not (expected_to_move and monotonic() - self._offered_at < SURPRISE_SECONDS):
            self.app.simulate_key(self._open_offers[0].binding.key)

    def _offer_line(self, offer: Offer) -> Content:
        indent = 0 if self.window.is_cramped else 3
        line = key_hint(self.app, offer.binding, offer.words, indent)
        return line.stylize("bold") if offer.words else line


REVIEW_KEY = key("v", forward(ResultBox.action_open, "review"), "review")
DRILL_KEY = key("t", forward(ResultBox.action_open, "drill"), "drill")
SHARE_KEY = key("c", forward(ResultBox.action_share), "share")
FIRST_OFFER_KEY = key("enter", forward(ResultBox.action_take_first_offer), priority=True)
"""Enter takes the first offer once the game is over."""
RESULT_KEYS = [REVIEW_KEY, SHARE_KEY, REMATCH_KEY, FIRST_OFFER_KEY]
USUAL_OFFERS = Offer(REMATCH_KEY), Offer(REVIEW_KEY), Offer(SHARE_KEY)
