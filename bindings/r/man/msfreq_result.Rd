\name{msfreq_result}
\alias{msfreq_result}
\alias{print.msfreq_result}
\alias{summary.msfreq_result}
\alias{as.data.frame.msfreq_result}
\alias{msfreq_results}
\alias{msfreq_json}
\alias{msfreq_save}
\alias{msfreq_load}
\title{Results}
\description{
  A result is a list with a \code{verdict} and the keys of the \command{msfreq} command's JSON.
  \code{print} shows the verdict and a short table, \code{as.data.frame} gives the whole table, and
  \code{summary} a list of all the tables.

  \code{saveRDS} keeps a result with its plots. \code{msfreq_save} writes
  only the JSON, which the command and Python can open too.
}
\usage{
msfreq_results(results, by = "name")
msfreq_json(x)
msfreq_save(x, path)
msfreq_load(path)
}
\arguments{
  \item{results}{A named list of results, to show as one table or one plot.}
  \item{by}{The heading of the column of names.}
  \item{x}{A result, or what \code{msfreq_results} or \code{by} gave.}
  \item{path}{A file of JSON.}
}
\value{\code{msfreq_json} gives a string, and the others a result or a list of them.}
\examples{
samples <- list(light = rpois(500, 5), heavy = floor(runif(500)^-1))
msfreq_results(lapply(samples, msfreq_fit))
}
