"""Follows the members of the chosen candidates from frame to frame.

Each member has a track, which remembers its id, radius, colour and motion. The tracks show which
members are balls in play, which are pegs, and which have left the game. The tracks of a candidate
form a series. A series keeps the positions as columns, so a usual frame does not visit each track.
"""
from __future__ import annotations

import itertools
import math
import operator
from typing import Iterable

from candidates import Candidate
from claims import Span, claim_of
from frames import Frame
from rules import FIXED_FIELD, MAX_STEP, MIN_BOUNCE_CHANGE, MIN_BOUNCE_COSINE
from shapes import Picture, Point, Shape
from tables import Column, Table


class Track:
    """The history of one member. `series` and `index` say where its numbers are."""

    def __init__(self, series: Series, index: int) -> None:
        self.id: int | None = None  # A track gets its id when the trace first shows it as a ball.
        self.series, self.index = series, index
        self.r, self.color = series.candidate.r, ""
        self.half_size = self.r, self.r
        self.shapes: list[Shape] = []  # Claimed shapes stay here until their look changes.
        self.look: object = None  # The sizes and paints of those shapes, if they were claimed.
        self.is_new, self.was_drawn, self.has_moved = True, False, False
        self.is_fixed = any(map(self.field, series.fixing_fields))
        self.was_hit = False  # A ball has bounced off this member before the member ever moved.

    def field(self, name: str) -> float | None:
        column = self.series.table.columns.get(name)
        return column[self.index] if column else None

    def member_index(self) -> int:
        """Returns the member's index in `fields.read_members`."""
        return self.series.table.indices[self.index]

    def position(self, age: int = 0) -> Point:
        """Returns the position in pixels, as it was 0, 1 or 2 frames ago."""
        xs, ys = self.series.history[age]
        return xs[self.index], ys[self.index]

    def step(self, age: int = 0) -> Point:
        (x, y), (old_x, old_y) = self.position(age), self.position(age + 1)
        return x - old_x, y - old_y

    def shift(self) -> Point:
        """Returns the way from the position to the centre, in pixels."""
        return self.half_size if self.series.candidate.by_corner else (0, 0)

    @property
    def centre(self) -> Point:
        (x, y), shift = self.position(), self.shift()
        return x + shift[0], y + shift[1]

    def own_centre(self) -> Point:
        """Returns the centre in the program's own units, with no rounding of its fields."""
        candidate, columns, shift = self.series.candidate, self.series.table.columns, self.shift()
        return (columns[candidate.x][self.index] + shift[0] / candidate.view.sx,
                columns[candidate.y][self.index] + shift[1] / candidate.view.sy)

    def find_shapes(self, picture: Picture) -> list[Shape]:
        """Returns the shapes at the member's position. It may have moved since it was drawn."""
        by_corner = self.series.candidate.by_corner
        return (picture.shapes_at(*self.position(), by_corner)
                or picture.shapes_at(*self.position(1), by_corner))

    def nearest_shapes(self, picture: Picture) -> list[Shape]:
        """Returns the nearest round shape within one step, as a list of one shape or of none."""
        centre = self.centre
        near = [shape for shape in picture.round_shapes if math.dist(shape[1:3], centre) < MAX_STEP]
        return sorted(near, key=lambda shape: math.dist(shape[1:3], centre))[:1]

    def take_look(self, shapes: list[Shape], look: object = None) -> None:
        """Takes the size and the colour from the member's fields, and from its shapes if any."""
        candidate = self.series.candidate
        own_r = (self.field(candidate.size_field) or 0) * candidate.size_to_radius
        if shapes:
            # A rim, a glow or another ball may be in the same place. Prefer the expected size.
            body = shapes[0] if len(shapes) == 1 else min(shapes, key=lambda shape: (
                round(abs(shape.r - (own_r or self.r))), shape.color != self.color))
            self.r, self.color = body.r, body.color
            self.half_size = body.width / 2, body.height / 2
        self.r = own_r or self.r
        self.is_new, self.shapes, self.look = False, shapes, look

    def is_in_play(self) -> bool:
        """A member that is neither drawn nor moving has left the game, as a potted ball has."""
        is_never_drawn = not self.series.candidate.matches
        return bool(self.shapes) or self.was_drawn and any(self.step()) or is_never_drawn

    def has_bounced_off(self, other: Track) -> bool:
        """Whether this member touched the other one, and then turned sharply away from it."""
        step, previous_step = self.step(), self.step(1)
        change = step[0] - previous_step[0], step[1] - previous_step[1]
        away = [own - moved - its for own, moved, its in zip(self.centre, step, other.centre)]
        speed, distance = math.hypot(*previous_step), math.hypot(*away)
        dot_product = change[0] * away[0] + change[1] * away[1]
        points_away = dot_product > MIN_BOUNCE_COSINE * distance * math.hypot(*change)
        return speed > 0 and distance <= self.r + other.r + speed and points_away

    def has_turned_sharply(self) -> bool:
        step, previous_step = self.step(), self.step(1)
        return math.dist(step, previous_step) > MIN_BOUNCE_CHANGE * math.hypot(*previous_step)


class Series:
    """The tracks of one candidate, for as long as the candidate has the same members."""

    def __init__(self, candidate: Candidate, table: Table) -> None:
        self.candidate, self.table = candidate, table
        self.fixing_fields = list(filter(FIXED_FIELD.search, table.columns))
        # The x and the y of all members in pixels: in the latest frame, and in the two before it.
        self.history = [candidate.pixel_columns(table)] * 3
        self.tracks: list[Track] = []  # One for each row of the table.
        self.own: list[Track] = []  # A member that is listed twice belongs only to its first row.
        self.resting: list[Track] = []  # The members that have never moved.
        self.balls: list[Track] = []
        self.bodies: list[Span] = []  # The shapes that the candidate has claimed in this frame.
        self.looks: list[Column] = []  # The sizes and paints of the latest claimed shapes.
        self.revision = 0  # This grows whenever `balls`, or the look of a ball, may have changed.
        self.shifts: tuple[Column, Column] = (), ()  # The result of `shift` for each ball.

    def has_members_of(self, candidate: Candidate, table: Table) -> bool:
        old, new = self.table.identities, table.identities
        is_as_long = candidate is self.candidate and len(old) == len(new)
        return is_as_long and all(map(operator.is_, old, new))

    def adopt(self, tracks: list[Track], taken: set[Track]) -> None:
        """Takes over the tracks with their earlier positions, unless they are already `taken`."""
        self.history = [([track.series.history[age][0][track.index] for track in tracks],
                         [track.series.history[age][1][track.index] for track in tracks])
                        for age in (0, 1)]
        self.tracks = tracks
        for index, track in enumerate(tracks):
            if track not in taken:
                taken.add(track)
                if track.series.candidate is not self.candidate:
                    track.look = None  # Another candidate may take the size from another field.
                track.series, track.index = self, index
                self.own.append(track)
        self.resting = [track for track in self.own if not track.has_moved]

    def advance(self, frame: Frame) -> bool:
        """Moves on to a new frame. Returns whether the balls or their looks may have changed."""
        self.table = self.candidate.table_in(frame)
        self.history = [self.candidate.pixel_columns(self.table), *self.history[:2]]
        had_resting = bool(self.resting)
        for track in self.resting:
            track.has_moved = any(track.step())
        self.resting = [track for track in self.resting if not track.has_moved]
        self.bodies = claim_of(self.candidate, frame).bodies
        if self.bodies:
            return self.take_claimed_looks() or had_resting
        self.match_one_by_one(frame.picture)
        return True

    def match_one_by_one(self, picture: Picture) -> None:
        self.looks = []
        for track in self.own:
            shapes = track.find_shapes(picture)
            track.was_drawn = track.was_drawn or bool(shapes)
            if not shapes and track.is_new:
                shapes = track.nearest_shapes(picture)  # A new member has no earlier position.
            track.take_look(shapes)

    def take_claimed_looks(self) -> bool:
        """Visits only the members whose size or colour has changed. Returns whether any has."""
        looks = [column for batch, *ends in self.bodies for column in batch.looks(*ends)]
        if self.candidate.size_field:
            looks.append(self.table.columns[self.candidate.size_field])
        if looks == self.looks:
            return False
        self.looks, own_looks = looks, list(zip(*looks))
        changed = [track for track in self.own if track.look != own_looks[track.index]]
        for track in changed:
            track.was_drawn = True
            track.take_look(self.claimed_shapes(track), own_looks[track.index])
        return True

    def claimed_shapes(self, track: Track) -> list[Shape]:
        return [batch.shape(start + track.index) for batch, start, _ in self.bodies]

    def scenery(self, unclaimed: list[Shape]) -> list[Shape]:
        """Returns the shapes that show none of these balls. A claim also covers the pegs."""
        if not self.bodies:
            shown = {shape for ball in self.balls for shape in ball.shapes}
            return [shape for shape in unclaimed if shape not in shown]
        pegs = set(self.resting).difference(self.balls) if self.resting else ()
        return unclaimed + [shape for track in self.resting if track in pegs
                            for shape in self.claimed_shapes(track)]

    def set_balls(self, balls: list[Track]) -> None:
        self.balls = balls
        self.revision += 1
        if self.candidate.by_corner:
            self.shifts = [ball.half_size[0] for ball in balls], [b.half_size[1] for b in balls]

    def of_balls(self, column: Column) -> Column:
        """Returns the values of a column that belong to the balls."""
        if len(self.balls) == len(self.tracks):
            return column
        return [column[ball.index] for ball in self.balls]

    def centres(self) -> Iterable[Point]:
        """Yields the balls' centres in this frame, in pixels, even if it is read much later."""
        axes: Iterable[Iterable[float]] = [self.of_balls(column) for column in self.history[0]]
        if self.candidate.by_corner:
            axes = [map(operator.add, axis, shift) for axis, shift in zip(axes, self.shifts)]
        xs, ys = axes
        return zip(xs, ys)

    def moving_centres(self) -> Iterable[Point]:
        if not self.resting:
            return self.centres()
        return itertools.compress(self.centres(), [ball.has_moved for ball in self.balls])
