# Prints the distinct items at twice the size, and the seconds after R's start:
# vocabulary.R preseqR|zipfR TABLE. Neither is asked for an interval, which
# would take a bootstrap.
arguments <- commandArgs(trailingOnly = TRUE)
suppressMessages(library(arguments[1], character.only = TRUE))
start <- Sys.time()
rows <- read.table(arguments[2], header = TRUE)
if (arguments[1] == "preseqR") {
  items <- preseqR::ds.rSAC(as.matrix(rows))(2)
} else {
  spectrum <- zipfR::spc(Vm = rows[[2]], m = rows[[1]])
  items <- zipfR::EV(zipfR::lnre("gigp", spectrum), 2 * zipfR::N(spectrum))
}
cat(items, as.numeric(Sys.time() - start, units = "secs"), sep = "\n")
