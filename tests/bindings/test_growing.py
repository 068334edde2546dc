"""Events from every kind of source, and the processes that make them."""

import datetime
import pickle

import duckdb
import igraph
import networkx
import numpy as np
import pandas as pd
import polars as pl
import pytest

import msfreq

CAUSES = ["degree", "fitness"]


@pytest.fixture(scope="module")
def events():
    edges = msfreq.simulate("kernel", 4000, power=0.7, fitness=0.5, edges=True).edges
    frame = pd.DataFrame(edges).map("node {}".format)
    return frame.assign(time=pd.Timestamp("2020-01-01") + pd.to_timedelta(edges["time"], "h"))


@pytest.fixture(scope="module")
def from_file(events, tmp_path_factory):
    path = tmp_path_factory.mktemp("events") / "events.csv"
    events.to_csv(path, index=False)
    return msfreq.growth(path, causes=CAUSES, since="2020-02-01", initial={"node 2": 3, "new": 1})


@pytest.mark.parametrize(
    "convert",
    [
        lambda frame: frame.sample(frac=1, random_state=1),
        lambda frame: frame.assign(
            time=frame["time"].dt.tz_localize("UTC").dt.tz_convert("Asia/Tokyo")
        ),
        lambda frame: frame.assign(time=frame["time"].dt.strftime("%Y-%m-%dT%H:%M:%SZ")),
        lambda frame: frame.to_dict("list"),
        pl.from_pandas,
        lambda frame: duckdb.from_arrow(pl.from_pandas(frame).to_arrow()),
        lambda frame: networkx.from_pandas_edgelist(
            frame, "source", "target", "time", networkx.MultiDiGraph
        ),
        lambda frame: igraph.Graph.DataFrame(frame, use_vids=False),
    ],
)
def test_sources_agree_with_the_file(events, from_file, convert):
    since, initial = datetime.date(2020, 2, 1), {"node 2": 3, "new": 1}
    result = msfreq.growth(convert(events), causes=CAUSES, since=since, initial=initial)
    assert result.attachments == from_file.attachments
    assert result.exponent == pytest.approx(from_file.exponent, rel=1e-6)
    assert pickle.loads(pickle.dumps(result)).item_fitness == pytest.approx(
        from_file.item_fitness, rel=1e-4
    )


def test_arrays_of_items():
    items = -msfreq.simulate("mixed", 3000, edges=True).edges["target"]
    result = msfreq.growth(items, time="none", causes=CAUSES, initial={-1: 5})
    assert result.exponent == pytest.approx(1, abs=0.1)
    assert result.item_fitness.keys() <= set(items.tolist())
    with pytest.warns(msfreq.DataWarning, match="2 rows"):
        result = msfreq.growth([None, 1, *items], time=[0, None, *range(3000)], causes="degree")
    assert result.events == 3000
    with pytest.raises(msfreq.AmbiguousError, match='time="none"'):
        msfreq.growth(items)
    with pytest.raises(msfreq.Error, match="differ in length"):
        msfreq.growth(items, time=[1, 2])


@pytest.mark.parametrize("process", ["mixed", "copying", msfreq.Model("yule-simon", rho=3, xmin=3)])
def test_edges_and_degrees_add_up_to_the_table(process):
    grown = msfreq.simulate(process, 2000, edges=True, degrees=True)
    assert (
        grown.data
        == msfreq.count(grown.degrees)
        == msfreq.count(pd.DataFrame(grown.edges), source="source")
    )
    assert grown.to_json() == msfreq.simulate(process, 2000).to_json()


def test_regrowing(words, from_file):
    fitted = msfreq.fit(words, model="cubic-cut-off")
    assert msfreq.simulate(fitted, 1e5).limit["parameters"] == fitted.model.parameters
    assert msfreq.simulate(from_file, 1000).steps == 1000
    with pytest.raises(msfreq.Error, match="p= does not apply to mixed, which takes alpha=, beta="):
        msfreq.simulate("mixed", p=0.5)
    assert np.all(msfreq.simulate("kernel", 500, rates=[1, 0], degrees=True).degrees <= 2)
