"""Describes the shapes that a program draws, in the same way for every drawing library."""
from __future__ import annotations

import functools
import math
from typing import Any, Callable, NamedTuple, Sequence

from rules import MATCH_DISTANCE, MAX_ASPECT_RATIO, MAX_SQUARE_SHARE, MIN_CIRCLE_CORNERS
from scale import PIXELS, Point as Point, View

# Shapes are looked up in a grid. This is the side of one cell, in pixels.
CELL_SIZE = 8
# The corners of a polygon may miss a circle by this share of its radius. They are whole pixels.
MAX_CORNER_ERROR = 0.1
# A larger shape is not one of many balls, so it keeps its place in the order of drawing.
MAX_BATCHED_RADIUS = 50


class Shape(NamedTuple):
    """One drawn thing. A "round shape" is one that could be a ball: a circle or a square."""
    kind: str  # "circle", "rect", "line" or "text"
    x: float  # x and y give the centre.
    y: float
    width: float  # For a line, width and height lead from its start to its end.
    height: float
    r: float = 0  # The radius of a round shape, and 0 for any other shape.
    color: str = ""
    origin: str = ""  # The line of code that drew the shape. For a text, the text itself.

    def position(self, by_corner: bool) -> Point:
        """Returns the centre, or with `by_corner` the top left corner."""
        return self.x - by_corner * self.width / 2, self.y - by_corner * self.height / 2


def filled(is_ellipse: bool, box: Sequence[float], color: str, origin: str) -> Shape:
    """Returns the ellipse or the rectangle that fills a box (left, top, width, height)."""
    x, y, width, height = map(float, box)
    short, long = sorted((abs(width), abs(height)))
    r = (short + long) / 4 if long <= MAX_ASPECT_RATIO * short else 0
    kind = "circle" if is_ellipse and r else "rect"
    return Shape(kind, x + width / 2, y + height / 2, abs(width), abs(height), r, color, origin)


def lines_through(points: Sequence[Any], closed: bool) -> list[Shape]:
    """Returns a line from each point to the next. `closed` adds a line back to the first point."""
    ends = [(float(point[0]), float(point[1])) for point in points]
    return [Shape("line", (x0 + x1) / 2, (y0 + y1) / 2, x1 - x0, y1 - y0)
            for (x0, y0), (x1, y1) in zip(ends, ends[1:] + ends[:closed]) if (x0, y0) != (x1, y1)]


def outline(x: float, y: float, width: float, height: float) -> list[Shape]:
    """Returns the four sides of a rectangle."""
    corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
    return lines_through(corners, closed=True)


def polygon(points: Sequence[Any], color: str, origin: str) -> list[Shape]:
    """Returns a filled polygon as a circle or a rectangle if it is one, or else as its sides."""
    xs, ys = [float(point[0]) for point in points], [float(point[1]) for point in points]
    box = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
    circle = filled(True, box, color, origin)
    errors = (abs(math.hypot(x - circle.x, y - circle.y) - circle.r) for x, y in zip(xs, ys))
    if len(xs) >= MIN_CIRCLE_CORNERS and max(errors) < MAX_CORNER_ERROR * circle.r:
        return [circle]
    if len(xs) >= 4 and len({round(x) for x in xs}) == len({round(y) for y in ys}) == 2:
        return [filled(False, box, color, origin)]
    return lines_through(points, closed=True)


def plain_shape(x: float, y: float, size: Any, color: str, origin: str) -> Shape:
    """Describes an entry of a batch whose `size` is the kind, width, height and radius."""
    kind, width, height, r = size
    return Shape(kind, x, y, width, height, r, color, origin)


class Batch:
    """The round shapes that one line of code has drawn in one frame, kept in a quick form.

    `entries` has four items for each shape: its x, its y, its size and its paint. Only `describe`
    knows the form of the last two. It makes a Shape of an entry when that shape is needed.
    """

    def __init__(self, origin: str, describe: Callable[..., Shape] = plain_shape) -> None:
        self.origin, self.describe = origin, describe
        self.entries: list[Any] = []

    def __len__(self) -> int:
        return len(self.entries) // 4

    def add(self, shape: Shape) -> None:
        self.entries += shape.x, shape.y, (shape.kind, *shape[3:6]), shape.color

    def shape(self, index: int) -> Shape:
        return self.describe(*self.entries[4 * index:4 * index + 4], self.origin)

    def looks(self, start: int, stop: int) -> list[Sequence[Any]]:
        """Returns the sizes and the paints of some shapes."""
        return [self.entries[4 * start + item:4 * stop:4] for item in (2, 3)]

    def part(self, start: int, stop: int) -> Batch:
        part = Batch(self.origin, self.describe)
        part.entries = self.entries[4 * start:4 * stop]
        return part


class Drawing:
    """Collects shapes in the order of drawing, but puts the round shapes into batches."""

    def __init__(self, shapes: Sequence[Shape] = ()) -> None:
        self.drawn: list[Shape | Batch] = []
        self.batches: dict[tuple[str, Callable[..., Shape]], Batch] = {}
        self.add(shapes)

    def batch(self, origin: str, describe: Callable[..., Shape] = plain_shape) -> Batch:
        if (origin, describe) not in self.batches:
            self.drawn.append(self.batches.setdefault((origin, describe), Batch(origin, describe)))
        return self.batches[origin, describe]

    def add(self, shapes: Sequence[Shape]) -> None:
        for shape in shapes:
            if 0 < shape.r <= MAX_BATCHED_RADIUS:
                self.batch(shape.origin).add(shape)
            else:
                self.drawn.append(shape)

    def snapshot(self) -> list[Shape | Batch]:
        """Returns a copy of `drawn`, which later drawing does not change."""
        return [item.part(0, len(item)) if isinstance(item, Batch) else item for item in self.drawn]


def described(drawn: list[Shape | Batch]) -> list[Shape]:
    found: list[Shape] = []
    for item in drawn:
        found += map(item.shape, range(len(item))) if isinstance(item, Batch) else (item,)
    return found


class Picture:
    """All shapes of one frame. `box` has the window's least x and y, then its greatest x and y."""

    def __init__(self, box: Sequence[float], drawn: list[Shape | Batch], y_up: bool = False,
                 view: View = PIXELS) -> None:
        self.box, self.drawn = box, drawn
        self.view = view  # It is known if the library itself works in the program's units.
        self.y_up = y_up
        self.batches = [item for item in drawn if isinstance(item, Batch)]
        # One grid has the round shapes by their centres (False), and one by their corners (True).
        self.grids: dict[bool, dict[Point, list[tuple[float, float, Shape]]]] = {}

    @functools.cached_property
    def shapes(self) -> list[Shape]:
        left, top, right, bottom = self.box
        max_square_r = MAX_SQUARE_SHARE * min(right - left, bottom - top)
        return [shape._replace(r=0) if shape.r >= max_square_r and shape.kind == "rect" else shape
                for shape in described(self.drawn) if math.isfinite(sum(shape[1:5]))]

    @functools.cached_property
    def round_shapes(self) -> list[Shape]:
        return [shape for shape in self.shapes if shape.r]

    def shapes_at(self, x: float, y: float, by_corner: bool) -> list[Shape]:
        """Returns the round shapes that have their centre, or their top left corner, at x, y."""
        if by_corner not in self.grids:
            self.make_grid(by_corner)
        cell = self.grids[by_corner].get((x // CELL_SIZE, y // CELL_SIZE), ())
        return [shape for shape_x, shape_y, shape in cell
                if abs(shape_x - x) < MATCH_DISTANCE and abs(shape_y - y) < MATCH_DISTANCE]

    def make_grid(self, by_corner: bool) -> None:
        """Puts each round shape into every cell from which a position could match it."""
        grid = self.grids[by_corner] = {}
        for shape in self.round_shapes:
            x, y = shape.position(by_corner)
            for column in {(x - MATCH_DISTANCE) // CELL_SIZE, (x + MATCH_DISTANCE) // CELL_SIZE}:
                for row in {(y - MATCH_DISTANCE) // CELL_SIZE, (y + MATCH_DISTANCE) // CELL_SIZE}:
                    grid.setdefault((column, row), []).append((x, y, shape))
