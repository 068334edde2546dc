# R's usual methods for a fitted model. Each takes the name of a `model`; by default, the preferred.

chosen_fit <- function(x, model) {
  model <- model %||% x$comparison$preferred %||% refuse("no model is preferred: ", x$verdict)
  fit <- x$fits[[choice(model, "model", names(x$fits))]]
  if (!is.null(fit$error)) refuse(model, " could not be fitted: ", with_arguments(fit$error))
  fit
}

model_of <- function(x, model) .Call(C_model, handle_of(x), chosen_fit(x, model)$model)

with_na <- function(values) vapply(values, function(value) as.double(value %||% NA), 0)

coef.msfreq_fit <- function(object, model = NULL, ...) {
  fit <- chosen_fit(object, model)
  with_na(fit$parameters[free_parameters(fit)])
}

vcov.msfreq_fit <- function(object, model = NULL, ...) {
  fit <- chosen_fit(object, model)
  names <- free_parameters(fit)
  matrix(with_na(do.call(c, fit$covariance)), length(names), dimnames = list(names, names))
}

nobs.msfreq_fit <- function(object, model = NULL, ...) chosen_fit(object, model)$items

logLik.msfreq_fit <- function(object, model = NULL, ...) {
  fit <- chosen_fit(object, model)
  # The library's own count, which for a spline includes its weights.
  freedom <- round(fit$aic / 2 + fit$log_likelihood)
  structure(fit$log_likelihood %||% NA_real_, df = c(freedom, NA)[1], nobs = fit$items,
            class = "logLik")
}

# `rows` each have a lower and an upper end at the coverage `known`.
interval_matrix <- function(rows, parm, level, known) {
  if (!is.null(level) && level != known) {
    refuse("these intervals were found at `level = ", known, "`")
  }
  ends <- vapply(rows, function(row) with_na(picked(row, "lower", "upper")), c(0, 0))
  rownames(ends) <- paste(format(50 * (1 + c(-1, 1) * known), trim = TRUE), "%")
  t(ends)[if (missing(parm)) TRUE else parm, , drop = FALSE]
}

confint.msfreq_fit <- function(object, parm, level = NULL, model = NULL, ...) {
  fit <- chosen_fit(object, model)
  intervals <- fit$bootstrap$intervals
  if (all(lengths(intervals) == 0)) {
    object$comparison$preferred <- fit$model
    return(stats::confint.default(object, parm, level %||% object$settings$level))
  }
  interval_matrix(intervals, if (missing(parm)) free_parameters(fit) else parm, level,
                  object$settings$level)
}

predict.msfreq_fit <- function(object, newdata, type = "density", model = NULL, ...) {
  refuse_others(list(...), character(), "predict")
  quantities <- c(count = 0L, density = 1L, "log-density" = 2L, cdf = 3L, ccdf = 4L, quantile = NA)
  quantity <- quantities[choice(type, "type", names(quantities))]
  values <- amounts(newdata, "`newdata`")
  handle <- model_of(object, model)
  if (!anyNA(values)) {
    return(.Call(C_evaluate, handle, quantity, values))
  }
  replace(values, !is.na(values), .Call(C_evaluate, handle, quantity, values[!is.na(values)]))
}

simulate.msfreq_fit <- function(object, nsim = 1, seed = NULL, items = NULL, model = NULL, ...) {
  refuse_others(list(...), character(), "simulate")
  items <- whole(items %||% round(nobs(object, model)), "items")
  seed <- whole(seed %||% sample.int(.Machine$integer.max, 1), "seed")
  draws <- .Call(C_sample, model_of(object, model), seed, items * whole(nsim, "nsim"))
  columns <- list(draws)
  if (nsim != 1) columns <- lapply(seq_len(nsim) - 1, function(i) draws[i * items + seq_len(items)])
  structure(list2DF(stats::setNames(columns, sprintf("sim_%d", seq_len(nsim)))), seed = seed)
}

tail_estimates <- function(x) stats::setNames(x$estimates, vapply(x$estimates, `[[`, "", "name"))

coef.msfreq_tail <- function(object, ...) with_na(lapply(tail_estimates(object), `[[`, "alpha"))

confint.msfreq_tail <- function(object, parm, level = NULL, ...) {
  interval_matrix(tail_estimates(object), parm, level, object$level)
}

coef.msfreq_growth <- function(object, ...) with_na(picked(object, "exponent"))

confint.msfreq_growth <- function(object, parm, level = NULL, ...) {
  interval_matrix(list(exponent = object), parm, level, object$confidence)
}
