"""How commands print: results to standard output, errors and progress to standard error."""

import errno
import json
import sys
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from io import TextIOWrapper
from shutil import get_terminal_size
from textwrap import fill
from typing import Any, TypeVar

from ttt_tui.errors import TttError
from ttt_tui.text import explain, printable, say

T = TypeVar("T")


def with_closed_pipe_mended(stream: TextIOWrapper) -> TextIOWrapper:
    """Make a stream report a closed pipe as Typer and Rich expect. Windows calls it EINVAL."""
    file: Any = getattr(stream.buffer, "raw", stream.buffer)

    def write(data: bytes) -> object:
        try:
            return type(file).write(file, data)
        except OSError as error:
            if error.errno == errno.EINVAL:
                raise BrokenPipeError(errno.EPIPE, error.strerror) from error
            raise

    if sys.platform == "win32":
        file.write = write
    return stream


def print_json(value: object) -> None:
    """Print a value as one line of JSON."""
    print(json.dumps(value, default=str))


def print_table(headings: Sequence[str], rows: Iterable[Iterable[object]], title: str = "") -> None:
    """Print a table, whose cells are shown as plain text."""
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(
        *(Column(Text(heading), overflow="fold") for heading in headings),
        box=box.SIMPLE_HEAD,
        show_edge=False,
        title=Text(title, "bold") or None,
        title_justify="left",
    )
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    Console().print(table)


def print_wrapped(text: str) -> None:
    """Print a paragraph. In a terminal, its lines break between words."""
    print(fill(text, get_terminal_size().columns) if sys.stdout.isatty() else text)


def print_error(error: TttError) -> None:
    """Print an error as one sentence on standard error."""
    print(f"error: {explain(error)}", file=sys.stderr)


def spinner() -> AbstractContextManager[object]:
    """Show a spinner during a block that prints nothing, if a terminal is there to see it."""
    if not sys.stderr.isatty():
        return nullcontext()
    from rich.console import Console
    from rich.text import Text

    return Console(stderr=True).status(Text(say("coach.thinking")))


def with_progress(steps: Sequence[T], description: str) -> Iterable[T]:
    """Show a progress bar while `steps` are taken, if a terminal is there to see it."""
    if not sys.stderr.isatty():
        return steps
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import track

    return track(steps, escape(description), console=Console(stderr=True), transient=True)
