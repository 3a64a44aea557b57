"""The tree of a search, as far as the search has got."""

from typing import NamedTuple

from rich.style import Style
from rich.text import Text
from textual.reactive import var
from textual.widgets import Tree
from textual.widgets.tree import TreeNode

from ttt_tui.analysis.search import is_decided
from ttt_tui.coach.explorer import Level, Node
from ttt_tui.coach.slides import Slides
from ttt_tui.coach.stepping import Frame, Step
from ttt_tui.rules import Move, name_of
from ttt_tui.text import say
from ttt_tui.tui.board.scene import BEST
from ttt_tui.tui.keys import key

MARGINS = 6
"""The columns of a row that go to its arrow, the mark of the best line and the scroll bar."""


class Row(NamedTuple):
    """What a line of the tree stands for."""

    path: tuple[Move, ...]
    """The moves from the root."""
    node: Node
    """For a move that was cut off, the node that never tried it."""
    frame: Frame | None = None
    """While the node is still being searched."""
    cut: bool = False
    on_best_line: bool = False

    def describe(self, slides: Slides) -> str:
        if self.cut:
            return slides.describe_cut(self.node)
        return slides.describe_open(self.frame) if self.frame else slides.describe(self.node)


class SearchTree(Tree[Row]):
    """Draws a step of a search. A finished branch is empty until its screen calls `fill`."""

    BINDINGS = [
        key("right,l", "open"),
        key("left,h", "close"),
        key("k", "cursor_up"),
        key("j", "cursor_down"),
    ]
    COMPONENT_CLASSES = {f"search-tree--{part}" for part in ("win", "loss", "bounds")}
    DEFAULT_CSS = """
    SearchTree {
        & > .search-tree--win { color: $text-success; }
        & > .search-tree--loss { color: $text-error; }
        & > .search-tree--bounds { color: $text-primary; }
    }
    """

    step: var[Step | None] = var(None, init=False)

    def __init__(self) -> None:
        super().__init__("")
        self.guide_depth = 2
        self.latest: Row | None = None
        """Where the step has just happened."""

    def watch_step(self, step: Step | None) -> None:
        self.unselect()
        self.reset("")
        self.show_root = step is not None
        if step is None:
            return
        branch, is_over = self.root, step.happening == "done"
        path: tuple[Move, ...] = ()
        for frame in step.stack:
            if branch.data:
                branch = branch.add("")
            node = frame.level.node
            is_open = not (is_over or node.is_leaf)
            branch.data = Row(path, node, frame if is_open else None, on_best_line=is_over)
            branch.allow_expand = not node.is_leaf
            self._add_moves(branch, frame.level, frame.answered)
            branch.expand()
            if frame.next_move is not None:
                path += (frame.next_move,)
        if step.happening in {"cut", "done"}:
            self._add_cuts(branch, step.stack[-1].level)
        self.move_cursor_to_line(self.last_line * (not is_over))
        self.latest = self.cursor_node.data if self.cursor_node else None

    def fill(self, branch: TreeNode[Row], level: Level) -> None:
        """Show all that the search did beneath a finished branch."""
        if not branch.children:
            self._add_moves(branch, level, len(level.searched))
            self._add_cuts(branch, level)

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

    def render_label(self, node: TreeNode[Row], base_style: Style, style: Style) -> Text:
        """Worded here and not stored, so that it follows the theme."""
        label = Text()
        if node.data and self.step:
            label = self._label(node.data, Slides(self.step.root.node.position))
            label.stylize(style)
        arrow = super().render_label(node, base_style, style)
        return Text.assemble(arrow or ("✂ " if node.data and node.data.cut else "  "), label)

    def _add_moves(self, branch: TreeNode[Row], level: Level, count: int) -> None:
        if parent := branch.data:
            for move, node in list(level.searched.items())[:count]:
                best = parent.on_best_line and move == level.choice
                row = Row((*parent.path, move), node, on_best_line=best)
                branch.add("", row, allow_expand=not node.is_leaf)

    def _add_cuts(self, branch: TreeNode[Row], level: Level) -> None:
        if parent := branch.data:
            for move in level.cut:
                branch.add_leaf("", Row((*parent.path, move), level.node, cut=True))

    def _label(self, row: Row, slides: Slides) -> Text:
        node, name = row.node, name_of(*row.path[-1:]) or say("explorer.root")
        if row.cut:
            return Text(f"{name}  {say('explorer.cut', bounds=slides.cut_by(node))}", "dim italic")
        label = Text.assemble((name, "bold"), f"  {slides.chooser(node)} ")
        if row.frame:
            bounds = say("explorer.bounds", **slides.bounds_by_now(row.frame))
            return label.append(bounds, self._style("bounds"))
        score = slides.for_max(node, node.score)
        style = self._style("win" if score > 0 else "loss") if is_decided(score) else None
        label.append(slides.value(node), style)
        room = self.size.width - MARGINS - self.guide_depth * len(row.path) - label.cell_len - 1
        label.append(" " + f"{node.size:,}".rjust(room), "dim")
        return label.append(f" {BEST}" * row.on_best_line, self._style("bounds"))

    def _style(self, part: str) -> Style:
        return self.get_component_rich_style(f"search-tree--{part}", partial=True)
