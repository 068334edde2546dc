"""Following a long call, and ending it on Ctrl-C."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import TracebackType

from ._errors import Error
from ._library import Handle, ffi, lib, set_one

Progress = bool | Callable[[int, int], object] | None

_QUIET_SECONDS = 1


class Listener:
    def __init__(self, activity: str, progress: Progress) -> None:
        if progress is None:
            progress = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
        self.activity, self.progress = activity, progress
        self.start = time.monotonic()
        self.width = 0
        self.raised: BaseException | None = None

    def tell(self, done: int, total: int) -> None:
        if callable(self.progress):
            self.progress(done, total)
        elif self.progress and time.monotonic() - self.start > _QUIET_SECONDS:
            line = f"{self.activity}: {done / total:.0%}" if total else f"{self.activity}: {done:,}"
            self.width = max(self.width, len(line))
            print("\r" + line.ljust(self.width), end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self.width:
            print("\r" + " " * self.width, end="\r", file=sys.stderr, flush=True)


def _keep_exception(_: type, exception: BaseException, trace: TracebackType | None) -> None:
    # KeyboardInterrupt comes as soon as Python is entered, before any `try` could catch it.
    if trace:
        ffi.from_handle(trace.tb_frame.f_locals["listener"]).raised = exception


@ffi.def_extern(error=1, onerror=_keep_exception)  # type: ignore[untyped-decorator]
def tell_listener(listener: Handle, done: int, total: int) -> int:
    ffi.from_handle(listener).tell(done, total)
    return 0


@contextmanager
def watched(handle: Handle, activity: str, progress: Progress) -> Iterator[None]:
    """Shows the progress of calls on `handle`, and raises whatever interrupted them."""
    listener = Listener(activity, progress)
    reference = ffi.new_handle(listener)
    watch = ffi.new("watch *", [reference, 0])
    set_one(handle, "progress", "progress", ffi.addressof(lib, "report_progress"), watch)
    try:
        yield
    except Error:
        if listener.raised is None:
            raise
    finally:
        set_one(handle, "progress", "progress", None, None)
        listener.clear()
    if listener.raised is not None:
        raise listener.raised
