"""The command against an independent implementation, the paper's tables and real data."""

import csv
import math
import unittest

from support import CommandTest, test_data

DATA = test_data()
TABLES = sorted((DATA / "data/frequencies").glob("*.tsv"))


def reference(name):
    with open(DATA / "reference" / f"{name}.tsv") as file:
        return list(csv.DictReader(file, delimiter="\t"))


class Reference(CommandTest):
    def fit(self, name, *options):
        path = DATA / "data/frequencies" / f"{name}.tsv"
        document = self.json("fit", "--format", "histogram", path, *options)
        return {fit["model"]: fit for fit in document["fits"]}

    def fit_all(self, *options):
        documents = self.json("fit", "--each", "--format", "histogram", *TABLES, *options)
        self.assertEqual(len(documents), 60)
        return {
            path.stem: {fit["model"]: fit | document["dataset"] for fit in document["fits"]}
            for path, document in zip(TABLES, documents, strict=True)
        }

    def test_the_papers_recipe(self):
        fits = self.fit_all("--paper")
        for row in reference("least-squares"):
            fit = fits[row["dataset"]][row["model"]]
            with self.subTest(row["dataset"], model=row["model"]):
                if row["model"] == "beta":
                    self.assertLess(fit["nrmse"], float(row["nrmse"]) + 1e-5)
                    continue
                self.assertAlmostEqual(fit["nrmse"], float(row["nrmse"]), delta=1e-8)
                self.assertEqual(fit["converges"], row["converges"] == "yes")
                for value, key in zip(
                    fit["coefficients"], ["b0", "b1", "b2", "b3", "be"], strict=True
                ):
                    self.assertAlmostEqual(value, float(row[key]), delta=1e-6 * abs(value))
                if row["log_theta"] != "-":
                    self.assertAlmostEqual(fit["log_theta"], float(row["log_theta"]), delta=1e-6)
                    for key in ("eps_p", "eps_delta", "nu"):
                        self.assertAlmostEqual(fit["attachment"][key], float(row[key]), delta=1e-4)
        self.assertEqual(sum(not fit["cubic-cut-off"]["converges"] for fit in fits.values()), 16)

    def test_the_papers_rows(self):
        for name, tau, row in [
            ("twitter2010.o", 1.25, "0.018 0.025 0.023 0.025 0.017 0.017 0.044 1.02"),
            ("twitter2010.i", 1.35, "0.025 0.043 0.017 0.037 ∞ - - -"),
            ("bookCrossing.i", 1.45, "0.032 0.036 0.028 0.032 0.027 0.008 0.005 0.89"),
            ("bookCrossing.o", 1.35, "0.030 0.030 0.024 0.024 0.020 0.014 0.008 1.06"),
        ]:
            path = DATA / "data/frequencies" / f"{name}.tsv"
            text = self.output(
                "fit", "--each", "--paper", "--tau", tau, "--format", "histogram", path
            )
            self.assertEqual(text.splitlines()[1].split()[1:9], row.split())

    def test_cubic_cut_off_always_has_a_theta(self):
        free = self.fit_all("--model", "cubic-cut-off", "--unconstrained")
        for name, fits in self.fit_all(
            "--model", "cubic-cut-off", "--method", "least-squares"
        ).items():
            fit = fits["cubic-cut-off"]
            self.assertAlmostEqual(
                fit["log_theta"], math.log(fit["size"]), delta=math.log(2), msg=name
            )
            self.assertLessEqual(fit["nrmse"], 1.25 * free[name]["cubic-cut-off"]["nrmse"], name)

    def test_the_default_describes_every_table(self):
        documents = self.json("fit", "--each", "--format", "histogram", *TABLES)
        self.assertEqual({each["comparison"]["finding"] for each in documents}, {"described"})
        cubics = [each["fits"][4] for each in documents]
        self.assertGreaterEqual(sum(fit["describes"] for fit in cubics), 45)
        for fit in cubics + [each["fits"][-1] for each in documents if len(each["fits"]) > 8]:
            self.assertLess(abs(math.log(fit["theta_over_size"])), math.log(2))

    def test_real_values(self):
        for row in reference("continuous"):
            path = DATA / "data/real" / f"{row.pop('dataset')}.txt"
            fits = self.json("fit", "--real", "--xmin", "auto", path)["fits"]
            self.assertEqual(fits[0]["xmin"], float(row.pop("xmin")))
            self.assertEqual(fits[0]["items"], int(row.pop("items")))
            self.assertAlmostEqual(
                fits[0]["parameters"]["alpha"], float(row.pop("alpha")), delta=2e-6
            )
            self.assertAlmostEqual(fits[0]["ks"], float(row.pop("ks")), delta=2e-7)
            reached = {fit["model"]: fit["log_likelihood"] for fit in fits}
            for model, bound in row.items():
                self.assertGreater(reached[model], float(bound) - 0.001)

    def test_the_published_comparisons(self):
        for name, xmin, vuong, ratio in [
            ("blackouts", 230000, -0.412, -0.382),
            ("cities", 52457, -0.090, -0.123),
            ("fires", 6324, -1.78, -5.02),
            ("flares", 323, -0.803, -4.52),
        ]:
            document = self.json("fit", "--real", "--xmin", xmin, DATA / f"data/real/{name}.txt")
            log_normal, cut_off, *_ = document["comparison"]["tests"]
            self.assertAlmostEqual(log_normal["vuong"], vuong, delta=0.005)
            self.assertAlmostEqual(cut_off["advantage"], ratio, delta=0.005)

    def test_fires_in_their_own_units(self):
        options = ("fit", DATA / "data/real/fires.txt", "--model", "power-law", "--xmin")
        self.assertEqual(self.json(*options, "auto")["fits"][0]["xmin"], 6324)
        fit = self.json(*options, 6324, "--unit", 0.1)["fits"][0]
        self.assertAlmostEqual(fit["parameters"]["alpha"], 2.164, delta=0.001)

    def test_likelihoods(self):
        fits = self.fit_all("--method", "likelihood", "--xmin", 1)
        for row in reference("likelihood"):
            name = row.pop("dataset")
            for model, bound in row.items():
                slack = 0.01 + 1e-7 * abs(float(bound))
                self.assertGreater(fits[name][model]["log_likelihood"], float(bound) - slack, name)

    def test_thresholds(self):
        for row in reference("threshold"):
            fit = self.fit(row["dataset"], "--model", "power-law", "--xmin", "auto")["power-law"]
            self.assertEqual(
                (fit["xmin"], fit["items"]), (int(row["xmin"]), int(row["tail_items"]))
            )
            self.assertAlmostEqual(fit["parameters"]["alpha"], float(row["alpha"]), delta=2e-6)
            self.assertAlmostEqual(fit["ks"], float(row["ks"]), delta=2e-7)
            self.assertAlmostEqual(fit["log_likelihood"], float(row["log_likelihood"]), delta=2e-4)

    def test_web_links(self):
        fit = self.fit("csn_weblinks", "--method", "likelihood", "--xmin", 3684)["power-law"]
        self.assertAlmostEqual(fit["parameters"]["alpha"], 2.335444, delta=1e-6)

    def test_words(self):
        alpha = self.fit("csn_words", "--xmin", 7)["power-law"]["parameters"]["alpha"]
        self.assertAlmostEqual(alpha, 1.9527, delta=5e-5)
        fits = self.fit("csn_words", "--method", "likelihood", "--xmin", 7)
        self.assertEqual(fits["log-normal"]["flags"], ["boundary"])
        self.assertIsNone(fits["log-normal"]["parameters"]["mu"])
        ratio = fits["power-law"]["log_likelihood"] - fits["cut-off"]["log_likelihood"]
        self.assertAlmostEqual(ratio, -0.90, delta=0.01)
        fit = self.fit("csn_words", "--model", "power-law", "--xmin", "auto", "--bootstrap", 2500)
        self.assertAlmostEqual(fit["power-law"]["p_value"], 0.68, delta=0.04)


if __name__ == "__main__":
    unittest.main()
