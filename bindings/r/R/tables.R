# Results as tables. A row is a list, in which NULL is a missing value.

frame_of <- function(rows) {
  rows <- lapply(rows, function(row) row[!vapply(row, is.list, NA)])
  keys <- unique(unlist(lapply(rows, names)))
  list2DF(sapply(keys, simplify = FALSE, function(key) {
    unlist(lapply(rows, function(row) row[[key]] %||% NA), use.names = FALSE)
  }))
}

picked <- function(values, ...) sapply(c(...), function(key) values[[key]], simplify = FALSE)

# The main table of a result, or the part of it that is printed.
rows_of <- function(x, brief) {
  switch(
    class(x)[1],
    msfreq_fit = lapply(x$fits, if (brief) brief_model_row else model_row, x),
    msfreq_growth = if (brief) {
      lapply(x$explanations, picked, "name", "exponent", "lower", "upper", "bic", "standing")
    } else {
      x$explanations
    },
    msfreq_tail = if (brief) {
      lapply(x$estimates, picked, "name", "alpha", "lower", "upper", "xi", "items")
    } else {
      x$estimates
    },
    msfreq_vocabulary = x$curve,
    msfreq_comparison = lapply(c("distribution", "exponent"), function(test) {
      c(test = test, picked(x[[test]], "p_value", "ks", "difference", "lower", "upper"))
    }),
    msfreq_simulation = x$conditions %||% if (length(x$trajectories)) x$trajectories else x$table
  )
}

# The one row that stands for a result among others.
summary_row <- function(x, brief) {
  named <- function(rows, prefix, name, value) {
    stats::setNames(lapply(rows, `[[`, value), paste0(prefix, sapply(rows, `[[`, name)))
  }
  switch(
    class(x)[1],
    msfreq_fit = fit_row(x, brief),
    msfreq_growth = c(picked(x, "events", "finding", "exponent", "lower", "upper"),
                      causes = paste(x$causes, collapse = ",")),
    msfreq_tail = c(picked(x$dataset, "items"), picked(x, "class"),
                    named(x$estimates, "alpha_", "name", "alpha")),
    msfreq_vocabulary = c(picked(x, "heaps_exponent", "unseen_share"),
                          named(x$curve, "items_at_", "scale", "items")),
    msfreq_comparison = named(rows_of(x, brief), "p_value_", "test", "p_value"),
    msfreq_simulation = picked(x, "process", "steps", "seed")
  )
}

results_frame <- function(x, brief) {
  keys <- stats::setNames(list2DF(list(names(x))), attr(x, "by"))
  cbind(keys, frame_of(lapply(x, summary_row, brief)))
}

format_cell <- function(value) {
  format(value, digits = 5, scientific = if (is.numeric(value) && isTRUE(abs(value) > 1)) 3 else 0)
}

show_frame <- function(frame, most_rows = 100) {
  rows <- nrow(frame)
  if (rows > most_rows) frame <- utils::head(frame, 20)
  columns <- Map(function(values, heading) {
    cells <- encodeString(vapply(values, format_cell, ""))
    cells <- c(encodeString(heading), replace(cells, is.na(values), "-"))
    if (!all(is.na(values))) format(cells, justify = if (is.numeric(values)) "right" else "left")
  }, frame, names(frame))
  writeLines(trimws(do.call(paste, c(unname(columns[lengths(columns) > 0]), sep = "  ")), "right"))
  if (rows > most_rows) cat("... and", big(rows - 20), "more rows\n")
}

as.data.frame.msfreq_result <- function(x, ...) frame_of(rows_of(x, brief = FALSE))

as.data.frame.msfreq_results <- function(x, ...) results_frame(x, brief = FALSE)

print.msfreq_result <- function(x, ...) {
  cat(x$verdict, "\n\n", if (inherits(x, "msfreq_fit")) c(describe_fit(x), "\n\n"), sep = "")
  show_frame(frame_of(rows_of(x, brief = TRUE)))
  if (length(x$exceedances) + length(x$quantiles) > 0) {
    cat("\n")
    show_frame(risk_frame(x))
  }
  invisible(x)
}

print.msfreq_results <- function(x, ...) {
  show_frame(results_frame(x, brief = TRUE), most_rows = Inf)
  invisible(x)
}

summary.msfreq_results <- function(object, ...) as.data.frame(object)

summary.msfreq_result <- function(object, ...) {
  tables <- if (inherits(object, "msfreq_fit")) {
    list(models = frame_of(lapply(object$fits, picked, error_columns)),
         coefficients = coefficient_frame(object),
         tests = frame_of(object$comparison$tests), risks = risk_frame(object))
  } else {
    list(table = as.data.frame(object), windows = frame_of(object$windows))
  }
  structure(c(verdict = object$verdict, tables[lengths(tables) > 0]),
            class = "summary.msfreq_result")
}

print.summary.msfreq_result <- function(x, ...) {
  cat(x$verdict, "\n", sep = "")
  for (name in names(x)[-1]) {
    cat("\n$", name, "\n", sep = "")
    show_frame(x[[name]])
  }
  invisible(x)
}
