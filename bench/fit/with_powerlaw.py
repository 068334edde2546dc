"""The same work in Python's powerlaw: with_powerlaw.py VALUES [PICTURE]."""

import sys

import numpy
import powerlaw

values = numpy.loadtxt(sys.argv[1])
if len(sys.argv) > 2:
    fit = powerlaw.Fit(values, discrete=True, xmin=1, verbose=False)
    axes = fit.plot_pdf()
    for model in (fit.power_law, fit.lognormal, fit.truncated_power_law):
        model.plot_pdf(ax=axes)
    axes.figure.savefig(sys.argv[2], dpi=300)
else:
    fit = powerlaw.Fit(values, discrete=True, verbose=False)
    for rival in ("lognormal", "truncated_power_law", "exponential", "stretched_exponential"):
        print(fit.distribution_compare("power_law", rival))
