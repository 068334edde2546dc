#include "input/sink/audit.h"

#include "base/memory.h"
#include "data/events/events.h"
#include "input/parse/ids.h"

#include <math.h>

static constexpr int MANY_ROWS = 8; /* fewer than this may add up to the next by chance */
/* Of links both ways, to doubt a user who says that a graph is undirected. */
static constexpr int FEWEST_PAIRS = 2;
static constexpr int STRIP = 256; /* keys that are given numbers at once */

typedef struct msf_audit_worker {
    alignas(64) msf_findings findings;
} audit_worker;

/* Within a block, the numbers of `later` come after those of `earlier`. */
static msf_ending join_endings(const msf_ending *earlier, const msf_ending *later)
{
    msf_ending joined = {.length = MSF_MIN(earlier->length + later->length, MSF_LAST_NUMBERS)};
    for (size_t i = 0, j = 0; i + j < joined.length;) {
        const bool is_later =
            j < later->length && (i == earlier->length || later->blocks[j] >= earlier->blocks[i]);
        joined.blocks[i + j] = is_later ? later->blocks[j] : earlier->blocks[i];
        joined.numbers[i + j] = is_later ? later->numbers[j] : earlier->numbers[i];
        i += !is_later;
        j += is_later;
    }
    return joined;
}

static void add_findings(msf_findings *all, const msf_findings *more)
{
    for (size_t role = 0; role < MSF_ROLES; role++)
        all->evidence.words[role] += more->evidence.words[role];
    all->evidence.respelled += more->evidence.respelled;
    all->evidence.rounded += more->evidence.rounded;
    all->evidence.negative += more->evidence.negative;
    all->evidence.fractions += more->evidence.fractions;
    if (more->rows && (!all->rows || more->first_block < all->first_block)) {
        all->first = more->first;
        all->first_block = more->first_block;
    }
    all->ending = join_endings(&all->ending, &more->ending);
    if (more->wordy_links &&
        (!all->wordy_links || more->first_word_block < all->first_word_block)) {
        memcpy(all->first_word, more->first_word, sizeof all->first_word);
        all->first_word_block = more->first_word_block;
    }
    all->wordy_links += more->wordy_links;
    all->rows += more->rows;
    all->sum += more->sum;
    all->doubtful_matches += more->doubtful_matches;
    all->refutes_sizes |= more->refutes_sizes;
    all->links += more->links;
    all->balance.imbalance += more->balance.imbalance;
    all->balance.rises |= more->balance.rises;
    all->balance.falls |= more->balance.falls;
    if (more->latest && (!all->latest || more->earliest < all->earliest))
        all->earliest = more->earliest;
    all->latest = MSF_MAX(all->latest, more->latest);
}

static void add_up(const msf_simd *simd, const msf_batch *batch, msf_role role, msf_findings *found)
{
    const uint64_t *integers = batch->columns[role].integers;
    const double *reals = batch->reals[role];
    if (!integers && !reals)
        return;
    double sum = reals ? 0 : (double)simd->sum(integers, batch->rows);
    size_t i = 0;
    for (; reals && i + 4 <= batch->rows; i += 4)
        sum += (reals[i] + reals[i + 1]) + (reals[i + 2] + reals[i + 3]);
    for (; reals && i < batch->rows; i++)
        sum += reals[i];
    found->sum = sum;
    found->first = reals ? reals[0] : (double)integers[0];
    found->ending.length = MSF_MIN(batch->rows, MSF_LAST_NUMBERS);
    for (i = 0; i < found->ending.length; i++) {
        found->ending.blocks[i] = batch->block;
        const size_t row = batch->rows - 1 - i;
        found->ending.numbers[i] = reals ? reals[row] : (double)integers[row];
    }
}

static const uint64_t *number_keys(msf_column column, size_t first, size_t count, uint64_t *room)
{
    if (!column.keys)
        return column.integers + first;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        room[i] = msf_key_number(column.keys[first + i]);
    return room;
}

static void weigh_links(const msf_simd *simd, const msf_batch *batch, msf_findings *found)
{
    const msf_column from = batch->columns[MSF_FROM], to = batch->columns[MSF_TO];
    const size_t strip = from.keys || to.keys ? STRIP : MSF_BATCH_ROWS;
    for (size_t first = 0; first < batch->rows; first += strip) {
        uint64_t room[2][STRIP];
        const size_t count = MSF_MIN(strip, batch->rows - first);
        const uint64_t *sources = number_keys(from, first, count, room[0]),
                       *targets = number_keys(to, first, count, room[1]);
        simd->weigh_links(sources, targets, count, &found->balance);
        for (size_t i = 0; i < count && found->links / 2 < FEWEST_PAIRS; i++)
            found->links += sources[i] != targets[i];
    }
}

/* How many rows must match a doubtful first row to show that it is data. One key matches itself. */
static uint64_t matches_needed(const msf_layout *layout)
{
    return !*layout->doubtful_row                                 ? 0
           : layout->doubtful_keys[0] == layout->doubtful_keys[1] ? 2
                                                                  : 1;
}

static bool is_doubtful_key(const msf_layout *layout, msf_column column, size_t row)
{
    const uint64_t number = msf_key_number(msf_column_key(column, row));
    return number == layout->doubtful_keys[0] || number == layout->doubtful_keys[1];
}

/* A link between the same two names may be the header again, and so shows nothing. */
static void find_doubtful_keys(const msf_layout *layout, const msf_batch *batch,
                               msf_findings *found)
{
    const bool is_link = layout->format == MSFREQ_FORMAT_EDGES;
    const bool is_pair = layout->doubtful_keys[0] != layout->doubtful_keys[1];
    for (size_t row = 0; row < batch->rows; row++) {
        const bool first =
            is_doubtful_key(layout, batch->columns[is_link ? MSF_FROM : MSF_COLUMN], row);
        const bool second = is_link && is_doubtful_key(layout, batch->columns[MSF_TO], row);
        found->doubtful_matches += is_pair ? first != second : first || second;
    }
}

/* Whether nothing says that the first row is a link. Many solvers put two sizes there. */
static bool may_open_with_sizes(const msf_audit *audit)
{
    const msf_layout *layout = audit->layout;
    return layout->format == MSFREQ_FORMAT_EDGES && !audit->reader->header &&
           !audit->reader->literal && !layout->header.names && !layout->graph_header.collection;
}

/* The first block is parsed before other threads start, so they all see the first link. */
static bool refutes_sizes(msf_audit *audit, const msf_batch *batch, bool is_first)
{
    const uint64_t *sources = batch->columns[MSF_FROM].integers,
                   *targets = batch->columns[MSF_TO].integers;
    if (!sources || !targets)
        return true;
    if (is_first) {
        audit->first_link[0] = sources[0];
        audit->first_link[1] = targets[0];
    }
    for (size_t row = is_first; row < batch->rows; row++)
        if (MSF_MAX(sources[row], targets[row]) > audit->first_link[0])
            return true;
    return false;
}

static bool is_word(msf_key key)
{
    char room[MSF_KEY_DIGITS];
    return msf_key_kind(key) != MSF_KEY_INTEGER && !msf_starts_as_number(msf_key_text(key, room));
}

static void find_wordy_links(const msf_batch *batch, msf_findings *found)
{
    const msf_key *sources = batch->columns[MSF_FROM].keys, *targets = batch->columns[MSF_TO].keys;
    found->first_word_block = batch->block;
    for (size_t row = 0; row < batch->rows; row++) {
        char room[MSF_KEY_DIGITS];
        if (!is_word(sources[row]) || !is_word(targets[row]) || found->wordy_links++)
            continue;
        const msf_slice word = msf_key_text(sources[row], room);
        memcpy(found->first_word, word.text, MSF_MIN(word.length, MSF_QUOTED_BYTES));
    }
}

static void span_times(const msf_batch *batch, msf_findings *found)
{
    /* Less the rank after that of 0, a time of 0 or less wraps round and is not the least. */
    const uint64_t *ranks = batch->columns[MSF_TIME].integers,
                   positive = msf_rank_of_integer(0) + 1;
    uint64_t least = UINT64_MAX, latest = 0;
    for (size_t i = 0; i < batch->rows; i++) {
        least = MSF_MIN(least, ranks[i] - positive);
        latest = MSF_MAX(latest, ranks[i]);
    }
    found->earliest = least + positive;
    found->latest = latest >= positive ? latest : 0;
}

/* Whether the rows would be counted twice if each link were listed both ways. */
static bool counts_both_ends(const msfreq_reader *reader, const msf_layout *layout)
{
    return layout->format == MSFREQ_FORMAT_EDGES && !reader->unique &&
           (layout->graph == MSFREQ_GRAPH_UNDIRECTED || layout->graph_header.is_one_triangle);
}

static msfreq_status take_batch(void *context, uint32_t worker, const msf_batch *batch,
                                msfreq_error *error)
{
    msf_audit *audit = context;
    const msf_layout *layout = audit->layout;
    const msf_findings *before = &audit->workers[worker].findings;
    msf_findings found = {
        .evidence = batch->evidence, .rows = batch->rows, .first_block = batch->block};
    if (batch->rows && layout->may_have_totals)
        add_up(audit->simd, batch, layout->summed, &found);
    if (batch->rows && !before->refutes_sizes && may_open_with_sizes(audit))
        found.refutes_sizes =
            refutes_sizes(audit, batch, batch->block == 0 && !before->rows && !audit->all.rows);
    if (before->doubtful_matches < matches_needed(layout))
        find_doubtful_keys(layout, batch, &found);
    if (batch->evidence.words[MSF_FROM] && batch->evidence.words[MSF_TO])
        find_wordy_links(batch, &found);
    if (counts_both_ends(audit->reader, layout))
        weigh_links(audit->simd, batch, &found);
    if (layout->wanted[MSF_TIME].column && !layout->wanted[MSF_TIME].has_dates)
        span_times(batch, &found);
    add_findings(&audit->workers[worker].findings, &found);
    return audit->next.take(audit->next.context, worker, batch, error);
}

msfreq_status msf_audit_open(msf_audit *audit, const msfreq_reader *reader,
                             const msf_layout *layout, uint32_t workers, msf_consumer *consumer,
                             msfreq_error *error)
{
    if (!audit->workers)
        audit->workers = aligned_alloc(alignof(audit_worker), workers * sizeof(audit_worker));
    if (!audit->workers)
        return MSF_NO_MEMORY(error);
    memset(audit->workers, 0, workers * sizeof(audit_worker));
    memset(&audit->all, 0, offsetof(msf_findings, links));
    audit->first_link[0] = audit->first_link[1] = 0;
    audit->worker_count = workers;
    audit->reader = reader;
    audit->simd = msf_reader_simd(reader);
    audit->layout = layout;
    audit->next = *consumer;
    *consumer = (msf_consumer){take_batch, audit};
    return MSFREQ_OK;
}

static void gather(msf_audit *audit)
{
    for (uint32_t i = 0; i < audit->worker_count; i++)
        add_findings(&audit->all, &audit->workers[i].findings);
    memset(audit->workers, 0, audit->worker_count * sizeof(audit_worker));
    audit->has_fractions |= audit->all.evidence.fractions > 0;
}

static msfreq_status release(msf_audit *audit, const msf_layout *layout, int outcome,
                             msf_row_report *report, msfreq_error *error)
{
    MSF_TRY(
        msf_release_held_rows(layout, (msf_consumer){take_batch, audit}, outcome, report, error));
    gather(audit);
    return MSFREQ_OK;
}

/* Moves held rows to the public reason for which they stay out. */
static void discard(msf_account *account, int outcome, int reason)
{
    msf_note_skipped(account, reason, account->skipped[outcome], account->first_line[outcome]);
    account->skipped[outcome] = 0;
}

/* The first rows had numeric ids. If most of the keys prove to be words, NULL is one of them. */
static msfreq_status judge_ids(msf_audit *audit, msf_row_report *report, msfreq_error *error)
{
    const msf_evidence *evidence = &audit->all.evidence;
    const bool has_held = report->account.skipped[MSF_HELD_MISSING],
               has_lone = report->account.skipped[MSFREQ_SKIP_LONE_NODE];
    msf_layout as_words = *audit->layout;
    bool has_words = false;
    for (size_t role = 0; role < MSF_ROLES; role++)
        if (2 * evidence->words[role] > audit->all.rows) {
            as_words.wanted[role].has_numeric_ids = false;
            has_words = true;
        }
    /* Events cannot be put back in their order. */
    const bool is_too_late =
        has_held && (report->missing.overflowed || audit->reader->reads_events);
    if ((has_words && (evidence->respelled || has_lone || is_too_late)) ||
        (has_lone && evidence->negative))
        return MSF_FAIL(
            error, MSFREQ_ERROR_AMBIGUOUS,
            "the first rows have numeric ids, among which NULL and -1 are no ids and 7.0 is 7, "
            "but later rows have %s; give `literal` to take every key as it is written",
            has_words ? "words" : "negative ids");
    if (evidence->rounded)
        return MSF_FAIL(
            error, MSFREQ_ERROR_AMBIGUOUS,
            "some ids are written as 1.23457E+11 is, and have lost their last digits; export them "
            "as text or as integers, or give `literal` to take every key as it is written");
    /* Words that no link joins to a number are another header, a row of units or a footnote. */
    const uint64_t wordy = audit->all.wordy_links;
    if (wordy && !has_words && wordy == evidence->words[MSF_FROM] &&
        wordy == evidence->words[MSF_TO])
        return MSF_FAIL(
            error, MSFREQ_ERROR_AMBIGUOUS,
            "the link from '%s' is between two words, but the other ids are numbers; remove such "
            "rows if they are headers or notes, or give `literal` if they are links",
            audit->all.first_word);
    if (has_words && has_held)
        return release(audit, &as_words, MSF_HELD_MISSING, report, error);
    discard(&report->account, MSF_HELD_MISSING, MSFREQ_SKIP_MISSING);
    return MSFREQ_OK;
}

static bool is_near(double first, double second, double tolerance)
{
    return isfinite(second) && fabs(first - second) <= tolerance + 1e-12 * fabs(second);
}

static msfreq_status judge_labelled_totals(msf_audit *audit, msf_row_report *report, uint64_t *line,
                                           msfreq_error *error)
{
    const msf_held_rows *totals = &report->totals;
    const double sum = audit->all.sum;
    /* Real values are printed rounded, and so are those that a unit has divided. */
    const double slack = audit->all.evidence.fractions ? fabs(sum) / 200
                         : audit->reader->unit != 0    ? (double)audit->all.rows / 2
                                                       : 0;
    const bool each_is_sum =
        is_near(totals->least, sum, slack) && is_near(totals->most, sum, slack);
    const bool are_subtotals =
        is_near(totals->sum, sum, slack) ||
        (is_near(totals->sum, 2 * sum, slack) && is_near(totals->most, sum, slack));
    if (audit->all.rows > 1 && sum > 0 && (each_is_sum || are_subtotals)) {
        discard(&report->account, MSF_HELD_TOTAL, MSFREQ_SKIP_TOTAL);
        return MSFREQ_OK;
    }
    *line = report->account.first_line[MSF_HELD_TOTAL];
    /* Rows such as Mean and Max may follow a total, and have been added to the others. They
     * would not treble the sum. */
    bool is_suspect = totals->sum >= 0.9 * sum;
    double above = sum;
    for (size_t i = 0; i < audit->all.ending.length && i + 2 < audit->all.rows; i++) {
        above -= audit->all.ending.numbers[i];
        is_suspect |= is_near(totals->most, above, slack) && 3 * above >= sum;
    }
    if ((is_suspect && totals->sum > 0) || totals->overflowed)
        return MSF_FAIL(
            error, MSFREQ_ERROR_AMBIGUOUS,
            "this row is labelled as a total, but the others add up to %.15g; remove it and any "
            "other summary if it is a total, or give `keep_totals` if it is an item",
            sum);
    msf_layout as_items = *audit->layout;
    as_items.may_have_totals = false;
    return release(audit, &as_items, MSF_HELD_TOTAL, report, error);
}

static msfreq_status judge_unlabelled_total(const msf_audit *audit, msfreq_error *error)
{
    const msf_layout *layout = audit->layout;
    const msf_findings *all = &audit->all;
    const double half = all->sum / 2, others = (double)all->rows - 1;
    /* The hub of a star has as many links as all the other nodes, which have one each. */
    if (!layout->may_have_totals || layout->format == MSFREQ_FORMAT_HISTOGRAM ||
        layout->format == MSFREQ_FORMAT_CLASSES ||
        layout->dialect.delimiter == MSF_DELIMITER_COUNTED || others < MANY_ROWS ||
        half == others || half < (all->evidence.fractions ? 1e-300 : MANY_ROWS))
        return MSFREQ_OK;
    const bool is_last = is_near(all->ending.numbers[0], half, 0);
    if (!is_last && !(layout->width > 1 && is_near(all->first, half, 0)))
        return MSFREQ_OK;
    return MSF_FAIL(
        error, MSFREQ_ERROR_AMBIGUOUS,
        "the %s value, %.15g, is the sum of the other %.0f; remove its row if it is a total, or "
        "give `keep_totals` if it is an item",
        is_last ? "last" : "first", half, others);
}

msfreq_status msf_audit_close(msf_audit *audit, msf_row_report *report, uint64_t *line,
                              msfreq_error *error)
{
    *line = 0;
    gather(audit);
    MSF_TRY(judge_ids(audit, report, error));
    if (audit->all.doubtful_matches < matches_needed(audit->layout))
        return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                        "'%s' may be a header, since no other row has its keys; give "
                        "`header=present` or `header=absent`, and `skip` for any title above it",
                        audit->layout->doubtful_row);
    if (may_open_with_sizes(audit) && !audit->all.refutes_sizes && audit->all.rows > MANY_ROWS &&
        audit->first_link[1] == audit->all.rows - 1)
        return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                        "the first row may be the numbers of nodes and of links; give "
                        "`header=present` if it is, or `header=absent` if it is a link");
    if (!report->account.skipped[MSF_HELD_TOTAL])
        return judge_unlabelled_total(audit, error);
    return judge_labelled_totals(audit, report, line, error);
}

/* 1, 2, 3 or 4 for a time from 1980 to 2100 in seconds, milliseconds, microseconds or nanoseconds.
 */
static int unit_of(uint64_t rank)
{
    uint64_t scale = 1;
    for (int unit = 1; unit <= 4; unit++, scale *= 1000)
        if (rank >= msf_rank_of_integer(315532800 * scale) &&
            rank <= msf_rank_of_integer(4102444800 * scale))
            return unit;
    return 0;
}

msfreq_status msf_audit_finish(const msf_audit *audit, const msfreq_reader *reader,
                               const msf_layout *layout, msfreq_error *error)
{
    static const char *const units[] = {"", "seconds", "milliseconds", "microseconds",
                                        "nanoseconds"};
    const msf_findings *all = &audit->all;
    const int early = unit_of(all->earliest), late = unit_of(all->latest);
    if (early && late && early != late)
        return MSF_FAIL(
            error, MSFREQ_ERROR_AMBIGUOUS,
            "some times look like Unix times in %s, and others in %s; convert them to one unit",
            units[early], units[late]);
    const bool is_plain = !reader->reads_events && !*reader->columns[MSF_WEIGHT];
    if (layout->graph_header.is_one_triangle && all->balance.rises && all->balance.falls)
        return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                        "a symmetric matrix lists one triangle, but this has entries in both; %s",
                        is_plain ? "give `unique` to count each pair once"
                                 : "change 'symmetric' to 'general' if it lists every entry");
    if (all->links / 2 <
            (layout->graph_header.graph == MSFREQ_GRAPH_UNDIRECTED ? 1 : FEWEST_PAIRS) ||
        all->balance.imbalance)
        return MSFREQ_OK;
    return MSF_FAIL(
        error, MSFREQ_ERROR_AMBIGUOUS,
        "every link of this undirected graph is listed both ways, which would double the degrees; "
        "give "
        "%s to count each once, or `graph=directed` and `degree=total` to count every row",
        is_plain ? "`unique`" : "`graph=directed`");
}

void msf_audit_release(msf_audit *audit)
{
    free(audit->workers);
}
