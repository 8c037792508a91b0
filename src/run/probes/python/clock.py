"""Replaces the program's clock and random numbers.

So the program cannot notice a pause, and every run with the same seed is the same.
"""
from __future__ import annotations

import itertools
import math
import os
import sys
import threading
import time
from typing import Any, Callable

import program

# Times are whole nanoseconds, so that equal frames have exactly equal lengths.
SECOND = 10**9
MILLISECOND = 10**6
MICROSECOND = 10**3
FRAME_TIME = SECOND // 60

SEED = int(os.environ.get("CAROM_SEED", "1"))
EPOCH = 1_000_000_000 * SECOND

# A program that reads the time this often in one frame is waiting for time to pass.
MAX_CLOCK_READS = 5000


class Clock:
    """Replaces the functions of the time module. time.sleep() calls `wait`, and does not sleep."""

    def __init__(self, wait: Callable[[int], None]) -> None:
        self.now = 0
        self.frame_start = 0
        self.reads = 0
        self.last_read = -MICROSECOND
        self.wait = wait
        real_sleep = time.sleep

        def sleep(seconds: float) -> None:
            if threading.current_thread() is threading.main_thread():
                wait(round(seconds * SECOND))
            else:
                real_sleep(seconds)

        setattr(time, "sleep", sleep)
        for name in "time", "monotonic", "perf_counter", "process_time":
            start = EPOCH if name == "time" else SECOND
            self.replace(name, start, lambda now: now / SECOND)
            self.replace(name + "_ns", start, int)

    def replace(self, name: str, start: int, convert: Callable[[int], float]) -> None:
        """Replaces one function. The standard library still gets the real time, for timeouts."""
        real: Callable[[], float] = getattr(time, name)

        def read() -> float:
            if sys._getframe(1).f_code.co_filename.startswith(program.STANDARD_FOLDER + os.sep):
                if "-packages" not in sys._getframe(1).f_code.co_filename:
                    return real()
            return convert(start + self.read())

        setattr(time, name, read)

    def read(self) -> int:
        """No two readings are equal, because a program may divide by their difference."""
        self.reads += 1
        if self.reads > MAX_CLOCK_READS:
            self.now += MILLISECOND
        self.last_read = max(self.now, self.last_read + MICROSECOND)
        return self.last_read

    def hook_datetime(self, module: Any) -> None:
        real, clock = module.datetime, self

        class AnyDatetime(type):
            def __instancecheck__(cls, value: object) -> bool:
                return isinstance(value, real) if cls is datetime else cls in type(value).__mro__

        class datetime(real, metaclass=AnyDatetime):  # type: ignore[misc,valid-type]
            @classmethod
            def now(cls, tz: Any = None) -> Any:
                return real.fromtimestamp((EPOCH + clock.read()) / SECOND, tz)

            @classmethod
            def utcnow(cls) -> Any:
                return cls.now(module.timezone.utc).replace(tzinfo=None)

        module.datetime = datetime

    def hook_asyncio(self, module: Any) -> None:
        """An event loop reads this clock, and moves it on when the loop would sleep."""
        real_init = module.BaseSelectorEventLoop.__init__

        def init(loop: Any, *args: Any, **options: Any) -> None:
            real_init(loop, *args, **options)
            real_select = loop._selector.select

            def select(timeout: float | None = None) -> Any:
                events = real_select(timeout and 0)
                if timeout and not events:
                    self.wait(math.ceil(timeout * SECOND))
                return events

            if threading.current_thread() is threading.main_thread():
                loop._selector.select = select
                loop.time = lambda: (SECOND + self.read()) / SECOND

        module.BaseSelectorEventLoop.__init__ = init

    def end_frame(self) -> None:
        """Gives a frame the default length, unless the program has waited during it."""
        if self.now - self.frame_start < MILLISECOND:
            self.now = self.frame_start + FRAME_TIME
        self.frame_start = self.now
        self.reads = 0


def seeded(function: Callable[..., Any]) -> Callable[..., Any]:
    """Wraps a function that takes a seed, so that a call with no seed gets one from --seed."""
    seeds = itertools.count(SEED % 2**31)
    return lambda seed=None, *rest, **options: function(
        next(seeds) if seed is None and not options else seed, *rest, **options)


def seed_random(random: Any) -> None:
    random.seed = seeded(random.seed)
    random.seed()
    create = random.Random.__init__
    random.Random.__init__ = lambda self, x=None: create(self, random.random() if x is None else x)


def seed_numpy(random: Any) -> None:
    random.seed = seeded(random.seed)
    random.seed()
    if hasattr(random, "default_rng"):
        random.default_rng = seeded(random.default_rng)
