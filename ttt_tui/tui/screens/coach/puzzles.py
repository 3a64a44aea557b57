"""The screen for puzzles that suit the player, and for the daily puzzle."""

from contextlib import suppress
from datetime import date
from functools import partial

from textual import events, on, work
from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var

from ttt_tui.coach.ideas import Finding, Idea
from ttt_tui.coach.ideas.words import name_idea
from ttt_tui.coach.variations import match_from_moves
from ttt_tui.config.settings import Settings
from ttt_tui.errors import TttError
from ttt_tui.match import Match
from ttt_tui.practice import puzzle_words as words
from ttt_tui.practice.attempts import Attempt
from ttt_tui.practice.course import ideas_in_order, lesson_on
from ttt_tui.practice.puzzle_run import PuzzleRun
from ttt_tui.practice.puzzles import today
from ttt_tui.progress.reviewing import recent_play
from ttt_tui.progress.standing import puzzle_progress
from ttt_tui.rules import Game, Move, Moves
from ttt_tui.storage.puzzles import save_event
from ttt_tui.storage.records import PuzzleEvent
from ttt_tui.summary import game_title
from ttt_tui.text import say
from ttt_tui.threads import run_stoppable
from ttt_tui.tui.board.scene import Highlight
from ttt_tui.tui.engines import using_engine
from ttt_tui.tui.input_rules import ContentAppeared
from ttt_tui.tui.keys import EARLY, key
from ttt_tui.tui.screens.board_page import BoardPage
from ttt_tui.tui.widgets.advice import Advice
from ttt_tui.tui.widgets.attempt_panel import ATTEMPT_KEYS, AttemptPanel, attempt_status
from ttt_tui.tui.widgets.coach_panel import HINT_KEY, STUDY_KEYS, CoachPanel
from ttt_tui.tui.widgets.dialog import Dialog
from ttt_tui.tui.widgets.menu import Menu, MenuEntry
from ttt_tui.tui.widgets.text import PlainText


class PuzzleScreen(BoardPage):
    """Shows a `PuzzleRun`, with its task and a coach. Any help from the coach gives a puzzle up."""

    BINDINGS = [
        key("c", "share", "copy", rank=EARLY),
        key("n", "next", "next", rank=EARLY),
        key("left", "step(-1)", "step", "←→", rank=EARLY, priority=True),
        key("right", "step(1)", priority=True),
        key("b", "analyse", "board", rank=EARLY),
        HINT_KEY,
        *ATTEMPT_KEYS,
        key("x", "learn", "learn"),
        key("t", "choose_idea", "idea"),
        key("plus,equals_sign", "level(1)", "level", "-+"),
        key("minus", "level(-1)"),
        key("d", "daily", "daily"),
        key("g", "app.switch_game", "game"),
        *STUDY_KEYS,
    ]

    run: var[PuzzleRun] = var(None, init=False, bindings=True)  # type: ignore[arg-type]
    """The puzzles of one game. `mutate_reactive` announces each change to them."""
    attempt: var[Attempt | None] = var(None)
    card: var[Advice | None] = var(None)

    def __init__(self, day: date | None = None, idea: Idea | None = None) -> None:
        """It starts with a `day`'s puzzle, or keeps to one `idea`, if given either."""
        game = self.app.settings.chosen_game
        super().__init__("", Match.blank(game))
        self.set_reactive(PuzzleScreen.run, PuzzleRun(game, self.app.rng, self._save, day, idea))
        self.standing, self.panel, self.coach = PlainText(), AttemptPanel(), CoachPanel(self.board)

    def compose_panel(self) -> ComposeResult:
        yield self.standing
        yield self.panel.data_bind(BoardPage.match, PuzzleScreen.attempt, PuzzleScreen.card)
        yield self.coach.data_bind(BoardPage.match)

    def on_help_given(self) -> None:
        if self.panel.shows_answer and self.coach.hint_step:  # The move is no secret any more.
            self.coach.action_hint()
        self.run.concede()
        self.mutate_reactive(PuzzleScreen.run)

    def play_move(self, move: Move) -> None:
        if self.attempt and self.attempt.state == "solved":
            self._next_puzzle()
        else:
            self.panel.play(move)

    async def delay_key(self, key: events.Key) -> None:
        await self.panel.delay_key(key)

    def on_attempt_panel_advanced(self, message: AttemptPanel.Advanced) -> None:
        self.run.advance(message.attempt)
        self.mutate_reactive(PuzzleScreen.run)

    def watch_run(self, run: PuzzleRun) -> None:
        title = "puzzle.daily_title" if run.is_daily else "puzzle.title"
        self.heading = say(title, game=game_title(run.game.key))
        self.coach.is_allowed = not (self.is_busy or (run.attempt and run.attempt.side_line))
        if not run.attempt and run.has_begun:
            return  # The last puzzle stays in view until the next is found, mostly at once.
        first, _, rest = words.describe_standing(run).partition("\n")
        self.standing.update(Content.assemble((first, "bold"), rest and f"\n{rest}"))
        moves = run.attempt.moves_shown if run.attempt else ()
        if (self.match.game, self.match.moves) != (run.game, moves):
            self.match = self._match_of(moves)

    def watch_settings(self, before: Settings, settings: Settings) -> None:
        if before.game != settings.game:
            self._start_run(settings.chosen_game, self.run.day if self.run.is_daily else None)

    def compute_attempt(self) -> Attempt | None:
        return self.run.attempt

    def compute_card(self) -> Advice | None:
        """Give the task, or later the idea with its cells lit, unless the coach needs the room."""
        attempt, finding = self.run.attempt, self._finding
        if not attempt or self.coach.advice:
            return None
        if not finding:
            text = words.describe_puzzle(attempt.puzzle, self.run.day)
            return Advice(words.describe_goal(attempt.puzzle), text, summary="")
        title, text = name_idea(finding.idea), words.describe_solution(self.match, attempt, finding)
        return Advice(title, text, highlight=Highlight(attempt.area(self.run.game)), summary=title)

    def compute_status_text(self) -> Content:
        if not (attempt := self.run.attempt):
            return Content(say("puzzle.warming_up" if self.is_warming_up else "puzzle.searching"))
        if attempt.state == "solved":
            solved = Content.styled(f"✓ {say('puzzle.solved')}", "bold $text-success")
            return Content("\n").join(filter(None, (solved, self.brief_advice)))
        task = attempt_status(attempt, self.mark_to_move)
        line = self.second_digit_prompt or self.brief_advice or task
        if attempt.was_helped and not self.window.is_short:
            cost = say("puzzle.helped_daily" if self.run.is_daily else "puzzle.helped")
            return Content.assemble(line, "\n", (cost, "$text-warning"))
        return line

    def compute_is_busy(self) -> bool:
        return not self.run.attempt or self.run.attempt.state == "defending"

    def compute_previews_move(self) -> bool:
        return bool(self.run.attempt and self.run.attempt.awaits_player)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "share":
                return bool(words.line_to_share(self.run))
            case "daily":
                return not (self.run.is_daily and self.run.day == today())
            case "level":
                return self.run.has_begun and not (self.run.is_daily or self.run.focus)
            case "step" | "analyse":
                return bool(self.run.attempt and self.run.attempt.state == "solved")
            case "learn":
                return bool(self._finding)
        return super().check_action(action, parameters)

    def action_next(self) -> None:
        if not self.run.is_daily:  # That one can be left for later.
            self.run.concede()
        self._next_puzzle()

    def action_step(self, plies: int) -> None:
        """Go back or forward through the moves of a solved puzzle."""
        if attempt := self.run.attempt:
            ply = max(self.match.ply + plies, len(attempt.puzzle.moves))
            self.match = self._match_of(attempt.moves[:ply])

    def action_analyse(self) -> None:
        if attempt := self.run.attempt:
            self.app.open("analysis", self._match_of(attempt.moves), len(attempt.puzzle.moves))

    def action_level(self, step: int) -> None:
        level = self.run.progress.level
        self.run.pick_level(level + step)
        if self.run.is_held:
            self.mutate_reactive(PuzzleScreen.run)
            self.notify(say("puzzle.after_this"), markup=False)
        elif self.run.progress.level != level:
            self._next_puzzle()

    def action_daily(self) -> None:
        self._start_run(self.run.game, today())

    def action_learn(self) -> None:
        if (finding := self._finding) and (lesson := lesson_on(self.run.game, finding.idea)):
            self.app.open("lesson", lesson)

    def action_choose_idea(self) -> None:
        """Ask which idea the puzzles are to be on, and start afresh with that one."""
        game = self.run.game
        ideas = {idea or "any": idea for idea in (None, *ideas_in_order(game))}
        entries = [
            MenuEntry(name_idea(idea) if idea else say("puzzle.any_idea"), f"choose({name!r})")
            for name, idea in ideas.items()
        ]

        def start(answer: str) -> None:
            if self.run.is_daily or ideas[answer] != self.run.focus:
                self._start_run(game, None, ideas[answer])

        self.ask(Dialog(say("puzzle.which_idea"), Menu(entries)), start)

    def action_share(self) -> None:
        self.copy_text(words.line_to_share(self.run))

    @property
    def _finding(self) -> Finding | None:
        """The puzzle's idea, once it has been solved or missed."""
        attempt = self.run.attempt
        # A daily puzzle counts every wrong try, so naming its idea after one would be free help.
        is_missed = attempt and attempt.wrong_tries and not self.run.is_daily
        is_over = is_missed or (attempt and attempt.state == "solved")
        return attempt.finding(self.run.game) if attempt and is_over else None

    def _match_of(self, moves: Moves) -> Match:
        return match_from_moves(self.run.game, moves, self.settings.symbols)

    def _save(self, event: PuzzleEvent) -> None:
        self.app.archive.save(partial(save_event, event=event))

    def _start_run(self, game: Game, day: date | None, idea: Idea | None = None) -> None:
        self.workers.cancel_group(self, "recent games")
        self.coach.switch_off()
        self.run = PuzzleRun(game, self.app.rng, self._save, day, idea)
        self._find_puzzle(self.run)

    @on(events.Mount)
    def _next_puzzle(self) -> None:
        self.coach.switch_off()
        self.run.attempt = None
        self.post_message(ContentAppeared())  # A second Enter must not land on the next puzzle.
        self.mutate_reactive(PuzzleScreen.run)
        self._find_puzzle(self.run)

    @work(exclusive=True, group="puzzle")
    async def _find_puzzle(self, run: PuzzleRun) -> None:
        with using_engine(self, run.game):
            # Other screens and windows may have made progress meanwhile.
            query = partial(puzzle_progress, game=run.game)
            run.progress = await self.app.look_up(query, run.progress)
            if not run.has_begun:
                run.place(await self.app.standing(run.game))
                self._review_recent_games(run)
            if run.is_held and run.focus and not run.has_begun:
                self.notify(say("puzzle.after_this"), markup=False)
            run.begin(await run_stoppable(run.find))
            self.mutate_reactive(PuzzleScreen.run)

    @work(exclusive=True, group="recent games")
    async def _review_recent_games(self, run: PuzzleRun) -> None:
        """Find the player's own mistakes, from which some of the puzzles are made."""
        with suppress(TttError):  # Reading the progress has reported it.
            async for recent in recent_play(self.app.archive, run.game):
                run.recent_play = recent


def todays_puzzle() -> PuzzleScreen:
    return PuzzleScreen(today())
