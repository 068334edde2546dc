/* How well a smooth shape can follow some classes, which tells where their edges truly lie. */
#ifndef MSF_SMOOTHNESS_H
#define MSF_SMOOTHNESS_H

#include "infer/plan.h"

typedef struct msf_smoothness {
    double bic;    /* of the best shape; infinite if none could be fitted */
    double floor;  /* below which no shape and no edges can bring that */
    double misfit; /* how far its deviance is past what chance explains, or 0 */
    bool lacks_memory;
} msf_smoothness;

/* Fits shapes to the range that the classes cover. Those of a long range must be more `flexible`.
 */
msf_smoothness msf_measure_smoothness(const msf_plan *plan, msf_table classes, bool flexible);

#endif
