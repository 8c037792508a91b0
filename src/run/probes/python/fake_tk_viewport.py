"""The size of a canvas, and the part of the canvas that is scrolled into view."""
from __future__ import annotations

from typing import Any

from fake_tk_widget import Widget
from fake_tk_words import UnknownCommand, is_true, nearest, numbers_of, pixels_of


class Viewport(Widget):
    defaults = {"width": 378, "height": 265, "highlightthickness": 1, "scrollregion": "",
                "confine": 1, "closeenough": 1.0, "xscrollincrement": 0, "yscrollincrement": 0}

    def __init__(self, tk: Any, command: str, path: str) -> None:
        super().__init__(tk, command, path)
        self.origin = [0, 0]  # The canvas's coordinates at the top left of the widget.

    def own_size(self) -> tuple[int, int]:
        return (pixels_of(self.option("width")) + 2 * self.inset(0),
                pixels_of(self.option("height")) + 2 * self.inset(1))

    def field_length(self, axis: int) -> int:
        """Returns the width or the height that the program takes the canvas to have."""
        side, layout = ("width", "height")[axis], self.layout
        if layout.is_mapped and (layout.is_measured or side not in self.options):
            return layout.size[axis]
        return pixels_of(self.option(side))

    def do_canvasx(self, x: Any) -> float:
        return float(pixels_of(x) + self.origin[0])

    def do_canvasy(self, y: Any) -> float:
        return float(pixels_of(y) + self.origin[1])

    def do_xview(self, *words: Any) -> None:
        self.scroll(0, *words)

    def do_yview(self, *words: Any) -> None:
        self.scroll(1, *words)

    def scroll(self, axis: int, how: str = "", share: Any = 0, *_: Any) -> None:
        if how != "moveto" or pixels_of(self.option("xy"[axis] + "scrollincrement")):
            raise UnknownCommand
        low, high = self.region(axis) or (0, 0)
        self.origin[axis] = low - self.inset(axis) + int(float(share) * (high - low) + 0.5)
        self.confine(axis)

    def region(self, axis: int) -> list[int]:
        return [nearest(side) for side in numbers_of(self.option("scrollregion"))[axis::2]]

    def confine(self, axis: int) -> None:
        """Scrolls the view as far into the scroll region as it can go."""
        if self.region(axis) and is_true(self.option("confine")):
            low, high = self.region(axis)
            before = self.origin[axis] + self.inset(axis) - low
            after = high - (self.origin[axis] + self.layout.size[axis] - self.inset(axis))
            if before < 0 < after:
                self.origin[axis] += min(-before, after)
            elif after < 0 < before:
                self.origin[axis] -= min(before, -after)
