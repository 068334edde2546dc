"""The tail index beside tailestim's stated times, and distinct items beside preseqR and zipfR."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness import Argument, Contender, Harness, Timing, time_process

HERE = Path(__file__).resolve().parent
WORDS = HERE.parent.parent / "examples/data/kjv-words.tsv"


def sample(harness: Harness, kind: str, items: int, seed: int = 1) -> Path:
    command: list[Argument] = [harness.peer("python3"), HERE / "samples.py", kind, items, seed]
    return harness.generated(f"tail-{kind}-{items}-{seed}.txt", command)


def best(harness: Harness, contender: Contender) -> Timing:
    return min((time_process(contender) for _ in range(harness.repeats)), key=lambda t: t.seconds)


def tail(kind: str, items: int, baseline: float, target: str, harness: Harness, work: str) -> None:
    """tailestim is not packaged, so `baseline` is its stated time on this kind of machine."""
    timing = best(
        harness, Contender("msfreq", [harness.msfreq, "tail", sample(harness, kind, items)])
    )
    peer = f"tailestim {baseline:g} s, as stated" if baseline else ""
    lead = f"{baseline / timing.seconds:.0f}x" if baseline else ""
    harness.row(work, str(timing), peer, lead, target)


def compare(kind: str, items: int, harness: Harness, work: str) -> None:
    files = [sample(harness, kind, items, seed) for seed in (1, 2)]
    timing = best(harness, Contender("msfreq", [harness.msfreq, "compare", *files]))
    harness.row(work, str(timing), "", "", "")


def vocabulary(items: int, harness: Harness, work: str) -> None:
    path = sample(harness, "table", items) if items else WORDS
    run: list[Argument] = [harness.msfreq, "vocabulary", path, "--scale", 2, "--json"]
    ours = best(harness, Contender("msfreq", run))
    expected = json.loads(ours.output)["curve"][0]["items"]
    peers, fastest = [], float("inf")
    for name in ("preseqR", "zipfR"):
        timing = best(
            harness, Contender(name, [harness.peer("Rscript"), HERE / "vocabulary.R", name, path])
        )
        found, seconds = map(float, timing.output.split())
        if abs(found / expected - 1) > 0.05:
            harness.disagreements.append(f"{work}: {name} gives {found:g}, not {expected:g}")
        peers.append(f"{name} {timing}, {seconds:.3g} s of it after R's start")
        fastest = min(fastest, timing.seconds)
    harness.row(work, str(ours), "; ".join(peers), f"{fastest / ours.seconds:.1f}x", "2x")


ROWS: dict[str, Callable[[Harness, str], None]] = {
    "Tail index, 1 M Zipf values": partial(tail, "zipf", 10**6, 290, "1,000x"),
    "Tail index, 100,000 real values": partial(tail, "pareto", 10**5, 30, "30x"),
    "Tail index, a table of 30 M Zipf values": partial(
        tail, "table", 3 * 10**7, 0, "follows the rows"
    ),
    "Two datasets, 1 M Zipf values each": partial(compare, "zipf", 10**6),
    "Two datasets, 100,000 real values each": partial(compare, "pareto", 10**5),
    "Distinct items, the words of the Bible": partial(vocabulary, 0),
    "Distinct items, a table of 1 M items": partial(vocabulary, 10**6),
}


def run(harness: Harness) -> None:
    for work, measure in ROWS.items():
        if harness.wants(work):
            measure(harness, work)
