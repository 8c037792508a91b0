"""What a program draws, in terms that are the same for every library."""
from __future__ import annotations

import math
from typing import Any, NamedTuple, Sequence, Tuple

Point = Tuple[float, float]

# Programs cut a position to whole pixels, and half of an odd width is cut again.
TOLERANCE = 1.6
# A shape that is longer than this, for its width, is no ball.
MOST_OBLONG = 1.35
# The side of the cells by which shapes are looked up, in pixels.
CELL = 8


class Shape(NamedTuple):
    """A peg, rect or segment, with its centre and extent. `r` is 0 unless it could be a ball."""
    kind: str
    x: float
    y: float
    width: float
    height: float
    r: float = 0
    color: str = ""
    place: str = ""


def solid(is_round: bool, box: Sequence[float], color: str, place: str) -> Shape:
    """The ellipse or rectangle that fills a box, given as a corner, a width and a height."""
    x, y, width, height = map(float, box)
    short, long = sorted((abs(width), abs(height)))
    r = (short + long) / 4 if long <= MOST_OBLONG * short else 0
    kind = "peg" if is_round and r else "rect"
    return Shape(kind, x + width / 2, y + height / 2, abs(width), abs(height), r, color, place)


def path(points: Sequence[Any], closed: bool) -> list[Shape]:
    ends = [(float(point[0]), float(point[1])) for point in points]
    return [Shape("segment", (x0 + x1) / 2, (y0 + y1) / 2, x1 - x0, y1 - y0)
            for (x0, y0), (x1, y1) in zip(ends, ends[1:] + ends[:closed]) if (x0, y0) != (x1, y1)]


def outline(x: float, y: float, width: float, height: float) -> list[Shape]:
    return path([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], closed=True)


def polygon(points: Sequence[Any], color: str, place: str) -> list[Shape]:
    """A filled polygon. Turtles are polygons, so one may stand for a circle or a rectangle."""
    xs, ys = [float(point[0]) for point in points], [float(point[1]) for point in points]
    box = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
    disc = solid(True, box, color, place)
    if len(xs) >= 12 and all(abs(math.hypot(x - disc.x, y - disc.y) - disc.r) < disc.r / 10
                             for x, y in zip(xs, ys)):
        return [disc]
    if len(xs) >= 4 and len({round(x) for x in xs}) == len({round(y) for y in ys}) == 2:
        return [solid(False, box, color, place)]
    return path(points, closed=True)


class Picture:
    """One frame as it is shown. `box` has the least and greatest x and y of the window."""

    def __init__(self, box: Sequence[float], shapes: list[Shape], y_up: bool = False) -> None:
        self.box = box
        self.y_up = y_up
        self.shapes = [shape for shape in shapes if math.isfinite(sum(shape[1:5]))]
        self.discs = [shape for shape in self.shapes if shape.r]
        self.cells: dict[bool, dict[Point, list[tuple[float, float, Shape]]]] = {}

    def discs_at(self, x: float, y: float, by_corner: bool) -> list[Shape]:
        """The shapes that could be balls, and have their centre or their corner at the point."""
        if by_corner not in self.cells:
            self.index(by_corner)
        return [disc for u, v, disc in self.cells[by_corner].get((x // CELL, y // CELL), ())
                if abs(u - x) < TOLERANCE and abs(v - y) < TOLERANCE]

    def index(self, by_corner: bool) -> None:
        cells = self.cells[by_corner] = {}
        for disc in self.discs:
            x, y = disc.x - by_corner * disc.width / 2, disc.y - by_corner * disc.height / 2
            for column in {(x - TOLERANCE) // CELL, (x + TOLERANCE) // CELL}:
                for row in {(y - TOLERANCE) // CELL, (y + TOLERANCE) // CELL}:
                    cells.setdefault((column, row), []).append((x, y, disc))
