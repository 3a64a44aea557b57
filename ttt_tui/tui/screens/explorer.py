"""Minimax made visible: the search tree beside the board of the selected node."""

from functools import partial
from threading import Event

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets.tree import TreeNode

from ttt_tui.coach.explorer import Level, Node, best_line, explore
from ttt_tui.errors import TttError
from ttt_tui.match import Match
from ttt_tui.rules import Move, name_of
from ttt_tui.text import explain, say
from ttt_tui.tui.board.widget import Board
from ttt_tui.tui.host import host
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.widgets.choice import Choice, Controls
from ttt_tui.tui.widgets.search_tree import Branch, SearchTree
from ttt_tui.tui.widgets.status import Status
from ttt_tui.tui.widgets.text import Text
from ttt_tui.tui.work import stoppable

MAX_DEPTH = 9
LARGE_GAME_DEPTH = 4


class ExplorerScreen(Page):
    """Searches again whenever the root, the depth or the pruning changes."""

    AUTO_FOCUS = "SearchTree"
    BINDINGS = [
        key("plus,equals_sign", "deepen(1)", "depth", "-+"),
        key("minus", "deepen(-1)"),
        key("x", "switch_pruning", "pruning"),
        key("f", "reroot", "reroot"),
        key("u", "uproot", "uproot"),
    ]
    DEFAULT_CSS = """
    ExplorerScreen {
        SearchTree { width: 1fr; max-width: 64; margin-left: 1; }
        #about { height: 2; padding: 0 1; text-align: center; }
        &.-narrow Board { display: none; }
    }
    """

    def __init__(self, match: Match | None = None) -> None:
        super().__init__(say("explorer.title"))
        self.match = match or Match.blank(host(self).settings.rules)
        left = self.match.game.size - len(self.match.moves)
        depths = {str(depth): str(depth) for depth in range(1, MAX_DEPTH + 1)}
        depth = MAX_DEPTH if left <= MAX_DEPTH else LARGE_GAME_DEPTH
        self.depth = Choice(
            say("explorer.depth"), depths, str(depth), lambda _: self._search(), id="depth"
        )
        ways = {key: say(f"explorer.pruning_{key}") for key in ("on", "off")}
        self.pruning = Choice(
            say("explorer.pruning"), ways, "on", lambda _: self._search(), id="pruning"
        )
        self.search_tree, self.board = SearchTree(), Board(self.match)
        self.about, self.status = Text(id="about"), Status()
        self._sizes: dict[tuple[object, ...], int] = {}

    def content(self) -> ComposeResult:
        yield Controls(self.depth, self.pruning)
        yield Horizontal(self.search_tree, self.board)
        yield from (self.about, self.status)

    def on_mount(self) -> None:
        self._search()

    def on_tree_node_expanded(self, event: SearchTree.NodeExpanded[Branch]) -> None:
        if event.node.data and not event.node.children:
            self._open(event.node, event.node.data.node)

    def on_tree_node_highlighted(self, event: SearchTree.NodeHighlighted[Branch]) -> None:
        if branch := self.search_tree.selected:
            self._select(branch)

    def action_deepen(self, step: int) -> None:
        if str(int(self.depth.value) + step) in self.depth.options:
            self.depth.action_step(step)

    def action_switch_pruning(self) -> None:
        self.pruning.action_step(1)

    def action_reroot(self) -> None:
        self.match = branch.match if (branch := self.search_tree.selected) else self.match
        self._search()

    def action_uproot(self) -> None:
        self.match = self.match.at(max(len(self.match.moves) - 1, 0))
        self._search()

    @property
    def _prune(self) -> bool:
        return self.pruning.value == "on"

    def _select(self, branch: Branch | None) -> None:
        self.board.show(branch.match if branch else self.match)
        self.about.update(branch.describe() if branch else "")

    @work(exclusive=True, group="search")
    async def _search(self) -> None:
        self.workers.cancel_group(self, "open")
        match, prune = self.match, self._prune
        root = Node(match.position, int(self.depth.value))

        def search(stop: Event) -> tuple[Level, tuple[Move, ...]]:
            level = explore(match.game, root, prune, stop)
            return level, best_line(match.game, level, prune, stop)

        self.search_tree.reset("")
        self._select(None)
        self.status.report(say("explorer.searching"), busy=True)
        try:
            level, line = await stoppable(search)
        except TttError as error:
            self.about.update(explain(error))
            self.status.report("")
            return
        self.search_tree.plant(match, level)
        self._select(self.search_tree.root.data)
        self._sizes[root, prune] = level.node.size
        counts = [
            say(f"explorer.count_{key}", count=f"{self._sizes[root, pruned]:,}")
            for key, pruned in (("on", True), ("off", False))
            if (root, pruned) in self._sizes
        ]
        self.status.report("  ".join([say("explorer.line", moves=name_of(*line) or "–"), *counts]))

    @work(group="open")
    async def _open(self, row: TreeNode[Branch], node: Node) -> None:
        level = await stoppable(partial(explore, self.match.game, node, self._prune))
        self.search_tree.grow(row, level)
