"""The explorer and its stepping, against a plain record of the real search."""

import re
from threading import Event

import pytest

from tests.helpers import CONNECT4, TICTACTOE, played
from ttt_tui.analysis.search import INFINITY, QuickSearch, Search
from ttt_tui.analysis.ultimate import new_search
from ttt_tui.explorer.minimax import MinimaxStep, MinimaxWords
from ttt_tui.explorer.monte_carlo import MonteCarloStep
from ttt_tui.explorer.recording import Node, chosen_line, explore
from ttt_tui.explorer.stepping import Step, by_cut, by_move, by_node
from ttt_tui.games import GAMES, ULTIMATE
from ttt_tui.rules import name_of
from ttt_tui.tournament.exam import questions_for

searches = pytest.mark.parametrize(
    ("game", "moves", "depth", "prune"),
    [
        (TICTACTOE, "5", 9, True),
        (TICTACTOE, "519", 9, False),
        (CONNECT4, "4433", 4, True),
        (GAMES["ultimate"], "55", 3, True),
    ],
    ids=["tictactoe", "unpruned", "connect4", "ultimate"],
)


class Spy(Search):
    def __init__(self, game, prune):
        super().__init__(game, Event(), prune=prune)
        self.calls, self.returns = [], []

    def score(self, position, depth, alpha=-INFINITY, beta=INFINITY):
        self.calls.append((position, depth, alpha, beta))
        self.returns.append(super().score(position, depth, alpha, beta))
        return self.returns[-1]


def root_of(game, moves, depth, prune=True):
    return explore(game, Node(game.position_after(game.parse(moves)), depth), prune, Event())


def rows_in(row):
    return [row, *(each for below in row.rows for each in rows_in(below))]


def current_row(view):
    [row] = [row for row in rows_in(view.root) if row.is_current]
    return row


def walk(game, root, stride):
    steps = [Step.first(root)]
    while steps[-1].happening != "done":
        steps.append(stride(game, steps[-1], Event()))
    return steps


def test_plain_minimax_counts_the_whole_game_tree():
    branching = root_of(TICTACTOE, "", 9, prune=False)
    assert (branching.node.size, branching.cut) == (549_946, ())


@searches
def test_stepping_to_the_end_gives_the_tree_and_counts_of_the_search(game, moves, depth, prune):
    root, spy = root_of(game, moves, depth, prune), Spy(game, prune)
    score = spy.score(root.node.position, depth)
    steps = walk(game, root, by_node)
    entered = [step for step in steps if step.happening == "enter"]
    assert [step.stack[-1].branching.node[:4] for step in entered] == spy.calls
    assert [step.visited for step in entered] == list(range(1, len(spy.calls) + 1))
    came_back = [-step.stack[-1].scores[-1] for step in steps if step.happening == "back"]
    assert [*came_back, score] == spy.returns
    assert all(step.stack[-2].alpha == -step.stack[-1].branching.node.beta for step in entered[1:])
    assert (steps[-1], steps[-1].visited) == (Step.last(root), root.node.size)
    for step in steps[:: len(steps) // 200 + 1]:
        current = current_row(MinimaxStep(game, step, "").view(Event()))
        assert not re.search(r"[≤≥=∞]|1 in \d|(^|tries )\d", current.sentence)


@searches
def test_longer_strides_land_on_the_same_steps(game, moves, depth, prune):
    root = root_of(game, moves, depth, prune)
    steps = walk(game, root, by_node)
    cuts = [step for step in steps if step.happening == "cut"]
    assert walk(game, root, by_cut)[1:-1] == cuts
    assert bool(cuts) == prune
    assert all(step.stack[-1].alpha >= step.stack[-1].branching.node.beta for step in cuts)
    assert walk(game, root, by_move) == [step for step in steps if len(step.stack) == 1]


@pytest.mark.parametrize(("game", "depth"), [(TICTACTOE, 9), (CONNECT4, 4)], ids=["3x3", "7x6"])
def test_the_best_line_leads_to_the_score(game, depth):
    root = root_of(game, "", depth)
    end = game.position_after(chosen_line(game, root, Event()))
    assert root.node.score == QuickSearch(game, Event()).score(game.start, depth)
    assert root.node.score == (-1) ** depth * Search(game, Event()).score(end, 0)


@pytest.mark.parametrize(
    ("game", "moves", "depth", "value"),
    [
        (TICTACTOE, "52", 9, "MAX = win in 3"),
        (TICTACTOE, "521", 9, "MAX = loss in 2"),
        (TICTACTOE, "5", 9, "MAX = 0"),
        (CONNECT4, "", 1, "MAX = +0.005"),
    ],
)
def test_scores_are_for_max(game, moves, depth, value):
    node = root_of(game, moves, depth).node
    assert MinimaxWords(game, node.position).label(node) == value


def test_one_sentence_says_what_happened():
    root = root_of(TICTACTOE, "1245", 2)
    words = MinimaxWords(TICTACTOE, root.node.position)
    said = list(map(words.narrate, walk(TICTACTOE, root, by_node)))
    assert said[1] == "MAX tries the top-right corner. Now MIN looks for its best reply."
    assert "MAX tries the bottom-left corner. The game is over, and MAX has won." in said


def test_a_cut_off_says_what_one_side_can_do_and_why_the_other_stays_away():
    root = root_of(TICTACTOE, "5", 9)
    words = MinimaxWords(TICTACTOE, root.node.position)
    said = " ".join(map(words.narrate, walk(TICTACTOE, root, by_cut)))
    assert "Here MIN can win. MAX already has a better choice higher up, so MAX will never" in said
    assert "Here MIN cannot win in fewer than 3 moves from the start. MIN already has as" in said
    assert "a score of 0. MAX already has as good a choice higher up (a score of 0), so" in said


def test_without_pruning_an_open_row_shows_its_best_score_and_no_bounds():
    root = root_of(TICTACTOE, "1245", 2, prune=False)
    words = MinimaxWords(TICTACTOE, root.node.position)
    labels = {words.label_open(step.stack[0]) for step in walk(TICTACTOE, root, by_move)}
    assert labels == {"MAX", "MAX best so far: loss in 1", "MAX best so far: win in 1"}


def monte_carlo_after(moves, *strides):
    step = MonteCarloStep(played(moves, ULTIMATE), ("X", "O"))
    for stride in strides:
        step = step.advance(stride, Event())
    return step


def test_the_rows_have_the_visits_of_the_engines_own_search():
    step = monte_carlo_after("55", "1000", "next", "next", "100", "1", "10")
    search = new_search(step.match.position, 0, Event())
    search.advance(1111, Event())
    shown = {row.name: int(row.figures.split()[0]) for row in step.view(Event()).root.rows}
    assert shown == {name_of(each.move): each.playouts for each in search.options()}


def test_a_playout_has_four_stages_at_the_end_of_its_marked_path():
    step = monte_carlo_after("", "100")
    for stage in ["1. Select", "2. Expand", "3. Simulate", "4. Back up"] * 5:
        step = step.advance("next", Event())
        view = step.view(Event())
        current, marked = current_row(view), [row for row in rows_in(view.root) if row.is_marked]
        assert (current.sentence[: len(stage)], marked[-1]) == (stage, current)
        assert view.summary.endswith(" ".join(row.name for row in marked))
        assert bool(ULTIMATE.position_after(current.moves).outcome) == (stage == "3. Simulate")


@pytest.mark.parametrize("topic", ["win_1", "win_2", "save_2"])
def test_stepping_ends_when_the_position_is_proven(topic):
    question = next(each for each in questions_for(ULTIMATE) if each.topic == topic)
    step = monte_carlo_after(name_of(*question.moves))
    while step.strides:
        step = step.advance("next" if step.number < 20 else "1000", Event())
        view = step.view(Event())
        assert current_row(view).sentence
    assert view.root.sentence.startswith("The search is over. It has proven")
