"""A guess about an input stands only while the whole of it bears the guess out."""

import resource
import unittest

from counting import CountingTest, lines

from support import IS_SANITIZED

EDGES = "--format edges"
KEYS = "--format keys"
VALUES = "--format values"
HISTOGRAM = "--format histogram"
FAR = 3000  # rows: past those that the layout is found from, and past the first chunk


class Columns(CountingTest):
    def test_columns_are_matched_by_name_in_each_file(self):
        files = ["buyer,seller\n1,9\n2,9\n", "seller,buyer\n9,4\n9,5\n"]
        self.reads(files, EDGES, "0:4 4:1")
        self.reads([files[0], '"Seller";x;"Buyer"\n9;0;4\n'], EDGES, "0:3 3:1")
        self.reads(
            ["buyer,seller\na,z\n", "seller,buyer\nz,b\n"], "--from buyer --to seller", "0:2 2:1"
        )
        self.reads(["from,who\na,z\n", "who,from\nz,b\n"], EDGES, "0:2 2:1")
        self.reads(["a,b\n1,5\n", "b,a\n7,2\n"], HISTOGRAM, "1:5 2:7")
        named = ["wer,wen\nann,zed\n", "wen,wer\nzed,bob\n"]
        self.asks(named, EDGES, "another order", {"--header": "0:2 2:1"})
        self.asks(files, "--from 1 --to 2", "by name")
        self.reads(files, "--from buyer --to seller", "0:4 4:1")

    def test_a_repeated_header_is_a_header_or_is_asked_about(self):
        for node in ("n{i}", "{i}"):
            body = lines(node + "," + node.format(i=0), FAR, 1)
            for header in ("Source,TARGET", '"source","target"', "# source,target"):
                table = f"0:{FAR} {2 * FAR}:1"
                self.reads(f"source,target\n{body}{header}\n{body}", "", table, "2 headers")
            self.asks(f"source,target\n{body}target,source\n{body}", "", f"in:{FAR + 2}: ")
        self.asks("source,target\na,hub\nb,hub\ntarget,source\nhub,c\n", "", "separate files")
        self.asks(lines("{i},0", FAR) + "dst,src\n0,1\n", EDGES, "is a header that differs")
        years = "land,2019,2020\n" + lines("x{i},1,2", FAR)
        self.reads(years * 2, f"{VALUES} --column 2020", f"2:{2 * FAR}", "2 headers")

    def test_one_word_above_words_is_a_key_if_it_comes_again(self):
        text = "word\n" + lines("w{k}", FAR) + "word\n"
        half = FAR // 2
        self.asks(text, KEYS, "first line", {"--no-header": f"2:1 {half}:2"})
        self.asks("to be\nbe or\nto me\n", EDGES, "a header", {"--no-header": "0:1 1:3"})

    def test_an_unfamiliar_header_above_text_is_not_counted(self):
        few = "ann,zed\nbob,zed\n"
        for header in ("buyer,seller", "Wer,Wen", "V1,V2", "x_a,x_b", "ParentCo,ChildCo", "a,b"):
            self.asks(f"{header}\n{few}", EDGES, "may be a header", {"--header": "0:2 2:1"})
        self.asks(f"buyer,seller\n{few}" * 2, EDGES, "may be a header", {"--header": "0:2 4:1"})
        many = few * FAR
        remedies = {"--header": f"0:2 {2 * FAR}:1", "--no-header": f"0:3 1:1 {2 * FAR}:1"}
        self.asks(f"wer,wen\n{many}", f"{EDGES} --threads 3", "may be a header", remedies)
        self.asks(f"Wer,Wen\n{few}", f"{KEYS} --column 2", "may be a header", {"--header": "2:1"})
        mail = "mail\n" + "a@b.org\n" * 9
        self.asks(mail, KEYS, "may be a header", {"--header": "9:1"})

    def test_a_first_link_is_data_if_one_of_its_nodes_comes_again(self):
        many = "ann,zed\nbob,zed\n" * FAR
        self.reads(f"Wer,Wen\n{many}bob,Wer\n", EDGES, f"0:2 1:2 {2 * FAR}:1")
        self.reads("buyer,seller\nann,seller\n", EDGES, "0:2 2:1")
        self.reads("cyd,dan\nann,zed\nbob,zed\n", EDGES, "0:3 1:1 2:1")
        self.reads("u8,u9\n" + lines("u{j},u0", FAR), EDGES, f"0:4 1:1 {FAR}:1")
        self.reads([many, "cyd,dan\n" + many], EDGES, f"0:3 1:1 {4 * FAR}:1")

    def test_a_later_comment_cannot_change_the_graph_in_silence(self):
        text = "# Directed graph\n" + lines("{i} 0", FAR, 1) + "# Undirected graph\n0 1\n"
        self.asks(text, "", "kind of graph", {"--graph directed": f"0:{FAR - 1} 1:1 {FAR}:1"})
        self.reads("# Undirected graph\n1 2\n# Undirected graph\n2 3\n", "", "1:2 2:1")
        self.asks("% asym posweighted\n1 2 5\n% asym positive\n1 2 5\n", "", "separate inputs")

    def test_a_late_space_may_be_a_second_column(self):
        text = lines("7", 600) + "1 500\n"
        self.asks(text, "", "in:601: '1 500'", {"--delimiter none": "7:600 1500:1"})
        self.asks(lines("7", 600) + "1,5\n", "", "decimal", {"--decimal ,": "1.5:1 7.0:600"})

    def test_one_familiar_word_does_not_overrule_position(self):
        for header in ("n,nn", "frequency,types", "page_count,links", "n,value"):
            self.asks(
                f"{header}\n1,900\n2,200\n", HISTOGRAM, "choose", {"--column 1": "1:900 2:200"}
            )
        for header in ("to_user,from_user", "dstIp,srcIp", "touser,fromuser", "x,source", "v,u"):
            self.asks(f"{header}\n1,100\n1,30\n", EDGES, "choose", {"--from 2 --to 1": "0:2 2:1"})
        self.asks("a,b,src_ip,dst_ip\n1,2,3,4\n", EDGES, "choose")
        self.reads("from_user,to_user\n100,1\n30,1\n", EDGES, "0:2 2:1")
        self.reads("count,degree\n900,1\n", "", "1:900")

    def test_an_item_in_two_files_is_one_item(self):
        text = "word,count\nthe,100\nof,50\n"
        self.reads([text, text], "", "100:1 200:1")
        self.reads([text, "count,word\n1,of\n"], "", "51:1 100:1")
        self.reads([text, "of,2\nto,7\n"], "", "7:1 52:1 100:1")
        self.reads(text * 2, "", "100:1 200:1", "2 headers")
        self.reads([text, text], VALUES, "50:2 100:2")
        self.reads("city,size\nSalem,5\nSalem,7\n", "", "5:1 7:1")

    def test_files_that_were_joined_are_added_up_wherever_the_second_starts(self):
        for rows in (600, 20000):
            text = "word,count\n" + lines("w{i},2", rows)
            for second in (text, text.replace("word,count", '\ufeff"Word","Count"')):
                self.reads(text + second, "", f"4:{rows}", "2 headers")
            self.assertEqual(self.output("count", "-", stdin=text * 2), f"4\t{rows}\n")
            self.reads(text * 2, VALUES, f"2:{2 * rows}", "2 headers")

    def test_a_pipe_that_proves_too_late_to_be_joined_is_asked_about(self):
        text = ("word,count\n" + lines("a_long_word_{i},2", 450000)) * 2
        message = self.refusal("count", "-", stdin=text)
        self.assertIn("--format keys and --weight 2", message)
        added = self.output("count", "--format", "keys", "--weight", 2, "-", stdin=text)
        self.assertEqual(added, "4\t450000\n")


class NotData(CountingTest):
    def test_a_total_is_skipped_and_reported(self):
        rows, table = "A,100\nB,30\nC,10\n", "10:1 30:1 100:1"
        for label in ("Total", "TOTAL:", '"Grand Total"', "Sum", "Total (all)", "**Total**"):
            self.reads(f"word,count\n{rows}{label},140\n", "", table, "1 total (at in:5)")
        self.reads(f"word,count\nTotal,140\n{rows}", "", table, "1 total")
        self.reads(f"{rows}Total,140\n", f"{KEYS} --weight 2", table, "1 total")
        self.reads(
            "A,100\nB,30\nX Total,130\nC,10\nY Total,10\nTotal,140\n", VALUES, table, "3 totals"
        )
        self.reads("    100 a\n     30 b\n     10 c\n    140 total\n", VALUES, table, "1 total")
        self.reads("id,n\n1,100\n2,30\n3,10\nTotal,140\n", "", table, "1 total")
        self.reads("degree,count\n1,5\n2,3\nTotal,8\n", "", "1:5 2:3", "1 total")
        self.reads("a,1.51\nb,2.51\nTotal,4.01\n", VALUES, "1.51:1 2.51:1", "1 total")
        long = lines("{i},w{i},2", FAR)
        self.reads(f"{long},Total,{2 * FAR}\n", f"{VALUES} --column 3", f"2:{FAR}", "1 total")

    def test_the_word_total_is_otherwise_an_item(self):
        self.reads("word,count\nthe,100\ntotal,30\nsum,7\nof,50\n", "", "7:1 30:1 50:1 100:1")
        self.reads("a,50\ntotal,3\ntotal,4\n", f"{KEYS} --weight 2", "7:1 50:1")
        self.asks(
            "A,100\nB,30\nTotal,500\n", VALUES, "in:3: ", {"--keep-totals": "30:1 100:1 500:1"}
        )

    def test_a_total_beside_other_summaries_is_asked_about(self):
        self.asks("A,100\nB,30\nC,10\nTotal,140\nMean,46.7\nMax,100\n", VALUES, "other summary")
        self.reads(
            "Shell,100\nBP,80\nTotal,150\nEni,20\nOMV,9\n", VALUES, "9:1 20:1 80:1 100:1 150:1"
        )

    def test_a_sum_that_overflows_matches_no_total(self):
        self.reads(lines("{j}e307", 30), "--real", "1e+307:10 2e+307:10 3e+307:10")

    def test_a_value_that_is_the_sum_of_many_others_is_asked_about(self):
        self.asks(lines("{j}", 9) + "18\n", "", "last value", {"--keep-totals": "1:3 2:3 3:3 18:1"})
        self.asks(f"All,{2 * FAR}\n" + lines("w{i},{j}", FAR), VALUES, "first value")
        self.asks(lines("{j}", 600000) + "1200000\n", "--threads 3", "last value")
        self.reads("1\n2\n3\n6\n", "", "1:1 2:1 3:1 6:1")
        self.reads(lines("1", 20) + "20\n", "", "1:20 20:1")

    def test_a_header_of_numbers_is_not_counted(self):
        for header in ("country,2019,2020", "Region,2020,2010", "name,1,2"):
            text = f"{header}\nA,5,6\nB,3,4\n"
            self.asks(text, f"{VALUES} --column 3", "header", {"--header": "4:1 6:1"})
        self.asks("Country Name,2019\nA,5\nB,3\n", VALUES, "header", {"--header": "3:1 5:1"})
        self.reads("A,2019,2020\nB,1999,2001\n", f"{VALUES} --column 3", "2001:1 2020:1")

    def test_missing_values_among_numeric_ids_are_no_hubs(self):
        self.reads(
            "source,target\n1,NULL\n2,NULL\n3,NA\n4,1\n", "", "0:1 1:1", "3 rows with a missing"
        )
        self.reads(lines("{k}", FAR) + "\\N\nnan\n", KEYS, f"{FAR // 2}:2", f"in:{FAR + 1}")
        self.reads("1,2\n3,2\nTotal,4\n", EDGES, "0:2 2:1", "(at in:3)")
        self.reads("ann,null\n", EDGES, "0:1 1:1")
        self.reads("the\nnull\nof\nnull\n", KEYS, "1:2 2:1")
        self.reads("1 NULL\n2 NULL\n3 1\n", f"{EDGES} --literal", "0:2 1:1 2:1")
        sorted_words = lines("{i}", 600) + lines("a{i}", FAR) + "none\nnone\nnull\n"
        self.reads(sorted_words, KEYS, f"1:{FAR + 601} 2:1")

    def test_other_marks_for_no_id_are_no_hubs(self):
        for mark in ("-", "?", ".", "(null)", "undefined"):
            text = lines("{i},0", FAR, 1) + f"1,{mark}\n2,{mark}\n"
            self.reads(text, EDGES, f"0:{FAR} {FAR}:1", "2 rows with a missing")
        self.reads("a\n-\nb\n-\n", KEYS, "1:2 2:1")

    def test_a_row_of_words_among_numeric_ids_is_no_link(self):
        links = lines("{i},0", FAR, 1)
        for body in (f"int64,int64\n{links}", f"{links}wer,wen\n{links}", f"{links}Made by,me\n"):
            self.asks(f"from,to\n{body}", "--threads 3", "between two words")
        self.asks(f"{links}a,b\n", EDGES, "from 'a'", {"--literal": f"0:{FAR + 1} 1:1 {FAR}:1"})
        self.reads(f"{links}a,b\nb,0\n", EDGES, f"0:{FAR + 1} 1:1 {FAR + 1}:1")
        self.reads(f"{links}a,0\n1,a\n", EDGES, f"0:{FAR} 1:1 {FAR + 1}:1")

    def test_the_footer_of_an_sql_shell_is_no_key(self):
        for rows in (4, FAR):
            text = " user\n------\n" + lines(" u{k}", rows) + f"({rows} rows)\n"
            self.reads(text, KEYS, f"{rows // 2}:2", "title line")
        self.reads(" size\n------\n 7\n 7\n(2 rows)\n\n", "", "7:2", "title line")

    def test_ids_that_have_lost_digits_are_asked_about(self):
        for rounded in ("1.23457E+11", "1.2345678901234568e+18"):
            self.asks(f"1,{rounded}\n2,{rounded}\n", EDGES, "digits", {"--literal": "0:2 2:1"})
        self.reads("1,100000000000\n2,1e+11\n3,1.000000000000000000e+11\n", EDGES, "0:3 3:1")

    def test_a_link_to_minus_one_lists_a_node(self):
        text = "1 -1 0\n2 -1 0\n3 1 1\n4 -1.0 2\n"
        self.reads(text, EDGES, "0:3 1:1", "3 links to -1")
        self.reads(text, "--undirected", "0:2 1:2", "3 links to -1")
        self.reads(text, "--bipartite --degree total", "0:3 1:2", "3 links to -1")
        self.reads("-2 -1\n3 -1\n", EDGES, "0:2 2:1")
        late = "1 -1\n" + lines("1 2", FAR) + "1 -2\n"
        self.asks(late, EDGES, "negative ids", {"--literal": f"0:1 1:2 {FAR}:1"})

    def test_an_id_is_the_same_with_a_point_or_an_exponent(self):
        self.reads("source,target\n1,7\n2,7\n7,3.0\n3,7.0\n", "", "0:2 1:1 3:1")
        self.reads(lines("1,100000", FAR) + "2,1e+05\n2,100000.00\n", EDGES, f"0:2 {FAR + 2}:1")
        self.reads("source;target\n1;7\n2;7,0\n", "", "0:2 2:1")
        self.reads("1.0\n1.1\n1\n1.10\n", KEYS, "1:4")


class Rows(CountingTest):
    def test_the_numbers_of_nodes_and_links_are_no_link(self):
        for count in (9, FAR, 200000):
            links = lines("{i} 0", count, 1)
            self.asks(
                f"{count + 1} {count}\n{links}",
                "--format edges",
                "numbers of nodes and of links",
                {"--header": f"0:{count} {count}:1", "--no-header": f"0:{count} 1:1 {count}:1"},
            )
            late = f"{count + 1} {count + 1}\n{links}{count + 2} 0\n"
            self.reads(late, "--format edges", f"0:{count + 1} 1:1 {count + 1}:1")
            self.reads(f"{count + 1} 0\n{links}", "--format edges", f"0:{count + 1} {count + 1}:1")

    def test_the_direction_that_gephi_gives_each_link_is_not_ignored(self):
        text = "Source,Target,Type,Weight\na,b,Undirected,1\na,c,Undirected,1\n"
        remedies = {"--graph undirected": "1:2 2:1", "--graph directed": "0:1 1:2"}
        self.asks(text, "", "Undirected", remedies)
        self.reads(text.replace("Und", "D"), "", "0:1 1:2")

    def test_a_hashtag_among_numbers_is_not_dropped(self):
        self.reads("word,count\n" + lines("{i},4", 600) + "#love,90\n", "", "4:600 90:1")
        text = lines("{i} 4", 600) + "#love 90\n"
        self.asks(text, f"{VALUES} --column 2", "in:601: ", {"--literal": "4:600 90:1"})
        self.asks(lines("7", 600) + "#love\n", KEYS, "comment", {"--literal": "1:1 600:1"})
        self.reads("1,2\n#3,4\n", EDGES, "0:1 1:1", "shape of a row (at in:2)")
        self.reads("#links 1\n1 2\n#the end\n", EDGES, "0:1 1:1", "shape of a row (at in:1)")

    def test_spaces_of_any_kind_around_a_key_are_no_part_of_it(self):
        for space in "\u00a0\u2003\u2009\u200b\u202f\u3000\ufeff":
            for above in (0, FAR):
                rows = f'a,hub{space}\n{space}a, {space} hub\n"a{space}","{space}hub"\n'
                text = "from,to\n" + "a,hub\n" * above + rows
                self.reads(text, "", f"0:1 {above + 3}:1")
            self.reads(f"7\n7{space}\n{space}7\n", KEYS, "3:1")
            self.reads(f"size{space}\n7{space}\n", "--column size", "7:1")
        self.reads("à\nà\u00a0\nb\u00a0c\nb c\n†\n", f"{KEYS} --delimiter none", "1:3 2:1")
        self.reads("a\n\u00a0\na\n", KEYS, "2:1", "missing value (at in:2)")
        self.reads("a\na\u00a0\n", f"{KEYS} --literal", "1:2")
        totalled = "word,count\n" + lines("w{i},2", FAR) + f"Total\u00a0,{2 * FAR}\n"
        self.reads(totalled, "", f"2:{FAR}", "1 total")

    def test_a_faulty_first_row_is_not_taken_for_the_header(self):
        self.reads("name,size\na,\nb,2\nc,2\n", "", "2:2", "missing value (at in:2)")
        self.asks("name,size\na,about 7\nb,2\nc,2\n", "", "in:2: 'about 7'")
        self.asks("size\nabout 7\n2\n2\n", "", "in:2: 'about 7'")
        self.asks("size,firms\n1-4,about 7\n5-9,2\n10+,1\n", "--format classes", "in:2: 'about 7'")

    def test_a_stray_quote_does_not_swallow_rows(self):
        for above in (0, 1, FAR):
            for between in (0, 5, 300):
                text = lines("s{i},2", above) + '"Weird Al,2\n' + lines("t{i},2", between)
                text = f'title,plays\n{text}Single 12",2\nlast,2\n'
                table = f"2:{above + between + 3}"
                self.asks(text, f"{VALUES} --column 2", "look like rows", {"--literal": table})
        titles = 'a\n"Weird Al\n' + lines("t{i}", 300) + 'Single 12"\n'
        self.asks(titles, f"{KEYS} --delimiter none", "look like rows", {"--literal": "1:303"})
        self.reads(lines('"one, {k}\ntwo\nthree",5', FAR), f"{KEYS} --column 1", f"{FAR // 2}:2")

    def test_a_backslash_before_a_doubled_quote_is_rfc_4180(self):
        for rest in (",b", "\nb"):
            row = f'1,"a\\""{rest}"\n'
            self.reads(lines("1,x", FAR) + row * 2, f"{KEYS} --column 2", f"2:1 {FAR}:1")
            self.reads(row * 2 + "2,c\n", f"{KEYS} --column 2", "1:1 2:1")
        self.reads('"12\\"",1\n"12""",2\n"7\\"",3\n', f"{KEYS} --column 1 --no-header", "1:1 2:1")

    def test_names_with_spaces_are_not_split_into_nodes(self):
        for text in (
            "Port Alder Mount Birch {}\nLake Cedar Port Elm {}\nPort Alder Lake Cedar {}\n",
            "(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n",
            lines("a{i} b {{'w': {j}}}", FAR) + "Port Alder b {}\n",
        ):
            for options in (EDGES, "--from 1 --to 2"):
                self.asks(text, options, "delimiter='\\t'")
        self.asks("Port Alder Mount Birch\nLake Cedar Port Elm\n", EDGES, "hold spaces")
        self.reads("(0, 0)\t(0, 1)\t{}\n(0, 1)\t(1, 1)\t{}\n", EDGES, "0:1 1:2")
        self.reads("1 2 {'weight': 3, 'a': 1}\n3 2 {'weight': 4, 'a': 1}\n", EDGES, "0:2 2:1")

    def test_ordinary_lists_are_read(self):
        self.reads("3\n4 # checked\n5\n", "", "3:1 4:1 5:1")
        self.reads("3 # a, b\n4 # c, d\n", "", "3:1 4:1")
        self.reads("degree,count\n1,5 # most\n", "", "1:5")
        for row in ("8 8 3 0 0", "8,8,3,0,0\n", "8, 8,  3, 0, 0", "8\t8\t3\t0\t0\r\n"):
            self.reads(row, "", "0:2 3:1 8:2")
        self.asks("1 5\n", "", "--format histogram")
        self.reads("m\tVm\n1\t900\n2\t200\n", "", "1:900 2:200")


class Formats(CountingTest):
    def test_konect_removals_are_subtracted(self):
        text = "% asym dynamic\n1 2 +1 100\n1 2 -1 300\n1 3 +1 500\n"
        self.reads(text, "", "0:2 1:1")
        self.reads(text, "--degree out", "0:2 1:1")
        self.reads(text, "--undirected", "0:1 1:2")
        self.reads(
            "% bip dynamic\n" + lines("{i} 1 +1", FAR) + lines("{i} 1 -1", 7), "", f"{FAR - 7}:1"
        )
        self.asks("% asym dynamic\n1 2 -1\n", "", "node '2' are removed")
        self.asks("% asym dynamic\n1 2 3\n", "", "neither +1 nor -1")
        self.asks([text, "1 2\n"], EDGES, "dynamic network")

    def test_a_konect_size_line_is_kept(self):
        links = "1 2\n2 3\n1 3\n"
        self.asks("% sym unweighted\n% 500 3 3\n" + links, "", "cut short")
        self.reads("% sym unweighted\n% 3 10 10\n" + links, "", "0:7 2:3")
        self.reads("% bip unweighted\n% 3 4 6\n" + links, "--degree total", "0:6 1:2 2:2")
        self.reads(["% sym positive\n% 2 3 3\n1 2 4\n", "2 3 2\n"], "", "2:1 4:1 6:1")
        self.reads("# Nodes: 3 Edges: 500\n" + links, "", "0:1 1:1 2:1")

    def test_links_listed_both_ways_are_not_doubled(self):
        remedies = {"--unique": "1:2 2:1", "--graph directed --degree total": "2:2 4:1"}
        for node in ("", "n", "a_name_that_is_not_short_"):
            links = "".join(f"{node}{a}\t{node}{b}\n" for a, b in ("12", "21", "23", "32"))
            self.asks("# Undirected graph\n" + links, "", "both ways", remedies)
            self.asks(links, "--undirected", "both ways", remedies)
        self.asks(
            ["1 2 5\n2 3 1\n", "2 1 5\n3 2 1\n"],
            "--undirected --weight 3",
            "both ways",
            {"--graph directed": "1:1 5:1 6:1"},
        )
        self.reads("# Undirected graph\n1 2\n2 3\n3 4\n4 1\n3 1\n4 2\n", "", "3:4")

    def test_a_symmetric_matrix_stands_for_both_triangles(self):
        text = "%%MatrixMarket matrix coordinate integer symmetric\n4 4 3\n2 1 5\n3 1 7\n3 3 1\n"
        self.reads(text, "", "0:1 1:1 2:1 3:1")
        for options in ("--graph directed", "--bipartite", "--bipartite --degree out --unique"):
            self.reads(text, options, "0:1 1:1 2:2")
        self.reads(text, "--graph directed --weight 3", "0:1 5:1 8:1 12:1")
        both = "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 3\n2 1\n1 2\n3 1\n"
        self.asks(both, "", "in both", {"--unique": "1:2 2:1"})

    def test_a_matrix_keeps_to_its_size(self):
        banner = "%%MatrixMarket matrix coordinate pattern general\n"
        text = banner + "3 5 2\n1 5\n1 4\n"
        self.reads(text, "--from 2 --to 1", "0:2 2:1")
        self.reads(text, f"{KEYS} --column 1", "0:2 2:1")
        self.reads(text, "--graph directed --degree out", "0:4 2:1")
        for entry in ("4 1", "1 6", "0 1", "x 1"):
            text = f"{banner}3 5 {FAR + 1}\n{lines('{j} {k}', FAR)}{entry}\n"
            self.asks(text, "", f"in:{FAR + 3}: ")

    def test_text_is_utf8_unless_it_is_said_not_to_be(self):
        text = "cœur CŒUR naïve".encode("cp1252")
        self.asks(text, "--format text", "not UTF-8", {"--encoding windows-1252": "1:1 2:1"})
        self.reads("a b a".encode("utf-16-le"), "--format text --encoding UTF-16LE", "1:1 2:1")
        self.reads("é É".encode("utf-8-sig"), "--format text --encoding latin1", "2:1")
        self.asks(b"a\xff", "--format text --encoding ascii", "should be ascii")
        table = "Région,n\nx,5\n".encode("cp1252")
        self.asks(table, f"{KEYS} --column Région", "no such", {"--encoding latin1": "1:1"})
        self.refusal("count", "--encoding", "no-such", "-", status=2)

    def test_han_marks_do_not_join_katakana(self):
        self.reads("時々コーヒー コーヒー〇", "--format text", "1:3 2:1")


class Times(CountingTest):
    def doubt(self, text):
        return self.refusal("growth", "-", stdin=text)

    def test_a_part_of_the_time_is_not_taken_for_the_whole(self):
        rows = [(i, i * i % 7, i * 5 % 24, 1700000000 + 18000 * i) for i in range(200)]
        text = "src,dst,hour,sent_at\n" + "".join("{},{},{},{}\n".format(*row) for row in rows)
        self.assertIn("--time", self.doubt(text))
        self.assertIn(
            "(sent_at)", self.run_command("growth", "--time", "sent_at", "-", stdin=text)[1]
        )
        hours = "src,dst,hour\n" + "".join("{},{},{}\n".format(*row) for row in rows)
        self.assertIn("--time", self.doubt(hours))

    def test_times_that_would_not_sort_are_refused(self):
        mixed = lines("{i},{j},1700000000{i:03}", 900) + "1,2,1700000900\n"
        self.assertIn(
            "in seconds, and others in milliseconds", self.doubt("src,dst,time\n" + mixed)
        )
        self.assertIn("year last", self.doubt("src,dst,date\n1,2,15042004\n1,3,1052004\n"))
        for clock in ("24:59:00", "24:00:01", "10:00+99:99", "10:00+01:60", "13:00 PM"):
            text = f"item,time\n1,2024-01-01 24:00:00+14:00\n2,2024-01-01 {clock}\n"
            self.assertIn(f"stdin:3: '2024-01-01 {clock}'", self.doubt(text))


class Threads(CountingTest):
    def test_more_threads_never_make_a_job_fail(self):
        path = self.write("links", "".join(f"{i} {i * 7 % 2000003}\n" for i in range(2000003)))
        command = "count", "--format", "edges", "--threads", 16
        table = "1\t2000003\n"
        self.assertEqual(self.output(*command, "--memory-limit", "12M", path), table)
        piped = path.read_bytes()
        self.assertEqual(self.output(*command, "--memory-limit", "12M", "-", stdin=piped), table)
        if not IS_SANITIZED:

            def limit():
                resource.setrlimit(resource.RLIMIT_AS, (1000000 << 10,) * 2)

            self.assertEqual(self.output(*command, "-", stdin=piped, preexec_fn=limit), table)


if __name__ == "__main__":
    unittest.main()
