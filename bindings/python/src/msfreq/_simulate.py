"""Growing a population."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ._arrays import from_values
from ._dataset import Dataset
from ._errors import Error, refuse_unused
from ._fit import Fit
from ._growth import Growth
from ._library import Array, Handle, call, choice, configured, ffi, lib, make, real, reals, whole
from ._model import Model
from ._progress import Progress, watched
from ._result import Result
from ._table import Row


class Simulation(Result):
    """What `simulate` grew. `data` is its frequency table, ready for `fit`."""

    degrees: Array | None = None
    """The degree of each item, in order of birth, if that was asked for."""
    edges: dict[str, Array] | None = None
    """The columns source, target and time, ready for `growth`, if they were asked for."""

    @property
    def data(self) -> Dataset:
        """The frequency table of the population."""
        if "table" not in self._document:
            raise Error("a market has no frequency table")
        rows = self._document["table"]
        degrees, counts = (np.array([row[key] for row in rows]) for key in ("degree", "count"))
        return Dataset(from_values(degrees, counts, real=False), self._document["process"])

    def _rows(self) -> list[Row]:
        if "conditions" not in self._document:
            return list(self._document["trajectories"] or self._document["table"])
        keys = "feedback", "gini", "unpredictability"
        return [{key: each[key] for key in keys} for each in self._document["conditions"]]


# Each of these chooses a process. Its signature says which arguments apply, with their defaults.


def _mixed(simulator: Handle, *, alpha: float = 1, beta: float = 0.1) -> None:
    call("simulator_set_mixed", simulator, real("alpha", alpha), real("beta", beta))


def _copying(simulator: Handle, *, p: float = 0.5, links: int = 1) -> None:
    call("simulator_set_copying", simulator, real("p", p), whole("links", links))


def _power_kernel(
    simulator: Handle, *, power: float = 1, offset: float = 0, beta: float = 0.1
) -> None:
    rule = real("power", power), real("offset", offset)
    call("simulator_set_power_kernel", simulator, *rule, real("beta", beta))


def _table_kernel(simulator: Handle, *, rates: Sequence[float], beta: float = 0.1) -> None:
    table = reals("rates", rates)
    call("simulator_set_table_kernel", simulator, table, len(table), real("beta", beta))


def _barabasi_albert(
    simulator: Handle,
    *,
    links: int = 1,
    power: float = 1,
    offset: float = 0,
    start: str = "complete",
    start_nodes: int = 0,
    repeats: bool = False,
) -> None:
    rule = real("power", power), real("offset", offset)
    call("simulator_set_barabasi_albert", simulator, whole("links", links), *rule)
    graph = choice("start", start, ["complete", "star", "path"])
    call("simulator_set_start", simulator, graph, whole("start_nodes", start_nodes))
    call("simulator_set_repeats", simulator, bool(repeats))


def _independent(simulator: Handle, *, p: float | None = None) -> None:
    call("simulator_set_independent", simulator, real("p", p))


def _market(
    market: Handle,
    *,
    items: int | None = None,
    appeals: Sequence[float] | None = None,
    worlds: int = 8,
    feedback: float = 1,
) -> None:
    if appeals is not None:
        refuse_unused({"items": items}, "a market that has appeals=")
        call("market_set_items", market, table := reals("appeals", appeals), len(table))
    elif items is not None:
        call("market_set_items", market, None, whole("items", items))
    call("market_set_worlds", market, whole("worlds", worlds))
    call("market_set_feedback", market, real("feedback", feedback))


_PROCESSES: dict[str, Callable[..., None]] = {
    "mixed": _mixed,
    "copying": _copying,
    "kernel": _power_kernel,
    "barabasi-albert": _barabasi_albert,
    "independent": _independent,
    "market": _market,
}


def _choose(handle: Handle, process: str, parameters: dict[str, Any]) -> None:
    choice("process", process, list(_PROCESSES))
    choose = _table_kernel if process == "kernel" and "rates" in parameters else _PROCESSES[process]
    known = list(inspect.signature(choose).parameters)[1:]
    for name in parameters.keys() - known:
        raise Error(f"{name}= does not apply to {process}, which takes {'=, '.join(known)}=")
    choose(handle, **parameters)


def _regrow(simulator: Handle, source: Fit | Model | Growth) -> int:
    """Returns the degree at which items are born."""
    if isinstance(source, Growth):
        call("simulator_set_measured", simulator, source._handle)
        return 1
    model = source.model if isinstance(source, Fit) else source
    call("simulator_set_model_kernel", simulator, model._handle)
    return int(model.xmin)


def _advance_links(simulator: Handle, steps: int, birth_degree: int) -> dict[str, Array]:
    """A birth is `birth_degree` links at one time. That is 0 where a step is a whole page."""
    room, length = lib.msfreq_simulator_links_ahead(simulator, steps), ffi.new("uint64_t *")
    ends = np.empty((2, room), np.uint64)
    call("simulator_advance_links", simulator, steps, *ends, room, length)
    sources, targets = ends[:, : length[0]].view(np.int64)
    times = np.arange(1, len(sources) + 1) if birth_degree else np.maximum(sources, targets)
    columns = {"source": sources, "target": targets, "time": times}
    if birth_degree <= 1:
        return columns
    copies = np.where(np.diff(sources, prepend=0) > 0, birth_degree, 1)
    return {name: np.repeat(values, copies) for name, values in columns.items()}


def simulate(
    process: str | Fit | Model | Growth,
    steps: float | None = None,
    *,
    seed: int | None = None,
    fitness: float | None = None,
    fitness_law: str = "gamma",
    ageing: float | None = None,
    age_offset: float = 100,
    degrees: bool = False,
    edges: bool = False,
    follow: Sequence[int] | None = None,
    progress: Progress = None,
    **parameters: Any,
) -> Simulation:
    """Grows a population, and sets it beside what theory expects. For plain draws, use `Model.rvs`.

    Args:
        process: A result of `fit` or `growth`, or a model, whose rule of attachment is followed.
            Or one of these, with its parameters:

            - "mixed": `alpha=1`, `beta=0.1`
            - "copying": `p=0.5`, `links=1`
            - "kernel": `power=1` and `offset=0`, or `rates`; `beta=0.1`
            - "barabasi-albert": `links=1`, `power=1`, `offset=0`, `start="complete"`,
              `start_nodes`, `repeats=False`
            - "independent": `p`
            - "market": `items=48` or `appeals`, `worlds=8`, `feedback=1`
        steps: The number of links or pages, by default a million, or of visitors to a market's
            worlds, by default a thousand.
        seed: Fixes the whole history; by default 1.
        fitness: The standard deviation of a fitness of mean 1, whose `fitness_law` is "gamma" or
            "log-normal". It is for "kernel" and "barabasi-albert", as is ageing.
        ageing: Makes an item's rate fall as (`age_offset` + its age in steps) ** -ageing.
        degrees, edges: Keep the degree of each item, or every link, in the result.
        follow: Items, numbered from 1, whose degrees over time become the table and the plot.
        progress: As for `count`.
    """
    if process == "market":
        unused = {"fitness": fitness, "ageing": ageing, "degrees": degrees, "edges": edges}
        refuse_unused(unused | {"follow": follow}, "a market")
        market = configured("market", seed=seed)
        call("market_set_visitors", market, whole("steps", 1000 if steps is None else steps))
        _choose(market, "market", parameters)
        with watched(market, "visiting", progress):
            return Simulation(make("analysis", "market_analyse", market, False))

    simulator = configured("simulator", seed=seed, keep_items=degrees)
    if isinstance(process, Fit | Model | Growth):
        refuse_unused(parameters, "a rule that was fitted")
        birth_degree = _regrow(simulator, process)
    else:
        _choose(simulator, process, parameters)
        birth_degree = int(process in ("mixed", "kernel"))
    if fitness is not None:
        law = choice("fitness_law", fitness_law, ["gamma", "log-normal"])
        call("simulator_set_fitness", simulator, law, real("fitness", fitness))
    if ageing is not None:
        call(
            "simulator_set_ageing",
            simulator,
            real("ageing", ageing),
            real("age_offset", age_offset),
        )
    followed = [
        whole("follow", item) for item in np.ravel([] if follow is None else follow).tolist()
    ]
    if followed and edges:
        raise Error("follow= cannot go with edges=True")
    count = whole("steps", 10**6 if steps is None else steps)
    with watched(simulator, "growing", progress):
        links = _advance_links(simulator, count, birth_degree) if edges else None
        left = 0 if edges else count
        result = Simulation(
            make("analysis", "simulator_analyse", simulator, left, followed, len(followed))
        )
    result.edges = links
    if degrees:
        kept = np.empty(lib.msfreq_simulator_items(simulator), np.uint64)
        call("simulator_degrees", simulator, kept, len(kept))
        result.degrees = kept.view(np.int64)
    return result
