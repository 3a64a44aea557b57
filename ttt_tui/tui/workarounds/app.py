"""The base class through which the workarounds are applied to the app."""

import asyncio
import os
import signal
import sys
from weakref import WeakSet

from textual import events, on
from textual._styles_cache import StylesCache
from textual.app import App
from textual.await_complete import AwaitComplete
from textual.driver import Driver
from textual.screen import Screen
from textual.widget import Widget

from ttt_tui.text import printable
from ttt_tui.tui.input_rules import ContentAppeared
from ttt_tui.tui.workarounds.input_queue import InputQueue

SAVE_TITLE, SET_TITLE, RESTORE_TITLE = "\x1b[22;2t", "\x1b]2;{}\x1b\\", "\x1b[23;2t"


class PatchedApp(App[None]):
    """Textual's app, with one override for each behaviour that would harm a player."""

    def __init__(self) -> None:
        super().__init__()
        self.input_queue = InputQueue(self, super().on_event, self.wait_for_paint)
        self.crash: Exception | None = None
        """The exception that ended the app, if one did."""
        self.has_painted = asyncio.Event()
        self._waits_for_paint: WeakSet[asyncio.Event] = WeakSet()
        self._has_news = False

    @on(events.Mount)
    def _start_input_queue(self) -> None:
        self.screen_change_signal.subscribe(self, self._note_new_screen, immediate=True)
        self.run_worker(self.input_queue.run(), group="input")

    def _note_new_screen(self, _: Screen[object]) -> None:
        self.input_queue.rules.note_new_screen()
        for is_over in self._waits_for_paint:
            is_over.set()

    def on_ready(self) -> None:
        self.has_painted.set()

    def on_exit_app(self) -> None:
        self.workers.cancel_group(self, "input")

    def on_content_appeared(self, message: ContentAppeared) -> None:
        self.input_queue.rules.note_new_content(message.time)

    async def on_event(self, event: events.Event) -> None:
        """Queue the player's input, and ignore a loss of focus, which would disable the keys."""
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self.input_queue.put(event)
        elif not isinstance(event, events.AppBlur):
            await super().on_event(event)

    async def wait_for_paint(self, widget: Widget) -> None:
        """Wait until a widget is painted, or until another screen has come to the top.

        Textual's `wait_for_refresh` returns too early at launch. It may never return if the screen
        on top is closed or covered before its next frame.
        """
        await self.has_painted.wait()
        self._waits_for_paint.add(is_over := asyncio.Event())
        widget.call_after_refresh(is_over.set)
        await is_over.wait()

    def breakpoint_classes(self, screen: Screen[None]) -> str:
        """Return a new screen's classes for this size. Textual adds them after the first paint."""
        across, down = screen.HORIZONTAL_BREAKPOINTS or [], screen.VERTICAL_BREAKPOINTS or []
        reached = map(screen._get_breakpoint_classes, self.size, (across, down))
        return " ".join(name for names in reached for name in names)

    def simulate_key(self, key: str) -> None:
        """Press a key without queueing it, since the click that asks for it has just queued."""
        self.call_later(super().on_event, events.Key(key, None))

    def pop_screen(self) -> AwaitComplete:
        """Cancel the screen's workers first. Textual lets them run on while their widgets go."""
        for node in self.screen.walk_children(with_self=True):
            self.workers.cancel_node(node)
        StylesCache.get_inner_outer.cache_clear()  # It would keep the lines of 1,024 dead widgets.
        return super().pop_screen()

    def call_for_attention(self, news: str) -> None:
        """Ring, and put news in the window's title. Given none, restore the earlier title."""
        if self._driver and self._has_news:
            self._driver.write(SET_TITLE.format("") + RESTORE_TITLE)  # Not all can restore it.
        self._has_news = bool(news)
        if self._driver and news:
            self._driver.write(SAVE_TITLE + SET_TITLE.format(printable(f"{news} · {self.title}")))
            self.bell()

    def get_driver_class(self) -> type[Driver]:
        """Use the sturdier driver wherever Textual would use its own POSIX one."""
        usual = super().get_driver_class()
        if sys.platform == "win32" or usual.__name__ != "LinuxDriver":
            return usual
        from ttt_tui.tui.workarounds.driver import TerminalDriver  # It needs termios.

        return TerminalDriver

    def action_suspend_process(self) -> None:
        """Stop the whole job. Textual stops one process, so the shell would wait for `uv run`."""
        if sys.platform != "win32" and self._driver and self._driver.can_suspend:
            with self.suspend():
                # Leaving this block resumes the app. Textual's handler for SIGCONT may run only
                # after that, and would then resume it again, with a second input thread.
                numbers = signal.SIGCONT, signal.SIGTSTP
                handlers = {number: signal.signal(number, signal.SIG_DFL) for number in numbers}
                # Unlike SIGSTOP, this is discarded where no shell could bring the job back.
                os.killpg(os.getpgrp(), signal.SIGTSTP)
                for number, handler in handlers.items():
                    signal.signal(number, handler)

    def _print_error_renderables(self) -> None:
        """Hold back Textual's traceback, whose local variables may include a seat's token."""
        self.crash = self._exception
