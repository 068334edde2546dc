"""msfreq count, as a user meets it."""

import contextlib
import gzip
import io
import os
import pty
import random
import re
import subprocess
import time
import unittest
from collections import Counter
from fractions import Fraction

from support import CommandTest

LINKS = "src,dst\na,b\na,c\nb,c\n"


class Count(CommandTest):
    def test_its_output_is_a_histogram(self):
        table = self.output("count", "-", stdin=LINKS)
        self.assertEqual(table, "0\t1\n1\t1\n2\t1\n")
        self.assertEqual(self.output("count", "--format", "histogram", "-", stdin=table), table)

    def test_both_degrees_come_from_one_pass(self):
        table = self.output("count", "--degree", "both", "-", stdin="1 2\n1 3\n1 4\n")
        self.assertEqual(table, "degree\tin\tout\n0\t1\t3\n1\t3\t0\n3\t0\t1\n")
        self.assertEqual(self.output("count", "--weight", "out", "-", stdin=table), "0\t3\n3\t1\n")

    def test_several_files_are_one_dataset(self):
        first = self.write("a.csv.gz", gzip.compress(LINKS.encode("utf-16")))
        self.assertEqual(self.output("count", first, "-", stdin=LINKS), "0\t1\n2\t1\n4\t1\n")

    def test_gzip_members_may_be_many_named_and_padded(self):
        draw, members, values = random.Random(4), io.BytesIO(), Counter()
        for _ in range(3000):
            numbers = [draw.randrange(1, 999) for _ in range(draw.randrange(300))]
            values.update(numbers)
            with gzip.GzipFile("n" * draw.randrange(99), "wb", draw.randrange(10), members) as file:
                file.write("".join(f"{number}\n" for number in numbers).encode())
        expected = "".join(f"{value}\t{count}\n" for value, count in sorted(values.items()))
        self.assertEqual(self.output("count", "-", stdin=members.getvalue() + bytes(999)), expected)
        self.assertIn("gzip data is", self.refusal("count", "-", stdin=members.getvalue() + b"x"))

    def test_a_part_without_a_header_is_not_read_backwards(self):
        parts = self.write("a", "dst,src\n1,2\n"), self.write("b", "1,3\n")
        self.assertIn("another order", self.refusal("count", *parts))
        self.assertEqual(self.output("count", "--from", 2, "--to", 1, *parts), "0\t2\n2\t1\n")

    def test_a_law_file_is_known_by_its_name(self):
        self.assertEqual(
            self.output("count", self.write("g.indegree", "4\n0\n2\n")), "0\t4\n2\t2\n"
        )

    def test_degrees_are_shifted(self):
        self.assertEqual(
            self.output("count", "--shift", "1e1", "-", stdin="0\n2\n"), "10\t1\n12\t1\n"
        )
        self.assertIn("negative", self.refusal("count", "--shift", "-1", "-", stdin="0\n"))

    def test_top_keys_stay_text(self):
        keys = "=1+1\n\x1b[2J\n\x1b[2J\n-5\nz\n"
        table = self.output("count", "--format", "keys", "--top", 3, "-", stdin=keys)
        self.assertEqual(table, "key\tdegree\n\\x1b[2J\t2\n-5\t1\n\\x3d1+1\t1\n")

    def test_skipped_data_is_always_reported(self):
        self.assertIn("read 1 row as values", self.run_command("count", "-", stdin="1\n")[1])
        self.assertEqual(self.run_command("count", "--quiet", "-", stdin="1\n")[1], "")
        messages = self.run_command("count", "--quiet", "-", stdin="1\nNA\n")[1]
        self.assertIn("1 row with a missing value (at stdin:2)", messages)

    def test_bad_input_exits_with_1(self):
        self.assertIn("stdin:3: '2\\x07'", self.refusal("count", "-", stdin="1\n1\n2\a\n"))
        self.assertIn("no data", self.refusal("count", "-"))
        self.assertIn("absent: cannot be opened", self.refusal("count", "absent"))
        many = "".join(f"{n}000000\n" for n in range(50000))
        for name in ("keys", "values"):
            options = ("--format", name, "--memory-limit", "64K")
            self.assertIn("memory limit", self.refusal("count", *options, "-", stdin=many))

    def test_messages_show_flags_but_leave_the_users_text(self):
        path = self.write("`to`.csv", "`from`,it's `unit` x\n1,2\n")
        message = self.refusal("count", path)
        self.assertIn("`to`.csv: the input has 2 columns ('`from`', 'it's `unit` x')", message)
        self.assertIn("with --format histogram (", message)
        self.assertIn("'`skip`' in column 1", self.refusal("count", "-", stdin="1\n`skip`\n3\n"))
        options = ("--format", "keys", "--drop-loops")
        self.assertIn("--drop-loops does", self.refusal("count", *options, path, status=2))

    def test_bad_usage_exits_with_2(self):
        for options in (
            "--format csv",
            "--threads 1.5",
            "--threads 1e6",
            "--column 0",
            "--unit 0",
            "--unit nan",
            "--memory-limit 4X",
            "--format values --degree in",
            "--top 3",
        ):
            with self.subTest(options):
                self.refusal("count", *options.split(), "-", stdin="1\n", status=2)
        self.assertIn("FILE", self.refusal("count", status=2))

    def test_a_full_disk_is_a_failure(self):
        with open("/dev/full", "wb") as full:
            done = subprocess.run(
                [os.environ["MSFREQ"], "count", self.write("values", "1\n")],
                stdout=full,
                stderr=subprocess.PIPE,
                check=False,
            )
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"cannot write", done.stderr)

    def test_a_slow_read_shows_progress_on_a_terminal(self):
        screen, terminal = pty.openpty()
        command = [os.environ["MSFREQ"], "count", "-"]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=terminal
        ) as process:
            os.close(terminal)
            process.stdin.write(b"1\n" * 1_000_000)  # more than a pipe holds, so reading has begun
            time.sleep(0.6)
        shown = b""
        with contextlib.suppress(OSError):  # how a terminal ends
            while more := os.read(screen, 4096):
                shown += more
        os.close(screen)
        self.assertRegex(shown, rb"\rreading \d+ MB.*\r\x1b\[Kmsfreq: stdin")

    def test_unique_agrees_with_a_set_for_every_kind_of_node(self):
        draw = random.Random(1)
        names = [
            f"{kind}{k}" for k in range(90) for kind in ("", "9" * 12, "u", "a_long_name_" * 2)
        ]
        links = [(draw.choice(names), draw.choice(names)) for _ in range(120000)]
        path = self.write("links", "".join(f"{a} {b}\n" for a, b in links))
        for options, ends in [
            ((), [b for _, b in set(links)]),
            (
                ("--undirected",),
                [end for link in {tuple(sorted(x)) for x in links} for end in link],
            ),
        ]:
            table = sorted(Counter(Counter(ends).values()).items())
            expected = "".join(f"{degree}\t{count}\n" for degree, count in table)
            self.assertEqual(self.output("count", "--unique", *options, path), expected)

    def test_unique_gives_each_key_its_degree_and_accounts_for_every_row(self):
        draw = random.Random(3)
        names = [f"{kind}{k}" for k in range(60) for kind in ("", "9" * 12, "u", "long_name_" * 2)]
        links = [(draw.choice(names), draw.choice(names[::2])) for _ in range(300000)]
        links.append(("only_in_a_loop", "only_in_a_loop"))
        path = self.write("links", "".join(f"{a} {b}\n" for a, b in links))
        kept = {(a, b) for a, b in links if a != b}
        loops = sum(a == b for a, b in links)
        degrees = Counter(b for _, b in kept)
        for threads in ("1", "3"):
            output, messages = self.run_command(
                "count", "--unique", "--drop-loops", "--top=all", "--threads", threads, path
            )
            self.assertCountEqual(
                output.splitlines()[1:],
                [f"{name}\t{degrees[name]}" for name in (*names, "only_in_a_loop")],
            )
            self.assertIn(
                f"{loops} self-loops, {len(links) - loops - len(kept)} repeated",
                re.sub(r"(?<=\d),(?=\d)", "", messages),
            )

    def test_real_numbers_are_rounded_as_exact_decimals_are(self):
        draw = random.Random(2)
        values = [
            f"{draw.randrange(10 ** draw.randint(1, 9))}.{draw.randrange(1000):03}0"
            for _ in range(40000)
        ]
        for unit in ("0.01", "0.25", "1", "300"):
            exact = (int(Fraction(value) / Fraction(unit) + Fraction(1, 2)) for value in values)
            expected = "".join(f"{j}\t{count}\n" for j, count in sorted(Counter(exact).items()))
            self.assertEqual(
                self.output("count", "--unit", unit, "-", stdin="\n".join(values)), expected
            )


if __name__ == "__main__":
    unittest.main()
