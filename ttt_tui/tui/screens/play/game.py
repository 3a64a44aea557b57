"""The board screen for a person at this keyboard: undo, the rating, and what to do next."""

from collections.abc import Iterable

from textual import events, work
from textual.binding import Binding
from textual.content import Content
from textual.reactive import var

from ttt_tui.coach.ratings import Standing
from ttt_tui.match import Mark, Match
from ttt_tui.text import say
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.coach.coaching import Coaching
from ttt_tui.tui.screens.play.learner import Learning
from ttt_tui.tui.screens.play.match import REVIEW
from ttt_tui.tui.screens.play.next_step import NextStep, next_step

NEXT = key("n", "next", "next")


class GameScreen(Coaching, Learning):
    """One game. Playing again opens another screen, with the settings as they are by then."""

    BINDINGS = [NEXT, key("u", "undo", "undo")]

    standing: var[Standing | None] = var(None, init=False, bindings=True)
    """None while it is being looked up."""

    def on_mount(self) -> None:
        self._look_up_standing()

    def watch_match(self, before: Match, match: Match) -> None:
        super().watch_match(before, match)
        if match.outcome and not before.outcome:
            self.standing = None
            self._look_up_standing()

    def watch_standing(self) -> None:
        self.describe()

    @property
    def next_step(self) -> NextStep | None:
        return next_step(self.match, self.standing) if self.standing else None

    def captions(self) -> dict[Mark, list[str]]:
        lines = super().captions()
        rating = self.standing and self.standing.rating
        mine = say("board.rating", rating=rating) if rating else say("board.unrated")
        people = {player.mark: [mine] for player in self.match.players if lines}
        return people | lines

    def closing_lines(self) -> Iterable[Content]:
        if self.standing and (change := self.standing.change_from(self.match)) is not None:
            colour = "$text-error" if change < 0 else "$text-success"
            rating = say("board.rating", rating=self.standing.rating)
            yield Content.assemble(
                (rating, "bold"), (f" {change:+}" if change else "", f"bold {colour}")
            )
        elif self.match.assisted and any(player.opponent for player in self.match.players):
            yield Content.styled(say("board.helped"), "$foreground 60%")
        if step := self.next_step:
            level, name = (step.rung.level, step.rung.name) if step.rung else ("", "")
            words = say(f"next.{step.kind}", level=level, name=name)
            yield self.offer(NEXT, words).stylize("bold")
        yield from super().closing_lines()

    def offers(self) -> list[Binding]:
        """None until the rating is in, as it shifts the rows. The lesson is in the review."""
        if self.standing is None:
            return []
        is_lesson = self.next_step and not self.next_step.rung
        return [each for each in super().offers() if not (is_lesson and each is REVIEW)]

    async def ready_for(self, key: events.Key) -> None:
        await super().ready_for(key)
        if key.key == NEXT.key:
            await self.app.standing(self.match.game)  # It queues behind the screen's own query.

    def action_undo(self) -> None:
        self.attempt(self.referee.undo)

    def action_next(self) -> None:
        game, step = self.match.game.key, self.next_step
        if step and step.rung:
            self.app.change_settings(game=game, mode="pvc", levels={game: step.rung.opponent})
            self.action_rematch()
        else:
            self.action_review()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "next":
            return bool(self.next_step)
        return super().check_action(action, parameters)

    @work(exclusive=True, group="standing")
    async def _look_up_standing(self) -> None:
        await self.wait_for_refresh()
        self.standing = await self.app.standing(self.match.game)
