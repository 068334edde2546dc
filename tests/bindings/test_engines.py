"""Counting on each engine gives what the library's own reader gives for the same rows."""

import os
import re
import warnings

import dask.dataframe
import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow.parquet
import pytest

import msfreq

ENGINES = {
    "pandas": pd.read_parquet,
    "pandas, floats for null": lambda path: pd.read_parquet(path).astype({"target": float}),
    "polars": pl.read_parquet,
    "polars, lazy": pl.scan_parquet,
    "pyarrow": pyarrow.parquet.read_table,
    "duckdb": lambda path: duckdb.read_parquet(f"{path}/*.parquet"),
    "dask": dask.dataframe.read_parquet,
}
ENDS = {"source": "source", "target": "target"}


@pytest.fixture(params=[*ENGINES, "spark"])
def frame(request, links):
    if request.param == "spark":
        return request.getfixturevalue("spark").read.parquet(str(links / "links"))
    return ENGINES[request.param](links / "links")


def count_with_missing(data, **options):
    with pytest.warns(msfreq.DataWarning, match="skipped 40 rows with a missing value"):
        return msfreq.count(data, **options)


@pytest.mark.parametrize(
    ("form", "options"),
    [
        ("keys", {"column": "target"}),
        ("keys", {"column": "page", "weight": "bytes"}),
        ("values", {"column": "target", "format": "values"}),
        ("edges", ENDS | {"degree": "out"}),
        ("edges", ENDS | {"degree": "total", "drop_loops": True, "unique": True}),
    ],
)
def test_counts_are_the_readers(frame, links, form, options):
    expected = count_with_missing(links / "links.csv", **options | {"format": form})
    assert count_with_missing(frame, **options) == expected
    assert expected.items >= 300


def test_groups(frame, links):
    rows = pd.read_csv(links / "links.csv")
    groups = msfreq.count(frame, "source", by="site")
    assert list(groups) == ["north", "south", "west"]
    for site, counted in groups.items():
        assert counted == msfreq.count(
            rows["source"][rows["site"] == site].to_numpy(), format="keys"
        )


def test_spark_works_in_two_other_processes(spark):
    task = spark.sparkContext.parallelize(range(2), 2).barrier()  # both must run at once
    parents = task.mapPartitions(lambda _: [os.getppid()]).collect()
    assert len(set(parents) - {os.getpid()}) == 2


def test_only_the_table_comes_back(monkeypatch):
    import narwhals

    fetched, collect = [], narwhals.LazyFrame.collect
    monkeypatch.setattr(
        narwhals.LazyFrame, "collect", lambda self: fetched.append(collect(self)) or fetched[-1]
    )
    counted = msfreq.count(duckdb.sql("SELECT range % 300000 AS id FROM range(1000000)"), "id")
    assert counted == msfreq.count([3, 4], weight=[200_000, 100_000])
    assert [len(each) for each in fetched] == [2]


@pytest.mark.parametrize("convert", [pd.DataFrame, pl.LazyFrame])
def test_awkward_columns(convert):
    columns = {"count": ["a", "", "a", "b"], "rows": [1, 1, None, 4], "state": [None, 1, None, 1]}
    frame = convert(columns | {"size": [0.5, 2.0, 1.5, 3.0], "debt": [1, 1, -1, 1]})
    with warnings.catch_warnings(action="ignore"):
        assert msfreq.count(frame, "count", weight="rows") == msfreq.count([1, 4])
        groups = msfreq.count(frame, "count", by="state")
    assert groups == {1: msfreq.count([1]), None: msfreq.count([2])}
    assert all(
        each.real for each in msfreq.count(frame, "size", by="state", format="values").values()
    )
    with pytest.raises(msfreq.Error, match="weight= holds a negative"):
        msfreq.count(frame, "count", weight="debt")
    with pytest.raises(msfreq.AmbiguousError, match='format="values"'):
        msfreq.count(frame, "size")


def test_fifty_groups_are_fifty_fits(degrees):
    frame = pd.DataFrame({"size": degrees, "a": np.arange(5000) % 25, "b": np.arange(5000) % 2})
    frame.loc[len(frame)] = 1, 99, 0
    results = msfreq.fit(frame, "size", by=["a", "b"], model="power-law")
    table = results.to_frame().set_index(["a", "b"])
    assert len(table) == 51
    assert table.loc[(99, 0), "finding"] == "too-little-data"
    for key, part in frame[:-1].groupby(["a", "b"]):
        alone = msfreq.fit(part["size"], model="power-law")["power-law"]
        assert table.loc[key, "alpha"] == alone.parameters["alpha"]


def test_the_manual_runs(source, links, spark, monkeypatch):
    (links / "examples").symlink_to(source / "examples")
    monkeypatch.chdir(links)
    names = {}
    with warnings.catch_warnings(action="ignore", category=msfreq.DataWarning):
        for block in re.findall(
            r"```python\n(.*?)```", (source / "docs/python.md").read_text(), re.S
        ):
            exec(block, names)
        assert names["in_degrees"] == msfreq.count("links.csv", "target", format="keys")
    assert names["out_degrees"].items == 300
    assert names["measured"].exponent == pytest.approx(0.8, abs=0.05)
    assert len(names["right"].get_legend().get_texts()) == 3
