"""The questions that follow a fit: the tail, the difference between datasets, and unseen items."""

from collections.abc import Callable, Sequence
from typing import Any, Unpack, overload

from ._count import By, Column, Input, datasets_of
from ._dataset import Dataset
from ._fit import Running
from ._library import Handle, configured, make, reals, set_one, whole
from ._progress import Progress, watched
from ._result import AnyResult, Result, Results, analyse_each
from ._table import Row


class Tail(Result):
    """What `tail` found. Its table has a row for each estimator, with an interval for alpha."""

    @property
    def finding(self) -> str:
        """The class of the tail. In the JSON it is "class", which Python keeps for itself."""
        return str(self._document["class"])

    def _rows(self) -> list[Row]:
        return list(self._document["estimates"])

    def _shown_rows(self) -> list[Row]:
        keys = "name", "alpha", "lower", "upper", "xi", "items"
        return [{key: row[key] for key in keys} for row in self._rows()]

    def _summary(self) -> Row:
        row = {"items": self._document["dataset"]["items"], "finding": self.finding}
        return row | {f"alpha_{each['name']}": each["alpha"] for each in self._rows()}


class Comparison(Result):
    """What `compare` found: `distribution` and `exponent` each hold a "p_value"."""

    def _rows(self) -> list[Row]:
        tests = {name: self._document[name] for name in ("distribution", "exponent")}
        keys = "p_value", "ks", "difference", "lower", "upper"
        return [{"test": name} | {key: tests[name].get(key) for key in keys} for name in tests]

    def _summary(self) -> Row:
        return {f"{row['test']}_p_value": row["p_value"] for row in self._rows()}


class Vocabulary(Result):
    """What `vocabulary` found. Its table has the distinct items at each scale."""

    def _rows(self) -> list[Row]:
        return list(self._document["curve"])

    def _summary(self) -> Row:
        row = {key: self._document[key] for key in ("heaps_exponent", "unseen_share")}
        return row | {f"items_at_{each['scale']:g}": each["items"] for each in self._rows()}


def _fitter(bootstrap: int | None, **settings: Any) -> Handle:
    fitter = configured("fitter", **settings)
    if bootstrap is not None:
        set_one(fitter, "bootstrap", "replicates", whole("bootstrap", bootstrap), 3)
    return fitter


def _asker(
    kind: type[AnyResult], question: str, fitter: Handle, *arguments: Any
) -> Callable[[Dataset, Progress], AnyResult]:
    def ask(dataset: Dataset, progress: Progress) -> AnyResult:
        with watched(fitter, question, progress):
            subject = fitter, dataset._handle, dataset.name
            made = make("analysis", f"fitter_analyse_{question}", *subject, *arguments)
        return kind(made, dataset.column)

    return ask


class TailOptions(Running, total=False):
    items: int | None
    bootstrap: int | None


@overload
def tail(
    data: Any, column: Column = None, *, by: None = None, **options: Unpack[TailOptions]
) -> Tail: ...
@overload
def tail(
    data: Any, column: Column = None, *, by: By, **options: Unpack[TailOptions]
) -> Results[Tail]: ...
def tail(
    data: Any,
    column: Column = None,
    *,
    by: By | None = None,
    items: int | None = None,
    bootstrap: int | None = None,
    level: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **options: Unpack[Input],
) -> Tail | Results[Tail]:
    """Says whether the tail is heavy, by the Hill, moments, kernel and likelihood estimators.

    Args:
        items: How many of the largest values to use. By default a double bootstrap chooses.
        bootstrap: The number of its replicates; by default 500.
        data, column, by, level, seed, threads, progress, options: As for `fit`.
    """
    fitter = _fitter(bootstrap, level=level, seed=seed, threads=threads)
    ask = _asker(Tail, "tail", fitter, whole("items", items or 0))
    return analyse_each(
        datasets_of(data, column, by, options, threads, progress), by, ask, progress
    )


class VocabularyOptions(Running, total=False):
    scale: float | Sequence[float]


@overload
def vocabulary(
    data: Any, column: Column = None, *, by: None = None, **options: Unpack[VocabularyOptions]
) -> Vocabulary: ...
@overload
def vocabulary(
    data: Any, column: Column = None, *, by: By, **options: Unpack[VocabularyOptions]
) -> Results[Vocabulary]: ...
def vocabulary(
    data: Any,
    column: Column = None,
    *,
    by: By | None = None,
    scale: float | Sequence[float] = (),
    level: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **options: Unpack[Input],
) -> Vocabulary | Results[Vocabulary]:
    """Predicts the number of distinct items in a smaller or a larger sample.

    Args:
        scale: The size of that sample over the size of this one, or a list of them.
        data, column, by, level, seed, threads, progress, options: As for `fit`. A value must be
            the number of times that an item was seen.
    """
    fitter, scales = _fitter(None, level=level, seed=seed, threads=threads), reals("scale", scale)
    ask = _asker(Vocabulary, "vocabulary", fitter, scales, len(scales))
    return analyse_each(
        datasets_of(data, column, by, options, threads, progress), by, ask, progress
    )


def compare(
    first: Any,
    second: Any,
    column: Column = None,
    *,
    bootstrap: int | None = None,
    level: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **options: Unpack[Input],
) -> Comparison:
    """Tests whether two independent samples have one distribution, and their tails one exponent.

    Args:
        first, second: Data, as for `fit`. To read them in different ways, `count` each first.
        bootstrap: The number of permutations; by default 999.
        column, level, seed, threads, progress, options: As for `fit`.
    """
    fitter = _fitter(bootstrap, level=level, seed=seed, threads=threads)
    one, other = (
        datasets_of(data, column, None, options, threads, progress)[None]
        for data in (first, second)
    )
    with watched(fitter, "permuting", progress):
        pair = one._handle, one.name, other._handle, other.name
        made = make("analysis", "fitter_analyse_difference", fitter, *pair)
    return Comparison(made, one.column if one.column == other.column else None)
