# The questions that follow a fit: the tail, the difference between datasets, and unseen items.

msfreq_tail <- function(data, column = NULL, ..., by = NULL, items = NULL, bootstrap = NULL,
                        level = NULL, seed = NULL, threads = NULL) {
  fitter <- fitter_with(bootstrap, level = level, seed = seed, threads = threads)
  items <- whole(items %||% 0, "items")
  each_dataset(data, by, c(list(...), column = column), threads, function(dataset) {
    handle <- watched("resampling", .Call(C_tail, fitter, dataset$handle, dataset$name, items))
    as_result(handle, dataset)
  })
}

msfreq_vocabulary <- function(data, column = NULL, ..., by = NULL, scale = numeric(), level = NULL,
                              seed = NULL, threads = NULL) {
  fitter <- fitter_with(NULL, level = level, seed = seed, threads = threads)
  scale <- numbers(scale, "scale")
  each_dataset(data, by, c(list(...), column = column), threads, function(dataset) {
    as_result(watched("predicting",
                      .Call(C_vocabulary, fitter, dataset$handle, dataset$name, scale)))
  })
}

msfreq_compare <- function(first, second, column = NULL, ..., bootstrap = NULL, level = NULL,
                           seed = NULL, threads = NULL) {
  fitter <- fitter_with(bootstrap, level = level, seed = seed, threads = threads)
  one <- dataset_of(first, c(list(...), column = column), threads)
  other <- dataset_of(second, c(list(...), column = column), threads)
  handle <- watched("permuting",
                    .Call(C_compare, fitter, one$handle, one$name, other$handle, other$name))
  as_result(handle, if (identical(one$column, other$column)) one)
}
