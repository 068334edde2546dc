edges <- msfreq_simulate("kernel", 4000, power = 0.7, fitness = 0.5, edges = TRUE)$edges
results <- list(
  msfreq_fit(sizes, bootstrap = 10, exceed = 1e4, quantile = 0.99),
  msfreq_fit(sizes + runif(3000), xmin = "auto"), msfreq_fit(sizes, method = "least-squares"),
  msfreq_fit(c(4, 4)), msfreq_tail(sizes), msfreq_compare(sizes[1:1000], sizes[-(1:1000)]),
  msfreq_vocabulary(sizes), msfreq_simulate("copying", 1e4, p = 0.3),
  msfreq_simulate("mixed", 1e4, follow = 1:2), msfreq_simulate("market", items = 5),
  msfreq_growth(edges, windows = 2)
)

test_that("every result prints, converts, saves and plots", {
  pdf(NULL)
  on.exit(dev.off())
  path <- tempfile()
  for (result in results) {
    expect_output(print(result), result$verdict, fixed = TRUE)
    expect_output(print(summary(result)), result$verdict, fixed = TRUE)
    expect_gt(nrow(as.data.frame(result)), 0)
    pair <- msfreq_save(msfreq_results(list(a = result, b = result)), path)
    expect_equal(as.data.frame(pair)$name, c("a", "b"))
    expect_identical(msfreq_json(msfreq_load(path)), msfreq_json(pair))
    msfreq_save(result, path)
    expect_identical(as.data.frame(msfreq_load(path)), as.data.frame(result))
    copy <- saved_copy(saved_copy(result))
    expect_identical(msfreq_json(copy), msfreq_json(result))
    for (view in msfreq_views(result)) {
      expect_identical(msfreq_view(copy, view), msfreq_view(result, view))
      expect_silent(lines(points(plot(copy, view), col = "red")))
      expect_silent(plot(pair, view))
    }
  }
})

test_that("the data set the range of a plot, and the user's text stays text", {
  path <- tempfile()
  pdf(path, compress = FALSE, useKerning = FALSE)
  plot(msfreq_fit(data.frame("x_{1}^2" = sizes, check.names = FALSE)), "ccdf")
  expect_gt(par("usr")[3], -4)
  dev.off()
  expect_match(readLines(path, warn = FALSE), "(x_{1}^2) Tj", fixed = TRUE, all = FALSE,
               useBytes = TRUE)
})

test_that("a model's methods give the Pareto distribution's closed forms", {
  x <- 2 * runif(1000)^(-1 / 1.5)
  fit <- saved_copy(msfreq_fit(x, model = "power-law", method = "likelihood", xmin = 2))
  shape <- 1 / mean(log(x / 2))
  expect_equal(coef(fit), c(alpha = 1 + shape))
  expect_equal(c(confint(fit)), 1 + shape + qnorm(c(0.025, 0.975)) * shape / sqrt(1000),
               tolerance = 1e-5)
  expect_equal(c(logLik(fit)), sum(log(predict(fit, x))))
  expect_equal(c(AIC(fit), BIC(fit)), c(fit$fits[[1]]$aic, fit$fits[[1]]$bic))
  expect_equal(predict(fit, c(4, NA), "ccdf"), c(2^-shape, NA))
  expect_equal(predict(fit, 0.5, "quantile"), 2^(1 + 1 / shape))
  draws <- simulate(fit, 2, seed = 1, items = 5000)
  expect_equal(sapply(draws, median), c(sim_1 = 1, sim_2 = 1) * 2^(1 + 1 / shape), tolerance = 0.05)
  expect_false(identical(simulate(fit)$sim_1, simulate(fit)$sim_1))
})

test_that("intervals are the library's where it has them", {
  fit <- results[[1]]
  known <- fit$fits$`power-law`$bootstrap$intervals$alpha
  expect_equal(confint(fit, model = "power-law")["alpha", ],
               c("2.5 %" = known$lower, "97.5 %" = known$upper))
  expect_error(confint(fit, level = 0.5), "level = 0.95")
  expect_equal(confint(results[[5]], "hill")[1], results[[5]]$estimates[[1]]$lower)
  expect_equal(confint(results[[11]])[2], results[[11]]$upper)
})

test_that("events in memory give what their file does", {
  dated <- data.frame(from = paste0("n", edges$from), to = paste0("n", edges$to),
                      time = as.Date("2000-01-01") + edges$time)
  path <- tempfile()
  write.csv(dated, path, row.names = FALSE)
  measure <- function(data) {
    result <- msfreq_growth(data, causes = c("degree", "fitness"), since = as.Date("2001-01-01"),
                            initial = c(n2 = 3, new = 1))
    list(result$attachments, coef(result), head(result$item_fitness))
  }
  expect_equal(measure(dated[sample(4000), ]), measure(path), tolerance = 1e-5)
  expect_error(msfreq_growth(edges$to), "time = \"none\"")
  expect_equal(msfreq_growth(edges$to, time = "none", causes = "degree")$events, 4000)
  skip_if_not_installed("igraph")
  dated$time <- 86400 * as.double(dated$time) # igraph drops the class of a date
  expect_equal(measure(igraph::graph_from_data_frame(dated)), measure(path), tolerance = 1e-5)
})

test_that("a simulation's parts add up", {
  fit <- msfreq_fit(sizes, model = "yule-simon", xmin = 3, xmax = 500)
  for (process in list("mixed", fit)) {
    grown <- msfreq_simulate(process, 2000, edges = TRUE, degrees = TRUE)
    expect_equal(table_of(grown$degrees), table_of(grown$data))
    expect_equal(table_of(grown$edges, "to"), table_of(grown$data))
  }
  expect_equal(msfreq_simulate(results[[11]], 500)$steps, 500)
})

test_that("work that would take hours can be interrupted", {
  skip_on_os("windows")
  for (endless in expression(msfreq_fit(sizes, xmin = "auto", bootstrap = 1e6),
                             msfreq_simulate("mixed", 1e12))) {
    system(sprintf("(sleep 1; kill -INT %d)", Sys.getpid()), wait = FALSE)
    expect_equal(tryCatch(eval(endless), interrupt = function(condition) "stopped"), "stopped")
  }
  expect_equal(msfreq_fit(sizes)$dataset$items, 3000)
})
