"""msfreq growth, on events whose kernel is known."""

import datetime
import json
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
        model = result["snapshot"]["model"]
        self.assertIn("<svg", (self.folder / "kernel.svg").read_text())
        drawn = self.series("growth", events)
        power = f"j^{{a}}, a = {result['exponent']:.2f}"
        self.assertEqual(set(drawn), {"measured A_{j}", "snapshot δ_{j}", model, power})
        for point, row in zip(drawn["measured A_{j}"], result["kernel"], strict=True):
            for value, key in zip(point, ("degree", "rate", "lower", "upper"), strict=True):
                self.assertAlmostEqual(value / row[key], 1)
        (x, y), rate = drawn[power][0], result["kernel"][0]["rate"]
        self.assertEqual(x, 1)
        self.assertAlmostEqual(y / rate, 1, delta=0.1)
        counts = self.series("growth", events, "--view", "counts")
        self.assertAlmostEqual(counts[model][0][1] / counts["data"][0][1], 1, delta=0.2)
        self.assertIn("input", self.refusal("growth", events, "--series", events, status=2))

    def test_what_is_measured_can_be_regrown_and_measured_again(self):
        truth = ("--power", 0.5, "--fitness", 0.7, "--ageing", 0.7, "--steps", 50000)
        saved = self.output("growth", self.simulated("kernel", *truth), "--json")
        regrow = ("kernel", "--from", self.write("growth.json", saved), "--steps", 50000)
        first, second = json.loads(saved), self.json("growth", self.simulated(*regrow))
        for result in (first, second):
            self.assertEqual(result["causes"], ["degree", "fitness", "age"])
            self.assertAlmostEqual(result["exponent"], 0.5, delta=0.15)
            self.assertAlmostEqual(result["fitness"]["spread"], 0.7, delta=0.1)
            self.assertAlmostEqual(result["ageing"]["exponent"], 0.75, delta=0.15)
        points = self.series("growth", "events.tsv", "--view", "ageing")["fitted curve"]
        self.assertAlmostEqual(points[-1][1] / second["ageing"]["curve"][-1]["rate"], 1)
        self.assertEqual(self.series("growth", "events.tsv", "--view", "fitness")["items"][0][1], 1)
        self.assertIn("kernel", self.refusal("simulate", "mixed", *regrow[1:], status=2))

    def test_a_log_long_enough_to_be_sampled_is_fitted_on_all_its_items(self):
        truth = ("--power", 0.5, "--fitness", 0.7, "--beta", 0.5, "--steps", 1000000)
        events = self.simulated("kernel", *truth)
        options = ("--causes", "degree,fitness", "--threads")
        one, three = (self.json("growth", events, *options, threads) for threads in (1, 3))
        self.assertEqual(one, three)
        # The interval is 0.014 wide. From an eighth of the items it would be about 0.04.
        self.assertLess(one["upper"] - one["lower"], 0.03)
        self.assertAlmostEqual(one["exponent"], 0.5, delta=0.015)
        self.assertAlmostEqual(one["fitness"]["spread"], 0.7, delta=0.015)

    def test_a_kernel_that_is_no_power_is_neither_fitness_nor_age(self):
        for process in (("copying", "--p", 0.5), ("mixed", "--alpha", 0.5)):
            result = self.json("growth", self.simulated(*process, "--steps", 50000))
            self.assertEqual((result["causes"], result["is_power"]), (["degree"], False))
        saved = self.write("growth.json", json.dumps(result))
        regrown = self.simulated("kernel", "--from", saved, "--steps", 50000)
        again = self.json("growth", regrown)
        self.assertAlmostEqual(again["exponent"], result["exponent"], delta=0.03)
        self.assertFalse(again["is_power"])

    def test_the_kernel_of_an_undirected_graph_has_the_scale_of_delta(self):
        events = self.simulated("barabasi-albert", "--links", 2, "--steps", 50000)
        for row in self.json("growth", events, "--causes", "degree")["kernel"][:5]:
            self.assertAlmostEqual(row["rate"] / row["degree"], 0.5, delta=0.03)

    def test_a_later_period_is_explained_with_the_degrees_that_came_before(self):
        events = self.simulated("kernel", "--power", 0.8, "--steps", 60000)
        later = self.json("growth", events, "--since", 30001)
        self.assertAlmostEqual(later["exponent"], 0.8, delta=0.015)
        self.assertEqual((later["events"], later["period"]["earlier_events"]), (30000, 30000))
        lines = events.read_text().splitlines(keepends=True)
        self.write("early.tsv", "".join(lines[:30002]))
        self.write("late.tsv", "".join(lines[:2] + lines[30002:]))
        self.write("initial.tsv", self.output("count", "--top", "all", "early.tsv"))
        resumed = self.json("growth", "late.tsv", "--initial", "initial.tsv")
        self.assertAlmostEqual(resumed["exponent"], later["exponent"], delta=0.001)
        self.assertEqual(resumed["dataset"], later["dataset"])
        early = self.json("growth", events, "--until", 30000)
        self.assertEqual(early["kernel"], self.json("growth", "early.tsv")["kernel"])
        self.assertIn("twice", self.refusal("growth", "late.tsv", "--initial", "early.tsv"))
        other = self.write("other.tsv", "key,degree\nx,3\n")
        self.assertIn("keys", self.refusal("growth", "late.tsv", "--initial", other, status=2))
        self.assertIn("no event", self.refusal("growth", events, "--since", "1e9"))
        self.assertIn("a date", self.refusal("growth", events, "--since", "2024-01-01", status=2))

    def test_a_day_a_month_and_a_year_are_kept_to_their_ends(self):
        start, draw = datetime.datetime(2023, 12, 1, tzinfo=datetime.UTC), random.Random(1)
        hours = [start + datetime.timedelta(hours=hour) for hour in range(24 * 120)]
        rows = "".join(f"page {draw.randrange(99)},{hour.isoformat()}\n" for hour in hours)
        run = ("growth", self.write("events.csv", "page,date\n" + rows))
        for since, until, days in [
            ("2023", "2023", 31),
            ("2024-02", "2024-02", 29),
            ("2024", "2024-01-10", 10),
        ]:
            result = self.json(*run, "--causes", "degree", "--since", since, "--until", until)
            self.assertEqual(result["events"], 24 * days)
        self.assertIn("dates", self.refusal(*run, "--since", 20240101, status=2))
        self.assertIn("2023-12-01 ", self.output(*run, "--windows", 2))
        windows = self.series(*run, "--windows", 2, "--view", "windows")["each window"]
        self.assertAlmostEqual(windows[1][0], 2024.16, delta=0.02)

    def test_fitness_is_written_by_key_with_the_fittest_first(self):
        keys = {"=a_formula_with_a_long_name": 30, "plain": 9} | {f"k{i}": 1 for i in range(40)}
        drawn = random.Random(1).choices(list(keys), list(keys.values()), k=5000)
        events = self.write("events.txt", "\n".join(drawn))
        run = ("growth", events, "--time", "none", "--fitness", "-")
        rows = [line.split("\t") for line in self.output(*run).splitlines()]
        self.assertEqual(
            [row[0] for row in rows[:3]], ["key", "\\x3d" + next(iter(keys))[1:], "plain"]
        )
        self.assertEqual(int(rows[2][2]), drawn.count("plain") - 1)
        self.assertIn("--causes", self.refusal(*run, "--causes", "degree,age", status=2))

    def test_what_cannot_be_measured_is_refused(self):
        events = self.write("events.csv", "item,time\na,1\nb,1\na,1\n")
        self.assertIn("no attachment", self.refusal("growth", events))
        self.assertIn("no such column", self.refusal("growth", "--time", "day", events))
        dated = self.write("dated.csv", "item,time\na,2024-01-01\n")
        self.assertIn("different ways", self.refusal("growth", events, dated))
        for option in ("--causes=age", "--causes=luck", "--windows=51", "--until=soon"):
            self.assertIn(option.split("=")[0], self.refusal("growth", option, events, status=2))
        for option in ("--shift=1", "--unique", "--weight=2", "--degree=both"):
            self.assertIn("does not apply", self.refusal("growth", option, events, status=2))


if __name__ == "__main__":
    unittest.main()
