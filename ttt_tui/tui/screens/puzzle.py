"""Puzzles, which get harder as the streak grows."""

from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.content import Content

from ttt_tui.analysis.analyser import Analysis, analyse
from ttt_tui.coach.puzzles import Puzzle, from_mistakes, generate
from ttt_tui.config.lineup import against_computer
from ttt_tui.errors import TttError
from ttt_tui.match import Match
from ttt_tui.referee import ComputerTurn, LocalReferee
from ttt_tui.rules import Game, Move, Position
from ttt_tui.summary import describe_option, game_title
from ttt_tui.text import say
from ttt_tui.tui.host import host
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.board_page import BoardPage
from ttt_tui.tui.widgets.coach import option_notes
from ttt_tui.tui.widgets.table import board_with_panel
from ttt_tui.tui.widgets.text import Text
from ttt_tui.tui.wording import mark_content
from ttt_tui.tui.work import preload, stoppable

OWN_EVERY = 3
"""Every so many puzzles, one comes from the player's own games if it can."""
RECENT_GAMES = 12


class PuzzleScreen(BoardPage):
    """Any best move is accepted, and `hard` defends."""

    BINDINGS = [
        key("n", "next", "next"),
        key("a,i", "reveal", "reveal"),
        key("g", "switch_game", "game"),
    ]

    def __init__(self) -> None:
        super().__init__("", Match.blank(host(self).settings.rules))
        self.brief = Text(classes="brief")
        self.streak = self.best_streak = 0
        self.puzzle: Puzzle | None = None
        self._asked: Analysis | None = None
        """The position in which the player is to move, while they are."""
        self._solved = self._missed = False
        self._seen: set[Position] = set()

    def content(self) -> ComposeResult:
        yield board_with_panel(self.board, self.brief)
        yield self.status

    def on_mount(self) -> None:
        self._set_puzzle()

    def choose(self, move: Move) -> None:
        if self._solved:
            self.action_next()
        if not (self.puzzle and (asked := self._asked)):
            return
        self.board.match.game.play(asked.position, move)
        option = asked.option(move)
        if option in asked.best:
            self._asked = None
            self.referee.play(move)
            turn = self.puzzle.kind == "win" and self.referee.computer_turn()
            self._defend(turn) if turn else self._solve()
        elif option.result == "win":
            self.status.warn(say("puzzle.slower"))
        else:
            self._miss()
            self.status.warn(say("puzzle.wrong", result=describe_option(option)))

    def action_next(self) -> None:
        if self.puzzle and not self._solved:
            self._miss()
        self._set_puzzle()

    def action_reveal(self) -> None:
        if self._asked:
            self._miss()
            self.board.show(self.board.match, option_notes(self._asked))

    def action_switch_game(self) -> None:
        host(self).action_switch_game()
        self.streak = self.best_streak = 0
        self._set_puzzle()

    def _miss(self) -> None:
        self._missed, self.streak = True, 0
        self._describe()

    def _set_puzzle(self) -> None:
        self.puzzle, self._asked, self._solved, self._missed = None, None, False, False
        game = host(self).settings.rules
        self.set_heading(say("puzzle.title", game=game_title(game.key)))
        self.board.show(Match.blank(game), preview=False)
        self.status.report(say("puzzle.searching"), busy=True)
        self._describe()
        self.load_solver(game)
        self._find(game)

    @work(exclusive=True)
    async def _find(self, game: Game) -> None:
        app, puzzle = host(self), None
        await app.first_frame.wait()
        if len(self._seen) % OWN_EVERY == OWN_EVERY - 1:
            matches = await self._recent_games(game)
            puzzle = await stoppable(partial(from_mistakes, matches, seen=self._seen))
        puzzle = puzzle or await stoppable(
            partial(generate, game, self.streak, app.rng, seen=self._seen)
        )
        self.puzzle = puzzle
        self._seen.add(puzzle.analysis.position)
        start = Match.begin(game, Match.blank(game).players, puzzle.moves)
        match = against_computer(app.settings._replace(difficulty="hard"), start)
        self.referee = LocalReferee(match, app.rng)
        self.referee.subscribe(partial(self.board.show, preview=False))
        self._ask(puzzle.analysis, self._goal(puzzle))
        self._describe()

    async def _recent_games(self, game: Game) -> list[Match]:
        if not await host(self).archive.exists():
            return []
        await preload("ttt_tui.storage.history")
        from ttt_tui.storage.history import Filter, latest

        wanted = Filter(game.key, "anyone", "finished")
        try:
            return await host(self).archive.read(partial(latest, wanted=wanted, limit=RECENT_GAMES))
        except TttError as error:
            host(self).complain(error)
            return []

    @work(exclusive=True)
    async def _defend(self, turn: ComputerTurn) -> None:
        self.status.report(say("puzzle.defending"), busy=True)
        self.referee.finish_turn(turn, await stoppable(lambda _: turn.think(), turn.stop))
        match = self.referee.match
        analysis = await stoppable(partial(analyse, match.game, match.position))
        self._ask(analysis, say("puzzle.go_on", moves=analysis.best[0].turns))

    def _solve(self) -> None:
        self._solved = True
        self.streak += not self._missed
        self.best_streak = max(self.best_streak, self.streak)
        self.status.report(Content.styled(f"✓ {say('puzzle.solved')}", "bold $text-success"))
        self._describe()

    def _ask(self, analysis: Analysis, words: str) -> None:
        self._asked = analysis
        match = self.referee.match
        self.board.show(match)
        mark = mark_content(match.to_move.mark, host(self).settings.symbols)
        self.status.report(Content.assemble(mark, "  ", words))

    def _goal(self, puzzle: Puzzle) -> str:
        return say(f"puzzle.{puzzle.kind}", moves=puzzle.depth)

    def _describe(self) -> None:
        lines = [Content.styled(say("puzzle.streak", count=self.streak), "bold")]
        lines += [
            Content.styled(say("puzzle.best", count=self.best_streak), "$foreground 60%"),
            Content(),
        ]
        if puzzle := self.puzzle:
            lines.append(Content.styled(self._goal(puzzle), "bold $text-primary"))
            lines.append(
                Content(
                    say(
                        f"puzzle.{puzzle.kind}_{'now' if puzzle.depth == 1 else 'about'}",
                        moves=puzzle.depth,
                    )
                )
            )
            if puzzle.own:
                lines += [Content(), Content.styled(say("puzzle.own"), "italic")]
        self.brief.update(Content("\n").join(lines))
