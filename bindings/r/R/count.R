# From whatever the user has to a frequency table. Inside the package, a dataset is a list of the
# library's `handle`, a `name`, the `column` that labels an axis, and any `unit`.

file_options <- c(
  "format", "column", "weight", "unit", "real", "degree", "graph", "from", "to", "drop_loops",
  "unique", "delimiter", "decimal", "header", "skip", "literal", "keep_totals", "encoding",
  "memory_limit", "threads"
)

is_paths <- function(data) {
  is.character(data) && !is.object(data) && length(data) > 0 &&
    (length(data) == 1 || utils::file_test("-f", data[1]) && all(utils::file_test("-f", data)))
}

read_files <- function(paths, options, as_events = FALSE) {
  refuse_others(options, c(file_options, if (as_events) "time"), "a file")
  reader <- configured("reader", options)
  account <- watched("reading", .Call(C_read, reader, path.expand(paths), as_events))
  warn_of_skipped(account$skipped, account$places)
  more <- if (length(paths) > 1) paste(" and", length(paths) - 1, "more")
  list(handle = account$handle, name = paste0(paths[1], more),
       column = if (nzchar(account$column)) account$column, unit = options[["unit"]])
}

warn_of_skipped <- function(rows, places) {
  nouns <- c("title line", "row", "total", "comment", "link")
  details <- c("", " with a missing value", "", " with the shape of a row", " to -1")
  for (i in which(rows > 0)) {
    caution("skipped ", plural(rows[i], nouns[i]), details[i], ", starting at ", places[i])
  }
}

is_missing <- function(x) if (is.character(x) || is.factor(x)) is.na(x) | x == "" else is.na(x)

# Drops the rows of a list of columns in which any value is missing.
complete <- function(columns) {
  columns <- columns[!vapply(columns, is.null, NA)]
  if (length(unique(lengths(columns))) > 1) {
    refuse("the lengths differ: ", paste(lengths(columns), "in", names(columns), collapse = ", "))
  }
  missing <- Reduce(`|`, lapply(columns, is_missing))
  if (!any(missing)) {
    return(columns)
  }
  caution("skipped ", plural(sum(missing), "row"), " with a missing value")
  lapply(columns, `[`, !missing)
}

amounts <- function(x, name) {
  if (!is.null(x) && !is.numeric(x)) refuse(name, " must be numbers, not ", class(x)[1])
  if (is.null(x) || is.double(x) && !is.object(x)) x else as.double(x)
}

from_values <- function(values, counts, real) {
  if (!is.integer(values) || is.object(values) || !is.null(counts)) {
    values <- amounts(values, "the values")
  }
  attempt <- function(rows) .Call(C_dataset_from, rows$data, amounts(rows$weight, "`weight`"), real)
  if (!is.null(counts)) {
    return(attempt(complete(list(data = values, weight = counts))))
  }
  # Looking for NA only after a failure saves clean data a pass.
  tryCatch(attempt(list(data = values)),
           msfreq_error = function(failure) attempt(complete(list(data = values))))
}

key_degrees <- function(keys, weights) {
  rows <- complete(list(data = keys, weight = amounts(weights, "`weight`")))
  places <- match(rows$data, unique(rows$data))
  if (is.null(weights)) {
    return(tabulate(places, max(0, places)))
  }
  if (any(rows$weight < 0)) refuse("`weight` holds a negative number")
  as.vector(rowsum(rows$weight, places, reorder = FALSE))
}

from_classes <- function(lower, upper, counts, real) {
  if (length(counts) != length(lower) || !length(upper) %in% c(0, length(lower))) {
    refuse("each class needs a count in `weight`, and an edge in `upper` if that is given")
  }
  upper <- if (!is.null(upper)) replace(amounts(upper, "`upper`"), is.na(upper), Inf)
  .Call(C_dataset_from_classes, amounts(lower, "the edges"), upper, amounts(counts, "`weight`"),
        real)
}

looks_numeric <- function(texts) {
  texts <- utils::head(texts, 100)
  2 * sum(grepl("^[ $+-]*[0-9][0-9 .,eE+-]*$", texts, useBytes = TRUE)) > sum(!is_missing(texts))
}

usual_format <- function(x, upper) {
  is_text <- is.character(x) || is.factor(x)
  if (is_text && looks_numeric(x)) {
    refuse("the data hold numbers as text; convert them to numbers, or set `format = \"keys\"` ",
           "if they name items")
  }
  if (!is.null(upper)) "classes" else if (is_text) "keys" else "values"
}

from_vector <- function(x, options) {
  if (!is.atomic(x) || is.null(x) || sum(dim(x) > 1) > 1) {
    refuse("the data must be a vector, a table, a data frame, a graph or a path, not ", class(x)[1])
  }
  refuse_others(options, c("format", "weight", "upper", "real"), "a vector")
  real <- flag(options[["real"]] %||% FALSE, "real")
  weight <- options[["weight"]]
  format <- options[["format"]] %||% usual_format(x, options[["upper"]])
  if (format == "histogram" && is.null(weight)) refuse("a histogram needs its counts as `weight`")
  switch(
    choice(format, "format", c("values", "histogram", "keys", "classes")),
    from_values(x, weight, real),
    from_values(x, weight, real),
    from_values(key_degrees(x, weight), NULL, real),
    from_classes(x, options[["upper"]], weight, real)
  )
}

from_table <- function(table, options) {
  if (length(dim(table)) != 1) refuse("a table must have one dimension")
  refuse_others(options, c("format", "real"), "a table")
  keys <- names(table)
  if (is.null(options[["format"]]) && looks_numeric(keys)) {
    refuse("the table's names are numbers; set `format = \"values\"` if each names an item, or ",
           "`format = \"histogram\"` if each is a degree")
  }
  rows <- complete(list(key = keys, count = as.vector(table)))
  real <- flag(options[["real"]] %||% FALSE, "real")
  if (choice(options[["format"]] %||% "values", "format", c("values", "keys", "histogram")) == 3) {
    return(from_values(as.numeric(rows$key), rows$count, real))
  }
  from_values(rows$count, NULL, real)
}

from_graph <- function(graph, options) {
  refuse_others(options, c("degree", "weight", "real"), "a graph")
  mode <- c("in", "out", "all")[checks$degree(options[["degree"]] %||% "in", "degree")]
  degrees <- if (is.null(options[["weight"]])) {
    igraph::degree(graph, mode = mode)
  } else {
    weights <- link_attribute(graph, options[["weight"]], "weight")
    igraph::strength(graph, mode = mode, weights = weights)
  }
  from_vector(degrees, options["real"[!is.null(options[["real"]])]])
}

link_attribute <- function(graph, attribute, name) {
  igraph::edge_attr(graph, string(attribute, name)) %||%
    refuse("`", name, "`: the links of the graph have no attribute ", quoted(attribute))
}

column_of <- function(frame, column, name) {
  if (length(column) != 1 || !column %in% c(names(frame), seq_along(frame))) {
    refuse("`", name, "` must name a column of the frame, which has ", quoted(names(frame)))
  }
  frame[[column]]
}

from_frame <- function(frame, options, counts_keys) {
  column <- options[["column"]] %||% if (ncol(frame) == 1) 1
  x <- column_of(frame, column, "column")
  label <- names(frame[column])
  options$column <- NULL
  for (name in intersect(c("weight", "upper"), names(options))) {
    options[[name]] <- column_of(frame, options[[name]], name)
  }
  if (counts_keys && is.null(options[["format"]]) && is.null(options[["upper"]])) {
    if (is.double(x) && any(x != floor(x), na.rm = TRUE)) {
      refuse("`column` holds numbers with fractions; set `format = \"values\"` if they are sizes")
    }
    options$format <- "keys"
  }
  has_keys <- identical(options[["format"]], "keys") || !is.numeric(x)
  list(handle = from_vector(x, options), column = if (!has_keys) label)
}

# Only the reader can give a dataset a unit, so this has it read the table as text.
in_unit <- function(values, counts, unit) {
  text <- charToRaw(paste(sprintf("%.17g\t%.17g\n", values, counts), collapse = ""))
  .Call(C_read, configured("reader", list(format = "histogram", unit = unit)), text, FALSE)$handle
}

# The dataset behind what msfreq_count gave, whose rows the user may have changed since.
from_counts <- function(counts) {
  facts <- attr(counts, "facts") %||% list(zeros = 0, real = FALSE)
  values <- c(0, counts$value)
  items <- c(facts$zeros, counts$count)
  upper <- counts[["upper"]]
  is_top_coded <- !is.null(upper) && identical(upper, c(utils::head(counts$value, -1), Inf))
  handle <- if (!is.null(upper) && !is_top_coded) {
    from_classes(values, c(if (facts$real) values[2] else 0, upper), items, facts$real)
  } else if (is.null(facts$unit)) {
    from_values(values, items, facts$real)
  } else {
    in_unit(values * facts$unit, items, facts$unit)
  }
  if (is_top_coded) handle <- .Call(C_dataset_top_code, handle)
  list(handle = handle, name = facts$name, column = facts$column, unit = facts$unit)
}

from_memory <- function(data, options, counts_keys) {
  if (inherits(data, "msfreq_counts")) {
    refuse_others(options, character(), "data that are already counted")
    return(from_counts(data))
  }
  unit <- options[["unit"]]
  options$unit <- NULL
  dataset <- if (is.data.frame(data)) {
    from_frame(data, options, counts_keys)
  } else {
    read <- if (is.table(data)) from_table else from_vector
    if (inherits(data, "igraph")) read <- from_graph
    list(handle = read(data, options))
  }
  if (!is.null(unit)) {
    counts <- as_counts(dataset)
    if (!is.null(counts[["upper"]])) refuse("`unit` does not apply to classes")
    items <- c(attr(counts, "facts")$zeros, counts$count)
    dataset$handle <- in_unit(c(0, counts$value), items, unit)
  }
  c(dataset, unit = unit)
}

dataset_of <- function(data, options, threads = NULL, counts_keys = FALSE) {
  later <- options[names(options) %in% c("name", "shift", "top_coded")]
  options[names(later)] <- NULL
  dataset <- if (is_paths(data)) {
    read_files(data, c(options, threads = threads))
  } else {
    from_memory(data, options, counts_keys)
  }
  if (!inherits(data, "msfreq_counts")) warn_of_zeros(dataset$handle)
  if (!is.null(later$name)) dataset$name <- string(later$name, "name")
  if (!is.null(later$shift)) {
    if (whole(abs(number(later$shift, "shift")), "shift") >= 2^31) refuse("`shift` is too large")
    dataset$handle <- .Call(C_dataset_shift, dataset$handle, later$shift)
  }
  if (flag(later$top_coded %||% FALSE, "top_coded")) {
    dataset$handle <- .Call(C_dataset_top_code, dataset$handle)
  }
  dataset
}

warn_of_zeros <- function(handle) {
  facts <- .Call(C_dataset_facts, handle)
  if (facts$zeros > 0 && (facts$real || facts$classes)) {
    caution("left out ", plural(facts$zeros, "item"), " at 0 or below")
  }
}

as_counts <- function(dataset) {
  facts <- .Call(C_dataset_facts, dataset$handle)
  table <- list2DF(.Call(C_dataset_table, dataset$handle)[c(TRUE, facts$classes, TRUE)])
  structure(table, class = c("msfreq_counts", "data.frame"),
            facts = c(facts, dataset[names(dataset) != "handle"]))
}

groups_of <- function(frame, by, needed) {
  keys <- lapply(by, function(name) addNA(factor(column_of(frame, name, "by")), ifany = TRUE))
  if (is.character(needed) && all(needed %in% names(frame))) {
    frame <- as.data.frame(frame)[unique(needed)]
  }
  groups <- split(frame, interaction(keys, drop = TRUE, sep = ", ", lex.order = TRUE))
  stats::setNames(groups, paste(names(groups)))
}

# Gives `analyse` the data or, with `by`, each group of them. The groups' results become a list.
each_dataset <- function(data, by, options, threads, analyse, counts_keys = FALSE) {
  if (is.null(by)) {
    return(analyse(dataset_of(data, options, threads, counts_keys)))
  }
  if (!is.data.frame(data) || inherits(data, "msfreq_counts")) refuse("`by` needs a data frame")
  groups <- groups_of(data, by, unlist(options[c("column", "weight", "upper")]))
  # One group must not be fitted as whole numbers just because its values happen to be round.
  x <- column_of(data, options[["column"]], "column")
  if (is.double(x) && is.null(options[["unit"]]) && !identical(options[["format"]], "keys")) {
    options$real <- isTRUE(options[["real"]]) || any(x != floor(x), na.rm = TRUE)
  }
  results <- Map(function(rows, name) {
    options$name <- name
    name_group <- function(failure) {
      refuse("in the group ", quoted(name), ": ", conditionMessage(failure))
    }
    tryCatch(analyse(dataset_of(rows, options, threads, counts_keys)), msfreq_error = name_group)
  }, groups, names(groups))
  if (counts_keys) results else msfreq_results(results, paste(by, collapse = ", "))
}

msfreq_count <- function(data, column = NULL, ..., by = NULL, threads = NULL) {
  each_dataset(data, by, c(list(...), column = column), threads, as_counts, counts_keys = TRUE)
}
