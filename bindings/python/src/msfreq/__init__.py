"""Frequency analysis of heavy-tailed data.

- `count` makes the frequency table of values, keys, a graph, a file or a data frame.
- `fit` fits and compares models, and says whether the best describes the data.
- `tail` estimates how heavy the tail is.
- `compare` tests whether two datasets differ.
- `vocabulary` predicts the distinct items in a smaller or a larger sample.
- `growth` measures from time-stamped events whether the rich get richer.
- `simulate` grows a population by a process, or by a rule that was fitted.

Each but `count` gives a `Result`, which prints, plots, pickles and converts to a data frame.
"""

from ._count import count
from ._dataset import Dataset
from ._errors import AmbiguousError, DataWarning, Error
from ._fit import Fit, FittedModel, fit
from ._growth import Growth, growth
from ._library import lib, text_of
from ._load import load
from ._model import Model
from ._questions import Comparison, Tail, Vocabulary, compare, tail, vocabulary
from ._result import Result, Results
from ._simulate import Simulation, simulate
from ._view import Series, View

__version__ = text_of(lib.msfreq_version())
__all__ = [
    "AmbiguousError",
    "Comparison",
    "DataWarning",
    "Dataset",
    "Error",
    "Fit",
    "FittedModel",
    "Growth",
    "Model",
    "Result",
    "Results",
    "Series",
    "Simulation",
    "Tail",
    "View",
    "Vocabulary",
    "compare",
    "count",
    "fit",
    "growth",
    "load",
    "simulate",
    "tail",
    "vocabulary",
]
