"""Finds the scale and the origin of a program that has its own units, such as metres.

The probe compares positions in pixels. The trace has the program's own units.
"""
from __future__ import annotations

from typing import Iterator, NamedTuple, Tuple

from rules import MATCH_DISTANCE

Point = Tuple[float, float]

MAX_SCALE_DIGITS = 7


class View(NamedTuple):
    """Pixel x is ox + sx * own x, and the same for y. sy is sx, or -sx if y is flipped."""
    sx: float = 1
    sy: float = 1
    ox: float = 0
    oy: float = 0

    def to_pixels(self, x: float, y: float) -> Point:
        return self.ox + self.sx * x, self.oy + self.sy * y

    def to_own(self, x: float, y: float) -> Point:
        return (x - self.ox) / self.sx, (y - self.oy) / self.sy


PIXELS = View()


def mean(points: list[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def views_through(own: list[Point], drawn: list[Point], own_anchor: Point,
                  anchor: Point) -> Iterator[View]:
    """Yields the views that put `own_anchor` at `anchor` and fit best, the roundest first."""
    for flip in 1, -1:
        arms = [(x - own_anchor[0], flip * (y - own_anchor[1])) for x, y in own]
        spread = sum(x * x + y * y for x, y in arms)
        product = sum(x * (px - anchor[0]) + y * (py - anchor[1])
                      for (x, y), (px, py) in zip(arms, drawn))
        for digits in range(1, MAX_SCALE_DIGITS) if spread > 0 and product > 0 else ():
            scale = float(f"{product / spread:.{digits}g}")
            yield View(scale, flip * scale, round(anchor[0] - scale * own_anchor[0], 0),
                       round(anchor[1] - flip * scale * own_anchor[1], 0))


def find_view(own: list[Point], drawn: list[Point], size: Point) -> View | None:
    """Returns a view that draws each own point at its drawn point, in a window of this size.

    An origin in a corner or in the middle of the window comes first. Any other origin shows only
    if the points are far apart.
    """
    width, height = size
    anchors: list[tuple[Point, Point]] = [((0, 0), origin) for origin in
                                          ((0, 0), (0, height), (width / 2, height / 2))]
    if max(abs(x - drawn[0][0]) + abs(y - drawn[0][1]) for x, y in drawn) > width / 10:
        anchors.append((mean(own), mean(drawn)))
    for view in (view for pair in anchors for view in views_through(own, drawn, *pair)):
        errors = (abs(got - wanted) for point, shape in zip(own, drawn)
                  for got, wanted in zip(view.to_pixels(*point), shape))
        if max(errors) < MATCH_DISTANCE:
            return view
    return None
