"""What holds for every screen: it fits any window, and all its words are messages."""

import gc
import pkgutil
import re
import weakref
from importlib import import_module

import pytest
from textual.content import Content
from textual.errors import NoWidget
from textual.screen import Screen
from textual.widgets import DataTable, Input, OptionList

import ttt_tui.tui
from tests.helpers import app_at, press, running, screen_text, settle
from tests.tui.tour import TOUR, visiting
from ttt_tui.config.settings import THEMES
from ttt_tui.text import catalogue, say
from ttt_tui.tui.keys import OFF_FOOTER
from ttt_tui.tui.screens.page import Page
from ttt_tui.tui.widgets.key_bar import GUESSABLE_KEYS, KeyBar, listed_keys

SIZES = [
    (40, 12),
    (55, 21),
    (40, 40),
    (71, 22),
    (72, 12),
    (72, 22),
    (80, 24),
    (100, 22),
    (100, 30),
    (200, 60),
]
"""The corners, and both sides of the breakpoints."""
UNTRANSLATED = {"ttt", "esc", "ctrl", "hjkl", "space", "http", "games", "Ann", "bot"}
"""The names of keys, parts of a link, and what the stored games have."""


def kinds_of_screen():
    for module in pkgutil.walk_packages(ttt_tui.tui.__path__, "ttt_tui.tui."):
        if not module.name.endswith(".driver"):
            for each in vars(import_module(module.name)).values():
                if (
                    isinstance(each, type)
                    and issubclass(each, Screen)
                    and each.__module__ == module.name
                ):
                    yield each


def test_the_tour_reaches_every_screen():
    toured = {stop.screen for stop in TOUR.values()}
    assert {kind.__name__ for kind in kinds_of_screen()} - toured == {"Page", "BoardPage"}


def flaws(screen):
    """All that is cut off or out of reach."""
    for widget in screen.query("*"):
        if not all(getattr(each, "display", True) for each in widget.ancestors_with_self):
            continue
        scrolls = any(getattr(each, "show_vertical_scrollbar", 0) for each in widget.ancestors)
        content = widget.render() if not widget.is_container else None
        words = content if isinstance(content, Content) and content.plain.strip() else None
        if not (words or widget.focusable):
            continue
        try:
            place = screen.find_widget(widget)
        except NoWidget:
            yield f"{widget} is not laid out"
            continue
        seen, whole = place.visible_region, place.region
        if not whole or (seen != whole and not scrolls):
            yield f"{widget} is at {whole}, of which {seen} shows"
        elif isinstance(widget, OptionList):
            yield from (
                f"{each.prompt} is cut" for each in widget.options if "…" in str(each.prompt)[:-1]
            )
        elif (
            isinstance(widget, DataTable)
            and widget.max_scroll_x
            and not widget.show_horizontal_scrollbar
        ):
            yield f"{widget} has columns out of reach"
        elif words and not isinstance(widget, Input):
            yield from cut_words(widget, words)


def cut_words(widget, words):
    width, height = widget.size
    lines = words.split(allow_blank=True)
    if widget.styles.text_wrap == "nowrap":
        needed = len(lines)
        if any(line.rstrip().cell_length > width for line in lines):
            yield f"{widget} is too narrow for {words.plain!r}"
    else:
        needed = words.get_height(widget.styles.get_rules(), width)
    if needed > height:
        yield f"{widget} has {height} rows for {words.plain!r}"


def unreachable_keys(screen):
    """The keys that are neither in the footer nor, if that leaves some out, in the palette."""
    offered = screen.query_one(KeyBar).render().plain
    is_short = any(each.group == OFF_FOOTER for each in listed_keys(screen))
    if is_short or say("keys.more") in offered:
        offered += " ".join(command.title for command in screen.app.get_system_commands(screen))
    keys = [each for each in listed_keys(screen) if each.key not in GUESSABLE_KEYS]
    labels = [say(each.description) for each in keys if each.key_display not in {"↑↓", "←→"}]
    return [each for each in labels if each not in offered]


async def test_a_key_that_the_palette_lacks_is_found(monkeypatch):
    async with visiting("board", SIZES[0]) as pilot:
        monkeypatch.setattr(pilot.app, "get_system_commands", lambda screen: [])
        assert "Settings" in unreachable_keys(pilot.app.screen)


@pytest.mark.parametrize("stop", TOUR)
async def test_nothing_is_cut_off_or_out_of_reach(stop):
    found = []
    async with visiting(stop, SIZES[0]) as pilot:
        for size in SIZES:
            await pilot.resize_terminal(*size)
            await settle(pilot)
            screen = pilot.app.screen
            here = [*flaws(screen), *(unreachable_keys(screen) if isinstance(screen, Page) else ())]
            found += [f"{size}: {flaw}" for flaw in here] + [screen_text(pilot)] * bool(here)
    assert not found, "\n".join(found)


async def test_a_label_that_is_too_long_is_found():
    catalogue().messages["settings.theme"] = ["Theme" * 8]
    async with visiting("settings", SIZES[0]) as pilot:
        assert any("too narrow for 'ThemeTheme" in flaw for flaw in flaws(pilot.app.screen))


@pytest.mark.parametrize("stop", TOUR)
async def test_every_word_can_be_translated_and_none_is_an_engines_name(stop):
    messages = catalogue().messages
    messages.update(
        {key: ["§ " + " ".join(re.findall(r"{\w+}", messages[key][0]))] for key in messages}
    )
    async with visiting(stop, (140, 60)) as pilot:
        shown = re.sub(r"http\S+|\b[0-9a-f]{8}\b", "", screen_text(pilot))
    words = set(re.findall(r"[A-Za-z]{3,}", shown))
    assert words - UNTRANSLATED - set("-".join(THEMES).split("-")) == set(), shown


@pytest.mark.parametrize(("key", "kind"), [("n", "Chart"), ("p", "Board")])
async def test_a_screen_that_is_closed_leaves_no_widget_behind(key, kind):
    async with running(app_at()) as pilot:
        await press(pilot, key)
        widget = weakref.ref(pilot.app.screen.query(kind).first())
        lines = weakref.ref(widget()._styles_cache)
        await press(pilot, "escape", key, "escape")
        gc.collect()
        assert (widget(), lines()) == (None, None)
