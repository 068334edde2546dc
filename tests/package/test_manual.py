"""`make installcheck`: runs the commands, and the code, that the README and the tutorial show."""

import gzip
import os
import re
import subprocess
import unittest
from pathlib import Path

from support import SOURCE, CommandTest

ENVIRONMENT = os.environ | {
    "PATH": f"{Path(os.environ['MSFREQ']).parent}:{os.environ['PATH']}",
    "LD_LIBRARY_PATH": os.environ["MSFREQ_LIBDIR"],
}


class Manual(CommandTest):
    def follow(self, page):
        """Saves each block of C as example.c, runs each of shell, and looks for each of text in
        what the last one printed. Blocks that build the library are CI's own commands."""
        for name in ("examples", "COPYING"):
            (self.folder / name).symlink_to(SOURCE / name)
        self.output("simulate", "copying", "--steps", 50000, "--edges", "made.tsv")
        self.write("links.tsv.gz", gzip.compress((self.folder / "made.tsv").read_bytes()))
        output, shown = "", 0
        for kind, block in re.findall(
            r"^```(\w+)\n(.*?)^```", (SOURCE / page).read_text(), re.M | re.S
        ):
            if kind == "c":
                self.write("example.c", block)
            elif kind == "sh" and not block.startswith(("make ", "autoreconf ")):
                done = subprocess.run(
                    ["bash", "-ec", block],
                    cwd=self.folder,
                    env=ENVIRONMENT,
                    capture_output=True,
                    text=True,
                    check=False,
                )
                self.assertEqual(done.returncode, 0, block + done.stderr)
                output = done.stdout
            elif kind == "text":
                self.assertLessEqual(set(block.splitlines()), set(output.splitlines()))
                shown += 1
        self.assertGreater(shown, 0)

    def test_readme(self):
        self.follow("README.md")

    def test_tutorial(self):
        self.follow("docs/tutorial.md")


if __name__ == "__main__":
    unittest.main(verbosity=2)
