/* Making datasets of whole numbers, from arrays and from one another. */
#include "data/tally.h"

#include <inttypes.h>
#include <stdckdint.h>

/* Ends a tally that `status` says was filled, or was not. */
static msfreq_status finish(msf_tally *tally, msfreq_status status, msfreq_dataset **dataset,
                            msfreq_error *error)
{
    if (status == MSFREQ_OK)
        status = msf_tally_dataset(tally, dataset, error);
    msf_tally_release(tally);
    return status;
}

msfreq_status msfreq_dataset_from_degrees(const uint64_t *degrees, uint64_t length,
                                          msfreq_dataset **dataset, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(dataset);
    MSF_REQUIRE_ARRAY(degrees, length);
    msf_tally tally = {};
    return finish(&tally, msf_tally_add_degrees(&tally, degrees, length, error), dataset, error);
}

msfreq_status msfreq_dataset_from_counts(const uint64_t *degrees, const uint64_t *counts,
                                         uint64_t length, msfreq_dataset **dataset,
                                         msfreq_error *error)
{
    MSF_REQUIRE_RESULT(dataset);
    MSF_REQUIRE_ARRAY(degrees, length);
    MSF_REQUIRE_ARRAY(counts, length);
    msf_tally tally = {};
    msfreq_status status = MSFREQ_OK;
    for (uint64_t i = 0; i < length && status == MSFREQ_OK; i++)
        status = msf_tally_add(&tally, degrees[i], counts[i], error);
    return finish(&tally, status, dataset, error);
}

static msfreq_status add_shifted(msf_tally *tally, uint64_t degree, uint64_t count, int64_t shift,
                                 msfreq_error *error)
{
    uint64_t shifted;
    if (count == 0)
        return MSFREQ_OK;
    if (!ckd_add(&shifted, degree, shift))
        return msf_tally_add(tally, shifted, count, error);
    MSF_REQUIRE(shift > 0, "a shift of %" PRId64 " would make degree %" PRIu64 " negative", shift,
                degree);
    return MSF_FAIL(error, MSFREQ_ERROR_OVERFLOW,
                    "degree %" PRIu64 " plus %" PRId64 " does not fit in 64 bits", degree, shift);
}

static msfreq_status add_dataset(msf_tally *tally, const msfreq_dataset *dataset, int64_t shift,
                                 msfreq_error *error)
{
    MSF_TRY(msf_dataset_require_plain(dataset, "shifting or pooling", error));
    MSF_TRY(add_shifted(tally, 0, dataset->zeros, shift, error));
    for (size_t i = 0; i < dataset->table.rows; i++)
        MSF_TRY(
            add_shifted(tally, dataset->table.degrees[i], dataset->table.counts[i], shift, error));
    return MSFREQ_OK;
}

msfreq_status msfreq_dataset_shift(const msfreq_dataset *dataset, int64_t shift,
                                   msfreq_dataset **shifted, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(shifted);
    MSF_REQUIRE_POINTER(dataset);
    if (shift == 0) {
        *shifted = msf_dataset_hold(dataset);
        return MSFREQ_OK;
    }
    msf_tally tally = {};
    MSF_TRY(finish(&tally, add_dataset(&tally, dataset, shift, error), shifted, error));
    (*shifted)->kind.unit = dataset->kind.unit;
    return MSFREQ_OK;
}

msfreq_status msfreq_dataset_merge(const msfreq_dataset *first, const msfreq_dataset *second,
                                   msfreq_dataset **merged, msfreq_error *error)
{
    MSF_REQUIRE_RESULT(merged);
    MSF_REQUIRE_POINTER(first);
    MSF_REQUIRE_POINTER(second);
    msf_tally tally = {};
    msfreq_status status = add_dataset(&tally, first, 0, error);
    if (status == MSFREQ_OK)
        status = add_dataset(&tally, second, 0, error);
    MSF_TRY(finish(&tally, status, merged, error));
    if (first->kind.unit == second->kind.unit)
        (*merged)->kind.unit = first->kind.unit;
    return MSFREQ_OK;
}

msfreq_status msfreq_dataset_restrict(const msfreq_dataset *dataset, uint64_t min_degree,
                                      uint64_t max_degree, msfreq_dataset **restricted,
                                      msfreq_error *error)
{
    MSF_REQUIRE_RESULT(restricted);
    MSF_REQUIRE_POINTER(dataset);
    MSF_TRY(msf_dataset_require_plain(dataset, __func__, error));
    MSF_REQUIRE(min_degree <= max_degree, "the range from %" PRIu64 " to %" PRIu64 " is empty",
                min_degree, max_degree);
    return msf_dataset_new(msf_table_range(dataset->table, min_degree, max_degree),
                           min_degree == 0 ? dataset->zeros : 0, restricted, error);
}
