"""Decides which variables hold the balls, by matching their numbers with what is drawn."""
from __future__ import annotations

import collections
import re
from typing import Iterator

from shapes import TOLERANCE
from source import Snapshot, Source, are_twins, sample
from variables import Group

# How many pairs of fields are tried on all frames, for a list and for loose variables.
NOMINEES, LONE_NOMINEES = 8, 32
# A source need match only this share of its discs, as a ball that is hit may move after drawing.
LEAST_SHARE = 0.6
POSITION = re.compile(r"(\w*(pos|position|loc|center)[._]?)?x$", re.IGNORECASE)


def could_be_position(x: str, y: str, is_lone: bool) -> bool:
    """The two must be parts of one value. An item of a list is left to that list's own group."""
    is_item = is_lone and re.search(r"\b\d+\.", x)
    return not is_item and (x.rpartition(".")[0] == y.rpartition(".")[0] or are_twins(x, y))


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
    pairs = [pair for pair in votes if could_be_position(*pair[:2], is_lone=not group.lists)]
    best = sorted(pairs, key=lambda pair: (-are_twins(*pair[:2]), -votes[pair]))
    for pair in best[:NOMINEES if group.lists else LONE_NOMINEES]:
        source = Source(group, *pair, frames)
        if source.share > LEAST_SHARE:
            yield source


def guess(group: Group, frames: list[Snapshot]) -> Iterator[Source]:
    """The fields of a group that are named like a position, for balls that are no shapes."""
    for _, numbers in frames[-1].members.get(group, ())[:1]:
        yield from (Source(group, x, y, False, frames) for x in filter(POSITION.match, numbers)
                    for y in numbers if are_twins(x, y))


def candidates(frames: list[Snapshot], wanted: list[str]) -> list[Source]:
    """The sources that were asked for, or else those that move or are called balls."""
    groups = frames[-1].members
    matched = [source for group in groups for source in nominate(group, frames)]
    guessed = (source for group in groups for source in guess(group, frames))
    if wanted:
        return ([source for source in matched if source.is_called(wanted)]
                or [source for source in guessed if source.is_called(wanted)])
    found = [source for source in matched
             if source.moves or source.is_named() and are_twins(source.x, source.y)]
    if found or any(disc.kind == "peg" for disc in frames[-1].picture.discs):
        return found
    return [source for source in guessed
            if source.moves and (source.is_named() or "particle" in source.name.lower())]


def find_sources(frames: list[Snapshot], known: list[Source], wanted: list[str]) -> list[Source]:
    """All that may be balls, each once. What is `known` to move stays, though it now rests."""
    kept = [source for source in known if source.moves and not source.is_disproved(frames)]

    def preference(source: Source) -> tuple[float, ...]:
        count = len(source.members(frames[-1]))
        return (not source.is_drawn, source.moves, count, source in kept, *source.clarity())

    distinct: list[Source] = []
    for source in sorted(kept + candidates(frames, wanted), key=preference, reverse=True):
        if not source.repeats(distinct, frames):
            distinct.append(source)
    # A loop that works out where to draw each ball leaves the last place in its variables.
    drawn = [source for source in distinct if source.is_drawn and source.count > 1]
    return [source for source in distinct
            if source.group.lists or not source.repeats(drawn, frames)]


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
