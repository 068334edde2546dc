# Calling libmsfreq: settings, failures and progress.

session <- new.env()

`%||%` <- function(x, otherwise) if (is.null(x)) otherwise else x

refuse <- function(...) stop(errorCondition(paste0(...), class = "msfreq_error"))

caution <- function(...) warning(warningCondition(paste0(...), class = "msfreq_warning"))

big <- function(number) format(number, big.mark = ",", scientific = FALSE, trim = TRUE)

plural <- function(number, noun) paste0(big(number), " ", noun, if (number != 1) "s")

quoted <- function(words) paste(encodeString(words, quote = "\""), collapse = ", ")

switches <- c("real", "literal", "unique", "drop_loops", "keep_totals", "top_coded", "paper")

# Any other argument is spelled as the library's setting is.
renamed <- c(
  "header=present" = "header = TRUE", "header=absent" = "header = FALSE", families = "model",
  replicates = "bootstrap", "constrained=0" = "unconstrained = TRUE",
  structure(paste(switches, "= TRUE"), names = switches)
)

# Turns each setting in backticks, such as `xmin=auto`, into the argument `xmin = "auto"`. The
# user's own text is in single quotes, and is passed over.
with_arguments <- function(text) {
  if (!grepl("`", text, fixed = TRUE, useBytes = TRUE)) {
    return(text)
  }
  text <- iconv(text, "UTF-8", "UTF-8", sub = "byte")
  pattern <- "(?<![^ (])'.*?'(?![^ ,;:.)])(*SKIP)(*FAIL)|(?<=`)[a-z_]+(=[^` ]*)?(?=`)"
  found <- gregexpr(pattern, text, perl = TRUE)
  settings <- regmatches(text, found)[[1]]
  spelled <- sub("=", " = ", sub("=(?![0-9]+$)(.*)", "=\"\\1\"", settings, perl = TRUE))
  regmatches(text, found) <- list(ifelse(settings %in% names(renamed), renamed[settings], spelled))
  text
}

# The C code calls this.
library_failed <- function(message, file) {
  texts <- iconv(c(message, file), "UTF-8", "UTF-8", sub = "byte")
  kept <- if (startsWith(texts[1], texts[2])) texts[2] else ""
  refuse(kept, with_arguments(substring(texts[1], nchar(kept) + 1)))
}

# The C code calls this too, ten times a second at most.
show_progress <- function(done, total) {
  if (!is.null(session$activity) && unclass(Sys.time()) > session$quiet_until) {
    share <- if (total > 0) sprintf("%.0f%%", 100 * done / total) else big(done)
    message(sprintf("\r%-30s", paste0(session$activity, ": ", share)), appendLF = FALSE)
    session$is_shown <- TRUE
  }
}

watched <- function(activity, work) {
  if (!isTRUE(getOption("msfreq.progress", interactive()))) {
    return(work)
  }
  session$activity <- activity
  session$quiet_until <- unclass(Sys.time()) + 1
  session$is_shown <- FALSE
  on.exit({
    session$activity <- NULL
    if (session$is_shown) message(sprintf("\r%30s\r", ""), appendLF = FALSE)
  })
  work
}

# Each of these checks the argument called `name`, and gives it as the C code takes it.

numbers <- function(value, name) {
  if (!is.numeric(value) || anyNA(value)) refuse("`", name, "` must be numeric, and not NA")
  as.double(value)
}

number <- function(value, name) {
  if (length(value) != 1) refuse("`", name, "` must be one number")
  numbers(value, name)
}

whole <- function(value, name) {
  value <- number(value, name)
  if (value < 0 || value >= 2^64 || value != floor(value)) {
    refuse("`", name, "` must be a whole number of 0 or more, not ", value)
  }
  value
}

flag <- function(value, name) {
  if (!isTRUE(value) && !isFALSE(value)) refuse("`", name, "` must be TRUE or FALSE")
  value
}

string <- function(value, name) {
  if (length(value) != 1 || is.na(value)) refuse("`", name, "` must be one name or number")
  if (is.numeric(value)) sprintf("%.15g", value) else as.character(value)
}

choice <- function(value, name, choices) {
  if (length(value) != 1 || !value %in% choices) {
    refuse("`", name, "` must be one of ", quoted(choices))
  }
  match(value, choices)
}

one_of <- function(...) function(value, name) choice(value, name, c(...))

# The check for each setting that is one argument of the same name.
checks <- c(
  list(
    format = one_of("values", "histogram", "keys", "edges", "text", "law", "classes"),
    degree = one_of("in", "out", "total"), graph = one_of("directed", "undirected", "bipartite"),
    header = function(value, name) 2 - flag(value, name),
    unit = number, level = number, feedback = number,
    exceed = numbers, quantile = numbers, appeals = numbers
  ),
  sapply(c(switches, "repeats"), function(name) flag),
  sapply(c("skip", "memory_limit", "threads", "seed", "jmin", "windows", "items", "worlds"),
         function(name) whole),
  sapply(c("column", "weight", "from", "to", "time", "delimiter", "decimal", "encoding", "causes",
           "since", "until"), function(name) string)
)

# Names the argument if the library refuses its value.
set <- function(handle, name, setter, value) {
  force(value)
  withCallingHandlers(
    .Call(C_set, handle, setter, value),
    msfreq_error = function(refusal) refuse("`", name, "`: ", conditionMessage(refusal))
  )
}

configured <- function(kind, settings = list()) {
  handle <- .Call(C_new_settings, kind)
  for (name in names(settings)) {
    if (!is.null(settings[[name]])) set(handle, name, name, checks[[name]](settings[[name]], name))
  }
  handle
}

# An argument that is silently ignored would give an answer to another question.
refuse_others <- function(options, known, what) {
  given <- names(options) %||% character(length(options))
  for (name in given[!given %in% known & !vapply(options, is.null, NA)]) {
    refuse(if (nzchar(name)) paste0("`", name, "`") else "an unnamed argument",
           " does not apply to ", what)
  }
}
