"""Every kind of input gives the table that it stands for, or says why not."""

import io
import pickle
import tracemalloc
from collections import Counter
from fractions import Fraction

import igraph
import networkx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse

import msfreq

VALUES = [3, 1, 0, 1, 7, 3, 1]
TABLE = {0: 1, 1: 3, 3: 2, 7: 1}
LINKS = [(0, 1), (2, 1), (3, 1), (1, 2), (0, 2), (0, 3)]


def table(data, *arguments, **options):
    counted = msfreq.count(data, *arguments, **options)
    zeros = {0: counted.zeros} if counted.zeros else {}
    return zeros | dict(zip(counted.values.tolist(), counted.counts.tolist(), strict=True))


@pytest.mark.parametrize(
    "data",
    [
        VALUES,
        tuple(VALUES),
        iter(VALUES),
        *(np.array(VALUES, kind) for kind in ("u8", "i8", ">i8", "i1", "f4", "f8", object)),
        np.repeat(VALUES, 2)[::2],
        np.array(VALUES).reshape(-1, 1),
        np.ma.array(VALUES),
        [Fraction(each) for each in VALUES],
        Counter(dict(zip("abcdefg", VALUES, strict=True))),
        pd.Series(VALUES),
        pd.Series(VALUES, dtype="Int32"),
        pl.Series(VALUES),
        pa.array(VALUES),
        pa.chunked_array([VALUES[:2], VALUES[2:]]),
        pd.DataFrame(VALUES),
        io.StringIO("3\n1\n0\n1\n7\n3\n1\n"),
    ],
    ids=lambda data: type(data).__name__,
)
def test_values(data):
    assert table(data, format="values") == TABLE


@pytest.mark.parametrize(
    "data",
    [
        [*VALUES, None],
        [*VALUES, np.nan],
        [*VALUES, pd.NA],
        np.ma.array([*VALUES, 9], mask=[0] * 7 + [1]),
        pd.Series([*VALUES, None], dtype="Int64"),
        pd.Series([*VALUES, None], dtype=object),
        pl.Series([*VALUES, None]),
    ],
)
def test_missing_values_are_skipped_aloud(data):
    with pytest.warns(msfreq.DataWarning, match="skipped 1 row with a missing value") as heard:
        assert table(data, format="values") == TABLE
    assert heard[0].filename == __file__


@pytest.mark.parametrize("kind", [list, np.array, pd.Series, pl.Series, pd.Categorical, Counter])
def test_text_is_keys(kind):
    assert table(kind(list("abracadabra"))) == {1: 2, 2: 2, 5: 1}


def test_keys():
    assert table([-1, 5, -1], format="keys") == {1: 1, 2: 1}
    assert table(["a", "b", "a"], weight=[2, 0, 3]) == {0: 1, 5: 1}
    assert table(["a", "b", "a"], weight=[0.25, 2, 0.25]) == {0.5: 1, 2: 1}
    assert table(pd.Series([2**62, 2**62 + 1]), format="keys") == {1: 2}
    with pytest.warns(msfreq.DataWarning, match="3 rows"):
        assert table(["a", None, "", np.nan, "a"]) == {2: 1}
    with pytest.warns(msfreq.DataWarning, match="1 row"):
        assert table(pl.Series([2**62, 2**62 + 1, None]), format="keys") == {1: 2}


def test_histograms_and_classes():
    assert table([1, 3, 0, 7], weight=[3, 2, 1, 1]) == TABLE
    assert table(Counter(VALUES), format="histogram") == TABLE
    assert table([2**63 + 1]) == {2**63 + 1: 1}
    assert table(VALUES, shift=1) == {degree + 1: count for degree, count in TABLE.items()}
    assert table([0.9, 1.1, 2.6], unit=0.5) == {2: 2, 5: 1}
    classes = msfreq.count([1, 5, 10], weight=[50, 20, 3], format="classes").to_frame()
    assert classes["upper"].tolist() == [4, 9, np.inf]


@pytest.mark.parametrize(
    "options",
    [
        {"data": VALUES},
        {"data": VALUES, "top_coded": True},
        {"data": [0.5, 2.25, 2.25], "top_coded": True},
        {"data": [1, 2, 3], "real": True},
        {"data": [1, 2], "weight": [0.75, 0.25]},
        {"data": [0.9, 1.1, 2.6, 0.1], "unit": 0.1},
        {"data": [1, 5, 10], "weight": [5, 2, 3], "format": "classes"},
        {"data": [1.5, 2.5], "upper": [2.5, 4], "weight": [5, 2]},
    ],
)
def test_a_dataset_survives_pickling(options):
    counted = msfreq.count(**options)
    copy = pickle.loads(pickle.dumps(counted))
    assert copy == counted != msfreq.count([9])
    assert msfreq.fit(copy).to_json() == msfreq.fit(counted).to_json()


def test_a_table_survives_its_frame():
    for counted in msfreq.count([1, 1, 4]), msfreq.count([1, 5], upper=[4, 9], weight=[3, 2]):
        assert msfreq.count(counted.to_frame()) == counted


@pytest.mark.parametrize(
    "graph",
    [
        networkx.DiGraph(LINKS),
        igraph.Graph(LINKS, directed=True),
        sparse.coo_array(([5] * 6 + [0], np.transpose([*LINKS, (3, 0)])), (4, 4)),
        sparse.csr_matrix(([1.5] * 6, np.transpose(LINKS)), (4, 4)),
    ],
)
def test_directed_graphs(graph):
    assert table(graph) == {0: 1, 1: 1, 2: 1, 3: 1}
    assert table(graph, degree="out") == {1: 3, 3: 1}
    assert table(graph, degree="total") == {2: 1, 3: 2, 4: 1}


def test_undirected_and_weighted_graphs():
    graph = networkx.Graph([(0, 1, {"w": 4}), (1, 2, {"w": 1})])
    for each in graph, igraph.Graph.from_networkx(graph):
        assert table(each) == {1: 2, 2: 1}
        assert table(each, weight="w") == {1: 1, 4: 1, 5: 1}
        with pytest.raises(msfreq.Error, match="weight=.*no attribute 'cost'"):
            table(each, weight="cost")
    assert table(graph.degree()) == {1: 2, 2: 1}
    assert table(networkx.to_scipy_sparse_array(graph, weight="w"), weight=True) == {
        1: 1,
        4: 1,
        5: 1,
    }


def test_files(tmp_path):
    paths = [tmp_path / "a.csv", tmp_path / "b `to`.csv"]
    paths[0].write_text("from,to\n1,2\n3,2\n")
    paths[1].write_text("from,to\n4,2\n")
    assert table(paths) == table(list(map(str, paths))) == {0: 3, 3: 1}
    assert table(paths[0], source="to", target=1, header=True) == {0: 1, 1: 2}
    paths[1].write_text("size\n4\nNA\n5\n")
    with pytest.warns(msfreq.DataWarning, match=r"1 row with a missing value, starting at .*:3"):
        assert msfreq.count(paths[1]).column == "size"
    paths[1].write_text("4\n5\n6\n7\n-1\n")
    with pytest.raises(msfreq.Error, match=r"b `to`\.csv:5: "):
        msfreq.count(paths[1])
    with pytest.raises(FileNotFoundError):
        msfreq.count(tmp_path / "absent")


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        ([1, -2], {}, "negative; set real=True"),
        ([1, -2, -3], {}, "negative"),
        ([1, 2], {"weight": [1, -1]}, "count"),
        ([1, np.inf], {}, "inf"),
        ([1, 2], {"weight": [1]}, "weight= has 1 values"),
        ([[1, 2], [3, 4]], {}, "one dimension"),
        ([True, False], {}, "must be numbers"),
        (["10", "1,200", "7"], {}, "numbers as text"),
        (pd.DataFrame({"x": ["10", "7"]}), {}, "numbers as text"),
        (Counter(VALUES), {}, 'format="values".*format="histogram"'),
        (VALUES, {"degree": "in"}, "degree= does not apply to an array"),
        (VALUES, {"column": "x"}, "column= does not apply"),
        (VALUES, {"by": "x"}, "by= needs a data frame"),
        (VALUES, {"format": "text"}, "format= must be one of"),
        (pd.DataFrame({"a": [1], "b": [2]}), {}, "column= must name.*'a', 'b'"),
        (pd.DataFrame({"a": [1]}), {"column": "a", "by": "c"}, "by= must name.*not 'c'"),
        (io.StringIO("1 2\n2 2\n1 2\n5 1\n"), {}, r'format="\w+"'),
        (VALUES, {"xmin": 0}, "xmin= must be above 0"),
        (VALUES, {"xmin": "best"}, "xmin= must be one of 'auto'"),
        (VALUES, {"model": "pareto"}, "pareto.*power-law"),
        (VALUES, {"bootstrap": 2.5}, "bootstrap= must be a whole number"),
        (VALUES, {"level": 95}, "level="),
        (VALUES, {"seed": -1}, "seed="),
        (VALUES, {"only": "p-value"}, "only= needs bootstrap="),
        (VALUES, {"paper": True, "method": "likelihood"}, "method="),
    ],
)
def test_errors_name_the_cause(data, options, message):
    with pytest.raises(msfreq.Error, match=message) as raised:
        msfreq.fit(data, **options)
    assert "`" not in str(raised.value)


def test_count_asks_about_a_series_of_whole_numbers():
    with pytest.raises(msfreq.AmbiguousError, match='format="keys"'):
        msfreq.count(pd.Series(VALUES))
    assert msfreq.fit(pd.Series(VALUES)).dataset["items"] == 6


def test_wrong_types():
    with pytest.raises(TypeError, match="x_min="):
        msfreq.fit(VALUES, x_min=2)
    with pytest.raises(TypeError, match="cannot be int"):
        msfreq.fit(5)


@pytest.mark.parametrize("kind", ["u8", "i8", "f8"])
@pytest.mark.parametrize(
    "wrap", [np.asarray, pd.Series, lambda values: pd.DataFrame({"x": values})]
)
def test_arrays_are_not_copied(kind, wrap):
    data = wrap(np.ones(10**6, kind))
    msfreq.fit(data)
    tracemalloc.start()
    assert msfreq.fit(data).dataset["items"] == 10**6
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * 10**6  # a copy is 8 MB
