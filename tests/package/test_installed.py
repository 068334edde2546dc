"""`make installcheck`: the examples, man pages and completion, against an installed copy."""

import os
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from interface import FUNCTIONS
from support import SOURCE, CommandTest

EXAMPLES = SOURCE / "examples"
WORDS = EXAMPLES / "data/kjv-words.tsv"
LIBDIR, DATADIR = Path(os.environ["MSFREQ_LIBDIR"]), Path(os.environ["MSFREQ_DATADIR"])
ENVIRONMENT = os.environ | {"LD_LIBRARY_PATH": str(LIBDIR)}


class Installed(CommandTest):
    def shell(self, script, environment=ENVIRONMENT):
        done = subprocess.run(
            ["bash", "-ec", script],
            cwd=self.folder,
            env=environment,
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def require(self, what, is_present):
        if not is_present and os.environ.get("CI"):
            self.fail(f"{what} is missing")
        if not is_present:
            self.skipTest(f"{what} is missing")

    def assert_agrees_with_the_command(self, output):
        fit = self.json("fit", WORDS, "--model", "cubic-cut-off")["fits"][0]
        self.assertIn(f"NRMSE = {fit['nrmse']:.4f}, nu = {fit['attachment']['nu']:.4f}\n", output)

    def test_c(self):
        self.shell(f"cc {EXAMPLES}/fit.c $(pkg-config --cflags --libs msfreq) -o fit")
        self.assert_agrees_with_the_command(self.shell(f"./fit {WORDS}"))
        self.assertIn("missing.txt", self.shell("! ./fit missing.txt 2>&1"))

    def test_c_linked_statically(self):
        flags = "pkg-config --static --cflags --libs msfreq | sed s/-lmsfreq/-l:libmsfreq.a/"
        self.shell(f"cc {EXAMPLES}/fit.c -o fit $({flags})")
        self.assertNotIn("libmsfreq", self.shell("ldd fit"))
        self.assert_agrees_with_the_command(self.shell(f"./fit {WORDS}", os.environ))

    def test_cpp(self):
        self.require("a C++ compiler", shutil.which("c++"))
        self.shell(f"c++ -std=c++23 {EXAMPLES}/fit.cpp $(pkg-config --cflags --libs msfreq) -o fit")
        self.assert_agrees_with_the_command(self.shell(f"./fit {WORDS}"))

    def test_cmake(self):
        self.require("CMake", shutil.which("cmake"))
        self.assert_agrees_with_the_command(
            self.shell(f"cmake -S {EXAMPLES}/cmake -B . && cmake --build . && ./fit {WORDS}")
        )

    def test_python(self):
        verdict = self.json("fit", WORDS)["comparison"]["verdict"]
        self.assertEqual(self.shell(f"{sys.executable} {EXAMPLES}/fit.py {WORDS}"), verdict + "\n")

    def test_pipeline(self):
        output = self.shell(
            f"cc {EXAMPLES}/pipeline.c $(pkg-config --cflags --libs msfreq) && ./a.out"
        )
        new, nu, data, regrown = map(float, re.findall(r"\d\.\d+", output))
        self.assertEqual(new, 0.30)
        self.assertAlmostEqual(nu, 0.96, delta=0.03)
        self.assertLess(max(data, regrown), 0.01)

    def test_every_function_has_a_man_page(self):
        for function in FUNCTIONS:
            page = (DATADIR / f"man/man3/{function.name}.3").read_text()
            self.assertIn(f".SS {function.name}\n", page)

    def test_completion(self):
        def offers(*words):
            return self.shell(
                f". {DATADIR}/bash-completion/completions/msfreq;"
                f"COMP_WORDS=($MSFREQ {' '.join(words)});"
                f'COMP_CWORD={len(words)}; _msfreq; echo "${{COMPREPLY[@]}}"'
            ).split()

        self.assertEqual(offers("f"), ["fit"])
        self.assertEqual(offers("fit", "--boo"), ["--bootstrap"])
        self.assertEqual(offers("count", "--format", "=", "h"), ["histogram"])
        self.assertEqual(offers("fit", "--model", "beta,cub"), ["beta,cubic-cut-off"])
        for process in offers("simulate", "''"):
            self.assertIn(process, self.output("simulate", "--help"))


if __name__ == "__main__":
    unittest.main(verbosity=2)
