"""These tests run against an installed package. $MSFREQ names the command."""

import contextlib
import json
import os
import subprocess
import sys
from pathlib import Path

import matplotlib
import numpy as np
import pandas as pd
import pytest

SOURCE = Path(__file__).resolve().parents[2]
matplotlib.use("agg")


@pytest.fixture(scope="session")
def source():
    return SOURCE


@pytest.fixture(scope="session")
def words():
    return SOURCE / "examples/data/kjv-words.tsv"


@pytest.fixture(scope="session")
def shared():
    folder = Path(os.environ.get("MSFREQ_TEST_DATA") or "/nonexistent")
    if not (folder / "data").is_dir():
        pytest.skip("MSFREQ_TEST_DATA is not set")
    return folder


@pytest.fixture(scope="session")
def command():
    def json_of(*arguments):
        line = [os.environ["MSFREQ"], *map(str, arguments), "--json"]
        return json.loads(subprocess.run(line, stdout=subprocess.PIPE, check=True).stdout)

    return json_of


@pytest.fixture(scope="session")
def degrees():
    return np.random.default_rng(1).zipf(2.2, 5000)


@pytest.fixture(scope="session")
def links(tmp_path_factory):
    """The same links as Parquet in links/, and as links.csv. Some lack a target."""
    random, rows = np.random.default_rng(2), 20_000
    frame = pd.DataFrame(
        {
            "source": random.integers(0, 300, rows),
            "target": pd.array(random.zipf(1.6, rows) % 5000, "Int64"),
            "bytes": random.integers(0, 50, rows),
            "site": random.choice(["north", "south", "west"], rows),
        }
    )
    frame.loc[::500, "target"] = None
    frame["page"] = "page " + frame["target"].astype("string")
    folder = tmp_path_factory.mktemp("links")
    (folder / "links").mkdir()
    for part in range(4):
        frame[part::4].to_parquet(folder / f"links/{part}.parquet", index=False, compression=None)
    frame.to_csv(folder / "links.csv", index=False)
    return folder


@pytest.fixture(scope="session")
def spark(tmp_path_factory, links):
    """A master, two workers and their two executor processes, all on loopback."""
    import pyspark
    from pyspark.sql import SparkSession

    # A worker starts executors from Spark's home, and keeps their files there.
    home = tmp_path_factory.mktemp("spark")
    for folder in ("bin", "jars", "python"):
        (home / folder).symlink_to(Path(pyspark.__file__).parent / folder)
    os.environ.update(
        PYSPARK_PYTHON=sys.executable,
        SPARK_HOME=str(home),
        SPARK_SCALA_VERSION="2.13",
        SPARK_LOCAL_IP="127.0.0.1",
        SPARK_LOCAL_HOSTNAME="127.0.0.1",
        SPARK_LOCAL_DIRS=str(home),
        JAVA_TOOL_OPTIONS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",  # these start soonest
    )
    settings = {
        "spark.master": "local-cluster[2,1,1024]",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.shuffle.partitions": "4",
        "spark.sql.warehouse.dir": str(home / "warehouse"),
        "spark.scheduler.minRegisteredResourcesRatio": "1",
        "spark.scheduler.maxRegisteredResourcesWaitingTime": "300s",
    }
    with contextlib.chdir(links):  # where the manual's example looks
        session = SparkSession.builder.config(map=settings).getOrCreate()
    yield session
    session.stop()


@pytest.fixture
def ax():
    from matplotlib.figure import Figure

    return Figure().add_subplot()
