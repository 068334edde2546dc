/* Opens a saved fit on standard input, and evaluates its preferred model. */
#include <msfreq.h>
#include <stdio.h>

int main(void)
{
    static char json[1 << 20];
    const size_t length = fread(json, 1, sizeof json, stdin);
    msfreq_error *error = msfreq_error_new();
    msfreq_analysis *analysis;
    msfreq_model *model;
    double size = 1000, share;

    if (msfreq_analysis_from_json(json, length, &analysis, error) ||
        msfreq_analysis_model(analysis, NULL, &model, error) ||
        msfreq_model_evaluate_real(model, MSFREQ_CCDF, &size, 1, &share, error))
        return fprintf(stderr, "%s\n", msfreq_error_message(error)), 1;
    printf("Under %s, %.3f%% of the items are at least %g.\n",
           msfreq_analysis_text(analysis, "comparison/preferred"), 100 * share, size);
}
