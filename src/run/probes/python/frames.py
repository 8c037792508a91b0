"""Holds what the probe has seen in one frame."""
from __future__ import annotations

from typing import TYPE_CHECKING, Any

from fields import Group, Member
from shapes import Picture, Point
from tables import Table, table_of_members

if TYPE_CHECKING:
    from candidates import Candidate


class Frame:
    """The picture of one frame, and the program's variables at the end of that frame.

    A frame of a search has `members`, with all fields of every group. Any other frame has only a
    table for each chosen candidate.
    """

    def __init__(self, number: int, picture: Picture, mouse: Point, before: Frame | None) -> None:
        self.number, self.picture, self.mouse = number, picture, mouse
        self.members: dict[Group, list[Member]] = {}
        self.tables: dict[Candidate, Table] = {}
        self.tables_before: dict[Candidate, Table] = before.tables if before else {}
        self.claims: dict[Candidate, Any] = {}  # claims.py keeps its results here.

    def table(self, candidate: Candidate) -> Table:
        if candidate not in self.tables:
            self.tables[candidate] = table_of_members(
                self.members.get(candidate.group, []), candidate.followed_fields, candidate.x,
                candidate.y)
        return self.tables[candidate]
