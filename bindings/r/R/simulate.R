# Growing a population.

# Each of these gives the settings of a process. Its arguments are those that apply, with their
# defaults.
processes <- list(
  mixed = function(alpha = 1, beta = 0.1) {
    list(mixed = c(number(alpha, "alpha"), number(beta, "beta")))
  },
  copying = function(p = 0.5, links = 1) list(copying = c(number(p, "p"), whole(links, "links"))),
  kernel = function(power = 1, offset = 0, beta = 0.1, rates = NULL) {
    if (is.null(rates)) {
      rule <- c(number(power, "power"), number(offset, "offset"))
      return(list(power_kernel = c(rule, number(beta, "beta"))))
    }
    if (!missing(power) || !missing(offset)) refuse("`rates` cannot go with `power` or `offset`")
    list(table_kernel = c(number(beta, "beta"), numbers(rates, "rates")))
  },
  "barabasi-albert" = function(links = 1, power = 1, offset = 0, start = "complete",
                               start_nodes = 0, repeats = FALSE) {
    graph <- choice(start, "start", c("complete", "star", "path")) - 1
    rule <- c(number(power, "power"), number(offset, "offset"))
    list(barabasi_albert = c(whole(links, "links"), rule),
         start = c(graph, whole(start_nodes, "start_nodes")), repeats = flag(repeats, "repeats"))
  },
  independent = function(p = NULL) list(independent = number(p, "p"))
)

process_settings <- function(process, parameters) {
  if (inherits(process, "msfreq_growth")) {
    refuse_others(parameters, character(), "a measured growth")
    return(list(measured = handle_of(process)))
  }
  if (inherits(process, "msfreq_fit")) {
    refuse_others(parameters, "model", "a fit")
    return(list(model_kernel = model_of(process, parameters$model)))
  }
  choose <- processes[[choice(process, "process", c(names(processes), "market"))]]
  refuse_others(parameters, names(formals(choose)), process)
  do.call(choose, parameters)
}

simulate_market <- function(steps, parameters) {
  stock <- if (is.null(parameters$appeals)) "items" else "appeals"
  refuse_others(parameters, c("seed", "worlds", "feedback", stock),
                "this market")
  market <- configured("market", parameters)
  set(market, "steps", "visitors", whole(steps %||% 1000, "steps"))
  as_result(watched("visiting", .Call(C_market, market)))
}

# A birth is `birth_degree` links at one time. That is 0 where a step is a whole page.
advance_links <- function(simulator, steps, birth_degree) {
  links <- .Call(C_advance_links, simulator, steps)
  links$time <- if (birth_degree > 0) seq_along(links$from) else pmax(links$from, links$to)
  if (birth_degree > 1) {
    links <- lapply(links, rep, ifelse(diff(c(0, links$from)) > 0, birth_degree, 1))
  }
  list2DF(links)
}

birth_degree <- function(process, model) {
  if (inherits(process, "msfreq_fit")) {
    return(round(chosen_fit(process, model)$xmin / (process$dataset$unit %||% 1)))
  }
  inherits(process, "msfreq_growth") || process %in% c("mixed", "kernel")
}

# `p` is named here only because R would take it as short for `process`.
msfreq_simulate <- function(process, steps = NULL, ..., p = NULL, seed = NULL, fitness = NULL,
                            fitness_law = "gamma", ageing = NULL, age_offset = 100,
                            degrees = FALSE, edges = FALSE, follow = NULL) {
  if (identical(process, "market")) {
    unused <- list(fitness = fitness, ageing = ageing, degrees = degrees[degrees],
                   edges = edges[edges], follow = follow)
    return(simulate_market(steps, c(list(...), p = p, seed = seed, unused[lengths(unused) > 0])))
  }
  settings <- process_settings(process, c(list(...), p = p))
  settings$keep_items <- flag(degrees, "degrees")
  if (!is.null(fitness)) {
    law <- choice(fitness_law, "fitness_law", c("gamma", "log-normal")) - 1
    settings$fitness <- c(law, number(fitness, "fitness"))
  }
  if (!is.null(ageing)) {
    settings$ageing <- c(number(ageing, "ageing"), number(age_offset, "age_offset"))
  }
  simulator <- configured("simulator", list(seed = seed))
  for (setter in names(settings)) .Call(C_set, simulator, setter, settings[[setter]])
  steps <- whole(steps %||% 1e6, "steps")
  follow <- vapply(follow, whole, 0, "follow")
  if (flag(edges, "edges") && length(follow) > 0) refuse("`follow` cannot go with `edges = TRUE`")
  links <- if (edges) {
    watched("growing", advance_links(simulator, steps, birth_degree(process, list(...)$model)))
  }
  left <- if (edges) 0 else steps
  result <- as_result(watched("growing", .Call(C_simulate, simulator, left, follow)))
  table <- lapply(c("degree", "count"), function(key) vapply(result$table, `[[`, 0, key))
  result$data <- as_counts(list(handle = from_values(table[[1]], table[[2]], FALSE)))
  result$edges <- links
  result$degrees <- if (degrees) .Call(C_degrees, simulator)
  result
}
