/* An item with the share p of all choices expects m = p n of the n links of a moment.
 *
 * Echoes within the moment make its count negative binomial, with the variance m (1 + d). A link
 * that j others precede there is then an echo with the odds j d / m. So a small item's ties are one
 * burst, while most of a hub's links in a long moment remain choices.
 *
 * Later echoes come at a rate h that depends on the lag, which is the number of links to any item
 * since this one's last. A link is such an echo with the odds h / (p times the share of choices).
 *
 * Both d and h are fitted by likelihood, and each link is then marked by a draw at its odds. */
#include "attach/measure/bursts.h"

#include "attach/measure/levels.h"
#include "base/memory.h"
#include "base/random.h"

#include <string.h>

static constexpr int SAMPLED_EVENTS = 1 << 20; /* d and h need no more */
static constexpr int LAG_BINS = 33;            /* each is twice as wide as the last */
static constexpr int VALUE_BINS = 192;
static constexpr int BINS_A_DOUBLING = 3;
/* The longest lag is this much shorter than the average item's wait. */
static constexpr int ITEMS_A_LAG = 16;
static constexpr int DISPERSIONS = 160;
static constexpr int RATE_UPDATES = 40;

static constexpr double LEAST_DISPERSION = 0.02;
static constexpr double DISPERSION_RATIO = 1.09;
static constexpr double LEAST_OTHER_SHARE = 0.05;
static constexpr double NEGLIGIBLE_SHARE = 0.01; /* of the choices */

/* Positive values that are close enough to be taken for their mean. */
typedef struct value_bin {
    double count, sum;
} value_bin;

typedef struct burst_tally {
    double links, choices; /* the choices here are the links that are no echo within a moment */
    double doubt;          /* the variance of the number of later echoes */
    value_bin ties[VALUE_BINS];             /* of j / m */
    value_bin shares[LAG_BINS][VALUE_BINS]; /* of p, for the choices at each lag */
    double waits[LAG_BINS];                 /* the links that went by at each lag */
} burst_tally;

typedef struct burst_finder {
    msf_biographies *biographies;
    const msf_history *history;
    const msf_sweep *fit;
    const double *fitness;
    size_t lag_bins;
    /* Of the echoes that were found. The fit takes those of an arrival for a high rate in early
     * life, so a younger item is judged by the rate that it has at this age. */
    size_t longest_lag;
    double dispersion, choice_share, echo_rates[LAG_BINS];

    bool marks; /* else a walk only fills the tally */
    double changed_marks;
    msf_random random;
    burst_tally tally;
} burst_finder;

static void add_value(value_bin *bins, double value)
{
    const double place = BINS_A_DOUBLING * log2(value) + VALUE_BINS / 2.0;
    value_bin *bin = &bins[(size_t)fmin(fmax(place, 0), VALUE_BINS - 1)];
    bin->count++;
    bin->sum += value;
}

static size_t lag_bin(uint64_t lag)
{
    return (size_t)(63 - __builtin_clzll(lag + 1));
}

static void add_wait(burst_finder *self, uint64_t links)
{
    for (size_t bin = 0; bin < self->lag_bins && links; bin++) {
        const uint64_t part = MSF_MIN(links, UINT64_C(1) << bin);
        self->tally.waits[bin] += (double)part;
        links -= part;
    }
}

static double share_of(const burst_finder *self, size_t life, const msf_encounter *met)
{
    const msf_lives *lives = self->fit->lives;
    const msf_calendar *calendar = &lives->calendar;
    const msfreq_events *events = self->history->events;
    const bool is_initial = life < lives->initial_items;
    size_t period = 0;
    while (calendar->period_events[period + 1] <= met->moment)
        period++;
    const size_t row = period + (is_initial ? calendar->periods : 0);
    const size_t birth = self->biographies->items[life].birth;
    const size_t grown = MSF_MIN(birth + self->longest_lag, self->history->end - 1);
    const size_t span = msf_span_at(calendar, msf_event_time(events, MSF_MAX(met->moment, grown)) -
                                                  msf_event_time(events, birth));
    const size_t era = msf_era_at(calendar, self->biographies->clock[met->moment]);
    const double *factors = self->fit->factors;
    const double share = self->fitness[life] *
                         factors[msf_state_factor(lives, row, msf_level_of(met->degree))] *
                         factors[lives->tables.spans + span + (is_initial ? calendar->spans : 0)] *
                         factors[lives->tables.eras + MSF_MIN(era, calendar->eras - 1)];
    return fmin(fmax(share, 1e-15), 1);
}

/* One random word holds three draws, each uniform between 0 and 1. */
static double draw_from(uint64_t bits, unsigned index)
{
    return ((double)(bits >> 21 * index & 0x1fffff) + 0.5) * 0x1p-21;
}

/* Returns how many of an encounter's attachments are echoes. Its moment starts at the lag `lag`.
 * Each link takes the same random bits in every walk, so its mark changes only as its odds do. */
static uint32_t judge_links(burst_finder *self, size_t life, const msf_encounter *met, uint64_t lag)
{
    const uint32_t *clock = self->biographies->link_clock;
    const uint32_t width = clock[met->moment + 1] - clock[met->moment];
    self->tally.links += met->attachments;
    if (met->attachments == 1 && lag_bin(lag) >= self->lag_bins) {
        msf_random_bits(&self->random);
        self->tally.choices++;
        return 0;
    }
    const double share = share_of(self, life, met);
    /* A burst lengthens its own moment, so the odds go by the links that other items got in it. */
    const double expected = share * (width - met->attachments) / fmax(1 - share, LEAST_OTHER_SHARE);
    uint32_t echoes = 0;
    for (uint32_t j = 0; j < met->attachments; j++) {
        const uint64_t bits = msf_random_bits(&self->random);
        if (j)
            add_value(self->tally.ties, j / (share * width));
        if (draw_from(bits, 0) * (j * self->dispersion + expected) < j * self->dispersion) {
            echoes++;
            continue;
        }
        self->tally.choices++;
        const size_t bin = lag_bin(lag + (uint64_t)(draw_from(bits, 2) * width));
        if (bin >= self->lag_bins)
            continue;
        add_value(self->tally.shares[bin], share);
        const double rate = self->echo_rates[bin];
        const double chance = rate > 0 ? rate / (rate + self->choice_share * share) : 0;
        echoes += draw_from(bits, 1) < chance;
        self->tally.doubt += chance * (1 - chance);
    }
    return echoes;
}

static void walk_life(burst_finder *self, size_t life)
{
    msf_biographies *biographies = self->biographies;
    const uint32_t *clock = biographies->link_clock;
    msf_encounter met = msf_before_encounters(biographies, self->history, life);
    bool has_linked = false;
    uint32_t last = 0; /* the clock after its latest link */
    while (msf_next_encounter(biographies, self->history, &met)) {
        const uint32_t lag = has_linked ? clock[met.moment] - last : UINT32_MAX;
        const uint32_t echoes = met.attachments ? judge_links(self, life, &met, lag) : 0;
        for (size_t place = met.first; self->marks && place < met.end; place++)
            biographies->is_echo[place] = place - met.first < echoes;
        self->changed_marks += self->marks ? fabs((double)echoes - met.echoes) : 0;
        if (has_linked)
            add_wait(self, clock[met.moment + 1] - last);
        has_linked = true;
        last = clock[met.moment + 1];
    }
    if (has_linked)
        add_wait(self, clock[biographies->events] - last);
}

static void walk(burst_finder *self)
{
    const size_t stride = self->marks ? 1 : self->biographies->events / SAMPLED_EVENTS + 1;
    memset(&self->tally, 0, sizeof self->tally);
    msf_random_start(&self->random, 0, 0);
    for (size_t life = stride / 2; life < self->biographies->length; life += stride)
        walk_life(self, life);
}

/* The gain in log-likelihood that BIC asks of one more parameter. */
static double needed_gain(const burst_tally *tally)
{
    return log(tally->links + 1) / 2 + 1;
}

static double fit_dispersion(const burst_tally *tally)
{
    double best = 0, best_gain = needed_gain(tally), dispersion = LEAST_DISPERSION;
    for (int i = 0; i < DISPERSIONS; i++) {
        double gain = tally->links * (1 - log1p(dispersion) * (1 + 1 / dispersion));
        for (const value_bin *bin = tally->ties; bin < tally->ties + VALUE_BINS; bin++)
            gain += bin->count > 0 ? bin->count * log1p(dispersion * bin->sum / bin->count) : 0;
        best = gain > best_gain ? dispersion : best;
        best_gain = fmax(gain, best_gain);
        dispersion *= DISPERSION_RATIO;
    }
    return best;
}

/* The echoes that a lag's rate implies. `gain` gets what that rate adds to the log-likelihood. */
static double count_echoes(const burst_finder *self, size_t lag, double *gain)
{
    const value_bin *bins = self->tally.shares[lag];
    double echoes = 0;
    if (gain)
        *gain = -self->echo_rates[lag] * self->tally.waits[lag];
    for (const value_bin *bin = bins; bin < bins + VALUE_BINS; bin++) {
        if (bin->count == 0)
            continue;
        const double odds = self->echo_rates[lag] * bin->count / (self->choice_share * bin->sum);
        echoes += bin->count * odds / (1 + odds);
        if (gain)
            *gain += bin->count * log1p(odds);
    }
    return echoes;
}

/* Fits the rates of the first `lags` by expectation and maximisation. Returns their echoes. */
static double fit_echo_rates(burst_finder *self, size_t lags)
{
    const burst_tally *tally = &self->tally;
    double total = 0;
    for (size_t lag = 0; lag < LAG_BINS; lag++)
        self->echo_rates[lag] = lag < lags ? ldexp(1, -(int)lag) : 0;
    for (int i = 0; i < RATE_UPDATES; i++) {
        self->choice_share = (tally->choices - total + 1) / (tally->links + 1);
        total = 0;
        for (size_t lag = 0; lag < lags; lag++) {
            const double echoes = count_echoes(self, lag, nullptr);
            self->echo_rates[lag] = echoes / fmax(tally->waits[lag], 1);
            total += echoes;
        }
    }
    return total;
}

/* Lags count up to the longest that shows echoes beyond doubt. Returns the echoes at those. */
static double fit_lags(burst_finder *self)
{
    fit_echo_rates(self, self->lag_bins);
    size_t lags = self->lag_bins;
    for (double gain; lags; lags--) {
        count_echoes(self, lags - 1, &gain);
        if (gain > needed_gain(&self->tally))
            break;
    }
    self->longest_lag = ((size_t)1 << lags) - 1;
    return fit_echo_rates(self, lags);
}

static msfreq_status find_echoes(burst_finder *self, msf_marking *marking, msfreq_error *error)
{
    msf_biographies *biographies = self->biographies;
    walk(self);
    self->dispersion = fit_dispersion(&self->tally);
    if (self->dispersion > 0)
        walk(self);
    const double echoes = self->tally.links - self->tally.choices + fit_lags(self);
    if (!biographies->is_echo && echoes <= NEGLIGIBLE_SHARE * self->tally.links)
        return MSFREQ_OK;
    MSF_TRY(msf_biographies_allow_echoes(biographies, error));
    if (self->longest_lag) {
        walk(self);
        fit_lags(self);
    }
    self->marks = true;
    walk(self);
    msf_biographies_reset_clock(biographies, self->history);
    const uint32_t *clock = biographies->clock;
    if (clock[self->history->first] == clock[self->history->end])
        return MSF_FAIL(error, MSFREQ_ERROR_TOO_FEW,
                        "each item's events come in one burst, so there is no choice among items "
                        "to measure; are the rows sorted by item, and not by time?");
    marking->doubt = self->tally.doubt / clock[self->history->end];
    marking->has_changed = self->changed_marks > NEGLIGIBLE_SHARE * clock[self->history->end];
    return MSFREQ_OK;
}

msfreq_status msf_find_echoes(msf_biographies *biographies, const msf_history *history,
                              const msf_sweep *fit, const double *fitness, msf_marking *marking,
                              msfreq_error *error)
{
    *marking = (msf_marking){};
    burst_finder *self = msf_allocate_zeroed(1, sizeof *self);
    if (!self)
        return MSF_NO_MEMORY(error);
    self->biographies = biographies;
    self->history = history;
    self->fit = fit;
    self->fitness = fitness;
    self->lag_bins = 1 + lag_bin(biographies->length / ITEMS_A_LAG);
    const msfreq_status status = find_echoes(self, marking, error);
    free(self);
    return status;
}
