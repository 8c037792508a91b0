"""Sets the position and the fields of balls, for the hits that carom stages."""
from __future__ import annotations

import collections
from typing import Any, NamedTuple

from candidates import Frame, is_xy_pair
from fields import Fields, Group, write_members
from rules import MAX_COPY_OFFSET, MOTION_FIELD
from shapes import Point
from tracks import Track, Tracker

ACTIONS = ("put", "park")


class Order(NamedTuple):
    """The state that carom wants for one ball."""
    centre: Point
    fields: Fields  # By their names in the trace.
    is_lasting: bool  # The state is set again before every frame.


def position_copies(ball: Track) -> list[tuple[str, str, Point]]:
    """Returns each pair of fields that holds the ball's position, with its offset from the centre.

    A program may keep a position several times: as a corner, in a Rect, or from the frame before.
    """
    fields, own = ball.member.fields, (ball.candidate.x, ball.candidate.y)
    centre, limit = ball.own_centre(), (ball.r + MAX_COPY_OFFSET) / ball.candidate.view.sx
    near = [[name for name, value in fields.items()
             if abs(value - centre[axis]) <= limit and not MOTION_FIELD.search(name)]
            for axis in (0, 1)]
    pairs = [(x, y) for x in near[0] for y in near[1] if is_xy_pair(x, y) and (x, y) != own]
    return [(x, y, (fields[x] - centre[0], fields[y] - centre[1])) for x, y in pairs + [own]]


def member_indices(frame: Frame) -> dict[int, int]:
    """Returns the index of each member in its group, by the member's id()."""
    return {id(member): index for members in frame.members.values()
            for index, member in enumerate(members)}


class Placer:
    """Carries out the commands "put" and "park"."""

    def __init__(self) -> None:
        self.orders: dict[int | None, Order] = {}  # By the id of a ball.
        self.copies: dict[Track, list[tuple[str, str, Point]]] = {}

    def add_order(self, action: str, details: str) -> None:
        ball_id, x, y, *words = details.split(" ")
        fields = {name: float(value) for name, value in zip(words[::2], words[1::2])}
        self.orders[int(ball_id)] = Order((float(x), float(y)), fields, action == "park")

    def wanted_fields(self, ball: Track, order: Order) -> Fields:
        if ball not in self.copies:
            self.copies[ball] = position_copies(ball)
        wanted: Fields = {}
        for x, y, offset in self.copies[ball]:
            wanted[x], wanted[y] = order.centre[0] + offset[0], order.centre[1] + offset[1]
        wanted.update((name, order.fields[printed])
                      for name, printed in ball.candidate.printed_fields.items()
                      if printed in order.fields)
        return wanted

    def place_balls(self, tracker: Tracker, frame: Frame, scopes: dict[str, Any]) -> None:
        """Changes the program's variables. `frame` is the frame that has just ended."""
        indices = member_indices(frame)
        changes: dict[Group, dict[int, Fields]] = collections.defaultdict(dict)
        for ball in (ball for tracks in tracker.tracks.values() for ball in tracks):
            if ball.id in self.orders and id(ball.member) in indices:
                wanted = self.wanted_fields(ball, self.orders[ball.id])
                if any(ball.member.fields.get(name) != value for name, value in wanted.items()):
                    members = changes[ball.candidate.group]
                    members.setdefault(indices[id(ball.member)], {}).update(wanted)
        for group, members in changes.items():
            write_members(group, scopes, members)
        self.orders = {key: order for key, order in self.orders.items() if order.is_lasting}
