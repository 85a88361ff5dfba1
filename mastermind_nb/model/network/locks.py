"""The lock on a network's changes. An observer holds one while it takes another, in any order."""

import threading
from collections.abc import Generator

from .blocks import Block

_awaited: dict[int | None, "ChangeLock"] = {}  # by the thread that waits
_queueing = threading.Lock()


class ChangeLock:
    """Re-entrant, and refuses the wait that would close a ring of threads.

    One lock for all networks would need no refusal, but an endless formula that plays with a
    network of its own could then hold up the very change that cancels it.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._holder: int | None = None

    def held(self) -> Block:
        return Block(self._hold(threading.get_ident()))

    def _hold(self, me: int) -> Generator[None, None, None]:
        if self._holder == me:
            yield
            return
        try:
            self._queue(me)
            with self._lock:
                try:
                    del _awaited[me]
                    self._holder = me
                    yield
                finally:
                    self._holder = None
        finally:
            _awaited.pop(me, None)

    def _queue(self, me: int) -> None:
        with _queueing:
            lock: ChangeLock | None = self
            while lock:
                if (holder := lock._holder) == me:
                    raise ValueError(
                        "That would wait for ever, as another thread's change is waiting for this "
                        "one; where observers write both ways, make changes from one thread."
                    )
                lock = _awaited.get(holder)
            _awaited[me] = self
