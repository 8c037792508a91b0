"""Gives each member of the chosen candidates its track, and tells the balls from the pegs."""
from __future__ import annotations

import itertools
import math
from typing import Iterator, Sequence

from candidates import Candidate
from frames import Frame
from rules import MAX_STEP
from tables import Table
from tracks import Series, Track


class Tracker:
    """Keeps the tracks of all chosen candidates."""

    def __init__(self) -> None:
        self.ids = itertools.count()
        self.series: list[Series] = []

    def tracks(self) -> list[Track]:
        return [track for series in self.series for track in series.own]

    def advance(self, chosen: list[Candidate], frame: Frame) -> None:
        """Moves all tracks on to the next frame, and finds the balls of each series."""
        tables = [candidate.table_in(frame) for candidate in chosen]
        if len(chosen) != len(self.series) or not all(
                map(Series.has_members_of, self.series, chosen, tables)):
            self.make_series(chosen, tables)
        changed = [series for series in self.series if series.advance(frame)]
        # A hit counts only from the next frame on, because a ball that is hit needs time to move.
        pegs = {peg for series in self.series if series.resting for peg in find_pegs(series.tracks)}
        if any(track not in pegs and track.id is not None  # A new member has not been hit yet.
               for series in self.series for track in series.resting):
            record_hits([track for track in self.tracks() if track not in pegs])
        for series in changed:
            series.set_balls([track for track in series.own
                              if track.is_in_play() and track not in pegs])
            for ball in series.balls:
                ball.id = next(self.ids) if ball.id is None else ball.id

    def make_series(self, chosen: list[Candidate], tables: list[Table]) -> None:
        before = {(old.candidate.group, old.candidate.name): old for old in self.series}
        by_identity = {id(identity): track for old in self.series
                       for identity, track in zip(old.table.identities, old.tracks)
                       if identity is not None}
        self.series = list(map(Series, chosen, tables))
        taken: set[Track] = set()
        for series in self.series:
            old = before.get((series.candidate.group, series.candidate.name))
            series.adopt(list(tracks_of(series, old, by_identity)), taken)


def record_hits(tracks: list[Track]) -> None:
    """Marks each member that has never moved, if a ball has just bounced off it."""
    turned = [track for track in tracks if track.has_moved and track.has_turned_sharply()]
    for track in tracks:
        if not track.has_moved:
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


def tracks_of(series: Series, old: Series | None,
              by_identity: dict[int, Track]) -> Iterator[Track]:
    """Yields the track of each member: an old track if the member is known, or else a new one.

    An object keeps its track. But a program may make all members anew in each frame, as it must
    with tuples. Then each member takes the track at its index in the list. If the length of the
    list has changed, each member takes the nearest track.
    """
    identities = series.table.identities
    before: Sequence[Track] = old.tracks if old else ()
    present = set(map(id, identities)) - {id(None)}
    are_all_new = not old or present.isdisjoint(map(id, old.table.identities))
    unused = {track: track.position() for track in before} if are_all_new else {}
    for index, (identity, *position) in enumerate(zip(identities, *series.history[0])):
        track = by_identity.get(id(identity))
        if not track and are_all_new and len(identities) == len(before):
            track = before[index]
        elif not track and unused:
            nearest = min(unused, key=lambda each: math.dist(unused[each], position))
            if math.dist(unused[nearest], position) < MAX_STEP:
                track = nearest
                del unused[track]
        track = track or Track(series, index)
        if identity is not None:
            by_identity[id(identity)] = track
        yield track
