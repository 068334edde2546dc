# The same as calls.c, from R. The job "peer" is the search and comparison in poweRlaw.

arguments <- commandArgs(trailingOnly = TRUE)
values <- readBin(arguments[2], "double", file.size(arguments[2]) / 8)
if (length(arguments) > 3) values <- as.integer(values)
if (arguments[1] == "peer") invisible(loadNamespace("poweRlaw")) else library(msfreq)
half <- values[seq_len(length(values) %/% 2)]

with_peer <- function() {
  law <- poweRlaw::displ$new(values)
  law$setXmin(poweRlaw::estimate_xmin(law))
  for (family in list(poweRlaw::dislnorm, poweRlaw::disexp, poweRlaw::dispois)) {
    rival <- family$new(values)
    rival$setXmin(law$getXmin())
    rival$setPars(poweRlaw::estimate_pars(rival))
    poweRlaw::compare_distributions(law, rival)
  }
}

job <- switch(
  arguments[1],
  fit = function() msfreq_fit(values),
  search = function() msfreq_fit(values, xmin = "auto"),
  tail = function() msfreq_tail(values),
  vocabulary = function() msfreq_vocabulary(values),
  compare = function() msfreq_compare(values, half),
  growth = function() msfreq_growth(values, time = "none"),
  simulate = function() msfreq_simulate("mixed", length(values)),
  peer = with_peer
)
writeLines(format(min(replicate(as.integer(arguments[3]), {
  start <- Sys.time()
  job()
  unclass(Sys.time()) - unclass(start)
}))))
