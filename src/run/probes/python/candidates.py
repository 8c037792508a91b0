"""Defines a candidate: a guess that two fields of a group are the positions of drawn shapes.

A candidate is measured on a few frames. search.py makes the candidates, and choice.py decides
which of them hold the balls.
"""
from __future__ import annotations

import math
import sys
from typing import Sequence, TypeVar

from fields import Fields, Group, Member
from frames import Frame
from rules import (DEFAULT_RADIUS, FIXED_FIELD, MATCH_DISTANCE, OTHER_TIME_FIELD, SIZE_FIELD,
                   SURE_SIZE_FIELD)
from scale import PIXELS, View
from shapes import Point, Shape
from tables import Column, Table, TableReader, table_of_members

T = TypeVar("T")

# The path of a group starts with this word if its members are drawn circles, and not variables.
DRAWING = "<drawing>"
# Where a test of all members would be slow, only about this many are tested.
MAX_MEMBERS_TRIED = 12
# The share of members that match is measured on about this many.
MAX_MEMBERS_MATCHED = 100
# A candidate repeats others if more than this share of its members lie on their members.
MAX_SHARED_POSITIONS = 0.7
# A field gives the radius if it misses the drawn radius by less than this many pixels.
MAX_RADIUS_ERROR = 1


def sample(items: Sequence[T]) -> Sequence[T]:
    """Returns a few evenly spaced items."""
    return items[::len(items) // MAX_MEMBERS_TRIED + 1]


def frame_pairs(frames: list[Frame]) -> list[tuple[Frame, Frame]]:
    """Pairs each frame with the next one. A single frame is paired with itself."""
    return list(zip(frames, frames[1:] or frames))


def is_xy_pair(x: str, y: str) -> bool:
    """Whether two names differ in only one character: x and y, 0 and 1, or 1 and 2."""
    differences = [a + b for a, b in zip(x.lower(), y.lower()) if a != b]
    return len(x) == len(y) and differences in (["xy"], ["01"], ["12"])


class Candidate:
    """`x` and `y` name the two fields. They give a centre, or with `by_corner` a top left."""

    def __init__(self, group: Group, x: str, y: str, by_corner: bool, frames: list[Frame],
                 view: View | None = None) -> None:
        self.group, self.x, self.y, self.by_corner = group, x, y, by_corner
        self.view = view or frames[-1].picture.view
        self.is_from_drawing = group.path[0] == DRAWING
        self.name = self.find_name()
        members = self.members(frames[-1])
        self.field_names = list({name: None for member in members for name in member.fields})
        self.count = len(members)
        self.example = members[0].fields if members else {}
        self.matches, self.matched_share = self.match(frames, MAX_MEMBERS_MATCHED)
        shapes = [shape for _, found in self.matches for shape in found]
        self.is_circle = any(shape.kind == "circle" for shape in shapes)
        self.r = max((shape.r for shape in shapes), default=DEFAULT_RADIUS)
        self.size_field, self.size_to_radius = self.find_size_field()
        self.is_moving = self.moves_in(frames)
        self.has_fractions = any(x % 1 or y % 1 for x, y in self.positions(frames[-1]))
        # For each field that the trace prints, its name in the trace. choice.py fills this in.
        self.printed_fields: dict[str, str] = {}
        # The fields that are read in every frame. The printed fields are added to these.
        self.followed_fields = {x, y, self.size_field,
                                *filter(FIXED_FIELD.search, self.field_names)} - {""}
        self.reader = TableReader(group)

    def find_name(self) -> str:
        """Returns the name that the user sees. Loose variables get the name of their x."""
        path, lists, member_class = self.group
        if member_class:
            return ".".join(path[1:] + lists)
        if lists or len(path) == 1:
            return ".".join(path[1:] + (self.x.partition(".")[0],))
        return ".".join(path[1:])

    def members(self, frame: Frame) -> list[Member]:
        return [member for member in frame.members.get(self.group, ())
                if self.x in member.fields and self.y in member.fields]

    def position(self, fields: Fields) -> Point:
        """Returns the position of a member, in pixels."""
        return self.view.to_pixels(fields[self.x], fields[self.y])

    def positions(self, frame: Frame) -> list[Point]:
        return [self.position(fields) for _, fields in self.members(frame)]

    def table_in(self, frame: Frame) -> Table:
        """A frame of a search gets the table only now, since the candidate was not known then."""
        if self not in frame.tables:
            frame.tables[self] = table_of_members(frame.members.get(self.group, []),
                                                  self.followed_fields, self.x, self.y)
        return frame.tables[self]

    def position_in(self, table: Table, row: int) -> Point:
        return self.view.to_pixels(table.columns[self.x][row], table.columns[self.y][row])

    def pixel_columns(self, table: Table) -> tuple[Column, Column]:
        xs, ys = table.columns[self.x], table.columns[self.y]
        if self.view == PIXELS:
            return xs, ys
        sx, sy, ox, oy = self.view
        return [ox + sx * x for x in xs], [oy + sy * y for y in ys]

    def centres(self, frame: Frame) -> list[Point]:
        shift = self.r * self.by_corner
        return [(x + shift, y + shift) for x, y in self.positions(frame)]

    def match(self, frames: list[Frame],
              most: int) -> tuple[list[tuple[Fields, list[Shape]]], float]:
        """Returns each matched member with its shapes, and the share of members that match.

        A program may move its balls after it draws them. So each picture is also compared with
        the positions of the frame before. The frame with more matches is used first. Of a long
        list, only about `most` members are tried.
        """
        stride = self.count // most + 1
        matches: list[tuple[Fields, list[Shape]]] = []
        possible = 0
        for before, now in frame_pairs(frames):
            tries = [[(fields, now.picture.shapes_at(*self.position(fields), self.by_corner))
                      for _, fields in self.members(frame)[::stride]] for frame in (now, before)]
            likely, other = sorted(tries, key=lambda pairs: -sum(bool(pair[1]) for pair in pairs))
            if len(likely) == len(other):
                likely = [first if first[1] else second for first, second in zip(likely, other)]
            matches += [pair for pair in likely if pair[1]]
            drawn = math.ceil(len(now.picture.round_shapes) / stride)
            possible += min(max(map(len, tries)), drawn)
        return matches, len(matches) / max(possible, 1)

    def matched_shapes(self, frames: list[Frame]) -> set[Shape]:
        return {shape for _, found in self.match(frames, sys.maxsize)[0] for shape in found}

    def find_size_field(self) -> tuple[str, float]:
        """Returns the field that gives the size, and the factor to a radius in pixels."""
        if not self.matches:
            name = next(filter(SURE_SIZE_FIELD.search, self.field_names), "")
            return name, self.view.sx * (0.5 if "diam" in name.lower() else 1)

        def error(name: str, factor: float) -> float:
            return max(min(abs(fields.get(name, math.inf) * factor - shape.r) for shape in shapes)
                       for fields, shapes in sample(self.matches))

        fitting = [(name, factor) for name in filter(SIZE_FIELD.search, self.field_names)
                   for factor in (self.view.sx, self.view.sx / 2, 1, 0.5)
                   if error(name, factor) < MAX_RADIUS_ERROR]
        # A plain name comes first, because a highlight may be as large as some other field.
        return min(fitting, key=lambda pair: not SURE_SIZE_FIELD.search(pair[0]), default=("", 1))

    def moves_in(self, frames: list[Frame]) -> bool:
        """Whether the members move by themselves, unlike a trail, a cursor or a loop variable."""
        new_places = inherited_places = 0
        positions = [self.positions(frame) for frame in frames]
        for before, now in zip(positions, positions[1:]):
            old = set(before)
            new_places += min(len(set(now) - old), len(old - set(now)))
            # Each point of a trail moves to the place where another point was.
            inherited_places += sum(a != b and b in old for a, b in zip(before, now))
        # The variable of a loop over a list jumps once, when the list grows.
        ends = zip(positions[0], positions[-1])
        is_jump = new_places == 1 and all(math.dist(first, last) > self.r for first, last in ends)
        is_cursor = all(math.dist(point, frame.mouse) < MATCH_DISTANCE
                        for frame in frames for point in self.centres(frame))
        return new_places > inherited_places and not is_cursor and not is_jump

    def matched_by_chance(self, frames: list[Frame]) -> bool:
        """Whether the members once matched shapes, but now move where nothing is drawn."""
        return bool(self.matches) and self.moves_in(frames) and not self.matched_shapes(frames)

    def is_plausible(self) -> bool:
        """Two unrelated variables may match a shape by chance. The members of a list do not."""
        return bool(self.group.lists) or is_xy_pair(self.x, self.y)

    def match_score(self) -> tuple[float, ...]:
        """Compares candidates for the same shapes. The highest score has the best fields."""
        return (round(self.matched_share * self.count), is_xy_pair(self.x, self.y),
                not OTHER_TIME_FIELD.search(self.x), bool(self.group.lists), self.has_fractions,
                self.r * self.is_from_drawing, not self.by_corner,
                -self.x.count("."), -len(self.group.path))

    def repeats(self, others: list[Candidate], frames: list[Frame]) -> bool:
        """Whether the members are only the others' members again, or their shadows or shines."""
        if not others:
            return False
        if self.group.lists and any(other.group == self.group for other in others):
            return True
        is_shared: list[bool] = []
        for before, now in frame_pairs(frames):
            taken = [(centre,
                      other.r if self.is_from_drawing or self.r < other.r / 2 else MATCH_DISTANCE)
                     for other in others for centre in other.centres(now) + other.centres(before)]
            moving = sorted(set(self.centres(now)) - set(self.centres(before)))
            is_shared += [any(math.dist(point, centre) <= reach for centre, reach in taken)
                          for point in sample(moving or self.centres(now))]
        if sum(is_shared) > MAX_SHARED_POSITIONS * len(is_shared):
            return True
        shapes = self.matched_shapes(frames)
        own_shapes = shapes.difference(*(other.matched_shapes(frames) for other in others))
        return bool(shapes) and not own_shapes
