"""Fitting and comparing models."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, Unpack, overload

from ._count import By, Column, Input, datasets_of
from ._dataset import Dataset
from ._errors import Error, with_arguments
from ._library import Handle, choice, configured, lib, listed, make, real, reals, set_one, whole
from ._model import Model, family_called, parameter_names
from ._progress import Progress, watched
from ._result import Result, Results, analyse_each, analysis_from
from ._table import Row, cell, columns_of, data_frame
from ._view import Series

_FAMILIES = frozenset(listed(lib.msfreq_family_name))
_METHODS = {
    "balanced": lib.MSFREQ_BALANCED,
    "likelihood": lib.MSFREQ_LIKELIHOOD,
    "least-squares": lib.MSFREQ_LEAST_SQUARES,
}


class FittedModel(Model):
    """A model from `fit`. Each key of its JSON is an attribute, such as `ks`, `bic`, `p_value`,
    `describes`, `standard_errors` and `attachment`."""

    def __init__(self, fit: "Fit", name: str) -> None:
        self._fit = fit
        self._handle = make("model", "analysis_model", fit._handle, name)
        self._values = fit._fit_of(name)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._values:
            raise AttributeError(f"FittedModel has no attribute {name!r}", name=name, obj=self)
        return self._values[name]

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._values})

    @property
    def intervals(self) -> dict[str, tuple[float, float]]:
        """The bootstrap's interval for each parameter, for "xmin", and for "nu"."""
        found = (self._values["bootstrap"] or {}).get("intervals", {})
        if not any(found.values()):
            raise Error("intervals need a fit with bootstrap=, such as 1000")
        return {name: (each["lower"], each["upper"]) for name, each in found.items() if each}

    def __getstate__(self) -> Any:
        return self._fit.to_json().encode(), self.name

    def __setstate__(self, state: Any) -> None:
        FittedModel.__init__(self, Fit(analysis_from(state[0])), state[1])


def _estimates(fit: Row) -> Row:
    """A column for each free parameter, its standard error and any interval."""
    row: Row = {}
    intervals = (fit["bootstrap"] or {}).get("intervals", {})
    for name in [] if fit["error"] else parameter_names(fit["model"], only_free=True):
        row |= {name: fit["parameters"][name], f"{name}_se": fit["standard_errors"][name]}
        if intervals.get(name):
            row |= {f"{name}_{end}": intervals[name][end] for end in ("lower", "upper")}
    return row


def _listed_estimates(fit: Row) -> str:
    if fit["error"]:
        return f"not fitted: {with_arguments(fit['error'])}"
    row, parts = _estimates(fit), []
    for name in parameter_names(fit["model"], only_free=True):
        if row[name] is not None:
            error = "" if row[f"{name}_se"] is None else f"±{row[f'{name}_se']:.2g}"
            parts.append(f"{name}={cell(row[name])}{error}")
    return " ".join(parts)


def _picked(values: Row, *keys: str) -> Row:
    return {key: values.get(key) for key in keys}


class Fit(Result):
    """What `fit` found. `result["power-law"]` is a `FittedModel`, and a loop gives their names."""

    def _compared(self, key: str) -> Any:
        return (self._document["comparison"] or {}).get(key)

    def _fit_of(self, name: str) -> Row:
        for each in self._document["fits"]:
            if each["model"] == name:
                return dict(each)
        raise KeyError(f"{name!r} was not fitted; the models are {', '.join(self)}")

    @property
    def preferred(self) -> str | None:
        """The name of the best model, or None if the data are too few to choose."""
        name: str | None = self._compared("preferred")
        return name

    @property
    def finding(self) -> str:
        """ "described", "not-described" or "too-little-data"."""
        return str(self._compared("finding") or "too-little-data")

    @property
    def model(self) -> FittedModel:
        """The preferred model."""
        if self.preferred is None:
            raise Error(f"no model is preferred: {self.verdict}")
        return self[self.preferred]

    @property
    def xmin(self) -> float | None:
        """The first value that was fitted, in the data's own units."""
        return next((each["xmin"] for each in self._document["fits"] if not each["error"]), None)

    def __getitem__(self, name: str) -> FittedModel:
        if reason := self._fit_of(name)["error"]:
            raise Error(f"{name} could not be fitted: {with_arguments(reason)}")
        return FittedModel(self, name)

    def __iter__(self) -> Iterator[str]:
        return (each["model"] for each in self._document["fits"] if not each["error"])

    def tests(self, backend: Any = "pandas") -> Any:
        """The test of each pair of models, as a data frame. A positive advantage is the first's."""
        return data_frame(columns_of(self._compared("tests") or []), backend)

    def risks(self, backend: Any = "pandas") -> Any:
        """The answers to `exceed` and `quantile` under each model, as a data frame."""
        rows = [
            {"model": answer["model"], argument: question[asked], **answer[found]}
            | {"expected_items": answer.get("expected", {}).get("estimate")}
            for key, argument, asked, found in (
                ("exceedances", "exceed", "value", "chance"),
                ("quantiles", "quantile", "probability", "value"),
            )
            for question in self._document.get(key, [])
            for answer in question["models"]
        ]
        return data_frame(columns_of(rows), backend)

    def _rows(self) -> list[Row]:
        keys = "model", "describes", "xmin", "items", "ks", "tail_factor", "p_value", "nrmse"
        return [
            _picked(fit, *keys, "log_likelihood", "aic", "bic", "note", "error") | _estimates(fit)
            for fit in self._document["fits"]
        ]

    def _shown_rows(self) -> list[Row]:
        fits = self._document["fits"]
        best = self._fit_of(self.preferred)["bic"] if self.preferred else None
        rows = []
        for fit in fits:
            gap = None if None in (best, fit["bic"]) else round(fit["bic"] - best, 1)
            error = {"nrmse": fit["nrmse"]} if fit["method"] == "least-squares" else {"ΔBIC": gap}
            row = (
                _picked(fit, "model")
                | error
                | _picked(fit, "ks", "tail_factor", "describes", "p_value")
            )
            rows.append(row | {"parameters": _listed_estimates(fit)})
        return rows

    def _preamble(self) -> str:
        data = self._document["dataset"]
        name = f"{cell(data['name'])}: " if data.get("name") else ""
        line = f"{name}{data['items']:,} items, the largest {cell(data['max_degree'])}"
        line += f" in units of {data['unit']:g}" if data.get("unit", 1) != 1 else ""
        line += f"; {data['zeros']:,} more at 0 are left out" if data["zeros"] else ""
        if fit := self._leading_fit():
            line += f". Fitted to the {fit['items']:,} from {cell(self.xmin)} ({fit['method']})"
        return f"{self.verdict}\n\n{line}."

    def _leading_fit(self) -> Row | None:
        name = self.preferred or self._compared("leader")
        return self._fit_of(name) if name else None

    def _summary_with(self, estimates: Row) -> Row:
        fit = self._leading_fit() or {}
        row = {"items": self._document["dataset"]["items"], "xmin": self.xmin}
        row |= {
            "tail_items": fit.get("items"),
            "finding": self.finding,
            "preferred": self.preferred,
        }
        return row | _picked(fit, "ks", "tail_factor", "p_value") | estimates

    def _summary(self) -> Row:
        fit = self._leading_fit()
        return self._summary_with(_estimates(fit) if fit else {})

    def _shown_summary(self) -> Row:
        fit = self._leading_fit() or self._document["fits"][0]
        return self._summary_with({"parameters": _listed_estimates(fit)})

    def _is_overlaid(self, series: Series) -> bool:
        is_rival = series.name in _FAMILIES and series.name != (self._leading_fit() or {}).get(
            "model"
        )
        return series.style not in ("raw", "guide") and not is_rival


def _limit(name: str, value: Any) -> float:
    if value is not None and not real(name, value) > 0:
        raise Error(f"{name}= must be above 0, which is left out of fits, not {value!r}")
    return float(value or 0)


def _set_xmin(fitter: Handle, xmin: Any) -> None:
    if isinstance(xmin, str):
        choice("xmin", xmin, ["auto"])
        xmin = None, None
    if isinstance(xmin, tuple | list) and len(xmin) == 2:
        set_one(fitter, "xmin", "xmin_search_real", *(_limit("xmin", end) for end in xmin))
    elif xmin is not None:
        set_one(fitter, "xmin", "xmin_real", _limit("xmin", xmin))


class Running(Input, total=False):
    level: float | None
    seed: int | None
    threads: int | None
    progress: Progress


class FitOptions(Running, total=False):
    model: str | Sequence[str] | None
    method: str | None
    xmin: float | Literal["auto"] | tuple[float | None, float | None] | None
    xmax: float | None
    bootstrap: int
    only: str | None
    exceed: float | Sequence[float] | None
    quantile: float | Sequence[float] | None
    paper: bool
    unconstrained: bool
    tau: float | None
    jmin: int | None


@overload
def fit(
    data: Any, column: Column = None, *, by: None = None, **options: Unpack[FitOptions]
) -> Fit: ...
@overload
def fit(
    data: Any, column: Column = None, *, by: By, **options: Unpack[FitOptions]
) -> Results[Fit]: ...
def fit(
    data: Any,
    column: Column = None,
    *,
    by: By | None = None,
    model: str | Sequence[str] | None = None,
    method: str | None = None,
    xmin: float | Literal["auto"] | tuple[float | None, float | None] | None = None,
    xmax: float | None = None,
    bootstrap: int = 0,
    only: str | None = None,
    level: float | None = None,
    seed: int | None = None,
    exceed: float | Sequence[float] | None = None,
    quantile: float | Sequence[float] | None = None,
    paper: bool = False,
    unconstrained: bool = False,
    tau: float | None = None,
    jmin: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **options: Unpack[Input],
) -> Fit | Results[Fit]:
    """Fits models to `data`, and says which is best and whether it describes them.

    Args:
        data, column, threads, progress, options: As for `count`, whose result is welcome too. But
            here a frame's column of numbers holds the values themselves, not keys.
        by: One or more columns of a frame. Each group is fitted, and the result is a table.
        model: One or more of "beta", "power-law", "log-normal", "cut-off", "cubic-cut-off",
            "exponential", "stretched-exponential", "poisson", "yule-simon" and "spline-cut-off".
            The default is those that suit the data.
        method: "balanced", "likelihood" or "least-squares". The default is "balanced", or
            "likelihood" if `xmin` is searched for.
        xmin: The first value to fit; by default the smallest. "auto" chooses it by the KS
            distance, and a pair (low, high) does so within that range.
        xmax: The last value to fit.
        bootstrap: The number of replicates for each model's p-value and intervals.
        only: "p-value" or "intervals", to do just that half of the bootstrap.
        level: The coverage of the intervals; by default 0.95.
        seed: The seed of the bootstrap; by default 1.
        exceed: Values whose chance of being reached is wanted, in `Fit.risks`.
        quantile: Shares of the items whose quantile is wanted, likewise.
        paper: Follow Favati et al. (2020) to the letter, biases included.
        unconstrained: Fit by least squares, and let cubic-cut-off diverge.
        tau: The ratio between the edges of bins; by default 1.25.
        jmin: The first degree that counts towards the attachment exponent; by default 20.
    """
    fitter = configured(
        "fitter",
        paper=paper,
        constrained=not unconstrained,
        level=level,
        seed=seed,
        threads=threads,
    )
    analyser = configured("analyser", jmin=jmin)
    if (paper or unconstrained) and method not in (None, "least-squares"):
        raise Error("paper= and unconstrained= are for least squares, not another method=")
    if method := "least-squares" if paper or unconstrained else method:
        choice("method", method, list(_METHODS))
        set_one(fitter, "method", "method", _METHODS[method])
    if model is not None:
        names = dict.fromkeys([model] if isinstance(model, str) else model)
        set_one(fitter, "model", "families", [family_called(name) for name in names], len(names))
    _set_xmin(fitter, xmin)
    set_one(fitter, "xmax", "xmax_real", _limit("xmax", xmax))
    if only and not bootstrap:
        raise Error("only= needs bootstrap=")
    if bootstrap is True:
        raise Error("bootstrap= is the number of replicates, such as 1000")
    parts = 1 + choice("only", only, ["p-value", "intervals"]) if only else 3
    set_one(fitter, "bootstrap", "replicates", whole("bootstrap", bootstrap), parts)
    for name, asked in (("exceed", exceed), ("quantile", quantile)):
        if asked is not None:
            set_one(fitter, name, name, values := reals(name, asked), len(values))
    if tau is not None:
        set_one(binner := configured("binner"), "tau", "ratio", real("tau", tau))
        set_one(fitter, "tau", "binner", binner)

    def analyse(dataset: Dataset, progress: Progress) -> Fit:
        with watched(fitter, "fitting", progress):
            made = make(
                "analysis", "fitter_analyse", fitter, analyser, dataset._handle, dataset.name
            )
        return Fit(made, dataset.column)

    datasets = datasets_of(data, column, by, options, threads, progress)
    return analyse_each(datasets, by, analyse, progress)
