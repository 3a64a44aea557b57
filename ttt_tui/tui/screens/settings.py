"""The settings screen. Each change applies at once and is remembered."""

from collections.abc import Mapping
from contextlib import suppress

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.reactive import var
from textual.widgets import Input

from ttt_tui.config.settings import CHOICES, Settings, check_setting
from ttt_tui.errors import BadInput
from ttt_tui.files import config_path
from ttt_tui.lineup import mode_of
from ttt_tui.opponents.names import describe_opponent, name_choices
from ttt_tui.opponents.registry import has_opponent
from ttt_tui.text import explain, say
from ttt_tui.tui.board.widget import SampleBoard
from ttt_tui.tui.keys import EARLY, key
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.screens.play.game import GameScreen
from ttt_tui.tui.showcase import showcase
from ttt_tui.tui.widgets.choice import Choice
from ttt_tui.tui.widgets.field import Field
from ttt_tui.tui.widgets.text import PlainText
from ttt_tui.tui.wording import refusal_content

INDENT = 14
SECTIONS = {
    "playing": ("game", "mode", "difficulty", "second_opponent", "learning", "coach"),
    "players": ("symbol", "first", "name_one", "name_two"),
    "looks": ("theme", "symbol_x", "symbol_o", "banter"),
}
SWITCHES = {"learning": "learning_", "coach": "", "banter": ""}
"""The settings that are on or off, with what the keys of those two words start with."""
TYPED_SETTINGS = {"symbols": ("symbol_x", "symbol_o"), "names": ("name_one", "name_two")}
"""The settings that are typed, each in two fields."""
MODES_OF_CONTROL = {
    "difficulty": {"pvc", "cvc"},
    "second_opponent": {"cvc"},
    "coach": {"pvc"},
    "banter": {"pvc"},
    "symbol": {"pvc"},
    "first": {"pvc"},
    "name_one": {"pvc", "pvp"},
    "name_two": {"pvc", "pvp"},  # The menu starts two players without changing the mode.
}
"""The modes in which a control is shown, where that is not all of them."""


class SettingsForm(VerticalScroll, can_focus=False, inherit_bindings=False):
    """Holds the controls. It leaves the arrows to the screen, and scrolls to follow the focus."""


class SettingsScreen(Page):
    """A form beside a live preview, over a line about the control in focus."""

    AUTO_FOCUS = "#game"
    BINDINGS = [
        key("up", "app.focus_previous", "move", "↑↓", priority=True),  # Over a text box's own.
        key("down", "app.focus_next", priority=True),
        key("p", "play", "play", rank=EARLY),
    ]
    DEFAULT_CSS = """
    SettingsScreen {
        Horizontal { align: center middle; padding: 0 2; }
        SettingsForm { width: 42; max-width: 100%; height: 100%; max-height: 19; }
        &.-tall SettingsForm { max-height: 25; }
        .section { padding: 0 1; }
        Board { max-width: 70; max-height: 28; margin-left: 2; }
        #about { min-height: 2; padding: 0 2; text-align: center; color: $text-muted; }
        &.-tall #about { min-height: 3; }
        &.-tall .section { margin: 2 0 1 0; }
        &.-short .section { margin: 0; }
        &.-short #about { min-height: 1; }
        &.-narrow Horizontal, &.-narrow #about, &.-narrow Choice, &.-narrow Field { padding: 0; }
        &.-narrow .section { padding: 0; }
        &.-narrow Board { display: none; }
    }
    """

    errors: var[Mapping[str, str]] = var(dict, init=False)
    """Why the text that was typed for a setting is refused, by the setting's name."""
    about = var(Content())

    def __init__(self) -> None:
        super().__init__(say("settings.title"))
        self.board = SampleBoard(showcase(self.settings.chosen_game))
        self._before_typing = self.settings

    def compose_body(self) -> ComposeResult:
        with Horizontal():
            with SettingsForm():
                for section, names in SECTIONS.items():
                    yield PlainText(say(f"settings.{section}"), id=section, classes="section")
                    yield from map(self._control, names)
            yield self.board.data_bind(Page.palette)
        yield PlainText(id="about").data_bind(text=SettingsScreen.about)

    def on_mount(self) -> None:
        self.watch_settings(self.settings)

    def watch_settings(self, settings: Settings) -> None:
        for choice in self.query(Choice):
            choice.options, choice.value = self._options(str(choice.id))
        for section, names in SECTIONS.items():
            self.query_one(f"#{section}").display = any(map(self._applies, names))
            for name in names:
                self.query_one(f"#{name}").display = self._applies(name)
        self.board.match = showcase(settings.chosen_game)

    def on_descendant_focus(self) -> None:
        self._before_typing = self.settings

    def on_choice_changed(self, message: Choice.Changed) -> None:
        match str(message.choice.id):
            case "difficulty":
                self.app.change_settings(levels={self.settings.game: message.value})
            case name if name in SWITCHES:
                self.app.change_settings(**{name: message.value == "on"})
            case name:
                self.app.change_settings(**{name: message.value})

    def on_input_changed(self, event: Input.Changed) -> None:
        """Save a pair of texts or, if the pair is refused, as much of it as can be saved."""
        name = str(event.input.name)
        boxes = [self.query_one(f"#{field}", Field).input for field in TYPED_SETTINGS[name]]
        errors = {other: why for other, why in self.errors.items() if other != name}
        # The start of a refused text was valid while it was being typed, and must not stay.
        value = before = getattr(self._before_typing, name)
        try:
            value = check_setting(name, [box.value for box in boxes])
        except BadInput as error:
            errors[name] = explain(error)
            with suppress(BadInput):  # The fault may be in the other box.
                pairs = zip(boxes, before, strict=True)
                texts = [box.value if box is event.input else old for box, old in pairs]
                value = check_setting(name, texts)
        self.errors = errors
        self.app.change_settings(**{name: value})

    def on_input_submitted(self) -> None:
        self.focus_next()

    async def action_play(self) -> None:
        """Start a game. One that is open beneath restarts as it would by its own key."""
        if isinstance(beneath := self.app.screen_stack[-2], GameScreen):
            self.dismiss()
            beneath.call_later(beneath.action_rematch)
        else:
            await self.app.action_play()

    def compute_about(self) -> Content:
        """Say why a text is refused, or else describe the control that has the focus."""
        settings = self.settings
        name = self.focused and (self.focused.name or self.focused.id)
        if self.errors:
            return refusal_content(next(iter(self.errors.values())))
        if name == "difficulty":
            return Content(describe_opponent(settings.chosen_game, settings.opponent))
        messages = config_path("messages.toml")
        return Content(say(f"settings.{name}_about", file=messages) if name else "")

    def _applies(self, name: str) -> bool:
        """Return whether a control matters in the chosen mode, or to the game last on the board."""
        settings, latest = self.settings, self.app.scores.latest
        if name == "learning":
            rivals = () if settings.mode == "pvp" else (settings.opponent, settings.second_opponent)
            watched = {player.opponent for player in latest.players} if latest else set()
            return bool({*rivals, *watched} & set(settings.chosen_game.learners))
        modes = {settings.mode, mode_of(latest) if latest else settings.mode}
        return name not in MODES_OF_CONTROL or bool(modes & MODES_OF_CONTROL[name])

    def _control(self, name: str) -> Choice | Field:
        label = say(f"settings.{name}")
        for setting, fields in TYPED_SETTINGS.items():
            if name in fields:
                value = getattr(self.settings, setting)[fields.index(name)]
                hint = say("settings.optional") if setting == "names" else ""
                return Field(label, value, name=setting, id=name, indent=INDENT, placeholder=hint)
        return Choice(label, *self._options(name), id=name, indent=INDENT)

    def _options(self, name: str) -> tuple[dict[str, str], str]:
        """Return what a chooser offers, and its present value."""
        settings, game = self.settings, self.settings.chosen_game
        if name == "difficulty":
            return name_choices(game, settings.opponent), settings.opponent
        if name == "second_opponent":
            is_known = has_opponent(game, settings.second_opponent)
            second = settings.second_opponent if is_known else ""
            return {"": say("settings.itself")} | name_choices(game, second), second
        if name in SWITCHES:
            options = {each: say(f"settings.{SWITCHES[name]}{each}") for each in ("on", "off")}
            return options, "on" if getattr(settings, name) else "off"
        worded = name in {"game", "mode", "first"}
        options = {each: say(f"{name}.{each}") if worded else each for each in CHOICES[name]}
        return options, getattr(settings, name)
