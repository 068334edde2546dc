# A result is the command's JSON as a list. Its attribute "analysis" keeps the library's handle or,
# once it has been saved, the JSON and the series of every view.

kinds <- c(fits = "fit", kernel = "growth", process = "simulation", estimates = "tail",
           distribution = "comparison", curve = "vocabulary")

as_result <- function(handle, dataset = NULL) {
  values <- jsonlite::parse_json(.Call(C_analysis_text, handle, TRUE))
  kind <- kinds[names(kinds) %in% names(values)][1]
  if (is.na(kind)) refuse("it is not the result of an analysis")
  values$verdict <- with_arguments(.Call(C_analysis_text, handle, FALSE))
  if (kind == "fit") values <- with_fit_names(values)
  structure(values, class = c(paste0("msfreq_", kind), "msfreq_result"),
            analysis = .Call(C_keepsake, handle, values_to_save), column = dataset$column)
}

values_to_save <- function(handle) {
  json <- .Call(C_analysis_text, handle, TRUE)
  views <- sapply(.Call(C_view_names, handle), simplify = FALSE, function(name) {
    tryCatch(.Call(C_view, handle, name), msfreq_error = function(failure) NULL)
  })
  list(json = json, views = views[lengths(views) > 0])
}

kept <- function(result) {
  if (!inherits(result, "msfreq_result")) refuse("this needs a result, not ", class(result)[1])
  analysis <- .Call(C_kept, attr(result, "analysis"))
  if (is.raw(analysis)) refuse("this result was saved in version 2 of R's format, which loses it")
  analysis
}

handle_of <- function(result) {
  analysis <- kept(result)
  if (is.list(analysis)) .Call(C_analysis_from_json, analysis$json) else analysis
}

msfreq_json <- function(x) {
  if (inherits(x, "msfreq_results")) {
    return(paste0("[", paste(vapply(x, msfreq_json, ""), collapse = ",\n"), "]"))
  }
  .Call(C_analysis_text, handle_of(x), TRUE)
}

msfreq_save <- function(x, path) {
  json <- msfreq_json(x)
  writeLines(json, path, useBytes = TRUE)
  invisible(x)
}

msfreq_load <- function(path) {
  json <- paste(readLines(path, encoding = "UTF-8", warn = FALSE), collapse = "\n")
  open <- function(text) as_result(.Call(C_analysis_from_json, text))
  if (!startsWith(json, "[")) {
    return(open(json))
  }
  # Each document is cut out as it stands, since jsonlite would round the numbers in writing it.
  found <- regmatches(json, gregexpr("(?sm)(?<=^\\[|^)\\{$.*?^\\}", json, perl = TRUE))[[1]]
  results <- lapply(grep("\"format_version\"", found, value = TRUE), open)
  if (length(results) == 0) refuse(path, " is not laid out as msfreq saves an array of results")
  msfreq_results(stats::setNames(results, vapply(results, function(x) x$dataset$name %||% "", "")))
}

msfreq_views <- function(x) {
  if (inherits(x, "msfreq_counts")) {
    return(c("counts", "ccdf", "rank", "attachment"))
  }
  analysis <- kept(x)
  if (is.list(analysis)) as.character(names(analysis$views)) else .Call(C_view_names, analysis)
}

msfreq_view <- function(x, view = NULL) {
  views <- msfreq_views(x)
  if (length(views) == 0) {
    refuse("this result has no views: it was loaded from JSON, or has nothing to show")
  }
  view <- views[choice(view %||% views[1], "view", views)]
  subject <- if (inherits(x, "msfreq_counts")) from_counts(x)$handle else kept(x)
  c(if (is.list(subject)) subject$views[[view]] else .Call(C_view, subject, view), name = view)
}

msfreq_results <- function(results, by = "name") {
  if (!is.list(results) || !all(vapply(results, inherits, NA, "msfreq_result"))) {
    refuse("`results` must be a list of results")
  }
  names(results) <- names(results) %||% seq_along(results)
  structure(results, class = "msfreq_results", by = by)
}
