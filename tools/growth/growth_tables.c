#include "growth/growth_tables.h"

#include "messages.h"
#include "output_file.h"
#include "table.h"
#include "values.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define COUNT_AT(...) GROUPED((uint64_t)number_at(__VA_ARGS__))

static table table_with(const char *const *headings, size_t count)
{
    table made = {};
    for (size_t i = 0; i < count; i++)
        add_column(&made, headings[i]);
    return made;
}

static void finish_table(table *self)
{
    putchar('\n');
    print_table(self, stdout);
    release_table(self);
}

static void print_events(const msfreq_analysis *growth)
{
    printf("%s events on %s items, at %s moments: %s arrivals and %s attachments.\n",
           COUNT_AT(growth, "events"), COUNT_AT(growth, "dataset/items"),
           COUNT_AT(growth, "moments"), COUNT_AT(growth, "arrivals"),
           COUNT_AT(growth, "attachments"));
    if (number_at(growth, "echoes") > 0)
        printf(
            "%s attachments are echoes, which follow another in a burst and only raise degrees.\n",
            COUNT_AT(growth, "echoes"));
    if (number_at(growth, "removals") > 0)
        printf("%s removals only lower degrees.\n", COUNT_AT(growth, "removals"));
    if (number_at(growth, "period/initial_items") > 0)
        printf("%s items have a degree at the start.\n", COUNT_AT(growth, "period/initial_items"));
    if (number_at(growth, "period/earlier_events") > 0)
        printf("%s earlier events set the degrees.\n", COUNT_AT(growth, "period/earlier_events"));
    if (is_true_at(growth, "has_times") &&
        number_at(growth, "moments") < number_at(growth, "events"))
        puts("Events tied in time all meet the degrees as they were before that time.");
}

static void print_bins(const msfreq_analysis *growth)
{
    static const char *const HEADINGS[] = {
        "degrees", "attachments", "A_j", "95% from", "to", "snapshot delta_j", "model delta_j"};
    static const char *const KEYS[] = {"rate", "lower", "upper", "snapshot_rate", "model_rate"};
    table bins = table_with(HEADINGS, LENGTH(HEADINGS));
    for (size_t i = 0; i < length_at(growth, "kernel"); i++) {
        const double first = number_at(growth, "kernel/%zu/first", i);
        const double last = number_at(growth, "kernel/%zu/last", i);
        if (first == last)
            add_cell(&bins, "%.0f", first);
        else
            add_cell(&bins, "%.0f-%.0f", first, last);
        add_cell(&bins, "%s", COUNT_AT(growth, "kernel/%zu/attachments", i));
        for (size_t k = 0; k < LENGTH(KEYS); k++)
            add_number(&bins, number_at(growth, "kernel/%zu/%s", i, KEYS[k]), 4);
    }
    finish_table(&bins);
}

static void print_exponents(const msfreq_analysis *growth)
{
    printf("\nMeasured: A_j grows as j^a with the exponent a = %.4f (standard error %.2g).\n",
           number_at(growth, "exponent"), number_at(growth, "standard_error"));
    const char *model = text_at(growth, "snapshot/model");
    const char *problem = text_at(growth, "snapshot/error");
    if (problem) {
        char *reason = with_flags(problem);
        printf("Snapshot: it gives no %s rule: %s.\n", model, reason);
        free(reason);
    } else {
        printf("Snapshot: the rule of its %s fit has the exponent %.2f over the same degrees, and "
               "the envelope nu = %.2f.\n",
               model, number_at(growth, "snapshot/exponent"), number_at(growth, "snapshot/nu"));
    }
}

static void add_exponent(table *self, const msfreq_analysis *growth, const char *list, size_t index)
{
    static const char *const KEYS[] = {"exponent", "lower", "upper"};
    for (size_t k = 0; k < LENGTH(KEYS); k++)
        add_decimal(self, number_at(growth, "%s/%zu/%s", list, index, KEYS[k]), 3);
}

static void print_explanations(const msfreq_analysis *growth)
{
    static const char *const HEADINGS[] = {"<causes",        "exponent", "95% from", "to",
                                           "fitness spread", "ageing",   "BIC",      "<standing"};
    table rows = table_with(HEADINGS, LENGTH(HEADINGS));
    for (size_t i = 0; i < length_at(growth, "explanations"); i++) {
        add_cell(&rows, "%s", text_at(growth, "explanations/%zu/name", i));
        add_exponent(&rows, growth, "explanations", i);
        add_decimal(&rows, number_at(growth, "explanations/%zu/fitness_spread", i), 2);
        add_decimal(&rows, number_at(growth, "explanations/%zu/ageing_exponent", i), 2);
        add_decimal(&rows, number_at(growth, "explanations/%zu/bic", i), 1);
        add_cell(&rows, "%s", text_at(growth, "explanations/%zu/standing", i));
    }
    finish_table(&rows);
}

static void add_time(table *self, double time, bool is_date)
{
    const time_t seconds = is_date ? (time_t)floor(time) : 0;
    struct tm parts;
    char text[64];
    if (is_date && gmtime_r(&seconds, &parts) && strftime(text, sizeof text, "%F %T", &parts))
        add_cell(self, "%s", text);
    else
        add_cell(self, "%.15g", time);
}

static void print_windows(const msfreq_analysis *growth)
{
    static const char *const HEADINGS[] = {"from",     "until",    "attachments",
                                           "exponent", "95% from", "to"};
    const bool has_dates = is_true_at(growth, "period/has_dates");
    table rows = table_with(HEADINGS, LENGTH(HEADINGS));
    for (size_t i = 0; i < length_at(growth, "windows"); i++) {
        add_time(&rows, number_at(growth, "windows/%zu/start", i), has_dates);
        add_time(&rows, number_at(growth, "windows/%zu/end", i), has_dates);
        add_cell(&rows, "%s", COUNT_AT(growth, "windows/%zu/attachments", i));
        add_exponent(&rows, growth, "windows", i);
    }
    finish_table(&rows);
}

void print_growth(const msfreq_analysis *growth)
{
    print_events(growth);
    print_bins(growth);
    print_exponents(growth);
    if (length_at(growth, "explanations") > 1)
        print_explanations(growth);
    if (length_at(growth, "windows"))
        print_windows(growth);
    putchar('\n');
    print_verdict(growth);
}

void write_fitness(const char *path, const msfreq_kernel *kernel)
{
    const uint64_t items = msfreq_kernel_items(kernel), size = msfreq_kernel_key_bytes(kernel);
    double *fitness = allocated(calloc(items + 1, sizeof *fitness));
    uint64_t *attachments = allocated(calloc(2 * items + 1, sizeof *attachments));
    uint64_t *offsets = attachments + items;
    char *keys = allocated(malloc(size + 1));
    check_usage(
        msfreq_kernel_fitness(kernel, fitness, attachments, items, keys, size, offsets, failure));
    output_file file = open_output(path);
    fputs("key\tfitness\tattachments\n", file.stream);
    for (uint64_t i = 0; i < items; i++) {
        write_key(file.stream, keys + offsets[i], offsets[i + 1] - offsets[i]);
        fprintf(file.stream, "\t%.6g\t%" PRIu64 "\n", fitness[i], attachments[i]);
    }
    close_output(&file);
    free(keys);
    free(attachments);
    free(fitness);
}
