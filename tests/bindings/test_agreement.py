"""C, the command, Python and R give the same JSON. pkg-config and R must find what is installed."""

import json
import re
import subprocess

import numpy as np
import pandas as pd
import pytest

import msfreq

# For each job: the command, its inputs, and the options in the command's words and in Python's.
JOBS = {
    "fit": ("fit", ["words"], "", {}),
    "real": ("fit", ["sizes"], "", {}),
    "paper": ("fit", ["words"], "--paper", {"paper": True}),
    "bootstrap": (
        "fit",
        ["degrees"],
        "--xmin auto --bootstrap 5 --seed 7 --exceed 1e5",
        {"xmin": "auto", "bootstrap": 5, "seed": 7, "exceed": 1e5},
    ),
    "tail": ("tail", ["degrees"], "", {}),
    "compare": ("compare", ["words", "degrees"], "", {}),
    "vocabulary": ("vocabulary", ["words"], "--scale 2", {"scale": 2}),
    "growth": ("growth", ["links"], "--windows 2", {"windows": 2}),
    "simulate": (
        "simulate",
        ["copying"],
        "--steps 5000 --p 0.3 --links 2",
        {"steps": 5000, "p": 0.3, "links": 2},
    ),
}


def output(*line, **options):
    return subprocess.run(line, stdout=subprocess.PIPE, text=True, check=True, **options).stdout


def in_r(value):
    return "TRUE" if value is True else json.dumps(value)


@pytest.fixture(scope="module")
def folder(tmp_path_factory, source, words, degrees):
    folder = tmp_path_factory.mktemp("agreement")
    (folder / "words").symlink_to(words)
    np.savetxt(folder / "degrees", degrees, "%d")
    np.savetxt(folder / "sizes", np.ceil(np.random.default_rng(1).lognormal(5, 2, 2000)) / 64, "%f")
    edges = msfreq.simulate("kernel", 3000, edges=True).edges
    pd.DataFrame(edges).to_csv(folder / "links", index=False)
    flags = output("pkg-config", "--cflags", "--libs", "msfreq").split()
    flags.append("-Wl,-rpath," + output("pkg-config", "--variable=libdir", "msfreq").strip())
    output("cc", source / "tests/bindings/analyses.c", *flags, "-o", folder / "analyses")

    program = ["library(msfreq)"]
    for job, (name, inputs, _, options) in JOBS.items():
        arguments = [*map(in_r, inputs), *(f"{key} = {in_r(options[key])}" for key in options)]
        program.append(f"msfreq_save(msfreq_{name}({', '.join(arguments)}), '{job}.json')")
    for path in "degrees", "sizes":
        program.append(f"msfreq_save(msfreq_fit(scan('{path}'), name = '{path}'), '{path}.json')")
    output("Rscript", "-", input="\n".join(program), cwd=folder)
    return folder


@pytest.mark.parametrize("job", JOBS)
def test_files(job, folder, command, monkeypatch):
    monkeypatch.chdir(folder)
    name, inputs, flags, options = JOBS[job]
    expected = json.loads(output("./analyses", job, *inputs))
    assert command(name, *inputs, *flags.split()) == expected
    assert getattr(msfreq, name)(*inputs, **options).to_dict() == expected
    assert msfreq.load(f"{job}.json").to_dict() == expected


@pytest.mark.parametrize("path", ["degrees", "sizes"])
def test_arrays(path, folder, command, monkeypatch):
    monkeypatch.chdir(folder)
    expected = command("fit", path)
    assert msfreq.fit(np.loadtxt(path), name=path).to_dict() == expected
    assert msfreq.load(f"{path}.json").to_dict() == expected


def test_versions(source):
    description = (source / "bindings/r/DESCRIPTION").read_text()
    assert f"Version: {msfreq.__version__}\n" in description


def test_the_r_manual_runs(source, tmp_path):
    (tmp_path / "examples").symlink_to(source / "examples")
    blocks = re.findall(r"```r\n(.*?)```", (source / "docs/r.md").read_text(), re.S)
    assert "power-law" in output("Rscript", "-", input="".join(blocks), cwd=tmp_path)
