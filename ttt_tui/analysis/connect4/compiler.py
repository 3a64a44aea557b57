"""How the solver's functions become machine code, and how that code is kept between runs."""

import atexit
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

from llvmlite.binding import ffi
from numba import njit, typeof
from numba.extending import register_jitable

from ttt_tui.games import connect4

Function = TypeVar("Function", bound=Callable[..., Any])


def inlined(function: Function) -> Function:
    """Let compiled code call a function. To Python it stays as it is."""
    # Nothing here allocates, so numba's runtime would only count references to arrays.
    return register_jitable(forceinline=True, _nrt=False)(function)


def compiled(function: Function, *examples: object) -> Function:
    """Compile a function for arguments like these, or load it from numba's cache."""
    signatures: Any = [tuple(map(typeof, examples))]
    options: Any = {"nogil": True, "_nrt": False}
    # numba watches only the function's own file, but names the cache after the function.
    function.__qualname__ = f"{function.__name__}_{_fingerprint()}"
    try:
        return cast(Function, njit(signatures, cache=True, **options)(function))
    except Exception:  # No folder is writable, the disk is full, or the cache is damaged.
        return cast(Function, njit(signatures, **options)(function))


def _fingerprint() -> str:
    """A digest of every file whose code or constants are compiled in."""
    sources = [Path(connect4.__file__), *sorted(Path(__file__).parent.glob("*.py"))]
    return sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:16]


@atexit.register
def _keep_out_of_llvm() -> None:
    """Exiting destroys LLVM's globals, which would crash a thread that is still compiling.

    Every call into LLVM takes this lock, so holding it lets one finish and no other begin.
    """
    ffi.lib._lock.__enter__()
