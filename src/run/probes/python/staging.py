"""Sets the position and the fields of balls, for the hits that carom stages."""
from __future__ import annotations

import collections
from typing import Any, NamedTuple

from candidates import is_xy_pair
from fields import Fields, Group, read_members, write_members
from rules import MAX_COPY_OFFSET, MOTION_FIELD
from shapes import Point
from tracker import Tracker
from tracks import Track

ACTIONS = ("put", "park")


class Order(NamedTuple):
    """The state that carom wants for one ball."""
    centre: Point
    fields: Fields  # By their names in the trace.
    is_lasting: bool  # The state is set again before every frame.


def position_copies(ball: Track, fields: Fields) -> list[tuple[str, str, Point]]:
    """Returns each pair of fields that holds the ball's position, with its offset from the centre.

    A program may keep a position several times: as a corner, in a Rect, or from the frame before.
    """
    candidate = ball.series.candidate
    own = candidate.x, candidate.y
    centre, limit = ball.own_centre(), (ball.r + MAX_COPY_OFFSET) / candidate.view.sx
    near = [[name for name, value in fields.items()
             if abs(value - centre[axis]) <= limit and not MOTION_FIELD.search(name)]
            for axis in (0, 1)]
    pairs = [(x, y) for x in near[0] for y in near[1] if is_xy_pair(x, y) and (x, y) != own]
    return [(x, y, (fields[x] - centre[0], fields[y] - centre[1])) for x, y in pairs + [own]]


class Placer:
    """Carries out the commands "put" and "park"."""

    def __init__(self) -> None:
        self.orders: dict[int | None, Order] = {}  # By the id of a ball.
        self.copies: dict[Track, list[tuple[str, str, Point]]] = {}

    def add_order(self, action: str, details: str) -> None:
        ball_id, x, y, *words = details.split(" ")
        fields = {name: float(value) for name, value in zip(words[::2], words[1::2])}
        self.orders[int(ball_id)] = Order((float(x), float(y)), fields, action == "park")

    def find_copies(self, balls: list[Track], scopes: dict[str, Any]) -> None:
        """Finds the copies of each ball's position. From now on, every frame reads them too."""
        groups = {ball.series.candidate.group for ball in balls}
        members = {group: read_members(group, scopes) for group in groups}
        for ball in balls:
            candidate = ball.series.candidate
            fields = members[candidate.group][ball.member_index()].fields
            self.copies[ball] = position_copies(ball, fields)
            candidate.followed_fields.update(*(copy[:2] for copy in self.copies[ball]))

    def wanted_fields(self, ball: Track, order: Order) -> Fields:
        wanted: Fields = {}
        for x, y, offset in self.copies[ball]:
            wanted[x], wanted[y] = order.centre[0] + offset[0], order.centre[1] + offset[1]
        wanted.update((name, order.fields[printed])
                      for name, printed in ball.series.candidate.printed_fields.items()
                      if printed in order.fields)
        return wanted

    def place_balls(self, tracker: Tracker, scopes: dict[str, Any]) -> None:
        """Changes the program's variables. Call this between two frames."""
        balls = [ball for ball in tracker.tracks()
                 if ball.id in self.orders and not ball.series.candidate.is_from_drawing]
        self.find_copies([ball for ball in balls if ball not in self.copies], scopes)
        changes: dict[Group, dict[int, Fields]] = collections.defaultdict(dict)
        for ball in balls:
            wanted = self.wanted_fields(ball, self.orders[ball.id])
            if any(ball.field(name) != value for name, value in wanted.items()):
                members = changes[ball.series.candidate.group]
                members.setdefault(ball.member_index(), {}).update(wanted)
        for group, members in changes.items():
            write_members(group, scopes, members)
        self.orders = {key: order for key, order in self.orders.items() if order.is_lasting}
