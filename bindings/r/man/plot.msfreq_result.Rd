\name{plot.msfreq_result}
\alias{plot.msfreq_result}
\alias{plot.msfreq_results}
\alias{plot.msfreq_counts}
\alias{lines.msfreq_result}
\alias{points.msfreq_result}
\alias{msfreq_view}
\alias{msfreq_views}
\title{Plot a result}
\description{
  \code{plot} draws one view of a result or of a frequency table, or overlays a list of results.
  \code{points} adds another result's data to it, and \code{lines} one of its models.
}
\usage{
\method{plot}{msfreq_result}(x, view = NULL, legend = NULL, ...)
\method{plot}{msfreq_results}(x, view = NULL, legend = NULL, col = NULL, ...)
\method{lines}{msfreq_result}(x, view = NULL, model = NULL, ...)
\method{points}{msfreq_result}(x, view = NULL, ...)
msfreq_views(x)
msfreq_view(x, view = NULL)
}
\arguments{
  \item{x}{A result, or a table from \code{\link{msfreq_count}}.}
  \item{view}{One of \code{msfreq_views(x)}. The default is the first or, when adding to a plot, the
    one that was last plotted.}
  \item{legend}{Where to put the legend, such as \code{"topright"}, or \code{FALSE} for none.}
  \item{col}{A colour for each result.}
  \item{model}{The name of a model; by default the preferred one.}
  \item{...}{Graphical parameters, such as \code{xlab} and \code{main}, or \code{col} when adding.}
}
\value{\code{msfreq_views} gives the names of the views, and \code{msfreq_view} a list of one's labels,
  scales and \code{series}.}
\examples{
plot(msfreq_fit(floor(runif(2000)^-1)), "ccdf", main = "Two samples")
other <- msfreq_fit(floor(runif(2000)^-0.5))
points(other, col = "red")
lines(other, col = "red")
}
