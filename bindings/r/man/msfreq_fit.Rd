\name{msfreq_fit}
\alias{msfreq_fit}
\title{Fit and compare models}
\description{Fits models to heavy-tailed data, and says which is best and whether it describes them.}
\usage{
msfreq_fit(data, column = NULL, ..., by = NULL, model = NULL, method = NULL,
           xmin = NULL, xmax = NULL, bootstrap = NULL, only = NULL, level = NULL,
           seed = NULL, exceed = NULL, quantile = NULL, paper = FALSE,
           unconstrained = FALSE, tau = NULL, jmin = NULL, threads = NULL)
}
\arguments{
  \item{data, column, ..., by, threads}{As for \code{\link{msfreq_count}}, whose result is welcome too.}
  \item{model}{Any of \code{"beta"}, \code{"power-law"}, \code{"log-normal"}, \code{"cut-off"},
    \code{"cubic-cut-off"}, \code{"exponential"}, \code{"stretched-exponential"}, \code{"poisson"},
    \code{"yule-simon"} and \code{"spline-cut-off"}. The default is those that suit the data.}
  \item{method}{\code{"balanced"}, \code{"likelihood"} or \code{"least-squares"}. The default is the
    first, or likelihood if \code{xmin} is searched for.}
  \item{xmin}{The first value to fit; by default the smallest. \code{"auto"} chooses it by the KS
    distance, and \code{c(low, high)} does so within that range.}
  \item{xmax}{The last value to fit.}
  \item{bootstrap}{The number of replicates for each model's p-value and intervals.}
  \item{only}{\code{"p-value"} or \code{"intervals"}, to do just that half of the bootstrap.}
  \item{level, seed}{The coverage of the intervals, by default 0.95, and the seed, by default 1.}
  \item{exceed, quantile}{Values whose chance of being reached is wanted, and shares of the items
    whose quantile is. The answers are in \code{summary(x)$risks}.}
  \item{paper}{Follow Favati et al. (2020) to the letter, biases included.}
  \item{unconstrained}{Fit by least squares, and let cubic-cut-off diverge.}
  \item{tau}{The ratio between the edges of bins; by default 1.25.}
  \item{jmin}{The first degree that counts towards the attachment exponent; by default 20.}
}
\value{A \link[=msfreq_result]{result} of class \code{msfreq_fit}, which also has \code{preferred},
  \code{finding} and \code{xmin}. With \code{by}, a list of them that prints as one table.}
\seealso{\code{\link{coef.msfreq_fit}} for the models' methods.}
\examples{
sizes <- floor(runif(2000)^(-1 / 1.2))
fit <- msfreq_fit(sizes, xmin = "auto")
fit
plot(fit, "ccdf")
msfreq_fit(data.frame(sizes, region = 1:4), "sizes", by = "region")
}
