"""Follows the chosen members from frame to frame, and gives each its id, radius and colour."""
from __future__ import annotations

import itertools
import math
import re
from typing import Iterator

from shapes import Picture, Point, Shape
from source import Snapshot, Source
from variables import Member

# A ball that has no identity is not taken for one that was further away than this, in pixels.
LONGEST_STEP = 60
# A ball has bounced if its step changes by this share of its length.
BOUNCE = 0.3
FIXED = re.compile(r"(.*\.)?(is_?)?(static|fixed|pinned|body_type)$", re.IGNORECASE)


class Ball:
    def __init__(self, source: Source, member: Member) -> None:
        self.id: int | None = None
        self.source, self.member = source, member
        self.point = member.numbers[source.x], member.numbers[source.y]
        self.step = self.last_step = 0.0, 0.0
        self.half_size = source.r, source.r
        self.r, self.color = source.r, ""
        self.discs: list[Shape] = []
        self.is_new, self.was_drawn, self.has_moved = True, False, False
        self.is_peg = any(value and FIXED.match(name) for name, value in member.numbers.items())

    def update(self, source: Source, member: Member, picture: Picture) -> None:
        self.source, self.member = source, member
        before = self.point
        x, y = self.point = member.numbers[source.x], member.numbers[source.y]
        self.last_step, self.step = self.step, (x - before[0], y - before[1])
        if any(self.step):
            self.has_moved, self.is_peg = True, False
        self.discs = (picture.discs_at(x, y, source.by_corner)
                      or picture.discs_at(*before, source.by_corner))
        self.was_drawn = self.was_drawn or bool(self.discs)
        if not self.discs and self.is_new:
            # It may have moved since it was drawn, and its place before that is not known.
            centre = x + source.by_corner * self.r, y + source.by_corner * self.r
            near = [disc for disc in picture.discs if math.dist(disc[1:3], centre) < LONGEST_STEP]
            self.discs = sorted(near, key=lambda disc: math.dist(disc[1:3], centre))[:1]
        self.is_new = False
        own_r = member.numbers.get(source.radius, 0) * source.radius_factor
        if self.discs:
            # Balls may overlap, and have rims and glows, so take the disc that is most as expected.
            disc = min(self.discs, key=lambda disc: (
                round(abs(disc.r - (own_r or self.r))), disc.color != self.color))
            self.r, self.color = disc.r, disc.color
            self.half_size = disc.width / 2, disc.height / 2
        self.r = own_r or self.r
        shift = self.half_size if source.by_corner else (0, 0)
        self.centre = x + shift[0], y + shift[1]

    def is_shown(self) -> bool:
        """A member that is neither drawn nor moving has been put away, as a potted ball is."""
        is_alive = bool(self.discs) or self.was_drawn and any(self.step) or not self.source.matches
        return is_alive and not self.is_peg

    def has_bounced_off(self, other: Ball) -> bool:
        """Whether the last step turned sharply away from the other ball, while touching it."""
        kick = self.step[0] - self.last_step[0], self.step[1] - self.last_step[1]
        away = [self.centre[i] - self.step[i] - other.centre[i] for i in (0, 1)]
        speed, gap = math.hypot(*self.last_step), math.hypot(*away)
        push = kick[0] * away[0] + kick[1] * away[1]
        is_head_on = push > 0.9 * gap * math.hypot(*kick)
        return gap <= self.r + other.r + speed and is_head_on and push > BOUNCE * speed * gap > 0

    def row(self) -> dict[str, object]:
        x, y = self.centre
        row: dict[str, object] = {"id": self.id, "x": x, "y": y, "r": self.r}
        if self.color:
            row["color"] = self.color
        numbers = self.member.numbers
        row.update((new, numbers[old]) for old, new in self.source.extras.items() if old in numbers)
        return row


class Follower:
    def __init__(self) -> None:
        self.ids = itertools.count()
        self.balls: dict[object, list[Ball]] = {}
        self.struck: list[Ball] = []

    def follow(self, sources: list[Source], frame: Snapshot) -> list[Ball]:
        """The balls of the next frame."""
        before, self.balls = self.balls, {}
        by_thing = {id(ball.member.thing): ball for balls in before.values() for ball in balls
                    if ball.member.thing is not None}
        present: dict[Ball, None] = {}
        for source in sources:
            key = source.group, source.name
            members = source.members(frame)
            balls = self.balls[key] = list(identify(source, members, before.get(key, []), by_thing))
            for ball, member in zip(balls, members):
                if ball not in present:
                    ball.update(source, member, frame.picture)
                    present[ball] = None
        self.find_pegs(list(present))
        shown = [ball for ball in present if ball.is_shown()]
        for ball in shown:
            ball.id = next(self.ids) if ball.id is None else ball.id
        return shown

    def points(self) -> list[tuple[Point, Source]]:
        return [(ball.point, ball.source) for balls in self.balls.values() for ball in balls]

    def find_pegs(self, balls: list[Ball]) -> None:
        """A member that stays still when hit is a peg, and so are the resting ones like it."""
        resting = [ball for ball in balls if not ball.has_moved and not ball.is_peg]
        looks = {(ball.r, ball.color) for ball in self.struck if not ball.has_moved}
        for ball in resting:
            ball.is_peg = (ball.r, ball.color) in looks
        turned = [ball for ball in balls if resting
                  and math.dist(ball.step, ball.last_step) > BOUNCE * math.hypot(*ball.last_step)]
        self.struck = [ball for ball in resting
                       if any(other.has_bounced_off(ball) for other in turned)]


def identify(source: Source, members: list[Member], before: list[Ball],
             by_thing: dict[int, Ball]) -> Iterator[Ball]:
    """The ball of each member: that of the same object, or one that it replaces, or a new one.

    Tuples and rows of arrays are made anew in each frame. They keep their place in the list, or
    are matched by distance when its length changes.
    """
    things = {id(member.thing) for member in members if member.thing is not None}
    gone = {ball: None for ball in before if id(ball.member.thing) not in things}
    are_remade = len(gone) == len(before)
    for index, member in enumerate(members):
        ball = by_thing.get(id(member.thing))
        if not ball and are_remade and len(members) == len(before):
            ball = before[index]
        elif not ball and are_remade and gone:
            point = member.numbers[source.x], member.numbers[source.y]
            nearest = min(gone, key=lambda old: math.dist(old.point, point))
            if math.dist(nearest.point, point) < LONGEST_STEP:
                ball = nearest
                del gone[ball]
        ball = ball or Ball(source, member)
        if member.thing is not None:
            by_thing[id(member.thing)] = ball
        yield ball
