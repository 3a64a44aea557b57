"""Minimax made visible: the search tree beside the board of the selected node."""

import asyncio
from collections.abc import Callable
from functools import partial
from threading import Event

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets.tree import TreeNode

from ttt_tui.coach.explorer import MAX_DEPTH, Node, best_line, explore, usual_depth
from ttt_tui.coach.lines import played_out
from ttt_tui.coach.slides import Slides
from ttt_tui.coach.stepping import Step, by_cut, by_move, by_node, to_end
from ttt_tui.coach.words import list_moves
from ttt_tui.errors import TttError
from ttt_tui.match import Match
from ttt_tui.rules import Game, Move
from ttt_tui.text import explain, say
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.coach.threats import THREATS, ThreatPage
from ttt_tui.tui.screens.coach.widgets.search_tree import Row, SearchTree
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.widgets.choice import Choice, Controls
from ttt_tui.tui.widgets.words import Words
from ttt_tui.tui.work import stoppable

SHALLOW = 4
"""A deeper tree needs some of the board's room, to show its bounds in full."""
STRIDES: dict[str, Callable[[Game, Step, Event], Step]] = {
    "node": by_node,
    "move": by_move,
    "cut": by_cut,
    "all": to_end,
}


class ExplorerScreen(ThreatPage, inherit_bindings=False):
    """Searches again whenever the root, the depth or the pruning changes."""

    AUTO_FOCUS = "SearchTree"
    BINDINGS = [
        key("n", "stride('node')", "next_step"),
        key("b,backspace", "step_back", "step_back"),
        key("m", "stride('move')", "next_move"),
        key("c", "stride('cut')", "next_cut"),
        key("z", "stride('all')", "finish"),
        key("plus,equals_sign", "deepen(1)", "depth", "-+"),
        key("minus", "deepen(-1)"),
        key("x", "switch_pruning", "pruning"),
        key("f", "reroot", "reroot"),
        key("u", "uproot", "uproot"),
        key("tab", "app.focus_next"),
        key("shift+tab", "app.focus_previous"),
        THREATS,
        *Page.BINDINGS,
    ]
    CSS = """
    ExplorerScreen {
        Controls { padding: 0 1; }
        Controls Choice { width: auto; margin-right: 2; }
        Horizontal { padding: 0 2; }
        SearchTree { width: 1fr; min-width: 40; max-width: 64; }
        Board { margin-left: 2; }
        &.-wide SearchTree { min-width: 55; padding: 0 1; }
        &.-usual SearchTree { min-width: 41; }
        &.-usual.-deep SearchTree { min-width: 53; }
        #about { height: auto; min-height: 2; margin: 1 2 0 2; text-align: center; }
        Status { color: $text-muted; }
        &.-tall Status { margin-bottom: 1; }
        &.-narrow Board { display: none; }
        &.-narrow Controls { layout: horizontal; }
        &.-narrow Controls, &.-narrow Horizontal, &.-narrow Status { padding: 0; }
        &.-narrow Controls Choice, &.-narrow #about, &.-short #about { margin: 0; }
        &.-narrow #depth { padding-right: 0; }
    }
    """

    def __init__(self, match: Match | None = None) -> None:
        self.root = match or Match.blank(self.app.settings.chosen_game)
        super().__init__(say("explorer.title"), self.root, playable=False)
        depths = {str(depth): str(depth) for depth in range(1, MAX_DEPTH + 1)}
        depth = str(usual_depth(self.root.game, self.root.position))
        ways = {way: say(f"explorer.pruning_{way}") for way in ("on", "off")}
        self.depth = Choice(say("explorer.depth"), depths, depth, id="depth")
        self.pruning = Choice(say("explorer.pruning"), ways, "on", id="pruning")
        self.search_tree, self.about = SearchTree(), Words(id="about")
        self._earlier: list[Step] = []
        self._summary = ""
        self._sizes: dict[tuple[Node, str], int] = {}
        self._in_turn = asyncio.Lock()
        """Steps that are asked for in a hurry wait for the search, and for each other."""

    def content(self) -> ComposeResult:
        yield Controls(self.depth, self.pruning)
        yield Horizontal(self.search_tree, self.board.data_bind(Page.palette))
        yield from (self.about, self.status)

    def on_mount(self) -> None:
        self._search()

    def on_choice_changed(self) -> None:
        self._search()

    def on_tree_node_expanded(self, event: SearchTree.NodeExpanded[Row]) -> None:
        branch, step = event.node, self.search_tree.step
        if step and (row := branch.data) and not (row.frame or branch.children):
            self._open(branch, row.node, step.root.pruned)

    def on_tree_node_highlighted(self) -> None:
        tree = self.search_tree
        if tree.step and tree.cursor_node and (row := tree.cursor_node.data):
            self.match, slides = played_out(self.root, row.path), Slides(self.root.position)
            narrated = row is tree.latest and self._earlier
            self.about.update(slides.narrate(tree.step) if narrated else row.describe(slides))

    def action_deepen(self, step: int) -> None:
        if str(int(self.depth.value) + step) in self.depth.options:
            self.depth.action_step(step)

    def action_switch_pruning(self) -> None:
        self.pruning.action_step(1)

    def action_reroot(self) -> None:
        self.root = self.match
        self._search()

    def action_uproot(self) -> None:
        self.root = self.root.at(max(self.root.ply - 1, 0))
        self._search()

    @work(group="search")
    async def action_stride(self, stride: str) -> None:
        """From the finished search, any stride starts it again."""
        async with self._in_turn:
            if step := self.search_tree.step:
                following = Step.first(step.root)
                if step.happening != "done":
                    following = await stoppable(partial(STRIDES[stride], self.root.game, step))
                self._earlier.append(step)
                self._show(following)

    @work(group="search")
    async def action_step_back(self) -> None:
        async with self._in_turn:
            if self._earlier:
                self._show(self._earlier.pop())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        step = self.search_tree.step
        if action == "stride" and parameters != ("node",):
            return bool(step and step.happening != "done")
        return action != "step_back" or bool(self._earlier)

    def _show(self, step: Step) -> None:
        self.search_tree.step = step
        so_far = say("explorer.stepping", count=f"{step.visited:,}")
        self.status.report(self._summary if step.happening == "done" else so_far)
        self.refresh_bindings()

    @work(exclusive=True, group="search")
    async def _search(self) -> None:
        game, root = self.root.game, Node(self.root.position, int(self.depth.value))
        self.search_tree.step, self.match, self._earlier = None, self.root, []
        self.set_class(root.depth > SHALLOW, "-deep")
        self.about.update("")
        self.status.report(say("explorer.searching"), busy=True)
        async with self._in_turn:
            try:
                level = await stoppable(partial(explore, game, root, self.pruning.value == "on"))
            except TttError as error:
                self.about.update(explain(error))
                self.status.report("")
                return
            self._sizes[root, self.pruning.value] = level.node.size
            self._summary = self._summarise(root, await stoppable(partial(best_line, game, level)))
            self._show(Step.last(level))

    def _summarise(self, root: Node, line: tuple[Move, ...]) -> str:
        """The count without pruning stands beside the count with it, once both are known."""
        counts = [
            say(f"explorer.count_{way}", count=f"{self._sizes[root, way]:,}")
            for way in self.pruning.options
            if (root, way) in self._sizes
        ]
        return "  ".join([say("explorer.line", moves=list_moves(*line) or "–"), *counts])

    @work(group="search")
    async def _open(self, branch: TreeNode[Row], node: Node, prune: bool) -> None:
        level = await stoppable(partial(explore, self.root.game, node, prune))
        self.search_tree.fill(branch, level)
