"""`msfreq fit`, as a user meets it."""

import array
import csv
import json
import math
import os
import re
import unittest

from support import SOURCE, CommandTest

WORDS = SOURCE / "examples/data/kjv-words.tsv"


class Fit(CommandTest):
    def test_the_verdict_leads_and_all_fits_on_one_screen(self):
        text = self.output("fit", WORDS)
        self.assertRegex(text, r"^Verdict: The best simple model is log-normal .*\nIt describes")
        for model in ("beta", "power-law", "log-normal", "cut-off", "cubic-cut-off"):
            self.assertRegex(text, rf"\n{model} +[\d.]+ +0\.\d{{4}} +\d\.\d\d +(yes|no) ")
        self.assertLessEqual(len(text.splitlines()), 24)
        self.assertEqual((text.count("degree^"), text.count("nu")), (1, 0))

    def test_details_add_every_pair_and_the_papers_errors(self):
        text = self.output("fit", WORDS, "--details")
        self.assertEqual(len(re.findall(r" (vuong|nested) ", text)), 28)
        self.assertRegex(text, r"eps_p +eps_delta +nu")
        self.assertRegex(text, r"log-normal +sigma +3\.19\d+ +0\.07\d+")

    def test_json_has_the_promised_keys(self):
        document = self.json("fit", WORDS)
        self.assertLessEqual({"items", "size", "max_degree", "zeros"}, document["dataset"].keys())
        keys = "model method converges coefficients log_theta nrmse ks log_likelihood xmin p_value"
        for fit in document["fits"]:
            self.assertLessEqual({*keys.split(), "parameters", "attachment"}, fit.keys())
            self.assertLessEqual({"tail_factor", "describes", "weighting"}, fit.keys())
        self.assertEqual(document["comparison"]["finding"], "described")
        beta, power, _, _, cubic, *_ = document["fits"]
        self.assertIsNone(beta["coefficients"])
        self.assertEqual(power["parameters"]["alpha"], -power["coefficients"][1])
        self.assertEqual(
            (power["converges"], power["log_theta"], power["attachment"]), (False, None, None)
        )
        self.assertLessEqual({"nu", "eps_p", "eps_delta"}, cubic["attachment"].keys())

    def test_a_search_puts_every_model_on_the_power_laws_range(self):
        alone = self.json("fit", WORDS, "--model", "power-law", "--xmin", "auto")["fits"][0]
        document = self.json("fit", WORDS, "--xmin", "auto")
        self.assertEqual(len(document["fits"]), 8)
        self.assertEqual({fit["xmin"] for fit in document["fits"]}, {alone["xmin"]})
        self.assertEqual(len(document["comparison"]["tests"]), 28)
        best = min(document["fits"], key=lambda fit: fit["bic"])
        self.assertEqual(document["comparison"]["preferred"], best["model"])

    def test_the_scan_has_its_minimum_at_the_chosen_xmin(self):
        options = ("fit", WORDS, "--model", "cut-off", "--xmin-range", "5:40")
        heading, *rows = [
            line.split("\t") for line in self.output(*options, "--scan", "-").splitlines()
        ]
        self.assertEqual(heading, ["xmin", "ks", "alpha", "lambda"])
        self.assertEqual([int(row[0]) for row in rows], list(range(5, 41)))
        best = min(rows, key=lambda row: float(row[1]))
        self.assertEqual(self.json(*options)["fits"][0]["xmin"], int(best[0]))

    def test_one_seed_gives_the_same_bytes_on_any_threads(self):
        options = ("fit", WORDS, "--xmin", "auto", "--bootstrap", 30, "--seed", 7, "--json")
        outputs = {self.output(*options, "--threads", threads) for threads in (1, 2, 7)}
        self.assertEqual(len(outputs), 1)

    def test_a_bootstrap_reports_intervals_and_degenerate_replicates(self):
        values = "9 8 3 3 2 2 2 1 1 1 1 1 1".replace(" ", "\n")
        text = self.output("fit", "-", "--xmin", "auto", "--bootstrap", 100, stdin=values)
        self.assertRegex(text, r"\d+ of 100 replicates for the p-value were degenerate")
        self.assertRegex(text, r"power-law +xmin +\d+ +- +\d+ to \d+")
        self.assertNotIn("plausible", text)
        text = self.output("fit", WORDS, "--xmin", "auto", "--bootstrap", 20)
        self.assertIn("goodness of fit p =", text)
        self.assertIn("quote the interval of the bootstrap", text)
        fit = self.json(
            "fit", WORDS, "--model", "cut-off", "--bootstrap", 50, "--only", "intervals"
        )["fits"][0]
        self.assertIsNone(fit["p_value"])
        nu = fit["bootstrap"]["intervals"]["nu"]
        self.assertLess(nu["lower"], nu["upper"])

    def test_zeros_are_reported_and_small_data_are_explained(self):
        text = self.output("fit", "-", "--method", "likelihood", stdin="8\n8\n3\n0\n0\n0\n0\n")
        self.assertIn("4 more of degree 0", text)
        self.assertRegex(text, r"cubic-cut-off +not fitted: too few distinct degrees")
        self.assertIn(
            "no finite estimate exists", self.refusal("fit", "-", stdin="1\n1\n1\n1\n1\n")
        )

    def test_each_gives_a_row_even_to_a_file_that_cannot_be_read_or_fitted(self):
        files = (self.write("=flat.txt", "1\n1\n"), "missing.txt", WORDS)
        files = (files[0].name, *files[1:])
        text, messages = self.run_command("fit", "--each", *files, status=1)
        rows = text.splitlines()
        self.assertIn("no finite estimate", rows[1])
        self.assertIn("No such file", rows[2])
        self.assertRegex(rows[3], r"12544 +1 +12544 +described +log-normal .* mu=-1\.986±0\.22")
        self.assertIn("flat.txt: no finite estimate", messages)

        text = self.output("fit", "--each", "--tsv", *files, status=1)
        flat, missing, words = csv.DictReader(text.splitlines(), delimiter="\t")
        self.assertEqual((flat["file"], missing["items"], words["error"]), ("'=flat.txt", "", ""))
        self.assertAlmostEqual(float(words["sigma_se"]), 0.076, delta=0.001)
        documents = self.json("fit", "--each", *files, status=1)
        self.assertEqual([bool(each["comparison"]) for each in documents], [False, False, True])

    def test_each_by_least_squares_has_a_column_for_each_model(self):
        rows = self.output("fit", "--each", "--method", "least-squares", WORDS).splitlines()
        self.assertRegex(rows[1], r"kjv-words.tsv +0\.\d{3}.* cubic-cut-off .* b1=-0\.935")

    def test_a_huge_seed_can_be_repeated_from_the_output(self):
        options = ("fit", WORDS, "--model", "beta", "--bootstrap", 5, "--seed")
        first = self.json(*options, 2**63 + 1)
        self.assertEqual(self.json(*options, first["settings"]["seed"]), first)

    def test_a_given_xmin_agrees_with_a_chosen_one(self):
        rows = "".join(f"{j} {round(1e8 * max(j, 7) ** -2.5)}\n" for j in range(1, 400))
        table = self.write("table.txt", rows)
        options = (
            "fit",
            table,
            "--format",
            "histogram",
            "--model",
            "power-law",
            "--xmax",
            399,
            "--xmin",
        )
        chosen = self.json(*options, "auto")["fits"][0]
        given = self.json(*options, chosen["xmin"])["fits"][0]
        self.assertEqual(given["parameters"], chosen["parameters"])

    def test_small_cases(self):
        decades = self.json(
            "fit",
            "-",
            "--tau",
            10,
            "--method",
            "least-squares",
            "--model",
            "power-law",
            stdin="1\n10\n100\n1000\n",
        )
        self.assertAlmostEqual(decades["fits"][0]["parameters"]["alpha"], 1, delta=0.1)
        few = self.json("fit", "-", stdin="1 1 1 1 1 1 2 4 4 5".replace(" ", "\n"))
        self.assertEqual(few["comparison"]["finding"], "too-little-data")

    def test_a_unit_is_undone_in_json_and_plots_and_restored_from_a_saved_fit(self):
        values = "".join(f"{0.5 * (i / 4000) ** (-1 / 1.5):.3f}\n" for i in range(1, 4001))
        options = ("fit", "-", "--unit", 0.1, "--model", "power-law", "--xmin", 0.7, "--xmax", 30)
        saved = self.json(*options, "--bootstrap", 20, stdin=values)
        fit = saved["fits"][0]
        self.assertEqual((fit["xmin"], fit["xmax"]), (0.7, 30))
        self.assertEqual(fit["bootstrap"]["intervals"]["xmin"]["lower"], 0.7)
        for view, column in (("counts", 1), ("ccdf", 1), ("exponent", 1), ("rank", 2)):
            rows = self.output(*options, "--view", view, "--series", "-", stdin=values)
            curve = [row.split("\t") for row in rows.splitlines() if row.startswith("power-law")]
            self.assertAlmostEqual(min(float(row[column]) for row in curve), 0.7)
        table = self.output("simulate", "sample", "--from", self.write("a.json", json.dumps(saved)))
        degrees = [int(row.split()[0]) for row in table.splitlines()]
        self.assertEqual((degrees[0], degrees[-1]), (7, 300))

    def test_real_values_are_sampled_from_a_saved_fit(self):
        values = "".join(f"{0.5 * (i / 4000) ** (-1 / 1.5)}\n" for i in range(1, 4001))
        options = ("fit", "-", "--model", "power-law")
        saved = self.write("a.json", self.output(*options, "--json", stdin=values))
        sample = ("simulate", "sample", "--from", saved, "--steps", 10000)
        drawn = self.output(*sample)
        fit = self.json(*options, stdin=drawn)["fits"][0]
        self.assertAlmostEqual(fit["parameters"]["alpha"], 2.5, delta=0.05)
        self.assertAlmostEqual(fit["xmin"], 0.5, delta=0.001)
        document = self.json(*sample)
        self.assertEqual(document["dataset"]["max_degree"], max(map(float, drawn.split())))
        first = document["table"][0]
        self.assertAlmostEqual(first["limit"], 10000 * (1 - 1.25**-1.5), delta=10)
        self.assertAlmostEqual(first["count"], first["limit"], delta=160)
        self.assertIn("real values", self.refusal("simulate", "kernel", "--from", saved))

    def test_magnitudes_in_tenths_give_their_b_value(self):
        sizes = [4.45 - math.log10((i + 0.5) / 5000) for i in range(5000)]
        text = "".join(f"{size:.1f}\n" for size in sizes)
        document = self.json("fit", "-", stdin=text + "9999.0\n")
        self.assertAlmostEqual(document["rounding"]["step"], 0.1)
        self.assertEqual(document["comparison"]["preferred"], "exponential")
        fit = next(fit for fit in document["fits"] if fit["model"] == "exponential")
        self.assertAlmostEqual(fit["parameters"]["lambda"] / math.log(10), 1, delta=0.002)
        self.assertEqual((fit["xmin"], fit["outliers"]), (4.45, 1))
        self.assertIn("rounded to steps of 0.1", document["verdict"])

    def test_magnitudes_may_be_in_single_precision_and_need_no_factor_of_10(self):
        sizes = [round(2.95 - math.log10((i + 0.5) / 5000), 1) for i in range(5000)]
        text = "".join(f"{size!r}\n" for size in array.array("f", sizes))
        document = self.json("fit", "-", "--model", "exponential", "--xmin", 3.5, stdin=text)
        self.assertEqual(document["comparison"]["finding"], "described")
        self.assertAlmostEqual(document["fits"][0]["xmin"], 3.45)
        self.assertAlmostEqual(document["fits"][0]["parameters"]["lambda"], 2.3026, delta=0.005)

    def test_sizes_in_whole_thousands_are_rounded_values_to_the_default_fit(self):
        sizes = [round(9500 * ((i + 0.5) / 5000) ** (-1 / 1.5), -3) for i in range(5000)]
        text = "".join(f"{size:.0f}\n" for size in sizes)
        options = ("fit", "-", "--model", "power-law")
        fit = self.json(*options, stdin=text)["fits"][0]
        self.assertAlmostEqual(fit["parameters"]["alpha"], 2.5, delta=0.002)
        self.assertEqual((fit["xmin"], fit["describes"]), (9500, True))
        plain = self.json(*options, "--method", "likelihood", stdin=text)
        self.assertEqual((plain["fits"][0]["xmin"], plain["rounding"]), (10000, None))

    def test_the_default_fit_tells_how_whole_numbers_were_rounded(self):
        def first_place(size):
            return 10 ** math.floor(math.log10(size))

        sizes = [100 * ((i + 0.5) / 5000) ** (-1 / 1.2) for i in range(5000)]
        records = {
            "rounded down to 1 significant": [s - s % first_place(s) for s in sizes],
            "rounded up to 1 significant": [s + -s % first_place(s) for s in sizes],
            "rounded down to a ladder": [
                first_place(s) * (1 if s < 5 * first_place(s) else 5) for s in sizes
            ],
            "heaped at round": [
                s if i % 3 else round(s / first_place(s)) * first_place(s)
                for i, s in enumerate(sizes)
            ],
        }
        for phrase, values in records.items():
            text = "".join(f"{value:.0f}\n" for value in values)
            document = self.json("fit", "-", stdin=text)
            self.assertIn(phrase, document["verdict"])
            self.assertIn("describes the data:", document["verdict"])
            self.assertEqual(document["comparison"]["preferred"], "power-law")
            fit = next(fit for fit in document["fits"] if fit["model"] == "power-law")
            self.assertAlmostEqual(fit["parameters"]["alpha"], 2.2, delta=0.01)
            self.assertEqual(fit["items"], 5000)
            tail = self.json("fit", "-", "--model", "power-law", "--xmin", "auto", stdin=text)
            self.assertAlmostEqual(tail["fits"][0]["parameters"]["alpha"], 2.2, delta=0.02)

    def test_a_search_keeps_away_from_a_top_code(self):
        values = "".join(f"{min(int((i / 3000) ** (-1 / 1.2)), 20)}\n" for i in range(1, 3001))
        options = ("fit", "-", "--model", "power-law")
        fit = self.json(*options, "--xmin", "auto", "--top-coded", stdin=values)["fits"][0]
        self.assertLessEqual(fit["xmin"], 10)
        self.assertIn("give --top-coded", self.output(*options, stdin=values))

    def test_risks_reach_inside_classes_that_are_not_fitted(self):
        rows = "0-10 10000\n10-25 7470\n25-50 1640\n50-100 575\n100-200 203\n200+ 112\n"
        options = ("fit", "-", "--format", "classes", "--model", "power-law", "--xmin", 25)
        document = self.json(*options, "--exceed", "20,400", "--quantile", "0.25,0.75", stdin=rows)
        for risk in document["exceedances"]:
            chance = 0.5 * (risk["value"] / 10) ** -1.5
            figures = risk["models"][0]
            self.assertAlmostEqual(figures["chance"]["estimate"] / chance, 1, delta=0.02)
            self.assertAlmostEqual(figures["expected"]["estimate"] / chance, 20000, delta=400)
        quartiles = [each["models"][0]["value"]["estimate"] for each in document["quantiles"]]
        self.assertEqual(quartiles[0], 5)
        self.assertAlmostEqual(quartiles[1], 10 * 2 ** (1 / 1.5), delta=0.01)

    def test_real_values_classes_and_units_are_shown_in_their_own_terms(self):
        values = "".join(f"{0.5 * (i / 4000) ** (-1 / 1.5):.3f}\n" for i in range(1, 4001))
        text = self.output("fit", "-", "--xmin", 1.5, stdin="-0.2\n" + values)
        self.assertRegex(text, r"power-law \(alpha = 2\.5\d+ ± ")
        self.assertIn("1 more of value 0 or less", text)
        self.assertNotIn("attachment", text)
        text = self.output("fit", "-", "--unit", 0.001, "--xmin", 1.5, stdin=values)
        self.assertRegex(text, r"(?s)The unit is 0\.001.* on the 770 items from 1\.5\.")
        rows = "1-4 865452\n5-9 70615\n10-19 32765\n20-49 18888\n50+ 12281\n"
        text = self.output("fit", "-", "--format", "classes", stdin=rows)
        self.assertRegex(text, r"(?s)alpha = 2\.0000 .*in 5 classes of whole numbers")

    def test_risks_have_a_table_and_a_sentence(self):
        text = self.output("fit", WORDS, "--exceed", "128000", "--quantile", 0.9999)
        self.assertRegex(text, r"The chance that an item is at least 128,000 is ")
        self.assertRegex(text, r"chance of at least 128000 +log-normal +\S+ +\S+ to \S+ +0\.\d+")
        self.assertRegex(text, r"quantile 0\.9999 +log-normal")

    def test_the_verdict_gives_the_slope_of_a_known_rule(self):
        for process, slope in [
            ("mixed --alpha 0 --beta 0.02", 0),
            ("kernel --power 0.5 --beta 0.02", 0.5),
            ("barabasi-albert --links 3 --steps 1e5", 1),
        ]:
            table = self.output("simulate", *process.split())
            text = self.output("fit", "--format", "histogram", "-", stdin=table)
            found = re.search(r"goes as degree\^(\S+) overall", text)
            self.assertAlmostEqual(float(found[1]), slope, delta=0.03)

    def test_a_model_that_does_not_describe_gets_no_rule(self):
        hump = [(1, 337), (2, 842), (3, 1404), (5, 1755), (7, 1044), (9, 363), (12, 34), (15, 2)]
        rows = "".join(f"{degree} {count}\n" for degree, count in [*hump, (10**12, 1)])
        options = ("fit", "--format", "histogram", "--model", "power-law", "-")
        verdict = self.output(*options, stdin=rows).split("Verdict")[1]
        self.assertIn("does not describe", verdict)
        self.assertNotIn("attachment rule", verdict)

    def test_a_model_whose_theta_is_far_from_the_data_is_not_preferred(self):
        values = "1\n2\n3\n4\n5\n6\n7\n8\n9\n9\n20\n20\n20\n"
        document = self.json("fit", "-", "--method", "least-squares", stdin=values)
        by_name = {fit["model"]: fit for fit in document["fits"]}
        log_theta = by_name[document["comparison"]["preferred"]]["log_theta"]
        self.assertLess(abs(log_theta - math.log(document["dataset"]["size"])), math.log(10))

    def test_one_replicate_decides_nothing(self):
        text = self.output("fit", WORDS, "--model", "power-law", "--xmin", "auto", "--bootstrap", 1)
        self.assertIn("More replicates are needed", text)

    def test_a_search_below_xmax_does_not_end_on_the_last_degrees(self):
        rows = "".join(f"{j} {round(1e5 / j**2) + j * j % 3}\n" for j in range(1, 101))
        options = ("fit", "--format", "histogram", "-", "--xmin", "auto", "--xmax")
        for model in ("power-law", "log-normal"):
            fit = self.json(*options, 100, "--model", model, stdin=rows)["fits"][0]
            self.assertLessEqual(fit["xmin"], 50)
            self.assertAlmostEqual(fit["coefficients"][1], -2, delta=0.1)
        self.assertEqual(self.json(*options, 8, stdin=rows)["fits"][1]["xmin"], 1)
        self.assertIn("from 1 to 100", self.refusal(*options[:4], "--xmin", 101, stdin=rows))

    def test_an_optimum_out_of_reach_is_flagged(self):
        for mean, model, flag in [
            (20, "beta", "infinity"),
            (2000, "stretched-exponential", "unidentified"),
        ]:
            rows = "".join(
                f"{mean + k} {round(900 * math.exp(-k * k / 40))}\n" for k in range(-12, 13)
            )
            options = ("fit", "--format", "histogram", "--method", "likelihood", "--model", model)
            fit = self.json(*options, "-", stdin=rows)["fits"][0]
            self.assertEqual(fit["flags"], [flag])
            self.assertEqual(set(fit["standard_errors"].values()), {None})

    def test_file_names_stay_text(self):
        name = os.fsdecode(b"a\x1b[31m\n\xff.tsv")
        self.write(name, WORDS.read_bytes())
        for options in ((), ("--each",)):
            text, messages = self.run_command("fit", name, *options)
            self.assertIn(r"a\x1b[31m\x0a\xff.tsv", text)
            self.assertNotIn("\x1b", text + messages)
        self.assertEqual(self.json("fit", name)["dataset"]["name"], r"a\x1b[31m\x0a\xff.tsv")

    def test_bad_usage_is_named(self):
        for options, words in [
            (("--model", "zipf"), "the models are"),
            (("--tau", "1"), "above 1"),
            (("--tau", "1.0000001"), "limit"),
            (("--xmin", "0"), "at least 1"),
            (("--xmin", "9", "--xmax", "3"), "above xmax"),
            (("--xmin", "3", "--xmin-range", "1:5"), "nothing to choose"),
            (("--xmin-range", "5"), "LOW:HIGH"),
            (("--paper", "--method", "likelihood"), "least squares"),
            (("--method", "least-squares", "--model", "poisson"), "likelihood only"),
            (("--bootstrap", "1e12"), "--bootstrap"),
            (("--level", "95"), "between 0 and 1"),
            (("--only", "p-value"), "needs --bootstrap"),
            (("--exceed", "100,000"), "without commas"),
            (("--quantile", "99"), "below 1"),
            (("--tsv",), "--each"),
            (("--model", "spline-cut-off", "--xmin", "auto"), "cannot choose xmin"),
            (("--scan", WORDS), "overwritten"),
        ]:
            self.assertIn(words, self.refusal("fit", WORDS, *options, status=2))


if __name__ == "__main__":
    unittest.main()
