\name{msfreq_tail}
\alias{msfreq_tail}
\alias{msfreq_compare}
\alias{msfreq_vocabulary}
\title{The tail index, differences between datasets, and unseen items}
\description{
  \code{msfreq_tail} says whether the tail is heavy, by the Hill, moments, kernel and likelihood
  estimators; \code{coef} and \code{confint} give their alpha. \code{msfreq_compare} tests whether two
  independent samples have one distribution, and their tails one exponent. \code{msfreq_vocabulary}
  predicts the number of distinct items in a smaller or a larger sample.
}
\usage{
msfreq_tail(data, column = NULL, ..., by = NULL, items = NULL, bootstrap = NULL,
            level = NULL, seed = NULL, threads = NULL)
msfreq_compare(first, second, column = NULL, ..., bootstrap = NULL, level = NULL,
               seed = NULL, threads = NULL)
msfreq_vocabulary(data, column = NULL, ..., by = NULL, scale = numeric(),
                  level = NULL, seed = NULL, threads = NULL)
}
\arguments{
  \item{data, first, second, column, ..., by, level, seed, threads}{As for \code{\link{msfreq_fit}}.}
  \item{items}{How many of the largest values to use. By default a double bootstrap chooses.}
  \item{bootstrap}{The number of its replicates, by default 500, or of permutations, by default 999.}
  \item{scale}{The sizes of the other samples, over the size of this one.}
}
\value{A \link[=msfreq_result]{result}.}
\examples{
sizes <- floor(runif(2000)^-1)
msfreq_tail(sizes)
msfreq_compare(sizes, rpois(2000, 3))
msfreq_vocabulary(sizes, scale = c(0.5, 2))
}
