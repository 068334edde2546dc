/* An attachment rule in closed form: sections 3.2 to 3.4 of the paper. */
#ifndef MSF_ATTACHMENT_H
#define MSF_ATTACHMENT_H

#include "attach/analyser.h"
#include "model/model.h"

enum {
    MSF_RULE_COEFFICIENTS = 4
};

struct msfreq_attachment {
    msfreq_model model;
    double d[MSF_RULE_COEFFICIENTS]; /* log ξ as a cubic in z */
    double exponent;                 /* ν */
    double slope;
    double tail_error, rate_error; /* ε_p and ε_δ */
    uint64_t jmin;
    msfreq_regime regime;
};

msfreq_status msf_derive_rule(const msfreq_analyser *analyser, const msfreq_model *model,
                              uint64_t max_degree, msfreq_attachment *rule, msfreq_error *error);

#endif
