"""Picks the obstacles out of what is drawn, and words them as lines of the trace."""
from __future__ import annotations

import collections
import math

from balls import Ball
from shapes import TOLERANCE, Picture, Point, Shape, outline

MOST_THINGS = 5000
# A moving thing must be this long, in pixels, to be a paddle and not a spark or an arrowhead.
LEAST_MOVING_LENGTH = 35
# What appears where a ball has been within this many frames is its trail.
TRAIL_FRAMES = 100


def words(shape: Shape) -> str:
    kind, x, y, width, height, r, *_ = shape
    left, top = x - width / 2, y - height / 2
    numbers = {"peg": (x, y, r), "rect": (left, top, width, height),
               "segment": (left, top, left + width, top + height)}[kind]
    return f"#world {kind} " + " ".join(f"{round(number, 9) + 0:.12g}" for number in numbers)


def window(picture: Picture) -> list[str]:
    x0, y0, x1, y1 = picture.box
    size = f"box {x0:g} {y0:g} {x1:g} {y1:g}" if x0 or y0 else f"size {x1:g} {y1:g}"
    return [f"#world {size}"] + ["#world y-axis up"] * picture.y_up


def cells(points: list[Point]) -> set[Point]:
    return {(x // (2 * TOLERANCE), y // (2 * TOLERANCE)) for x, y in points}


def holds(shape: Shape, ball: Ball) -> bool:
    """Whether the ball lies wholly inside the shape."""
    x, y = ball.centre
    if shape.kind == "peg":
        return math.hypot(x - shape.x, y - shape.y) + ball.r <= shape.r
    return (abs(x - shape.x) + ball.r <= shape.width / 2
            and abs(y - shape.y) + ball.r <= shape.height / 2)


class World:
    """Judges each shape once, when it appears. A ball that later sinks into it does not hide it."""

    def __init__(self) -> None:
        self.verdicts: dict[object, list[str]] = {}
        self.drawn: set[object] = set()
        self.visited: collections.deque[set[Point]] = collections.deque(maxlen=TRAIL_FRAMES)
        self.present: set[Point] = set()
        self.had_balls = False

    def lines(self, picture: Picture, balls: list[Ball], mouse: Point) -> list[str]:
        if balls and not self.had_balls:
            self.verdicts = {}
        self.had_balls = bool(balls)
        self.present = cells([mouse] + [ball.centre for ball in balls])
        self.visited.append(cells([ball.centre for ball in balls if ball.has_moved]))
        owned = {disc for ball in balls for disc in ball.discs}
        shapes = {shape[:5]: shape for shape in picture.shapes
                  if shape not in owned and shape.kind != "text"}
        verdicts: dict[object, list[str]] = {}
        for key, shape in shapes.items():
            is_long = max(abs(shape.width), abs(shape.height)) >= LEAST_MOVING_LENGTH
            if key in self.verdicts:
                verdicts[key] = self.verdicts[key]
            elif key in self.drawn or len(self.visited) == 1 or is_long and not shape.r:
                verdicts[key] = [words(thing) for thing in self.judge(shape, picture, balls)]
        self.verdicts, self.drawn = verdicts, set(shapes)
        things = {line: None for lines in verdicts.values() for line in lines}
        return window(picture) + list(things)[:MOST_THINGS]

    def was_visited(self, x: float, y: float) -> bool:
        near = cells([(x + dx * TOLERANCE, y + dy * TOLERANCE) for dx in (-1, 1) for dy in (-1, 1)])
        return not all(map(near.isdisjoint, [self.present, *self.visited]))

    def judge(self, shape: Shape, picture: Picture, balls: list[Ball]) -> list[Shape]:
        """The obstacles that a shape stands for."""
        kind, x, y, width, height, *_ = shape
        left, top = x - width / 2, y - height / 2
        x0, y0, x1, y1 = picture.box
        if kind == "segment":
            is_pointer = self.was_visited(left, top) or self.was_visited(left + width, top + height)
            return [] if is_pointer else [shape]
        if width >= x1 - x0 and height >= y1 - y0 or not width or not height:
            return []
        is_marking = any(math.dist(ball.centre, (x, y)) < ball.r and max(width, height) < 4 * ball.r
                         for ball in balls)
        if is_marking or shape.r and self.was_visited(x, y):
            return []
        if width * height > (x1 - x0) * (y1 - y0) / 2 or any(holds(shape, b) for b in balls):
            return outline(left, top, width, height) if kind == "rect" else []
        return [shape]
