/* The rate at which an item of each degree gains links. */
#ifndef MSF_RATES_H
#define MSF_RATES_H

#include "model/model.h"

typedef enum msf_rule_kind {
    MSF_POWER_RULE, /* scale j^power + offset */
    MSF_TABLE_RULE,
    MSF_MODEL_RULE
} msf_rule_kind;

typedef struct msf_rule {
    msf_rule_kind kind;
    double scale, power, offset;
    double *table; /* from degree 1; its last rate holds from there on */
    size_t table_length;
    msfreq_model model;
} msf_rule;

/* The rate over a run of degrees, as a cubic in Newton's form on the nodes 0, 1, 2 and 3. */
typedef struct msf_piece {
    uint64_t first, last;
    double nodes_per_degree;
    double differences[4];
} msf_piece;

/* A rule, approximated by cubic pieces. A model's exact rate is an infinite sum, too slow for every
 * step, and degrees reach 10^12, too many for a table. Each piece is as wide as the rule's
 * smoothness allows. Degrees rise by one, so a piece is made when the first item reaches it. */
typedef struct msf_rates {
    const msf_rule *rule;
    uint64_t lowest_degree;
    msf_piece *pieces;
    size_t length, capacity;
} msf_rates;

/* Makes room for the pieces of `degrees` more degrees. */
bool msf_rates_reserve(msf_rates *rates, size_t degrees);

void msf_rates_extend(msf_rates *rates);

static inline double msf_piece_rate(const msf_piece *piece, uint64_t degree)
{
    const double u = (double)(int64_t)(degree - piece->first) * piece->nodes_per_degree;
    const double *d = piece->differences;
    return d[0] + u * (d[1] + (u - 1) * (d[2] + (u - 2) * d[3]));
}

/* `piece` is that of the degree before, or 0 for the lowest degree, and is moved on if need be. */
static inline double msf_next_rate(msf_rates *rates, uint64_t degree, size_t *piece)
{
    if (rates->length && degree > rates->pieces[*piece].last)
        ++*piece;
    if (*piece == rates->length)
        msf_rates_extend(rates);
    return msf_piece_rate(&rates->pieces[*piece], degree);
}

#endif
