\name{msfreq_count}
\alias{msfreq_count}
\title{Make a frequency table}
\description{Counts how many items have each degree. Every analysis reads its data in the same way.}
\usage{
msfreq_count(data, column = NULL, ..., by = NULL, threads = NULL)
}
\arguments{
  \item{data}{A numeric vector, with one item in each place; a character vector or factor of keys,
    which are counted; a \code{table} of keys; an igraph graph; a data frame; or the paths of files.}
  \item{column}{The column of a data frame or a file. \code{msfreq_count} takes a frame's column as
    keys. The analyses take a numeric one as values.}
  \item{...}{How to read the data; see below.}
  \item{by}{The names of columns of a data frame. Each group is then taken on its own.}
  \item{threads}{The most threads to use. The default is one for each processor.}
}
\details{
  These arguments, in \code{...}, say how to read the data.
  \describe{
    \item{\code{format}}{What a row is: \code{"values"} (an item's degree), \code{"histogram"} (a
      degree, whose count is the \code{weight}), \code{"keys"} (an item, whose degree it adds to) or
      \code{"classes"} (a lower edge). A file may also be \code{"edges"}, \code{"text"} or
      \code{"law"}. A table whose names are numbers needs \code{"values"} or \code{"histogram"}.}
    \item{\code{weight}}{The counts of a histogram or of classes, or what each key or link adds: a
      vector, a column, or an attribute of a graph's links.}
    \item{\code{upper}}{The upper edges of classes. Without them, each runs up to the next.}
    \item{\code{real}}{Take the values as real numbers, even if all are whole.}
    \item{\code{top_coded}}{The largest value means "that or more".}
    \item{\code{shift}, \code{unit}}{Add this to every degree; round to whole multiples of this.}
    \item{\code{name}}{What to call the data in results.}
    \item{\code{degree}}{Of a graph: \code{"in"} (the default), \code{"out"} or \code{"total"}.}
  }
  Files also take \code{from}, \code{to}, \code{graph}, \code{drop_loops}, \code{unique},
  \code{delimiter}, \code{decimal}, \code{header}, \code{skip}, \code{literal}, \code{keep_totals},
  \code{encoding} and \code{memory_limit}, as the \command{msfreq} command does.

  Missing values are skipped, with a warning of class \code{msfreq_warning}. Errors have the class
  \code{msfreq_error}. Long work can be interrupted, and shows its progress if
  \code{getOption("msfreq.progress", interactive())} is true.
}
\value{A data frame of class \code{msfreq_counts}, with the columns \code{value}, \code{count} and,
  for classes, \code{upper}. Items of degree 0 have no row. With \code{by}, a list of them.}
\examples{
msfreq_count(strsplit("abracadabra", "")[[1]])
msfreq_count(c(1, 5, 10), weight = c(50, 20, 3), format = "classes")
}
