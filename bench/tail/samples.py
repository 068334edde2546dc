"""Prints a sample: samples.py zipf|pareto|table ITEMS SEED. The exponent is 2.5."""

import sys

import numpy as np

kind, items, generator = sys.argv[1], int(sys.argv[2]), np.random.default_rng(int(sys.argv[3]))
if kind == "pareto":
    np.savetxt(sys.stdout, 1 + generator.pareto(1.5, items), fmt="%.12g")
elif kind == "zipf":
    np.savetxt(sys.stdout, generator.zipf(2.5, items), fmt="%d")
else:
    print("degree\tcount")
    rows = np.unique(generator.zipf(2.5, items), return_counts=True)
    np.savetxt(sys.stdout, np.column_stack(rows), fmt="%d", delimiter="\t")
