"""Growth on real data: measuring time-stamped files, and regrowing fitted models."""

import collections
import math
import os
import statistics
import unittest

from support import CommandTest, test_data

DATA = test_data() / "data"


class TimedFiles(CommandTest):
    def test_the_snapshot_is_the_table_that_counting_gives(self):
        for name, options, table in [
            ("CollegeMsg.txt", [], "collegeMsg.i"),
            ("CollegeMsg.txt", ["--degree", "out"], "collegeMsg.o"),
            ("soc-sign-bitcoinotc.csv", [], "bitcoinOTC.i"),
            ("ml-latest-small_ratings.csv", [], "movieLensSmall.i"),
            ("ml-latest-small_ratings.csv", ["--column", "userId"], "movieLensSmall.o"),
            ("pafit_coauthor_timed.tsv", ["--undirected"], "pafitCoauthor"),
        ]:
            with self.subTest(table):
                result = self.json("growth", "--causes=degree", *options, DATA / "files" / name)
                counted = self.json("fit", "--format", "histogram", frequencies(table))["dataset"]
                for key in ("items", "size", "max_degree", "distinct_degrees"):
                    self.assertEqual(result["dataset"][key], counted[key])
                self.assertLess(result["moments"], result["events"])
                self.assertLess(result["standard_error"], 0.05)
                for row in result["kernel"]:
                    self.assertTrue(row["lower"] < row["rate"] < row["upper"], row)

    def test_the_networks_of_pafit_give_their_exponent_and_their_fitness(self):
        def table(path):
            return [line.split("\t") for line in path.read_text().splitlines()[1:]]

        for name, exponent, correlation in [("linear", 1, 0.86), ("sublinear", 0.5, 0.88)]:
            links = DATA / "growth" / f"pafit-{name}.tsv"
            result = self.json("growth", links, "--fitness", "fitness.tsv")
            self.assertEqual(result["causes"], ["degree", "fitness"])
            self.assertAlmostEqual(result["exponent"], exponent, delta=0.06)
            gained = collections.Counter(target for _, target, _ in table(links))
            truth = dict(table(DATA / "growth" / f"pafit-{name}-fitness.tsv"))
            found = [row for row in table(self.folder / "fitness.tsv") if gained[row[0]] >= 5]
            columns = [float(row[1]) for row in found], [float(truth[row[0]]) for row in found]
            self.assertGreaterEqual(statistics.correlation(*columns), correlation)

    def test_the_links_of_one_paper_do_not_pass_for_a_falling_kernel(self):
        result = self.json("growth", "--undirected", DATA / "files" / "pafit_coauthor_timed.tsv")
        self.assertGreater(result["echoes"], result["attachments"] / 3)
        self.assertEqual((result["finding"], result["separated"]), ("unclear", False))

    def test_a_file_sorted_by_id_gets_no_exponent(self):
        self.assertIn("--time none", self.refusal("growth", DATA / "files" / "Wiki-Vote.txt"))


def frequencies(name):
    return DATA / "frequencies" / f"{name}.tsv"


class RoundTrip(CommandTest):
    def regrow(self, name, steps):
        """The KS distance from the default cubic-cut-off fit, and the number of items grown."""
        options = ["--format", "histogram", "--model", "cubic-cut-off", "--json"]
        saved = self.write("fit.json", self.output("fit", *options, frequencies(name)))
        result = self.json("simulate", "kernel", "--from", saved, "--steps", steps)
        return result["limit"]["ks"], result["dataset"]["items"]

    def test_a_short_run_comes_near_its_model(self):
        for name in ("bookCrossing.i", "condmat2005", "erdos", "usPatents.i", "csn_words"):
            self.assertLess(self.regrow(name, "3e6")[0], 0.01, name)

    @unittest.skipUnless(os.environ.get("MSFREQ_FULL_ROUND_TRIP"), "make round-trip runs it")
    def test_every_dataset_after_1e8_steps(self):
        """Prints each distance. Where there are few items, sampling noise alone passes 0.01."""
        names = sorted(path.stem for path in (DATA / "frequencies").glob("*.tsv"))
        near = 0
        print("dataset\tks\titems\tsampling_noise")
        for name in names:
            distance, items = self.regrow(name, "1e8")
            near += distance < 0.01
            print(f"{name}\t{distance:.5f}\t{items}\t{0.87 / math.sqrt(items):.5f}", flush=True)
        self.assertGreaterEqual(near, 0.85 * len(names))


if __name__ == "__main__":
    unittest.main()
