"""A list of stored games, of any length."""

from collections.abc import Mapping

from textual import events
from textual.content import Content
from textual.geometry import Region, Size, clamp
from textual.message import Message
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.visual import Visual

from ttt_tui.storage.records import ListedGame
from ttt_tui.summary import game_title, local_time, opponent_of, outcome_of, result_of
from ttt_tui.text import printable
from ttt_tui.tui.keys import key
from ttt_tui.tui.widgets.text import MUTED

ROWS_PER_GAME = 2
COLOURS = {"won": "$text-success", "lost": "$text-error", "damaged": "$text-warning"}


class GameList(ScrollView, can_focus=True):
    """A list that draws only the games in view. A `DataTable` would need them all loaded."""

    BINDINGS = [
        key("enter", "pick", "replay", "⏎"),
        key("up,k", "step(-1)"),
        key("down,j", "step(1)"),
        key("pageup", "turn_page(-1)"),
        key("pagedown", "turn_page(1)"),
        key("home", "go_to_end(0)"),
        key("end", "go_to_end(1)"),
    ]
    COMPONENT_CLASSES = {"game-list--cursor", "game-list--even", "game-list--odd"}
    DEFAULT_CSS = """
    GameList {
        overflow: hidden auto;
        & > .game-list--even { background: $surface; }
        & > .game-list--cursor { background: $primary 30%; }
    }
    """
    ALLOW_SELECT = False

    count = reactive(0, init=False, bindings=True)
    games: reactive[Mapping[int, ListedGame]] = reactive(dict)
    """The games that have been loaded, by their place in the list."""
    cursor = reactive(0, init=False)

    class Moved(Message):
        """Posted when the cursor or the view has moved."""

    class Picked(Message):
        """Posted when the player wants to see the game under the cursor."""

    @property
    def in_view(self) -> range:
        top = self.scroll_offset.y
        return range(top // ROWS_PER_GAME, (top + self.size.height) // ROWS_PER_GAME + 1)

    def validate_cursor(self, cursor: int) -> int:
        return clamp(cursor, 0, max(self.count - 1, 0))

    def watch_count(self, count: int) -> None:
        self.virtual_size = Size(0, count * ROWS_PER_GAME)
        self.cursor = self.cursor  # It may now be past the end.

    def watch_cursor(self, cursor: int) -> None:
        self.scroll_to_region(
            Region(0, cursor * ROWS_PER_GAME, 1, ROWS_PER_GAME), animate=False, immediate=True
        )
        self.post_message(self.Moved())

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self.post_message(self.Moved())

    def on_resize(self) -> None:
        self.post_message(self.Moved())

    def on_click(self, event: events.Click) -> None:
        if event.widget is self and (offset := event.get_content_offset(self)) is not None:
            index = (self.scroll_offset.y + offset.y) // ROWS_PER_GAME
            if index == self.cursor:
                self.action_pick()
            elif index < self.count:
                self.cursor = index

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.count > 0

    def action_pick(self) -> None:
        self.post_message(self.Picked())

    def action_step(self, step: int) -> None:
        self.cursor += step

    def action_turn_page(self, pages: int) -> None:
        self.cursor += pages * (self.size.height // ROWS_PER_GAME)

    def action_go_to_end(self, last: int) -> None:
        self.cursor = last * self.count
        self.watch_cursor(self.cursor)  # The wheel may have left it out of view.

    def render_line(self, y: int) -> Strip:
        index, line = divmod(self.scroll_offset.y + y, ROWS_PER_GAME)
        width = self.scrollable_content_region.width
        if not (game := self.games.get(index)):
            return Strip.blank(width, self.rich_style)
        part = "cursor" if index == self.cursor else "odd" if index % 2 else "even"
        left, right = _details(game) if line else _headline(game)
        left = Content(" ▶ " if index == self.cursor and not line else "   ") + left
        room = max(width - right.cell_length - 2, 1)
        text = Content.assemble(left.truncate(room, ellipsis=True, pad=True), " ", right, " ")
        style = self.get_visual_style(f"game-list--{part}")
        return Visual.to_strips(self, text, width, 1, style, pad=True)[0]


def _headline(game: ListedGame) -> tuple[Content, Content]:
    opponent = Content.styled(printable(opponent_of(game)), "bold")
    return opponent, Content.styled(result_of(game), f"bold {COLOURS.get(outcome_of(game), '')}")


def _details(game: ListedGame) -> tuple[Content, Content]:
    title, time = game_title(game.game), local_time(game)
    return Content.styled(title, MUTED), Content.styled(time, MUTED)
