\name{msfreq_simulate}
\alias{msfreq_simulate}
\title{Grow a population}
\description{Grows a population, and sets it beside what theory expects. For plain draws from a fitted
  model, use \code{\link[=simulate.msfreq_fit]{simulate}}.}
\usage{
msfreq_simulate(process, steps = NULL, ..., p = NULL, seed = NULL, fitness = NULL,
                fitness_law = "gamma", ageing = NULL, age_offset = 100,
                degrees = FALSE, edges = FALSE, follow = NULL)
}
\arguments{
  \item{process}{A result of \code{\link{msfreq_fit}} or \code{\link{msfreq_growth}}, whose rule of
    attachment is followed, or the name of a process below.}
  \item{steps}{The number of links or pages, by default a million, or of visitors to a market's
    worlds, by default a thousand.}
  \item{..., p}{The parameters of the process. A fit takes \code{model}.}
  \item{seed}{Fixes the whole history; by default 1.}
  \item{fitness, fitness_law}{The standard deviation of a fitness of mean 1, and its law:
    \code{"gamma"} or \code{"log-normal"}. It is for kernel and barabasi-albert, as is ageing.}
  \item{ageing, age_offset}{Make an item's rate fall as \code{(age_offset + age)^-ageing}.}
  \item{degrees, edges}{Keep the degree of each item, or every link, in the result.}
  \item{follow}{Items, numbered from 1, whose degrees over time become the table and the plot.}
}
\details{
  \tabular{ll}{
    \code{"mixed"} \tab \code{alpha = 1, beta = 0.1} \cr
    \code{"copying"} \tab \code{p = 0.5, links = 1} \cr
    \code{"kernel"} \tab \code{power = 1, offset = 0}, or \code{rates}; \code{beta = 0.1} \cr
    \code{"barabasi-albert"} \tab \code{links = 1, power = 1, offset = 0, start = "complete", start_nodes, repeats = FALSE} \cr
    \code{"independent"} \tab \code{p} \cr
    \code{"market"} \tab \code{items = 48}, or \code{appeals}; \code{worlds = 8, feedback = 1}
  }
}
\value{A \link[=msfreq_result]{result}, whose \code{data} is the frequency table.}
\examples{
grown <- msfreq_simulate("barabasi-albert", 1e4, links = 3)
msfreq_fit(grown$data, xmin = "auto")
}
