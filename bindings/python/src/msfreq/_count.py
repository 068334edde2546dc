"""From whatever the user has to a frequency table."""

import numbers
from collections.abc import Mapping
from typing import Any, TypedDict, Unpack, overload

import numpy as np

from . import _arrays, _files, _graphs
from ._dataset import Dataset, in_unit
from ._errors import AmbiguousError, Error, plural, refuse_unused, warn
from ._library import Handle, choice, lib, make
from ._progress import Progress

Column = str | int | None
By = str | list[str]


class Input(TypedDict, total=False):
    """The arguments that say how to read data. `count` describes them."""

    format: str
    weight: Any
    upper: Any
    real: bool
    top_coded: bool
    shift: int
    unit: float
    name: str
    degree: str
    source: Column
    target: Column
    graph: str
    drop_loops: bool
    unique: bool
    delimiter: str
    decimal: str
    header: bool
    skip: int
    literal: bool
    keep_totals: bool
    encoding: str
    memory_limit: int


def given(options: Mapping[str, Any]) -> dict[str, Any]:
    for name in options.keys() - Input.__optional_keys__:
        raise TypeError(f"there is no argument {name}= here")
    return {name: value for name, value in options.items() if value is not None}


def _from_array(data: Any, options: dict[str, Any]) -> Handle:
    array = _arrays.as_array(data, "the data", are_keys=options.get("format") == "keys")
    real = bool(options.pop("real", False))
    weights, upper = (
        _arrays.as_array(options.pop(name), f"{name}=") if name in options else None
        for name in ("weight", "upper")
    )
    is_text = array.dtype.kind in "OUST"
    if "format" not in options and is_text:
        _arrays.refuse_numbers_as_text(array[:100])
    form = options.pop(
        "format", "classes" if upper is not None else "keys" if is_text else "values"
    )
    choice("format", form, ["values", "histogram", "keys", "classes"])
    refuse_unused(options, "an array")
    if form == "classes":
        return _arrays.from_classes(array, upper, weights, real)
    if form == "histogram" and weights is None:
        raise Error("a histogram needs its counts as weight=")
    return (_arrays.from_keys if form == "keys" else _arrays.from_values)(array, weights, real)


def _from_mapping(mapping: Mapping[Any, Any], options: dict[str, Any]) -> Handle:
    if (
        "format" not in options
        and mapping
        and all(isinstance(key, numbers.Real) for key in mapping)
    ):
        raise AmbiguousError(
            'the keys are numbers; set format="values" if each names an item and maps to its '
            'degree, or format="histogram" if each is a degree and maps to its number of items'
        )
    refuse_unused({"weight": options.get("weight")}, "a mapping")
    if choice("format", options.pop("format", "values"), ["values", "keys", "histogram"]) == 2:
        return _from_array(mapping.keys(), options | {"weight": mapping.values()})
    degrees = [degree for key, degree in mapping.items() if not _arrays.is_missing(key)]
    if len(degrees) < len(mapping):
        warn(f"skipped {plural(len(mapping) - len(degrees), 'missing key')}")
    return _from_array(degrees, options | {"format": "values"})


def _from_series(series: Any, options: dict[str, Any], counts_keys: bool) -> Dataset:
    from . import _frames

    name = None if series.name in (None, "") else str(series.name)
    if not series.dtype.is_numeric() or (options.get("format") == "keys" and series.null_count()):
        return Dataset(_from_array(np.fromiter(series.to_list(), object), options))
    values = _frames.numbers_in(series)
    if (
        counts_keys
        and not options.keys() & {"format", "upper", "real"}
        and not (values % 1 > 0).any()
    ):
        raise AmbiguousError(
            'the series holds whole numbers; set format="keys" to count how often each comes, or '
            'format="values" if each is the degree of one item'
        )
    label = None if options.get("format") == "keys" else name
    return Dataset(_from_array(values, options), name, label)


def _in_memory(
    data: Any, by: list[str], options: dict[str, Any], counts_keys: bool
) -> dict[Any, Dataset]:
    frame = None
    if not isinstance(data, np.ndarray | list | tuple | Mapping | Dataset):
        from . import _frames  # Narwhals takes longer to import than most fits take

        frame = _frames.as_frame(data)
        if frame is not None and hasattr(frame, "columns"):
            return _frames.count_frame(frame, by, options, counts_keys)
    if by:
        raise Error("by= needs a data frame")
    if frame is not None:
        return {None: _from_series(frame, options, counts_keys)}
    if isinstance(data, Dataset):
        refuse_unused(options, "data that are already counted")
        copy = Dataset(data._handle, data.name, data.column)
        copy._unit = data._unit
        return {None: copy}
    if _graphs.is_graph(data) or _graphs.is_sparse(data):
        data = _graphs.degrees_of(data, options.pop("degree", None), options.pop("weight", None))
        refuse_unused({name: options[name] for name in options.keys() - {"real"}}, "a graph")
    elif _graphs.is_degree_view(data):
        data = [degree for _, degree in data]
    return {
        None: Dataset((_from_mapping if isinstance(data, Mapping) else _from_array)(data, options))
    }


def _put_in_unit(dataset: Dataset, unit: float) -> None:
    if dataset._has(lib.MSFREQ_DATASET_CLASSES) or dataset._unit:
        raise Error("unit= does not apply to classes, or to data that have a unit")
    values, counts = np.append(dataset.values, 0), np.append(dataset.counts, dataset.zeros)
    dataset._handle = in_unit(values, counts, unit)
    del dataset._columns


def datasets_of(
    data: Any,
    column: Column,
    by: By | None,
    arguments: Mapping[str, Any],
    threads: int | None,
    progress: Progress,
    counts_keys: bool = False,
) -> dict[Any, Dataset]:
    """One dataset for each group; without `by`, the only one is under None."""
    options = given(arguments)
    if column is not None:
        options["column"] = column
    name, shift, top_coded = (options.pop(key, None) for key in ("name", "shift", "top_coded"))
    unit = options.get("unit")
    groups = [] if by is None else list(by) if isinstance(by, list | tuple) else [by]
    if not groups and (files := _files.files_in(data)):
        datasets = {None: _files.read_dataset(files, options | {"threads": threads}, progress)}
    else:
        options.pop("unit", None)
        datasets = _in_memory(data, groups, options, counts_keys)
        if unit is not None:
            for dataset in datasets.values():
                _put_in_unit(dataset, unit)
    if shift is not None and not (isinstance(shift, numbers.Integral) and abs(int(shift)) < 2**63):
        raise Error(f"shift= must be a whole number, not {shift!r}")
    for key, dataset in datasets.items():
        dataset._unit = unit or dataset._unit
        dataset.name = str(key) if groups else dataset.name if name is None else str(name)
        is_measured = dataset._has(lib.MSFREQ_DATASET_REAL | lib.MSFREQ_DATASET_CLASSES)
        if is_measured and dataset.zeros and not isinstance(data, Dataset):
            warn(f"left out {plural(dataset.zeros, 'item')} at 0 or below")
        if shift:
            dataset._handle = make("dataset", "dataset_shift", dataset._handle, shift)
        if top_coded:
            dataset._handle = make("dataset", "dataset_top_code", dataset._handle)
    return datasets


@overload
def count(
    data: Any,
    column: Column = None,
    *,
    by: None = None,
    threads: int | None = None,
    progress: Progress = None,
    **options: Unpack[Input],
) -> Dataset: ...
@overload
def count(
    data: Any,
    column: Column = None,
    *,
    by: By,
    threads: int | None = None,
    progress: Progress = None,
    **options: Unpack[Input],
) -> dict[Any, Dataset]: ...
def count(
    data: Any,
    column: Column = None,
    *,
    by: By | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **options: Unpack[Input],
) -> Dataset | dict[Any, Dataset]:
    """Makes the frequency table of `data`: how many items have each degree.

    `count(frame, column)` counts how often each key of the column comes. The frame's own engine
    does that, be it pandas, Polars, PyArrow, DuckDB, Dask or Spark, and only the table comes back.
    Missing values are skipped, with a `DataWarning`.

    Args:
        data: A list, array or series, of numbers (one item each) or of text (keys); a `Counter`;
            a networkx or igraph graph; a sparse matrix; a data frame; or a path, a list of paths
            or an open file.
        column: The column of a frame or a file. In a file it may be a number, from 1.
        by: One or more columns of a frame. The result is then a dict, with each group's table.
        format: What a row is: "values" (an item's degree), "histogram" (a degree, whose count is
            the `weight`), "keys" (an item, whose degree it adds to), "edges" (a link) or "classes"
            (a lower edge). A file may also be "text" or "law".
        weight: The counts of a histogram or of classes, or what each key or link adds. It is an
            array, a column, an attribute of a graph's links, or True for a matrix's entries.
        upper: The upper edges of classes. Without them, each class runs up to the next.
        real: Take the values as real numbers, even if all are whole.
        top_coded: The largest value means "that or more".
        shift: Add this to every degree.
        unit: Round real numbers to whole multiples of this.
        name: What to call the data in results.
        degree: Of a graph or of links: "in" (the default), "out" or "total".
        source, target: The columns that links start from and lead to.
        drop_loops, unique: Leave out links from a node to itself, or repeats of a link.
        graph, delimiter, decimal, header, skip, literal, keep_totals, encoding, memory_limit: For
            files, as the command's options of those names.
        threads: The most threads to use. The default is one for each processor.
        progress: Whether to show the progress of long work; by default, in a terminal or a
            notebook. Or a function, which is called with the work done and its total.
    """
    datasets = datasets_of(data, column, by, options, threads, progress, counts_keys=True)
    return datasets[None] if by is None else datasets
