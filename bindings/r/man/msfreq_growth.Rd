\name{msfreq_growth}
\alias{msfreq_growth}
\title{Measure whether the rich get richer}
\description{Measures the attachment kernel from time-stamped events, apart from differences in
  fitness and age. \code{coef} and \code{confint} give its exponent.}
\usage{
msfreq_growth(data, column = NULL, ..., time = NULL, causes = NULL, since = NULL,
              until = NULL, windows = NULL, initial = NULL, model = NULL,
              threads = NULL)
}
\arguments{
  \item{data}{The events, in each of which an item gains a link: paths, a data frame, an igraph graph
    whose links have times, or a vector of items.}
  \item{column}{The column of items. For links, give \code{from} and \code{to} instead. Columns that
    are called from, to, source, target and time are found without being named.}
  \item{..., threads}{As for \code{\link{msfreq_count}}. Links take \code{degree} and \code{graph}.}
  \item{time}{The column, attribute or vector of times, which are numbers or dates; or \code{"none"}
    if the events are in the order in which they happened.}
  \item{causes}{\code{"degree"}, with \code{"fitness"}, \code{"age"} or both. By default the data choose.}
  \item{since, until}{Explain only the events between these times. Earlier ones still set the degrees.}
  \item{windows}{Also find the exponent in this many windows of time, and test for a change.}
  \item{initial}{The degrees when the log starts, named by item.}
  \item{model}{The model of the final snapshot; by default \code{"cubic-cut-off"}.}
}
\value{A \link[=msfreq_result]{result}. If fitness was fitted, \code{item_fitness} is a data frame of it.}
\examples{
msfreq_growth(msfreq_simulate("kernel", 5000, power = 0.8, edges = TRUE)$edges)
}
