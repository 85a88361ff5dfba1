"""A flag that tells compiled code to stop, in this process or in another on this machine."""

import atexit
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import numpy as np


class Stop:
    def __init__(self, path: Path | None = None) -> None:
        self.path, self.flag = path, np.zeros(1, np.uint8)
        with suppress(OSError):  # a worker on another machine finishes the task that it has
            if path:
                self.flag = np.asarray(np.memmap(path, np.uint8, "r+"))

    @classmethod
    def shared(cls) -> Self:
        with tempfile.NamedTemporaryFile(prefix="mastermind-stop-", delete=False) as file:
            file.write(bytes(1))
        return cls(Path(file.name))

    def set(self, *, in_use: bool = False) -> None:
        """While tasks are still out, the file stays, for those that have yet to start."""
        self.flag[0] = 1
        if in_use:
            atexit.register(self._remove)
        else:
            self._remove()

    def __reduce__(self) -> tuple[Any, ...]:
        return Stop, (self.path,)

    def _remove(self) -> None:
        with suppress(OSError):
            if self.path:
                self.path.unlink()
