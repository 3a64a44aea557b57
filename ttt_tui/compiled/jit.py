"""Compiles an engine's functions with numba. They may not allocate, so pass them arrays."""

import atexit
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

from filelock import FileLock
from llvmlite.binding import ffi
from numba import njit, typeof
from numba.core import event
from numba.extending import register_jitable

from ttt_tui import games
from ttt_tui.compiled.loader import cache_missed

Function = TypeVar("Function", bound=Callable[..., Any])

OPTIONS: dict[str, Any] = {
    "_nrt": False,  # With nothing allocated, numba's runtime would only count references.
    "error_model": "numpy",  # No test for zero before each division.
    "fastmath": {"reassoc", "contract", "nsz"},  # Sums of floats may be taken in any order.
}
LOCK_SECONDS = 60
"""How long to wait for another process that is compiling. It may have been suspended."""


def inlined(function: Function) -> Function:
    """Mark a function as one that compiled code may call. Plain Python can still call it too."""
    return register_jitable(forceinline=True, **OPTIONS)(function)


def compiled(function: Function, *examples: object) -> Function:
    """Compile a function for arguments like these, or load it from the cache.

    It releases the GIL. All that it calls or reads must come from its folder, this one or `games/`.
    """
    signature = tuple(map(typeof, examples))
    jit = cast(Any, njit)
    try:
        dispatcher = jit(cache=True, nogil=True, **OPTIONS)(function)
        with _checked_cache(function, dispatcher.stats.cache_path):
            dispatcher.compile(signature)
    except (RuntimeError, OSError):  # There is no writable folder, or no space, for a cache.
        dispatcher = jit([signature], nogil=True, **OPTIONS)(function)
    dispatcher.disable_compile()
    return cast(Function, dispatcher)


@contextmanager
def _checked_cache(function: Callable[..., object], cache_path: str) -> Iterator[None]:
    """Discard a function's cache if it is damaged or stale, and afterwards record its digest.

    numba runs whatever it finds there, and watches only one source file. The digest, called the
    seal, covers the cache and all the sources. One process is let in at a time, so that the others
    find the work done.
    """
    source, folder = Path(inspect.getfile(function)), Path(cache_path)
    name = f"{source.stem}.{function.__qualname__}"
    seal = folder / f"{name}.seal"
    packages = source.parent, Path(games.__file__).parent, Path(__file__).parent
    sources = _digest([file for package in packages for file in package.glob("*.py")])

    def cached() -> list[Path]:
        return list(folder.glob(f"{name}-*.nb[ic]"))

    with FileLock(folder / f"{name}.lock", timeout=LOCK_SECONDS):
        sealed = seal.read_bytes() if seal.exists() else b""
        if sealed != sources + _digest(cached()):
            for file in cached():
                file.unlink()
        yield
        if (now := sources + _digest(cached())) != sealed:
            seal.write_bytes(now)


def _digest(files: list[Path]) -> bytes:
    return sha256(b"".join(file.read_bytes() for file in sorted(files))).digest()


class _CompileListener(event.Listener):
    """A listener that records when numba compiles something that was not in its cache."""

    def on_start(self, event: event.Event) -> None:
        cache_missed.set()

    on_end = on_start


event.register("numba:compile", _CompileListener())  # type: ignore[no-untyped-call]


@atexit.register
def _keep_out_of_llvm() -> None:
    """Stop all compiling at exit, when LLVM's globals are destroyed under any thread in it.

    Every call into LLVM takes this lock, so holding it lets one finish and no other begin.
    """
    ffi.lib._lock.__enter__()
