"""The screen that shows a search at work: its tree, beside the board of the selected row."""

import asyncio
from collections.abc import Callable, Mapping
from functools import partial
from math import ceil
from threading import Event

from textual import events, on, work
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.reactive import var
from textual.widgets import Tree

from ttt_tui.coach.lines import played_out
from ttt_tui.errors import TttError
from ttt_tui.explorer import TreeRow
from ttt_tui.explorer.minimax import MinimaxStep, NodeCounts
from ttt_tui.explorer.monte_carlo import MonteCarloStep
from ttt_tui.explorer.recording import MAX_DEPTH, Node, usual_depth
from ttt_tui.match import Match
from ttt_tui.rules import SIDES, Cell, Side
from ttt_tui.text import explain, say
from ttt_tui.threads import run_stoppable
from ttt_tui.tui.board.scene import Note
from ttt_tui.tui.engines import EngineWanted
from ttt_tui.tui.keys import EARLY, FIRST, key
from ttt_tui.tui.screens.board_page import BoardPage
from ttt_tui.tui.widgets.choice import Choice, Controls
from ttt_tui.tui.widgets.key_bar import showing_wait
from ttt_tui.tui.widgets.search_tree import SearchTree
from ttt_tui.tui.widgets.text import PlainText
from ttt_tui.tui.wording import mark_content

SearchStep = MinimaxStep | MonteCarloStep

MAX_SHALLOW_DEPTH = 6
"""A deeper tree needs some of the board's room, to show its bounds in full."""
KEYS_THAT_END_A_SEARCH = {"escape", "q", "ctrl+c", "plus", "equals_sign", "minus", "s", "u"}
"""These need no tree, so they do not wait for a long search."""
BARS = "▁▂▃▄▅▆▇"


class ExplorerScreen(BoardPage):
    """A minimax or Monte Carlo search from `root`, which can be stepped through."""

    AUTO_FOCUS = "SearchTree"
    BINDINGS = [
        key("n", "step('next')", "next_step", rank=FIRST),
        key("b,backspace", "step_back", "step_back", rank=EARLY),
        # The keys for a number of playouts are its Roman numeral.
        key("i", "step('1')", "playouts_1", rank=EARLY),
        key("x", "step('10')", "playouts_10", rank=EARLY),
        key("c", "step('100')", "playouts_100", rank=EARLY),
        key("m", "step('1000')", "playouts_1000", rank=EARLY),
        key("c", "step('cut')", "next_cut", rank=EARLY),
        key("m", "step('move')", "next_move", rank=EARLY),
        key("z", "step('all')", "finish", rank=EARLY),
        key("plus,equals_sign", "deepen(1)", "depth", "-+"),
        key("minus", "deepen(-1)"),
        key("x", "switch_pruning", "pruning"),
        key("s", "switch_method", "method"),
        key("f", "search_from_here", "reroot"),
        key("u", "search_from_parent", "uproot"),
        key("w", "toggle('shows_threats')", "threats"),
    ]
    CSS = """
    ExplorerScreen {
        Controls { padding: 0 1; margin-bottom: 0; }
        Controls Choice { width: auto; margin-right: 2; }
        Horizontal { padding: 0 2; }
        SearchTree { width: 44; }
        Board { padding-left: 2; }
        &.-monte-carlo SearchTree, &.-wide SearchTree { width: 45; }
        &.-deep SearchTree { width: 53; }
        &.-wide SearchTree { min-width: 40%; }
        &.-narrow Horizontal SearchTree { width: 1fr; }
        #about { height: auto; min-height: 3; margin-top: 1; padding: 0 2; text-align: center; }
        Status { color: $text-muted; }
        &.-monte-carlo #depth, &.-monte-carlo #pruning { display: none; }
        &.-tall Controls { margin: 1 0; }
        &.-tall Status { margin-bottom: 1; }
        &.-narrow Board, &.-narrow.-minimax #method { display: none; }
        &.-narrow Controls { layout: horizontal; }
        &.-narrow Controls, &.-narrow Horizontal, &.-narrow Status { padding: 0; }
        &.-narrow #about, &.-short #about { padding: 0; }
        &.-narrow Controls Choice, &.-narrow #about, &.-short #about { margin: 0; }
        &.-narrow #depth { padding-right: 0; }
    }
    """

    steps: var[tuple[SearchStep, ...]] = var((), init=False, bindings=True)
    """The step that is shown, after all those that led to it."""
    shows_threats = var(False, init=False)
    flags: var[Mapping[Side, frozenset[Cell]]] = var(dict)

    def __init__(self, match: Match | None = None) -> None:
        self.root = match or Match.blank(self.app.settings.chosen_game)
        super().__init__(say("explorer.title"), self.root, playable=False)
        game = self.root.game
        methods = {name: say(f"explorer.method_{name}") for name in ("monte_carlo", "minimax")}
        method = "minimax" if game.is_exact else "monte_carlo"
        depths = {str(depth): str(depth) for depth in range(1, MAX_DEPTH + 1)}
        depth = str(usual_depth(game, self.root.position))
        ways = {way: say(f"explorer.pruning_{way}") for way in ("on", "off")}
        self.method = Choice(say("explorer.method"), methods, method, id="method")
        self.depth = Choice(say("explorer.depth"), depths, depth, id="depth")
        self.pruning = Choice(say("explorer.pruning"), ways, "on", id="pruning")
        self.search_tree, self.about = SearchTree(), PlainText(id="about")
        self._node_counts: NodeCounts = {}
        self._search_lock = asyncio.Lock()
        """Makes steps that are asked for in a hurry wait for the search, and for each other."""

    @property
    def is_minimax(self) -> bool:
        return self.method.value == "minimax"

    def compose_body(self) -> ComposeResult:
        with Controls():
            if not self.root.game.is_exact:
                yield self.method
            yield from (self.depth, self.pruning)
        self.board.data_bind(BoardPage.match, BoardPage.palette, ExplorerScreen.flags)
        yield from (Horizontal(self.search_tree, self.board), self.about, self.status)

    def on_mount(self) -> None:
        if not self.is_minimax:
            self.post_message(EngineWanted(self.root.game))
        self._search()

    def on_tree_node_highlighted(self) -> None:
        if row := self.search_tree.selected_row:
            self.match = played_out(self.root, row.moves)
            self.board.notes = {
                move: _note(words, weight) for move, (words, weight) in row.notes.items()
            }
            self.about.update(row.sentence)

    @work(group="rows")
    async def on_tree_node_expanded(self, event: Tree.NodeExpanded[TreeRow]) -> None:
        if (row := event.node.data) and row.load_rows and not event.node.children:
            with showing_wait(self, "explorer.searching"):
                rows = await run_stoppable(row.load_rows)
            if not event.node.children:  # It may have been opened twice in a hurry.
                self.search_tree.add_rows(event.node, rows)

    def compute_flags(self) -> Mapping[Side, frozenset[Cell]]:
        is_shown = self.shows_threats and not self.match.outcome
        return {side: self.match.position.threats(side) for side in SIDES if is_shown}

    async def delay_key(self, key: events.Key) -> None:
        """Hold a key until the steps before it have been taken, since they decide what it does."""
        switches_pruning = key.key == "x" and self.is_minimax
        if key.key not in KEYS_THAT_END_A_SEARCH and not switches_pruning:
            async with self._search_lock:
                pass

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "step":
                return bool(self.steps) and parameters[0] in self.steps[-1].strides
            case "step_back":
                return len(self.steps) > 1
            case "deepen" | "switch_pruning":
                return self.is_minimax
            case "switch_method":
                return not self.root.game.is_exact
        return super().check_action(action, parameters)

    def action_deepen(self, step: int) -> None:
        if str(int(self.depth.value) + step) in self.depth.options:
            self.depth.action_step(step)

    def action_switch_pruning(self) -> None:
        self.pruning.action_step(1)

    def action_switch_method(self) -> None:
        self.method.action_step(1)

    def action_search_from_here(self) -> None:
        if row := self.search_tree.selected_row:
            self.root = played_out(self.root, row.moves)
        self._search()

    def action_search_from_parent(self) -> None:
        self.root = self.root.at(max(self.root.ply - 1, 0))
        self._search()

    @work(group="search")
    async def action_step(self, stride: str) -> None:
        async with self._search_lock:
            if self.steps and stride in self.steps[-1].strides:
                with showing_wait(self, "explorer.searching"):
                    last = self.steps[-1]
                    following = await run_stoppable(lambda stop: last.advance(stride, stop))
                    await self._show(*self.steps, following)

    @work(group="search")
    async def action_step_back(self) -> None:
        async with self._search_lock:
            if len(self.steps) > 1:
                with showing_wait(self, "explorer.searching"):
                    await self._show(*self.steps[:-1])

    @on(Choice.Changed)
    def _search(self) -> None:
        """Clear the tree at once, since its rows belong to the old root, and search again."""
        root, depth = self.root, int(self.depth.value)
        self.workers.cancel_group(self, "rows")
        self.search_tree.legend = self._name_sides() if self.is_minimax else Content()
        self.search_tree.view, self.match, self.steps, self.board.notes = None, root, (), {}
        self.set_class(self.is_minimax, "-minimax").set_class(not self.is_minimax, "-monte-carlo")
        self.set_class(self.is_minimax and depth > MAX_SHALLOW_DEPTH, "-deep")
        self.about.update("")
        self.status.show(say("explorer.searching"), is_busy=True)
        if self.is_minimax:
            top, prune = Node(root.position, depth), self.pruning.value == "on"
            self._begin(partial(MinimaxStep.finished, root.game, top, prune, self._node_counts))
        else:
            self._begin(lambda _: MonteCarloStep(root, self.settings.symbols))

    @work(exclusive=True, group="search")
    async def _begin(self, first_step: Callable[[Event], SearchStep]) -> None:
        async with self._search_lock:
            try:
                await self._show(await run_stoppable(first_step))
            except TttError as error:
                self.about.update(explain(error))
                self.status.show("")

    async def _show(self, *steps: SearchStep) -> None:
        view = await run_stoppable(steps[-1].view)
        self.workers.cancel_group(self, "rows")
        self.steps, self.search_tree.view = steps, view
        self.status.show(view.summary)

    def _name_sides(self) -> Content:
        """Say which of X and O is MAX, and which is MIN."""
        turn = self.root.position.turn
        return Content("   ").join(
            Content(say("explorer.plays", side=say(name)) + " ")
            + mark_content(self.root.players[side].mark, self.settings.symbols)
            for name, side in (("explorer.max", turn), ("explorer.min", turn.other))
        )


def _note(words: str, weight: float) -> Note:
    """Make a note for the board. In a cell too small for a number, its weight shows as a bar."""
    if not weight:
        return Note((words,), words)
    return Note((words,), BARS[ceil(weight * len(BARS)) - 1], "good", weight / 2)
