"""Matches a long list of balls with their shapes all at once.

Most programs draw their balls in one loop. Then shape number i of a batch shows member number i,
and a few samples prove that. The candidate claims that batch, and its shapes need no more work.
"""
from __future__ import annotations

import itertools
import math
import operator
from typing import NamedTuple

from candidates import Candidate, sample
from frames import Frame
from rules import MATCH_DISTANCE, MAX_BALL_PART_RATIO
from shapes import Batch, Picture, Point, Shape
from tables import Table

# Fewer members are matched one by one, which is quick enough and needs no sample.
MIN_MEMBERS = 24
# This share of the samples must fit. Not all do, because a ball may be pushed after it is drawn.
MIN_FITTING_SHARE = 0.75


class Span(NamedTuple):
    """The shapes of a batch from `start` up to `stop`: one shape for each member."""
    batch: Batch
    start: int
    stop: int


class Claim(NamedTuple):
    bodies: list[Span]  # These shapes are at the members' positions.
    parts: list[Span]  # These shapes are drawn on the members, as highlights are.


def is_at(shape: Shape, places: list[Point], by_corner: bool) -> bool:
    x, y = shape.position(by_corner)
    return any(abs(x - px) < MATCH_DISTANCE and abs(y - py) < MATCH_DISTANCE for px, py in places)


def lies_on(shape: Shape, body: Shape) -> bool:
    return shape.r < MAX_BALL_PART_RATIO * body.r and math.dist(shape[1:3], body[1:3]) < body.r


def fits(results: list[bool]) -> bool:
    """The first and the last shape must fit. If a shape is missing, all after it are displaced."""
    return results[0] and results[-1] and sum(results) >= MIN_FITTING_SHARE * len(results)


def shows_still_members(span: Span, candidate: Candidate, now: Table, before: Table) -> bool:
    """A member that stands still is in play only if it is drawn, so each one must be tested."""
    if now is before or len(now.indices) != len(before.indices):
        return True
    is_still = map(operator.eq, now.columns[candidate.x], before.columns[candidate.x])
    return all(is_at(span.batch.shape(span.start + i), [candidate.position_in(now, i)],
                     candidate.by_corner)
               for i in itertools.compress(itertools.count(), is_still)
               if now.columns[candidate.y][i] == before.columns[candidate.y][i])


def find_claim(candidate: Candidate, frame: Frame) -> Claim:
    table = candidate.table_in(frame)
    count = len(table.indices)
    if count < MIN_MEMBERS or candidate.is_from_drawing:
        return Claim([], [])
    # One line of code may draw two lists, so the members may be at either end of a batch.
    spans = [Span(batch, start, start + count) for batch in frame.picture.batches
             for start in sorted({0, len(batch) - count}) if len(batch) >= count]
    tried = [*sample(range(count - 1)), count - 1]
    # The program may have drawn the members before it moved them.
    tables = table, frame.tables_before.get(candidate, table)
    places = [[candidate.position_in(each, i) for each in tables if i < len(each.indices)]
              for i in tried]
    shapes = {span: [span.batch.shape(span.start + i) for i in tried] for span in spans}
    bodies = [span for span in spans
              if fits([is_at(*pair, candidate.by_corner) for pair in zip(shapes[span], places)])
              and shows_still_members(span, candidate, *tables)]
    parts = [span for span in spans if bodies and span not in bodies
             and fits(list(map(lies_on, shapes[span], shapes[bodies[0]])))]
    return Claim(bodies, parts)


def claim_of(candidate: Candidate, frame: Frame) -> Claim:
    if candidate not in frame.claims:
        frame.claims[candidate] = find_claim(candidate, frame)
    claim: Claim = frame.claims[candidate]
    return claim


def unclaimed_picture(chosen: list[Candidate], frame: Frame) -> Picture:
    """Returns the frame's picture without the shapes that the candidates have claimed."""
    key = tuple(chosen)
    if key not in frame.unclaimed:
        frame.unclaimed[key] = without_claims(chosen, frame)
    return frame.unclaimed[key]


def without_claims(chosen: list[Candidate], frame: Frame) -> Picture:
    spans = [span for candidate in chosen for part in claim_of(candidate, frame) for span in part]
    if not spans:
        return frame.picture
    picture = frame.picture
    drawn: list[Shape | Batch] = []
    for item in picture.drawn:
        if not isinstance(item, Batch):
            drawn.append(item)
            continue
        start = 0
        for span in sorted((span for span in spans if span.batch is item), key=lambda s: s.start):
            drawn.append(item.part(start, span.start))
            start = max(start, span.stop)
        drawn.append(item.part(start, len(item)))
    return Picture(picture.box, drawn, picture.y_up, picture.view)
