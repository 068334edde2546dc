\name{coef.msfreq_fit}
\alias{coef.msfreq_fit}
\alias{vcov.msfreq_fit}
\alias{nobs.msfreq_fit}
\alias{logLik.msfreq_fit}
\alias{confint.msfreq_fit}
\alias{predict.msfreq_fit}
\alias{simulate.msfreq_fit}
\title{Use a fitted model}
\description{R's usual methods. A model describes the items from \code{xmin} on.}
\usage{
\method{coef}{msfreq_fit}(object, model = NULL, ...)
\method{vcov}{msfreq_fit}(object, model = NULL, ...)
\method{nobs}{msfreq_fit}(object, model = NULL, ...)
\method{logLik}{msfreq_fit}(object, model = NULL, ...)
\method{confint}{msfreq_fit}(object, parm, level = NULL, model = NULL, ...)
\method{predict}{msfreq_fit}(object, newdata, type = "density", model = NULL, ...)
\method{simulate}{msfreq_fit}(object, nsim = 1, seed = NULL, items = NULL, model = NULL, ...)
}
\arguments{
  \item{object}{A result of \code{\link{msfreq_fit}}.}
  \item{model}{The name of a model; by default the preferred one.}
  \item{parm, level}{The parameters, and the coverage; by default that of the fit. After a bootstrap,
    the intervals are its own, and \code{parm} may include \code{"xmin"}. Otherwise they come from the
    standard errors, which take \code{xmin} as known.}
  \item{newdata}{Values or, for quantiles, probabilities.}
  \item{type}{\code{"density"} (of whole numbers, the probability), \code{"log-density"},
    \code{"cdf"}, \code{"ccdf"} (the chance of that value or more), \code{"count"} (the items
    expected) or \code{"quantile"}.}
  \item{nsim, items}{The number of samples, and their size; by default that of the data fitted.}
  \item{seed}{Fixes the draws. By default it comes from R's own generator.}
  \item{...}{Not used.}
}
\value{As the generic function describes.}
\examples{
fit <- msfreq_fit(floor(runif(2000)^(-1 / 1.2)), xmin = 5)
confint(fit, model = "power-law")
predict(fit, c(10, 100), "ccdf", model = "power-law")
}
