"""Datasets from arrays in memory. Those of 64-bit numbers reach the library without a copy."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np

from ._errors import AmbiguousError, Error, warn_of_missing
from ._library import Array, Handle, call, lib, make, new


def as_array(data: Any, argument: str, are_keys: bool = False) -> Array:
    """Numbers become an array of numbers, with NaN where one is missing. All else is objects."""
    if isinstance(data, np.ma.MaskedArray):
        data = data.tolist() if np.ma.is_masked(data) else data.data
    if not hasattr(data, "__array__"):
        if not isinstance(data, Iterable):
            raise TypeError(f"{argument} cannot be {type(data).__name__}; it must hold many values")
        data = data if isinstance(data, list | tuple) else list(data)
        if data and isinstance(data[0], str | bytes):
            return np.fromiter(data, object, len(data))
    array = np.asarray(data)
    if array.ndim == 2 and 1 in array.shape:
        array = array.ravel()
    if array.ndim != 1:
        raise Error(
            f"{argument} must have one dimension, not the shape {array.shape}; give one column, "
            "and any counts as weight="
        )
    if array.dtype.kind in "US" and not hasattr(data, "__array__"):
        return np.fromiter(data, object, len(data))  # NumPy would turn NaN into "nan"
    if array.dtype != object or are_keys:  # as doubles, large keys would run together
        return array
    return (
        array
        if any(isinstance(each, str | bytes | tuple) for each in array)
        else _as_numbers(array)
    )


def _as_numbers(objects: Array) -> Array:
    try:
        return np.fromiter((np.nan if is_missing(each) else each for each in objects), np.float64)
    except (TypeError, ValueError):
        return objects


def is_missing(value: Any) -> bool:
    same = value == value  # pandas.NA gives neither True nor False
    return value is None or not isinstance(same, bool | np.bool_) or not same or value == ""


def is_numeric(array: Array) -> bool:
    return array.dtype.kind in "iuf"


def refuse_numbers_as_text(sample: Iterable[Any]) -> None:
    """Numbers that were loaded as text would pass for keys, and give a fit of something else."""
    texts = [str(each) for each in sample if not is_missing(each)]
    numbers = sum(bool(re.fullmatch(r"[\s$+-]*\d[\d\s.,eE+-]*", text)) for text in texts)
    if 2 * numbers > len(texts):
        raise AmbiguousError(
            f"the data hold numbers as text, such as {texts[0]!r}; convert them to numbers, or set "
            'format="keys" if they name items'
        )


def _doubles(array: Array) -> Array:
    return np.require(array, np.float64, ("C", "A"))


def unsigned(array: Array) -> Array:
    """Integers as the library takes them. A negative one becomes 2⁶³ or more."""
    return np.require(array, np.uint64 if array.dtype.kind == "u" else np.int64, ("C", "A")).view(
        np.uint64
    )


def _from_wholes(values: Array, counts: Array | None) -> Handle | None:
    """Gives None if any is negative. That shows in the result, which saves a pass to look."""
    if counts is not None and counts.min(initial=0) < 0:
        return None
    try:
        if counts is None:
            table = make("dataset", "dataset_from_degrees", unsigned(values), len(values))
        else:
            pairs = unsigned(values), unsigned(counts)
            table = make("dataset", "dataset_from_counts", *pairs, len(values))
    except Error:
        if values.min() >= 0:
            raise
        return None
    return None if lib.msfreq_dataset_max_degree(table) >= 2**63 and values.min() < 0 else table


def check_beside(values: Array, **others: Array | None) -> None:
    for name, other in others.items():
        if other is not None and not is_numeric(other):
            raise Error(f"{name}= must hold numbers")
        if other is not None and len(other) != len(values):
            raise Error(f"{name}= has {len(other):,} values, but the data have {len(values):,}")


def from_values(values: Array, counts: Array | None, real: bool) -> Handle:
    if not is_numeric(values):
        raise Error('the values must be numbers; set format="keys" if they name items')
    check_beside(values, weight=counts)
    are_whole = values.dtype.kind != "f" and (counts is None or counts.dtype.kind != "f")
    if are_whole and not real and (table := _from_wholes(values, counts)):
        return table
    values, counts = _doubles(values), None if counts is None else _doubles(counts)
    try:
        return make("dataset", "dataset_from_values", values, counts, len(values), real)
    except Error:
        # Looking for NaN only after a failure saves clean data a pass.
        missing = np.isnan(values) | (False if counts is None else np.isnan(counts))
        if not missing.any():
            raise
    warn_of_missing(int(missing.sum()))
    return from_values(values[~missing], None if counts is None else counts[~missing], real)


def from_classes(lower: Array, upper: Array | None, counts: Array | None, real: bool) -> Handle:
    if counts is None or not is_numeric(lower):
        raise Error("classes need their lower edges as numbers, and their counts as weight=")
    check_beside(lower, weight=counts, upper=upper)
    edges = _doubles(lower), None if upper is None else np.where(np.isnan(upper), np.inf, upper)
    return make("dataset", "dataset_from_classes", *edges, _doubles(counts), len(lower), real)


def from_keys(keys: Array, weights: Array | None, real: bool) -> Handle:
    check_beside(keys, weight=weights)
    if weights is not None:
        codes, _, known = numbered(keys)
        known &= ~np.isnan(weights)
        warn_of_missing(int((~known).sum()))
        if weights[known].min(initial=0) < 0:
            raise Error("weight= holds a negative number")
        places = np.unique(codes[known], return_inverse=True)[1]
        return from_values(np.bincount(places, weights[known]), None, real)
    if keys.dtype.kind in "iu" and not real:
        counter = new("counter")
        call("counter_add_integers", counter, unsigned(keys), None, len(keys))
        return make("dataset", "counter_dataset", counter)
    tally = Counter(keys.tolist())
    degrees = np.array([degree for key, degree in tally.items() if not is_missing(key)], np.int64)
    warn_of_missing(len(keys) - int(degrees.sum()))
    return from_values(degrees, None, real)


def numbered(keys: Array) -> tuple[Array, list[Any] | None, Array]:
    """A number for each key; the keys by number, unless they are their own; and which are known."""
    if keys.dtype.kind in "iu":
        return unsigned(keys), None, np.ones(len(keys), bool)
    numbers: dict[Any, int] = {}
    codes = (numbers.setdefault(key, len(numbers)) for key in keys.tolist())
    array = np.fromiter(codes, np.int64, len(keys))
    known = np.array([not is_missing(key) for key in numbers], bool)[array]
    return array.view(np.uint64), list(numbers), known
