"""Plots, their series, and the report."""

import html.parser
import math
import os
import resource
import shlex
import shutil
import signal
import struct
import subprocess
import unittest
import urllib.parse
from xml.etree import ElementTree

from support import SOURCE, CommandTest

WORDS = SOURCE / "examples/data/kjv-words.tsv"
PACKAGES = SOURCE / "examples/data/debian-dependents.tsv"
VIEWS = ("counts", "ccdf", "attachment", "residuals", "xmin")


class Page(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.sources, self.text = set(), [], {}
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.sources += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text[self.lasttag] = self.text.get(self.lasttag, "") + data


def limit_file_size():
    os.putenv("GCOV_PREFIX", "/dev/null")  # or a coverage build would leave half its counts
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))


class Pictures(CommandTest):
    def test_the_extension_chooses_the_format(self):
        for name in ("a.svg", "a.PNG", "a.pdf"):
            self.assertIn("Verdict", self.output("fit", WORDS, "--plot", name))
        self.assertTrue(ElementTree.parse(self.folder / "a.svg").getroot().tag.endswith("svg"))
        self.assertEqual(
            struct.unpack(">II", (self.folder / "a.PNG").read_bytes()[16:24]), (1500, 1200)
        )
        self.assertTrue((self.folder / "a.pdf").read_bytes().startswith(b"%PDF"))
        self.assertIn(".svg, .png or .pdf", self.refusal("fit", WORDS, "--plot", "a.jpg", status=2))

    def test_every_view_draws_any_size_of_data_in_a_small_file(self):
        huge = "".join(f"{j}\t{1 + 10**8 // j**2 + j % 3}\n" for j in range(1, 20001))
        for rows in ("1\t2\n2\t1\n", "1000\t5\n1001\t9\n1003\t2\n", huge):
            table = self.write("table.tsv", "degree\tcount\n" + rows)
            for view in VIEWS:
                self.output(
                    "fit", table, "--method", "likelihood", "--view", view, "--plot", "a.svg"
                )
                picture = (self.folder / "a.svg").read_text()
                self.assertLess(len(picture), 150_000)
                self.assertNotIn("nan", picture)

    def test_the_series_are_the_data_and_the_fit(self):
        options = ("fit", WORDS, "--model", "cut-off", "--method", "likelihood", "--xmin", 5)
        document = self.json(*options)
        fit = document["fits"][0]
        b0, b1, _, _, be = fit["coefficients"]
        counts = self.series(*options)
        self.assertEqual(sum(y for _, y in counts["data"]), document["dataset"]["items"])
        for x, y in counts["cut-off"]:
            self.assertAlmostEqual(math.log(y), b0 + b1 * math.log(x) + be * x, places=9)
        ccdf = self.series(*options, "--view", "ccdf")
        self.assertAlmostEqual(ccdf["cut-off"][0][1], dict(ccdf["data"])[5])
        x, residual = self.series(*options, "--view", "residuals")["cut-off"][0]
        self.assertAlmostEqual(10**residual, dict(counts["data"])[x] / dict(counts["cut-off"])[x])
        self.assertAlmostEqual(
            dict(self.series(*options, "--view", "xmin")["cut-off"])[5], fit["ks"]
        )
        _, rule, envelope = self.series(*options, "--view", "attachment").values()
        for (x, rate), (_, bound) in zip(rule, envelope, strict=True):
            self.assertTrue(x < 20 or rate <= bound * (1 + 1e-12))

    def test_count_plots_its_table(self):
        table = self.output("count", WORDS, "--plot", "a.svg")
        rows = [tuple(map(int, row.split())) for row in table.splitlines()]
        self.assertEqual(self.series("count", WORDS)["data"], rows)
        self.assertEqual([tuple(row.values()) for row in self.json("count", WORDS)["table"]], rows)
        self.assertIn("<svg", (self.folder / "a.svg").read_text())
        self.assertIn(
            "there is no view",
            self.refusal("count", WORDS, "--view", "xmin", "--plot", "a.svg", status=2),
        )
        self.assertIn("no items", self.refusal("count", "-", "--plot", "a.svg", stdin="0\n"))

    def test_the_report_stands_alone_and_keeps_names_as_text(self):
        name = "<script>alert('x')<\\script> & \"b\".tsv"
        self.write(name, WORDS.read_bytes())
        arguments = [
            name,
            "--xmin",
            "auto",
            "--bootstrap",
            "9",
            "--seed",
            "42",
            "--report",
            "r.html",
        ]
        verdict = self.output("fit", *arguments).split("Verdict: ")[1]
        page = Page((self.folder / "r.html").read_text())
        self.assertNotIn("script", page.tags)
        self.assertIn(name, page.text["h1"])
        self.assertIn(verdict.splitlines()[0], page.text["p"])
        self.assertIn("seed 42", page.text["p"])
        self.assertEqual(shlex.split(page.text["pre"]), ["msfreq", "fit", *arguments])
        self.assertEqual(len(page.sources), 7)
        for source in page.sources:
            kind, picture = source.split(",", 1)
            self.assertEqual(kind, "data:image/svg+xml")
            self.assertTrue(
                ElementTree.fromstring(urllib.parse.unquote(picture)).tag.endswith("svg")
            )

    def test_each_overlays_the_data_and_the_best_model_of_every_file(self):
        (self.folder / "in").mkdir()
        paths = [
            self.write("in/a.tsv", WORDS.read_bytes()),
            self.write("in/b.tsv", PACKAGES.read_bytes()),
        ]
        expected = {}
        for path in paths:
            alone = self.series("fit", path, "--view", "ccdf")
            for name in "data", self.json("fit", path)["comparison"]["preferred"]:
                expected[f"{path.name}: {name}"] = alone[name]
        self.assertEqual(self.series("fit", "--each", *paths, "--view", "ccdf"), expected)
        table, _ = self.run_command(
            "fit", "--each", *paths, "in/absent", "--plot", "a.svg", status=1
        )
        self.assertIn("b.tsv", table)
        self.assertIn("<svg", (self.folder / "a.svg").read_text())

    @unittest.skipUnless(shutil.which("pdftotext"), "it needs pdftotext")
    def test_the_users_text_is_drawn_as_typed(self):
        def words_drawn(*arguments):
            self.output(*arguments, "--plot", "a.pdf")
            return subprocess.check_output(["pdftotext", self.folder / "a.pdf", "-"], text=True)

        rows = "".join(f"{1 + 1000 // rank}\n" for rank in range(1, 500))
        first, second = (self.write(name, "pop_{2020}\n" + rows) for name in ("x^{2}", "%s.csv"))
        for command in "count", "fit", "tail":
            self.assertIn("pop_{2020}", words_drawn(command, first, "--view", "ccdf"))
        long_title = "A_{b} é " * 30 + "end\x1b"
        drawn = words_drawn(
            "fit", "--each", first, second, "--title", long_title, "--y-label", "y^{%n}"
        )
        for text in "x^{2}", "%s.csv", "pop_{2020}", "y^{%n}", "A_{b}", "end\\x1b":
            self.assertIn(text, drawn)
        self.assertNotIn("pop", words_drawn("fit", first, "--x-label", "people"))
        self.assertIn("degree", words_drawn("fit", "--each", first, WORDS))

    def test_the_size_can_be_set(self):
        for size, pixels in ("3x2.5", (900, 750)), ("20.32x10.16cm", (2400, 1200)):
            self.output("count", WORDS, "--plot", "a.png", "--size", size)
            self.assertEqual(
                struct.unpack(">II", (self.folder / "a.png").read_bytes()[16:24]), pixels
            )

    def test_a_failed_write_leaves_the_old_file(self):
        for option, name in [("--plot", "a.svg"), ("--plot", "a.png"), ("--report", "a.html")]:
            old = self.write(name, "good")
            message = self.refusal("fit", WORDS, option, name, preexec_fn=limit_file_size)
            self.assertIn(f"cannot write {name}", message)
            self.assertEqual(old.read_text(), "good")
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.html", "a.png", "a.svg"])
        self.assertIn("No space", self.refusal("fit", WORDS, "--report", "/dev/full"))
        self.assertIn("No such file", self.refusal("fit", WORDS, "--plot", "missing/a.svg"))

    def test_options_that_cannot_go_together_are_named(self):
        for options, words in [
            (("--view", "ccdf"), "needs --plot"),
            (("--each", "--plot", "a.svg", *[WORDS] * 10), "10 datasets apart"),
            (("--title", "Words"), "need --plot"),
            *(
                (("--plot", "a.svg", "--size", size), "6x4")
                for size in ("6", "6x4px", "1x4", "nanx4")
            ),
            (("--json", "--series", "-"), "standard output"),
            (("--report", WORDS), "overwritten"),
        ]:
            self.assertIn(words, self.refusal("fit", WORDS, *options, status=2))


if __name__ == "__main__":
    unittest.main()
