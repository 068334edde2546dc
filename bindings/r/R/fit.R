# Fitting and comparing models.

limit <- function(value, name) {
  if (number(value, name) <= 0) refuse("`", name, "` must be above 0, which is left out of fits")
  as.double(value)
}

set_range <- function(fitter, xmin, xmax) {
  if (is.character(xmin) && choice(xmin, "xmin", "auto")) {
    set(fitter, "xmin", "xmin_search_real", c(0, 0))
  } else if (length(xmin) == 2) {
    set(fitter, "xmin", "xmin_search_real", numbers(xmin, "xmin"))
  } else if (!is.null(xmin)) {
    set(fitter, "xmin", "xmin_real", limit(xmin, "xmin"))
  }
  if (!is.null(xmax)) set(fitter, "xmax", "xmax_real", limit(xmax, "xmax"))
}

set_method <- function(fitter, method, paper, unconstrained) {
  if (flag(paper, "paper") || flag(unconstrained, "unconstrained")) {
    if (!identical(method %||% "least-squares", "least-squares")) {
      refuse("`paper` and `unconstrained` are for least squares, not another `method`")
    }
    method <- "least-squares"
    set(fitter, "paper", "paper", paper)
    set(fitter, "unconstrained", "constrained", !unconstrained)
  }
  if (!is.null(method)) {
    codes <- c(balanced = 3, likelihood = 1, "least-squares" = 0)
    set(fitter, "method", "method", codes[choice(method, "method", names(codes))])
  }
}

fitter_with <- function(bootstrap, only = NULL, ...) {
  fitter <- configured("fitter", list(...))
  if (!is.null(only) && is.null(bootstrap)) refuse("`only` needs `bootstrap`")
  if (!is.null(bootstrap)) {
    parts <- if (is.null(only)) 3 else choice(only, "only", c("p-value", "intervals"))
    set(fitter, "bootstrap", "replicates", c(whole(bootstrap, "bootstrap"), parts))
  }
  fitter
}

msfreq_fit <- function(data, column = NULL, ..., by = NULL, model = NULL, method = NULL,
                       xmin = NULL, xmax = NULL, bootstrap = NULL, only = NULL, level = NULL,
                       seed = NULL, exceed = NULL, quantile = NULL, paper = FALSE,
                       unconstrained = FALSE, tau = NULL, jmin = NULL, threads = NULL) {
  fitter <- fitter_with(bootstrap, only, level = level, seed = seed, exceed = exceed,
                        quantile = quantile, threads = threads)
  analyser <- configured("analyser", list(jmin = jmin))
  set_method(fitter, method, paper, unconstrained)
  set_range(fitter, xmin, xmax)
  if (!is.null(model)) set(fitter, "model", "families", unique(as.character(model)))
  if (!is.null(tau)) set(fitter, "tau", "binner", number(tau, "tau"))
  each_dataset(data, by, c(list(...), column = column), threads, function(dataset) {
    handle <- watched("fitting", .Call(C_fit, fitter, analyser, dataset$handle, dataset$name))
    as_result(handle, dataset)
  })
}

# Puts what is most often wanted at the top of the list.
with_fit_names <- function(values) {
  names(values$fits) <- vapply(values$fits, `[[`, "", "model")
  first <- leading_fit(values)$xmin
  c(values, list(preferred = values$comparison$preferred %||% NA_character_,
                 finding = values$comparison$finding %||% "too-little-data",
                 xmin = first %||% NA_real_))
}

leading_fit <- function(x) x$fits[[x$comparison$preferred %||% x$comparison$leader %||% 1]]

free_parameters <- function(fit) {
  if (is.null(fit$error)) names(fit$parameters)[seq_len(.Call(C_free_parameters, fit$model))]
}

coefficient_rows <- function(fit) {
  lapply(free_parameters(fit), function(name) {
    c(list(model = fit$model, parameter = name, estimate = fit$parameters[[name]],
           se = fit$standard_errors[[name]]), fit$bootstrap$intervals[[name]][c("lower", "upper")])
  })
}

coefficient_frame <- function(x) frame_of(do.call(c, lapply(x$fits, coefficient_rows)))

estimate_columns <- function(fit) {
  do.call(c, lapply(coefficient_rows(fit), function(row) {
    stats::setNames(row[-(1:2)],
                    sub("_estimate", "", paste0(row$parameter, "_", names(row)[-(1:2)])))
  }))
}

listed_estimates <- function(fit) {
  if (!is.null(fit$error)) {
    return(paste("not fitted:", with_arguments(fit$error)))
  }
  parts <- lapply(coefficient_rows(fit), function(row) {
    if (!is.null(row$estimate)) {
      paste0(sprintf("%s=%.5g", row$parameter, row$estimate), sprintf(" (%.2g)", row$se))
    }
  })
  paste(unlist(parts), collapse = " ")
}

error_columns <- c("model", "describes", "ks", "tail_factor", "p_value", "nrmse", "log_likelihood",
                   "aic", "bic")

model_row <- function(fit, x) {
  c(picked(fit, error_columns, "xmin", "items", "note", "error"), estimate_columns(fit))
}

brief_model_row <- function(fit, x) {
  gap <- fit$bic - leading_fit(x)$bic
  error <- list(delta_bic = if (length(gap)) round(gap, 1))
  if (fit$method == "least-squares") error <- fit["nrmse"]
  c(fit["model"], error, picked(fit, "ks", "tail_factor", "describes", "p_value"),
    parameters = listed_estimates(fit))
}

fit_row <- function(x, brief) {
  fit <- leading_fit(x)
  c(list(items = x$dataset$items, xmin = x$xmin, tail_items = fit$items),
    picked(x, "finding", "preferred"),
    picked(fit, "ks", "tail_factor", "p_value"),
    if (brief) list(parameters = listed_estimates(fit)) else estimate_columns(fit))
}

risk_frame <- function(x) {
  rows <- lapply(c(x$exceedances, x$quantiles), function(question) {
    lapply(question$models, function(answer) {
      c(list(model = answer$model, exceed = question$value, quantile = question$probability),
        answer$chance %||% answer$value, list(expected_items = answer$expected$estimate))
    })
  })
  frame_of(do.call(c, rows))
}

describe_fit <- function(x) {
  data <- x$dataset
  fit <- leading_fit(x)
  paste0(
    if (!is.null(data$name)) paste0(encodeString(data$name), ": "),
    big(data$items), " items, the largest ", big(data$max_degree),
    if ((data$unit %||% 1) != 1) paste(" in units of", data$unit),
    if (data$zeros > 0) paste0("; ", big(data$zeros), " more at 0 are left out"),
    if (is.null(fit$error)) {
      paste0(". Fitted to the ", big(fit$items), " from ", big(x$xmin), " (", fit$method, ")")
    },
    "."
  )
}
