"""The settings screen. Each change applies at once and is remembered."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Input

from ttt_tui.config.settings import CHOICES, check_setting
from ttt_tui.errors import BadInput
from ttt_tui.opponents.registry import opponent_names
from ttt_tui.text import explain, say
from ttt_tui.tui.board.widget import Board
from ttt_tui.tui.host import host
from ttt_tui.tui.keys import key
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.showcase import showcase
from ttt_tui.tui.widgets.choice import Choice
from ttt_tui.tui.widgets.field import Field
from ttt_tui.tui.widgets.text import Text
from ttt_tui.tui.wording import describe_opponent, refusal_content

INDENT = 14
CHOSEN = ("game", "mode", "difficulty", "learning", "symbol", "first", "theme")
TYPED = {"symbols": ("symbol_x", "symbol_o"), "names": ("name_one", "name_two")}
ONLY_IN = {
    "difficulty": {"pvc", "cvc"},
    "symbol": {"pvc"},
    "first": {"pvc"},
    "name_one": {"pvc", "pvp"},
    "name_two": {"pvp"},
}
"""The modes in which a control applies, where that is not all of them."""


class SettingsScreen(Page):
    """A form beside a live preview, over a line about the control in focus."""

    AUTO_FOCUS = "#game"
    BINDINGS = [
        key("up", "app.focus_previous", "move", "↑↓"),
        key("down", "app.focus_next"),
        key("p", "app.play", "play"),
    ]
    DEFAULT_CSS = """
    SettingsScreen {
        Horizontal { align: center middle; }
        Vertical {
            width: 44; max-width: 100%; max-height: 23; align-vertical: middle; overflow-y: auto;
        }
        Board { max-width: 60; max-height: 23; }
        #about { height: 2; padding: 0 1; text-align: center; color: $text-muted; }
        #theme, #symbol_x, #name_one, #difficulty { margin-top: 1; }
        &.-tall Choice, &.-tall Field { margin-top: 1; }
        &.-short Choice, &.-short Field { margin: 0 !important; }
        &.-narrow Choice, &.-narrow Field { padding: 0; }
        &.-narrow Board { display: none; }
    }
    """

    def __init__(self) -> None:
        super().__init__(say("settings.title"))
        self.about = Text(id="about")
        self._before_typing = host(self).settings
        self.choices: dict[str, Choice] = {}
        self.fields: dict[str, Field] = {}
        self.board = Board(showcase(host(self).settings.rules))
        self._errors: dict[str, str] = {}

    def content(self) -> ComposeResult:
        settings = host(self).settings
        for name in CHOSEN:
            label, (options, value) = say(f"settings.{name}"), self._options(name)
            self.choices[name] = Choice(label, options, value, self._apply, id=name, indent=INDENT)
        for name, fields in TYPED.items():
            for field, value in zip(fields, getattr(settings, name), strict=True):
                label = say(f"settings.{field}")
                self.fields[field] = Field(label, value, name=name, id=field, indent=INDENT)
        self._follow_settings()
        yield Horizontal(Vertical(*self.choices.values(), *self.fields.values()), self.board)
        yield self.about

    def on_descendant_focus(self) -> None:
        self._before_typing = host(self).settings
        self._describe()

    def _apply(self, choice: Choice) -> None:
        name, value = str(choice.id), choice.value
        host(self).change_settings(**{name: value == "on" if name == "learning" else value})
        self._follow_settings()

    def on_input_changed(self, event: Input.Changed) -> None:
        name = str(event.input.name)
        texts = [self.fields[field].input.value for field in TYPED[name]]
        try:
            host(self).change_settings(**{name: check_setting(name, texts)})
            self._errors.pop(name, None)
        except BadInput as error:
            # The start of a refused text was valid while it was being typed, and must not stay.
            host(self).change_settings(**{name: getattr(self._before_typing, name)})
            self._errors[name] = explain(error)
        self._describe()

    def on_input_submitted(self) -> None:
        self.focus_next()

    def _options(self, name: str) -> tuple[dict[str, str], str]:
        """What a chooser offers, and its present value."""
        settings = host(self).settings
        if name == "difficulty":
            return {each: each for each in opponent_names(settings.rules)}, settings.opponent
        if name == "learning":
            options = {each: say(f"settings.learning_{each}") for each in ("on", "off")}
            return options, "on" if settings.learning else "off"
        worded = name in {"game", "mode", "first"}
        options = {each: say(f"{name}.{each}") if worded else each for each in CHOICES[name]}
        return options, getattr(settings, name)

    def _follow_settings(self) -> None:
        settings = host(self).settings
        self.choices["difficulty"].offer(*self._options("difficulty"))
        for name, modes in ONLY_IN.items():
            (self.choices | self.fields)[name].disabled = settings.mode not in modes
        self.choices["learning"].disabled = (
            settings.mode == "pvp" or settings.opponent not in settings.rules.learners
        )
        self.board.show(showcase(settings.rules))
        self._describe()

    def _describe(self) -> None:
        settings = host(self).settings
        name = self.focused and (self.focused.name or self.focused.id)
        if error := next(iter(self._errors.values()), None):
            self.about.update(refusal_content(error))
        elif name == "difficulty":
            self.about.update(describe_opponent(settings.opponent))
        elif name == "game":
            self.about.update(say(f"rules.{settings.game}"))
        elif name:
            self.about.update(say(f"settings.{name}_about"))
