"""The requests and answers of the HTTP API. Both sides check them against these models."""

import secrets
from functools import cached_property
from typing import Annotated, Literal, get_args
from uuid import UUID

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    Field,
    PlainSerializer,
    StrictBool,
    StrictInt,
)

from ttt_tui.analysis.analyser import Result
from ttt_tui.config.names import MAX_NAME_LENGTH, check_name
from ttt_tui.errors import BadInput, MalformedMove
from ttt_tui.match import Mark, other_mark
from ttt_tui.rules import Game, Move
from ttt_tui.storage.records import stamp
from ttt_tui.text import explain, printable, say

PROTOCOL = 1
"""The API's version. It rises only with a change that older clients could not follow."""
GAMES_HEADER = "TTT-Games"
"""The header in which a client may list the games that it can show."""


def new_secret() -> str:
    """Return a new token or invite, of 96 random bits."""
    return secrets.token_hex(12)


def _checked_name(text: str) -> str:
    try:
        return check_name(text)
    except BadInput as error:
        raise ValueError(explain(error)) from error


Name = Annotated[str, AfterValidator(_checked_name)]
ShownName = Annotated[str, AfterValidator(lambda text: printable(text, 2 * MAX_NAME_LENGTH))]
MoveName = Annotated[str, Field(pattern="^[1-9][0-9]?$", examples=["5"])]
MoveNames = Annotated[str, Field(pattern="^[0-9]{0,400}$")]
Secret = Annotated[str, Field(pattern="^[0-9a-f]{16,64}$")]
Winner = Literal["X", "O", "Tie"]
RESULTS: tuple[Winner, ...] = get_args(Winner)
Ending = Literal["line", "full_board", "resigned"]


class Health(BaseModel):
    status: Literal["ok"] = "ok"
    version: str
    protocol: int


class Problem(BaseModel):
    """The body of a refusal."""

    reason: str
    """A code that programs can rely on."""
    detail: str


class NewGame(BaseModel):
    """The options for opening a game."""

    opponent: str | None = Field(default=None, examples=["hard"])
    computer_first: StrictBool = False
    name: Name = ""


class Joining(BaseModel):
    """A request for the invited seat."""

    invite: str
    name: Name = ""
    token: str = Field(
        default_factory=new_secret,
        pattern="^[0-9a-f]{24,64}$",
        description="A random token of the guest's own making, which makes a retry safe.",
    )


class MoveSent(BaseModel):
    """A request to play a move."""

    move: MoveName
    ply: StrictInt = Field(ge=1, description="The number of the move being sent, from 1.")

    def move_in(self, game: Game) -> Move:
        if len(self.move) != (digits := game.shape.digits_per_move):
            cause = say("online.move_digits", count=digits)
            raise BadInput("malformed_request", field="body.move", cause=cause)
        try:
            return game.parse(self.move)[0]
        except MalformedMove as error:
            raise MalformedMove(error.reason, **error.details | {"number": self.ply}) from error


class GameSummary(BaseModel, from_attributes=True):
    """A game as the list of finished games gives it."""

    id: UUID
    game: str
    moves: MoveNames
    ply: int = Field(default=0, description="The number of moves played.")
    first: Mark
    winner: Winner | None
    ending: Ending | None
    created_at: Annotated[AwareDatetime, PlainSerializer(stamp)]
    x_name: ShownName
    x_opponent: ShownName | None
    o_name: ShownName
    o_opponent: ShownName | None

    def name_of(self, mark: Mark) -> str:
        return self.x_name if mark == "X" else self.o_name


class GameView(GameSummary):
    """A game with the state of its seats, as every request and event gives it."""

    waiting: bool = Field(description="Whether the second seat is still free.")
    present: list[Mark] = Field(description="The seats that are connected.")
    left: list[Mark] = Field(default=[], description="The seats that left, and have not returned.")
    reinviting: bool = Field(default=False, description="Whether a seat is on offer again.")
    invited: Mark = Field(default="O", description="The seat that the latest invite is for.")
    rematch_offers: list[Mark]
    next_game: UUID | None = Field(description="The rematch, once both have agreed to it.")
    joined: bool = Field(default=True, description="Whether the game ever had a second player.")
    series: UUID = Field(description="The first game between these seats.")
    score: dict[Winner, int] = Field(default={}, description="Of the series, with this game.")
    called_off: bool = Field(default=False, description="Whether it ended without a result.")
    seen_by: list[Mark] = Field(default=[], description="The seats that have seen how it ended.")
    hosted: bool = Field(default=False, description="Whether X's own app is the server.")

    @property
    def is_over(self) -> bool:
        return self.called_off or self.winner is not None

    @property
    def is_inviting(self) -> bool:
        """Whether the latest invite can still be used."""
        return self.waiting or self.reinviting

    @property
    def to_move(self) -> Mark:
        return self.first if self.ply % 2 == 0 else other_mark(self.first)

    @cached_property
    def text(self) -> str:
        """The view as JSON, which is made once for all listeners."""
        return self.model_dump_json()


class Seated(GameView):
    """A game with the secrets of the seat that has just been taken."""

    token: Secret
    invite: Secret | None = Field(default=None, exclude_if=lambda invite: invite is None)


class Invited(GameView):
    """A game with a new invite for the other player's seat."""

    invite: Secret


class GamePage(BaseModel):
    games: list[GameSummary]
    next: UUID | None


class MoveRecord(BaseModel, extra="allow"):
    game_id: UUID
    game_type: str
    created_at: str
    winner: Winner | None
    ply: int
    player: Mark
    row: int
    col: int
    timestamp: str


class OptionValue(BaseModel):
    move: MoveName
    result: Result | None
    plies: int | None
    chance: float
    visits: int | None = None
    """The playouts that it got. It is left out where values are exact."""


class PositionValue(BaseModel):
    game: str
    moves: MoveNames
    outcome: Literal["first", "second", "draw"] | None
    result: Result | None
    plies: int | None
    chance: float | None
    best: list[MoveName]
    idea: str | None
    why: str | None
    options: list[OptionValue]
