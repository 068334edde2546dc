"""What every analysis gives: a verdict, values, a table and plots."""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

from ._dataset import Dataset
from ._errors import Error, with_arguments
from ._library import Handle, ffi, lib, listed, make, text_of
from ._plot import draw
from ._progress import Listener, Progress
from ._table import Row, as_html, as_text, columns_of, data_frame
from ._view import Series, View, copy_view


def analysis_from(text: bytes) -> Handle:
    return make("analysis", "analysis_from_json", text, len(text))


def _save(text: str, path: str | os.PathLike[str]) -> None:
    Path(path).expanduser().write_text(text + "\n", encoding="utf-8")


class Result:
    """The answer to one question. Each key of the command's JSON is an attribute."""

    def __init__(self, handle: Handle, column: str | None = None) -> None:
        self._handle = handle
        self._column = column
        self._views: dict[str, View] = {}

    @property
    def verdict(self) -> str:
        """The answer in a few sentences."""
        return with_arguments(text_of(lib.msfreq_analysis_verdict(self._handle)))

    def to_json(self) -> str:
        """What the command prints with --json."""
        return text_of(lib.msfreq_analysis_json(self._handle))

    def to_dict(self) -> dict[str, Any]:
        """The same as dicts and lists."""
        return dict(json.loads(self.to_json()))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the JSON, which `load`, the command and R can open. It holds no data or plots."""
        _save(self.to_json(), path)

    @cached_property
    def _document(self) -> dict[str, Any]:
        return self.to_dict()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._document:
            raise AttributeError(
                f"{type(self).__name__} has no attribute {name!r}", name=name, obj=self
            )
        return self._document[name]

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._document})

    def _rows(self) -> list[Row]:
        """The main table."""
        raise NotImplementedError

    def _shown_rows(self) -> list[Row]:
        """The part of it that is printed."""
        return self._rows()

    def _summary(self) -> Row:
        """The one row that stands for this result among others."""
        return {key: value for key, value in self._document.items() if isinstance(value, float)}

    def _shown_summary(self) -> Row:
        return self._summary()

    def _preamble(self) -> str:
        return self.verdict

    def to_frame(self, backend: Any = "pandas") -> Any:
        """The main table, as a data frame of "pandas", "polars" or "pyarrow"."""
        return data_frame(columns_of(self._rows()), backend)

    def __repr__(self) -> str:
        return as_text(self._preamble(), columns_of(self._shown_rows()))

    def _repr_html_(self) -> str:
        return as_html(self._preamble(), columns_of(self._shown_rows()))

    @property
    def views(self) -> list[str]:
        """The names of the plots, the usual one first."""
        names = listed(lambda index: lib.msfreq_analysis_view_name(self._handle, index))
        return list(names) or list(self._views)

    def view(self, name: str | None = None) -> View:
        """The series behind one of the `views`."""
        name = name or next(iter(self.views), "")
        if name not in self._views:
            if self.views and name not in self.views:
                raise Error(
                    f"there is no view {name!r} here; the views are {', '.join(self.views)}"
                )
            self._views[name] = copy_view(make("view", "analysis_view", self._handle, name))
        return self._views[name]

    def _is_overlaid(self, series: Series) -> bool:
        """Whether a series is among the few that are drawn beside other results."""
        return True

    def plot(
        self, view: str | None = None, ax: Any = None, *, label: str | None = None, **style: Any
    ) -> Any:
        """Draws one of the `views` on matplotlib axes, or the current ones, and returns them.

        Args:
            label: Draws the data and the preferred model in one colour, under this name in the
                legend, so that several results can share the axes.
            style: Properties of matplotlib's lines, such as `color` or `markersize`.
        """
        shown = self.view(view)
        if label is not None:
            label = str(label)
            shown = replace(shown, series=tuple(filter(self._is_overlaid, shown.series)))
        return draw(shown, ax, self._column, label, style)

    def __getstate__(self) -> dict[str, Any]:
        # The library saves an analysis without its data, so the plots travel as their series.
        views = {}
        for name in self.views:
            with suppress(Error):  # a view that these data cannot give
                views[name] = self.view(name)
        kept = {key: value for key, value in vars(self).items() if not isinstance(value, ffi.CData)}
        return kept | {"_handle": self.to_json().encode(), "_views": views}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _handle=analysis_from(state["_handle"]))


AnyResult = TypeVar("AnyResult", bound=Result)


class Results(Mapping[Any, AnyResult], Generic[AnyResult]):
    """Results by name, shown as one table. `by=` gives one, and any dict of results makes one."""

    def __init__(self, results: Mapping[Any, AnyResult], by: str | list[str] = "name") -> None:
        self._results: dict[Any, AnyResult] = dict(results)
        self._by = list(by) if isinstance(by, list | tuple) else [by]

    def __getitem__(self, name: Any) -> AnyResult:
        return self._results[name]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    def _columns(self, row_of: Callable[[AnyResult], Row]) -> dict[str, list[Any]]:
        keys = [name if len(self._by) > 1 else (name,) for name in self]
        names = {str(by): [key[place] for key in keys] for place, by in enumerate(self._by)}
        values = columns_of(map(row_of, self.values()))
        return names | {key + "_" * (key in names): column for key, column in values.items()}

    def to_frame(self, backend: Any = "pandas") -> Any:
        """One row for each result, as a data frame of "pandas", "polars" or "pyarrow"."""
        return data_frame(self._columns(lambda result: result._summary()), backend)

    def to_json(self) -> str:
        """An array of the results, as the command prints with --each --json."""
        return "[" + ",\n".join(result.to_json() for result in self.values()) + "]"

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the JSON, which `load` can open."""
        _save(self.to_json(), path)

    def __repr__(self) -> str:
        return as_text("", self._columns(lambda result: result._shown_summary()))

    def _repr_html_(self) -> str:
        return as_html("", self._columns(lambda result: result._shown_summary()))

    def plot(self, view: str | None = None, ax: Any = None, **style: Any) -> Any:
        """Overlays the results that have plots, each in its own colour, and returns the axes."""
        drawn = {name: result for name, result in self.items() if result.views}
        if not drawn:
            raise Error("none of these results has anything to plot")
        has_one_axis = len({result._column for result in drawn.values()}) == 1
        for name, result in drawn.items():
            shown = result.view(view)
            shown = replace(shown, series=tuple(filter(result._is_overlaid, shown.series)))
            ax = draw(shown, ax, result._column if has_one_axis else None, str(name), style)
        return ax


def analyse_each(
    datasets: dict[Any, Dataset],
    by: str | list[str] | None,
    analyse: Callable[[Dataset, Progress], AnyResult],
    progress: Progress,
) -> AnyResult | Results[AnyResult]:
    if by is None:
        return analyse(datasets[None], progress)
    results: dict[Any, AnyResult] = {}
    listener = Listener("groups", progress)
    try:
        for key, dataset in datasets.items():
            results[key] = analyse(dataset, lambda *_: listener.tell(len(results), len(datasets)))
    except Error as failure:
        raise type(failure)(f"in the group {key!r}: {failure}") from None
    finally:
        listener.clear()
    return Results(results, by)
