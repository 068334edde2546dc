"""Every public function is called soundly, and then with each argument spoilt in turn."""

import ctypes
import math
import re
import sys
import unittest

from interface import FUNCTIONS
from support import AUTOMAKE_SKIP, BUILD, IS_SANITIZED, SOURCE

if IS_SANITIZED:
    print("skipped: Python cannot load a library that was built with a sanitizer")
    sys.exit(AUTOMAKE_SKIP)

LIBRARY = ctypes.CDLL(BUILD / ".libs/libmsfreq.so")
BY_NAME = {function.name.removeprefix("msfreq_"): function for function in FUNCTIONS}
ROOM = 20000
BAD_ARGUMENT = 1
SCALARS = {
    "double": ctypes.c_double,
    "uint64_t": ctypes.c_uint64,
    "int64_t": ctypes.c_int64,
    "uint32_t": ctypes.c_uint32,
    "int32_t": ctypes.c_int32,
    "const char *": ctypes.c_char_p,
    "void": None,
}
CALLBACK = ctypes.CFUNCTYPE(ctypes.c_int64)(lambda: 0)
EDGES = "".join(f"{i % 97} {i % (1 + i // 9)} {i}\n" for i in range(1, 400)).encode()
SAVED = b'{"format_version": 1}'

# The function that makes each result, where it is not a handle with a _new function.
MAKERS = {
    "dataset": "model_sample_dataset",
    "model": "model_from_parameters",
    "bins": "binner_bin",
    "fit": "fitter_fit",
    "scan": "fitter_scan",
    "bootstrap": "fitter_bootstrap",
    "comparison": "fitter_compare",
    "attachment": "analyser_analyse",
    "reading": "reader_read",
    "ranking": "counter_top",
    "worlds": "market_run",
    "events": "reader_read_events",
    "kernel": "analyser_measure",
    "analysis": "fitter_analyse",
    "view": "dataset_view",
}

# What is done to a new handle, to give it something to show.
PREPARATIONS = {
    "counter": ["counter_add_integers"],
    "reader": ["reader_set_format"],
    "analyser": ["analyser_set_causes"],
    "source": ["source_add_memory"],
    "simulator": ["simulator_set_barabasi_albert", "simulator_set_keep_items"],
}

# Sound values by "function.parameter", where those in sound_value() would not do.
SOUND = {
    r".*\.family|.*\.families": 8,
    r"model_from_parameters\.parameters|model_from_coefficients\.coefficients": [0, 0, 3, 0, 0],
    r"model_from_parameters\.parameters": [3],
    r"model_from_coefficients\.length": 5,
    r"model_sample_dataset\.items": 500,
    r".*\.xmax|.*\.max_degree|.*\.highest": 1000,
    r"model_from.*\.xmax": 2**64 - 1,
    r".*\.(jmin|nodes|replicates|steps)|analyser_set_points\.points": 5,
    r".*\.parts": 3,
    r".*\.ratio": 2,
    r".*\.(index|first|second)": 0,
    r"family_from_name\.name": b"beta",
    r"(scan|bootstrap)_.*\.name": b"rho",
    r"reader_set_format\.format": 4,
    r"reader_set_decimal\.mark|reader_set_delimiter\.delimiter": b",",
    r".*\.path": bytes(SOURCE / "examples/data/kjv-words.tsv"),
    r"source_add_memory\.bytes": EDGES,
    r"source_add_memory\.length": len(EDGES),
    r"counter_add_strings\.bytes": b"abc",
    r"theory_mean_field\.points": [2],
    r"market_set_worlds\.worlds": 2,
    r"market_set_items\.length": 2,
    r"model_from_parameters_real\.family": 1,
    r"model_from_parameters_real\.parameters": [3],
    r"(dataset|analysis)_view\.name": b"ccdf",
    r"analysis_model\.name": b"beta",
    r"analysis_from_json\.json": SAVED,
    r"analysis_from_json\.length": len(SAVED),
    r"analyser_set_causes\.causes": b"degree,fitness",
    r"kernel_analyse\.model": b"beta",
    r"reader_set_encoding\.encoding": b"UTF-8",
    r"simulator_set_ageing\.offset": 2,
    r"dataset_from_classes\.upper": [2],
    r"fitter_analyse_tail\.items": 0,
    r"model_analyse_sample\.count": 50,
}

# The pointers that the headers allow to be NULL.
OPTIONAL = (
    r".*\.(error|context|progress|weights|used|appeals)|simulator_set_link_callback\.callback"
    r"|fitter_analyse.*\.(analyser|.*name)|analysis_(model|view)\.name|view_.*\.(?!view).*"
    r"|dataset_from_values\.counts|dataset_from_classes\.upper|dataset_values\.(?!dataset).*"
    r"|analyser_measure_from\.initial|kernel_analyse\.model|model_analyse_sample\.degrees"
    r"|events_from.*\.times|reader_read_events\.reading"
    r"|(dataset_table|bins_.*|scan_distances|comparison_test|simulator_advance_links|worlds_.*"
    r"|kernel_.*)\.(?!dataset|bins|scan|comparison|simulator|length|worlds|kernel|model).*"
)


def c_type(kind):
    return SCALARS.get(kind, ctypes.c_void_p if re.search(r"\*|_fn", kind) else ctypes.c_int)


def handle_in(kind):
    found = re.fullmatch(r"(?:const )?msfreq_(\w+) \*", kind)
    return found[1] if found and (found[1] in MAKERS or f"{found[1]}_new" in BY_NAME) else None


def is_enum(kind):
    return re.fullmatch(r"msfreq_\w+", kind) and not kind.endswith("_fn")


def call(name, arguments):
    function = getattr(LIBRARY, f"msfreq_{name}")
    function.argtypes = [c_type(parameter.type) for parameter in BY_NAME[name].parameters]
    function.restype = c_type(BY_NAME[name].returns)
    return function(*arguments)


def new_handle(noun):
    if noun in MAKERS:
        arguments = sound_arguments(MAKERS[noun])
        assert call(MAKERS[noun], arguments) == 0, noun
        kinds = [parameter.type for parameter in BY_NAME[MAKERS[noun]].parameters]
        return arguments[kinds.index(f"msfreq_{noun} **")][0]
    handle = call(f"{noun}_new", [])
    for name in PREPARATIONS.get(noun, []):
        assert call(name, [handle, *sound_arguments(name, first=1)]) == 0, name
    return handle


def sound_value(function, kind, name):
    chosen = [value for key, value in SOUND.items() if re.fullmatch(key, f"{function}.{name}")]
    if handle_in(kind):
        return new_handle(handle_in(kind))
    if kind == "const double *":
        return (ctypes.c_double * 5)(*(chosen[-1] if chosen else [0.5] * 5))
    if kind == "const msfreq_family *":
        return (ctypes.c_int * 1)(*chosen)
    if kind == "const uint64_t *":
        return (ctypes.c_uint64 * ROOM)(*range(1, ROOM))
    if kind.endswith("*") and not kind.startswith("const") or kind.endswith("**"):
        return (ctypes.c_uint64 * ROOM)()
    if chosen:
        return chosen[-1]
    if kind.endswith("_fn"):
        return CALLBACK
    return (
        ROOM
        if name.endswith("capacity")
        else {"double": 0.5, "const char *": b"1"}.get(kind, 0 if is_enum(kind) else 1)
    )


def sound_arguments(name, first=0):
    arguments = [sound_value(name, *parameter) for parameter in BY_NAME[name].parameters[first:]]
    if name == "reader_read_file":
        arguments[0] = call("reader_new", [])
    if name == "reader_read_numbers":
        arguments[:2] = call("reader_new", []), call("source_new", [])
        call("source_add_memory", [arguments[1], b"list", b"0.5", 3, None])
    if name == "simulator_set_measured":
        growth = sound_arguments("kernel_analyse")
        call("kernel_analyse", growth)
        arguments[1] = growth[2][0]
    if name == "simulator_fitness":
        call("simulator_set_fitness", [arguments[0], 0, 0.5, None])
    if name in ("simulator_degrees", "simulator_dataset", "simulator_fitness"):
        call("simulator_advance", [arguments[0], 9, None])
    if name == "theory_limit":
        arguments[0] = call("simulator_new", [])
    return arguments


def spoilt_values(function, kind, name):
    if re.search(r"\*|_fn", kind) and not re.fullmatch(OPTIONAL, f"{function}.{name}"):
        yield None
    if kind == "double":
        yield math.nan
    if kind == "const double *":
        yield (ctypes.c_double * 5)(*[math.nan] * 5)
    if kind == "const msfreq_family *":
        yield (ctypes.c_int * 1)(99)
    if is_enum(kind):
        yield from (99, -1)
    if name.endswith("capacity"):
        yield 0


class Arguments(unittest.TestCase):
    def test_each_bad_argument_gets_a_status_and_a_message(self):
        tried = 0
        for name, function in BY_NAME.items():
            if function.returns != "msfreq_status" or name == "error_status":
                continue
            with self.subTest(name):
                arguments = sound_arguments(name)
                self.assertEqual(call(name, arguments), 0, call("error_message", arguments[-1:]))
            for place, parameter in enumerate(function.parameters):
                for value in spoilt_values(name, *parameter):
                    with self.subTest(name, parameter=parameter.name, value=value):
                        arguments = sound_arguments(name)
                        arguments[place] = value
                        self.assertEqual(call(name, arguments), BAD_ARGUMENT)
                        self.assertNotEqual(call("error_message", arguments[-1:]), b"")
                        self.assertEqual(call(name, [*arguments[:-1], None]), BAD_ARGUMENT)
                        tried += 1
        self.assertGreater(tried, len(BY_NAME))

    def test_getters_and_destructors_accept_null(self):
        for name, function in BY_NAME.items():
            if (
                function.returns == "msfreq_status"
                and name != "error_status"
                or not function.parameters
            ):
                continue
            spoilt = [
                None if "*" in kind else math.nan if kind == "double" else 99
                for kind, _ in function.parameters
            ]
            answer = call(name, spoilt)
            self.assertTrue(not answer or answer != answer or answer == b"unknown status", name)


if __name__ == "__main__":
    unittest.main()
