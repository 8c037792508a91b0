"""The figures that canvas items are made of, with Tk's rules for touching them.

Each figure gives its distance from a point, and its place in relation to an area. Tk's rules
differ between figures where edges only touch, and games with whole coordinates depend on that.
"""
from __future__ import annotations

import math
from typing import NamedTuple, Sequence, Union

from shapes import Point

Box = Sequence[float]  # The left, top, right and bottom.
OUTSIDE, OVERLAPS, INSIDE = -1, 0, 1


def grown(box: Box, margin: float) -> list[float]:
    return [box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin]


def contains(outer: Box, inner: Box) -> bool:
    return (outer[0] <= inner[0] and outer[1] <= inner[1]
            and outer[2] >= inner[2] and outer[3] >= inner[3])


def are_apart(a: Box, b: Box) -> bool:
    return a[2] <= b[0] or a[0] >= b[2] or a[3] <= b[1] or a[1] >= b[3]


def common_place(places: set[int]) -> int:
    """Returns the place of a whole, given the places of its parts."""
    return OVERLAPS if len(places) > 1 else min(places, default=OUTSIDE)


class Rectangle(NamedTuple):
    box: Box
    border: float = 0  # The width of the outline, which is centred on the edge of the box.
    is_hollow: bool = False

    def place(self, area: Box) -> int:
        outer = grown(self.box, self.border / 2)
        if are_apart(outer, area):
            return OUTSIDE
        if self.is_hollow and contains(grown(self.box, -self.border / 2), area):
            return OUTSIDE
        return INSIDE if contains(area, outer) else OVERLAPS

    def distance(self, x: float, y: float) -> float:
        left, top, right, bottom = grown(self.box, self.border / 2)
        if self.is_hollow and left <= x < right and top <= y < bottom:
            return max(min(x - left, right - x, y - top, bottom - y) - self.border, 0)
        return math.hypot(max(left - x, x - right, 0), max(top - y, y - bottom, 0))


def oval_offsets(box: Box, x: float, y: float) -> Point:
    """Returns a point's offsets from the centre of an oval, in units of the oval's radii."""
    width, height = box[2] - box[0], box[3] - box[1]
    return ((x - (box[0] + box[2]) / 2) / (width / 2) if width else math.inf,
            (y - (box[1] + box[3]) / 2) / (height / 2) if height else math.inf)


def oval_level(box: Box, x: float, y: float) -> float:
    """Returns a number that is below 1 inside an oval, and above 1 outside."""
    dx, dy = oval_offsets(box, x, y)
    return dx * dx + dy * dy


class Oval(NamedTuple):
    box: Box
    border: float = 0
    is_hollow: bool = False

    def place(self, area: Box) -> int:
        outer = grown(self.box, self.border / 2)
        if contains(area, outer):
            return INSIDE
        x = min(max((outer[0] + outer[2]) / 2, area[0]), area[2])
        y = min(max((outer[1] + outer[3]) / 2, area[1]), area[3])
        # An area overlaps if its left or right side touches, but its top or bottom must cross.
        if (all(oval_level(outer, side, y) > 1 for side in area[::2])
                and all(oval_level(outer, x, side) >= 1 for side in area[1::2])):
            return OUTSIDE
        hole = grown(self.box, -self.border / 2)
        if self.is_hollow and all(oval_level(hole, corner_x, corner_y) < 1
                                  for corner_x in area[::2] for corner_y in area[1::2]):
            return OUTSIDE
        return OVERLAPS

    def distance(self, x: float, y: float) -> float:
        """Measures along the ray from the centre, as Tk does."""
        left, top, right, bottom = self.box
        to_centre = math.hypot(x - (left + right) / 2, y - (top + bottom) / 2)
        scaled = math.hypot(*oval_offsets(grown(self.box, self.border / 2), x, y))
        if scaled > 1:
            return to_centre / scaled * (scaled - 1)  # For an oval with no width, this is NaN.
        if not self.is_hollow:
            return 0
        if scaled > 1e-10:
            return max(to_centre / scaled * (1 - scaled) - self.border, 0)
        return max((min(right - left, bottom - top) - self.border) / 2, 0)


def side_place(start: Point, end: Point, area: Box) -> int:
    ends_inside = sum(contains(area, point * 2) for point in (start, end))
    if ends_inside:
        return INSIDE if ends_inside == 2 else OVERLAPS
    first, last = 0.0, 1.0  # The part of the side that is within the area's limits so far.
    for axis in 0, 1:
        low, high = area[axis] - start[axis], area[axis + 2] - start[axis]
        step = end[axis] - start[axis]
        if step:
            enters, leaves = sorted((low / step, high / step))
            first, last = max(first, enters), min(last, leaves)
        elif not low <= 0 <= high:
            return OUTSIDE
    return OVERLAPS if first <= last else OUTSIDE


def side_distance(start: Point, end: Point, x: float, y: float) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    share = ((x - start[0]) * dx + (y - start[1]) * dy) / (dx * dx + dy * dy or 1)
    nearest = end if share >= 1 else start if share <= 0 else (
        start[0] + share * dx, start[1] + share * dy)
    return math.hypot(x - nearest[0], y - nearest[1])


class Polygon(NamedTuple):
    """Tk counts the inside of a polygon even if the polygon has no fill."""
    corners: list[Point]

    def sides(self) -> list[tuple[Point, Point]]:
        return list(zip(self.corners, self.corners[1:] + self.corners[:1]))

    def surrounds(self, x: float, y: float) -> bool:
        crossings = sum((y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0)
                        for (x0, y0), (x1, y1) in self.sides())
        return crossings % 2 == 1

    def place(self, area: Box) -> int:
        place = common_place({side_place(start, end, area) for start, end in self.sides()})
        return OVERLAPS if place == OUTSIDE and self.surrounds(area[0], area[1]) else place

    def distance(self, x: float, y: float) -> float:
        if self.surrounds(x, y):
            return 0
        return min(side_distance(start, end, x, y) for start, end in self.sides())


Figure = Union[Rectangle, Oval, Polygon]


def direction(start: Point, end: Point) -> Point:
    length = math.hypot(end[0] - start[0], end[1] - start[1]) or 1
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length


def stepped(point: Point, heading: Point, forward: float, sideways: float = 0) -> Point:
    return (point[0] + forward * heading[0] - sideways * heading[1],
            point[1] + forward * heading[1] + sideways * heading[0])


def thick_line(points: list[Point], width: float, cap: str) -> list[Figure]:
    """Returns a strip for each part of a line, and a disc for each joint and each round end."""
    r = width / 2
    discs = points if cap == "round" else points[1:-1]
    figures: list[Figure] = [Oval(grown(point * 2, r)) for point in discs]
    overhang = r if cap == "projecting" else 0
    for i, (start, end) in enumerate(zip(points, points[1:])):
        heading = direction(start, end)
        back, on = -overhang * (i == 0), overhang * (i == len(points) - 2)
        figures.append(Polygon([stepped(start, heading, back, r), stepped(end, heading, on, r),
                                stepped(end, heading, on, -r), stepped(start, heading, back, -r)]))
    return figures


def arrowhead(start: Point, tip: Point, width: float, shape: Box) -> tuple[Polygon, Point]:
    """Returns the head of an arrow, and the point inside the head at which the line ends."""
    neck, length, spread = shape[0] + 0.001, shape[1] + 0.001, shape[2] + width / 2 + 0.001
    share, heading = width / 2 / spread, direction(start, tip)
    joint = share * length + (1 - share) * neck
    offsets = (0, 0), (length, spread), (joint, width / 2), (joint, -width / 2), (length, -spread)
    head = Polygon([stepped(tip, heading, -back, aside) for back, aside in offsets])
    return head, stepped(tip, heading, -share * length - neck * (1 - share) / 2)


def between(start: Point, end: Point, share: float) -> Point:
    return (1 - share) * start[0] + share * end[0], (1 - share) * start[1] + share * end[1]


def smoothed(points: list[Point], steps: int) -> list[Point]:
    """Returns the points of the spline that Tk draws for the option `smooth`."""
    is_closed = points[0] == points[-1]
    knots = points[-2:-1] + points if is_closed else points
    curve = [between(knots[0], knots[1], 0.5) if is_closed else knots[0]]
    for i, (before, knot, after) in enumerate(zip(knots, knots[1:], knots[2:])):
        first = (0, 0.667) if i == 0 and not is_closed else (0.5, 0.833)
        last = (0.333, 1) if i == len(knots) - 3 and not is_closed else (0.167, 0.5)
        controls = [between(before, knot, share) for share in first]
        controls += [between(knot, after, share) for share in last]
        for step in [steps] if knot in (before, after) else range(1, steps + 1):
            level = controls
            while len(level) > 1:
                level = [between(a, b, step / steps) for a, b in zip(level, level[1:])]
            curve += level
    return curve
