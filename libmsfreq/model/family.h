/* The table of operations behind a family of models. A new family is one file and one entry in
 * family.c. */
#ifndef MSF_FAMILY_H
#define MSF_FAMILY_H

#include "base/error.h"
#include "numeric/minimise.h"
#include "numeric/series.h"

enum {
    MSF_FAMILY_COUNT = MSFREQ_YULE_SIMON + 1,
    MSF_MAX_PARAMETERS = 6
};

/* The places of the coefficients of log g = b0 + b1 z + b2 z² + b3 z³ + be j. */
enum {
    MSF_B0,
    MSF_B1,
    MSF_B2,
    MSF_B3,
    MSF_BE
};

#define MSF_BIT(place) (1U << (place))

/* What to say of a fit: some msfreq_fit_flag bits, and a phrase that explains them. */
typedef struct msf_remark {
    uint32_t flags;
    const char *note;
} msf_remark;

/* Where the data lie, so that a search can use coordinates of order 1. */
typedef struct msf_frame {
    double xmin;
    double centre, spread; /* of z */
    bool must_decay;       /* the range has no end, or the method is least squares */
} msf_frame;

typedef struct msf_starts {
    size_t count;
    double at[2][MSF_MAX_DIMENSIONS];
} msf_starts;

/* How to search a family in which log g is not linear in the coefficients. The coordinates make
 * each limit of the family a plain wall of the box. */
typedef struct msf_search {
    void (*plan)(const msf_frame *frame, msf_box *box, msf_starts *starts);
    void (*place)(const msf_frame *frame, const double *point, double *c);
    void (*locate)(const msf_frame *frame, const double *c, double *point);
    msf_remark walls[MSF_MAX_DIMENSIONS][2]; /* lower and upper */
} msf_search;

typedef struct msf_family {
    const char *name;
    const msf_term *term;
    unsigned free_places; /* bits for the coefficients that a fit estimates, apart from b0 */
    bool has_least_squares;
    const char *parameters[MSF_MAX_PARAMETERS + 1];
    void (*to_parameters)(const double *c, double *values);
    void (*from_parameters)(const double *values, double *c);
    bool (*admits)(const double *c);
    const char *domain;       /* what `admits` asks, in words */
    const msf_search *search; /* NULL if log g is linear in the coefficients */
} msf_family;

extern const msf_term msf_log_polynomial;
extern const msf_family msf_beta, msf_power_law, msf_log_normal, msf_cut_off, msf_cubic_cut_off,
    msf_exponential, msf_stretched_exponential, msf_poisson, msf_yule_simon;

/* NULL for a value outside the enum. */
const msf_family *msf_family_of(msfreq_family family);

msfreq_status msf_family_check(msfreq_family family, msfreq_error *error);

static inline size_t msf_family_freedom(const msf_family *family)
{
    return (size_t)__builtin_popcount(family->free_places);
}

/* The index of a named parameter, or -1. */
int msf_family_find_parameter(const msf_family *family, const char *name);

/* The named parameter of coefficients `c`, or NaN. */
double msf_family_parameter(const msf_family *family, const double *c, const char *name);

#endif
