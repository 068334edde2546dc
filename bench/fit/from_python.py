"""Calls on arrays of a million, through ctypes, beside NumPy and SciPy: from_python.py LIBRARY.

Prints the cells of one benchmark row on each line.
"""

import ctypes
import sys
import timeit
from collections.abc import Callable
from ctypes import byref, c_uint64, c_void_p
from typing import Any

import numpy
from scipy import special, stats

LENGTH = 10**6
POWER_LAW, POISSON, YULE_SIMON = 1, 7, 8
PMF, CCDF = 1, 4
library = ctypes.CDLL(sys.argv[1])
random = numpy.random.default_rng(1)


def call(name: str, *arguments: Any) -> None:
    passed = [each.ctypes if isinstance(each, numpy.ndarray) else each for each in arguments]
    if getattr(library, f"msfreq_{name}")(*passed, None) != 0:
        sys.exit(f"{name} failed")


def model_of(family: int, parameter: float) -> c_void_p:
    model = c_void_p()
    bounds = c_uint64(1), c_uint64(2**64 - 1)
    call(
        "model_from_parameters",
        family,
        numpy.array([parameter]),
        c_uint64(1),
        *bounds,
        byref(model),
    )
    return model


def compare(work: str, ours: Callable[[], object], name: str, peer: Callable[[], object]) -> None:
    mine, theirs = (min(timeit.repeat(each, number=1, repeat=5)) for each in (ours, peer))
    cells = [f"From Python: {work}", f"{mine * 1e3:.1f} ms", f"{name} {theirs * 1e3:.1f} ms"]
    print(*cells, f"{theirs / mine:.1f}x", "2x", sep="\t")


def evaluate(model: c_void_p, quantity: int, degrees: Any) -> None:
    call("model_evaluate", model, quantity, degrees, c_uint64(LENGTH), numpy.empty(LENGTH))


def draw(model: c_void_p) -> None:
    call("model_sample", model, c_uint64(1), numpy.empty(LENGTH, numpy.uint64), c_uint64(LENGTH))


def tabulate(degrees: Any) -> None:
    dataset = c_void_p()
    call("dataset_from_degrees", degrees, c_uint64(LENGTH), byref(dataset))
    library.msfreq_dataset_free(dataset)


zipf, yule, poisson = model_of(POWER_LAW, 2.2), model_of(YULE_SIMON, 2.2), model_of(POISSON, 50.0)
ascending = numpy.arange(1, LENGTH + 1, dtype=numpy.uint64)
drawn = random.zipf(2.2, LENGTH).astype(numpy.uint64)
scattered = random.integers(1, 10**12, LENGTH, dtype=numpy.uint64)

compare(
    "table of 1 M degrees",
    lambda: tabulate(drawn),
    "NumPy",
    lambda: numpy.unique(drawn, return_counts=True),
)
compare(
    "power-law PMF, 1 M degrees",
    lambda: evaluate(zipf, PMF, ascending),
    "SciPy",
    lambda: stats.zipf.pmf(ascending, 2.2),
)
compare(
    "Yule-Simon PMF",
    lambda: evaluate(yule, PMF, ascending),
    "SciPy",
    lambda: stats.yulesimon.pmf(ascending, 1.2),
)
compare(
    "power-law CCDF, in order",
    lambda: evaluate(zipf, CCDF, ascending),
    "SciPy",
    lambda: special.zeta(2.2, ascending),
)
compare(
    "power-law CCDF, as drawn",
    lambda: evaluate(zipf, CCDF, drawn),
    "SciPy",
    lambda: special.zeta(2.2, drawn),
)
compare(
    "power-law CCDF, scattered to 1e12",
    lambda: evaluate(zipf, CCDF, scattered),
    "SciPy",
    lambda: special.zeta(2.2, scattered),
)
compare("1 M power-law draws", lambda: draw(zipf), "NumPy", lambda: random.zipf(2.2, LENGTH))
compare("1 M Poisson draws", lambda: draw(poisson), "NumPy", lambda: random.poisson(50, LENGTH))
