"""The tree of a search, worded as textbooks do: every score is for MAX, who moves at the root."""

from typing import NamedTuple

from rich.text import Text as RichText
from textual.widgets import Tree
from textual.widgets.tree import TreeNode

from ttt_tui.analysis.search import INFINITY, is_decided
from ttt_tui.coach.explorer import Level, Node
from ttt_tui.match import Match
from ttt_tui.rules import name_of
from ttt_tui.text import say
from ttt_tui.tui.board.scene import BEST
from ttt_tui.tui.host import host
from ttt_tui.tui.keys import key


class Branch(NamedTuple):
    """What a row of the tree stands for. One that was cut off has its parent's node."""

    match: Match
    node: Node
    is_max: bool
    on_best_line: bool = False
    cut: bool = False

    def for_max(self, score: int) -> str:
        value = score if self.is_max else -score
        return "0" if not value else f"{value:+}".replace(str(INFINITY), "∞").replace("-", "−")

    @property
    def level(self) -> str:
        return say("explorer.max" if self.is_max else "explorer.min")

    @property
    def value(self) -> str:
        """The score passed up, which outside the node's bounds is only a bound itself."""
        node, relation = self.node, "="
        if not node.is_leaf and not node.alpha < node.score < node.beta:
            relation = "≥" if (node.score >= node.beta) == self.is_max else "≤"
        return f"{relation} {self.for_max(node.score)}"

    @property
    def bounds(self) -> dict[str, str]:
        low, high = self.for_max(self.node.alpha), self.for_max(self.node.beta)
        return {"alpha": low, "beta": high} if self.is_max else {"alpha": high, "beta": low}

    @property
    def cut_by(self) -> str:
        bound = "≥ β" if self.is_max else "≤ α"
        return f"{self.for_max(self.node.score)} {bound} {self.for_max(self.node.beta)}"

    def describe(self) -> str:
        node = self.node
        if self.cut:
            kind = "max" if self.is_max else "min"
            return say(
                f"explorer.cut_{kind}",
                score=self.for_max(node.score),
                bound=self.for_max(node.beta),
            )
        if node.is_leaf:
            kind = "over" if node.position.outcome else "limit"
            return say(f"explorer.{kind}", score=self.for_max(node.score))
        return say(
            "explorer.node",
            level=self.level,
            value=self.value,
            count=f"{node.size:,}",
            **self.bounds,
        )


class SearchTree(Tree[Branch]):
    """Its screen fills a branch in when that is first opened."""

    BINDINGS = [
        key("right,l", "open", "open", "←→"),
        key("left,h", "close"),
        key("up,k", "cursor_up"),
        key("down,j", "cursor_down"),
    ]

    def __init__(self) -> None:
        super().__init__("")
        self.guide_depth = 2

    @property
    def selected(self) -> Branch | None:
        row = self.get_node_at_line(self.cursor_line)
        return row.data if row else None

    def plant(self, match: Match, level: Level) -> None:
        root = Branch(match, level.node, is_max=True, on_best_line=True)
        self.reset(self._label(root, say("explorer.root")), root)
        self.grow(self.root, level)
        self.root.expand()
        self.cursor_line = 0

    def grow(self, row: TreeNode[Branch], level: Level) -> None:
        if not (parent := row.data) or row.children:
            return
        mover = host(self).palette.symbol(parent.match.to_move.mark)
        for move in (*level.searched, *level.cut):
            match, name = parent.match.play(parent.match.position.turn, move), mover + name_of(move)
            if node := level.searched.get(move):
                best = parent.on_best_line and move == level.choice
                branch = Branch(match, node, not parent.is_max, best)
                row.add(self._label(branch, name), branch, allow_expand=not node.is_leaf)
            else:
                branch = Branch(match, level.node, parent.is_max, cut=True)
                words = say("explorer.cut", bounds=branch.cut_by)
                row.add_leaf(RichText(f"✂ {name}  {words}", "dim italic"), branch)

    def action_open(self) -> None:
        if (row := self.cursor_node) and row.allow_expand:
            self.action_cursor_down() if row.is_expanded else row.expand()

    def action_close(self) -> None:
        if row := self.cursor_node:
            row.collapse() if row.is_expanded else self.action_cursor_parent()

    def _label(self, branch: Branch, name: str) -> RichText:
        palette, node = host(self).palette, branch.node
        score = node.score if branch.is_max else -node.score
        colour = (palette.good if score > 0 else palette.bad) if is_decided(score) else palette.text
        return RichText.assemble(
            "  " * node.is_leaf,
            (f"{name}  ", "bold"),
            (branch.level + " ", (palette.x if branch.is_max else palette.o).hex),
            (f"{branch.value:<6}", colour.hex),
            (f"{node.size:>8,}", "dim"),
            (f" {BEST}" * branch.on_best_line, palette.accent.hex),
        )
