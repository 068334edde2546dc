/* A radix sort that starts at the top. Each pass splits the range from the least key to the
 * greatest evenly, so it adapts to keys that are crowded together, as the small values of a heavy
 * tail are. A few passes leave groups so short that one insertion sort finishes them all. */
#include "data/sort.h"

#include "base/threads.h"

enum {
    MOST_BITS = 12,
    FIRST_BITS = 10, /* of the pass that does not fit in the cache */
    FIRST_BUCKETS = 1 << FIRST_BITS,
    SHORT_GROUP = 24,
    AHEAD = 8, /* a bucket's next cache line is fetched while this one fills */
    FEWEST_FOR_THREADS = 1 << 17
};

/* The bucket of a key is (key - least) >> shift. */
typedef struct split {
    uint64_t least, greatest;
    unsigned shift;
} split;

static unsigned bit_width(uint64_t number)
{
    return number ? 64 - (unsigned)__builtin_clzll(number) : 0;
}

static void widen(split *range, const uint64_t *keys, size_t length)
{
    uint64_t least = range->least, greatest = range->greatest;
    for (size_t i = 0; i < length; i++) {
        least = MSF_MIN(least, keys[i]);
        greatest = MSF_MAX(greatest, keys[i]);
    }
    *range = (split){least, greatest, 0};
}

static void choose_shift(split *range, unsigned bits)
{
    const unsigned width = bit_width(range->greatest - range->least);
    range->shift = width > bits ? width - bits : 0;
}

static void count_buckets(split range, const uint64_t *keys, size_t length, size_t *sizes)
{
    for (size_t i = 0; i < length; i++)
        sizes[(keys[i] - range.least) >> range.shift]++;
}

/* Moves each of `places` from the start of its bucket to the end. */
static void scatter(split range, const uint64_t *keys, size_t length, size_t *restrict places,
                    uint64_t *restrict to)
{
    for (size_t i = 0; i < length; i++) {
        const size_t place = places[(keys[i] - range.least) >> range.shift]++;
        __builtin_prefetch(to + place + AHEAD, 1);
        to[place] = keys[i];
    }
}

/* Most keys are at most one place out, and that exchange is made without a branch. */
static void insertion_sort(uint64_t *keys, size_t length)
{
    uint64_t greatest = length ? keys[0] : 0;
    for (size_t i = 1; i < length; i++) {
        const uint64_t key = MSF_MIN(greatest, keys[i]);
        greatest = MSF_MAX(greatest, keys[i]);
        size_t place = i - 1;
        for (; place && keys[place - 1] > key; place--)
            keys[place] = keys[place - 1];
        keys[place] = key;
    }
    if (length)
        keys[length - 1] = greatest;
}

/* Sorts the keys in `from` and leaves them in `result`, which is `from` or `other`. Each level
 * takes at least 6 bits off the range, so there are at most 11. */
// NOLINTNEXTLINE(misc-no-recursion)
static void sort_group(uint64_t *from, uint64_t *other, uint64_t *result, size_t length)
{
    split range = {UINT64_MAX, 0, 0};
    widen(&range, from, length > SHORT_GROUP ? length : 0);
    if (range.least >= range.greatest) {
        msf_copy_out(result == from ? nullptr : result, from, length, sizeof *from);
        insertion_sort(result, length);
        return;
    }
    /* The last pass has a bucket or two for each key. One before it leaves the last enough to do.
     */
    const unsigned wanted = bit_width(length) + 1;
    choose_shift(&range, wanted <= MOST_BITS + 1
                             ? MSF_MIN(wanted, MOST_BITS)
                             : MSF_MIN(MSF_MAX(wanted - MOST_BITS + 2, 6), FIRST_BITS + 1));
    const size_t buckets = 1 + (size_t)((range.greatest - range.least) >> range.shift);
    size_t places[1 << MOST_BITS], longest = 0;
    memset(places, 0, buckets * sizeof *places);
    count_buckets(range, from, length, places);
    for (size_t i = 0, start = 0; i < buckets; i++) {
        const size_t size = places[i];
        longest = MSF_MAX(longest, size);
        places[i] = start;
        start += size;
    }
    scatter(range, from, length, places, other);
    if (longest <= SHORT_GROUP) {
        insertion_sort(other, length);
        msf_copy_out(result == other ? nullptr : result, other, length, sizeof *other);
        return;
    }
    for (size_t i = 0, start = 0; i < buckets; start = places[i++])
        sort_group(other + start, from + start, result + start, places[i] - start);
}

/* The first pass takes each list, and the later ones each of its buckets, as a task. */
typedef struct sort_job {
    msf_key_list *lists;
    split range, *ranges;
    size_t (*places)[FIRST_BUCKETS];
    size_t starts[FIRST_BUCKETS + 1], distinct[FIRST_BUCKETS];
    msf_rows *rows;
} sort_job;

static msfreq_status measure_list(void *context, uint64_t i, uint32_t, msfreq_error *)
{
    sort_job *job = context;
    job->ranges[i] = (split){UINT64_MAX, 0, 0};
    widen(&job->ranges[i], job->lists[i].keys, job->lists[i].length);
    return MSFREQ_OK;
}

static msfreq_status count_list(void *context, uint64_t i, uint32_t, msfreq_error *)
{
    sort_job *job = context;
    count_buckets(job->range, job->lists[i].keys, job->lists[i].length, job->places[i]);
    return MSFREQ_OK;
}

static msfreq_status scatter_list(void *context, uint64_t i, uint32_t, msfreq_error *)
{
    sort_job *job = context;
    scatter(job->range, job->lists[i].keys, job->lists[i].length, job->places[i],
            job->rows->counts);
    free(job->lists[i].keys);
    job->lists[i] = (msf_key_list){};
    return MSFREQ_OK;
}

/* Sorts a bucket, and puts its distinct keys and their counts at its start. */
static msfreq_status finish_bucket(void *context, uint64_t bucket, uint32_t, msfreq_error *)
{
    sort_job *job = context;
    const size_t start = job->starts[bucket], length = job->starts[bucket + 1] - start;
    uint64_t *keys = job->rows->degrees + start, *counts = job->rows->counts + start;
    sort_group(counts, keys, keys, length);
    size_t distinct = 0;
    for (size_t i = 0, first = 0; i < length; i++) {
        const bool is_last = i + 1 == length || keys[i + 1] != keys[i];
        keys[distinct] = keys[i];
        counts[distinct] = i + 1 - first;
        distinct += is_last;
        first = is_last ? i + 1 : first;
    }
    job->distinct[bucket] = distinct;
    return MSFREQ_OK;
}

static uint64_t *new_array(size_t length)
{
    uint64_t *array = msf_allocate(length + AHEAD, sizeof *array);
    msf_prefer_huge_pages(array, length * sizeof *array);
    return array;
}

/* Closes the gaps that ties have left in the degrees, or else in the counts. */
static msfreq_status close_gaps(void *context, uint64_t column, uint32_t, msfreq_error *)
{
    const sort_job *job = context;
    uint64_t *array = column ? job->rows->counts : job->rows->degrees;
    for (size_t bucket = 0, used = 0; bucket < FIRST_BUCKETS; used += job->distinct[bucket++])
        if (job->starts[bucket] != used)
            memmove(array + used, array + job->starts[bucket],
                    job->distinct[bucket] * sizeof *array);
    return MSFREQ_OK;
}

static bool run_passes(sort_job *job, size_t count, size_t length, size_t capacity,
                       uint32_t threads)
{
    msf_rows *rows = job->rows;
    msf_run_tasks(count, threads, measure_list, job, nullptr, nullptr);
    for (size_t i = 0; i < count; i++)
        if (job->lists[i].length)
            widen(&job->range, (const uint64_t[]){job->ranges[i].least, job->ranges[i].greatest},
                  2);
    choose_shift(&job->range, FIRST_BITS);
    msf_run_tasks(count, threads, count_list, job, nullptr, nullptr);
    for (size_t bucket = 0, start = 0; bucket < FIRST_BUCKETS; bucket++) {
        job->starts[bucket] = start;
        for (size_t i = 0; i < count; i++) {
            const size_t size = job->places[i][bucket];
            job->places[i][bucket] = start;
            start += size;
        }
    }
    job->starts[FIRST_BUCKETS] = length;
    rows->counts = new_array(capacity);
    if (!rows->counts)
        return false;
    msf_run_tasks(count, threads, scatter_list, job, nullptr, nullptr);
    rows->degrees = new_array(capacity);
    if (!rows->degrees)
        return false;
    rows->degree_capacity = rows->count_capacity = capacity;
    msf_run_tasks(FIRST_BUCKETS, threads, finish_bucket, job, nullptr, nullptr);
    msf_run_tasks(2, threads, close_gaps, job, nullptr, nullptr);
    for (size_t bucket = 0; bucket < FIRST_BUCKETS; bucket++)
        rows->length += job->distinct[bucket];
    return true;
}

bool msf_count_keys(msf_key_list *lists, size_t count, size_t more, uint32_t threads,
                    msf_rows *rows)
{
    size_t length = 0;
    for (size_t i = 0; i < count; i++)
        length += lists[i].length;
    if (length == 0)
        return msf_rows_make_room(rows, more + 1);
    sort_job job = {.lists = lists,
                    .range.least = UINT64_MAX,
                    .ranges = msf_allocate(count, sizeof *job.ranges),
                    .places = msf_allocate_zeroed(count, sizeof *job.places),
                    .rows = rows};
    const bool is_done = job.ranges && job.places &&
                         run_passes(&job, count, length, length + more + 1,
                                    length < FEWEST_FOR_THREADS ? 1 : threads);
    free(job.ranges);
    free(job.places);
    return is_done;
}
