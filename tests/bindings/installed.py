"""Run by a fresh environment that has only the package and what it needs: installed.py [wheel]."""

import re
import sys
from pathlib import Path

import numpy as np

import msfreq

assert Path(msfreq.__file__).is_relative_to(sys.prefix)
assert Path(msfreq.__file__).with_name("py.typed").exists()

random = np.random.default_rng(1)
result = msfreq.fit(random.zipf(2.2, 100_000))
assert abs(result["power-law"].parameters["alpha"] - 2.2) < 0.02
assert result.verdict in repr(result)
matrix = random.random((300, 300))
assert np.allclose(matrix @ np.linalg.inv(matrix), np.eye(300))  # NumPy's own BLAS still works

loaded = set(re.findall(r"/\S+\.so\S*", Path("/proc/self/maps").read_text()))
assert not [path for path in loaded if Path(path).name.startswith("libmsfreq")]
if sys.argv[1:] == ["wheel"]:
    for name in "nlopt", "sleef", "jansson", "utf8proc":
        assert [Path(path).parent.name for path in loaded if name in path] == ["msfreq.libs"], name
    assert len({Path(path).parent for path in loaded if "openblas" in path}) == 2
