"""Gives widgets their sizes as pack, grid and place do, because games ask for a canvas's size.

An axis is 0 for x, and 1 for y.
"""
from __future__ import annotations

from typing import Any, Iterator

from fake_tk_words import anchor_share, list_of, nearest, pixels_of

SIDES, LINES = ("width", "height"), ("column", "row")


class Layout:
    """The place of one widget, and the widgets that are arranged inside it."""

    def __init__(self, widget: Any) -> None:
        self.widget = widget
        self.manager = ""  # "pack", "grid" or "place"
        self.options: dict[str, Any] = {}
        self.master: Layout | None = None
        self.content: list[Layout] = []
        self.propagates = True
        self.line_options: dict[tuple[int, int], dict[str, Any]] = {}  # By axis and index.
        # A widget is one pixel wide and high until the program lets Tk update the window.
        self.position, self.size = [0, 0], [1, 1]
        self.is_mapped = False
        self.is_measured = False  # The program has been told the size.

    def geometry(self) -> str:
        return "{}x{}+{}+{}".format(*self.size, *self.position)

    def on_screen(self, axis: int) -> int:
        return self.position[axis] + (self.master.on_screen(axis) if self.master else 0)

    def forget(self) -> None:
        if self.master:
            self.master.content.remove(self)
        self.master, self.manager, self.is_mapped = None, "", False

    def manage(self, manager: str, master: Layout, options: dict[str, Any]) -> None:
        if (manager, master) != (self.manager, self.master):
            self.forget()
            if manager != "grid" or "row" not in self.options:  # grid_remove keeps the options.
                self.options = {"row": master.line_count(1)} if manager == "grid" else {}
            self.manager, self.master = manager, master
            master.content.append(self)
        self.options.update(options)

    def managed_by(self, manager: str) -> list[Layout]:
        return [part for part in self.content if part.manager == manager]

    def request(self) -> tuple[int, int]:
        if not self.propagates or not self.managed_by("pack") + self.managed_by("grid"):
            width, height = self.widget.own_size()
        else:
            width, height = (max(self.packed_length(axis), sum(self.line_lengths(axis)))
                             + 2 * self.widget.inset(axis) for axis in (0, 1))
        return width, height

    def padding(self, axis: int) -> tuple[int, int]:
        pads = list_of(self.options.get("pad" + "xy"[axis], 0))
        return pixels_of(pads[0]), pixels_of(pads[-1])

    def need(self, axis: int) -> int:
        """Returns the room that the widget asks its master for, with its padding."""
        inner = pixels_of(self.options.get("ipad" + "xy"[axis]))
        return self.request()[axis] + 2 * inner + sum(self.padding(axis))

    def fit(self, axis: int, start: int, room: int, fills: bool, share: float) -> None:
        """Puts the widget into a space. `share` is the part of the spare room before the widget."""
        before, after = self.padding(axis)
        length = room if fills else min(self.need(axis), room)
        self.position[axis] = start + before + int((room - length) * share)
        self.size[axis] = max(length - before - after, 1)

    def arrange(self) -> Iterator[Layout]:
        """Sets the sizes of all widgets inside this one. Yields this layout, and then theirs."""
        yield self
        for axis in 0, 1:
            self.pack(axis)
            self.grid(axis)
            for part in self.managed_by("place"):
                part.place(axis, self.widget.inset(axis), self.inner_length(axis))
        for part in self.content:
            yield from part.arrange()

    def inner_length(self, axis: int) -> int:
        return int(self.size[axis] - 2 * self.widget.inset(axis))

    def stacks_along(self, axis: int) -> bool:
        return (self.options.get("side", "top") in ("top", "bottom")) == (axis == 1)

    def expands(self) -> bool:
        return str(self.options.get("expand", 0)).lower() not in ("0", "false", "no", "off")

    def packed_length(self, axis: int) -> int:
        used = longest = 0
        for part in self.managed_by("pack"):
            need = part.need(axis)
            longest = max(longest, used + need)
            used += need * part.stacks_along(axis)
        return longest

    def pack(self, axis: int) -> None:
        start, free = self.widget.inset(axis), self.inner_length(axis)
        parts = self.managed_by("pack")
        for i, part in enumerate(parts):
            at, room = start, free
            if part.stacks_along(axis):
                extra = expansion(parts[i:], axis, free) if part.expands() else 0
                room = min(part.need(axis) + extra, free)
                free -= room
                if part.options.get("side") in ("right", "bottom"):
                    at += free
                else:
                    start += room
            part.fit(axis, at, room, part.options.get("fill") in ("both", "xy"[axis]),
                     anchor_share(part.options.get("anchor", "center"), axis))

    def span(self, axis: int) -> range:
        first = int(self.options.get(LINES[axis], 0))
        return range(first, first + int(self.options.get(LINES[axis] + "span", 1)))

    def line_count(self, axis: int) -> int:
        return max((part.span(axis).stop for part in self.managed_by("grid")), default=0)

    def line_values(self, axis: int, name: str) -> list[int]:
        """Returns the value of an option for each column or row of the grid."""
        configured = [index + 1 for line_axis, index in self.line_options if line_axis == axis]
        return [pixels_of(self.line_options.get((axis, index), {}).get(name))
                for index in range(max([self.line_count(axis), *configured]))]

    def line_lengths(self, axis: int) -> list[int]:
        lengths, weights = self.line_values(axis, "minsize"), self.line_values(axis, "weight")
        pads = self.line_values(axis, "pad")
        for part in sorted(self.managed_by("grid"), key=lambda part: len(part.span(axis))):
            span = part.span(axis)
            lack = part.need(axis) + pads[span.start] * (len(span) == 1)
            lack -= sum(lengths[i] for i in span)
            shares = [weights[i] if any(weights[j] for j in span) else 1 for i in span]
            for i, extra in zip(span, divided(max(lack, 0), shares)):
                lengths[i] += extra
        return lengths

    def grid(self, axis: int) -> None:
        lengths = self.line_lengths(axis)
        extras = divided(self.inner_length(axis) - sum(lengths), self.line_values(axis, "weight"))
        lengths = [max(length + extra, 0) for length, extra in zip(lengths, extras)]
        for part in self.managed_by("grid"):
            span, sticky = part.span(axis), str(part.options.get("sticky", "")).lower()
            part.fit(axis, self.widget.inset(axis) + sum(lengths[:span.start]),
                     sum(lengths[span.start:span.stop]),
                     "wn"[axis] in sticky and "es"[axis] in sticky, anchor_share(sticky, axis))

    def place(self, axis: int, start: int, room: int) -> None:
        options, side, letter = self.options, SIDES[axis], "xy"[axis]
        at = start + pixels_of(options.get(letter)) + float(options.get("rel" + letter, 0)) * room
        length = self.request()[axis]
        if side in options or "rel" + side in options:
            end = nearest(at + float(options.get("rel" + side, 0)) * room)
            length = pixels_of(options.get(side)) + end - nearest(at)
        share = anchor_share(options.get("anchor", "nw"), axis)
        self.position[axis], self.size[axis] = nearest(at) - int(length * share), max(length, 1)


def expansion(parts: list[Layout], axis: int, free: int) -> int:
    """Returns the extra room for the first of some packed widgets, which leaves room for all."""
    extra, expanding = free, 0
    for part in parts:
        if part.stacks_along(axis):
            free -= part.need(axis)
            expanding += part.expands()
        else:
            extra = min(extra, (free - part.need(axis)) // expanding)
    return max(min(extra, free // expanding), 0)


def divided(pixels: int, weights: list[int]) -> list[int]:
    """Divides some pixels in proportion to the weights."""
    ends = [int(pixels * sum(weights[:i]) / (sum(weights) or 1)) for i in range(len(weights) + 1)]
    return [end - start for start, end in zip(ends, ends[1:])]
