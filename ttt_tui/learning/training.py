"""Self-play: a short loop over the table of moves, which learns as play on screen does."""

from random import Random
from threading import Event

from ttt_tui.games import TICTACTOE
from ttt_tui.games.symmetry import pattern_of
from ttt_tui.learning.matchbox import Bag, Memory, draw, learn
from ttt_tui.learning.move_table import states
from ttt_tui.match import Match, Player
from ttt_tui.rules import SIDES


class Trainer:
    """Deals out every move that still has beads, in a shuffled order, as the start of a game.

    From the empty board a learner would keep to the lines that it likes, and never find out what
    is wrong with the others.
    """

    def __init__(self, memory: Memory, rng: Random) -> None:
        self.memory, self.rng = memory, rng
        self._deck: list[tuple[int, int]] = []
        self._last: list[tuple[int, int]] = []

    def play(self, games: int, stop: Event | None = None) -> None:
        table, memory, rng = states(), self.memory, self.rng
        bags = [[] if each.outcome else memory.open(each.key, len(each.twins)) for each in table]
        for _ in range(games):
            if not self._deck:
                self._shuffle(bags)
            index, kind = self._deck.pop()
            self._last = steps = [(index, kind)]
            while not (outcome := table[index := table[index].leads_to[kind]].outcome):
                kind = draw(bags[index], rng)
                steps.append((index, kind))
            for side in SIDES:
                draws = [(bags[at], kind) for at, kind in steps if table[at].turn is side]
                if table[steps[0][0]].turn is side and outcome.winner is not side.other:
                    del draws[0]  # It was dealt, not drawn, so it can be blamed but not praised.
                learn(memory.bans, draws, side, outcome.winner)
            memory.games += 1
            if stop and stop.is_set():
                return

    def last_game(self) -> Match:
        """The game just played, on an actual board."""
        players = Player("", "X", self.memory.name), Player("", "O", self.memory.name)
        match = Match.begin(TICTACTOE, players, states()[self._last[0][0]].route)
        for _, kind in self._last:
            match = match.play(match.position.turn, pattern_of(match.position).kinds[kind][0])
        return match

    def _shuffle(self, bags: list[Bag]) -> None:
        table = states()
        # A move that ends the game leaves nothing to find out.
        starts = [
            (index, kind)
            for index, state in enumerate(table)
            for kind, child in enumerate(state.leads_to)
            if not table[child].outcome
        ]
        self._deck = [(index, kind) for index, kind in starts if bags[index][kind]] or starts
        self.rng.shuffle(self._deck)
