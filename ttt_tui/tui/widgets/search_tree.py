"""The tree of a search, as far as the search has got."""

from collections.abc import Sequence
from typing import get_args

from rich.style import Style
from rich.text import Text
from textual import events, on
from textual.content import Content
from textual.reactive import var
from textual.widgets import Tree
from textual.widgets.tree import TreeNode

from ttt_tui.explorer import Emphasis, SearchView, TreeRow
from ttt_tui.tui.board.scene import BEST
from ttt_tui.tui.keys import key

MARGINS = 5
"""The columns of a row that go to its arrow, its mark and the scroll bar."""
HEADING_MARGINS = 4
"""The columns of the top line that Textual keeps free around a border's title."""


class SearchTree(Tree[TreeRow]):
    """Draws one step of any search, under a line that has its legend and its columns' names."""

    BINDINGS = [
        key("right,l", "open"),
        key("left,h", "close"),
        key("k", "cursor_up"),
        key("j", "cursor_down"),
    ]
    COMPONENT_CLASSES = {f"search-tree--{emphasis}" for emphasis in get_args(Emphasis)}
    DEFAULT_CSS = """
    SearchTree {
        overflow-x: hidden;
        border-top: blank; border-title-color: $foreground 70%;
        & > .search-tree--win { color: $text-success; }
        & > .search-tree--loss { color: $text-error; }
        & > .search-tree--bounds { color: $text-primary; }
        & > .search-tree--skipped { text-style: dim italic; }  /* Rich has no translucent colour. */
    }
    """

    view: var[SearchView | None] = var(None, init=False, always_update=True)
    legend = var(Content(), init=False)

    def __init__(self) -> None:
        super().__init__("")
        self.guide_depth = 2

    @property
    def selected_row(self) -> TreeRow | None:
        return self.cursor_node.data if self.view and self.cursor_node else None

    def watch_view(self, view: SearchView | None) -> None:
        self.unselect()
        self.reset("", view.root if view else None)
        self.show_root = view is not None
        self._write_heading()
        if view:
            self.root.allow_expand = bool(view.root.rows)
            self.add_rows(self.root.expand(), view.root.rows)
            branches = map(self.get_node_at_line, range(self.last_line + 1))
            current = next(each for each in branches if each and each.data and each.data.is_current)
            self.move_cursor(current)

    def action_open(self) -> None:
        if (branch := self.cursor_node) and branch.is_expanded:
            self.action_cursor_down()
        elif branch and branch.allow_expand:
            branch.expand()

    def action_close(self) -> None:
        if (branch := self.cursor_node) and branch.is_expanded:
            branch.collapse()
        else:
            self.action_cursor_parent()

    def render_label(self, node: TreeNode[TreeRow], base_style: Style, style: Style) -> Text:
        """Lay a row out each time that it is drawn, so that it follows the theme and the width."""
        label = Text()
        if row := node.data:
            emphasis = self._style(row.emphasis)
            label = Text.assemble((row.name, "bold"), "  " * bool(row.name), (row.label, emphasis))
            room = self.size.width - MARGINS - self.guide_depth * _depth(node) - label.cell_len
            label.append(f" {row.figures.lstrip()}".rjust(room))
            label.append(f" {BEST}" if row.is_marked else "  ", self._style("bounds"))
            label.stylize(style + Style(dim=False) if node is self.cursor_node else style)
        return Text.assemble(super().render_label(node, base_style, style) or "  ", label)

    def add_rows(self, parent: TreeNode[TreeRow], rows: Sequence[TreeRow]) -> None:
        for row in rows:
            can_open = bool(row.rows or row.load_rows)
            branch = parent.add("", row, expand=bool(row.rows), allow_expand=can_open)
            self.add_rows(branch, row.rows)

    @on(events.Resize)
    def _write_heading(self) -> None:
        columns = Content(self.view.heading if self.view else "")
        room = self.size.width - HEADING_MARGINS - columns.cell_length
        self.border_title = self.legend.truncate(max(room, 0), pad=True) + columns

    def _style(self, emphasis: Emphasis) -> Style:
        return self.get_component_rich_style(f"search-tree--{emphasis}", partial=True)


def _depth(node: TreeNode[TreeRow]) -> int:
    return 1 + _depth(node.parent) if node.parent else 0
