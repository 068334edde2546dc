"""The same as calls.c, from Python. The job "peer" is the search and comparison in powerlaw."""

import sys
import timeit
from collections.abc import Callable

import numpy

import msfreq

job, path, turns, *as_integers = sys.argv[1:]
values = numpy.fromfile(path).astype(int if as_integers else float)
if job == "peer":
    import powerlaw


def with_powerlaw() -> None:
    fit = powerlaw.Fit(values, discrete=True, verbose=False)
    for rival in ("lognormal", "truncated_power_law", "exponential", "stretched_exponential"):
        fit.distribution_compare("power_law", rival)


JOBS: dict[str, Callable[[], object]] = {
    "fit": lambda: msfreq.fit(values).verdict,
    "search": lambda: msfreq.fit(values, xmin="auto").verdict,
    "tail": lambda: msfreq.tail(values).verdict,
    "vocabulary": lambda: msfreq.vocabulary(values).verdict,
    "compare": lambda: msfreq.compare(values, values[: len(values) // 2]).verdict,
    "growth": lambda: msfreq.growth(values, time="none").verdict,
    "simulate": lambda: msfreq.simulate("mixed", len(values)).verdict,
    "peer": with_powerlaw,
}
print(min(timeit.repeat(JOBS[job], number=1, repeat=int(turns))))
