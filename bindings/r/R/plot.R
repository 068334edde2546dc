# Drawing a view with base graphics.

# The command's colours, so that a model looks the same in both, and dashes like its own.
colours <- c("#009e73", "#0072b2", "#cc79a7", "#e69f00", "#d55e00", "#56b4e9", "#555555", "#882255",
             "#332288", "#117733")
dashes <- c("5212", "42", "12", "82", "solid", "22", "521212", "13", "8222", "C1")

greek <- c("alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa",
           "lambda", "mu", "nu", "xi", "omicron", "pi", "rho", "sigma1", "sigma", "tau")

# Turns the library's text into plotmath, which every device can draw. Nothing is parsed as R.
typeset <- function(text) {
  text <- gsub("\u2212", "-", text)
  pattern <- "[_^]\\{[^}]*\\}|[\u03b1-\u03c4\u2265]|[^_^\u03b1-\u03c4\u2265]+|."
  pieces <- regmatches(text, gregexpr(pattern, text, perl = TRUE))[[1]]
  parts <- list()
  for (piece in pieces) {
    letter <- match(utf8ToInt(piece)[1], 0x3b0 + seq_along(greek))
    if (grepl("^[_^]\\{", piece) && length(parts) > 0) {
      script <- typeset(substring(piece, 3, nchar(piece) - 1))
      operator <- if (startsWith(piece, "_")) "[" else "^"
      parts[[length(parts)]] <- call(operator, parts[[length(parts)]], script)
    } else if (piece == "\u2265") {
      parts <- c(parts, call("symbol", rawToChar(as.raw(0xb3))))
    } else {
      parts <- c(parts, if (is.na(letter)) piece else as.name(greek[letter]))
    }
  }
  as.call(c(as.name("paste"), parts))
}

is_line <- function(series) series$style %in% c("curve", "guide")

look_of <- function(series) {
  ink <- series$colour %% length(colours) + 1
  switch(
    series$style,
    raw = list(col = "grey67", pch = 16, cex = 0.5, lty = "blank", lwd = 1),
    steps = list(col = "grey67", pch = 16, cex = 1, lty = "blank", lwd = 1),
    estimate = list(col = "black", pch = 16, cex = 0.7, lty = "blank", lwd = 1),
    curve = list(col = colours[ink], pch = NA, cex = 1, lty = dashes[ink], lwd = 1.8),
    guide = list(col = "black", pch = NA, cex = 1, lty = "solid", lwd = 0.8)
  )
}

draw_series <- function(series, ...) {
  look <- utils::modifyList(look_of(series), list(...))
  # A logarithmic axis has no place for 0, and devices overflow far beyond the frame.
  edges <- graphics::grconvertY(c(-2, 3), "npc")
  placed <- function(y) pmin(pmax(y, min(edges)), max(edges))
  known <- !is.na(series$low)
  x <- series$x[known]
  if (is_line(series) && any(known)) {
    graphics::polygon(c(x, rev(x)), placed(c(series$low[known], rev(series$high[known]))),
                      col = grDevices::adjustcolor(look$col, 0.2), border = NA)
  } else if (any(known)) {
    graphics::segments(x, placed(series$low[known]), x, placed(series$high[known]), col = look$col)
  }
  look$type <- if (is_line(series)) "l" else "p"
  do.call(lines, c(list(series$x, placed(series$y)), look))
}

# Points set the range of the axes, so that a model that plunges does not squeeze the data.
axis_range <- function(series, axis, scale, limit = 0) {
  has_points <- vapply(series, function(each) !is_line(each) && length(each$x) > 1, NA)
  if (any(has_points)) series <- series[!vapply(series, is_line, NA)]
  values <- unlist(lapply(series, `[[`, axis))
  if (limit > 0) values <- pmin(pmax(values, -limit), limit)
  range(values[scale == "linear" | values > 0], finite = TRUE)
}

open_frame <- function(view, series, column, ...) {
  label <- function(text) {
    is_named <- !is.null(column) && text %in% c("degree, j", "value, x")
    if (is_named) column else as.expression(typeset(text))
  }
  usual <- list(
    x = NA, type = "n", xlab = label(view$x_label), ylab = label(view$y_label),
    xlim = axis_range(series, "x", view$x_scale),
    ylim = axis_range(series, "y", view$y_scale, view$y_limit),
    log = paste(c("x", "y")[c(view$x_scale, view$y_scale) == "log"], collapse = "")
  )
  usual[c("x", "y")] <- usual[c("xlim", "ylim")]
  do.call(graphics::plot.default, utils::modifyList(usual, list(...)), quote = TRUE)
  session$view <- view$name
}

draw_legend <- function(where, view, names, looks) {
  first <- view$series[[1]]$y
  falls <- view$y_scale == "log" && isTRUE(first[1] > first[length(first)])
  if (!isFALSE(where)) {
    where <- where %||% if (falls) "bottomleft" else "topleft"
    graphics::legend(where, legend = names, col = looks$col,
                     pch = looks$pch, lty = looks$lty, lwd = looks$lwd, bty = "n", cex = 0.8)
  }
}

draw_view <- function(view, column, legend, ...) {
  open_frame(view, view$series, column, ...)
  is_on_top <- vapply(view$series, function(series) series$style == "estimate", NA)
  for (series in view$series[order(is_on_top)]) draw_series(series)
  names <- as.expression(lapply(view$series, function(series) typeset(series$name)))
  draw_legend(legend, view, names, frame_of(lapply(view$series, look_of)))
}

plot.msfreq_result <- function(x, view = NULL, legend = NULL, ...) {
  draw_view(msfreq_view(x, view), attr(x, "column"), legend, ...)
  invisible(x)
}

plot.msfreq_counts <- function(x, view = NULL, legend = FALSE, ...) {
  draw_view(msfreq_view(x, view), attr(x, "facts")$column, legend, ...)
  invisible(x)
}

# The few series that are drawn beside other results: the data, and one model.
overlaid <- function(x, view, model = NULL) {
  if (is.null(view) && isTRUE(session$view %in% msfreq_views(x))) view <- session$view
  series <- msfreq_view(x, view)$series
  if (!inherits(x, "msfreq_fit")) {
    return(Filter(function(each) each$style != "raw", series))
  }
  shown <- if (is.null(model)) leading_fit(x) else chosen_fit(x, model)
  rivals <- setdiff(names(x$fits), shown$model)
  Filter(function(each) !each$style %in% c("raw", "guide") && !each$name %in% rivals, series)
}

lines.msfreq_result <- function(x, view = NULL, model = NULL, ...) {
  for (series in Filter(is_line, overlaid(x, view, model))) draw_series(series, ...)
  invisible(x)
}

points.msfreq_result <- function(x, view = NULL, ...) {
  for (series in Filter(Negate(is_line), overlaid(x, view))) draw_series(series, ...)
  invisible(x)
}

points.msfreq_counts <- points.msfreq_result

plot.msfreq_results <- function(x, view = NULL, legend = NULL, col = NULL, ...) {
  drawn <- Filter(function(result) length(msfreq_views(result)) > 0, unclass(x))
  if (length(drawn) == 0) refuse("none of these results has anything to plot")
  first <- msfreq_view(drawn[[1]], view)
  parts <- lapply(drawn, overlaid, first$name)
  columns <- unique(lapply(drawn, attr, "column"))
  open_frame(first, do.call(c, parts), if (length(columns) == 1) columns[[1]], ...)
  col <- rep_len(col %||% colours[c(2, 5, 1, 3, 4, 6:10)], length(drawn))
  for (i in seq_along(parts)) {
    for (series in parts[[i]]) {
      opacity <- if (series$style == "steps") 0.35 else 1
      draw_series(series, col = grDevices::adjustcolor(col[i], opacity), lty = "solid")
    }
  }
  draw_legend(legend, first, names(drawn), list(col = col, pch = 16, lty = "solid", lwd = 1.8))
  invisible(x)
}
