"""What the tests of the command share."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(os.environ["MSFREQ_SOURCE"])
BUILD = Path(os.environ["MSFREQ_BUILD"])
AUTOMAKE_SKIP = 77
IS_SANITIZED = "-fsanitize" in os.environ.get("MSFREQ_CFLAGS", "")


def test_data():
    """The folder of real data. Without it, the whole test program is skipped."""
    if not os.environ.get("MSFREQ_TEST_DATA"):
        print("skipped: MSFREQ_TEST_DATA is not set")
        sys.exit(AUTOMAKE_SKIP)
    return Path(os.environ["MSFREQ_TEST_DATA"])


class CommandTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def run_command(self, *arguments, stdin=b"", status=0, **options):
        """Runs msfreq, checks its exit status, and returns its output and its messages."""
        done = subprocess.run(
            [os.environ["MSFREQ"], *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=self.folder,
            check=False,
            **options,
        )
        messages = done.stderr.decode(errors="replace")
        self.assertEqual(done.returncode, status, messages)
        return done.stdout.decode(errors="replace"), messages

    def output(self, *arguments, **options):
        return self.run_command(*arguments, **options)[0]

    def json(self, *arguments, **options):
        return json.loads(self.output(*arguments, "--json", **options))

    def series(self, *arguments):
        """The points of a plot, by the name of their series."""
        found = {}
        for line in self.output(*arguments, "--series", "-").splitlines()[1:]:
            name, *numbers = line.rstrip("\t").split("\t")
            found.setdefault(name, []).append(tuple(map(float, numbers)))
        return found

    def refusal(self, *arguments, status=1, **options):
        """The message of a run that must fail and print no result."""
        output, messages = self.run_command(*arguments, status=status, **options)
        self.assertEqual(output, "")
        return messages
