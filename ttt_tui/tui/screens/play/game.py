"""The screen on which a person plays, against the computer or a friend at the same keyboard."""

import asyncio
from functools import partial

from textual import events, on, work
from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var

from ttt_tui.config.settings import Settings
from ttt_tui.lineup import as_even_match, rematch
from ttt_tui.match import Match
from ttt_tui.opponents.ladders import level_of
from ttt_tui.progress.counting import is_rated
from ttt_tui.progress.ratings import Standing
from ttt_tui.rules import Move
from ttt_tui.text import say
from ttt_tui.tui.keys import EARLY, FIRST, key, off_footer
from ttt_tui.tui.scores import Score
from ttt_tui.tui.screens.board_page import BoardPage
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.screens.play import next_step
from ttt_tui.tui.screens.play.dialogs import COACH_MENU_KEY, SETTINGS_KEY, open_coach_menu
from ttt_tui.tui.screens.play.local_match import LocalMatch
from ttt_tui.tui.widgets.advice import AdvicePanel
from ttt_tui.tui.widgets.character import Character
from ttt_tui.tui.widgets.coach_panel import HINT_KEY, LEARN_KEY, STUDY_KEYS, VALUES_KEY, CoachPanel
from ttt_tui.tui.widgets.computer_player import ComputerPlayer
from ttt_tui.tui.widgets.dialog import Dialog
from ttt_tui.tui.widgets.key_bar import key_hint
from ttt_tui.tui.widgets.learner_panel import THOUGHTS_KEY, LearnerPanel
from ttt_tui.tui.widgets.move_checker import PLAY_ON_KEY, TAKE_BACK_KEY, MoveChecker
from ttt_tui.tui.widgets.move_list import MoveList
from ttt_tui.tui.widgets.notices import EndingNotice, NewSettingsNotice, RulesNotice
from ttt_tui.tui.widgets.result_box import DRILL_KEY, MENU_KEY, RESULT_KEYS, Offer, ResultBox
from ttt_tui.tui.widgets.scoreboard import Scoreboard
from ttt_tui.tui.wording import describe_lineup


class GameScreen(BoardPage):
    """One game: the board over a status line, beside the panel that `compose_panel` lists.

    `BoardPage` calls `play_move`, which passes the move to the referee. The referee announces the
    new match to `LocalMatch`, which stores and scores it, and to this screen, which sets `match`.
    Every widget follows that. `ComputerPlayer` shows nothing, and follows by replying.
    `MoveChecker` can make it wait.
    `NewSettingsNotice` restarts a game that has not begun when the settings change. Once the game
    is over, the rating is looked up again and `ResultBox` offers what to do next.
    """

    REPLACES = "all"
    BINDINGS = [
        key("d", "take_draw", "take_draw", rank=FIRST),
        PLAY_ON_KEY,
        next_step.COACHED_KEY,
        HINT_KEY,
        LEARN_KEY,
        key("u", "undo", "undo", rank=EARLY),
        COACH_MENU_KEY,
        key("g", "resign", "resign"),
        key("r", "restart", "restart"),
        SETTINGS_KEY,
        *off_footer(next_step.KEY, VALUES_KEY, *STUDY_KEYS, *RESULT_KEYS, DRILL_KEY, THOUGHTS_KEY),
        MENU_KEY,
    ]

    score: var[Score] = var(Score)
    """The wins and draws of these two players since the app opened."""
    standing: var[Standing | None] = var(None, init=False, bindings=True)
    """The player's rating and beaten levels, or None while they are being looked up."""
    offers: var[list[Offer] | None] = var(None)
    rating_text = var(Content())

    def __init__(self, match: Match) -> None:
        super().__init__(describe_lineup(match, self.app.size.width), match)
        self.local_match = LocalMatch(self.app, match)
        self.referee = self.local_match.referee
        self.computer = ComputerPlayer(self.referee)
        self.checker = MoveChecker(self.computer.may_reply)
        self._has_standing = asyncio.Event()

    def compose_panel(self) -> ComposeResult:
        yield Scoreboard(self.match).data_bind(BoardPage.match, Page.settings, GameScreen.score)
        yield Character(self.match, self.score.total(), self.local_match.learners).data_bind(
            BoardPage.match, Page.settings, Page.window
        )
        yield MoveList(self.match).data_bind(BoardPage.match, Page.settings)
        yield RulesNotice(self.match).data_bind(BoardPage.match, BoardPage.advice)
        yield LearnerPanel(self.local_match.learners).data_bind(BoardPage.match)
        yield CoachPanel(self.board, only_on_own_turn=True).data_bind(BoardPage.match)
        yield self.checker.data_bind(BoardPage.match, Page.settings)
        yield self.computer.data_bind(BoardPage.match)
        yield EndingNotice(offers_draw=True).data_bind(BoardPage.match)
        yield NewSettingsNotice(self.local_match.first_settings).data_bind(
            BoardPage.match, Page.settings, Page.is_on_top
        )
        yield ResultBox().data_bind(
            BoardPage.match, Page.window, GameScreen.offers, remark=GameScreen.rating_text
        )

    def on_mount(self) -> None:
        self.referee.subscribe(partial(setattr, self, "match"))
        self.watch_settings(self.settings)
        self._look_up_standing()

    def on_unmount(self) -> None:
        self.referee.close()

    def play_move(self, move: Move) -> None:
        if self.checker.is_objecting:
            self.status.warn(say("coached.choose"))
        elif not self.match.outcome:  # After the end, a refusal would cover the result.
            self.referee.play(move)

    def on_help_given(self) -> None:
        if self.will_be_rated:
            self.status.notice = Content(say("board.helped"))
        self.referee.note_assistance()

    def on_screen_resume(self) -> None:
        if self.match.id in self.app.assisted_ids:  # It was studied from History in the meantime.
            self.referee.note_assistance()

    def watch_settings(self, settings: Settings) -> None:
        lineup = describe_lineup(self.match, self.app.size.width)
        is_coached = settings.coach and self.match.computer and not self.window.is_narrow
        self.heading = say("coached.heading", lineup=lineup) if is_coached else lineup

    def on_advice_panel_changed(self, message: AdvicePanel.Changed) -> None:
        """Have the opponent's face give way to advice of more than a line."""
        said = (each for panel in self.query(AdvicePanel) for each in panel.advice.values())
        self.set_class(any(each.words for each in said), "-advising")
        if message.panel is not self.checker and message.panel.advice:
            self.checker.make_room()

    def watch_match(self, before: Match, match: Match) -> None:
        if match.outcome and not before.outcome:
            self.standing = None
            self._has_standing.clear()
            self._look_up_standing()

    async def delay_key(self, key: events.Key) -> None:
        """Delay a digit until the computer has replied, and n or Enter until the rating is in."""
        # In Ultimate, what a digit means depends on the reply, so none is carried over.
        is_whole_move = key.key.isdigit() and self.match.game.shape.digits_per_move == 1
        if is_whole_move:
            await self.checker.is_judged.wait()
            if not self.checker.is_objecting:
                await self.computer.hurry()
        elif self.match.outcome and key.key in {"n", "enter"}:
            await self._has_standing.wait()

    @property
    def will_be_rated(self) -> bool:
        """Whether the game is going on, and counts for the rating unless the player is helped."""
        return is_rated(self.match) and not self.match.outcome

    @property
    def step(self) -> next_step.NextStep | None:
        """What to suggest after a game against the computer: another level, or the review."""
        return next_step.after(self.match, self.standing) if self.standing else None

    def compute_status_text(self) -> Content:
        if not (self.advice and self.checker.is_objecting):
            return super().compute_status_text()
        keys = Content("   ").join(key_hint(self.app, k) for k in (TAKE_BACK_KEY, PLAY_ON_KEY))
        return Content("\n").join(filter(None, (self.brief_advice.split(". ")[0], keys)))

    def compute_is_busy(self) -> bool:
        is_waiting = self.match.outcome or self.brief_advice or self.checker.is_objecting
        return bool(self.match.to_move.opponent) and not is_waiting

    def compute_previews_move(self) -> bool:
        return self.match.to_move.is_local_person

    def compute_score(self) -> Score:
        return self.app.scores.of(self.match)

    def compute_offers(self) -> list[Offer] | None:
        """Return what `ResultBox` offers. That waits for the rating, so that no row jumps."""
        if not self.match.outcome:
            return None
        standing = self.standing
        return next_step.offers(self.match, standing, self.settings.coach) if standing else []

    def compute_rating_text(self) -> Content:
        return next_step.describe_rating(self.match, self.standing) if self.standing else Content()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "next_step":
                return bool(self.step)
            case "switch_coach":
                return bool(self.match.computer)
            case "resign":
                return self.local_match.is_under_way
            case "coach_menu" | "restart":
                return not self.match.outcome
            case "take_draw":
                return self.match.is_dead_draw
        return super().check_action(action, parameters)

    def action_undo(self) -> None:
        with self.showing_refusal():
            self.referee.undo()

    def action_coach_menu(self) -> None:
        open_coach_menu(self, would_end_rating=self.will_be_rated)

    async def action_switch_coach(self) -> None:
        self.app.change_settings(coach=not self.settings.coach)
        if self.match.outcome and self.settings.coach:
            await self._play_again()

    def action_take_draw(self) -> None:
        self.referee.play_out_draw()

    def action_resign(self) -> None:
        question = say("board.confirm_resign", name=self.match.to_move.name)
        dialog = Dialog(say("board.confirm_loss") if self.match.computer else question)
        self.ask(dialog, lambda _: self.referee.resign_person())

    async def action_rematch(self) -> None:
        if self.local_match.is_under_way:
            key = "board.confirm_rated_restart" if self.will_be_rated else "board.confirm_restart"
            self.ask(Dialog(say(key)), lambda _: self._play_again())
        else:
            await self._play_again()

    action_restart = action_rematch

    async def action_next_step(self) -> None:
        game, opponent = self.match.game, self.step and self.step.opponent
        if not opponent:
            self.app.open("review", self.match)
        elif level_of(game, opponent):
            self.app.change_settings(game=game.key, mode="pvc", levels={game.key: opponent})
            self.app.play(self.app.new_match())
        else:
            match = as_even_match(rematch(self.match, self.settings.first, self.app.rng))
            self.app.play(await self.app.with_even_opponent(match))

    @on(NewSettingsNotice.RestartWanted)
    async def _play_again(self) -> None:
        self.app.play(await self.app.with_even_opponent(self.local_match.leave_for_next()))

    @work(exclusive=True, group="standing")
    async def _look_up_standing(self) -> None:
        await self.app.wait_for_paint(self)
        self.app.archive.prepare()
        self.standing = await self.app.standing(self.match.game)
        self._has_standing.set()
