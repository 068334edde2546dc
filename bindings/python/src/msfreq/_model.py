"""A model as a probability distribution, with SciPy's method names."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._errors import Error
from ._library import Array, Handle, call, ffi, lib, listed, make, text_of, whole
from ._library import real as real_number
from ._table import cell


def family_called(name: str) -> int:
    family = ffi.new("msfreq_family *")
    call("family_from_name", str(name), family)
    return int(family[0])


def parameter_names(name: str, only_free: bool) -> list[str]:
    family = family_called(name)
    names = list(listed(lambda index: lib.msfreq_family_parameter_name(family, index)))
    return names[: lib.msfreq_family_free_parameters(family)] if only_free else names


class Model:
    """A distribution on the values from `xmin` to `xmax`: `Model("power-law", alpha=2.5)`.

    The methods take a number or an array, as those of `scipy.stats` do.

    Args:
        name: The family, as in `fit`.
        xmin, xmax: The range. By default it has no end.
        real: Whether the values are real numbers, not whole ones.
        parameters: The family's free parameters. Write `lambda` as `lambda_`.
    """

    _handle: Handle

    def __init__(
        self,
        name: str,
        *,
        xmin: float = 1,
        xmax: float = math.inf,
        real: bool = False,
        **parameters: float,
    ) -> None:
        self._arguments = name, parameters | {"xmin": xmin, "xmax": xmax, "real": real}
        names = parameter_names(name, only_free=True)
        given = {key.removesuffix("_"): value for key, value in parameters.items()}
        if given.keys() != set(names):
            spelled = ", ".join(f"{each}=".replace("lambda", "lambda_") for each in names)
            raise Error(f"{name} takes the parameters {spelled}")
        values = np.array([real_number(each, given[each]) for each in names])
        head = family_called(name), values, len(values)
        if real:
            ends = real_number("xmin", xmin), real_number("xmax", xmax)
        else:
            ends = whole("xmin", xmin), 0 if xmax == math.inf else whole("xmax", xmax)
        self._handle = make("model", "model_from_parameters" + "_real" * bool(real), *head, *ends)

    def __getstate__(self) -> Any:
        return self._arguments

    def __setstate__(self, state: Any) -> None:
        Model.__init__(self, state[0], **state[1])

    @property
    def name(self) -> str:
        """The family."""
        return text_of(lib.msfreq_family_name(lib.msfreq_model_family(self._handle)))

    @property
    def real(self) -> bool:
        """Whether the values are real numbers, not whole ones."""
        return bool(lib.msfreq_model_is_real(self._handle))

    @property
    def xmin(self) -> float:
        """The first value of the range."""
        return self._parameter("xmin") if self.real else int(lib.msfreq_model_xmin(self._handle))

    @property
    def xmax(self) -> float:
        """The last value of the range, or infinity."""
        return self._parameter("xmax")

    @property
    def parameters(self) -> dict[str, float]:
        """The parameters by name. One that this member of the family does not have is NaN."""
        return {name: self._parameter(name) for name in parameter_names(self.name, only_free=False)}

    def _parameter(self, name: str) -> float:
        return float(lib.msfreq_model_parameter(self._handle, name.encode()))

    def __repr__(self) -> str:
        shown = {name: self._parameter(name) for name in parameter_names(self.name, only_free=True)}
        shown |= {"xmin": self.xmin} | ({} if self.xmax == math.inf else {"xmax": self.xmax})
        listing = ", ".join(f"{name}={cell(value)}" for name, value in shown.items())
        return f"{type(self).__name__}({self.name!r}, {listing}{', real=True' * self.real})"

    def _elementwise(self, x: ArrayLike, function: str, *arguments: Any) -> Any:
        values = np.require(x, np.float64, ("C", "A"))
        results = np.empty_like(values)
        try:
            call(function, self._handle, *arguments, values, values.size, results)
        except Error:
            known = ~np.isnan(values)  # looked for only now, which saves clean data a pass
            if known.all():
                raise
            results[~known] = np.nan
            results[known] = self._elementwise(values[known], function, *arguments)
        return results[()]

    def _evaluate(self, quantity: int, x: ArrayLike) -> Any:
        values = np.asarray(x)
        if self.real or values.dtype.kind not in "iu" or values.min(initial=0) < 0:
            return self._elementwise(values, "model_evaluate_real", quantity)
        degrees = np.require(
            values, np.int64 if values.dtype.kind == "i" else np.uint64, ("C", "A")
        )
        results = np.empty(values.shape)
        call(
            "model_evaluate", self._handle, quantity, degrees.view(np.uint64), values.size, results
        )
        return results[()]

    def _require(self, real: bool, other: str) -> None:
        if self.real != real:
            raise Error(f"this is a model of {'whole' if real else 'real'} numbers; use {other}()")

    def pmf(self, k: ArrayLike) -> Any:
        """P(X = k), for a model of whole numbers."""
        self._require(False, "pdf")
        return self._evaluate(lib.MSFREQ_PMF, k)

    def logpmf(self, k: ArrayLike) -> Any:
        """The logarithm of `pmf`, which does not underflow."""
        self._require(False, "logpdf")
        return self._evaluate(lib.MSFREQ_LOG_PMF, k)

    def pdf(self, x: ArrayLike) -> Any:
        """The density, for a model of real values."""
        self._require(True, "pmf")
        return self._evaluate(lib.MSFREQ_PMF, x)

    def logpdf(self, x: ArrayLike) -> Any:
        """The logarithm of `pdf`, which does not underflow."""
        self._require(True, "logpmf")
        return self._evaluate(lib.MSFREQ_LOG_PMF, x)

    def cdf(self, x: ArrayLike) -> Any:
        """P(X ≤ x)."""
        return self._evaluate(lib.MSFREQ_CDF, x)

    def sf(self, x: ArrayLike) -> Any:
        """P(X > x), as in SciPy. It keeps its digits far out in the tail."""
        return self.ccdf(x if self.real else np.floor(np.asarray(x, np.float64)) + 1)

    def ccdf(self, x: ArrayLike) -> Any:
        """P(X ≥ x), which is what the "ccdf" view shows."""
        return self._evaluate(lib.MSFREQ_CCDF, x)

    def ppf(self, q: ArrayLike) -> Any:
        """The smallest value whose `cdf` reaches `q`."""
        return self._elementwise(q, "model_quantiles_real")

    def rvs(self, size: int | tuple[int, ...] | None = None, random_state: Any = None) -> Any:
        """Independent draws. `random_state` is a seed or a NumPy generator; by default, fresh."""
        if isinstance(random_state, int | np.integer):
            seed = whole("random_state", random_state)
        else:
            seed = int.from_bytes((random_state or np.random.default_rng()).bytes(8))
        shape = [whole("size", each) for each in np.ravel(() if size is None else size).tolist()]
        draws: Array = np.empty(shape, np.float64 if self.real else np.uint64)
        call("model_sample" + "_real" * self.real, self._handle, seed, draws, draws.size)
        fits_signed = not self.real and draws.max(initial=0) < 2**63
        return (draws.view(np.int64) if fits_signed else draws)[()]
