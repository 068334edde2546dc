"""No output destroys a file, and one that cannot be written is refused before any work."""

import os
import subprocess
import unittest

from support import CommandTest

VALUES = "1\n1\n2\n"


class Outputs(CommandTest):
    def shell(self, line, status=0):
        done = subprocess.run(
            ["sh", "-c", f'"$MSFREQ" count {line}'],
            cwd=self.folder,
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr

    def test_a_descriptor_is_added_to_and_never_replaced(self):
        series = self.output("count", self.write("v", VALUES), "--series", "-")
        (self.folder / "link").symlink_to("/dev/stdout")
        for ending in ("/dev/stdout >>", "link >>", "/dev/stderr 2>>", "/dev/fd/5 5>>"):
            with self.subTest(ending):
                log = self.write("log", "old\n")
                self.shell(f"v --quiet --series {ending} log")
                self.assertTrue(log.read_text().startswith("old\n" + series))

    def test_an_input_is_never_an_output(self):
        values = self.write("w", VALUES)
        (self.folder / "soft").symlink_to("w")
        os.link(values, self.folder / "hard")
        for line in (
            "- --series w < w",
            "/dev/stdin --series w < w",
            "w --series soft",
            "w --series hard",
            "w --series /dev/fd/5 5>> w",
            "w >> w",
        ):
            with self.subTest(line):
                self.assertIn("input", self.shell(line, status=2))
                self.assertEqual(values.read_text(), VALUES)

    def test_two_outputs_are_never_one_file(self):
        (self.folder / "link").symlink_to("f.svg")
        for other in ("f.svg", "./f.svg", "link"):
            self.assertIn("two outputs", self.shell(f"absent --plot f.svg --series {other}", 2))
        self.assertIn("standard output", self.shell("absent --series log >> log", 2))

    def test_a_dangling_link_is_followed(self):
        (self.folder / "sub").mkdir()
        link = self.folder / "sub" / "link"
        link.symlink_to("../made")
        series = self.output("count", self.write("v", VALUES), "--series", "-")
        self.output("count", "v", "--series", "sub/link")
        self.assertTrue(link.is_symlink())
        self.assertEqual((self.folder / "made").read_text(), series)

    def test_an_unwritable_output_is_refused_before_the_input_is_opened(self):
        (self.folder / "loop").symlink_to("loop")
        (self.folder / "astray").symlink_to("no/such")
        for path in ("no/such", "astray", "loop", ".", "new/", "/dev/fd/9", "x" * 300):
            with self.subTest(path):
                self.assertIn("cannot write", self.refusal("count", "absent", "--series", path))
        self.assertEqual(sorted(os.listdir(self.folder)), ["astray", "loop"])


if __name__ == "__main__":
    unittest.main()
