"""Words the notes and the errors about finding the balls. page/messages.js has the same words."""
from __future__ import annotations

import os

import link
from candidates import Candidate
from frames import Frame

MAX_NOTES = 20
# An error lists at most this many variables, and at most this many inputs to try.
MAX_SUGGESTIONS = 6

IS_VERBOSE = "CAROM_VERBOSE" in os.environ
MAX_VERBOSE_LINES = 40

notes_given: set[str] = set()
explained: list[list[str]] = [[]]  # The lines of --verbose for each outcome of a search.


def note(text: str) -> None:
    """Sends a note to the user, unless the same note was sent before."""
    if text not in notes_given and len(notes_given) < MAX_NOTES:
        notes_given.add(text)
        link.report("note", text)


def note_new_choice(frame_number: int, names: str) -> None:
    note(f"From frame {frame_number} on, the balls are in {names}.")


def note_balls_from_drawing() -> None:
    note("No variable was found that holds the positions of the balls. So carom uses the circles "
         "as drawn, without the program's velocities and masses.")


def note_balls_not_drawn(x: str, y: str) -> None:
    note(f"Nothing round is drawn at the position in {x} and {y}, so its unit may not be the "
         "pixel. If the walls are in the wrong place, give them with --box.")


def note_rejected(name: str) -> None:
    note(f"{name} may also hold balls, but carom did not choose it. To choose it, add "
         f"--balls-in {name}.")


def note_no_button(frame_number: int, label: str) -> None:
    note(f'--do cannot click "{label}": frame {frame_number} has no button with that label.')


def note_started(items: list[str]) -> None:
    words = " ".join(items).replace("'", "'\\''")
    note(f"No ball moved, so carom gave the program this input: --do '{words}'.")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + "s" * (count != 1)


def explain_search(frame: Frame, reasons: list[tuple[Candidate, str]]) -> None:
    """For --verbose: says what a search has seen. A chosen candidate has an empty reason."""
    lines = []
    for candidate, reason in reasons:
        members = counted(candidate.count, "member")
        what = f"{candidate.name} ({members}, at {candidate.x} and {candidate.y})"
        lines.append(f"Passed over {what}, because {reason}." if reason else f"Took {what}.")
    lines = lines or ["No variable moves with a round shape, or has a name such as ball."]
    if not IS_VERBOSE or lines == explained[-1]:
        return
    round_shapes = frame.picture.round_shapes
    circles = sum(shape.kind == "circle" for shape in round_shapes)
    drawn = (f"Frame {frame.number}: {counted(circles, 'circle')}, "
             f"{counted(len(round_shapes) - circles, 'square')} and "
             f"{counted(len(frame.picture.shapes) - len(round_shapes), 'other shape')} are drawn.")
    room = MAX_VERBOSE_LINES - sum(len(earlier) + 1 for earlier in explained[1:])
    for line in [drawn, *lines][:max(room, 0)]:
        link.report("saw", line)
    explained.append(lines)


def note_no_motion(inputs: list[str]) -> None:
    note(" ".join(["No ball has moved."] + input_advice(inputs)))


def input_advice(inputs: list[str]) -> list[str]:
    """Returns a line that suggests inputs, such as "key:space". Returns no line for no inputs."""
    options = [f"--do '1:{text}'" for text in dict.fromkeys(inputs)][:MAX_SUGGESTIONS]
    return [f"The program may be waiting for input. Try {' or '.join(options)}."] if options else []


def no_ball_error(frames: int, requested: list[str], variables: list[str]) -> list[str]:
    """Returns the lines that say that no ball was found, and which variables the user could try."""
    duration = "1 frame" if frames == 1 else f"{frames} frames"
    lines = [f"--balls-in: no ball was found in {','.join(requested)} in {duration}." if requested
             else f"No moving ball was seen in {duration}."]
    if variables:
        lines.append(f"These variables may hold balls: {', '.join(variables[:MAX_SUGGESTIONS])}. "
                     "To choose one, add --balls-in NAME.")
    return lines
