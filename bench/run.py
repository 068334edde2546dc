"""Runs every benchmark. `make bench` sets its environment; --help lists the options."""

from tail import questions

from fit import fitting
from growth import growing
from harness import main
from input import counting

main(counting.run, fitting.run, growing.run, questions.run)
