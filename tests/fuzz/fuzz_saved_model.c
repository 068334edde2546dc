/* Restores a model from any bytes, and uses it. */
#include "fuzz.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    msfreq_analysis *saved;
    msfreq_model *model;
    msfreq_analysis_from_json((const char *)data, size, &saved, nullptr);
    msfreq_analysis_model(saved, nullptr, &model, nullptr);
    msfreq_analysis_free(saved);
    if (!model)
        return 0;
    const uint64_t degrees[] = {0, msfreq_model_xmin(model), 1000, UINT64_MAX};
    double values[4];
    for (int quantity = 0; quantity <= MSFREQ_ATTACHMENT_RATE; quantity++)
        if (msfreq_model_evaluate(model, (msfreq_quantity)quantity, degrees, 4, values, nullptr) ==
            MSFREQ_OK)
            EXPECT(!isnan(values[0]) && !isnan(values[1]) && !isnan(values[2]) &&
                   !isnan(values[3]));
    const double xmin = msfreq_model_parameter(model, "xmin");
    if (msfreq_model_quantiles_real(model, (double[]){0.1, 0.9}, 2, values, nullptr) == MSFREQ_OK)
        EXPECT(values[0] >= xmin && values[1] >= xmin);
    msfreq_dataset *sample;
    if (msfreq_model_sample_dataset(model, 1, 100, &sample, nullptr) == MSFREQ_OK)
        EXPECT(msfreq_dataset_items(sample) == 100 &&
               msfreq_dataset_min_degree(sample) >= degrees[1]);
    msfreq_dataset_free(sample);
    msfreq_simulator *simulator = msfreq_simulator_new();
    if (msfreq_simulator_set_model_kernel(simulator, model, nullptr) == MSFREQ_OK &&
        msfreq_simulator_advance(simulator, 200, nullptr) == MSFREQ_OK)
        EXPECT(msfreq_simulator_links(simulator) == 200);
    msfreq_simulator_free(simulator);
    msfreq_model_free(model);
    return 0;
}
