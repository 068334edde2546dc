"""The frequency table."""

from functools import cached_property
from typing import Any

import numpy as np

from ._library import Array, Handle, call, configured, lib, make, new
from ._plot import draw
from ._table import Columns, as_html, as_text, cell, data_frame
from ._view import View, copy_view


class Dataset:
    """How many items have each value. `count` makes one, and every analysis takes it."""

    def __init__(self, handle: Handle, name: str | None = None, column: str | None = None) -> None:
        self._handle = handle
        self._unit: float | None = None
        self.name = name
        """What the data are called in results."""
        self.column = column
        """What the values are called on the axis of a plot."""

    @property
    def items(self) -> int:
        """The number of items, less the `zeros`."""
        return int(lib.msfreq_dataset_items(self._handle))

    @property
    def zeros(self) -> int:
        """The number of items of degree 0, or of a real value of 0 or less. Fits leave them out."""
        return int(lib.msfreq_dataset_zeros(self._handle))

    @property
    def real(self) -> bool:
        """Whether the values are real numbers, not whole ones."""
        return self._has(lib.MSFREQ_DATASET_REAL)

    @property
    def values(self) -> Array:
        """The distinct positive values, ascending, or the lower edges of classes."""
        return np.asarray(self._columns["value"])

    @property
    def counts(self) -> Array:
        """The number of items that have each of the `values`."""
        return np.asarray(self._columns["count"])

    def _has(self, trait: int) -> bool:
        return bool(lib.msfreq_dataset_traits(self._handle) & trait)

    def __len__(self) -> int:
        return int(lib.msfreq_dataset_rows(self._handle))

    @cached_property
    def _columns(self) -> Columns:
        if lib.msfreq_dataset_traits(self._handle):
            table = np.empty((3, len(self)))
            call("dataset_values", self._handle, *table, len(self))
        else:
            table = np.empty((2, len(self)), np.uint64)
            call("dataset_table", self._handle, *table, len(self))
            if lib.msfreq_dataset_size(self._handle) < 2**63:
                table = table.view(np.int64)  # unsigned numbers surprise people who subtract them
        table.flags.writeable = False
        upper = {"upper": table[1]} if self._has(lib.MSFREQ_DATASET_CLASSES) else {}
        return {"value": table[0], **upper, "count": table[-1]}

    def to_frame(self, backend: Any = "pandas") -> Any:
        """The table, in "pandas", "polars" or "pyarrow": value, count and, for classes, upper."""
        return data_frame(self._columns, backend)

    def view(self, name: str = "counts") -> View:
        """The series behind a plot: "counts", "ccdf", "rank" or "attachment"."""
        return copy_view(make("view", "dataset_view", self._handle, name))

    def plot(
        self, view: str = "counts", ax: Any = None, *, label: str | None = None, **style: Any
    ) -> Any:
        """Draws a `view` of the data alone, as `Result.plot` does, and returns the axes."""
        return draw(self.view(view), ax, self.column, label, style)

    def _summary(self) -> str:
        kind = "classes" if "upper" in self._columns else "distinct values"
        name = f"{cell(self.name)}: " if self.name else ""
        zeros = f", and {self.zeros:,} more at 0" if self.zeros else ""
        return f"{name}{self.items:,} items with {len(self):,} {kind}{zeros}."

    def __repr__(self) -> str:
        return as_text(self._summary(), self._columns)

    def _repr_html_(self) -> str:
        return as_html(self._summary(), self._columns)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Dataset):
            return NotImplemented
        mine, theirs = self._columns, other._columns
        return (self.zeros, self.real, mine.keys()) == (
            other.zeros,
            other.real,
            theirs.keys(),
        ) and all(np.array_equal(mine[name], theirs[name]) for name in mine)

    def __getstate__(self) -> tuple[Any, ...]:
        return dict(self._columns), self.zeros, self.real, self._unit, self.name, self.column

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        columns, zeros, real, self._unit, self.name, self.column = state
        self._handle = _restore(columns, zeros, real, self._unit)


def _with_zero_row(column: Array, value: int) -> Array:
    whole = column.dtype.kind in "iu"
    return np.insert(column.astype(np.uint64 if whole else np.float64), 0, value)


def _restore(columns: Columns, zeros: int, real: bool, unit: float | None) -> Handle:
    values, counts = _with_zero_row(columns["value"], 0), _with_zero_row(columns["count"], zeros)
    upper = columns.get("upper")
    is_top_coded = upper is not None and np.array_equal(upper[:-1], values[1:-1])
    if upper is not None and not (is_top_coded and np.isinf(upper[-1])):
        upper = _with_zero_row(upper, values[1] if real else 0)
        return make("dataset", "dataset_from_classes", values, upper, counts, len(values), real)
    if unit:
        table = in_unit(values * unit, counts, unit)
    elif values.dtype == np.uint64:
        table = make("dataset", "dataset_from_counts", values, counts, len(values))
    else:
        table = make("dataset", "dataset_from_values", values, counts, len(values), real)
    return make("dataset", "dataset_top_code", table) if is_top_coded else table


def in_unit(values: Array, counts: Array, unit: float) -> Handle:
    """Only the reader can give a dataset a unit, so this has it read the table as text."""
    rows = zip(values.tolist(), counts.tolist(), strict=True)
    text = "".join(f"{value!r}\t{count!r}\n" for value, count in rows).encode()
    reader, source = configured("reader", format="histogram", unit=unit), new("source")
    call("source_add_memory", source, "the table", text, len(text))
    reading = make("reading", "reader_read", reader, source)
    return make("dataset", "reading_dataset", reading, lib.MSFREQ_DEGREE_DEFAULT)
