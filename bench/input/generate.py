"""Writes one seeded benchmark input to standard output: generate.py KIND ROWS."""

import sys
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import numpy.typing as npt
import polars as pl

NODES = 5_000_000
VOCABULARY = 1_000_000
BATCH = 5_000_000

random = np.random.default_rng(1)


def batches(rows: int) -> Iterator[int]:
    return (min(BATCH, rows - done) for done in range(0, rows, BATCH))


def skewed(items: int, power: float, size: int) -> npt.NDArray[np.int64]:
    """Ranks below `items`, the low ones commonest."""
    return (items * random.random(size) ** power).astype(np.int64)


def write_values(draw: Callable[[int], npt.NDArray[np.generic]], rows: int) -> None:
    for size in batches(rows):
        pl.DataFrame({"value": draw(size)}).write_csv(sys.stdout.buffer, include_header=False)


def links(ids: pl.Series, size: int) -> pl.DataFrame:
    ends = {"source": skewed(NODES, 2, size), "target": skewed(NODES, 3, size)}
    return pl.DataFrame({name: ids.gather(ranks) for name, ranks in ends.items()})


def write_edges(ids: pl.Series, rows: int) -> None:
    for size in batches(rows):
        links(ids, size).write_csv(sys.stdout.buffer, include_header=False, separator="\t")


def hexadecimal_ids(digits: int) -> pl.Series:
    text = random.bytes(NODES * digits // 2).hex()
    return pl.Series(text[start : start + digits] for start in range(0, len(text), digits))


def dense_ids() -> pl.Series:
    return pl.Series(random.permutation(NODES))


def write_ratings(title: str, rows: int) -> None:
    """Quoted CSV with a header, a comma inside each title, and a weight."""
    ids = dense_ids()
    for number, size in enumerate(batches(rows)):
        links(ids, size).select(
            user=pl.format("u{}", "source"),
            title=pl.format(title, "target"),
            plays=pl.Series(random.integers(1, 100, size)),
        ).write_csv(sys.stdout.buffer, include_header=number == 0, quote_style="non_numeric")


def write_text(words: int) -> None:
    """Lines of ten words from a Zipf vocabulary. Frequent words are short, and 2% have accents."""
    letters = np.array(list("etaoinshrdlcumwfgypbvk"))
    spellings = random.choice(letters, (VOCABULARY, 16)).view("U16").ravel()
    lengths = 1 + np.log(np.arange(2, VOCABULARY + 2)) / 2 + random.exponential(1.0, VOCABULARY)
    vocabulary = pl.Series(
        word[: int(length)] + ("é" if rank % 50 == 49 else "")
        for rank, (word, length) in enumerate(zip(spellings.tolist(), lengths, strict=True))
    )
    for size in batches(words):
        ranks = (VOCABULARY ** random.random((10, size // 10))).astype(np.int64) - 1
        columns = [vocabulary.gather(column) for column in ranks]
        columns[0] = columns[0].str.to_titlecase()
        columns[4] += ","
        columns[9] += "."
        pl.DataFrame({str(i): column for i, column in enumerate(columns)}).write_csv(
            sys.stdout.buffer, include_header=False, separator=" ", quote_style="never"
        )


WRITERS: dict[str, Callable[[int], None]] = {
    "values": partial(write_values, lambda size: random.zipf(2.0, size)),
    "distinct": partial(write_values, lambda size: skewed(10 * NODES, 3, size)),
    "reals": partial(write_values, lambda size: 1 + random.pareto(1.5, size)),
    "dense": lambda rows: write_edges(dense_ids(), rows),
    "sparse": lambda rows: write_edges(pl.Series(random.integers(0, 2**63, NODES)), rows),
    "strings": lambda rows: write_edges("user_" + dense_ids().cast(pl.String), rows),
    "hashes": lambda rows: write_edges(hexadecimal_ids(12), rows),
    "long-hashes": lambda rows: write_edges(hexadecimal_ids(24), rows),
    "ratings": partial(write_ratings, "Night {}, The"),
    "escaped": partial(write_ratings, '"Night" {}, The'),
    "text": write_text,
}

if __name__ == "__main__":
    WRITERS[sys.argv[1]](int(sys.argv[2]))
