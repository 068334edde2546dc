/* The public headers of release 0.1.0, without their comments. Never change this file. */
#ifndef MSFREQ_H
#define MSFREQ_H

#include <stdint.h>

typedef int32_t (*msfreq_progress_fn)(void *context, uint64_t done, uint64_t total);
const char *msfreq_version(void);

typedef enum msfreq_status {
    MSFREQ_OK = 0,
    MSFREQ_ERROR_ARGUMENT = 1,
    MSFREQ_ERROR_MEMORY = 2,
    MSFREQ_ERROR_IO = 3,
    MSFREQ_ERROR_PARSE = 4,
    MSFREQ_ERROR_AMBIGUOUS = 5,
    MSFREQ_ERROR_OVERFLOW = 6,
    MSFREQ_ERROR_LIMIT = 7,
    MSFREQ_ERROR_CANCELLED = 8,
    MSFREQ_ERROR_TOO_FEW = 9,
    MSFREQ_ERROR_DIVERGES = 10,
    MSFREQ_ERROR_NO_OPTIMUM = 11,
    MSFREQ_ERROR_NUMERIC = 12
} msfreq_status;
typedef struct msfreq_error msfreq_error;
const char *msfreq_status_message(msfreq_status status);
msfreq_error *msfreq_error_new(void);
void msfreq_error_free(msfreq_error *error);
msfreq_status msfreq_error_status(const msfreq_error *error);
const char *msfreq_error_message(const msfreq_error *error);
const char *msfreq_error_file(const msfreq_error *error);
uint64_t msfreq_error_line(const msfreq_error *error);

typedef enum msfreq_regime {
    MSFREQ_SUBLINEAR = 0,
    MSFREQ_PSEUDO_LINEAR = 1,
    MSFREQ_SUPERLINEAR = 2
} msfreq_regime;
typedef enum msfreq_rule_quantity {
    MSFREQ_RULE_RATE = 0,
    MSFREQ_RULE_TAIL = 1,
    MSFREQ_RULE_STRENGTH = 2,
    MSFREQ_RULE_SLOPE = 3
} msfreq_rule_quantity;
typedef struct msfreq_attachment msfreq_attachment;
void msfreq_attachment_free(msfreq_attachment *attachment);
double msfreq_attachment_exponent(const msfreq_attachment *attachment);
double msfreq_attachment_slope(const msfreq_attachment *attachment);
msfreq_regime msfreq_attachment_regime(const msfreq_attachment *attachment);
uint64_t msfreq_attachment_jmin(const msfreq_attachment *attachment);
double msfreq_attachment_tail_error(const msfreq_attachment *attachment);
double msfreq_attachment_rate_error(const msfreq_attachment *attachment);
msfreq_status msfreq_attachment_coefficients(const msfreq_attachment *attachment,
                                             double *coefficients, uint64_t capacity,
                                             msfreq_error *error);
msfreq_status msfreq_attachment_evaluate(const msfreq_attachment *attachment,
                                         msfreq_rule_quantity quantity, const uint64_t *degrees,
                                         uint64_t length, double *values, msfreq_error *error);

typedef struct msfreq_bins msfreq_bins;
void msfreq_bins_free(msfreq_bins *bins);
uint64_t msfreq_bins_length(const msfreq_bins *bins);
msfreq_status msfreq_bins_edges(const msfreq_bins *bins, double *lower, double *upper,
                                uint64_t capacity, msfreq_error *error);
msfreq_status msfreq_bins_counts(const msfreq_bins *bins, uint64_t *counts, uint64_t capacity,
                                 msfreq_error *error);
msfreq_status msfreq_bins_points(const msfreq_bins *bins, double *degrees, double *densities,
                                 uint64_t capacity, msfreq_error *error);
msfreq_status msfreq_bins_attachment_rates(const msfreq_bins *bins, double *rates,
                                           uint64_t capacity, msfreq_error *error);

typedef struct msfreq_dataset msfreq_dataset;
msfreq_status msfreq_dataset_from_degrees(const uint64_t *degrees, uint64_t length,
                                          msfreq_dataset **dataset, msfreq_error *error);
msfreq_status msfreq_dataset_from_counts(const uint64_t *degrees, const uint64_t *counts,
                                         uint64_t length, msfreq_dataset **dataset,
                                         msfreq_error *error);
msfreq_status msfreq_dataset_shift(const msfreq_dataset *dataset, int64_t shift,
                                   msfreq_dataset **shifted, msfreq_error *error);
msfreq_status msfreq_dataset_merge(const msfreq_dataset *first, const msfreq_dataset *second,
                                   msfreq_dataset **merged, msfreq_error *error);
msfreq_status msfreq_dataset_restrict(const msfreq_dataset *dataset, uint64_t min_degree,
                                      uint64_t max_degree, msfreq_dataset **restricted,
                                      msfreq_error *error);
void msfreq_dataset_free(msfreq_dataset *dataset);
uint64_t msfreq_dataset_items(const msfreq_dataset *dataset);
uint64_t msfreq_dataset_zeros(const msfreq_dataset *dataset);
uint64_t msfreq_dataset_size(const msfreq_dataset *dataset);
uint64_t msfreq_dataset_min_degree(const msfreq_dataset *dataset);
uint64_t msfreq_dataset_max_degree(const msfreq_dataset *dataset);
uint64_t msfreq_dataset_rows(const msfreq_dataset *dataset);
msfreq_status msfreq_dataset_table(const msfreq_dataset *dataset, uint64_t *degrees,
                                   uint64_t *counts, uint64_t capacity, msfreq_error *error);
msfreq_status msfreq_dataset_ccdf(const msfreq_dataset *dataset, double *shares, uint64_t capacity,
                                  msfreq_error *error);

typedef enum msfreq_family {
    MSFREQ_BETA = 0,
    MSFREQ_POWER_LAW = 1,
    MSFREQ_LOG_NORMAL = 2,
    MSFREQ_CUT_OFF = 3,
    MSFREQ_CUBIC_CUT_OFF = 4,
    MSFREQ_EXPONENTIAL = 5,
    MSFREQ_STRETCHED_EXPONENTIAL = 6,
    MSFREQ_POISSON = 7,
    MSFREQ_YULE_SIMON = 8
} msfreq_family;
typedef enum msfreq_quantity {
    MSFREQ_EXPECTED_COUNT = 0,
    MSFREQ_PMF = 1,
    MSFREQ_LOG_PMF = 2,
    MSFREQ_CDF = 3,
    MSFREQ_CCDF = 4,
    MSFREQ_FREQUENCY = 5,
    MSFREQ_FREQUENCY_TAIL = 6,
    MSFREQ_ATTACHMENT_RATE = 7
} msfreq_quantity;
typedef struct msfreq_model msfreq_model;
const char *msfreq_family_name(msfreq_family family);
msfreq_status msfreq_family_from_name(const char *name, msfreq_family *family, msfreq_error *error);
const char *msfreq_family_parameter_name(msfreq_family family, uint64_t index);
uint64_t msfreq_family_free_parameters(msfreq_family family);
msfreq_status msfreq_model_from_parameters(msfreq_family family, const double *parameters,
                                           uint64_t length, uint64_t xmin, uint64_t xmax,
                                           msfreq_model **model, msfreq_error *error);
msfreq_status msfreq_model_from_coefficients(msfreq_family family, const double *coefficients,
                                             uint64_t length, uint64_t xmin, uint64_t xmax,
                                             msfreq_model **model, msfreq_error *error);
void msfreq_model_free(msfreq_model *model);
msfreq_family msfreq_model_family(const msfreq_model *model);
uint64_t msfreq_model_xmin(const msfreq_model *model);
uint64_t msfreq_model_xmax(const msfreq_model *model);
msfreq_status msfreq_model_coefficients(const msfreq_model *model, double *coefficients,
                                        uint64_t capacity, msfreq_error *error);
double msfreq_model_parameter(const msfreq_model *model, const char *name);
int32_t msfreq_model_converges(const msfreq_model *model);
double msfreq_model_log_theta(const msfreq_model *model);
double msfreq_model_log_total(const msfreq_model *model);
msfreq_status msfreq_model_evaluate(const msfreq_model *model, msfreq_quantity quantity,
                                    const uint64_t *degrees, uint64_t length, double *values,
                                    msfreq_error *error);
msfreq_status msfreq_model_residuals(const msfreq_model *model, const msfreq_bins *bins,
                                     double *residuals, uint64_t capacity, msfreq_error *error);
msfreq_status msfreq_model_quantiles(const msfreq_model *model, const double *probabilities,
                                     uint64_t length, uint64_t *degrees, msfreq_error *error);
msfreq_status msfreq_model_sample(const msfreq_model *model, uint64_t seed, uint64_t *degrees,
                                  uint64_t length, msfreq_error *error);
msfreq_status msfreq_model_sample_dataset(const msfreq_model *model, uint64_t seed, uint64_t items,
                                          msfreq_dataset **dataset, msfreq_error *error);

typedef enum msfreq_method {
    MSFREQ_LEAST_SQUARES = 0,
    MSFREQ_LIKELIHOOD = 1,
    MSFREQ_METHOD_AUTO = 2
} msfreq_method;
typedef enum msfreq_fit_flag {
    MSFREQ_FIT_CONSTRAINED = 1,
    MSFREQ_FIT_ON_BOUNDARY = 2,
    MSFREQ_FIT_AT_INFINITY = 4,
    MSFREQ_FIT_UNIDENTIFIED = 8
} msfreq_fit_flag;
typedef struct msfreq_fit msfreq_fit;
void msfreq_fit_free(msfreq_fit *fit);
const msfreq_model *msfreq_fit_model(const msfreq_fit *fit);
msfreq_method msfreq_fit_method(const msfreq_fit *fit);
uint32_t msfreq_fit_flags(const msfreq_fit *fit);
const char *msfreq_fit_note(const msfreq_fit *fit);
uint64_t msfreq_fit_items(const msfreq_fit *fit);
uint64_t msfreq_fit_size(const msfreq_fit *fit);
uint64_t msfreq_fit_max_degree(const msfreq_fit *fit);
double msfreq_fit_nrmse(const msfreq_fit *fit);
double msfreq_fit_ks(const msfreq_fit *fit);
double msfreq_fit_log_likelihood(const msfreq_fit *fit);
double msfreq_fit_aic(const msfreq_fit *fit);
double msfreq_fit_bic(const msfreq_fit *fit);
double msfreq_fit_covariance(const msfreq_fit *fit, const char *first, const char *second);
double msfreq_fit_standard_error(const msfreq_fit *fit, const char *name);

typedef struct msfreq_analyser msfreq_analyser;
msfreq_analyser *msfreq_analyser_new(void);
void msfreq_analyser_free(msfreq_analyser *analyser);
msfreq_status msfreq_analyser_set_jmin(msfreq_analyser *analyser, uint64_t jmin,
                                       msfreq_error *error);
msfreq_status msfreq_analyser_set_points(msfreq_analyser *analyser, uint64_t points,
                                         msfreq_error *error);
msfreq_status msfreq_analyser_set_linear_tolerance(msfreq_analyser *analyser, double tolerance,
                                                   msfreq_error *error);
msfreq_status msfreq_analyser_set_threads(msfreq_analyser *analyser, uint32_t threads,
                                          msfreq_error *error);
msfreq_status msfreq_analyser_set_progress(msfreq_analyser *analyser, msfreq_progress_fn progress,
                                           void *context, msfreq_error *error);
msfreq_status msfreq_analyser_analyse(const msfreq_analyser *analyser, const msfreq_fit *fit,
                                      msfreq_attachment **attachment, msfreq_error *error);
msfreq_status msfreq_analyser_analyse_model(const msfreq_analyser *analyser,
                                            const msfreq_model *model, uint64_t max_degree,
                                            msfreq_attachment **attachment, msfreq_error *error);

typedef enum msfreq_bin_rule {
    MSFREQ_BINS_UNBIASED = 0,
    MSFREQ_BINS_PAPER = 1
} msfreq_bin_rule;
typedef struct msfreq_binner msfreq_binner;
msfreq_binner *msfreq_binner_new(void);
void msfreq_binner_free(msfreq_binner *binner);
msfreq_status msfreq_binner_set_rule(msfreq_binner *binner, msfreq_bin_rule rule,
                                     msfreq_error *error);
msfreq_status msfreq_binner_set_ratio(msfreq_binner *binner, double ratio, msfreq_error *error);
msfreq_status msfreq_binner_set_min_items(msfreq_binner *binner, uint64_t items,
                                          msfreq_error *error);
msfreq_status msfreq_binner_bin(const msfreq_binner *binner, const msfreq_dataset *dataset,
                                msfreq_bins **bins, msfreq_error *error);

typedef struct msfreq_fitter msfreq_fitter;
msfreq_fitter *msfreq_fitter_new(void);
void msfreq_fitter_free(msfreq_fitter *fitter);
msfreq_status msfreq_fitter_set_method(msfreq_fitter *fitter, msfreq_method method,
                                       msfreq_error *error);
msfreq_method msfreq_fitter_method(const msfreq_fitter *fitter, const msfreq_family *families,
                                   uint64_t length);
msfreq_status msfreq_fitter_set_binner(msfreq_fitter *fitter, const msfreq_binner *binner,
                                       msfreq_error *error);
msfreq_status msfreq_fitter_set_constrained(msfreq_fitter *fitter, int32_t constrained,
                                            msfreq_error *error);
msfreq_status msfreq_fitter_set_paper(msfreq_fitter *fitter, int32_t paper, msfreq_error *error);
msfreq_status msfreq_fitter_set_xmin(msfreq_fitter *fitter, uint64_t xmin, msfreq_error *error);
msfreq_status msfreq_fitter_set_xmin_search(msfreq_fitter *fitter, uint64_t lowest,
                                            uint64_t highest, msfreq_error *error);
msfreq_status msfreq_fitter_set_xmax(msfreq_fitter *fitter, uint64_t xmax, msfreq_error *error);
msfreq_status msfreq_fitter_set_seed(msfreq_fitter *fitter, uint64_t seed, msfreq_error *error);
msfreq_status msfreq_fitter_set_threads(msfreq_fitter *fitter, uint32_t threads,
                                        msfreq_error *error);
msfreq_status msfreq_fitter_set_progress(msfreq_fitter *fitter, msfreq_progress_fn progress,
                                         void *context, msfreq_error *error);
msfreq_status msfreq_fitter_fit(const msfreq_fitter *fitter, const msfreq_dataset *dataset,
                                msfreq_family family, msfreq_fit **fit, msfreq_error *error);

typedef enum msfreq_bootstrap_part {
    MSFREQ_BOOTSTRAP_GOODNESS = 1,
    MSFREQ_BOOTSTRAP_INTERVALS = 2
} msfreq_bootstrap_part;
typedef struct msfreq_bootstrap msfreq_bootstrap;
msfreq_status msfreq_fitter_bootstrap(const msfreq_fitter *fitter, const msfreq_dataset *dataset,
                                      msfreq_family family, uint64_t replicates, uint32_t parts,
                                      msfreq_bootstrap **bootstrap, msfreq_error *error);
void msfreq_bootstrap_free(msfreq_bootstrap *bootstrap);
const msfreq_fit *msfreq_bootstrap_fit(const msfreq_bootstrap *bootstrap);
uint64_t msfreq_bootstrap_replicates(const msfreq_bootstrap *bootstrap, msfreq_bootstrap_part part);
uint64_t msfreq_bootstrap_degenerate(const msfreq_bootstrap *bootstrap, msfreq_bootstrap_part part);
double msfreq_bootstrap_p_value(const msfreq_bootstrap *bootstrap);
double msfreq_bootstrap_p_value_error(const msfreq_bootstrap *bootstrap);
msfreq_status msfreq_bootstrap_values(const msfreq_bootstrap *bootstrap, const char *name,
                                      double *values, uint64_t capacity, msfreq_error *error);
msfreq_status msfreq_bootstrap_interval(const msfreq_bootstrap *bootstrap, const char *name,
                                        double level, double *lower, double *upper, uint64_t *used,
                                        msfreq_error *error);
msfreq_status msfreq_analyser_exponent_interval(const msfreq_analyser *analyser,
                                                const msfreq_bootstrap *bootstrap, double level,
                                                double *lower, double *upper, uint64_t *used,
                                                msfreq_error *error);

typedef enum msfreq_test {
    MSFREQ_TEST_VUONG = 0,
    MSFREQ_TEST_NESTED = 1,
    MSFREQ_TEST_BINS = 2
} msfreq_test;
typedef struct msfreq_comparison msfreq_comparison;
msfreq_status msfreq_fitter_compare(const msfreq_fitter *fitter, const msfreq_dataset *dataset,
                                    const msfreq_family *families, uint64_t length,
                                    msfreq_comparison **comparison, msfreq_error *error);
void msfreq_comparison_free(msfreq_comparison *comparison);
uint64_t msfreq_comparison_length(const msfreq_comparison *comparison);
msfreq_status msfreq_comparison_fit(const msfreq_comparison *comparison, uint64_t index,
                                    const msfreq_fit **fit, msfreq_error *error);
uint64_t msfreq_comparison_preferred(const msfreq_comparison *comparison);
msfreq_status msfreq_comparison_test(const msfreq_comparison *comparison, uint64_t first,
                                     uint64_t second, msfreq_test *test, double *advantage,
                                     double *statistic, double *p_value, msfreq_error *error);

typedef struct msfreq_counter msfreq_counter;
typedef struct msfreq_ranking msfreq_ranking;
typedef int32_t (*msfreq_key_fn)(void *context, const char *key, uint64_t length, uint64_t degree);
msfreq_counter *msfreq_counter_new(void);
void msfreq_counter_free(msfreq_counter *counter);
msfreq_status msfreq_counter_set_memory_limit(msfreq_counter *counter, uint64_t bytes,
                                              msfreq_error *error);
msfreq_status msfreq_counter_add_integers(msfreq_counter *counter, const uint64_t *keys,
                                          const uint64_t *weights, uint64_t length,
                                          msfreq_error *error);
msfreq_status msfreq_counter_add_strings(msfreq_counter *counter, const char *bytes,
                                         const uint64_t *offsets, const uint64_t *weights,
                                         uint64_t length, msfreq_error *error);
msfreq_status msfreq_counter_merge(msfreq_counter *counter, const msfreq_counter *other,
                                   msfreq_error *error);
msfreq_status msfreq_counter_dataset(const msfreq_counter *counter, msfreq_dataset **dataset,
                                     msfreq_error *error);
msfreq_status msfreq_counter_visit(const msfreq_counter *counter, msfreq_key_fn visit,
                                   void *context, msfreq_error *error);
msfreq_status msfreq_counter_top(const msfreq_counter *counter, uint64_t most,
                                 msfreq_ranking **ranking, msfreq_error *error);
void msfreq_ranking_free(msfreq_ranking *ranking);
uint64_t msfreq_ranking_length(const msfreq_ranking *ranking);
uint64_t msfreq_ranking_bytes(const msfreq_ranking *ranking);
msfreq_status msfreq_ranking_degrees(const msfreq_ranking *ranking, uint64_t *degrees,
                                     uint64_t capacity, msfreq_error *error);
msfreq_status msfreq_ranking_keys(const msfreq_ranking *ranking, char *bytes,
                                  uint64_t byte_capacity, uint64_t *offsets,
                                  uint64_t offset_capacity, msfreq_error *error);

typedef struct msfreq_reader msfreq_reader;
typedef struct msfreq_source msfreq_source;
typedef struct msfreq_reading msfreq_reading;
typedef enum msfreq_format {
    MSFREQ_FORMAT_AUTO = 0,
    MSFREQ_FORMAT_VALUES = 1,
    MSFREQ_FORMAT_HISTOGRAM = 2,
    MSFREQ_FORMAT_KEYS = 3,
    MSFREQ_FORMAT_EDGES = 4,
    MSFREQ_FORMAT_TEXT = 5,
    MSFREQ_FORMAT_LAW = 6
} msfreq_format;
typedef enum msfreq_degree {
    MSFREQ_DEGREE_DEFAULT = 0,
    MSFREQ_DEGREE_IN = 1,
    MSFREQ_DEGREE_OUT = 2,
    MSFREQ_DEGREE_TOTAL = 3,
    MSFREQ_DEGREE_BOTH = 4
} msfreq_degree;
typedef enum msfreq_graph {
    MSFREQ_GRAPH_AUTO = 0,
    MSFREQ_GRAPH_DIRECTED = 1,
    MSFREQ_GRAPH_UNDIRECTED = 2,
    MSFREQ_GRAPH_BIPARTITE = 3
} msfreq_graph;
typedef enum msfreq_header {
    MSFREQ_HEADER_AUTO = 0,
    MSFREQ_HEADER_PRESENT = 1,
    MSFREQ_HEADER_ABSENT = 2
} msfreq_header;
typedef enum msfreq_skip {
    MSFREQ_SKIP_BLANK = 0,
    MSFREQ_SKIP_COMMENT = 1,
    MSFREQ_SKIP_HEADER = 2,
    MSFREQ_SKIP_TITLE = 3,
    MSFREQ_SKIP_MISSING = 4,
    MSFREQ_SKIP_LOOP = 5,
    MSFREQ_SKIP_REPEAT = 6
} msfreq_skip;
typedef int64_t (*msfreq_read_fn)(void *context, void *buffer, uint64_t capacity);
msfreq_reader *msfreq_reader_new(void);
void msfreq_reader_free(msfreq_reader *reader);
msfreq_status msfreq_reader_set_format(msfreq_reader *reader, msfreq_format format,
                                       msfreq_error *error);
msfreq_status msfreq_reader_set_column(msfreq_reader *reader, const char *column,
                                       msfreq_error *error);
msfreq_status msfreq_reader_set_weight(msfreq_reader *reader, const char *column,
                                       msfreq_error *error);
msfreq_status msfreq_reader_set_from(msfreq_reader *reader, const char *column,
                                     msfreq_error *error);
msfreq_status msfreq_reader_set_to(msfreq_reader *reader, const char *column, msfreq_error *error);
msfreq_status msfreq_reader_set_degree(msfreq_reader *reader, msfreq_degree degree,
                                       msfreq_error *error);
msfreq_status msfreq_reader_set_graph(msfreq_reader *reader, msfreq_graph graph,
                                      msfreq_error *error);
msfreq_status msfreq_reader_set_drop_loops(msfreq_reader *reader, int32_t drop,
                                           msfreq_error *error);
msfreq_status msfreq_reader_set_unique(msfreq_reader *reader, int32_t unique, msfreq_error *error);
msfreq_status msfreq_reader_set_unit(msfreq_reader *reader, double unit, msfreq_error *error);
msfreq_status msfreq_reader_set_delimiter(msfreq_reader *reader, const char *delimiter,
                                          msfreq_error *error);
msfreq_status msfreq_reader_set_decimal(msfreq_reader *reader, const char *mark,
                                        msfreq_error *error);
msfreq_status msfreq_reader_set_literal(msfreq_reader *reader, int32_t literal,
                                        msfreq_error *error);
msfreq_status msfreq_reader_set_header(msfreq_reader *reader, msfreq_header header,
                                       msfreq_error *error);
msfreq_status msfreq_reader_set_skip(msfreq_reader *reader, uint64_t lines, msfreq_error *error);
msfreq_status msfreq_reader_set_threads(msfreq_reader *reader, uint32_t threads,
                                        msfreq_error *error);
msfreq_status msfreq_reader_set_memory_limit(msfreq_reader *reader, uint64_t bytes,
                                             msfreq_error *error);
msfreq_status msfreq_reader_set_progress(msfreq_reader *reader, msfreq_progress_fn progress,
                                         void *context, msfreq_error *error);
msfreq_status msfreq_reader_read_file(const msfreq_reader *reader, const char *path,
                                      msfreq_dataset **dataset, msfreq_error *error);
msfreq_status msfreq_reader_read(const msfreq_reader *reader, const msfreq_source *source,
                                 msfreq_reading **reading, msfreq_error *error);
msfreq_source *msfreq_source_new(void);
void msfreq_source_free(msfreq_source *source);
msfreq_status msfreq_source_add_file(msfreq_source *source, const char *path, msfreq_error *error);
msfreq_status msfreq_source_add_descriptor(msfreq_source *source, const char *name,
                                           int32_t descriptor, msfreq_error *error);
msfreq_status msfreq_source_add_memory(msfreq_source *source, const char *name, const void *bytes,
                                       uint64_t length, msfreq_error *error);
msfreq_status msfreq_source_add_callback(msfreq_source *source, const char *name,
                                         msfreq_read_fn callback, void *context,
                                         msfreq_error *error);
void msfreq_reading_free(msfreq_reading *reading);
msfreq_status msfreq_reading_dataset(const msfreq_reading *reading, msfreq_degree degree,
                                     msfreq_dataset **dataset, msfreq_error *error);
msfreq_status msfreq_reading_counter(const msfreq_reading *reading, msfreq_degree degree,
                                     const msfreq_counter **counter, msfreq_error *error);
msfreq_format msfreq_reading_format(const msfreq_reading *reading);
const char *msfreq_reading_description(const msfreq_reading *reading);
uint64_t msfreq_reading_rows(const msfreq_reading *reading);
uint64_t msfreq_reading_skipped(const msfreq_reading *reading, msfreq_skip reason);
const char *msfreq_reading_first_skipped(const msfreq_reading *reading, msfreq_skip reason);

typedef struct msfreq_events msfreq_events;
msfreq_status msfreq_events_from_items(const uint64_t *items, const double *times, uint64_t length,
                                       msfreq_events **events, msfreq_error *error);
msfreq_status msfreq_events_from_links(const uint64_t *sources, const uint64_t *targets,
                                       const double *times, uint64_t length, msfreq_events **events,
                                       msfreq_error *error);
msfreq_status msfreq_reader_set_time(msfreq_reader *reader, const char *column,
                                     msfreq_error *error);
msfreq_status msfreq_reader_read_events(const msfreq_reader *reader, const msfreq_source *source,
                                        msfreq_events **events, msfreq_reading **reading,
                                        msfreq_error *error);
void msfreq_events_free(msfreq_events *events);
uint64_t msfreq_events_length(const msfreq_events *events);
uint64_t msfreq_events_moments(const msfreq_events *events);
int32_t msfreq_events_have_times(const msfreq_events *events);

typedef struct msfreq_kernel msfreq_kernel;
msfreq_status msfreq_analyser_measure(const msfreq_analyser *analyser, const msfreq_events *events,
                                      msfreq_kernel **kernel, msfreq_error *error);
void msfreq_kernel_free(msfreq_kernel *kernel);
double msfreq_kernel_exponent(const msfreq_kernel *kernel);
double msfreq_kernel_standard_error(const msfreq_kernel *kernel);
uint64_t msfreq_kernel_attachments(const msfreq_kernel *kernel);
const msfreq_dataset *msfreq_kernel_snapshot(const msfreq_kernel *kernel);
uint64_t msfreq_kernel_length(const msfreq_kernel *kernel);
msfreq_status msfreq_kernel_bins(const msfreq_kernel *kernel, uint64_t *first, uint64_t *last,
                                 uint64_t *attachments, uint64_t capacity, msfreq_error *error);
msfreq_status msfreq_kernel_rates(const msfreq_kernel *kernel, double *degrees, double *rates,
                                  uint64_t capacity, msfreq_error *error);
msfreq_status msfreq_kernel_intervals(const msfreq_kernel *kernel, double confidence, double *lower,
                                      double *upper, uint64_t capacity, msfreq_error *error);
msfreq_status msfreq_kernel_snapshot_rates(const msfreq_kernel *kernel, double *rates,
                                           uint64_t capacity, msfreq_error *error);
msfreq_status msfreq_kernel_model_rates(const msfreq_kernel *kernel, const msfreq_model *model,
                                        double *rates, uint64_t capacity, double *exponent,
                                        msfreq_error *error);

typedef struct msfreq_worlds msfreq_worlds;
void msfreq_worlds_free(msfreq_worlds *worlds);
uint64_t msfreq_worlds_length(const msfreq_worlds *worlds);
uint64_t msfreq_worlds_items(const msfreq_worlds *worlds);
msfreq_status msfreq_worlds_choices(const msfreq_worlds *worlds, uint64_t world, uint64_t *choices,
                                    uint64_t capacity, msfreq_error *error);
msfreq_status msfreq_worlds_ginis(const msfreq_worlds *worlds, double *ginis, uint64_t capacity,
                                  msfreq_error *error);
double msfreq_worlds_inequality(const msfreq_worlds *worlds);
double msfreq_worlds_unpredictability(const msfreq_worlds *worlds);
msfreq_status msfreq_worlds_shares(const msfreq_worlds *worlds, double *appeals, double *shares,
                                   uint64_t capacity, msfreq_error *error);
msfreq_status msfreq_worlds_ranks(const msfreq_worlds *worlds, uint64_t *best, uint64_t *worst,
                                  uint64_t capacity, msfreq_error *error);

typedef struct msfreq_market msfreq_market;
msfreq_market *msfreq_market_new(void);
void msfreq_market_free(msfreq_market *market);
msfreq_status msfreq_market_set_items(msfreq_market *market, const double *appeals, uint64_t length,
                                      msfreq_error *error);
msfreq_status msfreq_market_set_worlds(msfreq_market *market, uint64_t worlds, msfreq_error *error);
msfreq_status msfreq_market_set_visitors(msfreq_market *market, uint64_t visitors,
                                         msfreq_error *error);
msfreq_status msfreq_market_set_feedback(msfreq_market *market, double feedback,
                                         msfreq_error *error);
msfreq_status msfreq_market_set_seed(msfreq_market *market, uint64_t seed, msfreq_error *error);
msfreq_status msfreq_market_set_threads(msfreq_market *market, uint32_t threads,
                                        msfreq_error *error);
msfreq_status msfreq_market_set_progress(msfreq_market *market, msfreq_progress_fn progress,
                                         void *context, msfreq_error *error);
msfreq_status msfreq_market_run(const msfreq_market *market, msfreq_worlds **worlds,
                                msfreq_error *error);

typedef struct msfreq_scan msfreq_scan;
msfreq_status msfreq_fitter_scan(const msfreq_fitter *fitter, const msfreq_dataset *dataset,
                                 msfreq_family family, msfreq_scan **scan, msfreq_error *error);
void msfreq_scan_free(msfreq_scan *scan);
uint64_t msfreq_scan_length(const msfreq_scan *scan);
msfreq_status msfreq_scan_distances(const msfreq_scan *scan, uint64_t *xmins, double *distances,
                                    uint64_t capacity, msfreq_error *error);
msfreq_status msfreq_scan_parameter(const msfreq_scan *scan, const char *name, double *values,
                                    uint64_t capacity, msfreq_error *error);

typedef struct msfreq_simulator msfreq_simulator;
typedef enum msfreq_start_graph {
    MSFREQ_START_COMPLETE = 0,
    MSFREQ_START_STAR = 1,
    MSFREQ_START_PATH = 2
} msfreq_start_graph;
typedef int32_t (*msfreq_links_fn)(void *context, const uint64_t *sources, const uint64_t *targets,
                                   uint64_t length);
msfreq_simulator *msfreq_simulator_new(void);
void msfreq_simulator_free(msfreq_simulator *simulator);
msfreq_status msfreq_simulator_set_mixed(msfreq_simulator *simulator, double alpha, double beta,
                                         msfreq_error *error);
msfreq_status msfreq_simulator_set_copying(msfreq_simulator *simulator, double p, uint64_t links,
                                           msfreq_error *error);
msfreq_status msfreq_simulator_set_power_kernel(msfreq_simulator *simulator, double power,
                                                double offset, double beta, msfreq_error *error);
msfreq_status msfreq_simulator_set_table_kernel(msfreq_simulator *simulator, const double *rates,
                                                uint64_t length, double beta, msfreq_error *error);
msfreq_status msfreq_simulator_set_model_kernel(msfreq_simulator *simulator,
                                                const msfreq_model *model, msfreq_error *error);
msfreq_status msfreq_simulator_set_barabasi_albert(msfreq_simulator *simulator, uint64_t links,
                                                   double power, double offset,
                                                   msfreq_error *error);
msfreq_status msfreq_simulator_set_start(msfreq_simulator *simulator, msfreq_start_graph graph,
                                         uint64_t nodes, msfreq_error *error);
msfreq_status msfreq_simulator_set_repeats(msfreq_simulator *simulator, int32_t allow,
                                           msfreq_error *error);
msfreq_status msfreq_simulator_set_independent(msfreq_simulator *simulator, double p,
                                               msfreq_error *error);
msfreq_status msfreq_simulator_set_seed(msfreq_simulator *simulator, uint64_t seed,
                                        msfreq_error *error);
msfreq_status msfreq_simulator_set_keep_items(msfreq_simulator *simulator, int32_t keep,
                                              msfreq_error *error);
msfreq_status msfreq_simulator_set_link_callback(msfreq_simulator *simulator,
                                                 msfreq_links_fn callback, void *context,
                                                 msfreq_error *error);
msfreq_status msfreq_simulator_set_progress(msfreq_simulator *simulator,
                                            msfreq_progress_fn progress, void *context,
                                            msfreq_error *error);
msfreq_status msfreq_simulator_restart(msfreq_simulator *simulator, msfreq_error *error);
msfreq_status msfreq_simulator_advance(msfreq_simulator *simulator, uint64_t steps,
                                       msfreq_error *error);
uint64_t msfreq_simulator_links_ahead(const msfreq_simulator *simulator, uint64_t steps);
msfreq_status msfreq_simulator_advance_links(msfreq_simulator *simulator, uint64_t steps,
                                             uint64_t *sources, uint64_t *targets,
                                             uint64_t capacity, uint64_t *length,
                                             msfreq_error *error);
msfreq_status msfreq_simulator_trace(msfreq_simulator *simulator, const uint64_t *items,
                                     uint64_t item_count, const uint64_t *times,
                                     uint64_t time_count, uint64_t *degrees, uint64_t capacity,
                                     msfreq_error *error);
uint64_t msfreq_simulator_steps(const msfreq_simulator *simulator);
uint64_t msfreq_simulator_items(const msfreq_simulator *simulator);
uint64_t msfreq_simulator_links(const msfreq_simulator *simulator);
msfreq_status msfreq_simulator_dataset(const msfreq_simulator *simulator, msfreq_dataset **dataset,
                                       msfreq_error *error);
msfreq_status msfreq_simulator_degrees(const msfreq_simulator *simulator, uint64_t *degrees,
                                       uint64_t capacity, msfreq_error *error);

typedef enum msfreq_mean_field {
    MSFREQ_FIELD_TRAJECTORY = 0,
    MSFREQ_FIELD_TAIL = 1,
    MSFREQ_FIELD_DENSITY = 2
} msfreq_mean_field;
msfreq_status msfreq_theory_limit(const msfreq_simulator *simulator, msfreq_model **model,
                                  int64_t *shift, msfreq_error *error);
msfreq_status msfreq_theory_distance(const msfreq_model *model, const msfreq_dataset *dataset,
                                     double *distance, msfreq_error *error);
msfreq_status msfreq_theory_mean_field(double p, uint64_t links, msfreq_mean_field quantity,
                                       const double *points, uint64_t length, double *values,
                                       msfreq_error *error);
double msfreq_theory_copying_exponent(double p);
msfreq_status msfreq_theory_copying_parameter(const msfreq_model *model, double *p,
                                              msfreq_error *error);
msfreq_status msfreq_theory_mixed_parameters(const msfreq_model *model, double *alpha, double *beta,
                                             msfreq_error *error);

#endif
