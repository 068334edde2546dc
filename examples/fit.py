"""Fits cubic-cut-off to NumPy arrays through ctypes, on several processes.

    python3 fit.py data/kjv-words.tsv

If libmsfreq is installed outside the loader's path, set LD_LIBRARY_PATH.
"""

import ctypes
import multiprocessing
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import POINTER, byref, c_char_p, c_double, c_int, c_uint64, c_void_p
from typing import Any

import numpy
from numpy.typing import NDArray

CUBIC_CUT_OFF = 4
EXPECTED_COUNT = 0

# Arrays of these types are passed as they are, without a copy; any other is refused.
WHOLE = numpy.ctypeslib.ndpointer(numpy.uint64, ndim=1, flags="C_CONTIGUOUS")
REAL = numpy.ctypeslib.ndpointer(numpy.float64, ndim=1, flags="C_CONTIGUOUS")
RESULT = POINTER(c_void_p)

library = ctypes.CDLL("libmsfreq.so.0")


def declare(name: str, returns: Any, *arguments: Any) -> Any:
    function = getattr(library, f"msfreq_{name}")
    function.restype, function.argtypes = returns, arguments
    return function


def call(name: str, types: list[Any], *arguments: object) -> None:
    """Calls a function that returns a status, and raises its message if it fails."""
    with settings("error") as error:
        if declare(name, c_int, *types, c_void_p)(*arguments, error) != 0:
            raise ValueError(declare("error_message", c_char_p, c_void_p)(error).decode())


@contextmanager
def settings(noun: str) -> Iterator[c_void_p]:
    handle = c_void_p(declare(f"{noun}_new", c_void_p)())
    try:
        yield handle
    finally:
        declare(f"{noun}_free", None, c_void_p)(handle)


@contextmanager
def result(noun: str, name: str, types: list[Any], *arguments: object) -> Iterator[c_void_p]:
    handle = c_void_p()
    call(name, [*types, RESULT], *arguments, byref(handle))
    try:
        yield handle
    finally:
        declare(f"{noun}_free", None, c_void_p)(handle)


def analyse(
    degrees: NDArray[numpy.uint64], counts: NDArray[numpy.uint64]
) -> tuple[float, float, NDArray[numpy.float64]]:
    """Returns the NRMSE, the attachment exponent, and the expected count of each degree."""
    expected = numpy.empty(len(degrees))
    with (
        settings("fitter") as fitter,
        settings("analyser") as analyser,
        result(
            "dataset",
            "dataset_from_counts",
            [WHOLE, WHOLE, c_uint64],
            degrees,
            counts,
            len(degrees),
        ) as data,
        result(
            "fit", "fitter_fit", [c_void_p, c_void_p, c_int], fitter, data, CUBIC_CUT_OFF
        ) as fit,
        result("attachment", "analyser_analyse", [c_void_p, c_void_p], analyser, fit) as rule,
    ):
        model = declare("fit_model", c_void_p, c_void_p)(fit)
        call(
            "model_evaluate",
            [c_void_p, c_int, WHOLE, c_uint64, REAL],
            model,
            EXPECTED_COUNT,
            degrees,
            len(degrees),
            expected,
        )
        nrmse = declare("fit_nrmse", c_double, c_void_p)(fit)
        return nrmse, declare("attachment_exponent", c_double, c_void_p)(rule), expected


def main() -> None:
    table = numpy.loadtxt(sys.argv[1], dtype=numpy.uint64, skiprows=1)
    degrees, counts = numpy.ascontiguousarray(table.T)
    nrmse, nu, expected = analyse(degrees, counts)
    print(f"NRMSE = {nrmse:.4f}, nu = {nu:.4f}")
    print(f"degree {degrees[1]}: {counts[1]} items, and the model expects {expected[1]:.0f}")

    # The library keeps no threads between calls, so it is safe in forked workers.
    firsts = [2, 5, 10]
    tails = [(degrees[degrees >= first], counts[degrees >= first]) for first in firsts]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        for first, (_, nu, _) in zip(firsts, pool.starmap(analyse, tails), strict=True):
            print(f"from degree {first}: nu = {nu:.4f}")


if __name__ == "__main__":
    main()
