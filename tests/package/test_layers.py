"""The library's folders, subfolders and files depend on one another in one direction only."""

import graphlib
import re
import unittest
from collections import defaultdict
from pathlib import Path

from support import SOURCE

LIBRARY = SOURCE / "libmsfreq"
ORDER = "base numeric data input model domain estimate infer tail attach growth analysis"


def find_uses():
    """Each pair of a file and a header that it includes. A source and its header are one unit."""
    return {
        (path.relative_to(LIBRARY).with_suffix(""), Path(used).with_suffix(""))
        for path in LIBRARY.rglob("*.[ch]")
        for used in re.findall(r'#include "(\w+/[^"]+)"', path.read_text())
    }


def find_circle(pairs):
    graph = defaultdict(set)
    for user, used in pairs:
        if user != used:
            graph[user].add(used)
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as circle:
        return circle.args[1]
    return None


class Layers(unittest.TestCase):
    uses = find_uses()

    def test_the_check_can_fail(self):
        self.assertGreater(len(self.uses), 200)
        self.assertIsNotNone(find_circle([("a", "b"), ("b", "c"), ("c", "a")]))

    def test_a_folder_uses_only_those_before_it(self):
        place = ORDER.split().index
        for user, used in self.uses:
            self.assertLessEqual(place(used.parts[0]), place(user.parts[0]), f"{user} uses {used}")

    def test_no_subfolders_are_in_a_circle(self):
        inner = [pair for pair in self.uses if all(len(path.parts) > 2 for path in pair)]
        self.assertIsNone(find_circle((user.parent, used.parent) for user, used in inner))

    def test_no_files_are_in_a_circle(self):
        self.assertIsNone(find_circle(self.uses))

    def test_the_command_uses_only_the_public_headers(self):
        for path in (SOURCE / "tools").rglob("*.[ch]"):
            for used in re.findall(r'#include "([^"]+)"', path.read_text()):
                self.assertTrue((SOURCE / "tools" / used).exists(), f"{path} uses {used}")

    def test_no_message_of_the_library_shows_a_flag_of_the_command(self):
        for path in LIBRARY.rglob("*.c"):
            for text in re.findall(r'"(?:[^"\\\n]|\\.)*"', path.read_text()):
                self.assertNotRegex(text, r"--(format|column|model|method|xmin|unit|time)", path)


if __name__ == "__main__":
    unittest.main()
