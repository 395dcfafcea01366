"""Give each run a clock of its own, on which sleeping takes no real time."""

from __future__ import annotations

import _thread
import sys
import time

from . import wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

_TICK = 1_000_003  # Nanoseconds that each reading takes, so that a loop that watches the clock ends.
_main_thread = _thread.get_ident()
_sleep = time.sleep
_now = 0
sleeps = 0


def begin(nanoseconds: int) -> None:
    global _now, _main_thread
    _now, _main_thread = nanoseconds, _thread.get_ident()


def time_ns() -> int:
    global _now
    _now += _TICK
    return _now


def seconds() -> float:
    return time_ns() / 1e9


def sleep(duration: float) -> None:
    global _now, sleeps
    if not isinstance(duration, (int, float)) or duration < 0:
        _sleep(duration)  # Python's own error.
    sleeps += duration > 0
    left = duration
    # A background timer must not go off early, so other threads skip their sleep only while they are waited for.
    while left > 0 and _thread.get_ident() != _main_thread and not _main_is_waiting():
        _sleep(min(left, 0.002))
        left -= 0.002
    _now += int(duration * 1e9)


def _main_is_waiting() -> bool:
    frame = sys._current_frames().get(_main_thread)
    joins = ("join", "_wait_for_tstate_lock", "_shutdown")
    return frame is not None and frame.f_code.co_filename.endswith("threading.py") and frame.f_code.co_name in joins


def _for_students(ours: Callable[[], float], real: Callable[[], float]) -> Callable[[], float]:
    """The standard library times real waits with the monotonic clock, so it keeps the real one."""
    return lambda: ours() if wire.is_students(sys._getframe(1)) else real()


def _of_now(convert: Callable[[float], object]) -> Callable[..., object]:
    return lambda when=None: convert(seconds() if when is None else when)


def install() -> None:
    strftime, localtime = time.strftime, time.localtime
    vars(time).update(
        sleep=sleep,
        time=seconds,
        time_ns=time_ns,
        perf_counter=seconds,
        perf_counter_ns=time_ns,
        monotonic=_for_students(seconds, time.monotonic),
        monotonic_ns=_for_students(time_ns, time.monotonic_ns),
        localtime=_of_now(localtime),
        gmtime=_of_now(time.gmtime),
        ctime=_of_now(time.ctime),
        strftime=lambda form, when=None: strftime(form, when or localtime(seconds())),
    )


def adapt_imports() -> None:
    """Bring the other ways to wait or tell the time, where the program imports them, onto the same clock."""
    for name, adapt in _ADAPTERS.items():
        if name in sys.modules:
            adapt(sys.modules[name])


def _adapt_datetime(module: Any) -> None:
    def now(cls: Any, tz: Any = None) -> Any:
        return cls.fromtimestamp(seconds(), tz)

    def today(cls: Any) -> Any:
        return cls.fromtimestamp(seconds())

    common = {"today": classmethod(today), "__module__": "datetime"}
    moments = {"now": classmethod(now), "utcnow": classmethod(today)}
    module.datetime = type("datetime", (module.datetime,), {**common, **moments})


def _adapt_asyncio(module: Any) -> None:
    real = module.sleep

    async def skip(delay: float, result: object = None) -> object:
        sleep(max(delay, 0))
        return await real(0, result)

    module.sleep = skip


def _adapt_threading(module: Any) -> None:
    real = module.Event.wait

    def wait(event: Any, timeout: float | None = None) -> object:
        if timeout and module.active_count() == 1:
            sleep(max(timeout, 0))
            timeout = 0
        return real(event, timeout)

    module.Event.wait = wait


_ADAPTERS = {
    "datetime": _adapt_datetime,
    "asyncio": _adapt_asyncio,
    "threading": _adapt_threading,
}
