"""Other formats are named as what they are, and each command that is offered gives the right table.

The commands are taken from the messages and the manual, and run with the real programs. A test
whose program is missing is skipped, unless MSFREQ_NEEDS_PEERS is set.
"""

import contextlib
import json
import os
import re
import shlex
import subprocess
import unittest

from counting import CountingTest, lines

from support import SOURCE

# Links from 1 to 2, 3 to 2 and 2 to 3, and a node with none.
IN_DEGREES = "0:2 1:1 2:1"
LINKS = ((1, 2), (3, 2), (2, 3))
DUCKDB = r'duckdb [^"]*"[^"]*"'
CHOICES = ("", "--format edges", "--from 1 --to 2", "--format keys --column 2", "--format values")


def xml(template):
    nodes = "".join(f'<node id="{node}"/>\n' for node in range(1, 5))
    edges = "".join(f'<edge id="{a}{b}" source="{a}" target="{b}"/>\n' for a, b in LINKS)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + template.format(nodes, edges)


class Conversions(CountingTest):
    path = os.environ["PATH"]

    def need(self, command):
        """Finds a PATH on which the command works. The first python3 may not be Debian's."""
        for path in (self.path, os.defpath):
            self.path = path
            with contextlib.suppress(subprocess.CalledProcessError):
                self.shell(command)
                return
        self.assertFalse(os.environ.get("MSFREQ_NEEDS_PEERS"), f"{command} fails")
        self.skipTest(f"{command} fails")

    def shell(self, command):
        environment = {**os.environ, "PATH": self.path}
        return subprocess.run(
            command, shell=True, cwd=self.folder, env=environment, capture_output=True, check=True
        ).stdout

    def remedy(self, text, name, pattern):
        """The command that every refusal of `text` offers."""
        for options in CHOICES:
            message = self.refusal(*self.arguments(text, options))
            self.assertIn(name, message)
        return re.search(pattern, message)[0].replace("FILE", "in")

    def converts(self, text, name, pattern, table, options="", says=None):
        with self.subTest(name, text=text[:40]):
            self.reads(self.shell(self.remedy(text, name, pattern)), options, table, says)

    def test_json_goes_through_duckdb(self):
        self.need("duckdb -version")
        records = [f'{{"source": "n{a}", "target": "n{b}"}}' for a, b in LINKS]
        records.append('{"source": "n1", "target": null}')
        for text in ("\n".join(records), "[\n" + ",\n".join(records) + "\n]"):
            self.converts(text, "JSON", DUCKDB, "0:1 1:1 2:1", says="a missing value")
        self.converts("[8, 8, 3]", "JSON", DUCKDB, "3:1 8:2")

    def test_parquet_and_the_manuals_query_make_no_hub_of_null(self):
        self.need("duckdb -version")
        (self.folder / "links").mkdir()
        rows = "('a', 'b'), ('c', 'b'), ('a', NULL), ('b', NULL), ('c', NULL)"
        self.shell(
            f"duckdb -c \"COPY (FROM (VALUES {rows}) t(source, target)) TO 'links/1.parquet'\""
        )
        text = (self.folder / "links/1.parquet").read_bytes()
        self.converts(text, "Parquet", DUCKDB, "0:2 2:1", says="3 rows with a missing value")
        manual = (SOURCE / "docs/input.md").read_text()
        self.reads(self.shell(re.search(r'duckdb -csv[^|]*"', manual)[0]), "", "2:1")

    def test_graph_files_go_through_igraph(self):
        self.need("python3 -c 'import igraph'")
        pajek = "*Vertices 4\n*Arcs\n" + "".join(f"{a} {b}\n" for a, b in LINKS)
        gml = 'Creator "me"\ngraph\n[\n directed 1\n' + lines(" node [ id {i} ]", 4, 1)
        gml += "".join(f" edge [ source {a} target {b} ]\n" for a, b in LINKS) + "]\n"
        graphml = xml(
            '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
            '<graph edgedefault="directed">\n{}{}</graph></graphml>\n'
        )
        for text, name in ((pajek, "Pajek"), (gml, "GML"), (graphml, "GraphML")):
            self.converts(text, name, r'python3 .*"', IN_DEGREES)
        self.converts(pajek.replace("Arcs", "Edges"), "Pajek", r'python3 .*"', "0:1 1:1 2:1 3:1")

    def test_gexf_goes_through_networkx(self):
        self.need("python3 -c 'import networkx'")
        gexf = xml(
            '<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n'
            '<graph defaultedgetype="directed"><nodes>\n{}</nodes>'
            "<edges>\n{}</edges></graph></gexf>"
        )
        self.converts(gexf, "GEXF", r'python3 .*"', IN_DEGREES)

    def test_a_node_link_graph_goes_through_networkx(self):
        self.need("python3 -c 'import networkx'")
        # Some versions of networkx call the links edges.
        links = [{"source": a, "target": b} for a, b in LINKS]
        graph = {"nodes": [{"id": node} for node in range(1, 5)], "links": links, "edges": links}
        for directed, table in ((True, IN_DEGREES), (False, "0:1 1:2 2:1")):
            text = json.dumps({"directed": directed, "multigraph": False, **graph}, indent=1)
            self.converts(text, "JSON", r'python3 .*"', table)

    def test_nodes_with_spaces_are_written_again_with_tabs(self):
        self.need("python3 -c 'import networkx'")
        for graph, table in (
            ("DiGraph([('Port Alder', 'Lake Cedar'), ('Port Elm', 'Lake Cedar')])", "0:2 2:1"),
            (
                "DiGraph([('Port Elm', 'Oak', {'weight': 3, 'by': 'a b'}), ('Fir', 'Oak', {})])",
                "0:2 2:1",
            ),
            ("grid_2d_graph(2, 3).to_directed()", "2:4 3:2"),
        ):
            start = f"import networkx; g = networkx.{graph}; FILE = 'links'; "
            self.shell("python3 -c " + shlex.quote(start + "networkx.write_edgelist(g, FILE)"))
            message = self.refusal("count", "--format", "edges", "links")
            self.shell(
                "python3 -c " + shlex.quote(start + re.search(r"networkx\..*\)", message)[0])
            )
            self.reads((self.folder / "links").read_text(), "--format edges", table)

    def test_a_dense_matrix_goes_through_scipy(self):
        self.need("python3 -c 'import scipy'")
        # The entries go down each column, and a symmetric file has only the lower triangle.
        for kind, entries, options, table in (
            ("real general\n4 4", "0 0 0 0 1 0 1 0 0 1 0 0 0 0 0 0", "", IN_DEGREES),
            ("integer general\n2 3", "5 0 0 0 2 7", "--weight 3", "0:1 5:1 9:1"),
            ("real symmetric\n3 3", "0 1 1 0 0 0", "", "1:2 2:1"),
        ):
            text = f"%%MatrixMarket matrix array {kind}\n" + entries.replace(" ", "\n") + "\n"
            self.converts(text, "Matrix Market", r'python3 .*"', table, options)

    def test_metis_and_matrices_go_through_awk(self):
        ring = "".join(f"{(i - 1) % 30000 + 1} {(i + 1) % 30000 + 1}\n" for i in range(1, 29999))
        for text, table in (
            ("4 4 1\n2 1 3 1 4 1\n1 1 3 1\n1 1 2 1\n1 1\n", "1:1 2:2 3:1"),
            ("% a comment\r\n4 2\r\n2 4\r\n1\r\n\r\n1\r\n", "0:1 1:2 2:1"),
            ("3 3 10\n7 2 3\n7 1 3\n7 1 2\n", "2:3"),
            (f"30000 29999\n2\n{ring}29999\n", "1:2 2:29998"),
        ):
            self.converts(text, "METIS", "awk .* FILE", table)
        rows = ("0 1 0 0", "0 0 1 0", "0 1 0 0", "0 0 0 0")
        for text in (
            "\n".join(rows),
            "\r\n".join(rows).replace("0", "0.0").replace("1", "1.0"),
            ",a,b,c,d\n" + "".join(f"n{i},{row.replace(' ', ',')}\n" for i, row in enumerate(rows)),
            ",0,1,2,3\n" + "".join(f"{i},{row.replace(' ', ',')}\n" for i, row in enumerate(rows)),
        ):
            self.converts(text, "adjacency matrix", "awk .* FILE", IN_DEGREES)
        self.converts(lines("1" + " 0" * 599, 600), "adjacency", "awk .* FILE", "0:599 600:1")

    def test_a_matrix_of_weights_is_no_list_of_links(self):
        rows = ["0 2 7 0", "3 0 5 0", "0 0 0 1", "0 0 4 0"]
        for text in (
            "".join(f"{row}\n" for row in rows),
            "".join(" ".join(f"{float(x):.3e}" for x in row.split()) + "\n" for row in rows),
            ",a,b,c,d\n"
            + "".join(f"{'abcd'[i]},{row.replace(' ', ',')}\n" for i, row in enumerate(rows)),
        ):
            message = self.refusal("count", "--format", "edges", self.write("matrix", text).name)
            remedy = re.search("adjacency matrix.* (awk .* FILE)", message)[1].replace(
                "FILE", "matrix"
            )
            self.reads(self.shell(remedy), "", "1:3 3:1")
        self.reads("0 2 7 9\n3 0 5 9\n1 2 3 9\n3 2 4 9\n", "--format edges", "0:2 1:1 3:1")

    def test_tables_that_resemble_them_are_read(self):
        self.reads("[Mon Jan 4] a\n[Mon Jan 4] a\n", "--format keys --delimiter none", "2:1")
        self.reads('{"a": 1}\n{"a": 1}\n', "--format keys --delimiter none", "2:1")
        self.reads("graph theory\ngraph paper\n", "--format edges", "0:1 1:2")
        self.reads("2 2\n1 2\n2 1\n", "--format edges", "1:1 2:1")
        self.reads("0 1 1\n1 0 1\n1 1 0\n", "--format edges --literal", "1:1 2:1")
        self.assertIn("DOT", self.refusal("count", "-", stdin="digraph G {\n1 -> 2\n}\n"))
        self.assertIn("GDF", self.refusal("count", "-", stdin="nodedef>name VARCHAR\n1\n"))
        self.assertIn("XML", self.refusal("count", "-", stdin='<?xml version="1.0"?>\n<a/>\n'))


if __name__ == "__main__":
    unittest.main()
