# Measuring growth from time-stamped events.

# Numbers stay as they are. Dates become seconds since 1970, as the reader makes them.
seconds <- function(times) {
  if (inherits(times, "Date")) {
    return(86400 * as.double(times))
  }
  if (!is.numeric(times) && !inherits(times, c("POSIXt", "difftime"))) {
    refuse("`time` must hold numbers or dates, not ", class(times)[1], "; as.Date() converts text")
  }
  as.double(times)
}

# The columns of events, named by their roles: column, or from and to; and time.
event_columns <- function(data, roles) {
  if (inherits(data, "igraph")) {
    ends <- igraph::as_edgelist(data)
    return(list(from = ends[, 1], to = ends[, 2],
                time = link_attribute(data, roles$time %||% "time", "time")))
  }
  if (!is.data.frame(data)) {
    refuse_others(roles, c("from", "time"), "a vector")
    return(c(stats::setNames(list(data), if (is.null(roles$from)) "column" else "to"), roles))
  }
  # Columns with the usual names need not be named.
  ends <- c(from = "from", to = "to", from = "source", to = "target")
  usual <- c(time = "time", if (is.null(roles$column)) ends)
  usual <- usual[usual %in% names(data)]
  roles <- c(roles, usual)[!duplicated(c(names(roles), names(usual)))]
  if (is.null(roles$column) == is.null(roles$to %||% roles$from)) {
    refuse("choose either the `column` of items, or the `from` and `to` of links")
  }
  Map(function(column, role) column_of(data, column, role), roles, names(roles))
}

# The ends of links in the order that the library takes: the one that gains the link is last.
counted_ends <- function(ends, options) {
  refuse_others(options, if (length(ends) == 2) c("degree", "graph"), "these events")
  degree <- checks$degree(options[["degree"]] %||% "in", "degree")
  graph <- checks$graph(options[["graph"]] %||% "directed", "graph")
  if (graph == 3 && degree == 3) refuse("a bipartite graph needs `degree = \"in\"` or \"out\"")
  if (degree == 2) ends <- rev(ends)
  list(ends = if (graph == 3) ends[2] else ends, is_directed = degree != 3 && graph == 1)
}

events_from <- function(data, options) {
  is_in_order <- identical(options[["time"]], "none")
  is_role <- names(options) %in% c("column", "from", "to", "time")
  columns <- event_columns(data, options[is_role & !(is_in_order & names(options) == "time")])
  if (is.null(columns$time) && !is_in_order) {
    refuse("the events have no times; choose `time`, or set `time = \"none\"` if they are in the ",
           "order in which they happened")
  }
  columns$time <- if (!is_in_order) seconds(columns$time)
  columns <- complete(lapply(columns, function(x) if (is.factor(x)) as.character(x) else x))
  options <- options[!is_role]
  if (inherits(data, "igraph") && !igraph::is_directed(data)) options$graph <- "undirected"
  counted <- counted_ends(columns[intersect(c("column", "from", "to"), names(columns))], options)
  keys <- unique(do.call(c, unname(counted$ends)))
  codes <- rev(lapply(counted$ends, match, keys))
  sources <- if (length(codes) == 2) codes[[2]]
  list(handle = .Call(C_events_from, sources, codes[[1]], columns$time, counted$is_directed),
       keys = keys)
}

# The library knows an item from memory by its place among the keys.
initial_keys <- function(initial, keys) {
  names <- names(initial) %||% refuse("`initial` must be a vector of degrees, named by item")
  if (is.null(keys)) {
    return(list(names = names))
  }
  if (is.numeric(keys)) names <- as.numeric(names)
  keys <- union(keys, names)
  list(names = as.character(match(names, keys)), keys = keys)
}

moment <- function(time) {
  if (!inherits(time, "POSIXt")) {
    return(time)
  }
  format(as.POSIXct(time), "%Y-%m-%dT%H:%M:%OS6Z", tz = "UTC")
}

msfreq_growth <- function(data, column = NULL, ..., time = NULL, causes = NULL, since = NULL,
                          until = NULL, windows = NULL, initial = NULL, model = NULL,
                          threads = NULL) {
  analyser <- configured("analyser", list(
    causes = if (!is.null(causes)) paste(causes, collapse = ","), since = moment(since),
    until = moment(until), windows = windows, threads = threads
  ))
  options <- c(list(...), column = column, if (!is.null(time)) list(time = time))
  events <- if (is_paths(data)) {
    read_files(data, c(options, threads = threads), as_events = TRUE)
  } else {
    events_from(data, options)
  }
  start <- if (!is.null(initial)) initial_keys(initial, events$keys)
  kernel <- watched("explaining", .Call(C_measure, analyser, events$handle, start$names,
                                        numbers(initial %||% 0, "initial")))
  result <- as_result(.Call(C_kernel_analyse, kernel, model))
  fitness <- .Call(C_kernel_fitness, kernel)
  keys <- start$keys %||% events$keys
  if (!is.null(fitness) && !is.null(keys)) fitness$key <- keys[as.integer(fitness$key)]
  result$item_fitness <- if (!is.null(fitness)) list2DF(fitness)
  result
}
