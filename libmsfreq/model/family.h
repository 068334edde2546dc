/* The table of operations behind a family of models. A new family is one file in families/, and one
 * line in families/registry.c. */
#ifndef MSF_FAMILY_H
#define MSF_FAMILY_H

#include "base/error.h"
#include "numeric/minimise.h"
#include "numeric/series.h"

enum {
    MSF_MOST_FAMILIES = 16,
    MSF_MAX_PARAMETERS = 6,
    MSF_MOST_NESTINGS = 4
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

typedef struct msf_family msf_family;

/* What to know before trusting a fit: some msfreq_fit_flag bits, and a phrase that explains them.
 */
typedef struct msf_caveat {
    uint32_t flags;
    const char *note;
} msf_caveat;

/* Where the data lie, so that a solver can start nearby and use coordinates of order 1. */
typedef struct msf_frame {
    double xmin;
    double centre, spread; /* of z */
    bool must_decay;       /* the range has no end, or the method is least squares */
    double mean;           /* of x */
    double exponent, rate; /* of a power law, and of an exponential, that roughly fit */
} msf_frame;

/* How Newton's method fits a family in which log g is linear in the coefficients. */
typedef struct msf_climb {
    void (*start)(const msf_frame *frame, double *c); /* a first guess; NULL if `base` is enough */
    const msf_family *base; /* NULL, or a family within this one whose best fit is the start */
    int capped_place;       /* a coefficient that may not be positive, or MSF_B0 if there is none */
    msf_caveat at_cap;
} msf_climb;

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
    msf_caveat walls[MSF_MAX_DIMENSIONS][2]; /* lower and upper */
    /* NULL, or whether rounding could have hidden the optimum from a search that ended at `c`. */
    bool (*is_doubtful)(const double *c);
} msf_search;

/* Part of a curve: log g is `offset` plus the family's term with coefficients `c`, up to z = `end`.
 */
typedef struct msf_curve_piece {
    double c[MSF_COEFFICIENTS];
    double offset, end;
} msf_curve_piece;

/* For a family whose curve is made of pieces, and whose number of coefficients therefore varies. */
typedef struct msf_pieces {
    bool (*is_valid)(const double *c, size_t length);
    size_t (*freedom)(size_t length);
    size_t (*find)(const double *c, size_t length, double z); /* the index of the piece at z */
    msf_curve_piece (*get)(const double *c, size_t length, size_t index);
} msf_pieces;

/* A smaller family within another, and whether one of the extra parameters is then on its boundary.
 */
typedef struct msf_nesting {
    const msf_family *smaller;
    bool on_boundary;
} msf_nesting;

/* When an analysis that names no families fits this one, given that it suits the data. */
typedef enum msf_usage {
    MSF_ON_REQUEST,
    MSF_ALWAYS,
    MSF_UNLESS_BINNED, /* by any method but least squares */
    MSF_AS_LAST_RESORT /* if no other describes the data */
} msf_usage;

struct msf_family {
    const char *name;
    const msf_term *term;
    unsigned
        free_places; /* bits for the first five coefficients that a fit estimates, but for b0 */
    const char *parameters[MSF_MAX_PARAMETERS + 1];
    void (*to_parameters)(const double *c, double *values);
    void (*from_parameters)(const double *values, double *c);
    bool (*admits)(const double *c);
    const char *requirement; /* what `admits` asks, in words */
    /* Turns the first five coefficients into those of the same curve with x multiplied by
     * exp(log_factor). NULL if the family has no density, and so is only for whole numbers. */
    void (*rescale)(double *c, double log_factor);

    /* The solver: exactly one of these three. */
    const msf_climb *climb;
    const msf_search *search;
    const msf_pieces *pieces;
    /* NULL, or a family within this one that a fit must do as well as, and what to say if it is
     * that one's fit that is kept. */
    const msf_family *fallback;
    msf_caveat on_fallback;

    bool has_least_squares;
    bool keeps_theta;    /* its fits are held to a θ near S */
    bool leads_searches; /* among several families, it is the one that chooses xmin */
    msf_usage usage;
    /* Added to its BIC when balanced fits are ranked, if it can pass for several other families,
     * and so would often win by chance. */
    double handicap;
    msf_nesting nestings[MSF_MOST_NESTINGS + 1];
};

static inline size_t msf_family_freedom(const msf_family *family)
{
    return (size_t)__builtin_popcount(family->free_places);
}

/* The index of a named parameter, or -1. */
int msf_family_find_parameter(const msf_family *family, const char *name);

/* Writes all the parameters of coefficients `c`, in the data's own units. `unit` is that of x, or 0
 * for whole numbers. */
void msf_family_parameters(const msf_family *family, const double *c, double unit, double *values);

/* The same for one named parameter; NaN if there is none. */
double msf_family_parameter(const msf_family *family, const double *c, double unit,
                            const char *name);

/* How `larger` holds `smaller`, or NULL if it does not. */
const msf_nesting *msf_family_nesting(const msf_family *larger, const msf_family *smaller);

#endif
