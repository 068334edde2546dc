set.seed(1)
sizes <- floor(runif(3000)^(-1 / 1.2))

table_of <- function(...) {
  counts <- msfreq_count(...)
  zeros <- attr(counts, "facts")$zeros
  c(if (zeros > 0) c("0" = zeros), setNames(counts$count, counts$value))
}

saved_copy <- function(x) unserialize(serialize(x, NULL))
