"""What the server and its clients say to each other. Both sides check it against these models."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import AfterValidator, AwareDatetime, BaseModel, Field, StrictBool, StrictInt

from ttt_tui.analysis.analyser import Result
from ttt_tui.config.names import check_name
from ttt_tui.errors import BadInput
from ttt_tui.match import Mark
from ttt_tui.text import explain

PROTOCOL = 1
"""Rises only with a change that older clients could not follow."""


def _checked_name(text: str) -> str:
    try:
        return check_name(text)
    except BadInput as error:
        raise ValueError(explain(error)) from error


Name = Annotated[str, AfterValidator(_checked_name)]
Digit = Annotated[str, Field(pattern="^[1-9]$", examples=["5"])]
Moves = Annotated[str, Field(pattern="^[1-9]{0,99}$")]
Secret = Annotated[str, Field(pattern="^[0-9a-f]{16,64}$")]
Winner = Literal["X", "O", "Tie"]
Ending = Literal["line", "full_board", "resigned"]


class Health(BaseModel):
    status: Literal["ok"] = "ok"
    version: str
    protocol: int


class Problem(BaseModel):
    reason: str
    """A code that programs can rely on."""
    detail: str


class NewGame(BaseModel):
    opponent: str | None = Field(default=None, examples=["hard"])
    computer_first: StrictBool = False
    name: Name = ""


class Joining(BaseModel):
    invite: str
    name: Name = ""


class MoveSent(BaseModel):
    move: Digit
    ply: StrictInt = Field(ge=1, description="The number of the move being sent, from 1.")


class StoredGame(BaseModel):
    id: UUID
    game: str
    moves: Moves
    first: Mark
    winner: Winner | None
    ending: Ending | None
    created_at: AwareDatetime
    x_name: Name
    x_opponent: Name | None
    o_name: Name
    o_opponent: Name | None


class GameView(StoredGame):
    waiting: bool = Field(description="Whether the second seat is still free.")
    present: list[Mark] = Field(description="The seats that have a WebSocket open.")
    rematch_offers: list[Mark]
    next_game: UUID | None = Field(description="The rematch, once both have agreed to it.")


class Seated(GameView):
    token: Secret
    invite: Secret | None = None


class GamePage(BaseModel):
    games: list[StoredGame]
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
    move: Digit
    result: Result
    plies: int


class PositionValue(BaseModel):
    game: str
    moves: Moves
    outcome: Literal["first", "second", "draw"] | None
    result: Result | None
    plies: int | None
    best: list[Digit]
    options: list[OptionValue]
