"""The series behind a plot, copied out of the library."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ._library import Array, Handle, call, ffi, lib, text_of
from ._table import data_frame

_STYLES = ("raw", "steps", "estimate", "curve", "guide")
# What the library calls the axis of the data's own values.
_VALUE_LABELS = ("degree, j", "value, x")


@dataclass(frozen=True, eq=False)
class Series:
    """Points or a line. `low` and `high` are an interval around `y`, or NaN."""

    name: str
    style: str
    """One of "raw", "steps" and "estimate", which are points, or "curve" and "guide"."""
    colour: int
    """A small number that is the same for a model in every view."""
    x: Array
    y: Array
    low: Array
    high: Array


@dataclass(frozen=True, eq=False)
class View:
    """All that a plot shows. In its texts, _{...} is a subscript and ^{...} a superscript."""

    caption: str
    x_label: str
    y_label: str
    x_scale: str
    y_scale: str
    y_limit: float
    """How far from 0 a linear y axis is worth showing, or 0 if all of it is."""
    series: tuple[Series, ...]

    def to_frame(self, backend: Any = "pandas") -> Any:
        """One row for each point, for another plotting library: series, x, y, low, high."""
        columns: dict[str, Any] = {"series": [each.name for each in self.series for _ in each.x]}
        for name in ("x", "y", "low", "high"):
            columns[name] = np.concatenate([getattr(each, name) for each in self.series])
        return data_frame(columns, backend)


def is_value_label(label: str) -> bool:
    return label in _VALUE_LABELS


def _copy_series(view: Handle, index: int) -> Series:
    name, style = ffi.new("const char **"), ffi.new("msfreq_series_style *")
    colour, length = ffi.new("uint32_t *"), ffi.new("uint64_t *")
    call("view_series", view, index, name, style, colour, length)
    points = np.empty((4, length[0]))
    call("view_points", view, index, *points, length[0])
    return Series(text_of(name[0]), _STYLES[style[0]], colour[0], *points)


def copy_view(view: Handle) -> View:
    names = ("caption", "x_label", "y_label", "x_scale", "y_scale")
    return View(
        **{name: text_of(lib.msfreq_view_text(view, name.encode())) for name in names},
        y_limit=lib.msfreq_view_y_limit(view),
        series=tuple(_copy_series(view, index) for index in range(lib.msfreq_view_length(view))),
    )
