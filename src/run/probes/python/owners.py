"""Decides which variables hold the balls, by matching their numbers with what is drawn."""
from __future__ import annotations

import collections
import math
import os
import re
from typing import Iterator, NamedTuple, Sequence, TypeVar

from shapes import TOLERANCE, Picture, Point, Shape
from variables import Group, Member, Numbers

T = TypeVar("T")

# The first step of the path of a group that is made of drawn circles and not of variables.
DRAWN = "<drawn>"
# How many members are tried with every pair of fields, and how many pairs are then tried on all.
SAMPLE, NOMINEES = 12, 8
MOST_EXTRAS = 24
# A pair of loose variables with no telling name may be a velocity if it is less than this.
FASTEST = 50
# The radius of a ball that is not drawn as a shape, and has none of its own.
DEFAULT_RADIUS = 3

BALL = re.compile(r"ball|bola|pelota|boule|kugel|puck|marble", re.IGNORECASE)
SCENERY = re.compile(r"peg|\bpins?\b|obstacle|static|pocket|hole|bumper|trail|trace|hist|path"
                     r"|start|init|spawn|icon|lives", re.IGNORECASE)
SPARK = re.compile(r"life|ttl|alpha|fade|twinkle", re.IGNORECASE)
STALE = re.compile(r"prev|old|last|next|target", re.IGNORECASE)
MOTION = re.compile(r"vel|speed|angle|dir|mass|acc|^v", re.IGNORECASE)
POSITION = re.compile(r"(\w*(pos|position|loc|center)[._]?)?x$", re.IGNORECASE)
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
        discs = self.discs = {disc for _, found in self.matches for disc in found}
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
            possible += min(len(tries[0]), len(now.picture.discs))
        return matches, len(matches) / max(possible, 1)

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
        on_mouse = all(math.dist(point, frame.mouse) < TOLERANCE
                       for frame in frames for point in self.centres(frame))
        return moved > shifted and not on_mouse

    def is_named(self) -> bool:
        words = f"{self.name} {self.x} {self.group.kind.__name__ if self.group.kind else ''}"
        return bool(BALL.search(words)) and not SCENERY.search(words) and not self.is_drawn

    def is_called(self, names: list[str]) -> bool:
        own = ".".join(self.group.path[1:] + self.group.lists[:1] * bool(self.group.kind))
        return any(f".{name}." in f".{own}.{self.x}." or name == self.name for name in names)

    def clarity(self) -> tuple[float, ...]:
        """Orders the sources that give the same balls, of which the greatest is kept."""
        size = self.r if self.is_drawn else 0
        return (not self.is_drawn, self.moves, round(self.share * self.count),
                are_twins(self.x, self.y), not STALE.search(self.x), bool(self.group.lists),
                self.is_fine, size, not self.by_corner, -self.x.count("."), -len(self.group.path))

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
            covered += [any(math.dist(point, centre) <= reach for centre, reach in taken)
                        for point in sample(self.centres(now))]
        shares_discs = self.discs and self.discs <= {d for other in others for d in other.discs}
        return bool(shares_discs) or sum(covered) > 0.7 * len(covered)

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
            small = [name for name in names if abs(self.example.get(name, 0)) < FASTEST]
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


def nominate(group: Group, frames: list[Snapshot]) -> Iterator[Source]:
    """The pairs of a group's fields that most often lie on a disc of the last frame."""
    picture = frames[-1].picture
    votes: collections.Counter[tuple[str, str, bool]] = collections.Counter()
    members = [member for frame in frames[-2:] for member in sample(frame.members.get(group, ()))]
    for by_corner in False, True:
        xs = {(disc.x - by_corner * disc.width / 2 + nudge) // 2
              for disc in picture.discs for nudge in (-TOLERANCE, 0, TOLERANCE)}
        for _, numbers in members:
            votes.update((x, y, by_corner) for x, u in numbers.items() if u // 2 in xs
                         for y, v in numbers.items()
                         if x != y and picture.discs_at(u, v, by_corner))
    best = sorted(votes, key=lambda pair: (-are_twins(*pair[:2]), -votes[pair]))
    for pair in best[:NOMINEES if group.lists else NOMINEES * 4]:
        source = Source(group, *pair, frames)
        if source.share > 0.6:
            yield source


def guess(group: Group, frames: list[Snapshot]) -> Iterator[Source]:
    """The fields of a group that are named like a position, for balls that are no shapes."""
    for _, numbers in frames[-1].members.get(group, ())[:1]:
        yield from (Source(group, x, y, False, frames) for x in filter(POSITION.match, numbers)
                    for y in numbers if are_twins(x, y))


def find_sources(frames: list[Snapshot], known: list[Source], wanted: list[str]) -> list[Source]:
    """All that may be balls, each once. What is `known` to move stays, though it now rests."""
    groups = frames[-1].members
    found = [source for group in groups for source in nominate(group, frames)]
    if wanted:
        found = [source for source in found if source.is_called(wanted)] or [
            source for group in groups for source in guess(group, frames)
            if source.is_called(wanted) and not known]
    else:
        found = [source for source in found
                 if source.moves or source.is_named() and are_twins(source.x, source.y)]
    if not found and not any(disc.kind == "peg" for disc in frames[-1].picture.discs):
        found = [source for group in groups for source in guess(group, frames) if source.moves
                 and (source.is_named() or "particle" in source.name.lower()) and not wanted]
    kept = [source for source in known if source.moves or wanted and not found]
    distinct: list[Source] = []
    for source in sorted(kept + found, reverse=True, key=lambda source: (
            not source.is_drawn, source.moves, len(source.members(frames[-1])),
            source in kept, source.clarity())):
        if not source.repeats(distinct, frames):
            distinct.append(source)
    return distinct


def choose(sources: list[Source], all_wanted: bool) -> list[Source]:
    """The sources of the highest rank, and others whose members have the same fields."""
    top = max((source.rank() for source in sources), default=())
    best = [source for source in sources if all_wanted or source.rank() == top]
    chosen = [source for source in sources if source in best or any(
        source.fields == other.fields and source.group != other.group for other in best)]
    for source in chosen:
        if not source.extras:
            source.choose_extras(sum(other.group == source.group for other in chosen) > 1)
    return chosen
