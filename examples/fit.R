# Fits cubic-cut-off to an R table of degrees and counts.
#
#     Rscript fit.R data/kjv-words.tsv
#
# R calls C only through its own interface, so this compiles a few lines of glue first. If libmsfreq
# is installed outside the usual paths, set PKG_CONFIG_PATH and LD_LIBRARY_PATH.

glue <- '
#include <R.h>
#include <Rinternals.h>
#include <msfreq.h>

/* R has no 64-bit integers, but its doubles hold whole numbers exactly up to 2^53. */
static uint64_t *whole(SEXP numbers)
{
    uint64_t *copy = (uint64_t *)R_alloc(XLENGTH(numbers), sizeof *copy);
    for (R_xlen_t i = 0; i < XLENGTH(numbers); i++)
        copy[i] = (uint64_t)REAL(numbers)[i];
    return copy;
}

SEXP analyse(SEXP degree_numbers, SEXP count_numbers)
{
    uint64_t *degrees = whole(degree_numbers), *counts = whole(count_numbers);
    SEXP answer = PROTECT(Rf_allocVector(REALSXP, 2));
    msfreq_error *problem = msfreq_error_new();
    msfreq_fitter *fitter = msfreq_fitter_new();
    msfreq_analyser *analyser = msfreq_analyser_new();
    msfreq_dataset *data = NULL;
    msfreq_fit *fit = NULL;
    msfreq_attachment *rule = NULL;
    int failed =
        msfreq_dataset_from_counts(degrees, counts, XLENGTH(degree_numbers), &data, problem) ||
        msfreq_fitter_fit(fitter, data, MSFREQ_CUBIC_CUT_OFF, &fit, problem) ||
        msfreq_analyser_analyse(analyser, fit, &rule, problem);
    REAL(answer)[0] = msfreq_fit_nrmse(fit);
    REAL(answer)[1] = msfreq_attachment_exponent(rule);

    char message[512];
    snprintf(message, sizeof message, "%s", msfreq_error_message(problem));
    msfreq_attachment_free(rule);
    msfreq_fit_free(fit);
    msfreq_dataset_free(data);
    msfreq_analyser_free(analyser);
    msfreq_fitter_free(fitter);
    msfreq_error_free(problem);
    UNPROTECT(1);
    if (failed)
        Rf_error("%s", message); /* it does not return, so everything is freed first */
    return answer;
}
'

source_file <- tempfile(fileext = ".c")
writeLines(glue, source_file)
Sys.setenv(
  PKG_CPPFLAGS = system2("pkg-config", c("--cflags", "msfreq"), stdout = TRUE),
  PKG_LIBS = system2("pkg-config", c("--libs", "msfreq"), stdout = TRUE)
)
stopifnot(system2(file.path(R.home("bin"), "R"), c("CMD", "SHLIB", source_file), stdout = FALSE) == 0)
dyn.load(sub("\\.c$", .Platform$dynlib.ext, source_file))

analyse <- function(degrees, counts) {
  numbers <- c(degrees, counts)
  stopifnot(length(degrees) == length(counts), numbers >= 0, numbers <= 2^53, numbers %% 1 == 0)
  setNames(.Call("analyse", as.double(degrees), as.double(counts)), c("nrmse", "nu"))
}

frequencies <- read.delim(commandArgs(trailingOnly = TRUE)[1])
answer <- analyse(frequencies$degree, frequencies$count)
cat(sprintf("NRMSE = %.4f, nu = %.4f\n", answer["nrmse"], answer["nu"]))
