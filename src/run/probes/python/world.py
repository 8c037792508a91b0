"""Finds the obstacles among the drawn shapes, and makes the #world lines of the trace."""
from __future__ import annotations

import collections
import functools
import itertools
import math
from typing import Iterable

import rules
from rules import MATCH_DISTANCE
from scale import View
from shapes import Picture, Point, Shape, outline
from tracks import Series, Track

# A shape is a part of a trail if it appears where a ball has been within this many frames.
TRAIL_FRAMES = 100


def numbers_text(*numbers: float) -> str:
    return " ".join(f"{round(number, 9) + 0:.12g}" for number in numbers)  # + 0 turns -0 into 0.


def obstacle_line(shape: Shape, view: View) -> str:
    if shape.kind == "circle":
        return f"#world peg {numbers_text(*view.to_own(shape.x, shape.y), shape.r / view.sx)}"
    x0, y0 = view.to_own(shape.x - shape.width / 2, shape.y - shape.height / 2)
    x1, y1 = view.to_own(shape.x + shape.width / 2, shape.y + shape.height / 2)
    if shape.kind == "line":
        return f"#world segment {numbers_text(x0, y0, x1, y1)}"
    return f"#world rect {numbers_text(x0, min(y0, y1), x1 - x0, abs(y1 - y0))}"


def window_lines(picture: Picture, view: View) -> list[str]:
    (x0, first_y), (x1, last_y) = view.to_own(*picture.box[:2]), view.to_own(*picture.box[2:])
    y0, y1 = sorted((first_y, last_y))
    size = f"box {numbers_text(x0, y0, x1, y1)}" if x0 or y0 else f"size {numbers_text(x1, y1)}"
    return [f"#world {size}"] + ["#world y-axis up"] * (picture.y_up != (view.sy < 0))


def cells_of(points: Iterable[Point]) -> set[Point]:
    """Rounds points to the cells of a fine grid, so that near points can be found in a set."""
    return {(x // (2 * MATCH_DISTANCE), y // (2 * MATCH_DISTANCE)) for x, y in points}


class Places:
    """Some points. Their cells are found only when they are needed, which is rare."""

    def __init__(self, *points: Iterable[Point]) -> None:
        self.points = itertools.chain(*points)

    @functools.cached_property
    def cells(self) -> set[Point]:
        return cells_of(self.points)


def balls_near(shape: Shape, shown: list[Series]) -> list[Track]:
    """Returns the balls that may overlap the box around a shape."""
    near = []
    for series in shown:
        largest = max(ball.r for ball in series.balls)
        reach_x, reach_y = shape.width / 2 + largest, shape.height / 2 + largest
        left, right = shape.x - reach_x, shape.x + reach_x
        near += [ball for ball, (x, y) in zip(series.balls, series.centres())
                 if left <= x <= right and abs(y - shape.y) <= reach_y]
    return near


def is_background(shape: Shape, picture: Picture) -> bool:
    x0, y0, x1, y1 = picture.box
    gaps = (shape.x - shape.width / 2 - x0, x1 - shape.x - shape.width / 2,
            shape.y - shape.height / 2 - y0, y1 - shape.y - shape.height / 2)
    return max(gaps) < rules.BACKGROUND_MARGIN


def is_part_of(shape: Shape, ball: Track) -> bool:
    """Whether a shape is drawn on a ball, as a highlight or a number is."""
    is_small = max(shape.width, shape.height) / 2 < rules.MAX_BALL_PART_RATIO * ball.r
    return is_small and math.dist(ball.centre, (shape.x, shape.y)) < ball.r


def is_mallet(shape: Shape, mouse: Point) -> bool:
    """Whether a round shape is at the mouse, and is too large to be a cursor."""
    return shape.r > rules.MAX_CURSOR_RADIUS and math.dist(shape[1:3], mouse) < MATCH_DISTANCE


def contains(shape: Shape, ball: Track) -> bool:
    """Whether the whole ball is inside a shape. For a large shape, the ball's centre is enough."""
    is_large = min(shape.width, shape.height) / 2 > rules.MIN_CONTAINER_RATIO * ball.r
    margin = 0 if is_large else ball.r
    dx, dy = abs(ball.centre[0] - shape.x), abs(ball.centre[1] - shape.y)
    if shape.kind == "circle":
        return math.hypot(dx, dy) + margin <= shape.r
    return dx + margin <= shape.width / 2 and dy + margin <= shape.height / 2


def is_container(shape: Shape, picture: Picture, balls: list[Track]) -> bool:
    """Whether the balls move inside a shape, as on a table or in a ring."""
    x0, y0, x1, y1 = picture.box
    is_huge = shape.width * shape.height > rules.MIN_CONTAINER_SHARE * (x1 - x0) * (y1 - y0)
    return is_huge or any(contains(shape, ball) for ball in balls)


class World:
    """Decides about each shape only once. So an obstacle stays solid when a ball sinks into it."""

    def __init__(self) -> None:
        # The #world lines of each shape, by the shape's kind, position and size.
        self.decisions: dict[object, list[str]] = {}
        self.last_shapes: set[object] = set()
        # The centres of the moving balls in each recent frame.
        self.trail: collections.deque[Places] = collections.deque(maxlen=TRAIL_FRAMES)
        self.balls_and_mouse = Places()
        self.had_balls = False
        self.not_solid: set[Shape] = set()  # These shapes are no obstacles.

    def forget_decisions(self) -> None:
        self.decisions = {}

    def lines(self, picture: Picture, all_series: list[Series], mouse: Point,
              view: View) -> list[str]:
        """Returns all #world lines of the next frame, in the units of `view`.

        The picture has only the shapes that no candidate has claimed.
        """
        shown = [series for series in all_series if series.balls]
        if shown and not self.had_balls:
            self.forget_decisions()
        self.had_balls = bool(shown)
        self.balls_and_mouse = Places([mouse], *(series.centres() for series in shown))
        self.trail.append(Places(*(series.moving_centres() for series in shown)))
        scenery = picture.shapes
        for series in all_series:
            scenery = series.scenery(scenery)
        shapes = {shape[:5]: shape for shape in scenery
                  if shape not in self.not_solid and shape.kind != "text"}
        is_first_frame = len(self.trail) == 1
        decisions: dict[object, list[str]] = {}
        for key, shape in shapes.items():
            is_long = math.hypot(shape.width, shape.height) >= rules.MIN_MOVING_LENGTH
            is_paddle = is_long and not shape.r or is_mallet(shape, mouse)
            if key in self.decisions:
                decisions[key] = self.decisions[key]
            elif key in self.last_shapes or is_first_frame or is_paddle:
                obstacles = self.obstacles_of(shape, picture, shown, mouse)
                decisions[key] = [obstacle_line(obstacle, view) for obstacle in obstacles]
        self.decisions, self.last_shapes = decisions, set(shapes)
        distinct = {line: None for lines in decisions.values() for line in lines}
        return window_lines(picture, view) + list(distinct)[:rules.MAX_OBSTACLES]

    def was_visited(self, x: float, y: float) -> bool:
        """Whether the mouse or a ball is at this point, or a ball was there recently."""
        near = cells_of([(x + dx * MATCH_DISTANCE, y + dy * MATCH_DISTANCE)
                         for dx in (-1, 1) for dy in (-1, 1)])
        return any(near & places.cells for places in (self.balls_and_mouse, *self.trail))

    def obstacles_of(self, shape: Shape, picture: Picture, shown: list[Series],
                     mouse: Point) -> list[Shape]:
        """Returns the shape itself if it is solid, its sides if it is a table, or else nothing."""
        kind, x, y, width, height, *_ = shape
        left, top = x - width / 2, y - height / 2
        if kind == "line":
            # A line that ends at a ball or at the mouse is an aiming line, an arrow or a trail.
            is_pointer = self.was_visited(left, top) or self.was_visited(left + width, top + height)
            return [] if is_pointer else [shape]
        is_dot = max(width, height) / 2 <= rules.MAX_DOT_RADIUS or not width or not height
        if is_dot or is_background(shape, picture):
            return []
        balls = balls_near(shape, shown)
        if any(is_part_of(shape, ball) for ball in balls):
            return []
        if shape.r and self.was_visited(x, y) and not is_mallet(shape, mouse):
            return []
        if is_container(shape, picture, balls):
            return outline(left, top, width, height) if kind == "rect" else []
        return [shape]
