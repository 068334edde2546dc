"""The functions that the public headers declare."""

import re
from collections import namedtuple

from support import SOURCE

Function = namedtuple("Function", "name returns parameters")
Parameter = namedtuple("Parameter", "type name")

HEADERS = sorted((SOURCE / "include/msfreq").glob("*.h"))


def parse(returns, name, parameters):
    found = [] if parameters == "void" else re.findall(r"\s*([^,]*?)(\w+)(?:,|$)", parameters)
    return Function(name, returns.strip(), [Parameter(kind.strip(), each) for kind, each in found])


FUNCTIONS = [
    parse(*match)
    for header in HEADERS
    for match in re.findall(r"^MSFREQ_API ([^(]*?)(\w+)\(([^)]*)\);", header.read_text(), re.M)
]
