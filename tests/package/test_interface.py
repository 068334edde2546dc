"""The headers, the version script, the built library and the man pages agree."""

import os
import re
import shutil
import subprocess
import unittest

from interface import FUNCTIONS, HEADERS
from support import BUILD, SOURCE

LIBRARY = BUILD / ".libs/libmsfreq.so"
NAMES = sorted(function.name for function in FUNCTIONS)


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def symbols(*options):
    return [line.split()[-1] for line in output_of("nm", "-D", *options, LIBRARY).splitlines()]


class Interface(unittest.TestCase):
    def test_the_version_script_lists_the_headers_functions(self):
        script = (SOURCE / "libmsfreq/msfreq.map").read_text()
        self.assertGreater(len(NAMES), 100)
        self.assertEqual(sorted(re.findall(r"^ +(msfreq\S*);", script, re.M)), NAMES)

    def test_the_library_exports_those_and_nothing_else(self):
        exported = [name for name in symbols("--defined-only") if not name.startswith("MSFREQ_")]
        self.assertEqual(sorted(re.sub(r"@@MSFREQ_[\d.]+$", "", name) for name in exported), NAMES)

    def test_the_man_pages_describe_those(self):
        pages = "".join(page.read_text() for page in (BUILD / "man").glob("*.3"))
        described = re.findall(r"^\.SS (\w+)\n\.nf\n(?!typedef)", pages, re.M)
        self.assertEqual(sorted(described), NAMES)

    def test_each_option_is_in_the_man_page_and_each_heading_has_some(self):
        page = (BUILD / "man/msfreq.1").read_text().replace("\\-", "-")
        for command in ("count", "fit", "tail", "compare", "vocabulary", "simulate", "growth"):
            text = output_of(os.environ["MSFREQ"], command, "--help")
            self.assertNotRegex(text, r"(?m)^ [A-Z].*:\n\n")
            for option in set(re.findall(r"^      (--[a-z-]+)", text, re.M)) - {"--usage"}:
                self.assertRegex(page, rf"(?m)^\.B {option}(=|$)")

    @unittest.skipUnless(shutil.which("mandoc"), "mandoc is missing")
    def test_the_man_pages_are_clean(self):
        done = subprocess.run(
            ["mandoc", "-T", "lint", *(BUILD / "man").glob("*.[13]")],
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual((done.returncode, done.stdout), (0, ""))

    def test_each_header_compiles_alone(self):
        headers = [SOURCE / "include/msfreq.h", *HEADERS]
        for language, standard in [("c", "c99"), ("c", "c23"), ("c++", "c++11"), ("c++", "c++23")]:
            strict = ["-Wall", "-Wextra", "-pedantic", "-Werror", "-fsyntax-only"]
            command = ["cc", "-x", language, f"-std={standard}", *strict, *headers]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            self.assertEqual((done.returncode, done.stderr), (0, ""))

    @unittest.skipIf("--coverage" in os.environ.get("MSFREQ_CFLAGS", ""), "gcov does all three")
    def test_the_library_cannot_print_exit_or_read_the_environment(self):
        imported = {name.split("@")[0] for name in symbols("--undefined-only")}
        self.assertIn("pthread_create", imported)
        banned = (
            r"(__)?(v?[fd]?printf(_chk)?|f?puts|f?putc|putchar|fwrite|perror|stdout|stderr|syslog"
            r"|v?(err|warn)x?|error|_?[eE]xit|quick_exit|abort|assert_fail|(secure_)?getenv|environ"
            r"|setlocale|lgamma|s?rand|GOMP_.*|omp_.*|openblas_set_num_threads|cairo_.*)"
        )
        self.assertEqual([name for name in imported if re.fullmatch(banned, name)], [])

    def test_strtod_is_called_only_on_text_that_has_no_decimal_mark(self):
        sources = (SOURCE / "libmsfreq").rglob("*.[ch]")
        callers = [path.name for path in sources if "strtod(" in path.read_text()]
        self.assertEqual(callers, ["real.c"])


if __name__ == "__main__":
    unittest.main()
