"""Times whole processes side by side, and prints the results as a Markdown table.

A benchmark module exposes `run(harness)`, which calls `harness.compare` once for each row.

Environment:
  MSFREQ_BUILD      the build folder
  MSFREQ_PEERS      a conda prefix that holds the peers; without it they are looked for on PATH
  MSFREQ_BENCH_DIR  where generated inputs are kept (default: bench/data in the build folder)
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

Argument = str | Path | int


@dataclass(frozen=True)
class Contender:
    """One way to do the work. `answer` reduces its output to what must equal ours."""

    name: str
    command: Sequence[Argument]
    answer: Callable[[str], object] | None = str
    piped_from: Path | None = None


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.3g} s, {self.megabytes:.0f} MB"


def time_process(contender: Contender) -> Timing:
    """Runs a contender once. Its peak memory is never less than that of this small process."""
    command = [str(argument) for argument in contender.command]
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as messages:
        start = time.perf_counter()
        writer = None
        if contender.piped_from:
            writer = subprocess.Popen(["cat", contender.piped_from], stdout=subprocess.PIPE)
        process = subprocess.Popen(
            command,
            stdin=writer.stdout if writer else subprocess.DEVNULL,
            stdout=output if contender.answer else subprocess.DEVNULL,
            stderr=messages,
        )
        if writer and writer.stdout:
            writer.stdout.close()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if writer:
            writer.wait()
        output.seek(0)
        messages.seek(0)
        if process.returncode != 0:
            sys.exit(f"{contender.name} failed:\n{messages.read().decode(errors='replace')}")
        return Timing(seconds, usage.ru_maxrss * 1024 / 1e6, output.read().decode())


class Harness:
    def __init__(self, repeats: int = 3, only: str = "") -> None:
        self.repeats = repeats
        self.only = only
        self.build = Path(os.environ["MSFREQ_BUILD"])
        self.msfreq = self.build / ".libs/msfreq"  # not libtool's wrapper, which is a shell script
        self.folder = Path(os.environ.get("MSFREQ_BENCH_DIR", self.build / "bench/data"))
        self.folder.mkdir(parents=True, exist_ok=True)
        self.disagreements: list[str] = []
        self._has_heading = False

    def wants(self, work: str) -> bool:
        """Whether this row was asked for. Ask before generating its input."""
        return re.search(self.only, work, re.IGNORECASE) is not None

    def peer(self, program: str) -> Path:
        prefix = os.environ.get("MSFREQ_PEERS")
        found = shutil.which(program, path=f"{prefix}/bin" if prefix else None)
        if not found:
            sys.exit(f"{program} is missing: set MSFREQ_PEERS to a conda prefix that has it")
        return Path(found)

    def generated(self, name: str, command: Sequence[Argument]) -> Path:
        """The file `name`, which holds the output of `command`. It is made only once."""
        path = self.folder / name
        if not path.exists():
            print(f"generating {path}", file=sys.stderr)
            unfinished = path.with_name(name + ".part")
            with unfinished.open("wb") as file:
                subprocess.run([str(argument) for argument in command], stdout=file, check=True)
            unfinished.rename(path)
        return path

    def compare(self, work: str, target: str, ours: Contender, *peers: Contender) -> Timing:
        """Prints one row, from the best of several turns each, and returns our timing."""
        contenders = (ours, *peers)
        runs: list[list[Timing]] = [[] for _ in contenders]
        for _ in range(self.repeats):
            for contender, timings in zip(contenders, runs, strict=True):
                timings.append(time_process(contender))
        best, *others = [min(timings, key=lambda run: run.seconds) for timings in runs]
        for peer, timing in zip(peers, others, strict=True):
            if (
                ours.answer
                and peer.answer
                and peer.answer(timing.output) != ours.answer(best.output)
            ):
                self.disagreements.append(f"{work}: {peer.name} gives another answer")
        rivals = "; ".join(
            f"{peer.name} {timing}" for peer, timing in zip(peers, others, strict=True)
        )
        lead = f"{min(run.seconds for run in others) / best.seconds:.1f}x" if others else ""
        self.row(work, str(best), rivals, lead, target)
        return best

    def row(self, work: str, ours: str, peers: str, lead: str, target: str) -> None:
        """Prints a row whose figures were found in some other way."""
        if not self._has_heading:
            print("| Work | msfreq | Peers | Lead over the fastest | Target |")
            print("|---|---|---|---|---|")
            self._has_heading = True
        print(f"| {work} | {ours} | {peers} | {lead} | {target} |", flush=True)


def main(*benchmarks: Callable[[Harness], None]) -> None:
    """Runs benchmarks, and fails if a peer's answer differs from ours."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--repeats", type=int, default=3, help="turns for each contender")
    parser.add_argument("--only", default="", metavar="REGEX", help="the rows to run")
    options = parser.parse_args()
    harness = Harness(options.repeats, options.only)
    for benchmark in benchmarks:
        benchmark(harness)
    if harness.disagreements:
        sys.exit("\n".join(harness.disagreements))
