"""Real values, fractional counts, classes and ranks."""

import random
import struct
import unittest
from collections import Counter

from counting import CountingTest, lines

CLASSES = "--format classes"
FAR = 9000  # rows: past those that the layout is found from, and past the first chunk


class RealValues(CountingTest):
    def test_a_fraction_anywhere_makes_a_column_real(self):
        self.reads("3\n2.5\n3\n", "", "2.5:1 3.0:2")
        self.reads(lines("{k}", FAR) + "0.5\n", "", f"0.5:1 1.0:{FAR // 2} 2.0:{FAR // 2}")
        self.reads(["1\n1\n", "2.5\n"], "", "1.0:2 2.5:1")
        self.reads("name;size\na;1,5\nb;1.200,25\n", "", "1.5:1 1200.25:1")
        self.reads("a,b\n1,2.5\n", "--column b", "2.5:1")
        self.reads("1.5 2\n7 3\n1.5 1\n", "--format histogram", "1.5:3 7.0:3")
        self.reads("3\n3.0\n", "", "3:2")
        self.reads("3\n4\n", "--real", "3.0:1 4.0:1")

    def test_a_point_that_may_mark_thousands_is_asked_about(self):
        remedies = {"--decimal .": "1.234:1 5.0:1", "--decimal ,": "5:1 1234:1"}
        self.asks("5\n1.234\n", "", "in:2: ", remedies)

    def test_values_of_0_or_less_are_reported_and_left_out(self):
        self.reads("1.5\n-0.3\n0\n-2\n", "", "1.5:1", "left out 3 values of 0 or less")
        self.reads("-3\n" + lines("2", FAR) + "0.5\n", "", f"0.5:1 2.0:{FAR}", "left out 1 value ")
        self.reads(["-3\n", "1e30\n", "0.5\n"], "", "0.5:1 1e+30:1", "left out 1 value ")
        self.asks(lines("2", FAR) + "-3\n", "", f"in:{FAR + 1}: '-3'", {"--real": f"2.0:{FAR}"})
        self.asks("1.5\n1e999\n", "", "in:2: ")
        self.assertEqual(self.json("count", "-", stdin="1.5\n0\n-1\n")["dataset"]["zeros"], 2)

    def test_counts_may_have_fractions(self):
        self.reads("degree,count\n1,0.75\n2,3\n1,0.5\n", "", "1:1.25 2:3")
        self.reads(lines("{k} 1", FAR) + "3 0.5\n", "--format histogram", "1:4500 2:4500 3:0.5")
        self.reads("14 0.5\n26 1\n", "--format histogram --unit 10", "1:0.5 3:1")
        self.asks("1 0.5\n2 -0.5\n", "--format histogram", "in:2: '-0.5'")

    def test_count_and_fit_describe_a_dataset_alike(self):
        for options, text in (
            ((), lines("{i}.25", 40)),
            (("--unit", 0.5), lines("{i}.25", 40)),
            (("--format", "histogram"), lines("{i} 0.{j}25", 40, 1)),
            (("--format", "classes"), "1-4 70\n5-9 20\n10-19 9\n20+ 3\n"),
        ):
            counted = self.json("count", *options, "-", stdin=text)["dataset"]
            fitted = self.json("fit", "--model", "power-law", *options, "-", stdin=text)["dataset"]
            for key, value in counted.items():
                self.assertAlmostEqual(value, fitted[key], msg=key)

    def test_every_double_is_read_and_written_exactly(self):
        draw = random.Random(3)
        values = [draw.paretovariate(0.7) * 10 ** draw.randint(-9, 15) for _ in range(60000)]
        values += [round(value, draw.randint(1, 4)) + 0.5 for value in values]
        values += [
            struct.unpack("d", struct.pack("Q", 0x4000000000000000 + i))[0] for i in range(999)
        ]
        for spelling in ("{!r}", "{:.18e}", "{:.17g}", '"{:+.20e}"'):
            text = "\n".join(map(spelling.format, values))
            rows = [row.split() for row in self.output("count", "-", stdin=text).splitlines()]
            found = [(float(value), int(count)) for value, count in rows]
            self.assertTrue(found == sorted(Counter(values).items()), spelling)

    def test_a_table_of_ranks_has_one_item_in_each_row(self):
        for text in (
            "rank,frequency\n1,9\n2,4\n3,4\n",
            "Rank\tWord\tFreq\n1\ta\t9\n2\tb\t4\n2\tc\t4\n",
            "population,rank\n9,1\n4,2\n4,3\n",
        ):
            self.reads(text, "", "4:2 9:1")
        self.reads(["rank,frequency\n1,9\n"] * 2, "", "9:2")
        self.asks(
            "rank,frequency\n1,9\n", "--format histogram", "ranks", {"--format values": "9:1"}
        )


class Classes(CountingTest):
    TABLE = "1:4:70 5:9:20 10:inf:3"

    def test_edges_may_be_one_column_or_two(self):
        for text in (
            "1 70\n5 20\n10 3\n",
            "min,max,n\n1,4,70\n5,9,20\n10,,3\n",
            "10\tinf\t3\n5\t9\t20\n1\t4\t70\n",
            "count,upper,lower,note\n70,4,1,x\n20,9,5,x\n3,,10,x\n",
            "firms;size\n70;1-4\n20;5-9\n3;10+\n",
        ):
            self.reads(text, CLASSES, self.TABLE)
        text = "n,hi,lo,x\n70,4,1,0\n20,9,5,0\n3,NA,10,0\n"
        self.asks(text, CLASSES, "choose", {"--column lo --to hi --weight n": self.TABLE})
        self.reads(text, f"{CLASSES} --from lo --to hi", self.TABLE)
        self.reads("10 7\n25 2\n", f"{CLASSES} --real", "10.0:25.0:7 25.0:inf:2")

    def test_labels_are_read_as_people_type_them(self):
        for labels in (
            ("1-4", "5-9", "10+"),
            ("1 to 4", "5 to 9", "10 or more"),
            ("1 \u2013 4 employees", "5\u20149", "\u2265 10"),
            ("$1-$4", "$5-$9", "over $9"),
            ("1..4", "[5, 9]", ">=10"),
        ):
            for mark in ("\t", " ", ";"):
                rows = "".join(f"{a}{mark}{n}\n" for a, n in zip(labels, (70, 20, 3), strict=True))
                self.reads(f"size{mark}firms\n{rows}", CLASSES, self.TABLE)
        self.reads('1,5\n2,4\n3-999,2\n"1,000+",1\n', CLASSES, "1:1:5 2:2:4 3:999:2 1000:inf:1")
        self.reads("1k-2M\t5\n>2M\t1\n", CLASSES, "1000:2000000:5 2000001:inf:1")
        self.reads("1.25-2.125;7\n2.125-4;3\n", CLASSES, "1.25:2.125:7 2.125:4.0:3")
        real = "10.0:25.0:7 25.0:50.0:2 50.0:inf:1"
        self.reads('"(10, 25]",7\n"(25,50]",2\n> 50,1\n', CLASSES, real)
        self.reads(
            "Under 5,9\n5-9,2\n10+,1\nTotal,12\n", CLASSES, "5:9:2 10:inf:1", "left out 9 items"
        )

    def test_what_is_not_a_class_is_refused(self):
        for label in ("04-Jan", "9-5", "1-5 million", "500 und mehr", "many"):
            self.asks(f"size;n\n1;5\n{label};2\n", CLASSES, f"in:3: '{label}'")
        self.asks("1-4,9\n5-9,NA\n10+,1\n", CLASSES, "in:2: 'NA' in column 2 is a missing count")
        self.asks("1-5,2\n4-9,1\n", CLASSES, "overlaps")

    def test_classes_are_not_taken_for_named_items(self):
        self.asks("size,count\n1-4,70\n5-9,20\n10+,3\n", "", "classes", {CLASSES: self.TABLE})
        self.asks("employees,count\n1-4,70\n5+,3\n", "", "classes")

    def test_the_largest_value_can_be_top_coded(self):
        self.reads("1\n2\n9\n9\n", "--top-coded", "1:1:1 2:2:1 9:inf:2")
        table = self.json("count", "--top-coded", "-", stdin="1.5\n9\n")["table"]
        self.assertEqual(table[1], {"degree": 9.0, "upper": None, "count": 1})


if __name__ == "__main__":
    unittest.main()
