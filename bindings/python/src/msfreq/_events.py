"""Events from columns in memory."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

import numpy as np

from . import _graphs
from ._arrays import as_array, is_missing, numbered
from ._errors import AmbiguousError, Error, refuse_unused, warn_of_missing
from ._library import Array, Handle, choice, make

_ROLES = ("column", "source", "target", "time")


def seconds(times: Array) -> Array:
    """Numbers stay as they are. Dates become seconds since 1970, as the reader makes them."""
    if times.dtype.kind in "iuf":
        return np.require(times, np.float64, ("C", "A"))
    if times.dtype.kind not in "mM":
        # NumPy would read "17" as a year, so that text is taken only if it looks like a date.
        texts = ["NaT" if is_missing(each) else str(each) for each in times.tolist()]
        if not all(text[4:5] == "-" or text == "NaT" for text in texts):
            raise Error("time= must hold numbers, dates, or text in the form 2020-12-31")
        times = np.array([_without_zone(text) for text in texts], "datetime64[us]")
    origin = np.datetime64(0, "s") if times.dtype.kind == "M" else np.timedelta64(0, "s")
    return np.asarray((times - origin) / np.timedelta64(1, "s"))


def _without_zone(text: str) -> Any:
    if len(text) <= len("2020-12-31T23:59:59") and not text.endswith("Z"):
        return text
    moment = datetime.fromisoformat(text)
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment


def _choose(names: list[Any], roles: dict[str, Any]) -> dict[str, Any]:
    """Columns that are called source, target or time need not be named."""
    for role in ("time",) if "column" in roles else ("source", "target", "time"):
        if role in names:
            roles.setdefault(role, role)
    if not roles.keys() & {"column", "source", "target"}:
        raise AmbiguousError("choose the column= of items, or the source= and target= of links")
    for role, name in roles.items():
        if not isinstance(name, str | int) or name not in names:
            listed = ", ".join(map(repr, names[:30]))
            raise Error(f"{role}= must name one of the columns, which are {listed}")
    return roles


def _frame_columns(frame: Any, roles: dict[str, Any]) -> dict[str, Array]:
    import narwhals as nw

    from ._frames import collected, numbers_in

    roles = _choose(frame.collect_schema().names(), roles)
    if "time" not in roles and isinstance(frame, nw.LazyFrame):
        raise Error("the rows of a lazy frame have no order, so it needs a column as time=")
    table = collected(frame.select(nw.col(name).alias(role) for role, name in roles.items()))
    columns = {}
    for series in table.iter_columns():
        if series.dtype == nw.Datetime and series.dtype.time_zone:
            series = series.dt.convert_time_zone("UTC").dt.replace_time_zone(None)
        is_number = series.dtype.is_numeric() and (series.name == "time" or not series.null_count())
        if is_number or series.dtype.is_temporal():
            columns[series.name] = numbers_in(series) if is_number else series.to_numpy()
        else:
            columns[series.name] = np.fromiter(series.to_list(), object, len(series))
    return columns


def _columns(data: Any, roles: dict[str, Any]) -> dict[str, Array]:
    if isinstance(data, Mapping):
        roles = _choose(list(data), roles)
        return {role: _keys_or_times(data[name], role) for role, name in roles.items()}
    if not isinstance(data, np.ndarray | list | tuple):
        from ._frames import as_frame

        if hasattr(frame := as_frame(data), "columns"):
            return _frame_columns(frame, roles)
    refuse_unused({name: roles.get(name) is not None for name in ("column", "target")}, "an array")
    given = {"target" if "source" in roles else "column": data} | roles
    return {role: _keys_or_times(values, role) for role, values in given.items()}


def _keys_or_times(values: Any, role: str) -> Array:
    if role != "time" and isinstance(values, np.ndarray) and values.ndim == 1:
        return values
    return as_array(values, f"{role}=", are_keys=role != "time")


def events_from(data: Any, options: dict[str, Any]) -> tuple[Handle, list[Any] | None]:
    """The events, and the keys of their items by number unless they are their own."""
    roles = {role: value for role in _ROLES if (value := options.pop(role, None)) is not None}
    is_in_order = isinstance(roles.get("time"), str) and roles["time"] == "none"
    if is_in_order:
        del roles["time"]
    if _graphs.is_graph(data):
        options.setdefault("graph", "directed" if data.is_directed() else "undirected")
        data = _graphs.links_of(data, roles.pop("time", "time"))
    columns = _columns(data, roles)
    if len({len(values) for values in columns.values()}) > 1:
        lengths = ", ".join(f"{len(values):,} in {role}=" for role, values in columns.items())
        raise Error(f"the columns differ in length: {lengths}")
    times = columns.pop("time", None)
    if times is None and not is_in_order:
        raise AmbiguousError(
            'the events have no times; choose time=, or set time="none" if they are in the order '
            "in which they happened"
        )
    times = None if times is None or is_in_order else seconds(times)
    if "column" in columns and len(columns) > 1:
        raise Error("column= cannot go with source= or target=")
    ends = [columns[role] for role in _ROLES if role in columns]
    function = "events_from_items"
    if len(ends) == 2:
        degree = choice("degree", options.pop("degree", "in"), _graphs.DEGREES)
        kind = choice(
            "graph", options.pop("graph", "directed"), ["directed", "undirected", "bipartite"]
        )
        ends = ends[::-1] if degree == 1 else ends
        function = "events_from_links" if degree == 2 or kind == 1 else "events_from_directed_links"
        if kind == 2:
            choice("degree", _graphs.DEGREES[degree], ["in", "out"])
            ends, function = ends[1:], "events_from_items"
    drop_loops = len(ends) == 2 and options.pop("drop_loops", False)
    refuse_unused(options, "these events")
    codes, keys, known = _number_ends(ends)
    known &= True if times is None else ~np.isnan(times)
    warn_of_missing(len(known) - int(known.sum()))
    known &= codes[0] != codes[-1] if drop_loops else True
    if not known.all():
        codes, times = [each[known] for each in codes], None if times is None else times[known]
    return make("events", function, *codes, times, len(codes[0])), keys


def _number_ends(ends: list[Array]) -> tuple[list[Array], list[Any] | None, Array]:
    if all(end.dtype.kind in "iu" for end in ends):
        return [numbered(end)[0] for end in ends], None, np.ones(len(ends[0]), bool)
    codes, keys, known = numbered(np.concatenate([end.astype(object) for end in ends]))
    return np.split(codes, len(ends)), keys, known.reshape(len(ends), -1).all(axis=0)
