"""A guess at where the balls are kept, and what a few frames say for it and against it."""
from __future__ import annotations

import math
import os
import re
from typing import NamedTuple, Sequence, TypeVar

from shapes import TOLERANCE, Picture, Point, Shape
from variables import Group, Member, Numbers

T = TypeVar("T")

# The first step of the path of a group that is made of drawn circles and not of variables.
DRAWN = "<drawn>"
# How many members stand for a whole group, where trying all would be slow.
SAMPLE = 12
# A source is no more than a copy of others if this share of its members lie on theirs.
MOST_COVERED = 0.7
MOST_EXTRAS = 24
# A pair of loose variables with no telling name may be a velocity if it is less than this.
FASTEST = 50
# The radius of a ball that is not drawn as a shape, and has none of its own.
DEFAULT_RADIUS = 3

# What names suggest. They only break ties, and let balls be shown before they move.
BALL = re.compile(r"ball|bola|pelota|boule|kugel|puck|marble", re.IGNORECASE)
SCENERY = re.compile(r"peg|\bpins?\b|obstacle|static|pocket|hole|bumper|trail|trace|hist|path"
                     r"|start|init|spawn|icon|lives", re.IGNORECASE)
SPARK = re.compile(r"life|ttl|alpha|fade|twinkle", re.IGNORECASE)
STALE = re.compile(r"prev|old|last|next|target", re.IGNORECASE)
MOTION = re.compile(r"vel|speed|angle|dir|mass|acc|^v", re.IGNORECASE)
RADIUS = re.compile(r"(.*[._])?(r|rad|radius|size|diameter)$", re.IGNORECASE)
# carom's reader gives these names a meaning of its own.
RESERVED = re.compile(r"(id|x|y|r|radius|diameter|frame|tick|t|time|name)$", re.IGNORECASE)


class Snapshot(NamedTuple):
    """A frame, with the members of each group as they were at its end."""
    frame: int
    picture: Picture
    mouse: Point
    members: dict[Group, list[Member]]


def sample(items: Sequence[T]) -> Sequence[T]:
    return items[::len(items) // SAMPLE + 1]


def steps(frames: list[Snapshot]) -> list[tuple[Snapshot, Snapshot]]:
    return list(zip(frames, frames[1:] or frames))


def are_twins(x: str, y: str) -> bool:
    """Whether two names differ only as those of an x and a y do."""
    differences = [a + b for a, b in zip(x.lower(), y.lower()) if a != b]
    return len(x) == len(y) and differences in (["xy"], ["01"], ["12"])


class Source:
    """A group and the two of its fields that give a position, with what some frames show of it."""

    def __init__(self, group: Group, x: str, y: str, by_corner: bool,
                 frames: list[Snapshot]) -> None:
        self.group, self.x, self.y, self.by_corner = group, x, y, by_corner
        self.is_drawn = group.path[0] == DRAWN
        self.name = self.find_name()
        members = self.members(frames[-1])
        self.fields = list({name: None for member in members for name in member.numbers})
        self.count = len(members)
        self.example = members[0].numbers if members else {}
        self.matches, self.share = self.match(frames)
        discs = [disc for _, found in self.matches for disc in found]
        self.is_round = any(disc.kind == "peg" for disc in discs)
        self.r = max((disc.r for disc in discs), default=DEFAULT_RADIUS)
        self.radius, self.radius_factor = self.find_radius()
        self.moves = self.find_motion(frames)
        self.is_fine = any(x % 1 or y % 1 for x, y in self.points(frames[-1]))
        self.extras: dict[str, str] = {}

    def find_name(self) -> str:
        path, lists, kind = self.group
        first_field = self.x.partition(".")[0]
        if kind:
            return ".".join(path[1:] + lists)
        if lists or len(path) == 1:
            return ".".join(path[1:] + (first_field,))
        return ".".join(path[1:])

    def members(self, frame: Snapshot) -> list[Member]:
        return [member for member in frame.members.get(self.group, ())
                if self.x in member.numbers and self.y in member.numbers]

    def points(self, frame: Snapshot) -> list[Point]:
        return [(numbers[self.x], numbers[self.y]) for _, numbers in self.members(frame)]

    def centres(self, frame: Snapshot) -> list[Point]:
        shift = self.r * self.by_corner
        return [(x + shift, y + shift) for x, y in self.points(frame)]

    def match(self, frames: list[Snapshot]) -> tuple[list[tuple[Numbers, list[Shape]]], float]:
        """The members with their discs, and the share of the possible matches that they make.

        A program may move its balls after drawing them, so the frame before is tried as well.
        """
        matches: list[tuple[Numbers, list[Shape]]] = []
        possible = 0
        for before, now in steps(frames):
            tries = [[(numbers, now.picture.discs_at(numbers[self.x], numbers[self.y],
                                                     self.by_corner))
                      for _, numbers in self.members(frame)] for frame in (now, before)]
            late, early = ([pair for pair in pairs if pair[1]] for pairs in tries)
            matches += early if len(early) > len(late) else late
            possible += min(max(map(len, tries)), len(now.picture.discs))
        return matches, len(matches) / max(possible, 1)

    def discs(self, frames: list[Snapshot]) -> set[Shape]:
        return {disc for _, found in self.match(frames)[0] for disc in found}

    def find_radius(self) -> tuple[str, float]:
        """The field that gives the drawn radius, and by what it must be multiplied."""
        for name in filter(RADIUS.match, self.fields):
            for factor in 1, 0.5:
                if all(any(abs(numbers.get(name, math.inf) * factor - disc.r) < 1 for disc in discs)
                       for numbers, discs in sample(self.matches)):
                    return name, factor
        return "", 1

    def find_motion(self, frames: list[Snapshot]) -> bool:
        """Whether members go to new places by themselves. Those of a trail take each other's."""
        moved = shifted = 0
        tracks = [self.points(frame) for frame in frames]
        for before, now in zip(tracks, tracks[1:]):
            old = set(before)
            moved += min(len(set(now) - old), len(old - set(now)))
            shifted += sum(a != b and b in old for a, b in zip(before, now))
        # A loop's variable jumps once when its list grows.
        ends = zip(tracks[0], tracks[-1])
        is_jump = moved == 1 and all(math.dist(first, last) > self.r for first, last in ends)
        on_mouse = all(math.dist(point, frame.mouse) < TOLERANCE
                       for frame in frames for point in self.centres(frame))
        return moved > shifted and not on_mouse and not is_jump

    def is_disproved(self, frames: list[Snapshot]) -> bool:
        """Whether it once matched by chance, and now moves where nothing is drawn."""
        return bool(self.matches) and self.find_motion(frames) and not self.discs(frames)

    def is_named(self) -> bool:
        """Whether the program itself calls these balls."""
        words = f"{self.name} {self.x} {self.group.kind.__name__ if self.group.kind else ''}"
        return bool(BALL.search(words)) and not SCENERY.search(words) and not self.is_drawn

    def is_plausible(self) -> bool:
        """Two unrelated variables may lie on a disc by chance, which a list's members do not."""
        return bool(self.group.lists) or are_twins(self.x, self.y)

    def is_called(self, names: list[str]) -> bool:
        return any(f".{name}." in f".{self.name}.{self.x}." for name in names)

    def clarity(self) -> tuple[float, ...]:
        """Orders the sources that give the same balls. The greatest tells most about them."""
        return (round(self.share * self.count), are_twins(self.x, self.y),
                not STALE.search(self.x), bool(self.group.lists), self.is_fine,
                self.r * self.is_drawn, not self.by_corner,
                -self.x.count("."), -len(self.group.path))

    def rank(self) -> tuple[bool, ...]:
        """Orders different things by how likely they are to be the balls."""
        is_spark = bool(self.group.lists) and any(map(SPARK.search, self.fields))
        return self.is_named(), self.is_round, not self.is_drawn, not is_spark

    def repeats(self, others: list[Source], frames: list[Snapshot]) -> bool:
        """Whether it adds nothing to the others, as an alias, a shadow or a highlight does."""
        if self.group.lists and any(other.group == self.group for other in others):
            return True
        covered: list[bool] = []
        for before, now in steps(frames):
            taken = [(centre, other.r if self.is_drawn or self.r < other.r / 2 else TOLERANCE)
                     for other in others for centre in other.centres(now) + other.centres(before)]
            moving = sorted(set(self.centres(now)) - set(self.centres(before)))
            covered += [any(math.dist(point, centre) <= reach for centre, reach in taken)
                        for point in sample(moving or self.centres(now))]
        if sum(covered) > MOST_COVERED * len(covered):
            return True
        discs = self.discs(frames)
        return bool(discs) and not discs.difference(*(other.discs(frames) for other in others))

    def choose_extras(self, shares_holder: bool) -> None:
        """Picks the other fields to print, and their names.

        Of loose variables, only those that may tell of motion are printed. If they hold several
        balls, each takes those with its own mark, such as the 2 of x2 and y2, and drops the mark.
        """
        names = [name for name in self.fields if name not in (self.x, self.y, self.radius)
                 and name.rpartition(".")[0] + ".centerx" not in self.fields]
        mark = os.path.commonprefix([self.x, self.y]).partition(".")[0]
        mark = mark or os.path.commonprefix([self.x[::-1], self.y[::-1]])[::-1]
        if not self.group.lists and len(self.group.path) == 1:
            small = [name for name in names
                     if abs(self.example.get(name, 0)) < FASTEST and not name.isupper()]
            names = [name for name in names if MOTION.search(name)
                     or any(are_twins(*sorted((name, other))) for other in small if name in small)]
        names.sort(key=lambda name: (not MOTION.search(name), mark not in name, name.count(".")))
        # Some programs keep the velocity in fields that are called x and y.
        printed = {name: f"self.{name}" if name in ("x", "y") else name for name in names}
        if shares_holder and mark:
            mark = "".join(re.findall(r"\d", mark)) or mark
            printed = {old: old.replace(mark, "", 1).strip("._") for old in names if mark in old}
        usable = [(name, new) for name, new in printed.items() if new and not RESERVED.match(new)]
        self.extras = dict(usable[:MOST_EXTRAS])
