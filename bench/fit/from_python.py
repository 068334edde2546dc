"""Calls on arrays of a million, through the Python package, beside NumPy and SciPy.

Prints the cells of one benchmark row on each line.
"""

import timeit
from collections.abc import Callable

import numpy
from scipy import special, stats

import msfreq

LENGTH = 10**6
random = numpy.random.default_rng(1)


def compare(work: str, ours: Callable[[], object], name: str, peer: Callable[[], object]) -> None:
    mine, theirs = (min(timeit.repeat(each, number=1, repeat=5)) for each in (ours, peer))
    cells = [f"From Python: {work}", f"{mine * 1e3:.1f} ms", f"{name} {theirs * 1e3:.1f} ms"]
    print(*cells, f"{theirs / mine:.1f}x", "2x", sep="\t")


zipf = msfreq.Model("power-law", alpha=2.2)
yule = msfreq.Model("yule-simon", rho=2.2)
poisson = msfreq.Model("poisson", lambda_=50)
ascending = numpy.arange(1, LENGTH + 1)
drawn = random.zipf(2.2, LENGTH)
scattered = random.integers(1, 10**12, LENGTH)

compare(
    "table of 1 M degrees",
    lambda: msfreq.count(drawn),
    "NumPy",
    lambda: numpy.unique(drawn, return_counts=True),
)
compare(
    "power-law PMF, 1 M degrees",
    lambda: zipf.pmf(ascending),
    "SciPy",
    lambda: stats.zipf.pmf(ascending, 2.2),
)
compare(
    "Yule-Simon PMF",
    lambda: yule.pmf(ascending),
    "SciPy",
    lambda: stats.yulesimon.pmf(ascending, 1.2),
)
compare(
    "power-law CCDF, in order",
    lambda: zipf.ccdf(ascending),
    "SciPy",
    lambda: special.zeta(2.2, ascending),
)
compare(
    "power-law CCDF, as drawn",
    lambda: zipf.ccdf(drawn),
    "SciPy",
    lambda: special.zeta(2.2, drawn),
)
compare(
    "power-law CCDF, scattered to 1e12",
    lambda: zipf.ccdf(scattered),
    "SciPy",
    lambda: special.zeta(2.2, scattered),
)
compare("1 M power-law draws", lambda: zipf.rvs(LENGTH), "NumPy", lambda: random.zipf(2.2, LENGTH))
compare(
    "1 M Poisson draws", lambda: poisson.rvs(LENGTH), "NumPy", lambda: random.poisson(50, LENGTH)
)
