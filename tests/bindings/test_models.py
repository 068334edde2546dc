"""Models mean by each method what SciPy does."""

import pickle

import numpy as np
import pytest
from scipy import stats

import msfreq

TWINS = [
    (msfreq.Model("power-law", alpha=2.5), stats.zipf(2.5)),
    (msfreq.Model("exponential", lambda_=np.log(2)), stats.geom(0.5)),
    (msfreq.Model("power-law", alpha=2.5, xmin=2, real=True), stats.pareto(1.5, scale=2)),
]


@pytest.mark.parametrize(("model", "twin"), TWINS)
@pytest.mark.parametrize("x", [3, [[-1, 0], [1, 7]], np.arange(9), [2.5, np.nan, 30], []])
def test_scipys_answers(model, twin, x):
    for method in ("pdf", "logpdf") * model.real or ("pmf", "logpmf"):
        np.testing.assert_allclose(getattr(model, method)(x), getattr(twin, method)(x), strict=True)
    floor = x if model.real else np.floor(x)
    np.testing.assert_allclose(model.cdf(x), twin.cdf(floor), strict=True)
    np.testing.assert_allclose(model.sf(x), twin.sf(floor), strict=True)


@pytest.mark.parametrize(("model", "twin"), TWINS)
def test_quantiles_and_draws(model, twin):
    np.testing.assert_allclose(model.ppf([0.1, 0.9, 0.999]), twin.ppf([0.1, 0.9, 0.999]))
    draws = model.rvs((100, 100), random_state=1)
    assert (draws.shape, draws.dtype) == ((100, 100), twin.rvs(1).dtype)
    assert (draws > 3).mean() == pytest.approx(twin.sf(3), abs=0.02)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(model)).rvs((100, 100), 1), draws)
    assert np.isscalar(model.rvs()) and np.isscalar(model.cdf(3))
    assert (model.rvs(500) != model.rvs(500, np.random.default_rng(1))).any()


def test_mistakes():
    with pytest.raises(msfreq.Error, match="takes the parameters alpha=, lambda_="):
        msfreq.Model("cut-off", alpha=2)
    with pytest.raises(msfreq.Error, match=r"use pmf\(\)"):
        TWINS[0][0].pdf(1)
