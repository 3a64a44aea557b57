"""What there is to draw on a board, and in which colours."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

from textual.color import Color

from ttt_tui.match import Mark, Match
from ttt_tui.rules import Cell, Move, Side, name_of

Tone = Literal["good", "even", "bad"]
LAST, WINNING, BEST = "•", "★", "◆"
LIT = "░"
"""What shows that an empty cell is lit, in a terminal without colour."""
FLAGS: Mapping[Mark, str] = {"X": "▲", "O": "△"}
ARRIVAL_FRAMES, CELEBRATION_FRAMES = 6, 36


class Note(NamedTuple):
    """Text that is shown on an empty cell, such as the value of its move."""

    lines: tuple[str, ...]
    short: str
    """At most three characters, shown where the lines do not fit."""
    tone: Tone = "even"
    heat: float = 0
    """From 0 to 1: how strongly to tint the cell."""


class Highlight(NamedTuple):
    """What the coach points at, on cells that need not be playable."""

    area: frozenset[Cell] = frozenset()
    """The cells to light up."""
    notes: Mapping[Cell, Note] = {}
    """Notes of one character, which also show on a piece. A note on the cell's move hides one."""


class Tile(NamedTuple):
    """What one cell of the board shows."""

    mark: Mark | None = None
    preview: Mark | None = None
    digit: str = ""
    cursor: bool = False
    last: bool = False
    winning: bool = False
    faded: bool = False
    arrival: float = 1
    """How far, from 0 to 1, the piece has come into view."""
    note: Note | None = None
    flags: tuple[Mark, ...] = ()
    """The players for whom this empty cell is flagged, for example as their threat."""
    row: str = ""
    """Where pieces fall, a flag names its row, since odd and even rows differ in worth."""
    lit: bool = False

    @property
    def sign(self) -> str:
        """The character that singles out a winning, noted or last piece, even without colour."""
        if self.note and not self.winning:
            return self.note.short
        return WINNING if self.winning else LAST if self.last else ""


class MoveAnimation(NamedTuple):
    """One frame of the last piece's arrival, and then of the celebration if it won.

    The default is a board at rest.
    """

    frame: int = 0
    frames: int = 0

    @classmethod
    def start(cls, match: Match) -> Self:
        """Return the first frame for a match's last move."""
        return cls(1, ARRIVAL_FRAMES + (CELEBRATION_FRAMES if match.winner else 0))

    @property
    def is_over(self) -> bool:
        return self.frame >= self.frames

    @property
    def arrival(self) -> float:
        """How far the piece has arrived, from 0 to 1."""
        return 1 if self.is_over else min(self.frame / ARRIVAL_FRAMES, 1)

    @property
    def celebration(self) -> float:
        """How far the celebration has come, from 0 to 1."""
        return 1 if self.is_over else max(self.frame - ARRIVAL_FRAMES, 0) / CELEBRATION_FRAMES


@dataclass(frozen=True)
class Scene:
    """All that a board shows at one moment. The fields are those of the `Board` widget."""

    match: Match
    notes: Mapping[Move, Note] = field(default_factory=dict)
    flags: Mapping[Side, frozenset[Cell]] = field(default_factory=dict)
    cursor: Move | None = None
    """The move under the cursor, or None if no cursor is shown."""
    picked_board: int | None = None
    preview: bool = True
    animation: MoveAnimation = field(default_factory=MoveAnimation)
    highlight: Highlight = field(default_factory=Highlight)
    is_sample: bool = False
    numbers_rows: bool = False

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The moves on offer. A resignation leaves moves in the position, but none here."""
        return () if self.match.outcome else self.match.position.legal_moves()

    @property
    def previewed_move(self) -> Move | None:
        """The move under the cursor, if its effect is to be shown."""
        return self.cursor if self.preview and self.cursor in self.legal_moves else None

    @property
    def cursor_cell(self) -> Cell | None:
        """The cell in which the cursor is drawn. Over a full column, that is its top."""
        if self.cursor is None:
            return None
        if self.cursor in self.legal_moves:
            return self.match.position.cell_for(self.cursor)
        return self.match.game.shape.first_cell_of(self.cursor)

    @property
    def is_arriving(self) -> bool:
        """Whether the last piece is still on its way."""
        return self.animation.arrival < 1

    @property
    def winning_cells(self) -> frozenset[Cell]:
        """The cells that decided the game, once the last piece has come to rest."""
        outcome = self.match.outcome
        return outcome.cells if outcome and not self.is_arriving else frozenset()

    @property
    def is_celebrated(self) -> bool:
        """Whether there is a win, other than a win over the only person at this keyboard."""
        winner = self.match.winner
        return bool(winner and (winner.is_local_person or not self.match.has_local_person))

    def tiles(self, label: Callable[[Move], str] = name_of) -> list[Tile]:
        """Return a tile for each cell. `label` gives the text for the cell of a legal move."""
        match, position, winning = self.match, self.match.position, self.winning_cells
        last = match.cell_of(match.ply - 1) if match.moves and not self.is_sample else None
        notes = {position.cell_for(move): self.notes.get(move) for move in self.legal_moves}
        labels = {position.cell_for(move): label(move) for move in self.legal_moves}
        tiles = [
            Tile(
                digit="" if self.is_sample else labels.get(cell, ""),
                note=notes.get(cell) or self.highlight.notes.get(cell),
                flags=self._flags(cell),
            )
            if side is None
            else Tile(
                match.players[side].mark,
                note=self.highlight.notes.get(cell),
                last=cell == last,
                winning=cell in winning,
                faded=bool(winning) and cell not in winning,
                arrival=self.animation.arrival if cell == last else 1,
            )
            for cell, side in enumerate(position.cells)
        ]
        # Just after a change of game, the area may still be that of a larger board.
        for lit in self.highlight.area.intersection(range(len(tiles))):
            tiles[lit] = tiles[lit]._replace(lit=True)
        if (cell := self.cursor_cell) is not None and self.legal_moves:
            preview = None if self.previewed_move is None else match.to_move.mark
            tiles[cell] = tiles[cell]._replace(cursor=True, preview=preview)
        return tiles

    def _flags(self, cell: Cell) -> tuple[Mark, ...]:
        players = self.match.players
        return tuple([players[side].mark for side, cells in self.flags.items() if cell in cells])


class TerminalColour(Color):
    """One of the terminal's own colours. The app cannot know how it looks, and so cannot mix it."""

    def blend(self, destination: Color, factor: float, alpha: float | None = None) -> Color:  # type: ignore[override]
        """Return whichever colour would make up most of the mixture."""
        return destination if factor >= 0.5 else self

    def get_contrast_text(self, alpha: float = 0.95) -> Color:  # type: ignore[override]
        return TerminalColour(*Color.parse("ansi_default"))


class Palette(NamedTuple):
    """The theme's colours and the players' symbols."""

    paper: Color
    text: Color
    accent: Color
    x: Color
    o: Color
    good: Color
    bad: Color
    o_disc: Color
    symbols: tuple[str, str]
    plain: bool
    """Whether there are no tints, so that shapes must say everything."""

    @classmethod
    def of(cls, variables: Mapping[str, str], symbols: tuple[str, str], no_color: bool) -> Self:
        """Build a palette from a theme's CSS variables."""
        names = ("background", "foreground", "primary", "mark-x", "mark-o", "success", "error")
        colours = [Color.parse(variables[name]) for name in (*names, "disc-o")]
        if is_ansi := colours[0].ansi is not None:
            colours = [TerminalColour(*colour) for colour in colours]
        paper, text, accent, x, o, good, bad, o_disc = colours
        return cls(paper, text, accent, x, o, good, bad, o_disc, symbols, no_color or is_ansi)

    @property
    def dim(self) -> Color:
        return self.paper.blend(self.text, 0.45)

    def ink(self, mark: Mark) -> Color:
        return self.x if mark == "X" else self.o

    def disc(self, mark: Mark) -> Color:
        return self.x if mark == "X" else self.o_disc

    def symbol(self, mark: Mark) -> str:
        return self.symbols[mark == "O"]

    def tone(self, tone: Tone) -> Color:
        return {"good": self.good, "even": self.text, "bad": self.bad}[tone]

    def glow(self, tone: Tone) -> Color:
        """Return the tint behind a note."""
        return self.accent if tone == "even" else self.tone(tone)
