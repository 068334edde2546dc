"""Calls from Python and R, each timed inside its interpreter, beside C and beside the peers."""

import os
import subprocess
from functools import cache
from pathlib import Path

from harness import Argument, Harness

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parents[1]
INPUTS = {
    "1,000 Zipf values": "random.zipf(2.2, 10**3)",
    "10 M Zipf values": "random.zipf(2.2, 10**7)",
    "1 M real values": "1 + random.pareto(1.5, 10**6)",
    "100,000 Zipf values": "random.zipf(2, 10**5)",
    "1,000 events": "(random.random(10**3) ** 2 * numpy.arange(10**3) / 5).astype(int)",
    "1 M events": "(random.random(10**6) ** 2 * numpy.arange(10**6) / 5).astype(int)",
    "King James words": "numpy.repeat(*numpy.loadtxt("
    f"{str(SOURCE / 'examples/data/kjv-words.tsv')!r}, int, skiprows=1).T)",
}
SMALL, LARGE, REAL, MIDDLING, SHORT_LOG, LONG_LOG, WORDS = INPUTS
CALLS = [
    *(
        (job, data, False)
        for job in ("fit", "tail", "vocabulary", "compare", "simulate")
        for data in (SMALL, LARGE)
    ),
    ("fit", LARGE, True),
    ("search", REAL, False),
    ("growth", SHORT_LOG, True),
    ("growth", LONG_LOG, True),
]


def run_quietly(*command: Argument, **environment: str) -> str:
    line = list(map(str, command))
    done = subprocess.run(line, env=os.environ | environment, capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(f"{line[0]} failed:\n{done.stderr}")
    return done.stdout


@cache
def python_package(harness: Harness) -> str:
    """Builds the package, and returns its folder for PYTHONPATH."""
    folder = str(harness.folder / "python")
    options = "--no-index", "--no-deps", "--no-build-isolation", "--upgrade", "--target", folder
    run_quietly(
        harness.peer("python3"), "-m", "pip", "install", *options, SOURCE / "bindings/python"
    )
    return folder


@cache
def r_package(harness: Harness) -> str:
    """Builds the package against this build's library, and returns its folder for R_LIBS."""
    folder = harness.folder / "r"
    folder.mkdir(exist_ok=True)
    flags = {"PKG_CPPFLAGS": f"-I{SOURCE}/include", "PKG_LIBS": f"-L{harness.build}/.libs -lmsfreq"}
    options = "--no-configure", "--preclean", "--clean", f"--library={folder}"
    run_quietly("R", "CMD", "INSTALL", *options, SOURCE / "bindings/r", **flags)
    return str(folder)


def seconds(
    harness: Harness, language: str, job: str, data: str, as_integers: bool = False
) -> float:
    program = (
        "import numpy, sys; random = numpy.random.default_rng(1);"
        f"sys.stdout.buffer.write(({INPUTS[data]}).astype(float).tobytes())"
    )
    path = harness.generated(f"{data}.doubles", [harness.peer("python3"), "-c", program])
    turns = 1 if job == "peer" else harness.repeats * (3 if data in (LARGE, REAL, LONG_LOG) else 30)
    arguments: list[Argument] = [job, path, turns, *["integers"] * as_integers]
    if language == "C":
        return float(run_quietly(harness.build / "bench/bindings/calls", *arguments))
    if language == "R" and job == "peer":
        return float(run_quietly(harness.peer("Rscript"), HERE / "calls.R", *arguments))
    if language == "R":
        return float(
            run_quietly("Rscript", HERE / "calls.R", *arguments, R_LIBS=r_package(harness))
        )
    python = harness.peer("python3")
    return float(
        run_quietly(python, HERE / "calls.py", *arguments, PYTHONPATH=python_package(harness))
    )


def run(harness: Harness) -> None:
    for job, data, as_integers in CALLS:
        work = f"From Python and R: {job}, {data}{' as integers' * as_integers}"
        if harness.wants(work):
            c, python, r = (
                1e3 * seconds(harness, each, job, data, as_integers)
                for each in ("C", "Python", "R")
            )
            ours = f"Python {python:.2f} ms, R {r:.2f} ms"
            harness.row(work, ours, f"C {c:.2f} ms", "", f"under {1.2 * c + 1:.2f} ms")
    for language, peer in ("Python", "powerlaw"), ("R", "poweRlaw"):
        for data in WORDS, MIDDLING:
            work = f"From {language}: choose xmin, fit and compare, {data}"
            if harness.wants(work):
                mine, theirs = (seconds(harness, language, job, data) for job in ("search", "peer"))
                harness.row(
                    work,
                    f"{1e3 * mine:.2f} ms",
                    f"{peer} {theirs:.3g} s",
                    f"{theirs / mine:.0f}x",
                    "100x",
                )
