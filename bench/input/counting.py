"""Counting files, beside Polars and DuckDB. The inputs take 13 GB.

The peers count only the targets of an edge list. msfreq also finds the nodes of in-degree 0, from
the sources, so it reads twice the keys; that row of its answer is left out of the comparison.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness import Argument, Contender, Harness

HERE = Path(__file__).resolve().parent


def positive_rows(table: str) -> list[str]:
    return [row for row in table.splitlines() if not row.startswith("0\t")]


def generated(harness: Harness, kind: str, millions: int) -> Path:
    command: list[Argument] = [
        harness.peer("python3"),
        HERE / "generate.py",
        kind,
        millions * 10**6,
    ]
    return harness.generated(f"{kind}-{millions}M.txt", command)


def msfreq(harness: Harness, *arguments: Argument, piped_from: Path | None = None) -> Contender:
    return Contender("msfreq", [harness.msfreq, "count", *arguments], positive_rows, piped_from)


def polars(harness: Harness, query: str, path: Path) -> Contender:
    name = "Polars + numpy.bincount" if query == "bincount" else "Polars"
    command: list[Argument] = [harness.peer("python3"), HERE / "with_polars.py", query, path]
    return Contender(name, command, positive_rows)


def duckdb(harness: Harness, degrees: str, piped_from: Path | None = None) -> Contender:
    query = f"SELECT degree, count(*) FROM ({degrees}) GROUP BY 1 ORDER BY 1"
    options = ["-list", "-noheader", "-separator", "\t", "-c", query]
    return Contender("DuckDB", [harness.peer("duckdb"), *options], positive_rows, piped_from)


def in_degrees(path: Path | str, kind: str = "BIGINT") -> str:
    columns = f"columns={{'source': '{kind}', 'target': '{kind}'}}"
    edges = f"read_csv('{path}', header=false, delim='\t', auto_detect=false, {columns})"
    return f"SELECT count(*) AS degree FROM {edges} GROUP BY target"


def checksummed(contender: Contender) -> Contender:
    """Keeps a long table out of this process, whose peak memory every later row would inherit."""
    command: list[Argument] = [
        "bash",
        "-c",
        'set -o pipefail; "$@" | cksum',
        "bash",
        *contender.command,
    ]
    return Contender(contender.name, command)


def values(harness: Harness, work: str, kind: str, millions: int, target: str) -> None:
    path = generated(harness, kind, millions)
    contenders = (
        msfreq(harness, path),
        polars(harness, "values", path),
        duckdb(harness, f"SELECT column0 AS degree FROM read_csv('{path}', header=false)"),
    )
    harness.compare(work, target, *map(checksummed, contenders))


def reals(harness: Harness, work: str, millions: int, target: str) -> None:
    path = generated(harness, "reals", millions)
    ours = Contender(
        "msfreq", [harness.build / "bench/input/.libs/read_values", path], positive_rows
    )
    harness.compare(work, target, ours, polars(harness, "reals", path))


def dense(harness: Harness, work: str) -> None:
    path = generated(harness, "dense", 50)
    harness.compare(
        work,
        "4x, under 150 MB",
        msfreq(harness, "--degree", "in", path),
        polars(harness, "bincount", path),
        duckdb(harness, in_degrees(path)),
    )


def hashed(harness: Harness, work: str, kind: str, column_type: str) -> None:
    path = generated(harness, kind, 50)
    harness.compare(
        work,
        "4x DuckDB",
        msfreq(harness, "--degree", "in", path),
        polars(harness, "edges", path),
        duckdb(harness, in_degrees(path, column_type)),
    )


def gzipped(harness: Harness, work: str) -> None:
    path = harness.generated("dense-50M.txt.gz", ["gzip", "-c", generated(harness, "dense", 50)])
    harness.compare(
        work,
        "1.25 times the time of igzip -dc",
        msfreq(harness, "--degree", "in", path),
        Contender("igzip -dc", ["igzip", "-dc", path], answer=None),
        duckdb(harness, in_degrees(path)),
    )


def piped(harness: Harness, work: str) -> None:
    path = generated(harness, "dense", 50)
    harness.compare(
        work,
        "2x",
        msfreq(harness, "--degree", "in", "-", piped_from=path),
        duckdb(harness, in_degrees("/dev/stdin"), piped_from=path),
    )


def ten_times(harness: Harness, work: str) -> None:
    paths = [generated(harness, "dense", 50)] * 10
    harness.compare(
        work, "10x the time, the same memory", msfreq(harness, "--degree", "in", *paths)
    )


def unique(harness: Harness, work: str, kind: str, column_type: str) -> None:
    path = generated(harness, kind, 50)
    query = in_degrees(path, column_type).replace("FROM", "FROM (SELECT DISTINCT * FROM")
    peer = duckdb(harness, query.replace("GROUP BY", ") GROUP BY"))
    harness.compare(work, "3x", msfreq(harness, "--unique", path), peer)


def ratings(harness: Harness, work: str, kind: str, target: str) -> None:
    path = generated(harness, kind, 20)
    harness.compare(
        work,
        target,
        msfreq(harness, "--format", "keys", "--column", "title", "--weight", "plays", path),
        polars(harness, "ratings", path),
        duckdb(harness, f"SELECT sum(plays) AS degree FROM read_csv('{path}') GROUP BY title"),
    )


def text(harness: Harness, work: str) -> None:
    path = generated(harness, "text", 80)
    lines = f"read_csv('{path}', header=false, delim='\t', columns={{'line': 'VARCHAR'}})"
    words = f"SELECT unnest(regexp_extract_all(lower(line), '[\\pL\\pN]+')) AS word FROM {lines}"
    harness.compare(
        work,
        "2x",
        msfreq(harness, "--format", "text", path),
        polars(harness, "text", path),
        duckdb(harness, f"SELECT count(*) AS degree FROM ({words}) GROUP BY word"),
    )


ROWS: dict[str, Callable[[Harness, str], None]] = {
    "100 M Zipf values": partial(values, kind="values", millions=100, target="4x, under 64 MB"),
    "20 M values, half of them distinct": partial(
        values, kind="distinct", millions=20, target="3x"
    ),
    "Reading and sorting 100 M real values": partial(reals, millions=100, target="2x"),
    "Reading and sorting 10 M real values": partial(reals, millions=10, target="under 400 MB"),
    "In-degrees of 50 M edges, 5 M dense ids": dense,
    "The same, ten times over": ten_times,
    "The same, through a pipe": piped,
    "The same, gzipped": gzipped,
    "The same, sparse 64-bit ids": partial(hashed, kind="sparse", column_type="BIGINT"),
    "The same, string ids like user_42": partial(hashed, kind="strings", column_type="VARCHAR"),
    "The same, random string ids": partial(hashed, kind="hashes", column_type="VARCHAR"),
    "The same, long string ids": partial(hashed, kind="long-hashes", column_type="VARCHAR"),
    "Distinct links, dense ids": partial(unique, kind="dense", column_type="BIGINT"),
    "Distinct links, sparse ids": partial(unique, kind="sparse", column_type="BIGINT"),
    "20 M weighted rows of quoted CSV": partial(ratings, kind="ratings", target="2x"),
    "The same, with escaped quotes": partial(ratings, kind="escaped", target="3x"),
    "Words of 500 MB of text": text,
}


def run(harness: Harness) -> None:
    for work, measure in ROWS.items():
        if harness.wants(work):
            measure(harness, work)
