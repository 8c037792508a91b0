"""Records the values that the program calculates in one frame, for the command "record".

carom adds calls to the program's source (sources.py), and this file defines the functions that they
call. docs/probes.md describes the lines that it writes.
"""
from __future__ import annotations

import builtins
import contextlib
import gc
import operator
from types import FrameType, FunctionType, ModuleType
from typing import Any, Callable, NamedTuple

import fields
import link
from frames import Frame
from rules import EVENTS_AROUND_CHANGE, MAX_EVENTS, MAX_RECORDED_PARTS
from tracker import Tracker
from tracks import Track

PLAIN_KINDS = {float, int, bool, type(None)}


class Snapshot(NamedTuple):
    """An object, with its parts as they were at one moment. A large object has no parts here."""
    value: object
    parts: dict[str, Any] | list[Any]  # The items of a list get their names only when written.


class Watched(NamedTuple):
    """One field of a recorded ball."""
    start: Any
    getters: list[Callable[[Any], Any]]  # They lead from `start` to the number.


def text_of(value: Any) -> str:
    """Returns a value of the log in the form that carom reads."""
    if isinstance(value, Snapshot):
        parts = value.parts if isinstance(value.parts, dict) else fields.parts(value.parts)
        keys = {name: written_key(value.value, name) for name in parts}
        text = "".join(f" {keys[name]} {text_of(part)}" for name, part in parts.items())
        return f"@{id(value.value)} {{{text} }}"
    if type(value) is int and abs(value) > 1e308 or value is Ellipsis:
        return "?"
    return str(value).lower()


def written_key(value: Any, name: str | int) -> str:
    """Returns a part's name as code reaches it. The part x of a list is its item 0."""
    is_item = fields.is_list(type(value)) and not hasattr(value, "x")
    return str(fields.key_of(value, name) if is_item else name)


def near_changes(log: list[Any], changes: list[int]) -> list[range]:
    """Returns the parts of the log that are near an index in `changes`."""
    parts: list[range] = []
    for index in changes:
        start = max(index - EVENTS_AROUND_CHANGE, 0)
        if parts and start <= parts[-1].stop:
            start = parts.pop().start
        parts.append(range(start, min(index + EVENTS_AROUND_CHANGE, len(log))))
    return parts


class Recorder:
    """Carries out the command "record"."""

    def __init__(self) -> None:
        self.wanted_ids: list[int] = []  # The balls to record in the next frame.
        self.is_on = self.had_collector = False
        self.log: list[tuple[str, Any, Any]] = []  # Each event has a kind, a site and a value.
        self.changes: list[int] = []  # The indices of the events that change a ball, or are errors.
        self.watched: list[Watched] = []
        self.numbers: list[Any] = []  # The latest values of the watched fields.
        # Most values are large objects or short lists, and these classes get a quick snapshot.
        self.large_kinds: set[type] = set()
        self.list_kinds: set[type] = set()

    def install(self) -> None:
        vars(builtins).update(carom_on=False, carom_begin=self.begin, carom_value=self.value,
                              carom_end=self.end)

    def snapshot(self, value: Any, depth: int = 0) -> Any:
        kind = type(value)
        if kind in PLAIN_KINDS:
            return value
        if kind in self.large_kinds or depth == 2 and not fields.is_number(kind):
            return Snapshot(value, {})
        if kind in self.list_kinds:
            items = list(value) if len(value) <= MAX_RECORDED_PARTS else []
            if PLAIN_KINDS.issuperset(map(type, items)):
                return Snapshot(value, items)
        if fields.is_number(kind):
            return float(value)
        if kind.__name__ in ("bool", "bool_"):  # These are numpy's.
            return bool(value)
        if isinstance(value, (str, type, ModuleType, FunctionType)):
            return Ellipsis
        parts = fields.parts(value, MAX_RECORDED_PARTS)
        if not parts and len(getattr(value, "__dict__", ())) > MAX_RECORDED_PARTS:
            self.large_kinds.add(kind)
        if kind in (list, tuple) or kind.__name__ == "Vector2":
            self.list_kinds.add(kind)
        return Snapshot(value, {name: self.snapshot(part, depth + 1)
                                for name, part in parts.items()})

    def begin(self, site: int) -> int:
        if len(self.log) > MAX_EVENTS:
            self.switch(False)
        self.log.append(("begin", site, None))
        return site

    def value(self, site: int, value: Any) -> Any:
        self.log.append(("value", site, value if type(value) is float else self.snapshot(value)))
        return value

    def end(self, site: int, value: Any) -> Any:
        if self.is_on:
            self.log.append(("end", site, self.snapshot(value)))
            self.read_watched()
        return value

    def switch(self, is_on: bool) -> None:
        self.is_on = is_on
        setattr(builtins, "carom_on", is_on)

    def read_watched(self) -> None:
        numbers = []
        try:
            for value, getters in self.watched:
                for getter in getters:
                    value = getter(value)
                numbers.append(value)
            is_same = numbers == self.numbers
        except Exception:  # A field may be missing for a moment.
            return
        if not is_same:
            self.numbers = numbers
            self.changes.append(len(self.log))
            self.log.append(("fields", None, [self.snapshot(number) for number in numbers]))

    def watch(self, order: int, ball: Track, scopes: dict[str, Any],
              calls: dict[str, FrameType]) -> None:
        """Starts to watch the fields of a ball, and tells carom where the program keeps them."""
        candidate = ball.series.candidate
        names = {candidate.x: "x", candidate.y: "y", **candidate.printed_fields}
        offsets = {axis: centre - (ball.field(name) or 0) for axis, name, centre
                   in zip("xy", (candidate.x, candidate.y), ball.own_centre())}
        scope = candidate.group.path[0]
        place_of = fields.places_in(candidate.group, scopes)
        for name, printed in names.items():
            with contextlib.suppress(Exception):  # A field that cannot be read is left out.
                start, path = place = place_of(ball.member_index(), name)
                getters = fields.getters_of(place)
                keys, value = [], start
                for step, getter in zip(path, getters):
                    keys.append(written_key(value, step))
                    value = getter(value)
                link.send(link.TRACE, f"#code field {order} {printed} {offsets.get(printed, 0)} "
                                      f"{id(start)} {' '.join(keys)}")
                if scope in calls and start is scopes[scope]:  # This scope is only a copy.
                    start, getters = calls[scope], [operator.attrgetter("f_locals"), *getters]
                self.watched.append(Watched(start, getters))

    def begin_frame(self, tracker: Tracker, frame: Frame, scopes: dict[str, Any],
                    calls: dict[str, FrameType]) -> None:
        """Starts to record. `frame` is the frame that has just ended."""
        link.send(link.TRACE, f"#code frame {frame.number + 1}")
        for ball in tracker.tracks():
            if ball.id in self.wanted_ids:
                self.watch(self.wanted_ids.index(ball.id), ball, scopes, calls)
        self.wanted_ids = []
        self.read_watched()
        self.had_collector = gc.isenabled()
        gc.disable()  # The garbage collector would walk through the whole log again and again.
        self.switch(True)

    def add_error(self, error: BaseException) -> None:
        if self.is_on:
            self.changes.append(len(self.log))
            text = f"{type(error).__name__}: {error}"
            self.log.append(("error", None, " ".join(text.split())))

    def end_frame(self) -> None:
        """Writes the events of a recorded frame."""
        if not self.log:
            return
        self.switch(False)
        lines = []
        for part in near_changes(self.log, self.changes):
            lines.append("#code gap")
            for kind, site, value in self.log[part.start:part.stop]:
                if kind == "fields":
                    lines.append(f"#code fields {' '.join(map(text_of, value))}")
                elif kind == "error":
                    lines.append(f"#code error {value}")
                else:
                    lines.append(f"#code {kind} {site} {text_of(value)}")
        link.send(link.TRACE, "\n".join(lines))
        self.log, self.changes, self.watched, self.numbers = [], [], [], []
        if self.had_collector:
            gc.enable()
