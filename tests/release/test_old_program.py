"""A program that was compiled against the headers of release 0.1.0 runs on today's library."""

import math
import os
import re
import shlex
import subprocess
import unittest

from support import BUILD, SOURCE, CommandTest

HERE = SOURCE / "tests/release"
LIBS = BUILD / ".libs"


def output_of(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=True, **options).stdout


class OldProgram(CommandTest):
    def test_it_prints_what_it_printed(self):
        program = self.folder / "program"
        compiler = shlex.split(f"{os.environ['MSFREQ_CC']} {os.environ['MSFREQ_CFLAGS']}")
        source, library = HERE / "program-0.1.0.c", LIBS / "libmsfreq.so.0"
        links = f"-Wl,-rpath,{LIBS},--allow-shlib-undefined"
        output_of(*compiler, source, library, links, "-o", program, cwd=self.folder)
        printed = output_of(program, SOURCE / "examples/data/kjv-words.tsv").split()
        expected = (HERE / "program-0.1.0.txt").read_text().split()
        for now, then in zip(printed, expected, strict=True):
            self.assertTrue(now == then or math.isclose(float(now), float(then), rel_tol=1e-6))

    def test_each_of_its_functions_keeps_its_symbol_version(self):
        declared = re.findall(r"(msfreq_\w+)\(", (HERE / "msfreq-0.1.0.h").read_text())
        exported = re.findall(
            r"(\w+)@@MSFREQ_0\.1$", output_of("nm", "-D", LIBS / "libmsfreq.so.0"), re.M
        )
        self.assertEqual(sorted(exported), sorted(declared))


if __name__ == "__main__":
    unittest.main()
