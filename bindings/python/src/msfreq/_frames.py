"""Data frames. Their own engine does the grouping, and only the frequency table comes back."""

from collections.abc import Iterator
from typing import Any

import narwhals as nw
import numpy as np

from ._arrays import from_classes, from_values, refuse_numbers_as_text
from ._dataset import Dataset
from ._errors import AmbiguousError, Error, refuse_unused, warn_of_missing
from ._graphs import DEGREES
from ._library import Array, choice

Frame = Any  # eager or lazy

# What is wrong with a row or a key, if anything.
_SOUND, _MISSING, _NEGATIVE, _FRACTION = range(4)


def as_frame(data: Any) -> Frame | None:
    """A frame or a series of any library that Narwhals knows, or else None."""
    wrapped = nw.from_native(data, pass_through=True, allow_series=True)
    return wrapped if isinstance(wrapped, nw.DataFrame | nw.LazyFrame | nw.Series) else None


def require_column(frame: Frame, argument: str, name: Any) -> Any:
    names = frame.collect_schema().names()
    if not isinstance(name, str | int) or name not in names:
        listed = ", ".join(map(repr, names[:30])) + (", ..." if len(names) > 30 else "")
        shown = repr(name) if isinstance(name, str | int | None) else f"a {type(name).__name__}"
        raise Error(f"{argument}= must name a column of the frame, not {shown}; it has {listed}")
    return name


def collected(frame: Frame) -> Frame:
    return frame.collect() if isinstance(frame, nw.LazyFrame) else frame


def numbers_in(series: Any) -> Array:
    """A column as NumPy's numbers, with NaN for null."""
    if series.dtype.is_float() or (series.dtype.is_integer() and not series.null_count()):
        return np.asarray(series.to_numpy())
    return np.asarray(series.cast(nw.Float64).to_numpy())


def _is_missing(name: str, dtype: Any) -> nw.Expr:
    column = nw.col(name)
    if dtype.is_float():
        return column.is_null() | column.is_nan()
    return column.is_null() | (column == "") if dtype == nw.String else column.is_null()


def _wide(dtype: Any) -> Any:
    return nw.Int64 if dtype.is_integer() else nw.Float64


def _state(*cases: tuple[nw.Expr, int], otherwise: nw.Expr) -> nw.Expr:
    for condition, state in reversed(cases):
        otherwise = nw.when(condition).then(nw.lit(state)).otherwise(otherwise)
    return otherwise


class _Query:
    """The columns that one count needs, under names of our own, which cannot clash."""

    def __init__(self, frame: Frame, by: list[Any], **columns: Any) -> None:
        self.groups = [f"group{place}" for place in range(len(by))]
        chosen = [("by", name, alias) for name, alias in zip(by, self.groups, strict=True)]
        chosen += [(alias, name, alias) for alias, name in columns.items() if name is not None]
        for argument, name, _ in chosen:
            require_column(frame, argument, name)
        self.rows = frame.select(nw.col(name).alias(alias) for _, name, alias in chosen)
        self.types = self.rows.collect_schema()
        for name in ("weight", "upper"):
            if name in self.types and not self.types[name].is_numeric():
                raise Error(f"{name}= must name a column of numbers, not of {self.types[name]}")

    def _sum_weights(self, rows: Frame) -> Frame:
        wide = _wide(self.types["weight"])
        state = _state(
            (_is_missing("weight", self.types["weight"]), _MISSING),
            (nw.col("weight") < 0, _NEGATIVE),
            otherwise=nw.col("state") if "state" in self.types else nw.lit(_SOUND),
        )
        rows = rows.with_columns(nw.col("weight").cast(wide), state=state)
        sums = rows.group_by(*self.groups, "column", "state", drop_null_keys=False)
        totals = sums.agg(total=nw.col("weight").sum(), rows=nw.len())
        return totals.with_columns(nw.col("total").fill_null(0).cast(wide))

    def _totals(self, rows: Frame, *faults: tuple[nw.Expr, int]) -> Frame:
        """For each distinct entry of the column: its total weight, its rows, and their state."""
        if "weight" in self.types:
            totals = self._sum_weights(rows)
        else:
            totals = rows.group_by(*self.groups, "column", drop_null_keys=False).agg(rows=nw.len())
            totals = totals.with_columns(total=nw.col("rows"), state=nw.lit(_SOUND))
        missing = _is_missing("column", self.types["column"]), _MISSING
        return totals.with_columns(state=_state(missing, *faults, otherwise=nw.col("state")))

    def table_of_values(self) -> Frame:
        if not self.types["column"].is_numeric():
            raise Error(f'column= holds {self.types["column"]}, not numbers; set format="keys"')
        return self._totals(self.rows).rename({"column": "value", "total": "count"})

    def table_of_keys(self, doubts_fractions: bool = False) -> Frame:
        doubts = doubts_fractions and self.types["column"].is_float()
        faults = [(nw.col("column") != nw.col("column").round(), _FRACTION)] if doubts else []
        degrees = self._totals(self.rows, *faults).rename({"total": "value"})
        table = degrees.group_by(*self.groups, "value", "state", drop_null_keys=False)
        return table.agg(count=nw.len(), rows=nw.col("rows").sum())

    def keep_ends(self, degree: str, drop_loops: bool, unique: bool) -> None:
        """Turns links into keys. An end that is not counted still shows that its node exists."""
        kind = choice("degree", degree, DEGREES)
        if unique and "weight" in self.types:
            raise Error("unique=True cannot go with weight=")
        lacks_end = _is_missing("source", self.types["source"])
        lacks_end |= _is_missing("target", self.types["target"])
        links = self.rows if "weight" in self.types else self.rows.with_columns(weight=nw.lit(1))
        is_lost = lacks_end | _is_missing("weight", self.types.get("weight", nw.Int64()))
        lost, links = links.filter(is_lost), links.filter(~is_lost)
        links = links.unique() if unique else links
        if drop_loops:
            is_kept = (nw.col("source") != nw.col("target")).cast(nw.Int64)
            links = links.with_columns(nw.col("weight") * is_kept)
        parts = [
            (links, "target", int(kind != 1), _SOUND),
            (links, "source", int(kind != 0), _SOUND),
            (lost, "target", 0, _MISSING),
        ]
        # The ends must have one type. In pandas a column of integers with gaps holds floats.
        types = {self.types["source"], self.types["target"]}
        common: Any = nw.Float64 if any(each.is_float() for each in types) else nw.Int64
        common = common if all(each.is_numeric() for each in types) else nw.String
        self.rows = nw.concat(
            rows.select(
                *self.groups,
                column=nw.col(end) if len(types) == 1 else nw.col(end).cast(common),
                weight=(nw.col("weight") * share).cast(_wide(links.collect_schema()["weight"])),
                state=nw.lit(state),
            )
            for rows, end, share, state in parts
        )
        self.types = self.rows.collect_schema()

    def split(self, table: Frame) -> Iterator[tuple[Any, Frame]]:
        if not self.groups:
            yield None, table
            return
        table = table.sort(self.groups, nulls_last=True)
        keys = zip(*(_keys_in(table[name]) for name in self.groups), strict=True)
        starts: dict[Any, int] = {}
        for place, key in enumerate(keys):
            starts.setdefault(key if len(key) > 1 else key[0], place)
        for (key, start), end in zip(starts.items(), [*starts.values(), None][1:], strict=True):
            yield key, table[start:end]


def _keys_in(series: Any) -> list[Any]:
    pairs = zip(series.to_list(), series.is_null().to_list(), strict=True)
    return [None if is_null or key != key else key for key, is_null in pairs]


def _sound_rows(table: Frame) -> Frame:
    states = table["state"].to_numpy()
    if (states == _NEGATIVE).any():
        raise Error("weight= holds a negative number")
    if (states == _FRACTION).any():
        raise AmbiguousError(
            'column= holds numbers with fractions; set format="values" if they are sizes, or '
            'format="keys" if they name items'
        )
    warn_of_missing(int(numbers_in(table["rows"])[states == _MISSING].sum()))
    return table.filter(nw.col("state") == _SOUND)


def _choose_columns(frame: Frame, by: list[Any], options: dict[str, Any]) -> None:
    names = [name for name in frame.collect_schema().names() if name not in by]
    if options.get("column") is not None:
        return
    if names in (["value", "count"], ["value", "upper", "count"]):  # as Dataset.to_frame gives
        options |= {"column": "value", "weight": "count", "format": "histogram"}
        options |= {"upper": "upper", "format": "classes"} if "upper" in names else {}
    elif len(others := [name for name in names if name != options.get("weight")]) == 1:
        options["column"] = others[0]
    else:
        require_column(frame, "column", None)


def count_frame(
    frame: Frame, by: list[Any], options: dict[str, Any], counts_keys: bool
) -> dict[Any, Dataset]:
    """One dataset for each group; without `by`, the only one is under None."""
    real = bool(options.pop("real", False))
    if options.get("format") == "edges" or "source" in options or "target" in options:
        ends = {end: options.pop(end, end) for end in ("source", "target")}
        query = _Query(frame, by, **ends, weight=options.pop("weight", None))
        cleaning = options.pop("drop_loops", False), options.pop("unique", False)
        query.keep_ends(options.pop("degree", "in"), *cleaning)
        choice("format", options.pop("format", "edges"), ["edges"])
        refuse_unused(options, "the links in a data frame")
        return _datasets(query, query.table_of_keys(), real, None)

    _choose_columns(frame, by, options)
    column, form = options.pop("column"), options.pop("format", None)
    weight, upper = options.pop("weight", None), options.pop("upper", None)
    query = _Query(frame, by, column=column, weight=weight, upper=upper)
    refuse_unused(options, "a column of a data frame")
    is_numeric = query.types["column"].is_numeric()
    if form is None and not counts_keys and not is_numeric and upper is None:
        refuse_numbers_as_text(collected(query.rows.select("column").head(100))["column"].to_list())
    usual = "classes" if upper else "keys" if counts_keys or not is_numeric else "values"
    choice("format", form or usual, ["values", "histogram", "keys", "edges", "classes"])
    if (form or usual) == "keys":
        label = f"{weight or 'rows'} per {column}"
        return _datasets(query, query.table_of_keys(form is None), real, label)
    if (form or usual) == "classes":
        parts = query.split(collected(query.rows))
        return {key: Dataset(_classes(part, real), column=str(column)) for key, part in parts}
    if form == "histogram" and weight is None:
        raise Error("a histogram needs its column of counts as weight=")
    if is_numeric and not by and isinstance(frame, nw.DataFrame):  # the library is the faster
        counts = None if weight is None else numbers_in(frame.get_column(weight))
        table = from_values(numbers_in(frame.get_column(column)), counts, real)
        return {None: Dataset(table, column=str(column))}
    return _datasets(query, query.table_of_values(), real, str(column))


def _classes(rows: Frame, real: bool) -> Any:
    lower, upper, counts = (
        numbers_in(rows[name]) if name in rows.columns else None
        for name in ("column", "upper", "weight")
    )
    return from_classes(np.asarray(lower), upper, counts, real)


def _datasets(query: _Query, table: Frame, real: bool, label: str | None) -> dict[Any, Dataset]:
    table = _sound_rows(collected(table))
    # One group must not be fitted as whole numbers just because its values happen to be round.
    real = real or bool((numbers_in(table["value"]) % 1 > 0).any())
    datasets = {}
    for key, part in query.split(table):
        handle = from_values(numbers_in(part["value"]), numbers_in(part["count"]), real)
        datasets[key] = Dataset(handle, column=label)
    return datasets
