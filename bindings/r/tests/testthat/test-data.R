values <- c(3, 1, 0, 1, 7, 3, 1)
expected <- c("0" = 1, "1" = 3, "3" = 2, "7" = 1)

test_that("vectors, tables and frames give the table that they stand for", {
  expect_equal(table_of(values), expected)
  expect_equal(table_of(as.integer(values)), expected)
  expect_equal(table_of(c(1, 3, 0, 7), weight = c(3L, 2L, 1L, 1L)), expected)
  expect_equal(table_of(table(values), format = "histogram"), expected)
  expect_equal(table_of(data.frame(values), "values", format = "values"), expected)
  words <- strsplit("abracadabra", "")[[1]]
  for (keys in list(words, factor(words), table(words), data.frame(id = match(words, letters)))) {
    expect_equal(table_of(keys), c("1" = 2, "2" = 2, "5" = 1))
  }
  expect_equal(table_of(c("a", "b", "a"), weight = c(2, 0, 3)), c("0" = 1, "5" = 1))
})

test_that("a long vector of integers is counted as its doubles are", {
  long <- c(rep(as.integer(sizes), 30), 0L, 4095L, 4096L, 70000L, 70000L)
  expect_equal(table_of(long), table_of(as.double(long)))
  expect_error(msfreq_count(c(long, -1L)), "negative")
})

test_that("missing values are skipped aloud", {
  for (data in list(c(values, NA), c(values, NaN), as.integer(c(values, NA)))) {
    expect_warning(counted <- table_of(data), "skipped 1 row with a missing value")
    expect_equal(counted, expected)
  }
  expect_warning(expect_equal(table_of(c("a", NA, "", "a")), c("2" = 1)), "2 rows")
})

test_that("graphs give their degrees", {
  skip_if_not_installed("igraph")
  graph <- igraph::graph_from_data_frame(data.frame(a = c(1, 3, 4), b = c(2, 2, 1), w = c(4, 1, 2)))
  expect_equal(table_of(graph), c("0" = 2, "1" = 1, "2" = 1))
  expect_equal(table_of(graph, degree = "total", weight = "w"),
               c("1" = 1, "2" = 1, "5" = 1, "6" = 1))
  expect_error(msfreq_count(graph, weight = "cost"), "no attribute \"cost\"")
})

test_that("a table is fitted as its data are", {
  for (arguments in list(
    list(sizes), list(sizes, top_coded = TRUE), list(sizes + 0.5), list(sizes, real = TRUE),
    list(sizes / 3, unit = 0.5), list(c(1, 5, 10, 50), weight = c(90, 20, 9, 2), format = "classes")
  )) {
    counts <- saved_copy(do.call(msfreq_count, arguments))
    expect_identical(msfreq_json(msfreq_fit(counts)), msfreq_json(do.call(msfreq_fit, arguments)))
  }
})

test_that("errors name R's arguments", {
  path <- tempfile()
  writeLines(c("1 2", "2 2", "1 2", "5 1"), path)
  refused <- function(call, message) expect_error(call, message, class = "msfreq_error")
  refused(msfreq_fit(path), "`format = \"[a-z]+\"`")
  refused(msfreq_fit(c(1, -2)), "`real = TRUE`")
  refused(msfreq_fit(table(values)), "format = \"histogram\"")
  refused(msfreq_fit(factor(values)), "numbers as text")
  refused(msfreq_fit(matrix(1:4, 2)), "not matrix")
  refused(msfreq_fit(values, x_min = 2), "`x_min` does not apply")
  refused(msfreq_fit(values, level = 95), "`level`")
  refused(msfreq_fit(values, model = "pareto"), "`model`.*power-law")
  refused(msfreq_fit(data.frame(a = 1, b = 2)), "`column` must name.*\"a\", \"b\"")
  refused(msfreq_simulate("mixed", p = 0.5), "`p` does not apply to mixed")
})

test_that("each group is fitted as it is alone", {
  frame <- data.frame(sizes, region = c(1:49, NA))
  table <- as.data.frame(msfreq_fit(frame, "sizes", by = "region", model = "power-law"))
  alone <- lapply(split(sizes, rep(1:50, 60)), msfreq_fit, model = "power-law")
  expect_equal(table$region, c(1:49, "NA"))
  expect_equal(table$alpha, unname(sapply(alone, coef, "power-law")))
})
