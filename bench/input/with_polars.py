"""Counts a benchmark input with Polars, and prints degree<TAB>count: with_polars.py KIND FILE."""

import sys
from collections.abc import Callable

import polars as pl


def frequencies(degrees: pl.LazyFrame) -> pl.LazyFrame:
    return degrees.group_by("degree").len("count").sort("degree")


def values(path: str) -> pl.LazyFrame:
    return frequencies(pl.scan_csv(path, has_header=False, new_columns=["degree"]))


def reals(path: str) -> pl.LazyFrame:
    """Sorts the values, and gives only their number and that of the distinct ones."""
    ordered = pl.read_csv(path, has_header=False).to_series().sort()
    return pl.LazyFrame({"items": [len(ordered)], "distinct": [ordered.n_unique()]})


def targets(path: str) -> pl.LazyFrame:
    edges = pl.scan_csv(path, has_header=False, separator="\t", new_columns=["source", "target"])
    return edges.select("target")


def bincount(path: str) -> pl.LazyFrame:
    import numpy as np  # here, so that the other rows do not pay for it

    degrees = np.bincount(targets(path).collect().to_series().to_numpy())
    return frequencies(pl.LazyFrame({"degree": degrees[degrees > 0]}))


def edges(path: str) -> pl.LazyFrame:
    return frequencies(targets(path).group_by("target").len("degree"))


def ratings(path: str) -> pl.LazyFrame:
    return frequencies(pl.scan_csv(path).group_by("title").agg(degree=pl.col("plays").sum()))


def text(path: str) -> pl.LazyFrame:
    lines = pl.scan_csv(path, has_header=False, separator="\t", new_columns=["line"])
    words = pl.col("line").str.to_lowercase().str.extract_all(r"\w+").alias("word")
    return frequencies(lines.select(words).explode("word").group_by("word").len("degree"))


QUERIES: dict[str, Callable[[str], pl.LazyFrame]] = {
    query.__name__: query for query in (values, reals, bincount, edges, ratings, text)
}

if __name__ == "__main__":
    table = QUERIES[sys.argv[1]](sys.argv[2]).collect(engine="streaming")
    table.write_csv(sys.stdout.buffer, include_header=False, separator="\t")
