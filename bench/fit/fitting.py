"""Fitting, beside plfit, poweRlaw and powerlaw. Rows on real data need MSFREQ_TEST_DATA."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from bindings.overhead import python_package
from harness import Argument, Contender, Harness, time_process

HERE = Path(__file__).resolve().parent
SEARCH = ["--model", "power-law", "--xmin", "auto"]
REPLICATES = 2500


def real(name: str) -> Path:
    return Path(os.environ["MSFREQ_TEST_DATA"]) / "data" / name


def sample(harness: Harness, name: str, expression: str, style: str = "%d") -> Path:
    program = (
        "import numpy, sys; random = numpy.random.default_rng(1);"
        f"numpy.savetxt(sys.stdout, {expression}, '{style}')"
    )
    return harness.generated(f"{name}.txt", [harness.peer("python3"), "-c", program])


def log_normal(harness: Harness) -> Path:
    return sample(harness, "log-normal-1M", "numpy.ceil(random.lognormal(3, 2, 10**6))")


def xmin_in(text: str) -> int:
    return int(re.findall(r"(?:xmin += +|items from )(\d+)", text)[0])


def msfreq(harness: Harness, *arguments: Argument) -> Contender:
    return Contender("msfreq", [harness.msfreq, "fit", *arguments], None)


def in_r(harness: Harness, path: Path, steps: str) -> Contender:
    program = f"library(poweRlaw); x <- scan('{path}'); {steps}"
    return Contender("poweRlaw", [harness.peer("Rscript"), "-e", program], None)


def instructions(command: list[Argument], *options: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        callgrind = ["valgrind", "--tool=callgrind", f"--callgrind-out-file={folder}/out", *options]
        done = subprocess.run(
            [*callgrind, *map(str, command)], capture_output=True, text=True, check=True
        )
    return f"{int(re.findall(r'Collected : ([0-9]+)', done.stderr)[0]) / 1e6:.1f} M instructions"


def least_squares(harness: Harness, work: str) -> None:
    command: list[Argument] = [
        harness.build / "bench/fit/analyse",
        real("frequencies/twitter2010.o.tsv"),
    ]
    for label, target, arguments in [
        (work, "under 20 M", ["1", "0"]),
        ("The same, counts times a million", "within 2x", ["1000000", "0"]),
        ("The same, be = -1e-12", "within 2x", ["1", "-1e-12"]),
    ]:
        count = instructions([*command, *arguments], "--toggle-collect=counted_work*")
        harness.row(label, count, "", "", target)


def default_analysis(harness: Harness, work: str) -> None:
    table = real("frequencies/twitter2010.o.tsv")
    for label, factor in [
        (work, 1),
        ("The same, counts times a thousand", 10**3),
        ("The same, counts times a million", 10**6),
        ("The same, counts times a billion", 10**9),
    ]:
        command: list[Argument] = [harness.build / "bench/fit/analyse", table, factor]
        count = instructions(command, "--toggle-collect=counted_work*")
        harness.row(label, count, "", "", "under 250 M")


def pareto(harness: Harness, size: int) -> Path:
    return sample(harness, f"pareto-{size}", f"1 + random.pareto(1.5, {size})", "%.9g")


def real_search(harness: Harness, work: str) -> None:
    path = pareto(harness, 10**5)
    plfit = Contender("plfit", ["plfit", "-c", path], None)
    small = harness.compare(work, "400x", msfreq(harness, *SEARCH, path), plfit)
    ours = msfreq(harness, *SEARCH, pareto(harness, 10**7))
    large = min((time_process(ours) for _ in range(harness.repeats)), key=lambda run: run.seconds)
    figures = f"{large}: {large.seconds / small.seconds:.0f} times that"
    harness.row("The same, 10 M values", figures, "", "", "150 times, under 400 MB")


def real_powerlaw(harness: Harness, work: str) -> None:
    path = real("real/flares.txt")
    program = f"import numpy, powerlaw; powerlaw.Fit(numpy.loadtxt('{path}'), verbose=False)"
    peer = Contender("powerlaw", [harness.peer("python3"), "-c", program], None)
    harness.compare(work, "2x", msfreq(harness, *SEARCH, "--real", path), peer)


def real_p_values(harness: Harness, work: str) -> None:
    for name in ("flares", "cities"):
        path = real(f"real/{name}.txt")
        options: list[Argument] = ["--real", "--bootstrap", REPLICATES, "--only", "p-value"]
        plfit = Contender("plfit", ["plfit", "-c", "-p", "exact", "-e", "0.025", path], None)
        ours = msfreq(harness, *SEARCH, *options, path)
        compare_scaled(harness, f"{work}, {name}", "100x", ours, plfit, 400 / REPLICATES)


def all_models(harness: Harness, work: str) -> None:
    words = real("files/words.txt")
    ours = msfreq(harness, "--xmin", "auto", words)
    peer = Contender(
        "powerlaw, five models", [harness.peer("python3"), HERE / "with_powerlaw.py", words], None
    )
    harness.compare(work, "2x", ours, peer)
    harness.row(
        "The same, start-up included", instructions(list(ours.command)), "", "", "under 100 M"
    )


def small_search(harness: Harness, work: str) -> None:
    words = real("files/words.txt")
    ours = Contender("msfreq", msfreq(harness, *SEARCH, words).command, xmin_in)
    plfit = Contender("plfit", ["plfit", words], xmin_in)
    harness.compare(work, "2x", ours, plfit, in_r(harness, words, "estimate_xmin(displ$new(x))"))


def start_up(harness: Harness, work: str) -> None:
    harness.compare(work, "", Contender("msfreq", [harness.msfreq, "--version"], None))


def large_search(harness: Harness, work: str) -> None:
    path = log_normal(harness)
    harness.compare(
        work, "100x", msfreq(harness, *SEARCH, path), Contender("plfit", ["plfit", path], None)
    )


def words_p_value(harness: Harness, work: str) -> None:
    words = real("files/words.txt")
    ours = msfreq(harness, *SEARCH, "--bootstrap", REPLICATES, words)
    harness.compare(work, "100x", ours, Contender("plfit", ["plfit", "-p", "exact", words], None))


def compare_scaled(
    harness: Harness, work: str, target: str, ours: Contender, peer: Contender, share: float
) -> None:
    """For a peer too slow to do more than `share` of the replicates."""
    best = min((time_process(ours) for _ in range(harness.repeats)), key=lambda run: run.seconds)
    seconds = time_process(peer).seconds / share
    rival = f"{peer.name} {seconds:.0f} s, scaled from {share:.0%} of the replicates"
    harness.row(work, str(best), rival, f"{seconds / best.seconds:.0f}x", target)


def zipf_p_value(harness: Harness, work: str) -> None:
    path = sample(harness, "zipf-1M", "random.zipf(2.2, 10**6)")
    plfit = Contender("plfit", ["plfit", "-p", "exact", "-e", "0.05", path], None)  # 100 replicates
    ours = msfreq(harness, *SEARCH, "--bootstrap", REPLICATES, path)
    compare_scaled(harness, work, "500x", ours, plfit, 100 / REPLICATES)


def links_p_value(harness: Harness, work: str) -> None:
    ours = msfreq(harness, *SEARCH, "--bootstrap", REPLICATES, real("files/weblinks.hist"))
    harness.compare(work, "under 100 MB, and 100x the time for words", ours)


def log_normal_search(harness: Harness, work: str) -> None:
    words = real("files/words.txt")
    ours = msfreq(harness, "--model", "log-normal", "--xmin", "auto", words)
    harness.compare(work, "2x", ours, in_r(harness, words, "estimate_xmin(dislnorm$new(x))"))


# Each has about 100,000 distinct degrees.
SHAPES = {
    "log-normal": "random.lognormal(14, 2, 110000)",
    "Pareto": "1e6 * (1 + random.pareto(1.5, 103000))",
    "mixture": "numpy.r_[random.lognormal(13, 0.5, 50000), 1e7 * (1 + random.pareto(1.2, 52000))]",
    "uniform": "1e9 * random.random(100000)",
}


def other_searches(harness: Harness, work: str) -> None:
    for shape, values in SHAPES.items():
        path = sample(harness, f"distinct-{shape}", f"numpy.ceil({values})")
        for model in (
            "power-law",
            "exponential",
            "cut-off",
            "stretched-exponential",
            "log-normal",
            "cubic-cut-off",
            "beta",
            "yule-simon",
            "poisson",
        ):
            target = "" if model == "power-law" else "10 times the power law's"
            ours = msfreq(harness, "--model", model, "--xmin", "auto", path)
            harness.compare(f"{work}, {shape} data, {model}", target, ours)


def quantile(harness: Harness, work: str) -> None:
    for size, name in (10**5, "100,000"), (10**6, "1 M"):
        path = sample(
            harness, f"log-normal-reals-{size}", f"random.lognormal(0, 2, {size})", "%.17g"
        )
        ours = msfreq(harness, "--quantile", "0.999", path)
        harness.compare(f"{work}, {name} real values", "follows the rows", ours)


def plot(harness: Harness, work: str) -> None:
    words = real("files/words.txt")
    for extension in ("svg", "png"):
        picture = harness.folder / f"plot.{extension}"
        peer = Contender(
            "powerlaw", [harness.peer("python3"), HERE / "with_powerlaw.py", words, picture], None
        )
        harness.compare(
            f"{work}, {extension.upper()}", "2x", msfreq(harness, words, "--plot", picture), peer
        )


def arrays(harness: Harness, _: str) -> None:
    command = [str(harness.peer("python3")), str(HERE / "from_python.py")]
    environment = os.environ | {"PYTHONPATH": python_package(harness)}
    for line in subprocess.check_output(command, text=True, env=environment).splitlines():
        harness.row(*line.split("\t"))


# Each with whether it needs the real data.
ROWS: list[tuple[str, Callable[[Harness, str], None], bool]] = [
    ("Bin, fit and analyse five models, Twitter graph", least_squares, True),
    ("The default analysis, Twitter graph", default_analysis, True),
    ("Eight models and their comparisons, words", all_models, True),
    ("Choose xmin, words", small_search, True),
    ("Start-up alone", start_up, False),
    ("Choose xmin, 1 M log-normal values", large_search, False),
    ("p-value and intervals, 2,500 replicates, words", words_p_value, True),
    ("p-value and intervals, 1 M Zipf values", zipf_p_value, False),
    ("p-value and intervals, 241 M web pages", links_p_value, True),
    ("Choose xmin for the log-normal, words", log_normal_search, True),
    ("Choose xmin, 100,000 distinct degrees", other_searches, False),
    ("Exact xmin of 100,000 real values", real_search, False),
    ("Exact xmin of real values, flares", real_powerlaw, True),
    ("p-value of real values, 2,500 replicates", real_p_values, True),
    ("A quantile with its interval", quantile, False),
    ("Fit and plot, words", plot, True),
    ("Arrays from Python", arrays, False),
]


def run(harness: Harness) -> None:
    for work, measure, needs_data in ROWS:
        if not harness.wants(work):
            continue
        if needs_data and not os.environ.get("MSFREQ_TEST_DATA"):
            print(f"skipped, since MSFREQ_TEST_DATA is not set: {work}", file=sys.stderr)
        else:
            measure(harness, work)
