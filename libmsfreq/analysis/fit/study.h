/* Everything that the analysis of a fit finds out about one dataset, and each decision made of it.
 */
#ifndef MSF_STUDY_H
#define MSF_STUDY_H

#include "attach/attachment.h"
#include "infer/bootstrap.h"
#include "infer/comparison.h"
#include "infer/rounded.h"

/* A fit to fewer items than this, or to a tail that spans less than this factor, proves nothing. */
static constexpr int MSF_FEWEST_ITEMS = 50;
static constexpr int MSF_SHORTEST_TAIL = 10;

/* The level below which a test between two models counts. */
#define MSF_SIGNIFICANT 0.05

typedef enum msf_finding {
    MSF_DESCRIBED,
    MSF_NOT_DESCRIBED,
    MSF_TOO_FEW_ITEMS,
    MSF_TOO_FEW_VALUES,
    MSF_TAIL_TOO_SHORT
} msf_finding;

typedef struct msf_interval {
    double lower, upper; /* NaN if there is none */
    uint64_t used;       /* replicates */
} msf_interval;

#define MSF_NO_INTERVAL ((msf_interval){NAN, NAN, 0})

typedef struct msf_outcome {
    const msf_entry *entry;
    const msfreq_fit *fit; /* NULL if it could not be fitted */
    const msfreq_model *model;
    msfreq_attachment *rule;     /* NULL if it has none */
    msfreq_bootstrap *bootstrap; /* NULL unless one was asked for */
    msf_interval exponent;
} msf_outcome;

typedef struct msf_study {
    msfreq_fitter settings;
    msf_plan plan;
    msfreq_dataset *dataset;
    msfreq_dataset
        *observed;         /* what the plan fits: the dataset, or classes of its rounded values */
    msf_rounding rounding; /* none, unless those are classes */
    msfreq_comparison *comparison;
    size_t length;
    msf_outcome at[MSF_MOST_FAMILIES];

    /* All are NULL if nothing could be fitted. */
    const msf_outcome *leader;      /* it set the range for all */
    const msf_outcome *preferred;   /* NULL too if no fit can be normalised */
    const msf_outcome *best_simple; /* the preferred one or, if that is a last resort, the next */
    const msf_outcome *rule_source; /* whose attachment rule is shown, if any has one */
    msf_finding finding;
    msf_table fitted; /* the rows in the range, less any outliers */
} msf_study;

/* Free the study even after a failure. */
msfreq_status msf_study_new(const msfreq_fitter *fitter, const msfreq_analyser *analyser,
                            const msfreq_dataset *dataset, msf_study **study, msfreq_error *error);
void msf_study_free(void *study);

/* Bootstraps one of the fits. Only the leader searches for xmin again. */
msfreq_status msf_study_bootstrap(const msf_study *study, const msf_outcome *outcome,
                                  uint64_t replicates, uint32_t parts, msfreq_bootstrap **bootstrap,
                                  msfreq_error *error);

/* Both must have been fitted, and the study's comparison must have tests. */
msf_contest msf_study_contest(const msf_study *study, const msf_outcome *first,
                              const msf_outcome *second);

/* Whether the data leave a model standing: it is the preferred one, or it describes them and is not
 * significantly worse. */
bool msf_study_allows(const msf_study *study, const msf_outcome *outcome);

/* Three tenths are 3 / 10, which 3 times 0.1 is not. */
static inline double msf_in_units(double degrees, double unit)
{
    const double parts = round(1 / unit);
    return 1 / parts == unit ? degrees / parts : degrees * unit;
}

/* A key's value in the data's own units. */
double msf_study_value(const msf_study *study, uint64_t key);

/* The dataset's own rows that were fitted, even if that was as classes. */
msf_table msf_study_rows(const msf_study *study);

/* The s for which size falls as rank^-s under a fit: 1 / (alpha - 1) for a power law, and for other
 * models the mean slope from the last rank to about the twentieth. */
double msf_zipf_exponent(const msf_study *study, const msf_outcome *outcome);

#endif
