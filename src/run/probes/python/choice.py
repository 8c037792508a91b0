"""Chooses the candidates that hold the balls, and the fields that the trace prints for them."""
from __future__ import annotations

import os
import re

import rules
from candidates import Candidate, is_xy_pair

# The names that the user gave with --balls-in.
REQUESTED_NAMES = re.findall(r"[^\s,+]+", os.environ.get("CAROM_BALLS_IN", ""))
# Two loose variables with names like a_x and a_y may be a velocity if both are less than this.
MAX_LOOSE_VELOCITY = 50


def requested(candidates: list[Candidate]) -> list[Candidate]:
    """Returns the candidates whose names end with a name of --balls-in, or else contain one."""
    def name_ends(candidate: Candidate, name: str) -> bool:
        return f".{candidate.name}".endswith(f".{name}")

    def name_contains(candidate: Candidate, name: str) -> bool:
        return f".{name}." in f".{candidate.name}.{candidate.x}."

    found: list[Candidate] = []
    for name in REQUESTED_NAMES:
        found += ([candidate for candidate in candidates if name_ends(candidate, name)]
                  or [candidate for candidate in candidates if name_contains(candidate, name)])
    return [candidate for candidate in candidates if candidate in found]


def is_decoration(candidate: Candidate) -> bool:
    """Whether the name says that the members are an effect, or a thing that the player moves."""
    if candidate.is_from_drawing:
        return False
    return any(pattern.search(candidate.name) for pattern in (rules.EFFECT_NAME, rules.PLAYER_NAME))


def has_ball_name(candidate: Candidate) -> bool:
    """Whether the program itself calls the members balls, in a variable, a field or a class."""
    member_class = candidate.group.member_class
    names = f"{candidate.name} {candidate.x} {member_class.__name__ if member_class else ''}"
    is_other_thing = (rules.SCENERY_NAME.search(names) or rules.SAVED_POSITION_NAME.search(names)
                      or is_decoration(candidate) or candidate.is_from_drawing)
    return bool(rules.BALL_NAME.search(names)) and not is_other_thing


def ball_score(candidate: Candidate) -> tuple[bool, ...]:
    """Says how likely the members are to be the balls. An earlier item counts more."""
    is_list = bool(candidate.group.lists)
    is_fading = is_list and any(map(rules.FADING_FIELD.search, candidate.field_names))
    return (not is_decoration(candidate), has_ball_name(candidate), candidate.is_circle,
            not candidate.is_from_drawing, not is_fading)


def reason_against(candidate: Candidate, chosen: list[Candidate]) -> str:
    """Returns why a candidate was not chosen, in the order of `ball_score`; or "" if it was."""
    reasons = ("its name says that it is an effect, or that the player moves it",
               "another variable has a name such as ball", "its shapes are not circles",
               "a variable holds the positions of other shapes", "its members fade away")
    if candidate in chosen:
        return ""
    scores = zip(reasons, ball_score(candidate), max(map(ball_score, chosen)))
    return next((reason for reason, own, best in scores if own < best), "another group fits better")


def are_alike(first: Candidate, second: Candidate) -> bool:
    """Whether two groups hold the same kind of thing, as a cue ball and the other balls do."""
    return (first.group != second.group and first.field_names == second.field_names
            and first.is_circle == second.is_circle
            and is_decoration(first) == is_decoration(second))


def choose_balls(candidates: list[Candidate]) -> list[Candidate]:
    """Returns the candidates with the best score, and the candidates that are like them."""
    best_score = max(map(ball_score, candidates), default=())
    best = [each for each in candidates if REQUESTED_NAMES or ball_score(each) == best_score]
    chosen = [each for each in candidates
              if each in best or any(are_alike(each, other) for other in best)]
    for candidate in chosen:
        if not candidate.printed_fields:
            shares_group = sum(other.group == candidate.group for other in chosen) > 1
            candidate.printed_fields = choose_printed_fields(candidate, shares_group)
            candidate.followed_fields.update(candidate.printed_fields)
    return chosen


def loose_motion_fields(candidate: Candidate, names: list[str]) -> list[str]:
    """Of all variables in a scope, returns only the ones that may describe a ball's motion."""
    small = [name for name in names
             if abs(candidate.example.get(name, 0)) < MAX_LOOSE_VELOCITY and not name.isupper()]
    return [name for name in names if rules.MOTION_FIELD.search(name)
            or name in small and any(is_xy_pair(*sorted((name, other))) for other in small)]


def choose_printed_fields(candidate: Candidate, shares_group: bool) -> dict[str, str]:
    """Returns the fields to print besides the position, each with its name in the trace.

    One group may hold several balls, as in x1, y1, vx1 and x2, y2, vx2. Then each ball takes only
    the fields that have its own label (here 1 or 2), and the trace leaves the label out.
    """
    x, y, all_names = candidate.x, candidate.y, candidate.field_names
    # The fields of a pygame Rect only repeat the position.
    names = [name for name in all_names
             if name not in (x, y) and name.rpartition(".")[0] + ".centerx" not in all_names]
    if not candidate.group.lists and len(candidate.group.path) == 1:
        names = loose_motion_fields(candidate, names)
    label = os.path.commonprefix([x, y]).partition(".")[0]
    label = label or os.path.commonprefix([x[::-1], y[::-1]])[::-1]
    # Some programs keep the velocity in fields that are called x and y.
    printed = {name: f"self.{name}" if name in ("x", "y") else name for name in names}
    if shares_group and label:
        own = "".join(re.findall(r"\d", label)) or label
        printed = {name: name.replace(own, "", 1).strip("._") for name in names if own in name}
    usable = [name for name, new in printed.items() if new and not rules.RESERVED_FIELD.search(new)]
    usable.sort(key=lambda name: (not rules.MOTION_FIELD.search(name), label not in name,
                                  name.count(".")))
    return {name: new for name, new in printed.items() if name in usable[:rules.MAX_PRINTED_FIELDS]}
