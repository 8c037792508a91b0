"""Writes a frame as packed columns, which read/packed_frame.c turns into JSON.

Python needs longer to print the digits of a ball than a program needs to move and draw the ball.
"""
from __future__ import annotations

import json
import operator

from tables import Column, doubles
from tracks import Series


def column_text(name: str, column: Column) -> str:
    if not isinstance(column, memoryview):
        if None in column:
            return list_text(name, column)
        column = doubles(column, len(column))
    return f"\t{json.dumps(name)}\t{column.hex()}"


def list_text(name: str, values: Column) -> str:
    return f"\t{json.dumps(name)}\t{json.dumps(values, separators=(',', ':'))}"


class Packer:
    def __init__(self) -> None:
        # The revision of each series, with the texts of its ids, and of its radii and colours.
        self.known: dict[Series, tuple[int, str, str]] = {}

    def frame_line(self, number: int, all_series: list[Series]) -> str:
        self.known = {series: self.lasting_texts(series) for series in all_series}
        return "".join((f"#packed {number}", *map(self.table_text, all_series)))

    def lasting_texts(self, series: Series) -> tuple[int, str, str]:
        if series in self.known and self.known[series][0] == series.revision:
            return self.known[series]
        balls, scale = series.balls, series.candidate.view.sx
        looks = (column_text("r", [ball.r / scale for ball in balls])
                 + list_text("color", [ball.color or None for ball in balls]))
        return series.revision, list_text("id", [ball.id for ball in balls]), looks

    def table_text(self, series: Series) -> str:
        _, ids, looks = self.known[series]
        candidate, columns = series.candidate, series.table.columns
        centres = [series.of_balls(columns[name]) for name in (candidate.x, candidate.y)]
        for axis, scale in enumerate(candidate.view[:2] if candidate.by_corner else ()):
            shifts = [shift / scale for shift in series.shifts[axis]]
            centres[axis] = doubles(map(operator.add, centres[axis], shifts), len(shifts))
        others = (column_text(printed_name, series.of_balls(columns[name]))
                  for name, printed_name in candidate.printed_fields.items())
        return "".join((ids, *map(column_text, "xy", centres), looks, *others))
