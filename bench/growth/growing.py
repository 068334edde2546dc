"""Growing graphs beside igraph and NetworKit, and measuring attachment beside counting.

Each contender leaves its links in memory. The events take 4 GB of files.
"""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness import Argument, Contender, Harness, Timing, time_process

HERE = Path(__file__).resolve().parent
# Debian's python3-igraph belongs to the system's Python.
SYSTEM_PYTHON = "/usr/bin/python3"
PAFIT_SECONDS = 13


def millions(links: str) -> int:
    """The peers start from other graphs, and so make a few links more or less."""
    return round(int(links) / 1e6)


def graph(arguments: str, target: str, harness: Harness, work: str) -> None:
    process, *_, parameter = arguments.split()
    script: list[Argument] = [HERE / "with_peers.py"]
    peers = [Contender("igraph", [SYSTEM_PYTHON, *script, "igraph", *arguments.split()], millions)]
    if process == "independent" or (process, parameter) == ("barabasi-albert", "1"):
        command = [harness.peer("python3"), *script, "networkit", *arguments.split()]
        peers.append(Contender("NetworKit", command, millions))
    ours = harness.build / "bench/growth/generate_links"
    harness.compare(work, target, Contender("msfreq", [ours, *arguments.split()], millions), *peers)


def best(harness: Harness, *runs: list[Argument]) -> list[Timing]:
    """The best time of each run of msfreq, from turns side by side."""
    contenders = [Contender("msfreq", [harness.msfreq, *run], None) for run in runs]
    turns = [[time_process(each) for each in contenders] for _ in range(harness.repeats)]
    return [min((turn[i] for turn in turns), key=lambda t: t.seconds) for i in range(len(runs))]


def table_only(process: str, harness: Harness, work: str) -> None:
    run: list[Argument] = ["simulate", *process.split(), "--steps"]
    short, long = best(harness, [*run, 10**7], [*run, 10**9])
    ours = f"{long}: {long.seconds:.1f} ns a step, and {100 * short.seconds:.1f} at 1e7"
    harness.row(work, ours, "", "", "under 64 MB, no slower a step")


def events(shuffled: bool, harness: Harness, work: str) -> None:
    process = ["simulate", "kernel", "--power", "0.8", "--steps", "5e7", "--edges", "-"]
    path = harness.generated("events-50M.txt", [harness.msfreq, *process])
    if shuffled:
        script = 'head -n 2 "$0"; tail -n +3 "$0" | shuf --random-source="$0"'
        path = harness.generated("events-50M-shuffled.txt", ["sh", "-c", script, path])
    measuring, counting = best(harness, ["growth", "--causes", "degree", path], ["count", path])
    ours = f"{measuring}: {measuring.seconds / counting.seconds:.1f} times counting"
    harness.row(work, ours, f"msfreq count {counting}", "", "at most 4 times")


def explanations(process: str, harness: Harness, work: str) -> None:
    def log(size: int) -> Path:
        name = f"events-{size}M{process.replace(' ', '')}.txt"
        run = ["simulate", "kernel", *process.split(), "--steps", f"{size}e6", "--edges", "-"]
        return harness.generated(name, [harness.msfreq, *run])

    large, small, counting = best(
        harness, ["growth", log(50)], ["growth", log(5)], ["count", log(50)]
    )
    ours = (
        f"{large}: {large.seconds / counting.seconds:.0f} times counting, "
        f"and {large.seconds / small.seconds:.1f} times 5 M events"
    )
    harness.row(work, ours, f"msfreq count {counting}", "", "at most 60 times, under 2 GB")


def beside_pafit(name: str, harness: Harness, work: str) -> None:
    """PAFit is not packaged, so its time on such a network is a stated baseline."""
    path = Path(os.environ.get("MSFREQ_TEST_DATA", "")) / "data/growth" / f"pafit-{name}.tsv"
    if not path.exists():
        harness.row(work, "skipped: MSFREQ_TEST_DATA lacks the file", "", "", "100x")
        return
    (timing,) = best(harness, ["growth", path])
    lead = f"{PAFIT_SECONDS / timing.seconds:.0f}x"
    harness.row(work, str(timing), f"PAFit {PAFIT_SECONDS} s, as stated", lead, "100x")


ROWS: dict[str, Callable[[Harness, str], None]] = {
    "Linear attachment, 10 M nodes": partial(graph, "barabasi-albert 10000000 1 1", "10x"),
    "Kernel j^0.8, 10 M nodes": partial(graph, "barabasi-albert 10000000 1 0.8", "15x"),
    "Linear attachment, 2 M nodes of 5 links": partial(graph, "barabasi-albert 2000000 5 1", "2x"),
    "Copying, 10 M pages": partial(graph, "copying 10000000 1 0.3", "2x"),
    "Independent links, 2 M pages of 5 links": partial(graph, "independent 2000000 5 0", "2x"),
    "1e9 mixed steps, table only": partial(table_only, "mixed --alpha 0.8"),
    "1e9 steps of kernel j^0.8, table only": partial(table_only, "kernel --power 0.8"),
    "Measured attachment, 50 M events in order": partial(events, False),
    "Measured attachment, 50 M events shuffled": partial(events, True),
    "Four explanations, 50 M events by degree alone": partial(explanations, "--power 0.8"),
    "Four explanations, 50 M events with fitness and ageing": partial(
        explanations, "--power 0.5 --fitness 0.7 --ageing 0.7"
    ),
    "Four explanations, PAFit's linear network": partial(beside_pafit, "linear"),
    "Four explanations, PAFit's sublinear network": partial(beside_pafit, "sublinear"),
}


def run(harness: Harness) -> None:
    for work, measure in ROWS.items():
        if harness.wants(work):
            measure(harness, work)
