"""Reads the words of a Tk command: options, numbers, distances and colours."""
from __future__ import annotations

import functools
import re
from typing import Any, Sequence

PIXELS_PER_UNIT = {"i": 96, "c": 96 / 2.54, "m": 96 / 25.4, "p": 96 / 72}
SHORT_OPTIONS = {"bg": "background", "fg": "foreground", "bd": "borderwidth", "tag": "tags",
                 "border": "borderwidth", "var": "variable", "textvar": "textvariable",
                 "val": "value", "col": "column", "w": "width", "h": "height"}
COLORS = {"black": "000000", "white": "ffffff", "red": "ff0000", "green": "008000",
          "blue": "0000ff", "yellow": "ffff00", "orange": "ffa500", "purple": "800080",
          "cyan": "00ffff", "magenta": "ff00ff", "pink": "ffc0cb", "brown": "a52a2a"}


class UnknownCommand(Exception):
    """Only real Tk could answer the command, so the run must end."""


class BadCommand(Exception):
    """Real Tk would reject the command, so the program gets a TclError."""


def option_name(word: Any) -> str:
    name = str(word)[1:]
    return SHORT_OPTIONS.get(name, name)


def options_of(words: Sequence[Any]) -> dict[str, Any]:
    """Turns Tcl words such as ("-fill", "red") into {"fill": "red"}."""
    return {option_name(name): value for name, value in zip(words[::2], words[1::2])}


def list_of(value: Any) -> list[str]:
    """Splits a Tcl list that has no nested lists."""
    if isinstance(value, (tuple, list)):
        return [str(word) for word in value]
    words = re.findall(r"\{([^}]*)\}|((?:\\.|\S)+)", str(value))
    return [braced or re.sub(r"\\(.)", r"\1", plain) for braced, plain in words]


def distance_of(word: Any) -> float:
    """Returns the pixels of a distance such as 12 or "2c"."""
    text = str(word)
    try:
        if text[-1:] in PIXELS_PER_UNIT:
            return float(text[:-1]) * PIXELS_PER_UNIT[text[-1]]
        return float(word if isinstance(word, int) else text)
    except ValueError:
        raise BadCommand(f'bad screen distance "{text}"') from None


def numbers_of(words: Any) -> list[float]:
    if isinstance(words, (int, float)):
        return [float(words)]
    if isinstance(words, (tuple, list)):
        return [number for word in words for number in numbers_of(word)]
    return [distance_of(word) for word in str(words).split()]


def nearest(number: float) -> int:
    """Rounds as Tk does: a half goes away from zero."""
    return int(number + 0.5 if number >= 0 else number - 0.5)


def pixels_of(word: Any) -> int:
    return nearest(distance_of(word or 0))


def is_true(word: Any) -> bool:
    return str(word).lower() not in ("", "0", "false", "no", "off")


def anchor_share(anchor: Any, axis: int) -> float:
    """Returns where an anchor such as "nw" lies along an axis: at 0, at 0.5 or at 1."""
    letters = "" if str(anchor).startswith("c") else str(anchor)
    return 0 if "wn"[axis] in letters else 1 if "es"[axis] in letters else 0.5


@functools.lru_cache(maxsize=10_000)
def hex_color(color: str) -> str:
    digits = COLORS.get(color.lower(), color[1:] if color.startswith("#") else "")
    digits = "".join(2 * digit for digit in digits) if len(digits) == 3 else digits
    return f"#{digits.lower()}" if re.fullmatch("[0-9a-fA-F]{6}", digits) else ""


def font_options(font: Any) -> dict[str, Any]:
    """Reads a font such as ("Arial", 12, "bold")."""
    words = list_of(font)
    options: dict[str, Any] = dict(zip(("family", "size"), words))
    options.update((name, style) for name, style in (("weight", "bold"), ("slant", "italic"))
                   if style in words)
    return options


def text_size(text: Any, font: Any) -> tuple[int, int]:
    """Estimates the width and height of a text. The true size depends on the installed fonts."""
    found = re.search(r"(?<!\S)-?\d+(?!\S)", str(font))
    size = int(found[0]) if found and int(found[0]) else 10
    pixels = -size if size < 0 else size * PIXELS_PER_UNIT["p"]
    lines = str(text).split("\n")
    return round(0.55 * pixels * max(map(len, lines))), round(1.2 * pixels) * len(lines)
