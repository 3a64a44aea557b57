"""Lists the games. Nothing outside its engines and learners knows a game by name."""

from ttt_tui.errors import BadInput
from ttt_tui.games.connect4 import COLUMNS, ROWS, Connect4
from ttt_tui.games.guesses import guess_connect4, guess_ultimate, no_guess
from ttt_tui.games.tictactoe import TicTacToe
from ttt_tui.games.ultimate import Ultimate, no_line_is_left
from ttt_tui.rules import Game, RatedOpponent
from ttt_tui.shapes import CellGrid, ColumnGrid, NestedGrid

LONG_CAST = "newcomer", "beginner", "casual", "regular", "tactician", "expert", "master"

TICTACTOE = Game(
    "tictactoe",
    TicTacToe(),
    CellGrid(rows=3, columns=3),
    evaluate=no_guess,
    must_block=True,
    draws_when_full=True,
    ideas="ttt_tui.coach.ideas.tictactoe",
    specialists=("cunning",),
    learners=("learner", "menace"),
    learner_class="ttt_tui.learning.matchboxes.learner:Matchboxes",
    ladder=(
        RatedOpponent("easy", 400),
        RatedOpponent("depth-1", 459),
        RatedOpponent("normal", 738),
        RatedOpponent("depth-5", 840),
        RatedOpponent("hard", 939, unbeatable=True),
    ),
    cast=("newcomer", "beginner", "casual", "tactician", "perfect"),
    off_ladder=(
        RatedOpponent("depth-2", 736),
        RatedOpponent("depth-3", 766),
        RatedOpponent("depth-4", 791),
        RatedOpponent("depth-6", 937),
        RatedOpponent("depth-7", 937),
        RatedOpponent("depth-8", 944),
        RatedOpponent("depth-9", 939),
        RatedOpponent("cunning", 952),
    ),
)

CONNECT4 = Game(
    "connect4",
    Connect4(),
    ColumnGrid(ROWS, COLUMNS),
    evaluate=guess_connect4,
    slack=60,
    line=4,
    must_block=True,
    draws_when_full=True,
    solver="ttt_tui.analysis.connect4",
    ideas="ttt_tui.coach.ideas.connect4",
    learners=("learner",),
    learner_class="ttt_tui.learning.tuples.learner:TupleLearner",
    ladder=(
        RatedOpponent("easy", 400),
        RatedOpponent("normal", 917),
        RatedOpponent("depth-2", 1071),
        RatedOpponent("depth-3", 1267),
        RatedOpponent("depth-4", 1446),
        RatedOpponent("depth-6", 1730),
        RatedOpponent("depth-9", 1944),
        RatedOpponent("hard", 2748),
    ),
    cast=(*LONG_CAST, "perfect"),
    off_ladder=(
        RatedOpponent("depth-1", 585),
        RatedOpponent("depth-5", 1590),
        RatedOpponent("depth-7", 1746),
        RatedOpponent("depth-8", 1838),
    ),
)

ULTIMATE = Game(
    "ultimate",
    Ultimate(),
    NestedGrid(),
    evaluate=guess_ultimate,
    slack=6,
    estimator="ttt_tui.analysis.ultimate",
    ideas="ttt_tui.coach.ideas.ultimate",
    is_dead_draw=no_line_is_left,
    deepest=7,
    offers_rules=True,
    ladder=(
        RatedOpponent("easy", 400),
        RatedOpponent("normal", 682),
        RatedOpponent("depth-1", 963),
        RatedOpponent("mcts-2", 1354),
        RatedOpponent("mcts-20", 1631),
        RatedOpponent("mcts-200", 1943),
        RatedOpponent("mcts-2000", 2158),
        RatedOpponent("hard", 2587),
    ),
    cast=(*LONG_CAST, "champion"),
    off_ladder=(
        RatedOpponent("depth-2", 1460),
        RatedOpponent("depth-3", 1567),
        RatedOpponent("depth-4", 1697),
        RatedOpponent("depth-5", 1755),
        RatedOpponent("depth-6", 1788),
        RatedOpponent("depth-7", 2028),
        RatedOpponent("mcts-20000", 2323),
    ),
)

GAMES = {game.key: game for game in (TICTACTOE, CONNECT4, ULTIMATE)}
DEFAULT_GAME = TICTACTOE.key


def game_named(name: str) -> Game:
    """Look a game up, in any letter case."""
    if game := GAMES.get(name.strip().lower()):
        return game
    raise BadInput("unknown_game", name=name, choices=", ".join(GAMES))
