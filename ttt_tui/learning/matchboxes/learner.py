"""The matchbox learners. They never search, and know only how their games ended."""

from random import Random
from threading import Event

from ttt_tui.games.symmetry import pattern_of
from ttt_tui.learning.learner import Learner, Teaching
from ttt_tui.learning.matchboxes.bags import Bag, Bags, draw, learn, merge
from ttt_tui.learning.matchboxes.move_table import states
from ttt_tui.match import Match
from ttt_tui.rules import SIDES, Game, Move, Position, Side
from ttt_tui.storage.records import Memory

Step = tuple[int, int]
"""A move in self-play: the index of a state in the table, and the kind of move made there."""


class Matchboxes(Learner):
    """A learner that keeps a bag of beads for each position, and draws one to move.

    After a loss, `menace` takes a bead away for each of its moves, and `learner` bans a move.
    """

    usual_teaching = Teaching(explore=0)  # Drawing beads blind is exploring enough.
    usual_games = 50_000

    def __init__(self, game: Game, name: str) -> None:
        super().__init__(game, name)
        self.bans = name != "menace"
        self.bags = Bags()
        self._deck: list[Step] = []

    def choose(self, position: Position, rng: Random, stop: Event) -> Move:
        key, kinds = pattern_of(position)
        return rng.choice(kinds[draw(self.bags.look(key, len(kinds)), rng)])

    def opinions(self, position: Position, stop: Event) -> dict[Move, float]:
        """Return the number of beads for each move. Symmetric moves share theirs."""
        key, kinds = pattern_of(position)
        counted = zip(kinds, self.bags.look(key, len(kinds)), strict=True)
        return {move: count for moves, count in counted for move in moves}

    def practise(self, games: int, teaching: Teaching, rng: Random, stop: Event) -> Match | None:
        """Play games that start, in a shuffled order, with each move that still has beads.

        From the empty board a learner would keep to the lines that it likes, and never find out
        what is wrong with the others.
        """
        table = states()
        bags = [self.bags.open(each.key, len(each.twins)) if each.twins else [] for each in table]
        # Beads come whole: at a rate of 2 a game counts twice, and at ½ every other game counts.
        whole, part = divmod(teaching.rate, 1)
        steps: list[Step] = []
        for _ in range(games):
            if stop.is_set():
                break
            self._deck = self._deck or _shuffled_starts(bags, rng)
            steps, winner = _play_from(self._deck.pop(), bags, teaching.explore, rng)
            for _ in range(int(whole) + bool(part and rng.random() < part)):
                self._learn_from_practice(steps, bags, winner)
            self.games += 1
        return self._on_a_board(steps) if steps else None

    def memory(self) -> Memory:
        return Memory(self.games, {key: bag[:] for key, bag in self.bags.items()})

    def check(self, memory: Memory) -> None:
        for state in states():
            if len(memory.bags.get(state.key, state.twins)) != len(state.twins):
                raise ValueError(f"The bag {state.key} does not fit its moves.")

    def load_memory(self, memory: Memory) -> None:
        self.games = memory.games
        self.bags = Bags({key: bag[:] for key, bag in memory.bags.items()})

    def merged(self, base: Memory, theirs: Memory) -> Memory:
        old, bags = Bags(base.bags), Bags(theirs.bags)
        for key, bag in self.bags.items():
            if bag != (was := old.look(key, len(bag))):
                bags[key] = merge(bag, was, bags.look(key, len(bag)), self.bans)
        return Memory(theirs.games + self.games - base.games, bags)

    def _learn_from(self, match: Match, own_plies: list[int]) -> None:
        winner = match.winning_side
        for side in Side:
            draws = []
            for ply in own_plies:
                if ply % 2 == side:
                    pattern = pattern_of(match.positions[ply])
                    bag = self.bags.open(pattern.key, len(pattern.kinds))
                    draws.append((bag, pattern.kind_of(match.moves[ply])))
            learn(self.bans, draws, side, winner)

    def _learn_from_practice(self, steps: list[Step], bags: list[Bag], winner: Side | None) -> None:
        table = states()
        for side in SIDES:
            draws = [(bags[at], kind) for at, kind in steps if table[at].turn is side]
            if table[steps[0][0]].turn is side and winner is not side.other:
                del draws[0]  # It was dealt, not drawn, so it can be blamed but not praised.
            learn(self.bans, draws, side, winner)

    def _on_a_board(self, steps: list[Step]) -> Match:
        match = Match.begin(self.game, self.both_players, states()[steps[0][0]].route)
        for _, kind in steps:
            match = match.play(match.position.turn, pattern_of(match.position).kinds[kind][0])
        return match


def _shuffled_starts(bags: list[Bag], rng: Random) -> list[Step]:
    table = states()
    # A move that ends the game leaves nothing to find out.
    starts = [
        (index, kind)
        for index, state in enumerate(table)
        for kind, child in enumerate(state.leads_to)
        if not table[child].outcome
    ]
    deck = [(index, kind) for index, kind in starts if bags[index][kind]] or starts
    rng.shuffle(deck)
    return deck


def _play_from(
    start: Step, bags: list[Bag], explore: float, rng: Random
) -> tuple[list[Step], Side | None]:
    """Play a game in the table of moves. Return its steps and its winner."""
    table, steps, (index, kind) = states(), [start], start
    while not (outcome := table[index := table[index].leads_to[kind]].outcome):
        explores = explore and rng.random() < explore
        kind = rng.randrange(len(bags[index])) if explores else draw(bags[index], rng)
        steps.append((index, kind))
    return steps, outcome.winner
