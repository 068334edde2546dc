/* Explains any short log of events, with any settings, and regrows what it finds. */
#include "fuzz.h"

#include <math.h>

enum {
    MOST_EVENTS = 100
};

static msfreq_events *take_events(choices *left)
{
    static const double TICKS[] = {1, 1e-9, 86400, 1e15};
    uint64_t sources[MOST_EVENTS], targets[MOST_EVENTS], length = 0;
    double times[MOST_EVENTS];
    const uint8_t kind = take_byte(left), items = take_byte(left) | 1;
    for (double time = kind; left->size && length < MOST_EVENTS; length++) {
        sources[length] = length / 2 % items;
        targets[length] = take_byte(left) % (kind & 16 ? sources[length] + 1 : items);
        times[length] = time += TICKS[kind / 4 % 4] * (1 << take_byte(left) % 12 >> 4);
    }
    msfreq_events *events;
    EXPECT((kind % 4 == 0   ? msfreq_events_from_items(targets, nullptr, length, &events, nullptr)
            : kind % 4 == 1 ? msfreq_events_from_items(targets, times, length, &events, nullptr)
            : kind % 4 == 2
                ? msfreq_events_from_links(sources, targets, times, length, &events, nullptr)
                : msfreq_events_from_directed_links(sources, targets, times, length, &events,
                                                    nullptr)) == MSFREQ_OK);
    return events;
}

static msfreq_analyser *take_settings(choices *left, msfreq_counter *initial)
{
    static const char *const CAUSES[] = {"", "degree", "degree,fitness", "degree,age",
                                         "degree,fitness,age"};
    static const char *const TIMES[] = {"", "", "", "", "300", "1000", "1e6", "1970-01-05"};
    msfreq_analyser *analyser = msfreq_analyser_new();
    const uint8_t period = take_byte(left);
    EXPECT(!msfreq_analyser_set_causes(analyser, CAUSES[take_byte(left) % 5], nullptr));
    EXPECT(!msfreq_analyser_set_since(analyser, TIMES[period % 8], nullptr));
    EXPECT(!msfreq_analyser_set_until(analyser, TIMES[period / 8 % 8], nullptr));
    EXPECT(!msfreq_analyser_set_windows(analyser, 1 + period / 64, nullptr));
    for (uint64_t key = 0, count = take_byte(left) % 16; key + 8 < count; key++)
        EXPECT(
            !msfreq_counter_add_integers(initial, &key, &(uint64_t){take_byte(left)}, 1, nullptr));
    return analyser;
}

static void check_analysis(const msfreq_analysis *growth)
{
    const double exponent = msfreq_analysis_number(growth, "exponent");
    EXPECT(msfreq_analysis_number(growth, "lower") <= exponent);
    EXPECT(msfreq_analysis_number(growth, "upper") >= exponent);
    /* No explanation can do better than to make every event certain. */
    for (uint64_t i = 0; i < msfreq_analysis_length(growth, "explanations"); i++) {
        char path[64];
        snprintf(path, sizeof path, "explanations/%d/log_likelihood", (int)i);
        EXPECT(msfreq_analysis_number(growth, path) < 2 * MOST_EVENTS * log(2 * MOST_EVENTS));
    }
    const char *name;
    for (uint64_t i = 0; (name = msfreq_analysis_view_name(growth, i)); i++) {
        msfreq_view *view;
        EXPECT(msfreq_analysis_view(growth, name, &view, nullptr) == MSFREQ_OK);
        msfreq_view_free(view);
    }
    msfreq_simulator *simulator = msfreq_simulator_new();
    if (msfreq_simulator_set_measured(simulator, growth, nullptr) == MSFREQ_OK)
        EXPECT(msfreq_simulator_advance(simulator, 20, nullptr) == MSFREQ_OK);
    msfreq_simulator_free(simulator);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    choices left = {data, size};
    msfreq_counter *initial = msfreq_counter_new();
    msfreq_analyser *analyser = take_settings(&left, initial);
    msfreq_events *events = take_events(&left);
    msfreq_kernel *kernel;
    msfreq_analysis *growth = nullptr;
    if (msfreq_analyser_measure_from(analyser, events, initial, &kernel, nullptr) == MSFREQ_OK) {
        EXPECT(msfreq_kernel_analyse(kernel, "power-law", &growth, nullptr) == MSFREQ_OK);
        check_analysis(growth);
    }
    msfreq_analysis_free(growth);
    msfreq_kernel_free(kernel);
    msfreq_events_free(events);
    msfreq_analyser_free(analyser);
    msfreq_counter_free(initial);
    return 0;
}
