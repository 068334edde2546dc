"""Published files, read with the options that a user would try, give their known tables."""

import unittest
from collections import Counter

from support import CommandTest, test_data

DATA = test_data() / "data"

TABLES = [
    ("words.txt", "", "csn_words"),
    ("words.txt", "--format values", "csn_words"),
    ("weblinks.hist", "", "csn_weblinks"),
    ("weblinks.hist", "--format histogram --column Degree --weight 2", "csn_weblinks"),
    ("eswiki2013_distribution.csv", "", "eswiki2013.undirected"),
    ("BookCrossingImplicit_degseq_domain2.dat", "--format histogram", "bookCrossing.i"),
    ("eu_full.txt", "--format values --column 2", "subtitles_eu"),
    ("eu_full.txt", "--format values", "subtitles_eu"),
    ("donnees_communes.csv", "--format values --column PMUN", "frenchCommunes"),
    ("donnees_communes.csv", "--format values --column 9", "frenchCommunes"),
    ("Wiki-Vote.txt", "", "wikiVote.i"),
    ("Wiki-Vote.txt", "--from ToNodeId --to FromNodeId", "wikiVote.o"),
    ("erdos.mtx", "", "erdos"),
    ("erdos.mtx", "--format edges --degree total", "erdos"),
    ("ml-latest-small_ratings.csv", "--format keys --column movieId", "movieLensSmall.i"),
    ("ml-latest-small_ratings.csv", "--format keys --column 1", "movieLensSmall.o"),
    ("ml-latest-small_ratings.csv", "--bipartite --degree out", "movieLensSmall.o"),
    ("robertson_plant-pollinator.edgelist", "--format keys --column 2", "robertsonPollinators.i"),
    ("robertson_plant-pollinator.edgelist", "--format keys --column 1", "robertsonPollinators.o"),
    ("hetrec_lastfm_user_artists.dat", "--format keys --column artistID", "hetrecLastfm.i"),
    ("hetrec_lastfm_user_artists.dat", "--format keys --column 2 --weight 3", "hetrecLastfmW.i"),
    ("hetrec_lastfm_user_artists.dat", "--bipartite --weight weight", "hetrecLastfmW.i"),
] + [
    (file, f"--degree {degree}", f"{name}.{degree[0]}")
    for degree in ("in", "out")
    for file, name in [
        ("Wiki-Vote.txt", "wikiVote"),
        ("CollegeMsg.txt", "collegeMsg"),
        ("soc-sign-bitcoinotc.csv", "bitcoinOTC"),
        ("out.opsahl-usairport", "usAirports"),
    ]
]


def rows(text):
    return [tuple(map(int, line.split())) for line in text.splitlines()]


def known_table(name):
    return rows((DATA / "frequencies" / f"{name}.tsv").read_text())


class RealFiles(CommandTest):
    def count(self, file, options):
        return rows(self.output("count", *options.split(), DATA / "files" / file))

    def test_each_file_gives_its_table(self):
        for file, options, name in TABLES:
            with self.subTest(file=file, options=options):
                self.assertEqual(self.count(file, options), known_table(name))

    def test_a_book_is_near_its_table_of_ascii_words(self):
        ours = self.count("moby_dick_2701-0.txt", "--format text")
        for total in (lambda t: sum(n for _, n in t), lambda t: sum(j * n for j, n in t)):
            self.assertAlmostEqual(total(ours) / total(known_table("mobyText")), 1, delta=0.03)

    def test_real_values_are_read_exactly(self):
        for path in (DATA / "real").glob("*.txt"):
            found = [
                tuple(map(float, row.split())) for row in self.output("count", path).splitlines()
            ]
            self.assertEqual(found, sorted(Counter(map(float, path.read_text().split())).items()))

    def test_time_stamps_are_not_weights(self):
        table = self.count("pafit_coauthor_timed.tsv", "--undirected")
        self.assertEqual(sum(j * n for j, n in table), 2 * 2849)

    def test_every_table_is_read_back_unchanged(self):
        for path in (DATA / "frequencies").glob("*.tsv"):
            with self.subTest(path.name):
                table = rows(self.output("count", "--format", "histogram", path))
                self.assertEqual(table, known_table(path.stem))


if __name__ == "__main__":
    unittest.main()
