"""`ttt` itself, which opens the app."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Context, Exit, Option

from ttt_tui import __version__
from ttt_tui.cli.entrants import open_bots
from ttt_tui.cli.launch import launch
from ttt_tui.cli.options import GAME_HELP, Seed
from ttt_tui.config.settings import check_setting, load_settings
from ttt_tui.errors import BadInput
from ttt_tui.opponents.ladders import level_at
from ttt_tui.text import explain

if TYPE_CHECKING:
    from ttt_tui.tui.app import TttApp


def _option(metavar: str, help: str, *names: str) -> Any:
    return Option(*names, metavar=metavar, help=help)


def play(
    context: Context,
    mode: Annotated[
        str | None, _option("pvp|pvc|cvc", "Two players, against the computer, or two computers.")
    ] = None,
    easy: Annotated[bool, Option("--easy", help="The computer plays at random.")] = False,
    normal: Annotated[bool, Option("--normal", help="It takes wins and blocks losses.")] = False,
    hard: Annotated[bool, Option("--hard", help="It plays its best.")] = False,
    depth: Annotated[
        list[int] | None, Option(min=1, max=9, metavar="N", help="It looks N moves ahead.")
    ] = None,
    level: Annotated[list[int] | None, _option("N", "A level of the game's ladder.")] = None,
    difficulty: Annotated[
        list[str] | None, _option("NAME", "Any opponent by name, or the path of a bot.")
    ] = None,
    symbol: Annotated[str | None, _option("X|O", "Your mark.")] = None,
    first: Annotated[str | None, _option("alternate|human|computer|random", "Who starts.")] = None,
    symbols: Annotated[str | None, _option("A,B", "Shown in place of X and O.")] = None,
    game: Annotated[str | None, _option("NAME", GAME_HELP)] = None,
    start: Annotated[str | None, _option("MOVES", "Start from this position.", "--from")] = None,
    coach: Annotated[bool, Option("--coach", help="A coach stops you after a mistake.")] = False,
    seed: Seed = None,
    version: Annotated[bool, Option("--version", help="Print the version.")] = False,
) -> None:
    """Tic-tac-toe, Connect 4 and Ultimate. Opens the menu or, given any option, a game."""
    if version:
        print(f"ttt {__version__}")
        raise Exit
    flags = {"easy": easy, "normal": normal, "hard": hard}
    opponents = [name for name, given in flags.items() if given]
    opponents += [*(f"depth-{plies}" for plies in depth or ()), *(difficulty or ())]
    options = {"mode": mode, "symbol": symbol, "first": first, "symbols": symbols, "game": game}
    given: dict[str, Any] = {key: value for key, value in options.items() if value is not None}
    given |= {"coach": True} if coach else {}
    straight_to_board = bool(given or opponents or level) or start is not None or seed is not None
    if context.invoked_subcommand:
        if straight_to_board:
            raise BadInput("options_before_command", command=context.invoked_subcommand)
        return

    values = {key: _checked(key, text) for key, text in given.items()}
    chosen = load_settings()[0].changed(**values).chosen_game
    moves = chosen.parse(start or "")
    if chosen.position_after(moves).outcome:
        raise BadInput("finished_position")
    opponents += [level_at(chosen, number).opponent for number in level or ()]
    if len(opponents) > 1:
        raise BadInput("two_opponents", names=", ".join(opponents))
    if (opponents or coach) and values.setdefault("mode", "pvc") == "pvp":
        raise BadInput("opponent_in_pvp")

    async def open_board(app: "TttApp") -> None:
        match = app.new_match(moves=moves)
        # Someone who names only a game may be new to it. Whoever says more wants the board.
        names_only_game = given.keys() == {"game"} and not (opponents or moves) and seed is None
        await (app.play_new if names_only_game else app.play)(match)

    with open_bots(chosen, opponents) as (names, bots):
        if names:
            values |= {"levels": {chosen.key: names[0]}, "second_opponent": ""}
        launch(open_board if straight_to_board else None, seed=seed, bots=bots, **values)


def _checked(key: str, text: Any) -> Any:
    """Return the setting that an option gives, or raise an error that names the option."""
    try:
        return check_setting(key, text.split(",") if key == "symbols" else text)
    except BadInput as error:
        raise BadInput("bad_option", option=f"--{key}", cause=explain(error)) from error
