#include "data/values.h"

#include "base/threads.h"
#include "data/tally.h"

#include <math.h>

enum {
    DEGREES_AT_ONCE = 1024
};

/* What fractional counts add up to as they are stored: enough to keep every digit of a double. */
static constexpr double STORED_TOTAL = 0x1p56;

bool msf_is_whole(double value)
{
    /* This is floor(), which is a slow library call where the processor is not known to have it. */
    return fabs(value) < 0x1p53 ? value == (double)(int64_t)value : value < 0x1p64;
}

msfreq_status msf_choose_count_unit(const double *counts, size_t length, msf_kind *kind,
                                    msfreq_error *error)
{
    double total = 0, smallest = INFINITY;
    for (size_t i = 0; counts && i < length; i++) {
        MSF_REQUIRE(counts[i] >= 0 && isfinite(counts[i]),
                    "count number %zu is %g; a count must be finite and at least 0", i + 1,
                    counts[i]);
        kind->fractional |= counts[i] != floor(counts[i]);
        total += counts[i];
        smallest = counts[i] > 0 ? fmin(smallest, counts[i]) : smallest;
    }
    if (!(total < 0x1p64))
        return MSF_FAIL(error, MSFREQ_ERROR_OVERFLOW,
                        "the number of items does not fit in 64 bits");
    if (kind->fractional) {
        MSF_REQUIRE(total > 1e-280, "the counts add up to only %g; scale them up", total);
        kind->count_unit = ldexp(1 / STORED_TOTAL, ilogb(total));
        kind->one_item = (double)msf_stored_count(kind, smallest);
    }
    return MSFREQ_OK;
}

uint64_t msf_stored_count(const msf_kind *kind, double count)
{
    return (uint64_t)ceil(count / kind->count_unit);
}

static msfreq_status tally_values(const double *values, const double *counts, size_t length,
                                  const msf_kind *kind, msf_tally *tally, msfreq_error *error)
{
    if (kind->real && !counts)
        return msf_tally_add_reals(tally, values, length, error);
    uint64_t degrees[DEGREES_AT_ONCE];
    for (size_t i = 0; i < length; i++) {
        MSF_REQUIRE(kind->real || values[i] >= 0,
                    "value number %zu is %g, but a degree cannot be negative; set `real` if these "
                    "are measurements",
                    i + 1, values[i]);
        if (counts) {
            MSF_TRY(msf_tally_add(tally, msf_key_from(kind->real, values[i]),
                                  msf_stored_count(kind, counts[i]), error));
            continue;
        }
        degrees[i % DEGREES_AT_ONCE] = (uint64_t)values[i];
        if ((i + 1) % DEGREES_AT_ONCE == 0 || i + 1 == length)
            MSF_TRY(msf_tally_add_degrees(tally, degrees, i % DEGREES_AT_ONCE + 1, error));
    }
    return MSFREQ_OK;
}

msfreq_status msfreq_dataset_from_values(const double *values, const double *counts,
                                         uint64_t length, int32_t real, msfreq_dataset **dataset,
                                         msfreq_error *error)
{
    MSF_REQUIRE_RESULT(dataset);
    MSF_REQUIRE_ARRAY(values, length);
    msf_kind kind = real ? msf_real_kind : msf_whole_kind;
    for (size_t i = 0; i < length; i++) {
        MSF_REQUIRE(isfinite(values[i]), "value number %zu is %g; leave out missing values", i + 1,
                    values[i]);
        kind.real = kind.real || !msf_is_whole(values[i]);
    }
    MSF_TRY(msf_choose_count_unit(counts, length, &kind, error));
    msf_tally tally = {};
    msfreq_status status = tally_values(values, counts, length, &kind, &tally, error);
    if (status == MSFREQ_OK)
        status = msf_tally_dataset_of_kind(&tally, &kind, msf_threads_resolve(0), dataset, error);
    msf_tally_release(&tally);
    return status;
}
