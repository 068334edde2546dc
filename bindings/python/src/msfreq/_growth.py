"""Measuring growth from time-stamped events."""

import os
from collections.abc import Mapping, Sequence
from datetime import date
from functools import cached_property
from itertools import pairwise
from typing import Any, Unpack

import numpy as np

from . import _files
from ._count import Column, Input, given
from ._errors import Error, refuse_unused
from ._events import events_from
from ._library import Handle, call, configured, ffi, lib, make, new, whole
from ._progress import Progress, watched
from ._result import Result
from ._table import Row


class Growth(Result):
    """What `growth` found: `exponent`, from `lower` to `upper`, given the chosen `causes`."""

    _kernel: Handle = None
    _keys: list[Any] | type | None = None
    """The keys of the items by number, or the type that turns the library's text into a key."""

    @cached_property
    def item_fitness(self) -> dict[Any, float]:
        """Each item's fitness, the fittest first. Their mean is 1."""
        kernel = self._kernel
        items = lib.msfreq_kernel_items(kernel) if kernel else 0
        if not items:
            raise Error("fitness was not among the causes=, or this result was loaded from JSON")
        size = lib.msfreq_kernel_key_bytes(kernel)
        fitness, offsets = np.empty(items), np.empty(items + 1, np.uint64)
        buffer = ffi.new("char[]", size + 1)
        call("kernel_fitness", kernel, fitness, None, items, buffer, size, offsets)
        text = ffi.buffer(buffer)[:]
        texts = [text[start:end] for start, end in pairwise(offsets.tolist())]
        keys: list[Any]
        if self._keys is str:
            keys = [each.decode(errors="surrogateescape") for each in texts]
        else:
            keys = np.array(list(map(int, texts)), np.uint64).view(np.int64).tolist()
        if isinstance(self._keys, list):
            keys = [self._keys[number] for number in keys]
        return dict(zip(keys, fitness.tolist(), strict=True))

    def __getstate__(self) -> dict[str, Any]:
        if self._kernel and lib.msfreq_kernel_items(self._kernel):
            return super().__getstate__() | {"item_fitness": self.item_fitness, "_keys": None}
        return super().__getstate__()

    def _rows(self) -> list[Row]:
        explanations = self._document.get("explanations", [])
        return [{key: each[key] for key in each if key != "causes"} for each in explanations]

    def _shown_rows(self) -> list[Row]:
        hidden = "standard_error", "log_likelihood", "is_power"
        return [{key: row[key] for key in row if key not in hidden} for row in self._rows()]

    def _summary(self) -> Row:
        row = {
            key: self._document.get(key)
            for key in ("events", "finding", "exponent", "lower", "upper")
        }
        return row | {"causes": ",".join(self._document.get("causes", []))}


def _initial_degrees(initial: Mapping[Any, int], keys: list[Any] | type | None) -> Handle:
    names: list[Any] = list(initial)
    if isinstance(keys, list):  # an item that the events never name gets a new number
        numbers = {key: number for number, key in enumerate(keys)}
        names = [numbers.setdefault(name, len(numbers)) for name in names]
        keys[:] = numbers
    elif keys is int:
        if not all(isinstance(name, int | np.integer) for name in names):
            raise Error("the items are whole numbers, so the keys of initial= must be too")
        names = [int(name) % 2**64 for name in names]
    texts = [str(name).encode(errors="surrogateescape") for name in names]
    offsets = np.cumsum([0, *map(len, texts)], dtype=np.uint64)
    degrees = np.array([whole("initial", degree) for degree in initial.values()], np.uint64)
    counter = new("counter")
    call("counter_add_strings", counter, b"".join(texts), offsets, degrees, len(texts))
    return counter


def _moment(time: Any) -> Any:
    return time.isoformat() if isinstance(time, date) else time


def growth(
    data: Any,
    column: Column = None,
    *,
    time: Any = None,
    causes: str | Sequence[str] | None = None,
    since: float | str | date | None = None,
    until: float | str | date | None = None,
    windows: int | None = None,
    initial: Mapping[Any, int] | None = None,
    model: str | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **options: Unpack[Input],
) -> Growth:
    """Measures whether the rich get richer, apart from differences in fitness and age.

    Args:
        data: The events, in each of which an item gains a link: a path, a data frame, a dict of
            columns, a graph whose links have times, or an array of items.
        column: The column of items. For links, give `source=` and `target=` instead. Columns that
            are called source, target and time are found without being named.
        time: The column, attribute or array of times, which are numbers or dates; or "none" if the
            events are in the order in which they happened.
        causes: "degree", with "fitness", "age" or both. By default the data choose.
        since: Explain only the events from this time on. Earlier ones still set the degrees.
        until: Leave out the events after this time.
        windows: Also find the exponent in this many windows of time, and test for a change.
        initial: The degree of each item when the log starts.
        model: The model of the final snapshot; by default "cubic-cut-off".
        threads, progress, options: As for `count`.
    """
    analyser = configured(
        "analyser",
        causes=causes if causes is None or isinstance(causes, str) else ",".join(causes),
        since=_moment(since),
        until=_moment(until),
        windows=windows,
        threads=threads,
    )
    settings = given(options) | {"column": column, "time": time}
    refuse_unused(
        {name: settings.pop(name, None) for name in ("shift", "top_coded", "name")}, "events"
    )
    keys: list[Any] | type | None
    if files := _files.files_in(data):
        events, keys = _files.read_events(files, settings | {"threads": threads}, progress), str
    else:
        events, keys = events_from(data, settings)
        keys = int if keys is None else keys
    if isinstance(initial, str | os.PathLike):
        raise Error("initial= must map each item to its degree")
    start = None if initial is None else _initial_degrees(dict(initial), keys)
    with watched(analyser, "explaining", progress):
        kernel = make("kernel", "analyser_measure_from", analyser, events, start)
    result = Growth(make("analysis", "kernel_analyse", kernel, model))
    result._kernel, result._keys = kernel, keys
    return result
