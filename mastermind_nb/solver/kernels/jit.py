"""How every kernel is compiled."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from numba import njit
from numba.core import event

from . import being_compiled

# Kernels allocate nothing, so they skip reference counting, which would dominate small nodes.
OPTIONS = {"error_model": "numpy", "_nrt": False}
UNWRAPPED = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}

# Only kernels call these. With no wrapper for Python and no cache, they compile in half the time.
inner = njit(**OPTIONS, **UNWRAPPED)
inlined = njit(**OPTIONS, **UNWRAPPED, forceinline=True)
# Large, and called from one place: it is compiled only as a part of its caller.
folded = njit(**OPTIONS, inline="always")


def kernel(function: Callable[..., Any]) -> Any:
    """For Python to call. It releases the GIL, and is cached on disk."""
    # numba names the cache's files after the function, and misses edits to what it calls.
    folders = {Path(__file__).parent, Path(function.__code__.co_filename).parent}
    function.__qualname__ += f"_{sum(map(_checksum, folders)):x}"
    compiled = njit(**OPTIONS, nogil=True, no_cfunc_wrapper=True)(function)
    with suppress(RuntimeError):  # with no folder to write to, each process compiles for itself
        compiled.enable_caching()
    return compiled


@cache
def _checksum(folder: Path) -> int:
    return zlib.crc32(b"".join(map(Path.read_bytes, sorted(folder.glob("*.py")))))


class _Watcher(event.Listener):
    def on_start(self, compilation: object) -> None:
        being_compiled.append(compilation)

    def on_end(self, compilation: object) -> None:
        being_compiled.pop()


event.register("numba:compile", _Watcher())
