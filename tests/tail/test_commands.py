"""msfreq tail, compare and vocabulary."""

import random
import unittest

from support import SOURCE, CommandTest

WORDS = SOURCE / "examples/data/kjv-words.tsv"


class Questions(CommandTest):
    def pareto(self, name, alpha, seed):
        generator = random.Random(seed)
        return self.write(
            name, "".join(f"{generator.paretovariate(alpha - 1)}\n" for _ in range(5000))
        )

    def test_tail_prints_what_its_json_holds(self):
        path = self.pareto("a.txt", 2.5, 1)
        result = self.json("tail", path)
        self.assertEqual(result["class"], "power-law")
        self.assertEqual(
            [each["name"] for each in result["estimates"]],
            ["hill", "moments", "kernel", "likelihood"],
        )
        text = self.output("tail", path)
        self.assertIn(result["verdict"], text)
        for each in result["estimates"]:
            self.assertLess(each["lower"], 2.5)
            self.assertGreater(each["upper"], 2.5)
            self.assertAlmostEqual(each["alpha"], 1 + 1 / each["xi"])
            self.assertRegex(text, rf"{each['name']} +{each['xi']:.3f} +{each['alpha']:.3f}")

    def test_tail_takes_its_options(self):
        path = self.pareto("a.txt", 2.5, 1)
        options = ["--items", 100, "--seed", 9, "--replicates", 50]
        wide = self.json("tail", path, *options)
        narrow = self.json("tail", path, *options, "--level", 0.5)
        self.assertEqual(
            (wide["seed"], wide["replicates"], wide["estimates"][0]["items"]), (9, 50, 100)
        )
        self.assertGreater(narrow["estimates"][0]["lower"], wide["estimates"][0]["lower"])
        self.assertIn("--items 5000", self.refusal("tail", path, "--items", 5000, status=2))
        self.assertIn("--items", self.refusal("tail", path, "--items", 0, status=2))

    def test_too_little_data_is_a_finding(self):
        self.assertIn("too little data", self.output("tail", "-", stdin="1\n1\n2\n4\n"))

    def test_compare_finds_a_difference_only_where_there_is_one(self):
        first, same, other = (
            self.pareto("a", 2.5, 1),
            self.pareto("b", 2.5, 2),
            self.pareto("c", 2, 3),
        )
        for test in ("distribution", "exponent"):
            self.assertGreater(self.json("compare", first, same)[test]["p_value"], 0.05)
            self.assertLess(self.json("compare", first, other)[test]["p_value"], 0.002)
        text = self.output("compare", first, "-", stdin=other.read_text())
        self.assertIn("B has the heavier tail", text)
        self.assertIn("B: standard input", text)

    def test_compare_takes_two_files(self):
        self.assertIn("two files", self.refusal("compare", WORDS, status=2))
        self.assertIn("two files", self.refusal("compare", WORDS, WORDS, WORDS, status=2))
        self.assertIn("only one", self.refusal("compare", "-", "-", status=2))

    def test_vocabulary_counts_the_words_of_a_text(self):
        result = self.json(
            "vocabulary",
            "-",
            "--format",
            "text",
            "--scale",
            "0.5,1",
            "--scale",
            2,
            stdin="to be or not to be",
        )
        self.assertEqual([row["scale"] for row in result["curve"]], [0.5, 1, 2])
        self.assertEqual([row["items"] for row in result["curve"][:2]], [2.5, 4])
        self.assertIn("4 distinct items", result["verdict"])

    def test_vocabulary_refuses_what_cannot_be_known(self):
        self.assertIn("At 10 times the size", self.output("vocabulary", WORDS))
        self.assertRegex(
            self.refusal("vocabulary", WORDS, "--scale", 100), "--scale 100 .* at most 19 times"
        )
        self.assertIn("real values", self.refusal("vocabulary", "-", stdin="1.5\n2\n", status=2))
        self.assertIn(
            "--unit", self.refusal("vocabulary", "-", "--unit", 0.5, stdin="1.5\n2\n", status=2)
        )

    def test_each_command_plots_and_refuses_classes(self):
        runs = {
            "hill": ["tail", WORDS],
            "B": ["compare", WORDS, WORDS],
            "extrapolated": ["vocabulary", WORDS],
        }
        for name, run in runs.items():
            self.assertGreater(len(self.series(*run)[name]), 50)
            self.output(*run, "--plot", "plot.svg")
            self.assertIn("<svg", (self.folder / "plot.svg").read_text())
            self.assertIn("classes", self.refusal(*run, "--top-coded", status=2))
            self.assertIn("no view", self.refusal(*run, "--series", "-", "--view", "x", status=2))

    def test_an_input_is_not_overwritten(self):
        path = self.pareto("a.txt", 2.5, 1)
        before = path.read_text()
        self.refusal("tail", path, "--series", path, status=2)
        self.assertEqual(path.read_text(), before)


if __name__ == "__main__":
    unittest.main()
