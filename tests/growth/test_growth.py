"""msfreq growth, on events whose kernel is known."""

import datetime
import random
import unittest

from support import CommandTest


class Growth(CommandTest):
    def simulated(self, *process):
        self.output("simulate", *process, "--edges", "events.tsv")
        return self.folder / "events.tsv"

    def test_a_million_events_give_back_the_exponent(self):
        for power in (0.5, 0.8, 1.0):
            result = self.json("growth", self.simulated("kernel", "--power", power))
            self.assertEqual(result["events"], 1000000)
            self.assertAlmostEqual(result["exponent"], power, delta=0.02)
            self.assertAlmostEqual(result["exponent"], power, delta=4 * result["standard_error"])
            if power < 1:
                self.assertAlmostEqual(result["snapshot"]["exponent"], power, delta=0.02)

    def test_the_links_of_one_node_are_one_moment(self):
        events = self.simulated("barabasi-albert", "--links", 4, "--power", 0.7, "--steps", 50000)
        result = self.json("growth", events)
        self.assertEqual(result["moments"], 49999)
        self.assertAlmostEqual(result["exponent"], 0.7, delta=4 * result["standard_error"])
        table = self.output("growth", events)
        self.assertIn(f"a = {result['exponent']:.4f}", table)
        self.assertIn("tied", table)

    def test_shuffled_rows_with_dates_and_names_give_the_same_result(self):
        events = self.simulated("copying", "--links", 2, "--steps", 3000)
        start = datetime.datetime(2023, 12, 30, tzinfo=datetime.UTC)
        lines = []
        for line in events.read_text().splitlines()[2:]:
            _, target, step = line.split()
            zone = datetime.timezone(datetime.timedelta(hours=len(lines) % 5 - 2))
            time = (start + datetime.timedelta(hours=int(step))).astimezone(zone)
            lines.append(f'{time.isoformat()},"page, number {target}"\r\n')
        random.Random(1).shuffle(lines)
        first = self.write("first.csv", "Seen,Page\r\n" + "".join(lines[:1000]))
        second = self.write("second.csv", "Seen,Page\r\n" + "".join(lines[1000:]))
        dated = self.json("growth", first, second)
        self.assertEqual(dated, self.json("growth", second, first, "--threads", 3))
        numbered = self.json("growth", "--column", 2, "--format", "keys", "--time", 3, events)
        for key in ("causes", "exponent", "kernel", "dataset"):
            self.assertEqual(dated[key], numbered[key])
        for first, second in zip(dated["explanations"], numbered["explanations"], strict=True):
            self.assertAlmostEqual(first["exponent"], second["exponent"], places=3)

    def test_rows_without_times_get_no_exponent_unless_they_are_said_to_be_in_order(self):
        events = self.simulated("kernel", "--steps", 5000)
        bare = "".join(line.split()[1] + "\n" for line in events.read_text().splitlines()[2:])
        self.assertIn("--time none", self.refusal("growth", "-", stdin=bare))
        result = self.json("growth", "-", "--time", "none", stdin=bare)
        timed = self.json("growth", events)
        self.assertFalse(result["has_times"])
        for key in ("explanations", "kernel"):
            self.assertEqual(result[key], timed[key])
        run = ("growth", "-", "--time", "none", "--model", "poisson")
        self.assertIn("no times", self.output(*run, stdin=bare))
        self.assertIn("times", self.refusal(*run, "--since", 5, stdin=bare, status=2))

    def test_the_links_of_a_regrown_tail_have_its_degrees_and_its_rule(self):
        table = self.output("simulate", "mixed", "--beta", 0.3)
        options = ("--format", "histogram", "--model", "yule-simon", "--xmin", 30, "--json")
        saved = self.write("fit.json", self.output("fit", *options, "-", stdin=table))
        run = ("simulate", "kernel", "--from", saved, "--steps", 100000)
        self.assertEqual(self.output(*run, "--edges", "links"), self.output("count", "links"))
        self.assertAlmostEqual(self.json("growth", "links")["exponent"], 1, delta=0.02)

    def test_the_plot_shows_the_kernel_beside_the_snapshot(self):
        events = self.simulated("kernel", "--power", 0.8, "--steps", 50000)
        result = self.json("growth", events, "--plot", "kernel.svg")
        self.assertIn("<svg", (self.folder / "kernel.svg").read_text())
        drawn = self.series("growth", events)
        power = f"j^{{a}}, a = {result['exponent']:.2f}"
        self.assertEqual(set(drawn), {"measured A_{j}", "snapshot δ_{j}", "cubic-cut-off", power})
        for point, row in zip(drawn["measured A_{j}"], result["kernel"], strict=True):
            for value, key in zip(point, ("degree", "rate", "lower", "upper"), strict=True):
                self.assertAlmostEqual(value / row[key], 1)
        (x, y), rate = drawn[power][0], result["kernel"][0]["rate"]
        self.assertEqual(x, 1)
        self.assertAlmostEqual(y / rate, 1, delta=0.1)
        counts = self.series("growth", events, "--view", "counts")
        self.assertAlmostEqual(counts["cubic-cut-off"][0][1] / counts["data"][0][1], 1, delta=0.2)
        self.assertIn("input", self.refusal("growth", events, "--series", events, status=2))

    def test_what_cannot_be_measured_is_refused(self):
        events = self.write("events.csv", "item,time\na,1\nb,1\na,1\n")
        self.assertIn("no attachment", self.refusal("growth", events))
        self.assertIn("no such column", self.refusal("growth", "--time", "day", events))
        dated = self.write("dated.csv", "item,time\na,2024-01-01\n")
        self.assertIn("different ways", self.refusal("growth", events, dated))
        for option in ("--shift=1", "--unique", "--weight=2", "--degree=both"):
            self.assertIn("does not apply", self.refusal("growth", option, events, status=2))


if __name__ == "__main__":
    unittest.main()
