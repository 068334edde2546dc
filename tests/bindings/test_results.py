"""Results as text, HTML, frames, JSON, pickles and plots."""

import csv
import json
import pickle

import numpy as np
import pandas as pd
import pytest

import msfreq

HOSTILE = "_<b>$5 & $x^{2}$\x1b"
JOBS = {
    "fit": lambda data: msfreq.fit(data, bootstrap=10, exceed=[1e4], quantile=0.99),
    "real": lambda data: msfreq.fit(data + np.linspace(0, 1, len(data)), xmin="auto"),
    "least squares": lambda data: msfreq.fit(data, method="least-squares"),
    "too little": lambda data: msfreq.fit([4, 4]),
    "tail": msfreq.tail,
    "compare": lambda data: msfreq.compare(data[:2000], data[2000:]),
    "vocabulary": lambda data: msfreq.vocabulary(data, scale=[0.5, 2]),
    "simulate": lambda data: msfreq.simulate("copying", 1e4, links=2),
    "follow": lambda data: msfreq.simulate("mixed", 1e4, follow=[1, 5]),
    "market": lambda data: msfreq.simulate("market", items=5),
    "growth": lambda data: msfreq.growth(
        msfreq.simulate("kernel", 5000, edges=True).edges, windows=2
    ),
}


@pytest.fixture(params=JOBS, scope="module")
def result(request, degrees):
    return JOBS[request.param](degrees)


def test_text_and_frames(result):
    assert result.verdict in repr(result)
    assert "`" not in repr(result)
    frame = result.to_frame()
    assert result._repr_html_().count("<tr>") == 1 + len(frame) or len(frame) > 100
    assert result.to_frame("polars").shape == result.to_frame("pyarrow").shape == frame.shape
    assert msfreq.Results({"a": result, "b": result}).to_frame()["name"].tolist() == ["a", "b"]


def test_saving(result, tmp_path):
    result.save(tmp_path / "saved.json")
    loaded = msfreq.load(tmp_path / "saved.json")
    assert (type(loaded), repr(loaded)) == (type(result), repr(result))
    assert loaded.to_dict() == json.loads((tmp_path / "saved.json").read_text())
    with pytest.raises(msfreq.Error, match="no views"):
        loaded.plot()


def test_a_pickle_keeps_every_plot(result):
    from matplotlib.figure import Figure

    copy = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(result))))
    assert (copy.to_json(), copy.views) == (result.to_json(), result.views)
    for name in result.views:
        ax = copy.plot(name, Figure().add_subplot())
        ax.figure.draw_without_rendering()
        for line, series in zip(ax.lines, result.view(name).series, strict=True):
            np.testing.assert_array_equal(line.get_xydata().T, [series.x, series.y])


def test_the_view_of_xmin_is_a_sketch_of_a_long_search():
    result = msfreq.fit(np.arange(1, 20_001) ** 2, model="power-law")
    candidates = pickle.loads(pickle.dumps(result)).view("xmin").series[0].x
    np.testing.assert_array_equal(candidates[:100], np.arange(1, 101) ** 2)
    assert len(candidates) < 2000
    assert candidates[-1] > 19_900**2


def test_loading_what_else_there_is(command, words, tmp_path):
    path = tmp_path / "saved.json"
    path.write_text(json.dumps(command("fit", "--each", words)))
    assert msfreq.load(path)[str(words)].preferred == msfreq.fit(words).preferred
    for text in "{}", "[1]", "degree\tcount":
        path.write_text(text)
        with pytest.raises(msfreq.Error, match="saved.json: "):
            msfreq.load(path)


def test_the_parts_of_a_fit(degrees):
    result = JOBS["fit"](degrees)
    assert result.model.name == result.preferred in result
    lower, upper = result["power-law"].intervals["alpha"]
    assert 2.1 < lower < upper < 2.3
    assert len(result.tests()) == len(list(result)) * (len(list(result)) - 1) // 2
    assert set(result.risks()["exceed"].dropna()) == {1e4}
    assert pickle.loads(pickle.dumps(result.model)).ks == result.model.ks
    with pytest.raises(KeyError, match="the models are"):
        result["yule-simon"]
    with pytest.raises(msfreq.Error, match="views are .*ccdf"):
        result.plot("pdf")
    with pytest.raises(msfreq.Error, match="bootstrap="):
        _ = msfreq.fit(degrees).model.intervals


def test_the_data_set_the_range_of_a_plot(words, ax):
    msfreq.fit(words).plot("ccdf", ax)  # Poisson falls to 1e-300
    assert 1e-5 < ax.get_ylim()[0] < 1e-4 and 1 < ax.get_ylim()[1] < 2


def test_an_overlay(degrees, ax):
    results = msfreq.Results({name: msfreq.fit(degrees[name::3]) for name in range(3)})
    assert results.plot("ccdf", ax, markersize=2) is ax
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["0", "1", "2"]
    colours = [line.get_color() for line in ax.lines]
    assert colours[::2] == colours[1::2] and len(set(colours)) == 3
    msfreq.count(degrees).plot("ccdf", ax, label="all", c="red")
    assert ax.lines[-1].get_color() == "red"


def test_users_text_stays_text(degrees, ax):
    import io

    from matplotlib import rc_context

    frame = pd.DataFrame({HOSTILE[:-1]: degrees, "group": HOSTILE})
    results = msfreq.fit(frame, HOSTILE[:-1], by="group")
    for shown in results, results[HOSTILE], msfreq.count(degrees, name=HOSTILE):
        assert "&lt;b&gt;" in shown._repr_html_() and "<b>" not in shown._repr_html_()
        assert "\x1b" not in repr(shown)
    results[HOSTILE].plot(ax=ax, label=HOSTILE[:-1])
    with rc_context({"svg.fonttype": "none"}):
        ax.figure.savefig(picture := io.StringIO(), format="svg")
    assert picture.getvalue().count("_&lt;b&gt;$5 &amp; $x^{2}$</text>") == 2  # axis and legend


def test_clausets_table(shared):
    with open(shared / "reference/threshold.tsv") as file:
        rows = csv.DictReader((line for line in file if line[0] != "#"), delimiter="\t")
        expected = {row["dataset"]: row for row in rows if row["dataset"].startswith("csn_")}
    paths = {name: shared / f"data/frequencies/{name}.tsv" for name in expected}
    fits = {
        name: msfreq.fit(path, format="histogram", model="power-law", xmin="auto")
        for name, path in paths.items()
    }
    table = msfreq.Results(fits).to_frame()
    assert len(table) > 1
    for row in table.itertuples():
        assert row.xmin == int(expected[row.name]["xmin"])
        assert row.alpha == pytest.approx(float(expected[row.name]["alpha"]), abs=2e-4)
