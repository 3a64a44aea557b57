"""Runs a match in progress. `LocalReferee` is the only turn loop, for every front end."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random
from threading import Event
from typing import NamedTuple

from ttt_tui.errors import IllegalMove
from ttt_tui.match import Mark, Match
from ttt_tui.opponents.registry import Opponent, make_opponent
from ttt_tui.rules import Move, Position, Side

Listener = Callable[[Match], object]


class ComputerTurn(NamedTuple):
    """A request for the computer's move. `think` blocks, and may run on any thread."""

    opponent: Opponent
    position: Position
    rng: Random
    stop: Event

    def think(self, stop: Event | None = None) -> Move:
        return self.opponent(self.position, self.rng, stop or self.stop)


class Referee:
    """Holds a match and announces each change, whether it is judged here or across a network."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self._listeners: list[Listener] = []

    def subscribe(self, listener: Listener) -> None:
        """Have `listener` called with the match after every change."""
        self._listeners.append(listener)

    def _announce(self, match: Match) -> None:
        self.match = match
        for listener in self._listeners:
            listener(match)


class LocalReferee(Referee):
    """Judges the moves of people and asks the computer for its own. Use it from one thread."""

    def __init__(
        self,
        match: Match,
        rng: Random | None = None,
        opponents: Mapping[Mark, Opponent] | None = None,
    ) -> None:
        """Take charge of a match. `opponents` replace those that its players name."""
        super().__init__(match)
        self._rng = rng or Random()
        given = opponents or {}
        self._opponents = {
            player.mark: given.get(player.mark) or make_opponent(match.game, player.opponent)
            for player in match.players
            if player.opponent
        }
        self._turn: ComputerTurn | None = None

    def play(self, move: Move) -> None:
        """Play for the person at this keyboard whose turn it is."""
        self._change(self.match.play(self._person_to_move(), move))

    def resign(self, side: Side, forfeit: str | None = None) -> None:
        self._change(self.match.resign(side, forfeit))

    def resign_person(self) -> None:
        """End the match as a loss for the person at this keyboard, or the one of two to move."""
        self.resign(self._person_to_move())

    def computer_turn(self) -> ComputerTurn | None:
        """Return a request for the computer's move, if one is due and none is under way."""
        player = self.match.to_move
        if self._turn or self.match.outcome or not player.opponent:
            return None
        # Its own generator: thinking that is cut short then cannot shift a seeded game.
        rng = Random(self._rng.getrandbits(32))
        self._turn = ComputerTurn(self._opponents[player.mark], self.match.position, rng, Event())
        return self._turn

    def finish_turn(self, turn: ComputerTurn, move: Move) -> None:
        """Play the computer's reply, unless the match has moved on since it was asked."""
        if turn is self._turn:
            self._change(self.match.play(turn.position.turn, move))

    def play_computers(self) -> Match:
        """Think on this thread until a person is to move or the match is over."""
        while turn := self.computer_turn():
            self.finish_turn(turn, turn.think())
        return self.match

    def play_out_draw(self) -> None:
        """Make the remaining moves of a match that nobody can win, so that it ends as a draw."""
        match = self.match
        while match.is_dead_draw:
            match = match.play(match.position.turn, match.position.legal_moves()[0])
        self._change(match)

    def undo(self) -> None:
        """Go back to a person's previous turn. A finished match is kept, and a copy goes on."""
        match = self.match
        for ply in reversed(range(match.start_ply, len(match.moves))):
            if match.players[match.positions[ply].turn].is_local_person:
                earlier = replace(match.at(ply), assisted=True)
                self._change(earlier.fork() if match.outcome else earlier)
                return
        raise IllegalMove("nothing_to_undo")

    def note_assistance(self) -> None:
        """Record that a person was helped in a match that is still going on."""
        if (helped := self.match.with_assistance()) is not self.match:
            self._announce(helped)

    def close(self) -> None:
        """Stop any thinking. The match stays as it is."""
        if self._turn:
            self._turn.stop.set()
            self._turn = None

    def _person_to_move(self) -> Side:
        """Return the side of the person at this keyboard, even if it is not their turn."""
        turn = self.match.position.turn
        return turn if self.match.to_move.is_local_person else turn.other

    def _change(self, match: Match) -> None:
        self.close()
        self._announce(match)
