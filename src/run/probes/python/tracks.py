"""Follows the members of the chosen candidates from frame to frame.

Each member has a track, which remembers its id, radius, colour and motion. The tracks show which
members are balls in play, which are pegs, and which have left the game.
"""
from __future__ import annotations

import itertools
import math
from typing import Iterator

from candidates import Candidate, Frame
from fields import Member
from rules import FIXED_FIELD, MAX_STEP, MIN_BOUNCE_CHANGE, MIN_BOUNCE_COSINE
from shapes import Picture, Point, Shape


class Track:
    """The history of one member."""

    def __init__(self, candidate: Candidate, member: Member) -> None:
        self.id: int | None = None  # A track gets its id when the trace first shows it as a ball.
        self.candidate, self.member = candidate, member
        self.position = candidate.position(member.fields)
        self.step = self.previous_step = 0.0, 0.0  # The moves in this frame and the one before.
        self.half_size = candidate.r, candidate.r
        self.r, self.color = candidate.r, ""
        self.shapes: list[Shape] = []  # The shapes that show the member in this frame.
        self.is_new, self.was_drawn, self.has_moved = True, False, False
        self.is_fixed = any(value and FIXED_FIELD.search(name)
                            for name, value in member.fields.items())
        self.was_hit = False  # A ball has bounced off this member before the member ever moved.

    def update(self, candidate: Candidate, member: Member, picture: Picture) -> None:
        """Records the member's position and shapes in a new frame."""
        self.candidate, self.member = candidate, member
        before = self.position
        x, y = self.position = candidate.position(member.fields)
        self.previous_step, self.step = self.step, (x - before[0], y - before[1])
        self.has_moved = self.has_moved or any(self.step)
        # The program may have drawn the member before it moved the member.
        self.shapes = (picture.shapes_at(x, y, candidate.by_corner)
                       or picture.shapes_at(*before, candidate.by_corner))
        self.was_drawn = self.was_drawn or bool(self.shapes)
        if not self.shapes and self.is_new:
            self.shapes = self.nearest_shapes(picture)  # A new member has no earlier position.
        self.is_new = False
        own_r = member.fields.get(candidate.size_field, 0) * candidate.size_to_radius
        if self.shapes:
            # A rim, a glow or another ball may be in the same place. Prefer the expected size.
            body = min(self.shapes, key=lambda shape: (
                round(abs(shape.r - (own_r or self.r))), shape.color != self.color))
            self.r, self.color = body.r, body.color
            self.half_size = body.width / 2, body.height / 2
        self.r = own_r or self.r
        shift = self.half_size if candidate.by_corner else (0, 0)
        self.centre = x + shift[0], y + shift[1]

    def own_centre(self) -> Point:
        """Returns the centre in the program's own units, with no rounding of its fields."""
        view, fields = self.candidate.view, self.member.fields
        shift = self.half_size if self.candidate.by_corner else (0, 0)
        return (fields[self.candidate.x] + shift[0] / view.sx,
                fields[self.candidate.y] + shift[1] / view.sy)

    def nearest_shapes(self, picture: Picture) -> list[Shape]:
        """Returns the nearest round shape within one step, as a list of one shape or of none."""
        shift = self.candidate.by_corner * self.r
        centre = self.position[0] + shift, self.position[1] + shift
        near = [shape for shape in picture.round_shapes if math.dist(shape[1:3], centre) < MAX_STEP]
        return sorted(near, key=lambda shape: math.dist(shape[1:3], centre))[:1]

    def is_in_play(self) -> bool:
        """A member that is neither drawn nor moving has left the game, as a potted ball has."""
        is_never_drawn = not self.candidate.matches
        return bool(self.shapes) or self.was_drawn and any(self.step) or is_never_drawn

    def has_bounced_off(self, other: Track) -> bool:
        """Whether this member touched the other one, and then turned sharply away from it."""
        change = self.step[0] - self.previous_step[0], self.step[1] - self.previous_step[1]
        away = [self.centre[i] - self.step[i] - other.centre[i] for i in (0, 1)]
        speed, distance = math.hypot(*self.previous_step), math.hypot(*away)
        dot_product = change[0] * away[0] + change[1] * away[1]
        points_away = dot_product > MIN_BOUNCE_COSINE * distance * math.hypot(*change)
        return speed > 0 and distance <= self.r + other.r + speed and points_away

    def has_turned_sharply(self) -> bool:
        change = math.dist(self.step, self.previous_step)
        return change > MIN_BOUNCE_CHANGE * math.hypot(*self.previous_step)


class Tracker:
    """Keeps the tracks of all chosen candidates."""

    def __init__(self) -> None:
        self.ids = itertools.count()
        self.tracks: dict[object, list[Track]] = {}  # By the group and the name of a candidate.

    def balls_in(self, chosen: list[Candidate], frame: Frame) -> list[Track]:
        """Moves all tracks on to the next frame, and returns the tracks that are balls in play."""
        before, self.tracks = self.tracks, {}
        by_identity = {id(track.member.identity): track for tracks in before.values()
                       for track in tracks if track.member.identity is not None}
        present: dict[Track, None] = {}
        for candidate in chosen:
            key = candidate.group, candidate.name
            members = candidate.members(frame)
            self.tracks[key] = list(tracks_of(candidate, members, before.get(key, []), by_identity))
            for track, member in zip(self.tracks[key], members):
                if track not in present:
                    track.update(candidate, member, frame.picture)
                    present[track] = None
        # A hit counts only from the next frame on, because a ball that is hit needs time to move.
        pegs = {peg for tracks in self.tracks.values() for peg in find_pegs(tracks)}
        record_hits([track for track in present if track not in pegs])
        balls = [track for track in present if track.is_in_play() and track not in pegs]
        for ball in balls:
            ball.id = next(self.ids) if ball.id is None else ball.id
        return balls

    def last_positions(self) -> list[tuple[Point, Candidate]]:
        return [(track.position, track.candidate)
                for tracks in self.tracks.values() for track in tracks]


def record_hits(tracks: list[Track]) -> None:
    """Marks each member that has never moved, if a ball has just bounced off it."""
    resting = [track for track in tracks if not track.has_moved]
    turned = [track for track in tracks if resting and track.has_turned_sharply()]
    for track in resting:
        track.was_hit = any(ball.has_bounced_off(track) for ball in turned)


def find_pegs(tracks: list[Track]) -> list[Track]:
    """Returns the pegs among one candidate's members.

    A peg has never moved. It is fixed, or it stayed still when it was hit, or it looks like a
    member that did. The colours must be equal only if a moving member has the same radius.
    """
    resting = [track for track in tracks if not track.has_moved]
    hit_looks = {(track.r, track.color) for track in resting if track.was_hit}
    peg_radii = {r for r, _ in hit_looks} - {track.r for track in tracks if track.has_moved}
    return [track for track in resting
            if track.is_fixed or track.r in peg_radii or (track.r, track.color) in hit_looks]


def tracks_of(candidate: Candidate, members: list[Member], before: list[Track],
              by_identity: dict[int, Track]) -> Iterator[Track]:
    """Yields the track of each member: an old track if the member is known, or else a new one.

    An object keeps its track. But a program may make all members anew in each frame, as it must
    with tuples. Then each member takes the track at its index in the list. If the length of the
    list has changed, each member takes the nearest track.
    """
    identities = {id(member.identity) for member in members if member.identity is not None}
    unused = {track: None for track in before if id(track.member.identity) not in identities}
    are_all_new = len(unused) == len(before)
    for index, member in enumerate(members):
        track = by_identity.get(id(member.identity))
        if not track and are_all_new and len(members) == len(before):
            track = before[index]
        elif not track and are_all_new and unused:
            position = candidate.position(member.fields)
            nearest = min(unused, key=lambda old: math.dist(old.position, position))
            if math.dist(nearest.position, position) < MAX_STEP:
                track = nearest
                del unused[track]
        track = track or Track(candidate, member)
        if member.identity is not None:
            by_identity[id(member.identity)] = track
        yield track
