"""Records the README's demo and the manual's pictures. It needs Chromium.

Run it with `uv run python -m docs.pictures.record`.
"""

import re
from dataclasses import replace
from random import Random

from docs.pictures.film import Film
from tests.games.known import ULTIMATE_WIN
from tests.helpers import played
from tests.online.phone import PHONE, Guest, chromium
from ttt_tui.analysis.analyser import analyse
from ttt_tui.games import CONNECT4, TICTACTOE
from ttt_tui.match import Match, Player
from ttt_tui.referee import LocalReferee
from ttt_tui.rules import Game, name_of

ANN = Player("Ann", "X")
WARMED_UP = r"\A(?!.*Warming up)"
LISTED_MOVE = r"\d\. [XO] (\d)\b"


def play_to_win(film: Film, game: Game) -> None:
    """Read the moves off the screen, and answer each with the best."""
    while True:
        moves = game.parse("".join(re.findall(LISTED_MOVE, film.terminal.text())))
        best = analyse(game, game.position_after(moves)).best[0]
        film.press(name_of(best.move), 0.9)
        if best.plies == 1:
            break
        film.wait_for("Your turn")
    film.roll(2.4)


def menu(film: Film) -> None:
    with film.scene("", ready="Today"):
        film.roll(1)
        film.keep_still("menu")


def tictactoe(film: Film) -> None:
    with film.scene("--seed 1 --level 3 --from 12", ready="Your turn"):
        film.roll(1.5)
        play_to_win(film, TICTACTOE)


def loss_review_and_lesson(film: Film) -> None:
    players = ANN, Player("Computer", "O", "depth-4")
    with film.scene("", ready="Today", games=[played("335224256466", CONNECT4, players)]):
        film.terminal.read_for(1)  # Continue is offered once the history has been read.
        film.terminal.press("c")
        film.wait_for("Your turn")
        film.wait_for(WARMED_UP)
        film.press("left right", 0.4)
        film.keep_still("game")
        film.press("5", 1.2)
        film.press("4", 2.4)
        film.terminal.press("n")
        film.wait_for("Next time")
        film.roll(2.5)
        film.press("down", 3.5)
        film.keep_still("review")
        film.press("down down", 1.5)
        film.press("x", 3)
        film.keep_still("lesson")


def ultimate(film: Film) -> None:
    with film.scene(f"--seed 1 --game ultimate --from {ULTIMATE_WIN[:44]}", ready="Your turn"):
        film.wait_for(WARMED_UP)
        film.roll(0.6)
        film.press("right up down down", 0.5)
        film.keep_still("ultimate")
        film.press("enter", 1.4)


def phone(film: Film) -> None:
    device = PHONE | {"color_scheme": "dark", "device_scale_factor": 2}
    device["viewport"] = {"width": 320, "height": 568}  # The shape of the phone in the film.
    with film.scene("", ready="Settings"), chromium() as browser, Guest(browser, device) as guest:
        film.terminal.press("g", "o")
        film.wait_for("Host a game")
        film.terminal.press("o")
        film.wait_for("http://")
        guest.join(re.findall(r"http://\S+", film.terminal.text())[0])
        film.wait_for("Your turn")
        for ply, column in enumerate("44355"):
            if ply % 2:
                guest.tap(column)
            else:
                film.terminal.press(column)
            film.roll(0.3)
            guest.hears(f"column {column}.")
            film.hold_up(guest.page.screenshot())
            film.roll(0.7)
        film.roll(1.2)
        film.keep_still("phone")


def improving_player(games: int) -> list[Match]:
    """Simulate the Connect 4 games of a person who gets better, and climbs the ladder."""
    rng, matches = Random(1), []
    for number in range(games):
        level = CONNECT4.ladder[1 + 4 * number // games].opponent
        players = ANN, Player("Computer", "O", level)
        stand_in = ANN._replace(opponent=f"rated-{950 + 15 * number}")
        referee = LocalReferee(Match.begin(CONNECT4, (stand_in, players[1])), rng)
        matches.append(replace(referee.play_computers(), players=players))
    return matches


def statistics(film: Film) -> None:
    with film.scene("", ready="Today", games=improving_player(40)):
        film.terminal.press("right", "t")
        film.roll(8)
        film.keep_still("statistics")


def minimax(film: Film) -> None:
    with film.scene("board 5137", ready="Analysis"):
        film.press("e n c c", 0.6)
        film.keep_still("minimax")


def monte_carlo(film: Film) -> None:
    with film.scene(f"board --game ultimate {ULTIMATE_WIN[:44]}", ready=r"\d%"):
        film.press("e m", 3)
        film.keep_still("monte-carlo")


def training(film: Film) -> None:
    with film.scene("", ready="Today"):
        film.press("right n space", 1)
        film.terminal.read_for(50)
        film.roll(0.1)
        film.keep_still("training")


def main() -> None:
    demo = Film()
    for scene in (tictactoe, loss_review_and_lesson, ultimate, phone):
        scene(demo)
    demo.save("demo")
    for scene in (menu, statistics, minimax, monte_carlo, training):
        scene(Film())


if __name__ == "__main__":
    main()
