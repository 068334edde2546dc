"""msfreq simulate, as a user runs it."""

import collections
import unittest

from support import CommandTest

PROCESSES = [
    ("mixed", "--alpha", 0.5),
    ("copying", "--p", 0.3, "--links", 2),
    ("kernel", "--power", 0.7, "--offset", 1),
    ("barabasi-albert", "--links", 3, "--start", "star", "--repeats", "allow"),
    ("independent", "--links", 4),
]


def rows(text):
    return [line.split("\t") for line in text.splitlines() if not line.startswith("#")]


class Simulate(CommandTest):
    def save_fit(self, model, *process):
        table = self.output("simulate", *process)
        options = ["--format", "histogram", "--method", "likelihood", "--model", model, "--json"]
        return self.write("fit.json", self.output("fit", *options, "-", stdin=table))

    def test_links_and_degrees_add_up_to_the_table(self):
        for process in PROCESSES:
            with self.subTest(process[0]):
                run = ("simulate", *process, "--steps", 5000, "--seed", 3)
                table = self.output(*run)
                self.assertEqual(self.output(*run, "--edges", "links.tsv"), table)
                self.assertNotEqual(self.output(*run, "--seed", 4), table)
                degrees = collections.Counter(self.output(*run, "--degrees").split())
                self.assertEqual({degree: int(count) for degree, count in rows(table)}, degrees)
                counted = rows(self.output("count", "links.tsv"))
                # A page with no links at all is in no edge list.
                first = 1 if process[0] == "independent" else 0
                self.assertEqual(counted[first:], rows(table)[first:])

    def test_theory_stands_beside_the_table(self):
        table = rows(self.output("simulate", "copying", "--p", 0.3, "--steps", "1e5", "--theory"))
        self.assertEqual(table[0], ["degree", "count", "limit", "mean_field"])
        self.assertEqual(table[1][0], "0")
        self.assertAlmostEqual(float(table[1][2]), 76923.08, places=1)
        self.assertAlmostEqual(int(table[1][1]), 76923, delta=400)
        run = ("simulate", "copying", "--p", 0.5, "--steps", 1000, "--follow", "10,1", "--theory")
        last = rows(self.output(*run))[-1]
        self.assertEqual((last[0], last[4]), ("1000", "9"))

    def test_a_saved_fit_is_regrown_sampled_and_traced_back(self):
        saved = self.save_fit("beta", "mixed", "--alpha", 0.5, "--beta", 0.4)
        for process in ("kernel", "sample", "mixed"):
            limit = self.json("simulate", process, "--from", saved, "--model", "beta")["limit"]
            self.assertLess(limit["ks"], 0.003)
            self.assertAlmostEqual(limit["parameters"]["alpha"], 0.5, delta=0.02)
            self.assertAlmostEqual(limit["parameters"]["beta"], 0.4, delta=0.005)
        self.assertIn("p = 0.", self.run_command("simulate", "copying", "--from", saved)[1])
        self.refusal("simulate", "kernel", "--from", saved, "--edges", saved, status=2)

    def test_a_table_of_rates_is_read_as_people_write_it(self):
        run = ("simulate", "kernel", "--steps", 2000)
        expected = self.output(*run, "--rates", "1,2.5,4")
        for text in (
            "1\n2.5\n4",
            "1\r2.5\r4\r",
            "\ufeffdegree,rate\r\n1,1\r\n2,2.5\r\n3,4\r\n\r\n",
            "#\n1 1\n2\t2.5\n3 4\n",
        ):
            self.assertEqual(self.output(*run, "--table", self.write("rates", text)), expected)
        for text, cause in [
            ("1,5\n2,5\n", "commas"),
            ("rate\n1,5\n2,5\n", "commas"),
            ("1 1\n3 2\n", "count up"),
            ("1\nx\n", "rates:2"),
        ]:
            self.assertIn(cause, self.refusal(*run, "--table", self.write("rates", text)))

    def test_feedback_makes_a_market_unequal_and_unpredictable(self):
        result = self.json("simulate", "market")
        with_feedback, without = result["conditions"]
        self.assertEqual([len(world) for world in with_feedback["choices"]], [48] * 8)
        self.assertGreater(with_feedback["gini"], 2 * without["gini"])
        self.assertGreater(with_feedback["unpredictability"], 2 * without["unpredictability"])
        self.assertEqual(
            self.json("simulate", "market", "--feedback", "off")["conditions"], [without]
        )
        self.assertIn(f"{without['gini']:.3f}", self.output("simulate", "market", "--threads", 7))

    def test_a_plot_shows_the_population_beside_its_limit(self):
        run = ("simulate", "copying", "--p", 0.3, "--steps", 100000)
        self.assertEqual(self.output(*run, "--plot", "grown.pdf"), self.output(*run))
        self.assertEqual((self.folder / "grown.pdf").read_bytes()[:4], b"%PDF")
        rows, drawn = self.json(*run)["table"], self.series(*run)
        self.assertEqual(drawn["data"], [(row["degree"] + 1, row["count"]) for row in rows])
        self.assertAlmostEqual(drawn["beta"][0][1], rows[0]["limit"])
        self.assertAlmostEqual(self.series(*run, "--view", "ccdf")["beta"][1][1], 0.2308, places=4)
        followed = self.series(*run, "--follow", "1,2")
        last = self.output(*run, "--follow", "1,2").splitlines()[-1].split()
        self.assertEqual(followed["item 1"][-1], (int(last[0]), int(last[1])))

    def test_bad_usage_names_its_cause(self):
        for arguments, cause in [
            ("yule", "mixed|copying"),
            ("mixed --p 0.5", "--p does not apply to mixed"),
            ("mixed --alpha 2", "from 0 to 1"),
            ("mixed --steps 1e15", "limit"),
            ("kernel --rates 1,2 --power 2", "cannot be used"),
            ("kernel --power 0.5 --theory", "linear kernel"),
            ("independent --p 0.1 --links 3", "cannot be used"),
            ("independent --p 0.5 --steps 1e9", "limit"),
            ("copying --steps 10 --follow 11", "only 10"),
            ("independent --p 0.1", "needs --steps"),
            ("sample", "--from"),
            ("market --plot market.svg", "no plot"),
            ("mixed --follow 1,2,3,4,5,6,7,8,9,10,11 --series -", "at most 10"),
        ]:
            self.assertIn(cause, self.refusal("simulate", *arguments.split(), status=2))

    def test_a_full_disk_is_a_failure(self):
        self.assertIn("No space", self.refusal("simulate", "mixed", "--edges", "/dev/full"))


if __name__ == "__main__":
    unittest.main()
