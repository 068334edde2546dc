"""Runs every benchmark. `make bench` sets its environment; --help lists the options."""

from bindings import overhead
from fit import fitting
from growth import growing
from harness import main
from input import counting
from tail import questions

main(counting.run, fitting.run, growing.run, questions.run, overhead.run)
