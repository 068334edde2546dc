/* Asks for the tail, the difference and the distinct items of any small tables. */
#include "fuzz.h"

#include <math.h>

enum {
    MOST_ROWS = 60
};

/* Mostly small, and sometimes anything up to 2^63. */
static double take_amount(choices *left)
{
    const uint8_t mantissa = take_byte(left), power = take_byte(left);
    return ldexp(mantissa, power < 200 ? 0 : power - 200);
}

static msfreq_dataset *take_dataset(choices *left)
{
    double values[MOST_ROWS], counts[MOST_ROWS];
    const uint8_t kind = take_byte(left), rows = take_byte(left) % MOST_ROWS;
    const double unit = kind % 4 ? 1 : ldexp(0.3, 8 * take_byte(left) - 1080);
    const double offset = kind & 4 ? take_amount(left) : 0;
    for (size_t i = 0; i < rows; i++) {
        values[i] = (offset + take_amount(left)) * unit;
        counts[i] = take_amount(left);
    }
    msfreq_dataset *dataset;
    msfreq_dataset_from_values(values, counts, rows, 0, &dataset, nullptr);
    return dataset;
}

static void finish(msfreq_status status, msfreq_analysis *analysis)
{
    /* Memory is plentiful, so that status would be a number that JSON could not hold. */
    EXPECT(status != MSFREQ_ERROR_MEMORY);
    if (status != MSFREQ_OK)
        return;
    EXPECT(!strstr(msfreq_analysis_verdict(analysis), "nan"));
    msfreq_view *view;
    msfreq_analysis_view(analysis, nullptr, &view, nullptr);
    msfreq_view_free(view);
    msfreq_analysis_free(analysis);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    choices left = {data, size};
    const uint8_t question = take_byte(&left) % 3, items = take_byte(&left);
    msfreq_dataset *first = take_dataset(&left), *second = take_dataset(&left);
    msfreq_fitter *fitter = msfreq_fitter_new();
    msfreq_fitter_set_threads(fitter, 1, nullptr);
    msfreq_fitter_set_replicates(fitter, 20, 3, nullptr);
    msfreq_analysis *result;
    msfreq_status status;
    if (question == 0) {
        status = msfreq_fitter_analyse_tail(fitter, first, nullptr, items % 2 ? items : 0, &result,
                                            nullptr);
        EXPECT(status == MSFREQ_OK || status == MSFREQ_ERROR_ARGUMENT);
    } else if (question == 1) {
        status = msfreq_fitter_analyse_difference(fitter, first, nullptr, second, nullptr, &result,
                                                  nullptr);
        EXPECT(status != MSFREQ_OK || msfreq_analysis_number(result, "distribution/p_value") <= 1);
    } else {
        status = msfreq_fitter_analyse_vocabulary(fitter, first, nullptr, &(double){items / 16.0},
                                                  1, &result, nullptr);
        const double found = msfreq_analysis_number(result, "curve/0/items");
        EXPECT(status != MSFREQ_OK || (msfreq_analysis_number(result, "curve/0/lower") <= found &&
                                       found <= msfreq_analysis_number(result, "curve/0/upper")));
    }
    finish(status, result);
    msfreq_fitter_free(fitter);
    msfreq_dataset_free(first);
    msfreq_dataset_free(second);
    return 0;
}
